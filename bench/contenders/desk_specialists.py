"""The trivial tools, as the desk's specialists. They keep the bundled phrases, which the fast lane routes by."""

import intake_desk_observability
import intake_desk_treasury
from bench.workload import SPECIALISTS, TOOLS
from intake_desk import Risk, Specialist, tool


def _like(bundled: Specialist) -> Specialist:
    function = TOOLS[bundled.name]
    examples = {each.name: each.examples for each in bundled.tools}[function.__name__]
    only_tool = tool(risk=Risk.READ, examples=examples)(function)
    return Specialist(bundled.name, SPECIALISTS[bundled.name], [only_tool], examples=bundled.examples)


observability = _like(intake_desk_observability.specialist)
treasury = _like(intake_desk_treasury.specialist)
