"""Each result's rows, for a client to draw."""

from collections.abc import Sequence
from typing import Any, Literal

from intake_desk import Column, Table
from intake_desk_observability.results.basis import Finding
from intake_desk_observability.results.incidents import Changes, Investigation
from intake_desk_observability.results.signals import Logs, Metrics
from intake_desk_observability.results.traces import Failures, Latency, Matches, TraceView
from intake_desk_observability.results.traffic import Comparison, Dependencies, Figures, Traffic
from intake_desk_observability.wording.voice import Voice

_COLUMNS: dict[str, tuple[str, Literal["text", "number", "time"], str | None]] = {
    "Service": ("Servicio", "text", None),
    "Operation": ("Operación", "text", None),
    "Message": ("Mensaje", "text", None),
    "Evidence": ("Indicios", "text", None),
    "Change": ("Cambio", "text", None),
    "Metric": ("Métrica", "text", None),
    "Unit": ("Unidad", "text", None),
    "Level": ("Nivel", "text", None),
    "Caller": ("Origen", "text", None),
    "Trace": ("Traza", "text", None),
    "Score": ("Puntuación", "number", None),
    "Requests": ("Peticiones", "number", None),
    "Calls": ("Llamadas", "number", None),
    "Errors": ("Errores", "number", None),
    "Lines": ("Líneas", "number", None),
    "Median": ("Mediana", "number", None),
    "Peak": ("Máximo", "number", None),
    "Share": ("Parte", "number", "%"),
    "Time": ("Tiempo", "number", "ms"),
    "p50": ("p50", "number", "ms"),
    "p95": ("p95", "number", "ms"),
    "From": ("Desde", "time", None),
    "To": ("Hasta", "time", None),
    "At": ("Hora", "time", None),
}


def of(say: Voice, result: Finding) -> Table | None:
    rows: Sequence[Sequence[Any]]
    match result:
        case Latency() | Failures() | Traffic() if result.groups:
            return _figures(say, result.by or "", result.groups, result.omitted)
        case Comparison():
            return _figures(say, "", result.sides, result.omitted)
        case Latency():
            rows = [(each.service, each.operation, each.ms, round(100 * each.share)) for each in result.causes]
            return _table(say, "Service Operation Time Share", rows)
        case Failures():
            rows = [(f.service, f.operation, f.count, f.calls, "; ".join(f.messages)) for f in result.failures]
            return _table(say, "Service Operation Errors Calls Message", rows, result.failing_operations - len(rows))
        case Matches():
            rows = [(s.service, s.operation, s.start, s.duration_ms, s.trace_id) for s in result.spans]
            return _table(say, "Service Operation At Time Trace", rows, result.total - len(rows))
        case Logs():
            rows = [(p.service, p.level, p.count, p.example, p.first_seen, p.last_seen) for p in result.patterns]
            return _table(say, "Service Level Lines Message From To", rows, result.pattern_count - len(rows))
        case Metrics():
            rows = [(r.metric, r.service, r.median, r.peak, r.unit, r.peak_at) for r in result.readings]
            return _table(say, "Metric Service Median Peak Unit At", rows, result.omitted)
        case Dependencies():
            rows = [(each.caller, each.callee, each.calls, each.errors, each.p95_ms) for each in result.calls]
            return _table(say, "Caller Service Calls Errors p95", rows, result.omitted)
        case Changes():
            kinds = {
                "latency": say("slower", "más lento"),
                "errors": say("failing", "fallos"),
                "logs": "log",
                "metric": say("metric", "métrica"),
            }
            rows = [(e.since, e.until, e.service, f"{kinds[e.kind]}: {e.subject}") for e in result.episodes]
            deploys = [(d.at, None, d.service, f"{d.previous} → {d.version}") for d in result.deploys]
            return _table(
                say, "From To Service Change", sorted([*rows, *deploys], key=lambda row: row[0]), result.omitted
            )
        case Investigation():
            rows = [(each.service, each.score, each.evidence[0].text) for each in result.suspects]
            return _table(say, "Service Score Evidence", rows, result.omitted)
    return None


def waterfall(say: Voice, trace: TraceView) -> Table:
    columns = [
        *_columns(say, "Operation Service"),
        Column(title=say("Depth", "Nivel"), kind="number", role="depth"),
        Column(title=say("Start", "Inicio"), kind="number", unit="ms", role="start"),
        Column(title=say("Duration", "Duración"), kind="number", unit="ms", role="length"),
        Column(title="Error", role="failed"),
    ]
    rows = [(row.operation, row.service, row.depth, row.offset_ms, row.duration_ms, row.error) for row in trace.spans]
    return Table(columns=columns, rows=rows, omitted=trace.span_count - len(rows))


def _figures(say: Voice, title: str, groups: Sequence[Figures], omitted: int) -> Table | None:
    rows = [(each.name, each.requests, each.errors, each.p50_ms, each.p95_ms) for each in groups]
    columns = [Column(title=title or say("Side", "Lado")), *_columns(say, "Requests Errors p50 p95")]
    return Table(columns=columns, rows=rows, omitted=omitted) if rows else None


def _table(say: Voice, titles: str, rows: Sequence[Sequence[Any]], omitted: int = 0) -> Table | None:
    return Table(columns=_columns(say, titles), rows=rows, omitted=omitted) if rows else None


def _columns(say: Voice, titles: str) -> list[Column]:
    described = ((title, *_COLUMNS[title]) for title in titles.split())
    return [Column(title=say(en, es), kind=kind, unit=unit) for en, es, kind, unit in described]
