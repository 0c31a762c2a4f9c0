"""Treasury's settings."""

from collections.abc import Callable
from decimal import Decimal
from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, Field, ImportString, JsonValue

SepaFormat = Literal["pain.001.001.09", "pain.001.001.03"]


class Settings(BaseModel):
    model_config = ConfigDict(extra="forbid")

    ledger: ImportString[Callable[..., Any]] | None = None
    """`module:factory` of a company's own ledger."""
    ledger_options: dict[str, JsonValue] = {}
    """The factory's keyword arguments."""
    order_tolerance_percent: Decimal = Field(Decimal(1), ge=0, le=100)
    """How far invoices may go over their order with no warning."""
    recent_days: int = Field(30, ge=0, le=3_650)
    """How far back a payment of the same amount counts as a possible repeat, when either has no reference."""
    sepa_format: SepaFormat = "pain.001.001.09"
