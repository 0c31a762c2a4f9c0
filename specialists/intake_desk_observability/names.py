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
    nouns = {noun_of(key) for key in stored.attributes}
    for noun in sorted({"service", "operation", "version", "region"} | nouns & SYNONYMS.keys()) if services else ():
        yield Name("attribute keys", noun, SYNONYMS[noun])
    taken = set(services)
    for key, values in sorted(stored.attributes.items()):
        if key in VERSION_KEYS:
            versions = sorted(value for value in values if not value.isdigit())[-4 * _MOST_VALUES :]
            yield from (
                Name("attributes", f"version={each}", (each.lstrip("v"), f"v{each.lstrip('v')}"))
                for each in versions
                if each not in taken
            )
            taken.update(versions)
        elif len(values) <= _MOST_VALUES and noun_of(key) in SYNONYMS.keys() - {"service", "operation", "route"} | set(
            _PLACES
        ):
            named = (
                each for each in sorted(values) if _CODE.fullmatch(each) or (noun_of(key) in _PLACES and len(each) > 3)
            )
            yield from (Name("attributes", f"{noun_of(key)}={each}", (each,)) for each in named if each not in taken)
            taken.update(values)
