"""The register's tables. A row is one copy of a document; nothing is ever changed or removed."""

from collections.abc import Collection, Sequence
from dataclasses import asdict, fields
from datetime import UTC, datetime

from sqlalchemy import ColumnElement, Engine, and_, false, func, or_, select, true

from intake_desk import Caller
from intake_desk_treasury.database import chunks, reading, threaded
from intake_desk_treasury.references import codes_in, invoice_key, is_bare
from intake_desk_treasury.register.document import INBOX, Document
from intake_desk_treasury.spelling import reference_key
from intake_desk_treasury.suppliers.identity import name_key, tax_key
from intake_desk_treasury.tables import documents, insert_into, register

_COPIES = select(*(register.c[field.name] for field in fields(Document))).order_by(register.c.id)


class Register:
    def __init__(self, database: Engine) -> None:
        self.database = database

    @threaded
    def add(self, sha256: str, content: bytes | None, copies: Sequence[Document], call: str) -> None:
        """A file with no `content` is only remembered as one that holds nothing for the register."""
        with self.database.begin() as connection:
            keep = insert_into(documents, connection).values(sha256=sha256, content=content)
            kept = {"content": func.coalesce(documents.c.content, keep.excluded.content)}
            connection.execute(keep.on_conflict_do_update(index_elements=["sha256"], set_=kept))
            if rows := [row_of(copy, position, call) for position, copy in enumerate(copies)]:
                connection.execute(insert_into(register, connection).on_conflict_do_nothing(), rows)

    @threaded
    def holds_nothing(self, sha256: str) -> bool:
        query = select(documents.c.content.is_(None)).where(documents.c.sha256 == sha256)
        with reading(self.database) as connection:
            return bool(connection.scalar(query))

    @threaded
    def content(self, sha256: str) -> bytes:
        query = select(documents.c.content).where(documents.c.sha256 == sha256)
        with reading(self.database) as connection:
            return bytes(connection.execute(query).scalar_one())

    @threaded
    def in_file(self, sha256: str, file: str, owner: str) -> list[tuple[Document, str]]:
        """Each copy, with the call that recorded it."""
        query = _COPIES.add_columns(register.c.call).filter_by(sha256=sha256, file=file, owner=owner)
        with reading(self.database) as connection:
            return [(Document(*values), call) for *values, call in connection.execute(query)]

    @threaded
    def is_empty_for(self, caller: Caller) -> bool:
        with reading(self.database) as connection:
            return connection.scalar(select(register.c.id).where(_visible_to(caller)).limit(1)) is None

    @threaded
    def visible_to(self, caller: Caller, supplier: frozenset[str] | None = None) -> list[Document]:
        """All, or those of the supplier with these `identity.parties`."""
        return self._copies(_visible_to(caller) & (true() if supplier is None else _of_supplier(supplier)))

    @threaded
    def numbered(self, number: str) -> list[Document]:
        """Everyone's, of any kind."""
        return self._copies(_numbered([number]))

    @threaded
    def referred_to(self, reference: str) -> list[Document]:
        """Everyone's that `references.refers_to` accepts."""
        where = _numbered([reference, *codes_in(reference)])
        if is_bare(reference):
            ending = select(register.c.id).where(register.c.number_key.like(f"%{invoice_key(reference)}"))
            where |= register.c.id.in_(ending)
        return self._copies(where)

    @threaded
    def credit_notes(self, supplier: frozenset[str]) -> list[Document]:
        return self._copies(_of_supplier(supplier, register.c.kind == "credit_note"))

    @threaded
    def suppliers_named(self, keys: Collection[str], caller: Caller) -> list[str]:
        query = select(func.min(register.c.supplier)).where(_visible_to(caller)).group_by(register.c.name_key)
        with reading(self.database) as connection:
            queries = (query.where(register.c.name_key.in_(some)) for some in chunks(keys))
            return [name for each in queries for name in connection.scalars(each)]

    def _copies(self, where: ColumnElement[bool]) -> list[Document]:
        with reading(self.database) as connection:
            return [Document(*row) for row in connection.execute(_COPIES.where(where))]


def row_of(copy: Document, position: int, call: str) -> dict[str, object]:
    return asdict(copy) | {
        "position": position,
        "order_key": invoice_key(copy.order_number),
        "tax_key": tax_key(copy.tax_id),
        "name_key": name_key(copy.supplier),
        "call": call,
        "recorded_at": datetime.now(UTC),
    }


def _visible_to(caller: Caller) -> ColumnElement[bool]:
    return true() if caller.auditor else register.c.owner.in_([INBOX, caller.id])


def _of_supplier(parties: frozenset[str], *also: ColumnElement[bool]) -> ColumnElement[bool]:
    """`also` goes in each branch, where an index can serve it."""
    keys = (party.split(":") for party in parties)
    return or_(false(), *(and_(register.c[f"{kind}_key"] == key, *also) for kind, key in keys))


def _numbered(numbers: Sequence[str]) -> ColumnElement[bool]:
    by_runs = register.c.number_key.in_([invoice_key(each) for each in numbers])
    return by_runs | register.c.reference_key.in_([reference_key(each) for each in numbers])
