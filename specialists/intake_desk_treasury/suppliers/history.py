"""Who added each supplier and changed its IBAN. A change is stored when it is proposed, and dated when it is made."""

from collections.abc import Sequence
from datetime import UTC, datetime

from sqlalchemy import Engine, delete, select, update

from intake_desk_treasury.database import reading, threaded
from intake_desk_treasury.results.record import Instant, Record
from intake_desk_treasury.results.suppliers import Action
from intake_desk_treasury.tables import insert_into, supplier_changes

_PROPOSED = supplier_changes.c.made_at.is_(None)


class SupplierChange(Record):
    key: str
    action: Action
    account: str
    currency: str
    holder: str | None
    tax_id: str | None
    iban: str | None
    previous_iban: str | None = None
    requested_by: str
    approved_by: str | None = None
    made_at: Instant | None = None


class SupplierHistory:
    def __init__(self, database: Engine) -> None:
        self.database = database

    @threaded
    def store(self, changes: Sequence[SupplierChange]) -> None:
        with self.database.begin() as connection:
            statement = insert_into(supplier_changes, connection).on_conflict_do_nothing()
            connection.execute(statement, [dict(each) for each in changes])

    @threaded
    def get(self, key: str) -> SupplierChange | None:
        with reading(self.database) as connection:
            row = connection.execute(select(supplier_changes).filter_by(key=key)).first()
        return SupplierChange.model_validate(row) if row else None

    @threaded
    def make(self, key: str, approved_by: str | None) -> None:
        made = update(supplier_changes).values(made_at=datetime.now(UTC), approved_by=approved_by)
        with self.database.begin() as connection:
            connection.execute(made.where(supplier_changes.c.key == key, _PROPOSED))

    @threaded
    def withdraw(self, key: str) -> None:
        with self.database.begin() as connection:
            connection.execute(delete(supplier_changes).where(supplier_changes.c.key == key, _PROPOSED))

    @threaded
    def changes(self, account: str) -> list[SupplierChange]:
        """Those that were made, oldest first."""
        query = select(supplier_changes).filter_by(account=account).where(~_PROPOSED)
        with reading(self.database) as connection:
            rows = connection.execute(query.order_by(supplier_changes.c.made_at))
            return [SupplierChange.model_validate(row) for row in rows]
