"""Limits on spending, and the rows that are counted against them."""

from bisect import bisect_left
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from datetime import datetime
from decimal import ROUND_FLOOR, Decimal

from pydantic import BaseModel, Field, field_validator

from intake_desk_service.domain.usage import Usage, Usd

SMALLEST_REPLY = 16
"""A model call with room for fewer output tokens than this is not worth making."""


@dataclass(frozen=True)
class Charge:
    tokens: int = 0
    usd: Decimal = Decimal(0)

    @classmethod
    def of(cls, usage: Usage) -> "Charge":
        return cls(usage.tokens, usage.usd or Decimal(0))

    @classmethod
    def sum(cls, charges: Iterable["Charge"]) -> "Charge":
        parts = list(charges)
        return cls(sum(part.tokens for part in parts), sum((part.usd for part in parts), Decimal(0)))


class Budget(BaseModel, frozen=True, extra="forbid"):
    """A field that is null sets no limit."""

    usd: Usd | None = Field(default=None, ge=0, le=1_000_000, examples=["0.05"])
    tokens: int | None = Field(default=None, ge=0, le=10**12)

    @field_validator("usd")
    @classmethod
    def _to_the_stored_precision(cls, usd: Decimal | None) -> Decimal | None:
        return None if usd is None else usd.quantize(Decimal("1e-12"), ROUND_FLOOR)

    @property
    def limited(self) -> bool:
        return self.usd is not None or self.tokens is not None

    @property
    def whole(self) -> Charge:
        return Charge(self.tokens or 0, self.usd or Decimal(0))

    def part(self, share: Decimal) -> "Budget":
        return Budget(
            usd=None if self.usd is None else self.usd * share,
            tokens=None if self.tokens is None else int(self.tokens * share),
        )

    def within(self, other: "Budget") -> "Budget":
        """What both allow."""
        return Budget(
            usd=min((each.usd for each in (self, other) if each.usd is not None), default=None),
            tokens=min((each.tokens for each in (self, other) if each.tokens is not None), default=None),
        )

    def or_else(self, default: "Budget") -> "Budget":
        return Budget(
            usd=default.usd if self.usd is None else self.usd,
            tokens=default.tokens if self.tokens is None else self.tokens,
        )

    def less(self, charge: Charge) -> "Budget":
        return Budget(
            usd=None if self.usd is None else max(self.usd - charge.usd, Decimal(0)),
            tokens=None if self.tokens is None else max(self.tokens - charge.tokens, 0),
        )

    def covers(self, charge: Charge) -> bool:
        return (self.usd is None or charge.usd <= self.usd) and (self.tokens is None or charge.tokens <= self.tokens)

    def largest_cap(self, wanted: int, worst_case: Callable[[int], Charge]) -> int | None:
        """The highest output cap, up to `wanted`, whose worst case this budget covers."""
        if self.covers(worst_case(wanted)):
            return wanted
        cap = bisect_left(range(wanted), True, key=lambda tokens: not self.covers(worst_case(tokens))) - 1
        return cap if cap >= SMALLEST_REPLY else None

    def __str__(self) -> str:
        limits = [f"{self.usd.normalize():f} USD"] if self.usd is not None else []
        return " and ".join(limits + ([f"{self.tokens} tokens"] if self.tokens is not None else []))


@dataclass(frozen=True)
class Spend:
    """One model attempt or remote delegation: first its reservation, then its cost."""

    request_id: str
    id: str
    caller: str
    team: str | None
    specialist: str | None
    model: str
    at: datetime
    usage: Usage
    """While open, what it will count as if a crash leaves it so: one unmetered call."""
    charge: Charge
    """What budgets count. When the usage is unknown, it stays at the worst case."""
    open: bool


@dataclass(frozen=True)
class Allowance:
    """A budget for one UTC day."""

    budget: Budget
    per_team: bool = False
