"""Treasury's settings, and what it opens with them."""

from collections.abc import AsyncIterator, Callable
from contextlib import AbstractAsyncContextManager, AsyncExitStack, asynccontextmanager
from dataclasses import dataclass
from typing import Any

from pydantic import BaseModel, ConfigDict, ImportString, JsonValue

from intake_desk import Startup, ToolContext
from intake_desk_treasury.bank_accounts import BankAccounts
from intake_desk_treasury.ledger.books import Books
from intake_desk_treasury.ledger.company import CompanyLedger
from intake_desk_treasury.ledger.protocol import Ledger


class Settings(BaseModel):
    model_config = ConfigDict(extra="forbid")

    ledger: ImportString[Callable[..., Any]] | None = None
    """`module:factory` of a company's own ledger."""
    ledger_options: dict[str, JsonValue] = {}
    """The factory's keyword arguments."""


@dataclass(frozen=True)
class Treasury:
    ledger: Ledger
    bank: BankAccounts


@asynccontextmanager
async def lifespan(startup: Startup) -> AsyncIterator[Treasury]:
    settings: Settings = startup.settings
    async with AsyncExitStack() as stack:
        ledger: Ledger = Books(startup.database)
        if settings.ledger:
            own = settings.ledger(**settings.ledger_options)
            if isinstance(own, AbstractAsyncContextManager):
                own = await stack.enter_async_context(own)
            ledger = CompanyLedger(own, startup.database)
        yield Treasury(ledger, BankAccounts(startup.database))


def treasury_of(context: ToolContext) -> Treasury:
    treasury: Treasury = context.resources
    return treasury
