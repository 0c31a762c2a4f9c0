"""The desk's tables. A change here needs a revision in `migrations/versions`; a test compares the two.

Users' text is kept inside JSON, in text columns, because Postgres stores no NUL character.
"""

from datetime import UTC, datetime

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    DateTime,
    Dialect,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    Table,
    Text,
    TypeDecorator,
    text,
)


class Instant(TypeDecorator[datetime]):
    """A time in UTC. SQLite keeps no zone, so none is stored on either database."""

    impl = DateTime
    cache_ok = True

    def process_bind_param(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return value and value.astimezone(UTC).replace(tzinfo=None)

    def process_result_value(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return value and value.replace(tzinfo=UTC)


metadata = MetaData()

requests = Table(
    "requests",
    metadata,
    Column("id", Text, primary_key=True),
    Column("thread_id", Text, nullable=False),
    Column("caller", Text, nullable=False),
    Column("idempotency_key", Text),
    Column("fingerprint", Text, nullable=False),
    Column("status", Text, nullable=False),
    # ready (wants a run), active (a run has it), parked (waits for a person) or done.
    Column("phase", Text, nullable=False),
    # Numbers the request's workflows: one more each time that it becomes ready again.
    Column("run", Integer, nullable=False),
    # Names the only execution whose writes are accepted.
    Column("fence", Text),
    # Counts decisions and cancellations, so that a run cannot park past one that it has not seen.
    Column("wakes", Integer, nullable=False),
    Column("wake_at", Instant),
    # The Failure, as JSON, that it was told to stop with.
    Column("stop", Text),
    Column("created_at", Instant, nullable=False),
    Column("finished_at", Instant),
    Column("intake", Text, nullable=False),
    Column("result", Text),
    Column("briefings", Text),
    # Null until the search index has how it ended.
    Column("indexed", Boolean),
    Index("requests_to_index", "id", sqlite_where=text("indexed IS NULL"), postgresql_where=text("indexed IS NULL")),
    Index("requests_by_caller", "caller", "id"),
    Index("requests_by_thread", "thread_id", "id"),
    Index("requests_by_status", "status", "id"),
    Index("requests_by_phase", "phase", "wake_at"),
    Index("requests_by_key", "caller", "idempotency_key", unique=True),
)

events = Table(
    "events",
    metadata,
    Column("request_id", Text, primary_key=True),
    Column("seq", Integer, primary_key=True),
    Column("type", Text, nullable=False),
    Column("data", Text, nullable=False),
)

checkpoints = Table(
    "checkpoints",
    metadata,
    Column("request_id", Text, primary_key=True),
    Column("key", Text, primary_key=True),
    Column("value", Text, nullable=False),
)

spend = Table(
    "spend",
    metadata,
    Column("request_id", Text, primary_key=True),
    Column("id", Text, primary_key=True),
    Column("caller", Text, nullable=False),
    Column("team", Text),
    Column("specialist", Text),
    Column("model", Text, nullable=False),
    Column("at", Instant, nullable=False),
    Column("day", Text, nullable=False),
    Column("open", Boolean, nullable=False),
    Column("model_calls", BigInteger, nullable=False),
    Column("input_tokens", BigInteger, nullable=False),
    Column("cached_input_tokens", BigInteger, nullable=False),
    Column("output_tokens", BigInteger, nullable=False),
    # In 10^-12 USD: a price per million tokens with six decimals is exact, and both databases sum integers exactly.
    Column("usd_picos", BigInteger),
    Column("unmetered_calls", BigInteger, nullable=False),
    Column("unpriced_calls", BigInteger, nullable=False),
    Column("charged_tokens", BigInteger, nullable=False),
    Column("charged_picos", BigInteger, nullable=False),
    Index("spend_by_day", "day", "caller"),
)

daily_spend = Table(
    "daily_spend",
    metadata,
    # Triggers on `spend` keep it. A subject's total is the sum over its writers.
    Column("day", Text, primary_key=True),
    Column("caller", Text, primary_key=True),
    Column("team", Text, primary_key=True),
    Column("writer", Integer, primary_key=True),
    Column("tokens", BigInteger, nullable=False),
    Column("picos", BigInteger, nullable=False),
    Column("open_rows", BigInteger, nullable=False),
)

approvals = Table(
    "approvals",
    metadata,
    Column("id", Text, primary_key=True),
    Column("request_id", Text, nullable=False),
    Column("requested_by", Text, nullable=False),
    # As `specialist.tool`.
    Column("action", Text, nullable=False),
    # -1 when no amount bounds it.
    Column("amount_micros", BigInteger, nullable=False),
    Column("status", Text, nullable=False),
    Column("created_at", Instant, nullable=False),
    Column("expires_at", Instant, nullable=False),
    Column("data", Text, nullable=False),
    Column("decided_by", Text),
    Index("approvals_by_decider", "decided_by", "id"),
    Index("approvals_by_request", "request_id"),
    Index("approvals_by_expiry", "status", "expires_at"),
    Index("approvals_by_caller", "requested_by", "status"),
)

approval_files = Table(
    "approval_files",
    metadata,
    Column("file_id", Text, primary_key=True),
    Column("approval_id", Text, primary_key=True),
)

files = Table(
    "files",
    metadata,
    Column("id", Text, primary_key=True),
    Column("caller", Text, nullable=False),
    Column("name", Text, nullable=False),
    Column("size", BigInteger, nullable=False),
    Column("sha256", Text, nullable=False),
    Column("created_at", Instant, nullable=False),
    Column("content", LargeBinary, nullable=False),
    # Only for a file that a tool produced.
    Column("media_type", Text),
    Column("request_id", Text),
    Index("files_by_caller", "caller", "id"),
)

feedback = Table(
    "feedback",
    metadata,
    Column("request_id", Text, primary_key=True),
    Column("caller", Text, primary_key=True),
    Column("data", Text, nullable=False),
)

schedules = Table(
    "schedules",
    metadata,
    Column("id", Text, primary_key=True),
    Column("owner", Text, nullable=False),
    Column("idempotency_key", Text),
    Column("data", Text, nullable=False),
    Index("schedules_by_owner", "owner", "idempotency_key", unique=True),
)

replicas = Table(
    "replicas",
    metadata,
    Column("id", Text, primary_key=True),
    Column("beats", BigInteger, nullable=False),
)

facts = Table(
    "facts",
    metadata,
    Column("name", Text, primary_key=True),
    Column("value", Text, nullable=False),
)
