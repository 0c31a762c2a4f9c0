"""The register of invoices, credit notes and orders."""
