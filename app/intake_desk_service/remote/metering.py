"""A remote's own account of what it spent."""

from intake_desk_service.domain.usage import Usage

UNMETERED = Usage(unmetered_calls=1, usd=None)
MOST_COUNTED = 10**10
MOST_USD = 100_000


def believed(usage: Usage) -> Usage:
    """Figures that no delegation could reach would overflow the reports' sums, and count as not reported."""
    counts = usage.model_dump(exclude={"usd"}).values()
    return usage if max(counts) <= MOST_COUNTED and (usage.usd or 0) <= MOST_USD else UNMETERED
