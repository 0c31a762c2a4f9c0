"""Movements, in words."""

from collections.abc import Iterator
from datetime import date
from zoneinfo import ZoneInfo

from intake_desk import Column, Language, Locale, Table, Text
from intake_desk_treasury.money import CENT, from_micros, in_units, in_words
from intake_desk_treasury.period import Period
from intake_desk_treasury.results.movements import Criteria, Listed, Movements, Sums, Total
from intake_desk_treasury.wording.parts import MAX_LINES, day_text, in_each_language, listing, on_day, with_reference

NOT_YET = Text(
    "That day has not come, so this is today's balance.", es="Ese día no ha llegado: este es el saldo de hoy."
)
EXPORT_NAME = Text("movements", es="movimientos")
EXPORT_HEADER = Text(
    "Date,Account,Counterparty,Description,Reference,Amount,Currency",
    es="Fecha,Cuenta,Contraparte,Concepto,Referencia,Importe,Divisa",
)
_NOUNS = {
    "incoming": (Text("credit", es="abono"), Text("credits", es="abonos")),
    "outgoing": (Text("debit", es="cargo"), Text("debits", es="cargos")),
    "in_and_out": (Text("movement", es="movimiento"), Text("movements", es="movimientos")),
}
_NO_CATEGORIES = Text(
    "Movements are searched by their own words, and have no categories.",
    es="Los movimientos se buscan por su propio texto, y no tienen categorías.",
)
_APART = Text(
    "The ledger, bank statements and each currency are added up apart.",
    es="El libro, los extractos y cada divisa se suman por separado.",
)
_TITLES = {
    "date": Text("Date", es="Fecha"),
    "account": Text("Account", es="Cuenta"),
    "details": Text("Details", es="Concepto"),
    "amount": Text("Amount", es="Importe"),
    "count": Text("Movements", es="Movimientos"),
    "in": Text("In", es="Entradas"),
    "out": Text("Out", es="Salidas"),
    "currency": Text("Currency", es="Divisa"),
}


def no_balance_on(day: date) -> Text:
    when = day_text(day)
    return Text(f"No statement gives the balance on {when.en}.", es=f"Ningún extracto da el saldo del {when.es}.")


def movements(result: Movements, language: Language) -> str:
    head = _headline(result, language)
    if result.totals and result.credits_micros is None:
        head += f" {_APART[language]}"
    if len(result.totals) > 1:
        totals = [f"{_account(each, language)}: {_flows(each, result, language)}" for each in result.totals]
        head = listing(head, totals, len(totals), language)
    if result.export:
        count = Locale(language).count(result.movement_count, *_NOUNS["in_and_out"])
        body = Text(f"{result.export.name} has the {count}.", es=f"{result.export.name} contiene {count}.")[language]
        text = f"{head}\n{body}"
    elif result.groups:
        groups = [f"{_party(each.name, language)}: {_flows(each, result, language)}" for each in result.groups]
        text = listing(_then(head, result, language), groups, result.group_count, language)
    else:
        lines = [_movement(each, result, language) for each in result.movements]
        text = listing(_then(head, result, language), lines, result.movement_count, language)
    return "\n".join([text, *result.notes])


def table(result: Movements, language: Language) -> Table | None:
    """Of the groups, or of as many movements as the words list."""
    titles = {name: title[language] for name, title in _TITLES.items()}
    if result.groups:
        columns = [Column(title=titles["details"]), Column(title=titles["count"], kind="number")]
        columns += [Column(title=titles[name], kind="money") for name in ("in", "out")]
        sums = [
            [
                each.name,
                each.movement_count,
                *map(from_micros, (each.credits_micros, each.debits_micros)),
                each.currency,
            ]
            for each in result.groups
        ]
        omitted = result.group_count - len(sums)
        return Table(columns=[*columns, Column(title=titles["currency"])], rows=sums, omitted=omitted)
    if len(result.movements) < 2 or result.credits_micros is None:
        return None
    columns = [Column(title=titles["date"], kind="date"), Column(title=titles["details"])]
    columns.append(Column(title=titles["amount"], kind="money", unit=result.currency))
    rows = [
        [_day(each, result), _details(each), from_micros(each.amount_micros)] for each in result.movements[:MAX_LINES]
    ]
    return Table(columns=columns, rows=rows, omitted=result.movement_count - len(rows))


def _headline(result: Movements, language: Language) -> str:
    asked = result.criteria
    subject, nouns = result.file or result.account, _NOUNS[asked.direction or "in_and_out"]
    which = _criteria(result, language)
    if not result.movement_count:
        has = Text(f"{subject} has no", es=f"{subject} no tiene") if subject else Text("There are no", es="No hay")
        hint = f" {_NO_CATEGORIES[language]}" if asked.text else ""
        if result.other_way:
            flows = _flows(result.other_way, result, language)
            hint = Text(f" The other way, {flows}.", es=f" En el otro sentido, {flows}.")[language]
        return f"{has[language]} {nouns[1][language]}{which}.{hint}"
    there = Text("There is" if result.movement_count == 1 else "There are", es="Hay")
    has = Text(f"{subject} has", es=f"{subject} tiene") if subject else there
    head = f"{has[language]} {Locale(language).count(result.movement_count, *nouns)}{which}"
    if result.credits_micros is None or result.debits_micros is None:
        return f"{head}."
    return f"{head}: {_flows(Sums.model_validate(result), result, language)}."


def _then(head: str, result: Movements, language: Language) -> str:
    if result.sort == "largest" and result.movement_count > 1 and not result.groups:
        return f"{head}\n{Text('Largest first:', es='De mayor a menor:')[language]}"
    return f"{head}\n{Text('In detail:', es='En detalle:')[language]}" if len(result.totals) > 1 else head


def _criteria(result: Movements, language: Language) -> str:
    asked, period = result.criteria, Period.between(result.since, result.until, result.timezone)
    parts = [Text(f"with {asked.payee}", es=f"con {asked.payee}")] if asked.payee else []
    parts += [Text(f'mentioning "{asked.text}"', es=f'con "{asked.text}"')] if asked.text else []
    currency = result.currency or asked.currency
    if sizes := [
        f"{relation[language]} {in_words(micros, currency, language, micros=result.in_micros)}"
        for relation, micros in _bounds(asked)
    ]:
        parts.append(in_each_language(lambda _: Locale(language).listed(sizes)))
    first, last = day_text(period.first_day), day_text(period.last_day)
    if period.since and period.first_day == period.last_day:
        parts.append(Text(f"on {first.en}", es=f"el {first.es}"))
    else:
        parts += [Text(f"from {first.en}", es=f"desde el {first.es}")] if period.since else []
        parts += [Text(f"up to {last.en}", es=f"hasta el {last.es}")] if period.until else []
    return "".join(f" {each[language]}" for each in parts)


def _bounds(asked: Criteria) -> Iterator[tuple[Text, int]]:
    """Bounds are strict, so "at least 100" arrives as one micro-unit less."""
    if asked.amount_micros is not None:
        yield Text("of", es="de"), asked.amount_micros
    if (above := asked.above_micros) is not None:
        at_least = Text("of at least", es="de al menos"), above + 1
        yield at_least if (above + 1) % CENT == 0 else (Text("over", es="de más de"), above)
    if (below := asked.below_micros) is not None:
        at_most = Text("of at most", es="de como máximo"), below - 1
        yield at_most if (below - 1) % CENT == 0 else (Text("under", es="de menos de"), below)


def _flows(sums: Sums, of: Movements, language: Language) -> str:
    came, went = (
        _amount(each, sums.currency, sums.imported, of, language) for each in (sums.credits_micros, sums.debits_micros)
    )
    parts = [Text(f"{came} came in", es=f"entraron {came}")] if sums.credits_micros else []
    parts += [Text(f"{went} went out", es=f"salieron {went}")] if sums.debits_micros or not parts else []
    return Locale(language).listed(each[language] for each in parts)


def _account(total: Total, language: Language) -> str:
    where = Text("statement", es="extracto") if total.imported else Text("ledger", es="libro")
    return f"{total.account or total.currency or ''} ({where[language]})"


def _party(name: str, language: Language) -> str:
    return Text("Deposits", es="Ingresos")[language] if name.startswith("outside:") else name or "—"


def _own(movement: Listed, of: Movements) -> Total | Movements:
    return next((each for each in of.totals if each.account == movement.account), of)


def _day(movement: Listed, of: Movements) -> date:
    return movement.at.date() if _own(movement, of).imported else movement.at.astimezone(ZoneInfo(of.timezone)).date()


def _details(movement: Listed) -> str:
    party = None if (movement.counterparty or "").startswith("outside:") else movement.counterparty
    return ", ".join(filter(None, (movement.account, party, (movement.description or movement.reference or "")[:100])))


def _movement(movement: Listed, of: Movements, language: Language) -> str:
    incoming, own = movement.amount_micros > 0, _own(movement, of)
    amount = _amount(movement.amount_micros, own.currency, own.imported, of, language)
    line = f"{on_day(_day(movement, of), language)}: {'+' * incoming}{amount}"
    if (movement.counterparty or "").startswith("outside:"):
        line += ", ingreso" if language == "es" else ", deposit"
    elif movement.counterparty:
        towards = Text("from", es="de") if incoming else Text("to", es="a")
        line += f" {towards[language]} {movement.counterparty}"
    line += f", {movement.description[:100]}" if movement.description else with_reference(movement.reference, language)
    return f"{line} ({movement.account})" if movement.account else line


def _amount(micros: int, currency: str | None, imported: bool, of: Movements, language: Language) -> str:
    if imported:
        return in_units(from_micros(micros), currency, language)
    return in_words(micros, currency, language, micros=of.in_micros)
