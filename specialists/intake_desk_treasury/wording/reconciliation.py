"""A statement against the books, in words."""

from intake_desk import Column, Language, Locale, Table, Text
from intake_desk_treasury.money import from_micros, in_units
from intake_desk_treasury.results.reconciliation import Basis, Item, Pairing, Reconciliation
from intake_desk_treasury.wording.parts import MAX_LINES, day_text, listing, on_day

EXPORT_NAME = Text("reconciliation", es="conciliacion")
EXPORT_HEADER = Text(
    "Status,Bank date,Bank amount,Bank text,Books date,Books amount,Books text,Paired by",
    es="Estado,Fecha banco,Importe banco,Concepto banco,Fecha libro,Importe libro,Concepto libro,Criterio",
)
KINDS = {
    "differing": Text("Amounts differ", es="Con distinto importe"),
    "only_bank": Text("Only at the bank", es="Solo en el banco"),
    "only_books": Text("Only in the books", es="Solo en el libro"),
    "suggested": Text("Suggested, to be confirmed", es="Sugeridos, por confirmar"),
    "matched": Text("Matched", es="Conciliados"),
}
BASES: dict[Basis, Text] = {
    "end_to_end_id": Text("same end-to-end id", es="mismo identificador de pago"),
    "batch": Text("same payment file", es="misma remesa"),
    "reference": Text("same reference", es="misma referencia"),
    "amount_date_name": Text("same amount and name, close in date", es="mismo importe y nombre, y fecha cercana"),
    "amount_date": Text("same amount, close in date", es="mismo importe y fecha cercana"),
    "batch_total": Text("the total of a payment file", es="el total de una remesa"),
    "day_total": Text("the total of one day", es="el total de un día"),
}
_REPEAT = Text(" (a repeat of a line that was matched)", es=" (repite una línea ya conciliada)")
_LINES = (Text("line", es="línea"), Text("lines", es="líneas"))


def reconciliation(result: Reconciliation, language: Language) -> str:
    counts = result.counts
    sections = {
        "differing": [_pairing(each, result, language) for each in result.differing],
        "only_bank": [_item(each, result, language) for each in result.only_bank],
        "only_books": [_item(each, result, language) for each in result.only_books],
        "suggested": [_pairing(each, result, language) for each in result.suggested],
    }
    parts = [" ".join(filter(None, (_headline(result, language), _balances(result, language))))]
    for kind, lines in sections.items():
        count = getattr(counts, kind)
        parts += [listing(f"{KINDS[kind][language]} ({count}):", lines, count, language)] if lines else []
    if result.export:
        name = result.export.name
        parts.append(Text(f"{name} has every line.", es=f"{name} contiene todas las líneas.")[language])
    return "\n".join([*parts, *result.notes])


def table(result: Reconciliation, language: Language) -> Table | None:
    """Of what is still open."""
    titles = Text("Status,Date,Details,Bank,Books", es="Estado,Fecha,Concepto,Banco,Libro")[language].split(",")
    columns = [Column(title=titles[0]), Column(title=titles[1], kind="date"), Column(title=titles[2])]
    columns += [Column(title=title, kind="money", unit=result.currency) for title in titles[3:]]
    sides: dict[str, list[tuple[Item, int | None, int | None]]] = {
        "differing": [(each.bank, each.bank.amount_micros, each.books_micros) for each in result.differing],
        "only_bank": [(each, each.amount_micros, None) for each in result.only_bank],
        "only_books": [(each, None, each.amount_micros) for each in result.only_books],
        "suggested": [(each.bank, each.bank.amount_micros, each.books_micros) for each in result.suggested],
    }
    rows = [
        [KINDS[kind][language], item.day, item.text, *(None if each is None else from_micros(each) for each in amounts)]
        for kind, found in sides.items()
        for item, *amounts in found[:MAX_LINES]
    ]
    omitted = sum(getattr(result.counts, kind) for kind in sides) - len(rows)
    return Table(columns=columns, rows=rows, omitted=omitted) if rows else None


def _headline(result: Reconciliation, language: Language) -> str:
    counts, first, last = result.counts, day_text(result.since), day_text(result.until)
    when = Text(f"from {first.en} to {last.en}", es=f"del {first.es} al {last.es}")
    when = Text(f"on {first.en}", es=f"el {first.es}") if first == last else when
    lines = Locale(language).count(counts.matched + counts.differing + counts.suggested + counts.only_bank, *_LINES)
    matched = Locale(language).number(counts.matched)
    agree = Text("agrees", es="coincide") if result.reconciled else Text("does not agree", es="no coincide")
    if counts.suggested and not (counts.differing or counts.only_bank or counts.only_books):
        agree = Text("seems to agree", es="parece coincidir")
    return Text(
        f"{result.statement} {agree.en} with {result.account}'s movements {when.en}: {matched} of its {lines} matched.",
        es=f"{result.statement} {agree.es} con los movimientos de {result.account} {when.es}: "
        f"se concilian {matched} de {lines}.",
    )[language]


def _balances(result: Reconciliation, language: Language) -> str | None:
    if result.bank_balance_micros is None or result.books_balance_micros is None:
        return None
    amounts = (result.bank_balance_micros, result.books_balance_micros)
    bank, books, gap = (_money(each, result, language) for each in (*amounts, abs(amounts[0] - amounts[1])))
    if bank == books:
        return Text(f"Both close at {bank}.", es=f"Ambos cierran en {bank}.")[language]
    return Text(
        f"The bank closes at {bank} and the books at {books}, {gap} apart.",
        es=f"El banco cierra en {bank} y el libro en {books}: difieren en {gap}.",
    )[language]


def _money(micros: int, of: Reconciliation, language: Language) -> str:
    return in_units(from_micros(micros), of.currency, language)


def _item(item: Item, of: Reconciliation, language: Language) -> str:
    amount = "+" * (item.amount_micros > 0) + _money(item.amount_micros, of, language)
    text = f", {item.text}" if item.text else ""
    return f"{on_day(item.day, language)}: {amount}{text}{_REPEAT[language] * item.repeat}"


def _pairing(pair: Pairing, of: Reconciliation, language: Language) -> str:
    books = _item(pair.books[0], of, language)
    if pair.books_count > 1:
        total = _money(pair.books_micros, of, language)
        books = Text(f"{pair.books_count} movements, {total}", es=f"{pair.books_count} movimientos, {total}")[language]
    reason = BASES[pair.basis][language]
    if gap := abs(pair.bank.amount_micros - pair.books_micros):
        apart = _money(gap, of, language)
        reason += Text(f", {apart} apart", es=f"; difieren en {apart}")[language]
    return f"{_item(pair.bank, of, language)}; {Text('in the books', es='en el libro')[language]}, {books} ({reason})"
