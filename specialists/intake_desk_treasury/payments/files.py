"""The payment files that were made. A file and the marks on its payments are one commit."""

from dataclasses import dataclass
from datetime import UTC, date, datetime

from sqlalchemy import Connection, Engine, insert, select, update

from intake_desk import ToolError
from intake_desk_treasury.database import chunks, reading, threaded
from intake_desk_treasury.payments import sepa
from intake_desk_treasury.payments.history import RECORDED, Recorded
from intake_desk_treasury.results.accounts import Account
from intake_desk_treasury.results.record import Instant, Record
from intake_desk_treasury.suppliers.iban import compact, is_valid
from intake_desk_treasury.tables import payment_files, payments

MAX_PAYMENTS = 5_000
"""In one file. The rest wait for the next."""


class StoredFile(Record):
    batch: str
    format: str
    execution_date: date
    content: bytes
    created_by: str
    created_at: Instant


@dataclass(frozen=True)
class Contents:
    file: StoredFile
    payments: list[Recorded]
    previous: StoredFile | None


class PaymentFiles:
    def __init__(self, database: Engine) -> None:
        self.database = database

    @threaded
    def create(self, batch: str, payer: Account, day: date, schema: str, created_by: str) -> list[Recorded]:
        """Files what it can, unless the batch exists. Returns the payments that are still in no file, oldest first."""
        unfiled = RECORDED.where(
            payments.c.source == payer.account, payments.c.batch.is_(None), payments.c.state == "posted"
        ).where(payments.c.fileable)
        with self.database.begin() as connection:
            # Another replica waits here, and then finds that these payments have a batch.
            rows = connection.execute(unfiled.order_by(payments.c.posted_at, payments.c.key).with_for_update())
            found = [Recorded(*row) for row in rows]
            chosen = [each for each in found if sepa.obstacle(each) is None][:MAX_PAYMENTS]
            if not chosen or _file(connection, payer.account, batch):
                return found
            _check_payer(payer)
            connection.execute(
                insert(payment_files).values(
                    batch=batch,
                    account=payer.account,
                    format=schema,
                    execution_date=day,
                    content=sepa.write(batch, payer, chosen, day, schema),
                    created_by=created_by,
                    created_at=datetime.now(UTC),
                )
            )
            keys = {each.key for each in chosen}
            for some in chunks(keys):
                connection.execute(update(payments).where(payments.c.key.in_(some)).values(batch=batch))
        return [each for each in found if each.key not in keys]

    @threaded
    def contents(self, account: str, batch: str | None) -> Contents | None:
        """Of this batch of the account, or else of its latest."""
        with reading(self.database) as connection:
            file = _file(connection, account, batch)
            if file is None:
                return None
            filed = RECORDED.where(payments.c.source == account, payments.c.batch == file.batch)
            rows = connection.execute(filed.order_by(payments.c.posted_at, payments.c.key))
            found = [Recorded(*row) for row in rows]
            return Contents(file, found, _file(connection, account, None, before=file.created_at))


def _file(connection: Connection, account: str, batch: str | None, before: datetime | None = None) -> StoredFile | None:
    query = select(payment_files).filter_by(account=account).order_by(payment_files.c.created_at.desc())
    if batch:
        query = query.filter_by(batch=batch)
    if before:
        query = query.where(payment_files.c.created_at < before)
    row = connection.execute(query.limit(1)).first()
    return StoredFile.model_validate(row) if row else None


def _check_payer(payer: Account) -> None:
    if not is_valid(compact(payer.iban) or ""):
        raise ToolError(
            f"{payer.account} has no valid IBAN of its own, which the file needs. Ask to set its IBAN first.",
            es=f"{payer.account} no tiene un IBAN válido, y el fichero lo necesita. Pide antes que se cambie su IBAN.",
        )
