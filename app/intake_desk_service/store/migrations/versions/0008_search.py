"""The index that history is searched in. It is filled in the background, so that an upgrade does not wait for it."""

import sqlalchemy as sa
from alembic import op

revision = "0008"
down_revision = "0007"


def upgrade() -> None:
    op.add_column("requests", sa.Column("indexed", sa.Boolean()))
    unindexed = sa.text("indexed IS NULL")
    op.create_index("requests_to_index", "requests", ["id"], sqlite_where=unindexed, postgresql_where=unindexed)
    if op.get_bind().dialect.name == "sqlite":
        op.execute(
            "CREATE VIRTUAL TABLE search USING fts5"
            "(request_id UNINDEXED, terms, tokenize=\"ascii tokenchars '.'\", detail=none, columnsize=0)"
        )
    else:
        op.execute('CREATE TABLE search (request_id text COLLATE "C" PRIMARY KEY, terms tsvector NOT NULL)')
        op.execute("CREATE INDEX search_by_term ON search USING gin (terms) WITH (gin_pending_list_limit = 256)")
