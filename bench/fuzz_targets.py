"""What `bench.fuzz` runs. Each target imports its parser when called, so that only that one is instrumented."""

import ast
import asyncio
import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import reduce
from pathlib import Path
from tempfile import gettempdir

from pydantic_core import to_json

from intake_desk import File, ToolError

ROOT = Path(__file__).parent.parent
SHORT = r"\A.{1,30}\Z"


@dataclass
class Target:
    read: Callable[[bytes], object]
    """Reads an input, and writes the result as it would be stored."""
    seeds: list[bytes]
    words: list[bytes]
    """What the parser looks for, which random bytes would take too long to spell."""

    def accepts(self, content):
        try:
            self.read(content)
        except ToolError as refusal:
            assert refusal.text.en.encode() and refusal.text.es.encode()
            return False
        return True


def files(pattern):
    return [path.read_bytes() for path in sorted(ROOT.glob(pattern))]


def literals(pattern, matching="."):
    """The strings that those modules spell out."""
    nodes = (node for source in files(pattern) for node in ast.walk(ast.parse(source)))
    texts = {node.value for node in nodes if isinstance(node, ast.Constant) and isinstance(node.value, str | bytes)}
    encoded = {text if isinstance(text, bytes) else text.encode(errors="replace") for text in texts}
    return sorted(text for text in encoded if re.search(matching.encode(), text))


def invoices():
    from intake_desk_documents import extraction
    from intake_desk_documents.formats import xml
    from intake_desk_documents.limits import Limits
    from tests.specialists.documents.formats import test_amounts_owed as owed

    def read(content):
        extraction.fields(File.of("file", content), xml.read(content, Limits()), "en").model_dump_json()

    def element(path):
        return reduce(lambda inner, name: b"<%s>%s</%s>" % (name, inner, name), path.split(b"/")[::-1], b"1")

    seeds = [*files("tests/specialists/documents/samples/*.xml"), *map(owed.whole, owed.WHOLE)]
    paths = literals("specialists/intake_desk_documents/formats/*.py", r"^[A-Z][\w/]+\w$")
    tested = literals("tests/specialists/documents/formats/*.py", "^<.*>$")
    return Target(read, seeds, [*paths, *map(element, paths), *tested])


def statements():
    from intake_desk_treasury.bank import parsing
    from intake_desk_treasury.formats.statement import Conventions
    from tests.specialists.treasury.formats import test_pdf, test_sheets

    def read(content):
        file = File.of("file", content)
        for statement in parsing.parse(file, Conventions())[1]:
            parsing.figures(statement, "en").model_dump_json()
            to_json(parsing.lines_of(file, statement))

    tests = "tests/specialists/treasury/formats/*.py"
    seeds = files("tests/specialists/treasury/samples/*") + literals(tests, r"[,;|].*\n.*\d")
    seeds += [*test_sheets.SAVED.values(), *map(test_pdf.printed, test_pdf.LAYOUTS.values())]
    return Target(read, seeds, literals(tests) + literals("specialists/intake_desk_treasury/formats/**/*.py", SHORT))


def telemetry(seeds):
    from intake_desk_observability import formats
    from intake_desk_observability.formats.content import signals_in
    from intake_desk_observability.telemetry import Telemetry

    def read(content):
        signals_in(content)
        found = Telemetry.of(formats.read(content, "file"))
        to_json([[trace.spans for trace in found.traces], found.logs, found.metrics, found.gaps])

    return Target(read, seeds, literals("specialists/intake_desk_observability/formats/*.py", SHORT))


def traces():
    from tests.specialists.observability import test_formats

    return telemetry([*test_formats.FORMS.values(), *literals("tests/specialists/observability/test_formats.py", "{")])


def logs():
    """With metrics, which come through the same reader."""
    from tests.specialists.observability import test_logs_and_metrics

    return telemetry(test_logs_and_metrics.SAMPLES)


def requests():
    """An input is a thread: a NUL ends each turn, and `+a.pdf` attaches a file."""
    from intake_desk_service.models.builtin import BuiltinModel
    from tests.app.models.builtin.conversation import HEADS, Conversation, bundled_profiles

    model, roster, runner = BuiltinModel(Path(gettempdir(), "desk-fuzz")), bundled_profiles(), asyncio.Runner()
    runner.run(model.warm(roster))
    attached = re.compile(r"\+(a\.\w{3,4})")

    async def converse(turns):
        desk = Conversation(model, roster)
        for turn in turns:
            if text := attached.sub("", turn).strip():
                await model.sure_route(desk.situation(text))
                outcome = await desk.say(text, attached.findall(turn)[:3])
                assert outcome.said
                to_json(outcome)

    seeds = literals("tests/app/models/builtin/test_*.py", r"^\S+ \S+ \S")
    words = literals("tests/app/models/builtin/test_*.py", SHORT) + [f"+a.{kind}".encode() for kind in HEADS] * 10
    words += [b"\0" + seed for seed in seeds]
    return Target(lambda content: runner.run(converse(content.decode(errors="ignore").split("\0")[:4])), seeds, words)


TARGETS = {each.__name__: each for each in (invoices, statements, traces, logs, requests)}
