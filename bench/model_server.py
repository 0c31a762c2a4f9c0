"""The one fake OpenAI-compatible server, in a process of its own: `python -m bench.model_server PORT DELAY`."""

import signal
import sys
from functools import partial

from bench.workload import ARGUMENTS, QUESTIONS
from tests.support.fake_model import FakeModel, say, use

PAYMENT = {"source": "ops-main", "destination": "prov-0042", "amount_micros": 1}


def brain(call, delay=0.0):
    if call.results:
        return say(" ".join(call.results), delay=delay)
    if call.question == "pay":
        return use(("pay", PAYMENT), delay=delay)
    if "treasury" in call.tools:
        # The OpenAI Agents SDK names an agent's one parameter "input".
        parameter = "question" if call.is_supervisor else "input"
        return use(*((name, {parameter: question}) for name, question in QUESTIONS.items()), delay=delay)
    return use(*((tool, ARGUMENTS[tool]) for tool in call.tools if tool in ARGUMENTS), delay=delay)


def main(port: int, delay: float) -> None:
    with FakeModel(partial(brain, delay=delay), port=port, record=False):
        signal.pause()


if __name__ == "__main__":
    main(int(sys.argv[1]), float(sys.argv[2]))
