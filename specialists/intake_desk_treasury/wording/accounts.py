"""Accounts and their holds, in words."""

from intake_desk import Language
from intake_desk_treasury.money import from_micros, in_both, in_micros, in_units
from intake_desk_treasury.results.accounts import Account, Accounts, Holds
from intake_desk_treasury.wording.parts import counted, listing, on_day, titled, with_reference


def balance(account: Account, language: Language) -> str:
    es, name, available = language == "es", titled(account.account, account.holder), account.available_micros
    if available is None:
        if es:
            return f"Los extractos importados de {name} no indican el saldo; solo constan sus movimientos."
        return f"The statements imported for {name} state no balance; only its movements are known."
    if account.imported:
        amount = in_units(from_micros(available), account.currency, language)
        when = f" {'el' if es else 'on'} {on_day(account.as_of, language)}" if account.as_of else ""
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
    count = counted(len(result.accounts), "cuenta" if es else "account")
    if result.more:
        count = f"{'más de' if es else 'more than'} {count}"
    head = f"Hay {count}:" if es else f"There {'is' if len(result.accounts) == 1 else 'are'} {count}:"
    return listing(head, [balance(each, language) for each in result.accounts], len(result.accounts), language)


def holds(result: Holds, language: Language) -> str:
    es = language == "es"
    if not result.held_micros:
        return f"{result.account} no tiene nada retenido." if es else f"{result.account} has nothing held."
    total = in_both(result.held_micros, result.currency, language)
    head = f"{result.account} tiene retenidos {total}" if es else f"{result.account} has {total} held"
    lines = [
        in_both(each.amount_micros, result.currency, language)
        + (f" {'para' if es else 'for'} {each.destination}" if each.destination else "")
        + (f", {'desde el' if es else 'since'} {on_day(each.placed_at.date(), language)}" if each.placed_at else "")
        + with_reference(each.reference, language)
        for each in result.holds
    ]
    return listing(head + (":" if lines else "."), lines, len(lines), language)
