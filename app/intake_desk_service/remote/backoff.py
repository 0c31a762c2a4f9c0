"""Waiting for a remote with no run, no connection and no timeout running."""

from datetime import datetime, timedelta

from intake_desk_service.domain.ids import now
from intake_desk_service.engine.adapter import Parked

SHORTEST = timedelta(seconds=1)
LONGEST = timedelta(minutes=5)


def backoff(since: datetime, longest: timedelta = LONGEST) -> Parked:
    """Looks again after a quarter of the time waited so far, so that a long wait costs few runs."""
    return Parked(now() + min(max((now() - since) / 4, SHORTEST), longest))
