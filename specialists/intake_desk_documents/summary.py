"""One answer for a stack of documents: a table, its sums and its repeats."""

from collections import Counter
from collections.abc import Sequence

from intake_desk import Locale, Text
from intake_desk_documents import duplicates, tables, totals
from intake_desk_documents.filters import Filters, ranked
from intake_desk_documents.identity import shown_name
from intake_desk_documents.results import Asked, FieldName, Fields, Ranking, Summary
from intake_desk_documents.stack import Stack

MAX_ROWS = 200
MAX_DETAILED = 50
MAX_NAMED = 10
USUAL: Sequence[FieldName] = ("issuer", "number", "date", "due_date", "total")
EXPORTED: Sequence[FieldName] = (
    *("issuer", "tax_id", "number", "date", "due_date", "order_number"),
    *("net", "tax", "withheld", "total", "amount_due", "iban"),
)
DOUBTS = {"does_not_add_up", "negative_credit_note", "replaces_invoice", "attachment_differs"}
UNDECIDED = Text(
    "I did not find in it the value that the filter needs, so I left it out.",
    es="No encontré el dato que necesita el filtro, así que queda fuera.",
)


def summarise(
    stack: Stack,
    read: Sequence[Fields],
    filters: Filters,
    asked: Sequence[Asked],
    *,
    ranking: Ranking | None,
    limit: int | None,
    by_issuer: bool,
    export: bool,
    details: bool,
) -> Summary:
    language = stack.context.language
    documents = ranked(_admitted(stack, read, filters), ranking)
    if limit:
        documents = duplicates.without_repeats(documents)[:limit]
    counted = duplicates.without_repeats(documents)
    sums, uncounted = totals.sums(counted, by_issuer=by_issuer), totals.uncounted(counted)
    _report(stack, uncounted, Text("I could not read its total.", es="No pude leer su total."))
    table = tables.of_documents(documents, _columns(asked, filters, ranking, export), language)
    cut = len(table.rows) > MAX_ROWS
    detailed = details or "lines" in asked or len(documents) == 1
    complete = len(sums) == 1 and not (uncounted or stack.unreadable or stack.unread or stack.in_part())
    return Summary(
        **stack.report_gaps(),
        count=len(documents),
        kinds=Counter(each.type for each in documents),
        filters=filters.in_words(Locale(language)),
        left_out=len(read) - len(documents),
        ranked=ranking,
        sums=sums,
        uncounted=[shown_name(each) for each in uncounted],
        doubtful=[shown_name(each) for each in documents if DOUBTS.intersection(each.notes)],
        duplicates=[duplicates.described(group) for group in duplicates.groups(documents)],
        table=table.model_copy(update={"rows": table.rows[:MAX_ROWS], "omitted": len(table.rows[MAX_ROWS:])}),
        documents=[each.model_copy(update={"asked": list(asked)}) for each in documents[:MAX_DETAILED] if detailed],
        asked=list(asked),
        export=tables.as_csv(table, Text("documents.csv", es="documentos.csv")[language]) if export or cut else None,
        payable_micros=int(sums[0].amount_due.scaleb(6)) if complete and sums[0].amount_due > 0 else None,
        currency=sums[0].currency if complete else None,
    )


def _admitted(stack: Stack, documents: Sequence[Fields], filters: Filters) -> list[Fields]:
    verdicts = [(each, filters.admit(each)) for each in documents]
    _report(stack, [each for each, verdict in verdicts if verdict is None and each.type in totals.SUMMED_AS], UNDECIDED)
    return [each for each, verdict in verdicts if verdict]


def _report(stack: Stack, documents: Sequence[Fields], reason: Text) -> None:
    if documents:
        more = f" (+{len(documents) - MAX_NAMED})" if len(documents) > MAX_NAMED else ""
        names = ", ".join(map(shown_name, documents[:MAX_NAMED]))
        stack.context.report_unhandled(names + more, reason[stack.context.language])


def _columns(asked: Sequence[Asked], filters: Filters, ranking: Ranking | None, export: bool) -> list[FieldName]:
    named = [name for name in asked if name != "lines"]
    if not named:
        return list(EXPORTED if export else USUAL)
    dated = ranking in ("newest", "oldest") or (bool(filters.since or filters.until) and not filters.by_due_date)
    needed: dict[FieldName, bool] = {"date": dated, "due_date": ranking == "due_first", "total": True}
    return list(dict.fromkeys(["issuer", "number", *named, *(name for name, shown in needed.items() if shown)]))
