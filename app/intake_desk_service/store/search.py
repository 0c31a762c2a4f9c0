"""The index of requests by term: an FTS5 table on SQLite, and a GIN index on Postgres.

SQLAlchemy describes neither, so the table is only in its migration. Both are ordered by request id, which holds the
time, so the newest come first and a period is a range.
"""

import re
from collections.abc import Collection, Iterator, Sequence

from sqlalchemy import Connection, text

from intake_desk_service.domain.ids import id_at
from intake_desk_service.domain.refusal import Invalid

RECENT_ROWS = 1000
FIRST, LAST = id_at("req", 0), id_at("req", 1e12)

_PUT = {
    "sqlite": text("INSERT OR REPLACE INTO search (rowid, request_id, terms) VALUES (:rowid, :id, :terms)"),
    "postgresql": text(
        "INSERT INTO search VALUES (:id, array_to_tsvector(string_to_array(:terms, ' '))) "
        "ON CONFLICT (request_id) DO UPDATE SET terms = excluded.terms"
    ),
}
_REMOVE = {
    "sqlite": text("DELETE FROM search WHERE rowid = :rowid"),
    "postgresql": text("DELETE FROM search WHERE request_id = :id"),
}
_FTS = text(
    "SELECT request_id FROM search WHERE search MATCH :query AND rowid >= :first AND rowid < :before "
    "ORDER BY rowid DESC LIMIT :size"
)
_MATCHING = "terms @@ CAST(:query AS tsquery)"
_NEWEST = "WHERE request_id >= :first AND request_id < :before ORDER BY request_id DESC"
_AMONG_RECENT = text(
    f"SELECT request_id FROM (SELECT * FROM search {_NEWEST} LIMIT :recent) AS recent WHERE {_MATCHING} "
    "ORDER BY request_id DESC LIMIT :size"
)
_BY_INDEX = text(
    f"WITH found AS MATERIALIZED (SELECT request_id FROM search WHERE {_MATCHING}) "
    f"SELECT request_id FROM found {_NEWEST} LIMIT :size"
)


def put(connection: Connection, request_id: str, terms: Collection[str]) -> None:
    connection.execute(_PUT[connection.dialect.name], {**_key(request_id), "terms": " ".join(terms)})


def remove(connection: Connection, request_ids: Sequence[str]) -> None:
    if request_ids:
        connection.execute(_REMOVE[connection.dialect.name], [_key(each) for each in request_ids])


def matches(
    connection: Connection, terms: Sequence[str], first: str | None, before: str | None, size: int
) -> Iterator[Sequence[str]]:
    """Between two ids, those of the requests that have every term: newest first, `size` at a time."""
    if before and not re.fullmatch("req_[0-7][0-9a-f]{29}", before):
        raise Invalid("cursor: send an earlier page's next_cursor.")
    find = _in_sqlite if connection.dialect.name == "sqlite" else _in_postgres
    while True:
        found = find(connection, terms, first or FIRST, before or LAST, size)
        yield found
        if len(found) < size:
            return
        before = found[-1]


def _in_sqlite(connection: Connection, terms: Sequence[str], first: str, before: str, size: int) -> Sequence[str]:
    query = " ".join(f'"{term}"' for term in terms)
    return connection.scalars(
        _FTS, {"query": query, "first": _rowid(first), "before": _rowid(before), "size": size}
    ).all()


def _in_postgres(connection: Connection, terms: Sequence[str], first: str, before: str, size: int) -> Sequence[str]:
    """Its planner cannot tell a rare word from a missing one, and may walk the table for it. So both ways are spelled
    out: a common word fills its page from the latest rows, and a rare one has few entries in the index.
    """
    query = " & ".join(f"'{term}'" for term in terms)
    values = {"query": query, "first": first, "before": before, "size": size, "recent": RECENT_ROWS}
    found = connection.scalars(_AMONG_RECENT, values).all()
    return found if len(found) == size else connection.scalars(_BY_INDEX, values).all()


def _key(request_id: str) -> dict[str, object]:
    return {"id": request_id, "rowid": _rowid(request_id)}


def _rowid(request_id: str) -> int:
    """FTS5 sorts only by an integer. This is the id's microseconds and eight of its random bits."""
    return int(request_id.removeprefix("req_")[:16], 16)
