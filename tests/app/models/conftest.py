from contextlib import AsyncExitStack
from dataclasses import dataclass, field

import pytest

from intake_desk_service.models.http.model import HttpModel
from intake_desk_service.models.opening import open_model
from intake_desk_service.models.prices import Prices
from intake_desk_service.models.protocol import ModelError
from intake_desk_service.models.settings import ModelSettings
from tests.support.fake_model import FakeModel
from tests.support.wire import prompt


@dataclass
class Link:
    server: FakeModel
    model: HttpModel
    shown: list = field(default_factory=list)

    async def ask(self, given=None):
        return await self.model.complete(given or prompt(), self.shown.append)

    async def error(self, given=None):
        with pytest.raises(ModelError) as raised:
            await self.ask(given)
        return raised.value


@pytest.fixture
async def connect():
    """Joins a model to a server that has a brain, or gives these replies in turn and then repeats the last."""
    async with AsyncExitStack() as stack:

        def connect(*replies, server=None, prices=None, **settings):
            waiting = list(replies)

            def in_turn(call):
                return waiting.pop(0) if len(waiting) > 1 else waiting[0]

            fake = stack.enter_context(FakeModel(replies[0] if callable(replies[0]) else in_turn, **(server or {})))
            if "oauth" in settings:
                settings["oauth"] = {"token_url": fake.token_url, **settings["oauth"]}
            url = fake.origin if settings.get("api") == "gemini" else fake.url
            model = open_model(ModelSettings(**{"base_url": url, "name": "my-model", **settings}), Prices(prices or {}))
            stack.push_async_callback(model.aclose)
            return Link(fake, model)

        yield connect
