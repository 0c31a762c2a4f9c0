"""Statements, read and imported, in words."""

from decimal import Decimal

from intake_desk import Language, Locale, Text
from intake_desk_treasury.money import in_units
from intake_desk_treasury.results.statements import Imported, StatementAccount, StatementSummary
from intake_desk_treasury.wording.parts import counted, day_text, listing, on_day

_FIGURES = {
    "opening": Text("Opening balance", es="Saldo inicial"),
    "closing": Text("Closing balance", es="Saldo final"),
    "credits": Text("Total credits", es="Total de abonos"),
    "debits": Text("Total debits", es="Total de cargos"),
    "count": Text("Movements", es="Movimientos"),
    "period": Text("Dates of the movements", es="Fechas de los movimientos"),
}
_NOT_STATED = Text("not in the file", es="no consta en el archivo")
_PENDING = Text("Pending, and not counted", es="Pendientes, sin contar")


def statement(result: StatementSummary, language: Language) -> str:
    es, count = language == "es", len(result.accounts)
    if result.asked or result.at:
        lines = [_asked(each, result, language) for each in result.accounts]
        return f"{result.file}. {lines[0]}" if count == 1 else listing(f"{result.file}:", lines, count, language)
    head = f"{result.file} es un extracto {result.format}" if es else f"{result.file} is a statement in {result.format}"
    if count == 1:
        return f"{head}. {_statement_account(result.accounts[0], language)}"
    head += f" con {count} cuentas" if es else f" with {count} accounts"
    if result.balances:
        head += ", y todas cuadran" if es else ", and all of them balance"
    unbalanced_first = sorted(result.accounts, key=lambda each: each.balances is not False)
    return listing(f"{head}:", [_statement_account(each, language) for each in unbalanced_first], count, language)


def imported(result: Imported, language: Language) -> str:
    es, lines = language == "es", []
    for each in sorted(result.accounts, key=lambda each: each.balances is not False):
        added = counted(each.added, "movimiento" if es else "movement")
        line = f"{each.account}: {'se añade' + 'n' * (each.added != 1) if es else 'added'} {added}"
        if each.already_known:
            line += (
                f"; {each.already_known} {'ya constaba' + 'n' * (each.already_known != 1) if es else 'already known'}"
            )
        warning = [_verdict(each, language)] if each.balances is False else []
        lines.append(" ".join([f"{line}.", *warning, *each.notes]))
    return listing(f"{'Importado' if es else 'Imported'} {result.file}:", lines, len(lines), language)


def _asked(account: StatementAccount, result: StatementSummary, language: Language) -> str:
    """Only the figures that were asked for, and whatever casts doubt on them."""

    def money(amount: Decimal | None) -> str:
        return _NOT_STATED[language] if amount is None else in_units(amount, account.currency, language)

    days = [on_day(each, language) for each in (account.first_date, account.last_date) if each]
    values = {
        "opening": money(account.opening),
        "credits": money(account.credits),
        "debits": money(account.debits),
        "closing": money(account.closing),
        "count": Locale(language).number(account.movement_count),
        "period": " – ".join(dict.fromkeys(days)) or _NOT_STATED[language],
    }
    parts = [f"{_FIGURES[name][language]}: {values[name]}." for name in dict.fromkeys(result.asked) if name in values]
    if result.at:
        day = day_text(result.at)
        label = Text(f"Balance at the end of {day.en}", es=f"Saldo al cierre del {day.es}")
        parts.insert(0, f"{label[language]}: {money(account.balance_at)}.")
    if "adds_up" in result.asked or account.balances is False:
        parts.append(_verdict(account, language))
    if account.pending_count:
        parts.append(f"{_PENDING[language]}: {account.pending_count}.")
    name = [f"{account.account or account.currency}."] if len(result.accounts) > 1 else []
    return " ".join([*name, *parts, *account.notes])


def _statement_account(account: StatementAccount, language: Language) -> str:
    es = language == "es"

    def money(amount: Decimal) -> str:
        return in_units(amount, account.currency, language)

    count = counted(account.movement_count, "movimiento" if es else "movement")
    name = " ".join(filter(None, ["La cuenta" if es else "Account" if account.account else "It", account.account]))
    text = f"{name} {'tiene' if es else 'has'} {count}"
    if account.first_date and account.last_date:
        first, last = on_day(account.first_date, language), on_day(account.last_date, language)
        if first == last:
            text += f" el {first}" if es else f" on {first}"
        else:
            text += f" del {first} al {last}" if es else f" from {first} to {last}"
        credits, debits = money(account.credits), money(account.debits)
        text += (
            f": {credits} en abonos y {debits} en cargos" if es else f": {credits} in credits and {debits} in debits"
        )
    text += "."
    if account.opening is not None:
        text += f" {_FIGURES['opening'][language]}: {money(account.opening)}."
    if account.closing is not None:
        text += f" {_FIGURES['closing'][language]}: {money(account.closing)}."
    if account.pending_count:
        text += f" {_PENDING[language]}: {account.pending_count}."
    return " ".join([text, _verdict(account, language), *account.notes])


def _verdict(account: StatementAccount, language: Language) -> str:
    es = language == "es"
    if account.balances is None and account.unbroken:
        if es:
            return "El saldo de cada línea cuadra con los importes."
        return "Each line's balance follows from the amounts."
    if account.opening is None or account.closing is None:
        if es:
            return "Sin saldo inicial y final no se puede comprobar si cuadra."
        return "Without both an opening and a closing balance, it cannot be checked."
    if account.balances:
        return "El extracto cuadra." if es else "The statement balances."
    reached = account.opening + account.credits - account.debits
    computed, stated, gap = (
        in_units(each, account.currency, language)
        for each in (reached, account.closing, abs(account.closing - reached))
    )
    if es:
        return f"El extracto no cuadra: los movimientos dan {computed} y el saldo final es {stated}; difieren en {gap}."
    return f"The statement does not balance: the movements give {computed} but it closes at {stated}, {gap} apart."
