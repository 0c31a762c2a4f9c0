"""An account's movements, in words."""

from intake_desk import Language
from intake_desk_treasury.money import from_micros, in_both, in_units
from intake_desk_treasury.period import Period
from intake_desk_treasury.results.movements import Movement, Movements
from intake_desk_treasury.wording.parts import counted, listing, on_day, with_reference


def movements(result: Movements, language: Language) -> str:
    es, period = language == "es", Period.between(result.since, result.until)
    when = f" {'desde el' if es else 'from'} {on_day(period.first_day, language)}" if period.since else ""
    when += f" {'hasta el' if es else 'up to'} {on_day(period.last_day, language)}" if period.until else ""
    if not result.movement_count:
        return f"{result.account} {'no tiene movimientos' if es else 'has no movements'}{when}."
    came_in, went_out = (_amount(each, result, language) for each in (result.credits_micros, result.debits_micros))
    count = counted(result.movement_count, "movimiento" if es else "movement")
    if es:
        head = f"{result.account} tiene {count}{when}: entraron {came_in} y salieron {went_out}."
    else:
        head = f"{result.account} has {count}{when}: {came_in} came in and {went_out} went out."
    lines = [_movement(each, result, language) for each in result.movements]
    return listing(head, lines, result.movement_count, language)


def _movement(movement: Movement, of: Movements, language: Language) -> str:
    incoming = movement.amount_micros > 0
    line = f"{on_day(movement.at.date(), language)}: {'+' * incoming}{_amount(movement.amount_micros, of, language)}"
    if (movement.counterparty or "").startswith("outside:"):
        line += ", ingreso" if language == "es" else ", deposit"
    elif movement.counterparty:
        towards = ("de" if incoming else "a") if language == "es" else ("from" if incoming else "to")
        line += f" {towards} {movement.counterparty}"
    return (
        f"{line}, {movement.description[:100]}"
        if movement.description
        else line + with_reference(movement.reference, language)
    )


def _amount(amount_micros: int, of: Movements, language: Language) -> str:
    if of.imported:
        return in_units(from_micros(amount_micros), of.currency, language)
    return in_both(amount_micros, of.currency, language)
