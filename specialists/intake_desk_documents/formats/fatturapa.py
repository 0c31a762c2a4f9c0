"""Italy's FatturaPA, ordinary and simplified."""

from collections.abc import Mapping
from dataclasses import replace
from datetime import date, timedelta
from decimal import Decimal

from intake_desk_documents.document import Document, Found
from intake_desk_documents.equations import Terms, addition, tax_product
from intake_desk_documents.fields.amounts import spelled
from intake_desk_documents.formats.declared import Declared, Item
from intake_desk_documents.formats.element import Element, added, decimal, joined, minus, unknown_type
from intake_desk_documents.results import FieldName, Kind

# What a buyer or seller issues to itself to account for VAT. Nobody is owed it.
FOR_TAX_ONLY = tuple(f"TD{number}" for number in (*range(16, 24), 27, 28, 29))
KINDS: Mapping[str, Kind] = {
    **{f"TD{number:02}": "invoice" for number in (1, 2, 3, 5, 6, 7, 9, 24, 25, 26)},
    **dict.fromkeys(("TD04", "TD08"), "credit_note"),
    **dict.fromkeys(FOR_TAX_ONLY, "other"),
}
# RID, RiBa, standing debits and SEPA direct debits. An IBAN given with one of them is the customer's.
DEBITS = ("MP09", "MP10", "MP11", "MP12", "MP16", "MP17", "MP19", "MP20", "MP21")
CARD = "MP08"
SPLIT_PAYMENT = "S"
GENERAL = "DatiGenerali/DatiGeneraliDocumento"
SUMMARY = "DatiBeniServizi/DatiRiepilogo"
PAYMENT = "DatiPagamento/DettaglioPagamento"


def read(root: Element) -> list[Document]:
    if (header := root.first("FatturaElettronicaHeader")) is None:
        return []
    simplified = root.name == "FatturaElettronicaSemplificata"
    bodies = root.all("FatturaElettronicaBody")
    return [(_simplified if simplified else _ordinary)(_described(header, body), body).document() for body in bodies]


def _described(header: Element, body: Element) -> Declared:
    """All but its amounts."""
    code = body.text(f"{GENERAL}/TipoDocumento")
    if code and code.value not in KINDS:
        raise unknown_type(code)
    payments = list(body.all(PAYMENT))
    accounts = [each.text("IBAN") for each in payments if each.code("ModalitaPagamento") not in DEBITS]
    fields: dict[FieldName, Found | None] = {
        "number": body.text(f"{GENERAL}/Numero"),
        "date": body.date(f"{GENERAL}/Data"),
        "order_number": body.text("DatiGenerali/DatiOrdineAcquisto/IdDocumento"),
        "corrects": body.text("*/DatiFattureCollegate/IdDocumento", "*/DatiFatturaRettificata/NumeroFR"),
        "currency": body.currency(f"{GENERAL}/Divisa"),
        "issuer": _name(header, "CedentePrestatore"),
        "tax_id": _tax_id(header, "CedentePrestatore"),
        "customer": _name(header, "CessionarioCommittente"),
        "customer_tax_id": _tax_id(header, "CessionarioCommittente"),
        "iban": next(filter(None, accounts), None),
    }
    return Declared(
        "fatturapa_xml",
        KINDS[code.value] if code else "invoice",
        fields,
        {
            "self_billed": (code and code.value in FOR_TAX_ONLY) or header.code("SoggettoEmittente") == "CC",
            "direct_debit": any(each.code("ModalitaPagamento") in (*DEBITS, CARD) for each in payments),
            "cash_discount": body.decimal(f"{PAYMENT}/ScontoPagamentoAnticipato"),
        },
        due_dates=body.dates(f"{PAYMENT}/DataScadenzaPagamento") or _dates_from_terms(payments),
        payee=body.text(f"{PAYMENT}/Beneficiario"),
    )


def _ordinary(described: Declared, body: Element) -> Declared:
    summaries = list(body.all(SUMMARY))
    net, tax = body.sum(f"{SUMMARY}/ImponibileImporto"), body.sum(f"{SUMMARY}/Imposta")
    # Under split payment the buyer pays the VAT to the state, so it is kept back as a withholding is.
    split = added(*(each.amount("Imposta") for each in summaries if each.code("EsigibilitaIVA") == SPLIT_PAYMENT))
    ritenuta = body.sum(f"{GENERAL}/DatiRitenuta/ImportoRitenuta")
    kept = [minus(ritenuta), minus(split), minus(_agents_fund(body))]
    changes = [*_discounts(body, decimal(added(net, tax))), *body.decimals(f"{GENERAL}/Arrotondamento")]
    stamp = body.decimal(f"{GENERAL}/DatiBollo/ImportoBollo")
    total = body.amount(f"{GENERAL}/ImportoTotaleDocumento") or added(net, tax, *changes)
    to_total = Terms(optional=[*changes, stamp, *kept])
    # Some programs give the total after what is kept back, which must not be taken off twice.
    if net and total:
        counted = addition("total", [Decimal(net.value), -minus(tax)], to_total, Decimal(total.value)).terms[2:]
        kept = [amount for amount in kept if amount not in counted]
    amounts: dict[FieldName, Found | None] = {
        "net": net,
        "tax": tax,
        "withheld": added(ritenuta, split),
        "total": total,
        "amount_due": body.sum(f"{PAYMENT}/ImportoPagamento") or added(total, *kept),
    }
    funds = body.decimals(f"{GENERAL}/DatiCassaPrevidenziale/ImportoContributoCassa")
    return replace(
        described,
        fields={**described.fields, **amounts},
        items=[_item(line) for line in body.all("DatiBeniServizi/DettaglioLinee")],
        taxes=[
            tax_product(each.decimal("ImponibileImporto"), each.decimal("AliquotaIVA"), each.decimal("Imposta"))
            for each in summaries
        ],
        to_net=Terms(funds, [decimal(body.sum(f"{SUMMARY}/Arrotondamento")), *changes]),
        to_total=to_total,
        to_due=Terms(optional=[*kept, *changes, stamp]),
    )


def _simplified(described: Declared, body: Element) -> Declared:
    """Its amounts include the tax, which is given as an amount or as a rate."""
    lines = list(body.all("DatiBeniServizi"))
    total = body.sum("DatiBeniServizi/Importo")
    tax = added(*map(_included_tax, lines))
    amounts: dict[FieldName, Found | None] = {"net": added(total, minus(tax)), "tax": tax, "total": total}
    return replace(
        described,
        fields={**described.fields, **amounts},
        items=[Item(line.text("Descrizione"), None, None, line.decimal("Importo")) for line in lines],
        to_net=Terms([minus(tax)]),
    )


def _included_tax(line: Element) -> Found | None:
    stated, rate, amount = line.amount("DatiIVA/Imposta"), line.amount("DatiIVA/Aliquota"), line.decimal("Importo")
    if stated or rate is None or amount is None:
        return stated
    percent = abs(Decimal(rate.value))
    return Found(spelled(round(amount * percent / (100 + percent), 2)), rate.source)


def _discounts(body: Element, gross: Decimal | None) -> list[Decimal]:
    """On the whole document, signed, with its surcharges."""
    changes = []
    for each in body.all(f"{GENERAL}/ScontoMaggiorazione"):
        by_rate = round((gross or Decimal(0)) * (each.decimal("Percentuale") or 0) / 100, 2)
        amount = abs(each.decimal("Importo") or by_rate)
        changes.append(amount if each.code("Tipo") == "MG" else -amount)
    return changes


def _agents_fund(body: Element) -> Found | None:
    """The Enasarco contribution that a principal keeps back, which has no element of its own."""
    data = body.all("DatiBeniServizi/DettaglioLinee/AltriDatiGestionali")
    return added(*(each.amount("RiferimentoNumero") for each in data if each.code("TipoDato") == "CASSA-PREV"))


def _dates_from_terms(payments: list[Element]) -> list[Found]:
    dates = []
    for each in payments:
        start, days = each.date("DataRiferimentoTerminiPagamento"), each.code("GiorniTerminiPagamento")
        if start and start.value < "9000" and days.isdecimal() and len(days) <= 3:
            due = date.fromisoformat(start.value) + timedelta(int(days))
            dates.append(replace(start, value=due.isoformat()))
    return sorted(dates, key=lambda each: each.value)


def _name(header: Element, party: str) -> Found | None:
    for path in (f"{party}/DatiAnagrafici/Anagrafica", f"{party}/AltriDatiIdentificativi", party):
        person = joined(header.text(f"{path}/Nome"), header.text(f"{path}/Cognome"))
        if name := header.text(f"{path}/Denominazione") or person:
            return name
    return None


def _tax_id(header: Element, party: str) -> Found | None:
    ids = header.first(f"{party}/DatiAnagrafici", f"{party}/IdentificativiFiscali", party)
    if ids is None:
        return None
    vat = ids.text("IdFiscaleIVA/IdCodice")
    return replace(vat, value=ids.code("IdFiscaleIVA/IdPaese") + vat.value) if vat else ids.text("CodiceFiscale")


def _item(line: Element) -> Item:
    return Item(
        line.text("Descrizione"),
        line.decimal("Quantita"),
        line.decimal("PrezzoUnitario"),
        line.decimal("PrezzoTotale"),
        line.text("CodiceArticolo/CodiceValore"),
        adjusted=line.first("ScontoMaggiorazione") is not None,
    )
