<?xml version="1.0" encoding="UTF-8"?>
<Invoice xmlns="urn:oasis:names:specification:ubl:schema:xsd:Invoice-2"
         xmlns:a="urn:oasis:names:specification:ubl:schema:xsd:CommonAggregateComponents-2"
         xmlns:b="urn:oasis:names:specification:ubl:schema:xsd:CommonBasicComponents-2">
  <b:ID>A-17</b:ID>
  <b:IssueDate>2026-03-04</b:IssueDate>
  <b:InvoiceTypeCode>380</b:InvoiceTypeCode>
  <b:DocumentCurrencyCode>EUR</b:DocumentCurrencyCode>
  <a:OrderReference><b:ID>PO-9</b:ID></a:OrderReference>
  <a:AccountingSupplierParty>
    <a:Party>
      <a:PartyName><b:Name>El Cañón</b:Name></a:PartyName>
      <a:PartyTaxScheme><b:CompanyID>ESB12345674</b:CompanyID><a:TaxScheme><b:ID>VAT</b:ID></a:TaxScheme></a:PartyTaxScheme>
      <a:PartyLegalEntity><b:RegistrationName>Talleres Cañón S.L.</b:RegistrationName></a:PartyLegalEntity>
    </a:Party>
  </a:AccountingSupplierParty>
  <a:AccountingCustomerParty>
    <a:Party><a:PartyName><b:Name>Hostelería Sur S.A.</b:Name></a:PartyName></a:Party>
  </a:AccountingCustomerParty>
  <a:PaymentMeans><a:PayeeFinancialAccount><b:ID>ES9121000418450200051332</b:ID></a:PayeeFinancialAccount></a:PaymentMeans>
  <a:LegalMonetaryTotal>
    <b:TaxInclusiveAmount currencyID="EUR">1452.00</b:TaxInclusiveAmount>
    <b:PrepaidAmount currencyID="EUR">452.00</b:PrepaidAmount>
    <b:PayableAmount currencyID="EUR">1000.00</b:PayableAmount>
  </a:LegalMonetaryTotal>
</Invoice>
