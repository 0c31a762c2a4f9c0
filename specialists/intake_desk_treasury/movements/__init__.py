"""Questions about movements, whether they are in the ledger, imported, or in an attached statement."""
