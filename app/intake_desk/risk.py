"""How much harm a tool can do."""

from enum import StrEnum


class Risk(StrEnum):
    """Ordered from least to most harmful: `read` < `soft_write` < `hard_write` < `destructive`."""

    READ = "read"
    SOFT_WRITE = "soft_write"
    HARD_WRITE = "hard_write"
    DESTRUCTIVE = "destructive"

    # All four are spelled out because str's own comparisons would order the names alphabetically.
    def __lt__(self, other: str) -> bool:
        return _RANK[self] < _RANK[other]

    def __le__(self, other: str) -> bool:
        return _RANK[self] <= _RANK[other]

    def __gt__(self, other: str) -> bool:
        return _RANK[self] > _RANK[other]

    def __ge__(self, other: str) -> bool:
        return _RANK[self] >= _RANK[other]


_RANK: dict[str, int] = {risk: rank for rank, risk in enumerate(Risk)}
