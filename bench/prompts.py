"""How much a real model is sent for the README's request, with the bundled specialists' tools."""

import json

from bench.workload import ARGUMENTS, QUESTIONS, REQUEST, TOOLS
from tests.support.desk import RunningDesk
from tests.support.fake_model import Call, Completion, FakeModel, say, use


def _brain(call: Call) -> Completion:
    if call.results:
        return say("Done.")
    if call.is_supervisor:
        return use(*((name, {"question": question}) for name, question in QUESTIONS.items()))
    tool = next(tool.__name__ for tool in TOOLS.values() if tool.__name__ in call.tools)
    return use((tool, ARGUMENTS[tool]))


def prompts(directory, database_url):
    if database_url:
        return None
    with FakeModel(_brain) as model, RunningDesk(directory, model=model) as desk:
        desk.ask(REQUEST)
    sent = [[body["messages"], body.get("tools")] for body in model.calls]
    size = len(json.dumps(sent, ensure_ascii=False, separators=(",", ":")))
    return f"the README's request: {size:,} characters of messages and tools in {len(sent)} model calls"
