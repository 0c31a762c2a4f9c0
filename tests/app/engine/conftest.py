import pytest

from tests.support.desk import RunningDesk
from tests.support.fake_model import FakeModel
from tests.support.plans import follow_the_plan
from tests.support.workshop import Workshop

PRICES = '[prices.fake-model]\ninput = "1.00"\ncached_input = "0.10"\noutput = "2.00"\n'


@pytest.fixture(scope="package")
def model():
    with FakeModel(follow_the_plan) as server:
        yield server


@pytest.fixture(scope="package", params=["sqlite", "postgres"])
def rig(request, tmp_path_factory, model):
    """One desk on each database, with a priced fake model and the workshop."""
    directory = tmp_path_factory.mktemp("rig")
    workshop = Workshop(directory)
    url = request.getfixturevalue("postgres").new_database() if request.param == "postgres" else None
    config = f"server.adopt_seconds = 2\n{PRICES}{workshop.config}"
    with RunningDesk(directory, config=config, model=model, database_url=url) as desk:
        yield desk, workshop


@pytest.fixture
def desk(rig):
    return rig[0].reset()


@pytest.fixture
def workshop(rig, desk):
    return rig[1].reset()
