"""Results in words, in Spanish and English."""

from datetime import date
from decimal import Decimal

from babel.dates import format_date

from intake_desk import Language
from intake_desk_treasury.money import from_micros, in_both, in_micros, in_units
from intake_desk_treasury.period import Period
from intake_desk_treasury.records import (
    Account,
    Accounts,
    Holds,
    Imported,
    Movement,
    Movements,
    StatementAccount,
    StatementSummary,
    Transfer,
)

MAX_LINES = 20


def balance(account: Account, language: Language) -> str:
    es, name, available = language == "es", _titled(account.account, account.holder), account.available_micros
    if available is None:
        if es:
            return f"Los extractos importados de {name} no indican el saldo; solo constan sus movimientos."
        return f"The statements imported for {name} state no balance; only its movements are known."
    if account.imported:
        amount = in_units(from_micros(available), account.currency, language)
        when = f" {'el' if es else 'on'} {_day(account.as_of, language)}" if account.as_of else ""
        if es:
            return f"{name} tenía un saldo de {amount}{when}, según su último extracto importado."
        return f"{name} had a balance of {amount}{when}, by its latest imported statement."
    free, held = in_micros(available, language), in_micros(account.held_micros, language)
    free_units, held_units = (
        in_units(from_micros(each), account.currency, language) for each in (available, account.held_micros)
    )
    if es:
        rest = f"{held} retenidos ({held_units})" if account.held_micros else "nada retenido"
        return f"{name} tiene {free} disponibles ({free_units}) y {rest}."
    rest = f"{held} held ({held_units})" if account.held_micros else "nothing held"
    return f"{name} has {free} available ({free_units}) and {rest}."


def accounts(result: Accounts, language: Language) -> str:
    es = language == "es"
    if not result.accounts:
        if es:
            return "No hay cuentas. Se abren con `desk ledger open` o importando un extracto."
        return "There are no accounts. Open one with `desk ledger open`, or import a statement."
    count = _count(len(result.accounts), "cuenta" if es else "account")
    if result.more:
        count = f"{'más de' if es else 'more than'} {count}"
    head = f"Hay {count}:" if es else f"There {'is' if len(result.accounts) == 1 else 'are'} {count}:"
    return _listing(head, [balance(each, language) for each in result.accounts], len(result.accounts), language)


def holds(result: Holds, language: Language) -> str:
    es = language == "es"
    if not result.held_micros:
        return f"{result.account} no tiene nada retenido." if es else f"{result.account} has nothing held."
    total = in_both(result.held_micros, result.currency, language)
    head = f"{result.account} tiene retenidos {total}" if es else f"{result.account} has {total} held"
    lines = [
        in_both(each.amount_micros, result.currency, language)
        + (f" {'para' if es else 'for'} {each.destination}" if each.destination else "")
        + (f", {'desde el' if es else 'since'} {_day(each.placed_at.date(), language)}" if each.placed_at else "")
        + _reference(each.reference, language)
        for each in result.holds
    ]
    return _listing(head + (":" if lines else "."), lines, len(lines), language)


def movements(result: Movements, language: Language) -> str:
    es, period = language == "es", Period.between(result.since, result.until)
    when = f" {'desde el' if es else 'from'} {_day(period.first_day, language)}" if period.since else ""
    when += f" {'hasta el' if es else 'up to'} {_day(period.last_day, language)}" if period.until else ""
    if not result.movement_count:
        return f"{result.account} {'no tiene movimientos' if es else 'has no movements'}{when}."
    came_in, went_out = (_amount(each, result, language) for each in (result.credits_micros, result.debits_micros))
    count = _count(result.movement_count, "movimiento" if es else "movement")
    if es:
        head = f"{result.account} tiene {count}{when}: entraron {came_in} y salieron {went_out}."
    else:
        head = f"{result.account} has {count}{when}: {came_in} came in and {went_out} went out."
    lines = [_movement(each, result, language) for each in result.movements]
    return _listing(head, lines, result.movement_count, language)


def proposal(transfer: Transfer, holder: str | None, language: Language) -> str:
    return f"{'Pagar' if language == 'es' else 'Pay'} {_transfer(transfer, holder, language)}"


def payment(transfer: Transfer, language: Language) -> str:
    return f"{'Pagados' if language == 'es' else 'Paid'} {_transfer(transfer, None, language)}."


def statement(result: StatementSummary, language: Language) -> str:
    es, count = language == "es", len(result.accounts)
    head = f"{result.file} es un extracto {result.format}" if es else f"{result.file} is a statement in {result.format}"
    if count == 1:
        return f"{head}. {_statement_account(result.accounts[0], language)}"
    head += f" con {count} cuentas" if es else f" with {count} accounts"
    if result.balances:
        head += ", y todas cuadran" if es else ", and all of them balance"
    unbalanced_first = sorted(result.accounts, key=lambda each: each.balances is not False)
    return _listing(f"{head}:", [_statement_account(each, language) for each in unbalanced_first], count, language)


def imported(result: Imported, language: Language) -> str:
    es, lines = language == "es", []
    for each in sorted(result.accounts, key=lambda each: each.balances is not False):
        added = _count(each.added, "movimiento" if es else "movement")
        line = f"{each.account}: {'se añade' + 'n' * (each.added != 1) if es else 'added'} {added}"
        if each.already_known:
            line += (
                f"; {each.already_known} {'ya constaba' + 'n' * (each.already_known != 1) if es else 'already known'}"
            )
        warning = [_verdict(each, language)] if each.balances is False else []
        lines.append(" ".join([f"{line}.", *warning, *each.notes]))
    return _listing(f"{'Importado' if es else 'Imported'} {result.file}:", lines, len(lines), language)


def _statement_account(account: StatementAccount, language: Language) -> str:
    es = language == "es"

    def money(amount: Decimal) -> str:
        return in_units(amount, account.currency, language)

    count = _count(account.movement_count, "movimiento" if es else "movement")
    name = " ".join(filter(None, ["La cuenta" if es else "Account" if account.account else "It", account.account]))
    text = f"{name} {'tiene' if es else 'has'} {count}"
    if account.first_date and account.last_date:
        first, last = _day(account.first_date, language), _day(account.last_date, language)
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
        text += f" {'Saldo inicial' if es else 'Opening balance'}: {money(account.opening)}."
    if account.closing is not None:
        text += f" {'Saldo final' if es else 'Closing balance'}: {money(account.closing)}."
    if account.pending_count:
        text += f" {'Pendientes, sin contar' if es else 'Pending, and not counted'}: {account.pending_count}."
    return " ".join([text, _verdict(account, language), *account.notes])


def _verdict(account: StatementAccount, language: Language) -> str:
    es = language == "es"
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


def _transfer(transfer: Transfer, holder: str | None, language: Language) -> str:
    amount, payee = in_both(transfer.amount_micros, transfer.currency, language), _titled(transfer.destination, holder)
    route = f"de {transfer.source} a {payee}" if language == "es" else f"from {transfer.source} to {payee}"
    return f"{amount} {route}{_reference(transfer.reference, language)}"


def _movement(movement: Movement, of: Movements, language: Language) -> str:
    incoming = movement.amount_micros > 0
    line = f"{_day(movement.at.date(), language)}: {'+' * incoming}{_amount(movement.amount_micros, of, language)}"
    if (movement.counterparty or "").startswith("outside:"):
        line += ", ingreso" if language == "es" else ", deposit"
    elif movement.counterparty:
        towards = ("de" if incoming else "a") if language == "es" else ("from" if incoming else "to")
        line += f" {towards} {movement.counterparty}"
    return (
        f"{line}, {movement.description[:100]}"
        if movement.description
        else line + _reference(movement.reference, language)
    )


def _amount(amount_micros: int, of: Movements, language: Language) -> str:
    if of.imported:
        return in_units(from_micros(amount_micros), of.currency, language)
    return in_both(amount_micros, of.currency, language)


def _listing(head: str, lines: list[str], total: int, language: Language) -> str:
    shown = lines[:MAX_LINES]
    if (rest := total - len(shown)) > 0:
        shown.append(f"y {rest} más" if language == "es" else f"and {rest} more")
    return "\n- ".join([head, *shown])


def _reference(reference: str | None, language: Language) -> str:
    return f', {"referencia" if language == "es" else "reference"} "{reference}"' if reference else ""


def _titled(account: str, holder: str | None) -> str:
    return f"{account} ({holder})" if holder else account


def _count(count: int, noun: str) -> str:
    return f"{count} {noun}{'s' * (count != 1)}"


def _day(day: date, language: Language) -> str:
    return format_date(day, "d MMM y", locale=language)
