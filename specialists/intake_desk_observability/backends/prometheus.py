"""Prometheus, or anything with its HTTP API, as a source of metrics."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from datetime import datetime, timedelta
from math import ceil

from intake_desk_observability import limits
from intake_desk_observability.analysis.metric_names import named_by, plainness, role_of, topics_of
from intake_desk_observability.backends.apis import names_in, together
from intake_desk_observability.backends.backend import Need, parsed
from intake_desk_observability.backends.link import Link, Refused, Session
from intake_desk_observability.backends.matchers import any_of, quoted
from intake_desk_observability.reading import Reader
from intake_desk_observability.records import Metric, Records, Signal
from intake_desk_observability.results.basis import Gap
from intake_desk_observability.services import SERVICE_LABELS
from intake_desk_observability.settings import BackendSettings

_EVERY_SAMPLE = timedelta(hours=3)
_STEPS = 720
_SHORTEST_RATE_SECONDS = 240


class Prometheus:
    signal: Signal = "metrics"

    def __init__(self, settings: BackendSettings, reader: Reader) -> None:
        self.link = Link("Prometheus", settings)
        self._reader = reader

    async def services(self, since: datetime, until: datetime) -> Sequence[str]:
        async with self.link.session() as session:
            found = await together(_values(session, label, since, until) for label in SERVICE_LABELS)
        return sorted({name for names in found for name in names})

    async def names(self, since: datetime, until: datetime) -> Sequence[str]:
        async with self.link.session() as session:
            return await _values(session, "__name__", since, until)

    async def fetch(self, services: Collection[str] | None, since: datetime, until: datetime, need: Need) -> Records:
        """What was asked only chooses among the names that the server lists, so it never reaches a query."""
        records = Records()
        async with self.link.session() as session:
            matchers = [""]
            if services is not None:
                pattern = any_of(services)
                matchers = [f",{label}=~{quoted(pattern)}" for label in SERVICE_LABELS]
                matchers += [f",pod=~{quoted(f'({pattern})-.+')}"]
            selectors = [f'{{__name__=~".+"{matcher}}}' for matcher in matchers if matcher]
            listed = await together(_values(session, "__name__", since, until, each) for each in selectors or [""])
            known = {name for names in listed for name in names}
            wanted = _wanted(known, need.metrics)
            if len(wanted) > limits.LIVE_METRICS:
                count = f"{limits.LIVE_METRICS}/{len(wanted)}"
                session.note(f"was asked for only {count} metrics", f"solo se consultó para {count} métricas")
            queries = (self._series(session, name, matchers, since, until) for name in wanted[: limits.LIVE_METRICS])
            for series in await together(queries):
                records.metrics += series
        if wanted and until - since > _EVERY_SAMPLE:
            step = _step(since, until)
            session.note(
                f"gave one value every {step} s: a gauge's highest, or a counter's mean rate",
                f"dio un valor cada {step} s: el máximo de un gauge o la tasa media de un contador",
            )
        records.gaps, records.metric_names = session.gaps, known
        return records

    async def _series(
        self, session: Session, name: str, matchers: Sequence[str], since: datetime, until: datetime
    ) -> list[Metric]:
        selectors = [f"{{__name__={quoted(name)}{matcher}}}" for matcher in matchers]
        try:
            counts = await _is_counter(session, name)
            if until - since <= _EVERY_SAMPLE:
                seconds = max(1, ceil((until - since).total_seconds()))
                asked = ({"query": f"{each}[{seconds}s]", "time": f"{until.timestamp():.3f}"} for each in selectors)
                replies = await together(session.get("api/v1/query", each) for each in asked)
                found = (await parsed(b"\n".join(replies), self.link, self._reader)).metrics
                return (
                    found
                    if counts is None
                    else [replace(each, kind="counter" if counts else "gauge") for each in found]
                )
            counts = name.endswith(("_total", "_sum", "_count")) if counts is None else counts
            step = _step(since, until)
            form = f"rate(%s[{max(step, _SHORTEST_RATE_SECONDS)}s])" if counts else f"max_over_time(%s[{step}s])"
            window = {"start": since.timestamp() + step, "end": until.timestamp(), "step": step}
            reply = await session.get(
                "api/v1/query_range", {"query": " or ".join(form % each for each in selectors), **window}
            )
        except Refused as refused:
            session.gaps.append(Gap(en=f"{name}: {refused.text.en}", es=f"{name}: {refused.text.es}"))
            return []
        found = (await parsed(reply, self.link, self._reader)).metrics
        return [replace(each, name=name, kind="rate" if counts else "gauge") for each in found]


def _wanted(known: Collection[str], asked: Sequence[str]) -> list[str]:
    """A histogram is offered as its mean, which is worked out from its sum and its count."""
    histograms = {name.removesuffix("_sum") for name in known if name.endswith("_sum")}
    parts = {f"{each}_mean": [f"{each}_sum", f"{each}_count"] for each in histograms if f"{each}_count" in known}
    offered = {*known, *parts} - {total for total, _ in parts.values()}
    if asked:
        chosen = [name for each in asked for name in named_by(each, offered)]
    else:
        chosen = _a_few_of_each([name for name in offered if role_of(name) in ("resource", "availability")])
    return list(dict.fromkeys(part for name in chosen for part in parts.get(name, [name])))


def _a_few_of_each(names: Collection[str]) -> list[str]:
    """A runtime has dozens of metrics of its memory, which would leave no room for the CPU's."""
    plainest = sorted((name for name in names if not name.endswith("_bucket")), key=plainness)
    topics = ("cpu", "memory", "up", "restarts", "queue", "connections", "disk", "threads", "throttled", "ready")
    return [name for topic in topics for name in [each for each in plainest if topic in topics_of(each)][:2]]


async def _is_counter(session: Session, name: str) -> bool | None:
    """None if the server has no type for it, as for a recording rule's result or a histogram's part."""
    try:
        described = (await session.json("api/v1/metadata", {"metric": name}))["data"].get(name) or [{}]
    except Refused:
        return None
    return {"counter": True, "gauge": False}.get(described[0].get("type", ""))


async def _values(session: Session, label: str, since: datetime, until: datetime, match: str = "") -> list[str]:
    asked = {
        "start": f"{since.timestamp():.3f}",
        "end": f"{until.timestamp():.3f}",
        **({"match[]": match} if match else {}),
    }
    return names_in((await session.json(f"api/v1/label/{label}/values", asked))["data"] or [])


def _step(since: datetime, until: datetime) -> int:
    return 60 * ceil((until - since).total_seconds() / _STEPS / 60)
