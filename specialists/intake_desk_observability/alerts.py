"""Reading an alert: as Alertmanager's or Grafana's JSON, or as the text that they and their kin send to a chat."""

import json
import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from datetime import datetime

from intake_desk_observability.formats import plain, values
from intake_desk_observability.formats.values import Json
from intake_desk_observability.results.incidents import Symptom
from intake_desk_observability.services import service_in, words_of
from intake_desk_observability.times import instant, read_moment

_LINK = re.compile(r"\bhttps?://\S+")
_PAIR = re.compile(
    r"""(?<![\w.])([A-Za-z_][\w.]{0,60})[ \t]*(?:=|:(?!//))[ \t]*("[^"\n]*"|[^\s,;"{}()=]+)(?![^\s]*=)"""
)
_START = re.compile(
    r"(?i)\b(?:starts?[ _]?at|started(?: at)?|active[ _]?(?:at|since)|firing since|since|inicio|desde)\W{1,4}(.{8,45})"
)
_ISO = re.compile(r"(\d{4}-\d\d-\d\d)[T ](\d\d?:\d\d(?::\d\d(?:\.\d+)?)?) ?(Z\b|UTC\b|[+-]\d\d:?\d\d)?")
_END = re.compile(r"(?im)\bends?[ _]?at\W{1,4}\S+( \d\d:\S+)?")
_TITLE = re.compile(r"(?i)\[(?:firing|resolved|alerting|triggered)(?::\d+)?\]\s*([^\s(]+)")
_NOT_ABOUT_TELEMETRY = {
    "alertname",
    "severity",
    "summary",
    "description",
    "labels",
    "annotations",
    "startsat",
    "endsat",
}
_NOT_ABOUT_TELEMETRY |= {
    "runbook",
    "runbook_url",
    "source",
    "status",
    "value",
    "silence",
    "message",
    "firing",
    "resolved",
    "started",
}
_SYMPTOMS: dict[Symptom, re.Pattern[str]] = {
    "latency": re.compile(r"latenc|slow|lent[oai]|duration|response time|apdex|\bp\d\d\b"),
    "errors": re.compile(r"error|fail|fall[oa]|exception|\b5xx|\b50\d\b|\bdown\b|unavailab|crash"),
}


@dataclass(frozen=True)
class Firing:
    name: str | None
    labels: Mapping[str, str]
    words: str
    """All that it says, less its links."""
    starts_at: datetime | None
    resolved: bool
    others: int = 0
    """How many more alerts came with it."""

    @property
    def symptom(self) -> Symptom | None:
        for said in (self.name or "", self.words):
            found = [kind for kind, pattern in _SYMPTOMS.items() if pattern.search(" ".join(words_of(said)))]
            if len(found) == 1:
                return found[0]
        return None

    def service(self, known: Collection[str]) -> str | None:
        """A known one that its labels name; else the one that they name, or the first that it mentions."""
        labelled = service_in(self.labels, known)
        if labelled in known:
            return labelled
        spelled = {"".join(words_of(name)): name for name in known}
        if named := spelled.get("".join(words_of(labelled))):
            return named
        if self.labels.get("service") or self.labels.get("service_name"):
            return labelled
        said = re.findall(r"[\w.-]*\w", " ".join([*self.labels.values(), self.words]))
        return next((name for word in said if (name := spelled.get("".join(words_of(word))))), labelled or None)


def read(text: str, zone: str) -> Firing:
    document = _json_in(text)
    alerts = [each for each in document.get("alerts") or [document] if isinstance(each, dict) and _has_labels(each)]
    if not alerts:
        return _read_text(text, zone)
    alert = next((each for each in alerts if each.get("status") != "resolved"), alerts[0])
    labels = {values.text(key): values.text(value) for key, value in alert["labels"].items()}
    annotations = alert.get("annotations")
    words = " ".join(map(values.text, annotations.values())) if isinstance(annotations, dict) else ""
    return Firing(
        name=labels.get("alertname"),
        labels=_telling(labels),
        words=_LINK.sub(" ", words),
        starts_at=_moment(str(alert.get("startsAt") or alert.get("activeAt") or ""), zone),
        resolved=alert.get("status") == "resolved",
        others=len(alerts) - 1,
    )


def _read_text(text: str, zone: str) -> Firing:
    said = _LINK.sub(" ", re.sub(r"[*`]", "", text))
    labels: dict[str, str] = {}
    for key, value in _PAIR.findall(said):
        labels.setdefault(key, value.strip('"').rstrip("."))
    title = _TITLE.search(said)
    starts = [moment for found in _START.finditer(said) if (moment := _moment(found[1], zone))]
    return Firing(
        name=values.text(labels.get("alertname") or (title[1] if title else "")) or None,
        labels=_telling(labels),
        words=said,
        starts_at=starts[0] if starts else _moment(_END.sub(" ", said), zone),
        resolved=bool(re.search(r"(?i)\[resolved|^\W*resolved\b", said)),
        others=max(0, len(re.findall(r"\balertname\s*=", said)) - 1),
    )


def _moment(said: str, zone: str) -> datetime | None:
    """Alertmanager writes the year 1 for no time."""
    if found := _ISO.search(said):
        day, clock, offset = found.groups("")
        padded = clock if clock.index(":") == 2 else f"0{clock}"
        return read_moment(f"{day}T{padded}{offset.replace('UTC', 'Z')}", zone) if day > "1970" else None
    return instant(time) if (time := plain.time_of(said.strip())) else None


def _json_in(text: str) -> Json:
    try:
        document, _ = json.JSONDecoder(strict=False).raw_decode(text, max(0, text.find("{")))
    except (ValueError, RecursionError):
        return {}
    return document if isinstance(document, dict) and isinstance(document.get("alerts", []), list) else {}


def _has_labels(alert: Json) -> bool:
    return isinstance(alert.get("labels"), dict)


def _telling(labels: Mapping[str, str]) -> dict[str, str]:
    return {key: value for key, value in labels.items() if key.lower() not in _NOT_ABOUT_TELEMETRY}
