"""How much a real model is sent for the README's request, with the bundled specialists' tools."""

import json

from bench.model_server import brain
from bench.workload import REQUEST
from tests.support.desk import RunningDesk
from tests.support.fake_model import FakeModel, say


def _briefly(call):
    """Repeating the tools' results would add the fake model's own words to the count."""
    return say("Done.") if call.results else brain(call)


def prompts(directory, database_url):
    if database_url:
        return None
    with FakeModel(_briefly) as model, RunningDesk(directory, model=model) as desk:
        desk.ask(REQUEST)
    sent = [[body["messages"], body.get("tools")] for body in model.calls]
    size = len(json.dumps(sent, ensure_ascii=False, separators=(",", ":")))
    return f"the README's request: {size:,} characters of messages and tools in {len(sent)} model calls"
