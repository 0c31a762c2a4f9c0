"""What treasury opens with its settings."""

from collections.abc import AsyncIterator
from contextlib import AbstractAsyncContextManager, AsyncExitStack, asynccontextmanager
from dataclasses import dataclass

from intake_desk import Startup, ToolContext
from intake_desk_treasury.bank.accounts import BankAccounts
from intake_desk_treasury.ledger.books import Books
from intake_desk_treasury.ledger.company import CompanyLedger
from intake_desk_treasury.ledger.protocol import Ledger
from intake_desk_treasury.payments.files import PaymentFiles
from intake_desk_treasury.payments.history import PaymentHistory
from intake_desk_treasury.register.store import Register
from intake_desk_treasury.settings import Settings
from intake_desk_treasury.suppliers.history import SupplierHistory


@dataclass(frozen=True)
class Treasury:
    ledger: Ledger
    bank: BankAccounts
    payments: PaymentHistory
    payment_files: PaymentFiles
    suppliers: SupplierHistory
    register: Register


@asynccontextmanager
async def lifespan(startup: Startup) -> AsyncIterator[Treasury]:
    settings: Settings = startup.settings
    async with AsyncExitStack() as stack:
        ledger: Ledger = Books(startup.database)
        if settings.ledger:
            own = settings.ledger(**settings.ledger_options)
            if isinstance(own, AbstractAsyncContextManager):
                own = await stack.enter_async_context(own)
            ledger = CompanyLedger(own)
        database = startup.database
        yield Treasury(
            ledger,
            BankAccounts(database),
            PaymentHistory(database),
            PaymentFiles(database),
            SupplierHistory(database),
            Register(database),
        )


def treasury_of(context: ToolContext) -> Treasury:
    treasury: Treasury = context.resources
    return treasury
