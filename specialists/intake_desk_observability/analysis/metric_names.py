"""What a metric's name says: what it measures, in which unit, and whether some words ask for it."""

from collections.abc import Collection
from functools import lru_cache
from typing import Literal

from intake_desk_observability.records import Metric
from intake_desk_observability.services import words_of

Role = Literal["resource", "availability", "traffic", "other"]

TOPICS = {
    "cpu": ("cpu", "cpus", "processor", "procesador"),
    "memory": ("memory", "memoria", "mem", "ram", "rss", "heap"),
    "disk": ("disk", "disks", "disco", "discos", "filesystem", "fs", "diskio", "storage", "almacenamiento"),
    "network": ("network", "red", "net", "bandwidth"),
    "queue": ("queue", "queues", "cola", "colas", "backlog", "lag"),
    "connections": ("connections", "connection", "conexiones", "conns", "sockets", "socket"),
    "threads": ("threads", "thread", "hilos", "goroutines"),
    "restarts": ("restarts", "restart", "reinicios"),
    "gc": ("gc",),
    "temperature": ("temperature", "temperatura"),
    "latency": ("latency", "latencia", "duration", "duracion"),
    "requests": ("requests", "request", "peticiones"),
    "errors": ("errors", "error", "errores", "failures", "failed"),
}
"""The words of the trade, and of Spanish, for what is commonly measured."""
_TOPIC_OF = {word: topic for topic, words in TOPICS.items() for word in words}
_RESOURCES = {"cpu", "memory", "disk", "queue", "connections", "threads", "restarts", "gc", "throttled", "oom", "fds"}
_TRAFFIC = {"latency", "requests", "network", "errors", "http", "rpc", "grpc", "calls", "workload", "response"}
_AVAILABILITY = {"up", "ready", "available", "healthy"}
_IN_USE = {"usage", "used", "utilization", "working", "resident", "depth", "length", "mean"}
_ASIDE = {"limit", "limits", "requests", "spec", "max", "min", "quota", "capacity", "virtual", "created", "info"}
_FILLER = {"usage", "use", "uso", "consumo", "level", "nivel", "metric", "metrica"}
_UNITS = {
    **{"bytes": "bytes", "by": "bytes", "kilobytes": "kB", "megabytes": "MB", "mb": "MB", "gigabytes": "GB"},
    **{"seconds": "s", "s": "s", "milliseconds": "ms", "ms": "ms", "percent": "%", "%": "%", "celsius": "°C"},
}
_BEST = 2


@lru_cache(maxsize=4096)
def topics_of(name: str) -> frozenset[str]:
    return frozenset(_TOPIC_OF.get(word, word) for word in words_of(name))


def role_of(name: str) -> Role:
    topics = topics_of(name)
    if topics & _RESOURCES:
        return "other" if topics & {*_ASIDE, "free", "idle", "available"} else "resource"
    if topics & _AVAILABILITY:
        return "availability"
    return "traffic" if topics & _TRAFFIC else "other"


def unit_of(metric: Metric) -> str | None:
    words = words_of(metric.name)
    counts = words[-1:] in (["count"], ["bucket"])
    named = next((_UNITS[word] for word in reversed(words) if word in _UNITS and word != "by" and not counts), "")
    unit = _UNITS.get(metric.unit.lower()) or named
    if metric.kind == "rate" and unit == "s" and "cpu" in words:
        return "CPU"
    return (f"{unit}/s" if metric.kind == "rate" or words[-2:] == ["per", "second"] else unit) or None


def named_by(asked: str, names: Collection[str]) -> list[str]:
    """The metric of that name, a histogram's parts, or the plainest of those whose names have all the words."""
    if asked in names:
        return [asked]
    if (mean := f"{asked.removesuffix('_sum')}_mean") in names:
        return [mean]
    wanted = topics_of(asked) - _FILLER
    fitting = [name for name in names if wanted and wanted <= topics_of(name) and not name.endswith("_bucket")]
    if spelled := [name for name in fitting if words_of(name) == words_of(asked)]:
        return spelled
    best = min((plainness(name, wanted)[:2] for name in fitting), default=None)
    plainest = [name for name in fitting if plainness(name, wanted)[:2] == best]
    return sorted(plainest, key=lambda name: plainness(name, wanted))[:_BEST]


def plainness(name: str, wanted: Collection[str] = ()) -> tuple[bool, bool, int, str]:
    """Sorts what is in use before its limits and its parts."""
    others = topics_of(name).difference(wanted)
    return bool(others & _ASIDE), not others & _IN_USE, len(others), name
