import pytest

from tests.support import buying
from tests.support.desk import RunningDesk
from tests.support.workshop import Workshop


@pytest.fixture(scope="package")
def rig(tmp_path_factory, model):
    """One desk, with the workshop and a specialist that checks through it."""
    directory = tmp_path_factory.mktemp("outcomes")
    workshop = Workshop(directory)
    config = f"server.adopt_seconds = 2\n{workshop.config}{buying.config(workshop)}"
    with RunningDesk(directory, config=config, model=model) as desk:
        yield desk, workshop
