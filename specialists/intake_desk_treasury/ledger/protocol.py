"""What the tools need from a ledger."""

from collections.abc import Collection, Sequence
from typing import Protocol

from intake_desk import ToolError
from intake_desk_treasury.movements.line import Line
from intake_desk_treasury.period import Period
from intake_desk_treasury.results.accounts import Account, Hold
from intake_desk_treasury.results.movements import Activity
from intake_desk_treasury.results.payments import Transfer


class Ledger(Protocol):
    """`hold`, `post` and `void` may be repeated with one key, in any order, and from two processes at once."""

    async def find(self, name: str) -> Sequence[Account]:
        """The accounts with this id, holder, tax id or IBAN."""
        ...

    async def known_as(self, names: Collection[str]) -> Sequence[Account]:
        """The accounts with any of these folded names."""
        ...

    async def near(self, name: str) -> Sequence[Account]:
        """Accounts that a mistyped name may have meant."""
        ...

    async def accounts(self, only: Sequence[str] | None, limit: int) -> Sequence[Account]: ...

    async def holds(self, account: str, limit: int) -> Sequence[Hold]: ...

    async def movements(self, account: str, period: Period, limit: int) -> Activity: ...

    async def lines(self, account: str, period: Period, limit: int) -> Sequence[Line]:
        """The period's first movements, oldest first."""
        ...

    async def hold(self, key: str, transfer: Transfer) -> None: ...

    async def post(self, key: str) -> Transfer: ...

    async def void(self, key: str) -> bool:
        """False if it was posted, which nothing undoes."""
        ...

    def require(self, method: str) -> None:
        """Raises `ToolError` if the ledger lacks this optional method."""
        ...

    async def open(self, account: str, currency: str, holder: str | None, tax_id: str | None, iban: str | None) -> bool:
        """False if the id is taken."""
        ...

    async def set_iban(self, account: str, iban: str) -> None: ...


def already_paid(destination: str, reference: str | None) -> ToolError:
    """Silent about the earlier payment's source and amount, which may be another caller's."""
    return ToolError(
        f'A payment to {destination} with reference "{reference}" is already waiting for approval or paid, so it was '
        "not repeated. If this is a different payment, give it its own reference.",
        es=f'Ya hay un pago a {destination} con la referencia "{reference}", pendiente de aprobación o pagado, así que '
        "no se repite. Si es otro pago, dale su propia referencia.",
    )


def withdrawn() -> ToolError:
    return ToolError(
        "This payment was rejected, cancelled or left to expire, and no money moved. Ask for it again to pay.",
        es="Este pago se rechazó, se canceló o caducó, y no se movió dinero. Pídelo de nuevo para pagar.",
    )
