"""What the built-in model should recognise in a request: services, attributes, their values and metrics."""

import re
from collections.abc import Collection, Iterator

from intake_desk import Name
from intake_desk_observability.analysis.metric_names import TOPICS, topics_of
from intake_desk_observability.filters import SYNONYMS, VERSION_KEYS, noun_of
from intake_desk_observability.services import words_of
from intake_desk_observability.telemetry import Telemetry

_MOST_VALUES = 50
_MOST_METRICS = 500
_PLACES = ("region", "zone", "tenant", "customer", "environment", "cluster", "country", "namespace")
"""Attributes whose values are names even when they are plain words."""
_MACHINES = ("host", "pod", "node", "instance")
_FEW_VALUES = 12
_TECHNICAL = frozenset(
    """http db rpc grpc net network url server client peer otel telemetry span process thread code exception error
    messaging gen internal sampler log logger level status result outcome service operation job container le""".split()  # noqa: SIM905
)
_EVERYDAY = frozenset({"true", "false", "none", "null", "default", "other", "error", "slow", "failed", "request"})
_ALWAYS_METRICS = ("cpu", "memory", "disk")
_TRACED_TOO = ("latency", "requests", "errors")
_CODE = re.compile(r"(?=.*[a-z])\w+([-.]\w+)+", re.IGNORECASE)


def of(stored: Telemetry, live_services: Collection[str], live_metrics: Collection[str]) -> list[Name]:
    services = sorted({*stored.services, *live_services})
    metrics = sorted({*(metric.name for metric in stored.metrics), *live_metrics}, key=lambda name: (len(name), name))
    topics = {*_ALWAYS_METRICS, *(topic for name in metrics for topic in topics_of(name))}.difference(_TRACED_TOO)
    return [
        *(Name("services", name, tuple({" ".join(words_of(name))} - {name, ""})) for name in services),
        *(Name("metrics", name) for name in metrics[:_MOST_METRICS] if len(words_of(name)) > 1),
        *(Name("metrics", topic, words) for topic, words in TOPICS.items() if topic in topics and metrics),
        *_attributes(stored, services),
    ]


def _attributes(stored: Telemetry, services: Collection[str]) -> Iterator[Name]:
    own = {key for key, values in stored.attributes.items() if 1 < len(values) <= _FEW_VALUES and _is_own(key)}
    nouns = {"service", "operation", "version", "region", *map(noun_of, own)}
    nouns.update(SYNONYMS.keys() & set(map(noun_of, stored.attributes)))
    for noun in sorted(nouns.difference(services)) if services else ():
        yield Name("attribute keys", noun, SYNONYMS.get(noun, (f"{noun}s",)))
    taken = set(services)
    for key, values in sorted(stored.attributes.items()):
        noun = noun_of(key)
        if key in VERSION_KEYS:
            for version in sorted(each for each in set(values) - taken if not each.isdigit())[-4 * _MOST_VALUES :]:
                yield Name("attributes", f"version={version}", (version.lstrip("v"), f"v{version.lstrip('v')}"))
        elif len(values) <= _MOST_VALUES and (noun in _PLACES or noun in _MACHINES or key in own):
            for value in sorted(set(values) - taken):
                if _CODE.fullmatch(value) or (noun not in _MACHINES and _is_a_telling_word(value)):
                    yield Name("attributes", f"{noun}={value}", (value,))
        else:
            continue
        taken.update(values)


def _is_own(key: str) -> bool:
    """Whether it is the organisation's own way to divide its traffic, and not a protocol's detail or an outcome."""
    return _TECHNICAL.isdisjoint(words_of(key)[:1]) and noun_of(key) not in {*_TECHNICAL, "app"}


def _is_a_telling_word(value: str) -> bool:
    return len(value) > 3 and value.isalpha() and value.lower() not in _EVERYDAY
