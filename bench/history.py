"""A long history, made by copying one real request's rows under new ids."""

from sqlalchemy import Text, func, insert, literal, select, text, true

from intake_desk_service.store import tables
from intake_desk_service.store.database import open_database

BATCH = 500
"""Small, because Postgres slows down when one transaction updates a day's total many times."""


def grow_history(database_url, size):
    """Returns the ids of the copies."""
    database = open_database(database_url)
    with database.begin() as connection:
        original = connection.scalar(select(tables.requests.c.id))
    for first in range(0, size, BATCH):
        numbers = select(literal(10**6 + first).label("n")).cte(recursive=True)
        numbers = numbers.union_all(select(numbers.c.n + 1).where(numbers.c.n < 10**6 + first + BATCH - 1))
        new_id = literal("req_00") + numbers.c.n.cast(Text)
        with database.begin() as connection:
            for table in (tables.requests, tables.events, tables.spend):
                key = table.c.get("request_id", table.c.get("id"))
                columns = [
                    new_id
                    if each is key or each.name == "thread_id"
                    else func.replace(each, original, new_id)
                    if each.name in ("intake", "result", "data")
                    else each
                    for each in table.c
                ]
                copies = select(*columns).select_from(numbers.join(table, true())).where(key == original)
                connection.execute(insert(table).from_select(list(table.c), copies))
    if database.dialect.name == "postgresql":
        with database.execution_options(isolation_level="AUTOCOMMIT").connect() as connection:
            connection.execute(text("VACUUM ANALYZE"))
            connection.execute(text("CHECKPOINT"))
    database.dispose()
    return [f"req_00{10**6 + number}" for number in range(size)]
