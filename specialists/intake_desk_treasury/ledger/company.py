"""A company's own ledger, in place of the built-in one."""

import sys
from collections.abc import Iterable, Sequence
from datetime import datetime
from typing import Protocol

from sqlalchemy import Engine, select

from intake_desk_treasury.database import threaded
from intake_desk_treasury.ledger.protocol import already_paid, withdrawn
from intake_desk_treasury.movements.line import Line
from intake_desk_treasury.period import Period
from intake_desk_treasury.results.accounts import Account, Hold
from intake_desk_treasury.results.movements import Activity, Movement
from intake_desk_treasury.results.payments import Transfer
from intake_desk_treasury.spelling import fold, reference_key, trading_name
from intake_desk_treasury.tables import claims, insert_into

METHODS = ("balance", "movements", "hold", "post", "void")
_NOBODY = ""


class OwnLedger(Protocol):
    """What the company writes, as docs/treasury.md describes. Each record is a mapping, or has attributes."""

    async def balance(self, account: str) -> object | None: ...

    async def movements(self, account: str, since: datetime | None, until: datetime | None) -> Iterable[object]: ...

    async def hold(
        self, key: str, *, source: str, destination: str, amount_micros: int, currency: str, reference: str | None
    ) -> None: ...

    async def post(self, key: str) -> object: ...

    async def void(self, key: str) -> bool: ...


class CompanyLedger:
    """Adds what the five methods leave out: finding accounts by name, totals, and one payment per reference."""

    def __init__(self, own: OwnLedger, database: Engine) -> None:
        if missing := [name for name in METHODS if not callable(getattr(own, name, None))]:
            raise TypeError(f"The ledger in treasury's settings lacks {', '.join(missing)}.")
        self._own = own
        self._database = database

    async def find(self, name: str) -> Sequence[Account]:
        if (found := await self._own.balance(name)) is not None:
            return [Account.model_validate(found)]
        return [each for each in await self._listed() if fold(name) in _names(each)]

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
        # Funds first: a claim made before a hold that is then refused would block the reference for nothing.
        await self._own.hold(key, **transfer.model_dump())
        claimed_for = await self._claim(key, transfer)
        if claimed_for != transfer.destination:
            await self.void(key)
            raise withdrawn() if claimed_for == _NOBODY else already_paid(transfer)

    async def post(self, key: str) -> Transfer:
        return Transfer.model_validate(await self._own.post(key))

    async def void(self, key: str) -> None:
        if await self._own.void(key):
            await self._give_up_claim(key)

    async def _listed(self) -> list[Account]:
        listing = getattr(self._own, "accounts", None)
        return [Account.model_validate(each) for each in await listing()] if listing else []

    @threaded
    def _claim(self, key: str, transfer: Transfer) -> str | None:
        """The payee that the key has a claim for. None if another key has claimed the reference."""
        with self._database.begin() as connection:
            connection.execute(
                insert_into(claims, connection)
                .values(key=key, destination=transfer.destination, reference_key=reference_key(transfer.reference))
                .on_conflict_do_nothing()
            )
            payee: str | None = connection.scalar(select(claims.c.destination).where(claims.c.key == key))
        return payee

    @threaded
    def _give_up_claim(self, key: str) -> None:
        """Leaves a row behind, so that a `hold` still in flight cannot claim the reference afterwards."""
        nothing = {"destination": _NOBODY, "reference_key": None}
        with self._database.begin() as connection:
            connection.execute(
                insert_into(claims, connection)
                .values(key=key, **nothing)
                .on_conflict_do_update(index_elements=["key"], set_=nothing)
            )


def _names(account: Account) -> set[str]:
    names = (account.account, account.holder, trading_name(account.holder or ""), account.tax_id, account.iban)
    return {fold(name) for name in names if name}
