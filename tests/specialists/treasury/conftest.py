from pathlib import Path

import pytest

from intake_desk_treasury import specialist


@pytest.fixture
async def treasury(open_specialist, database_url):
    """The demo's books, on each database."""
    async with open_specialist(specialist, demo=True, database_url=database_url) as opened:
        yield opened


@pytest.fixture
async def embedded(open_specialist):
    """The demo's books on SQLite alone, for what no database can change."""
    async with open_specialist(specialist, demo=True) as opened:
        yield opened


@pytest.fixture(scope="session")
def samples():
    """One March at one bank account, in every format."""
    return {path.name: path.read_text(encoding="utf-8") for path in (Path(__file__).parent / "samples").iterdir()}
