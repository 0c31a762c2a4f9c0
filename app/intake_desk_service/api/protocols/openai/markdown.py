"""A request as one chat message. Front ends draw it as Markdown."""

import re

from pydantic import JsonValue

from intake_desk import Language, Table, Text
from intake_desk.results import Cell, found_in
from intake_desk_service.domain.request import Request

TABLE_ROWS = 50

WAITING = Text(
    "This waits for a person's approval: {summary}\n\n[Decide it in the console]({url})",
    es="Esto espera la aprobación de una persona: {summary}\n\n[Decídelo en la consola]({url})",
)
RUNNING = Text(
    "The desk is still working on this. [Follow it in the console]({url})",
    es="La mesa sigue trabajando en esto. [Síguelo en la consola]({url})",
)
REPEATED = Text(
    "This was already asked on {at:%Y-%m-%d at %H:%M} UTC, so nothing was ordered again. For a new order, reword it.",
    es="Esto ya se pidió el {at:%Y-%m-%d a las %H:%M} UTC, así que no se ha vuelto a ordenar nada. "
    "Para una orden nueva, cambia el texto.",
)
ONLY_READS = Text(
    "This model only reads. Choose `desk-write` to change something.",
    es="Este modelo solo consulta. Elige `desk-write` para cambiar algo.",
)
UNVERIFIED = Text("No tool gave these figures: {figures}", es="Ninguna herramienta dio estas cifras: {figures}")
FILES = Text("[Download in the console]({url}): {names}", es="[Descarga en la consola]({url}): {names}")
MORE_ROWS = Text(
    "Rows not shown: {count}. [See the console]({url})", es="Filas sin mostrar: {count}. [Ver la consola]({url})"
)

_ACTIVE = re.compile(r"\\(?=[\\\[\]<|])|\[|<(?=[A-Za-z/!?])")


def inert(text: str) -> str:
    """A file's or a model's text must not draw an image, a disguised link or HTML."""
    return _ACTIVE.sub(r"\\\g<0>", text)


def message_of(request: Request, base_url: str, *, repeated: bool, held_to_reading: bool) -> str:
    language, url = request.language, f"{base_url}/#/requests/{request.id}"
    parts = [REPEATED[language].format(at=request.created_at)] if repeated and request.effects else []
    parts += map(inert, _answers(request))
    if request.unverified_figures:
        parts.append(UNVERIFIED[language].format(figures=inert(", ".join(request.unverified_figures))))
    parts += [_table(table, language, url) for each in request.results for table in _tables(each.result)]
    if request.files:
        parts.append(FILES[language].format(url=url, names=inert(", ".join(file.name for file in request.files))))
    for approval in request.approvals:
        if approval.status == "pending":
            link = f"{base_url}/#/approvals/{approval.id}"
            parts.append(WAITING[language].format(summary=inert(approval.summary), url=link))
    if request.status in ("queued", "running"):
        parts.append(RUNNING[language].format(url=url))
    if held_to_reading and request.outcome in ("declined", "partial"):
        parts.append(ONLY_READS[language])
    return "\n\n".join(parts)


def _answers(request: Request) -> list[str]:
    """Until the request ends, its specialists' answers stand for its own."""
    answers = [request.answer] if request.answer else [each.answer for each in request.delegations]
    texts = [answer for answer in answers if answer]
    if request.error and not any(request.error.message in text for text in texts):
        texts.append(request.error.message)
    return texts


def _tables(result: JsonValue) -> list[Table]:
    return [table for table in found_in(result, Table) if table.rows]


def _table(table: Table, language: Language, url: str) -> str:
    headings = [f"{column.title} ({column.unit})" if column.unit else column.title for column in table.columns]
    rules = ["---:" if column.kind in ("number", "money") else "---" for column in table.columns]
    rows = [map(_cell, headings), iter(rules), *(map(_cell, row) for row in table.rows[:TABLE_ROWS])]
    parts = [f"**{_cell(table.title)}**"] if table.title else []
    parts.append("\n".join(f"| {' | '.join(row)} |" for row in rows))
    if hidden := len(table.rows[TABLE_ROWS:]) + table.omitted:
        parts.append(MORE_ROWS[language].format(count=hidden, url=url))
    return "\n\n".join(parts)


def _cell(cell: Cell) -> str:
    return "" if cell is None else inert(" ".join(str(cell).split())).replace("|", "\\|")
