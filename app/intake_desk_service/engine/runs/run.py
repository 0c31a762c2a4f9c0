"""One execution of a request. It always starts from the top, and skips each step whose key is in the journal."""

from intake_desk_service.engine.runs.branches import Branches
from intake_desk_service.engine.runs.journal import Journal
from intake_desk_service.store.runs import Claim
from intake_desk_service.store.store import Store


class Run:
    def __init__(self, store: Store, claim: Claim, fence: str) -> None:
        self.store = store
        self.intake = claim.intake
        self.journal = Journal(store, claim, fence)
        self.branches = Branches(claim.signals)

    def close(self) -> None:
        """Stops whatever is left, once nothing more may be written."""
        self.branches.close()
        self.journal.close()
