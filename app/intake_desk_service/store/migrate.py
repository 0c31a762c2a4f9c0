"""Bringing tables up to date: the desk's own, and those of each specialist that has any."""

from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.util import CommandError
from sqlalchemy import Engine, func, select

MIGRATIONS = Path(__file__).parent / "migrations"
MIGRATION_LOCK = 0x6465736B


class NewerDatabaseError(Exception):
    pass


def migrate(database: Engine, owner: str = "desk", versions: Path = MIGRATIONS / "versions") -> None:
    """Applies the revisions in one transaction, under a lock, so replicas that start together migrate once."""
    config = Config()
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    config.set_main_option("path_separator", "newline")
    config.set_main_option("version_locations", str(versions).replace("%", "%%"))
    with database.begin() as connection:
        if connection.dialect.name == "postgresql":
            connection.execute(select(func.pg_advisory_xact_lock(MIGRATION_LOCK)))
        config.attributes.update(connection=connection, version_table=f"alembic_version_{owner}")
        try:
            command.upgrade(config, "head")
        except CommandError as error:
            raise NewerDatabaseError(
                f"The {owner} tables were written by a later version than this one ({error}). Run that version, "
                "or restore the backup taken before it."
            ) from error
