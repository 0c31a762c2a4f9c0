"""A company's own ledger, in place of the built-in one."""

import sys
from collections.abc import Awaitable, Callable, Collection, Iterable, Sequence
from datetime import datetime
from typing import Any, Protocol

from intake_desk import ToolError
from intake_desk_treasury.ledger.names import aliases_of
from intake_desk_treasury.movements.line import Line
from intake_desk_treasury.period import Period
from intake_desk_treasury.results.accounts import Account, Hold
from intake_desk_treasury.results.movements import Activity, Movement
from intake_desk_treasury.results.payments import Transfer
from intake_desk_treasury.spelling import fold

METHODS = ("balance", "movements", "hold", "post", "void")


class OwnLedger(Protocol):
    """What the company writes, as docs/payments.md describes. Each record is a mapping, or has attributes."""

    async def balance(self, account: str) -> object | None: ...

    async def movements(self, account: str, since: datetime | None, until: datetime | None) -> Iterable[object]: ...

    async def hold(
        self, key: str, *, source: str, destination: str, amount_micros: int, currency: str, reference: str | None
    ) -> None: ...

    async def post(self, key: str) -> object: ...

    async def void(self, key: str) -> bool: ...


class CompanyLedger:
    """Adds what the five methods leave out: finding accounts by name, and totals."""

    def __init__(self, own: OwnLedger) -> None:
        if missing := [name for name in METHODS if not callable(getattr(own, name, None))]:
            raise TypeError(f"The ledger in treasury's settings lacks {', '.join(missing)}.")
        self._own = own

    async def find(self, name: str) -> Sequence[Account]:
        if (found := await self._own.balance(name)) is not None:
            return [Account.model_validate(found)]
        return await self.known_as({fold(name)})

    async def known_as(self, names: Collection[str]) -> Sequence[Account]:
        wanted = set(names)
        return [each for each in await self._listed() if wanted & aliases_of(each)]

    async def near(self, name: str) -> Sequence[Account]:
        return await self._listed()

    async def accounts(self, only: Sequence[str] | None, limit: int) -> Sequence[Account]:
        if only is None:
            return (await self._listed())[:limit]
        found = [await self._own.balance(name) for name in only[:limit]]
        return [Account.model_validate(each) for each in found if each is not None]

    async def holds(self, account: str, limit: int) -> Sequence[Hold]:
        listing = getattr(self._own, "holds", None)
        return [Hold.model_validate(each) for each in await listing(account)][:limit] if listing else []

    async def movements(self, account: str, period: Period, limit: int) -> Activity:
        found = [
            Movement.model_validate(each) for each in await self._own.movements(account, period.since, period.until)
        ]
        return Activity(
            movement_count=len(found),
            credits_micros=sum(max(each.amount_micros, 0) for each in found),
            debits_micros=sum(max(-each.amount_micros, 0) for each in found),
            movements=sorted(found, key=lambda each: each.at, reverse=True)[:limit],
        )

    async def lines(self, account: str, period: Period, limit: int) -> Sequence[Line]:
        newest_first = (await self.movements(account, period, sys.maxsize)).movements
        return [Line(**dict(each)) for each in newest_first[::-1][:limit]]

    async def hold(self, key: str, transfer: Transfer) -> None:
        await self._own.hold(key, **transfer.model_dump())

    async def post(self, key: str) -> Transfer:
        return Transfer.model_validate(await self._own.post(key))

    async def void(self, key: str) -> bool:
        return await self._own.void(key)

    def require(self, method: str) -> None:
        self._optional(method)

    async def open(self, account: str, currency: str, holder: str | None, tax_id: str | None, iban: str | None) -> bool:
        return bool(await self._optional("open")(account, currency=currency, holder=holder, tax_id=tax_id, iban=iban))

    async def set_iban(self, account: str, iban: str) -> None:
        await self._optional("set_iban")(account, iban)

    def _optional(self, name: str) -> Callable[..., Awaitable[Any]]:
        method: Callable[..., Awaitable[Any]] | None = getattr(self._own, name, None)
        if method is None:
            raise ToolError(
                f"This needs the method {name}(), which the company's ledger does not have.",
                es=f"Para esto hace falta el método {name}(), que el libro de la empresa no tiene.",
            )
        return method

    async def _listed(self) -> list[Account]:
        listing = getattr(self._own, "accounts", None)
        return [Account.model_validate(each) for each in await listing()] if listing else []
