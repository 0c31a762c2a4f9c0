"""Alembic runs this for every directory of revisions, on the connection that `store.migrate` hands it."""

from alembic import context

attributes = context.config.attributes
context.configure(connection=attributes["connection"], version_table=attributes["version_table"])
context.run_migrations()
