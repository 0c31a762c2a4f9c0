"""Suppliers, which are the ledger's accounts that have a holder: telling them apart, adding and changing them."""
