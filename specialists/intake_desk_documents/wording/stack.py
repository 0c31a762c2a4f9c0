"""Answers about many documents. The desk itself adds the files that could not be read."""

from collections.abc import Iterator, Mapping, Sequence
from decimal import Decimal

from intake_desk import Column, Language, Locale, Text
from intake_desk_documents.results import Asked, Duplicate, Duplicates, Ranking, Sum, Summary
from intake_desk_documents.wording.document import more, one_document
from intake_desk_documents.wording.terms import DOCUMENT, KINDS, LABELS

MAX_LISTED = 30

RANKINGS: Mapping[Ranking, Text] = {
    "largest": Text("The largest", es="La de mayor importe"),
    "smallest": Text("The smallest", es="La de menor importe"),
    "newest": Text("The newest", es="La más reciente"),
    "oldest": Text("The oldest", es="La más antigua"),
    "due_first": Text("The first to fall due", es="La primera en vencer"),
}
REPEATS: Mapping[str, Text] = {
    "same": Text(
        "{name} is there {count} times, for {total}: {files}.", es="{name} está {count} veces, por {total}: {files}."
    ),
    "different_total": Text(
        "{name} is there {count} times, with different totals ({totals}): {files}.",
        es="{name} está {count} veces, con totales distintos ({totals}): {files}.",
    ),
    "similar": Text(
        "{files} may be one document: they share their issuer, date and total ({total}).",
        es="{files} podrían ser el mismo documento: comparten emisor, fecha y total ({total}).",
    ),
}
OTHER_IBAN = Text("Careful: they give different IBANs.", es="Atención: indican IBAN distintos.")
COUNTED_ONCE = Text("The sum counts it once.", es="En la suma cuenta una sola vez.")
ALL_COUNTED = Text("The sum counts each.", es="En la suma cuentan todas.")
DOUBTFUL = Text("Check the notes on {} before relying on this.", es="Revisa las notas de {} antes de darlo por bueno.")
EXPORTED = Text("Every row is in {}.", es="Todas las filas están en {}.")
LEFT_OUT = Text("I left out {} that did not fit.", es="Dejé fuera {} por no cumplir lo pedido.")


def summary(result: Summary, language: Language) -> str:
    locale = Locale(language)
    if not result.count:
        sought = " ".join([DOCUMENT.many[language], *result.filters])
        read = locale.count(result.left_out, DOCUMENT.one, DOCUMENT.many)
        none = Text(
            f"I found no such {sought} among the {read} that I read.", es=f"No encontré {sought} así; leí {read}."
        )
        return (none if result.left_out else Text("There are no documents.", es="No hay documentos."))[language]
    if len(result.documents) == result.count and (result.count == 1 or "lines" in result.asked):
        lines = ["\n\n".join(one_document(each, result.asked, language) for each in result.documents)]
    else:
        rows = [_row(result.table.columns, row, result.asked, locale) for row in result.table.rows[:MAX_LISTED]]
        lines = [*_head(result, rows[0], locale), *(f"- {row}" for row in rows)]
        lines += more(result.count - len(rows), language)
        lines += _cautions(result, locale)
    if result.export:
        lines.append(EXPORTED[language].format(result.export.name))
    return "\n".join(lines)


def duplicates(result: Duplicates, language: Language) -> str:
    locale = Locale(language)
    read = locale.count(result.count, DOCUMENT.one, DOCUMENT.many)
    if not result.duplicates:
        return Text(f"I found no duplicates among {read}.", es=f"No encontré duplicados entre {read}.")[language]
    certain = any(each.match != "similar" for each in result.duplicates)
    head = Text(f"Yes, among {read}:", es=f"Sí, entre {read}:") if certain else Text("Possibly:", es="Es posible:")
    lines = [f"- {_repeat(each, locale)}" for each in result.duplicates[:MAX_LISTED]]
    return "\n".join([head[language], *lines, *more(len(result.duplicates) - len(lines), language)])


def _head(result: Summary, first_row: str, locale: Locale) -> Iterator[str]:
    language = locale.language
    if result.ranked:
        unlike = result.ranked in ("largest", "smallest") and len({each.currency for each in result.sums}) > 1
        by_currency = Text("Each currency is ranked on its own.", es="Cada moneda se ordena por separado.")
        yield by_currency[language] if unlike else f"{RANKINGS[result.ranked][language]}: {first_row}."
    counts = [locale.count(count, KINDS[kind].one, KINDS[kind].many) for kind, count in result.kinds.items()]
    found = " ".join([locale.listed(counts), *result.filters])
    head = Text("I found {}.", es="Encontré {}.")[language].format(found.removesuffix("."))
    sums = [_sum(each, result, locale) for each in result.sums[:MAX_LISTED]]
    yield ("\n" if len(sums) > 2 else " ").join([head, *sums, *more(len(result.sums) - len(sums), language)])


def _sum(total: Sum, result: Summary, locale: Locale) -> str:
    language = locale.language

    def money(amount: Decimal) -> str:
        return locale.money(amount, total.currency)

    mixed = len({each.of for each in result.sums}) > 1
    scope = filter(None, [KINDS[total.of].many[language] if mixed else None, total.issuer])
    said = f"{', '.join(['Total', *scope])}: {money(total.total)}"
    if total.currency is None:
        said += Text(" in no stated currency", es=" sin moneda indicada")[language]
    if total.credit_notes and total.count > total.credit_notes:
        credit = Text(" ({} less {} in credit notes)", es=" ({} menos {} en notas de crédito)")
        said += credit[language].format(money(total.total + total.credited), money(total.credited))
    for name in ("net", "tax", "withheld", "amount_due"):
        if name in result.asked or (name == "amount_due" and total.amount_due != total.total):
            amount, unknown = getattr(total, name), Text("not all give it", es="no consta en todas")[language]
            said += f"; {LABELS[name][language].lower()}: {unknown if amount is None else money(amount)}"
    return f"{said}."


def _row(columns: Sequence[Column], row: Sequence[object], asked: Sequence[Asked], locale: Locale) -> str:
    """The file and type come first in a row, then the issuer and number, and the currency is last."""
    file, kind, *cells, currency = row
    language = locale.language
    bare = {LABELS[name][language] for name in ("issuer", "number", "date", "total")}
    wanted = {LABELS[name][language] for name in asked if name != "lines"}
    parts = [str(kind)]
    for column, cell in zip(columns[2:-1], cells, strict=True):
        if cell is None and column.title not in wanted:
            continue
        is_money = column.kind == "money" and cell is not None
        value = locale.money(Decimal(str(cell)), str(currency or "")) if is_money else str(cell or "—")
        title = column.title if column.title.isupper() else column.title.lower()
        parts.append(value if cell is not None and column.title in bare else f"{title} {value}")
    return f"{file}: {', '.join(parts)}"


def _cautions(result: Summary, locale: Locale) -> Iterator[str]:
    language = locale.language
    for each in result.duplicates[:MAX_LISTED]:
        yield f"{_repeat(each, locale)} {(COUNTED_ONCE if each.match == 'same' else ALL_COUNTED)[language]}"
    yield from more(len(result.duplicates) - MAX_LISTED, language)
    if result.doubtful:
        names = [*result.doubtful[:MAX_LISTED], *more(len(result.doubtful) - MAX_LISTED, language)]
        yield DOUBTFUL[language].format(", ".join(names))
    if result.left_out:
        yield LEFT_OUT[language].format(locale.count(result.left_out, DOCUMENT.one, DOCUMENT.many))


def _repeat(duplicate: Duplicate, locale: Locale) -> str:
    totals = ["?" if each is None else locale.money(each, duplicate.currency) for each in duplicate.totals]
    files = [*duplicate.files[:MAX_LISTED], *more(len(duplicate.files) - MAX_LISTED, locale.language)]
    said = REPEATS[duplicate.match][locale.language].format(
        name=f"{duplicate.number} ({duplicate.issuer})" if duplicate.issuer else duplicate.number,
        count=len(duplicate.files),
        total=totals[0],
        totals=locale.listed(dict.fromkeys(totals)),
        files=locale.listed(files),
    )
    return f"{said} {OTHER_IBAN[locale.language]}" if duplicate.other_iban else said
