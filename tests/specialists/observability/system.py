"""A simulated system of eight services, with noise, two regions and one fault. Its truth is known by construction."""

import json
import random
from dataclasses import dataclass
from datetime import UTC, datetime

from tests.specialists.observability import made

CALLS = {
    "edge": ["basket", "shelf", "till"],
    "shelf": ["rates", "depot"],
    "till": ["basket", "rates", "vault", "post"],
}
SERVICES = ["edge", "basket", "shelf", "till", "rates", "depot", "vault", "post"]
KINDS = ["slow", "network", "errors", "swallowed", "cpu"]
MINUTE = 60_000


def at(minute):
    return datetime.fromtimestamp(made.ORIGIN_MICROS / 1e6 + 60 * minute, UTC).isoformat()


@dataclass
class Fault:
    service: str
    kind: str
    minutes: range = range(20, 30)
    region: str | None = None
    deployed: bool = False


class System:
    def __init__(self, *faults, seed=1, minutes=30, per_minute=3):
        self._faults = faults
        self._chance = random.Random(seed)
        self._minutes = minutes
        self.lines = []
        roots = []
        for number in range(minutes * per_minute):
            self._trace, self._region = made.trace_id(number + 1), self._chance.choice(["north-1", "south-2"])
            roots.append(self._serve("edge", number * MINUTE / per_minute))
        self.spans = made.flat(*roots)

    def files(self, *signals):
        written = {
            "traces": lambda: made.saved(made.otlp(self.spans)),
            "logs": lambda: "\n".join(map(json.dumps, self.lines)).encode(),
            "metrics": lambda: made.saved({"status": "success", "data": {"result": list(self._series())}}),
        }
        return {signal: written[signal]() for signal in signals or written}

    def _has(self, service, kind, time):
        return any(
            (each.service, each.kind) == (service, kind)
            and time // MINUTE in each.minutes
            and each.region in (None, self._region)
            for each in self._faults
        )

    def _noisy(self, ms):
        hiccup = 8 if self._chance.random() < 0.02 else 1
        return ms * hiccup * self._chance.lognormvariate(0, 0.3)

    def _log(self, service, time, level, message):
        line = {"time": at(time / MINUTE), "level": level, "service": service, "message": message}
        self.lines.append({**line, "trace_id": self._trace})

    def _serve(self, service, start):
        self._log(service, start, "info", f"handling order {self._chance.randrange(10**6)}")
        slowed = 25 if self._has(service, "slow", start) else 4 if self._has(service, "cpu", start) else 1
        now = start + self._noisy(6) * slowed
        children, error = [], "pool is closed" if self._has(service, "errors", start) else None
        swallowed = self._has(service, "swallowed", start)
        for callee in () if error or swallowed else CALLS.get(service, ()):
            delay = 120 * (self._has(service, "network", start) + self._has(callee, "network", start))
            served = self._serve(callee, now + self._noisy(0.7))
            end = served.end + self._noisy(0.7) + delay
            error = served.error and f"{callee} answered 500"
            children.append(made.span(f"call {callee}", now, end, served, kind="client", error=error))
            now = end
            if error:
                break
        if error:
            self._log(service, now, "error", error)
        elif not swallowed:
            self._log(service, now, "info", "order handled")
        if self._chance.random() < 0.05:
            self._log(service, now, "error", "could not refresh the banner")
        deployed = any(f.service == service and f.deployed and start >= f.minutes.start * MINUTE for f in self._faults)
        tags = {"cloud.region": self._region, "service.version": "2.0" if deployed else "1.9"}
        return made.span(
            f"/{service}", start, now + 1, *children, service=service, kind="server", error=error, tags=tags
        )

    def _series(self):
        for service in SERVICES:
            usual = self._chance.uniform(0.05, 0.3)
            levels = [
                0.95 if self._has(service, "cpu", minute * MINUTE) else usual * self._chance.uniform(0.8, 1.2)
                for minute in range(self._minutes)
            ]
            times = [made.ORIGIN_MICROS // 10**6 + 60 * minute for minute in range(self._minutes)]
            labels = {"__name__": "container_cpu_usage_seconds_total", "pod": f"{service}-6d4cf56db6-x7k2p"}
            yield {"metric": labels, "values": [[time, str(60 * sum(levels[: n + 1]))] for n, time in enumerate(times)]}
