import pkgutil

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import text

import intake_desk_service.store
from intake_desk_service.store.database import open_database
from intake_desk_service.store.migrate import NewerDatabaseError, migrate
from intake_desk_service.store.tables import metadata


@pytest.fixture
def database(database_url):
    engine = open_database(database_url)
    migrate(engine)
    yield engine
    engine.dispose()


def is_described(name, kind, _):
    return kind != "table" or name.partition("_")[0] != "search"


def test_the_migrations_build_the_tables_that_the_code_expects(database):
    for module in pkgutil.iter_modules(intake_desk_service.store.__path__, "intake_desk_service.store."):
        pkgutil.resolve_name(module.name)

    with database.connect() as connection:
        options = {"version_table": "alembic_version_desk", "include_name": is_described}
        context = MigrationContext.configure(connection, opts=options)
        assert compare_metadata(context, metadata) == []


def test_a_database_from_a_later_version_is_refused(database):
    with database.begin() as connection:
        connection.execute(text("UPDATE alembic_version_desk SET version_num = '9999'"))

    with pytest.raises(NewerDatabaseError, match="later version"):
        migrate(database)
