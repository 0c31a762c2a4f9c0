"""CPU that the desk spends on one model call, against an instant model in another process.

uv run python -m bench.model_wire
"""

import asyncio
import multiprocessing
import statistics
import time

import httpx

from intake_desk_service.domain.conversation import UserMessage
from intake_desk_service.models.openai_compatible import OpenAICompatibleModel
from intake_desk_service.models.prices import Prices
from intake_desk_service.models.protocol import Prompt, ToolSpec
from intake_desk_service.models.settings import ModelSettings
from tests.support.fake_model import FakeModel, use

CALLS, ROUNDS = 640, 5
SCHEMA = {"type": "object", "properties": {"account": {"type": "string", "description": "An account's id."}}}
PROMPT = Prompt(
    "You look after the ledger. " * 30,
    [UserMessage(text="¿Cuánto saldo le queda al agente agt-7741?")],
    [ToolSpec(f"tool_{number}", "Reads something about one account. " * 3, SCHEMA) for number in range(8)],
    1000,
    situation=None,
)


class OnHttpxPool(ModelSettings):
    def client(self, timeout):
        return httpx.AsyncClient(timeout=timeout, trust_env=False, limits=httpx.Limits(max_connections=None))


def serve(pipe):
    with FakeModel(lambda call: use(("tool_0", {"account": "agt-7741"})), record=False) as server:
        pipe.send(server.url)
        pipe.recv()


async def cpu_ms_per_call(settings, clients):
    model = OpenAICompatibleModel(settings, Prices({}))

    async def client():
        for _ in range(CALLS // clients):
            model.input_bound(PROMPT)
            await model.complete(PROMPT, lambda text: None)

    await model.check()
    rounds = []
    for _ in range(ROUNDS):
        started = time.process_time()
        await asyncio.gather(*(client() for _ in range(clients)))
        rounds.append((time.process_time() - started) * 1000 / CALLS)
    await model.aclose()
    return statistics.median(rounds)


async def measure(url):
    print(f"CPU ms per streamed call, median of {ROUNDS} rounds of {CALLS}\n{'':14}  1 client  32 clients")
    for label, kind in (("aiohttp", ModelSettings), ("httpx's pool", OnHttpxPool)):
        settings = kind(base_url=url, name="gpt-4o-mini")
        print(f"{label:14}{await cpu_ms_per_call(settings, 1):10.2f}{await cpu_ms_per_call(settings, 32):12.2f}")


if __name__ == "__main__":
    ours, theirs = multiprocessing.Pipe()
    multiprocessing.Process(target=serve, args=(theirs,), daemon=True).start()
    asyncio.run(measure(ours.recv()))
    ours.send("stop")
