"""The usual reasons for a slow request, recognised from the shape of its spans."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from intake_desk_observability.results.traces import PatternKind, Subject
from intake_desk_observability.span import Span

_MIN_SERIES = 5
_MIN_TURNS = 3
_GENERATES = ("chat", "text_completion", "generate_content")
_TARGETS = ("db.query.text", "db.statement", "sql.query", "url.full", "http.url", "http.target", "url.path")
_TOKENS = ("gen_ai.usage.input_tokens", "gen_ai.usage.output_tokens")
_SUBJECTS: dict[Subject, frozenset[str]] = {
    "model": frozenset({"model", "weights", "checkpoint", "pretrained", "modelo"}),
    "configuration": frozenset({"config", "configuration", "settings", "configuracion"}),
    "connection": frozenset({"connect", "reconnect", "connection", "dial", "handshake", "conexion", "conectar"}),
    "other": frozenset({"client", "pool", "tokenizer", "plugins", "certificates", "schema", "templates", "jwks"}),
}
_SETS_UP = frozenset({"init", "initialize", "initialise", "setup", "warmup", "bootstrap", "coldstart", "compile"})
_CONNECTS = frozenset({"connect", "reconnect", "dial", "handshake", "conectar"})
# "load" alone proves nothing: loading a cart is the request's own work.
_MAKES = frozenset({"load", "reload", "loading", "open", "create", "new", "from", "cargar", "carga", "abrir"})


class Occurrence(NamedTuple):
    kind: PatternKind
    calls: Sequence[Span]
    lost: int
    """Nanoseconds that the pattern accounts for."""


def among(siblings: Sequence[Span]) -> Iterator[Occurrence]:
    """The patterns in one span's children, which are in order of their start."""
    alike: defaultdict[object, list[Span]] = defaultdict(list)
    for span in siblings:
        alike[span.step, _shape(target(span))].append(span)
    for calls in alike.values():
        if calls[0].attributes.get("gen_ai.operation.name") in _GENERATES:
            # Each turn needs the one before, so unlike an N+1 they cannot be batched.
            if _in_series(calls, _MIN_TURNS):
                yield Occurrence("model_turns", calls, _covered(calls))
        elif setup_subject(calls[0].operation):
            yield Occurrence("setup_per_request", calls, _covered(calls))
        elif _in_series(calls, _MIN_SERIES):
            yield Occurrence("serial_calls", calls, _covered(calls))
        if repeated := [(first, second) for first, second in pairwise(calls) if _is_retry(first, second)]:
            # The pause before the next attempt is part of the price.
            lost = sum(second.start - first.start for first, second in repeated)
            yield Occurrence("retries", [first for first, _ in repeated], lost)


@lru_cache(maxsize=4096)
def setup_subject(operation: str) -> Subject | None:
    """What an operation sets up, if its name says that it is set-up."""
    if "/" in operation and " " in operation:
        return None  # An HTTP route, such as "POST /model/create", is the work itself.
    words = set(re.findall(r"[a-z]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", operation).lower()))
    subject = next((subject for subject, names in _SUBJECTS.items() if words & names), None)
    if words & (_SETS_UP | _CONNECTS):
        return subject or "other"
    return subject if words & _MAKES else None


def target(span: Span) -> str:
    """The statement or address that a call is about."""
    return next((span.attributes[key] for key in _TARGETS if span.attributes.get(key)), "")


def detail(span: Span) -> str | None:
    """What a span says about itself, less the parts of a URL that carry credentials."""
    about = target(span)
    if about.startswith(("/", "http:", "https:")):
        about = re.sub(r"(?<=//)[^/]*@|[?#].*", "", about)
    tokens = [f"{key}={span.attributes[key]}" for key in _TOKENS if key in span.attributes]
    return "; ".join(filter(None, ("" if about in span.operation else about, *tokens, span.message))) or None


def _shape(statement: str) -> str:
    return statement and re.sub(r"'[^']*'|[\w-]*\d[\w-]*|\?.*=.*|(?<=/)[^/\s]+$", "?", statement)


def _in_series(calls: Sequence[Span], at_least: int) -> bool:
    if len(calls) < at_least or sum(call.error for call in calls) > len(calls) / 2:
        return False
    return sum(call.duration for call in calls) <= 1.1 * _covered(calls)


def _is_retry(first: Span, second: Span) -> bool:
    if second.start < first.end:
        return False
    if second.attributes.get("http.request.resend_count", "0") != "0":
        return True
    refused = first.attributes.get("http.response.status_code", first.attributes.get("http.status_code", ""))
    return (first.error or refused in ("429", "502", "503", "504")) and target(first) == target(second)


def _covered(calls: Sequence[Span]) -> int:
    total, reached = 0, calls[0].start
    for call in calls:
        total += max(0, call.end - max(call.start, reached))
        reached = max(reached, call.end)
    return total
