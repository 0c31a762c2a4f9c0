import pytest

from intake_desk_service.models.builtin import BuiltinModel
from tests.app.models.builtin.conversation import Conversation, bundled_profiles


@pytest.fixture(scope="session")
def bundled():
    return bundled_profiles()


@pytest.fixture(scope="session")
def model(model_cache):
    return BuiltinModel(model_cache)


@pytest.fixture(scope="session")
def converse(model, bundled):
    return lambda *others: Conversation(model, [*bundled, *others])


@pytest.fixture
def desk(converse):
    return converse()
