"""Accounts and their holds, in words."""

from datetime import date

from intake_desk import Language, Text
from intake_desk_treasury.money import from_micros, in_micros, in_units, in_words, is_small
from intake_desk_treasury.results.accounts import Account, Accounts, Balance, Funds, Holds
from intake_desk_treasury.wording.parts import counted, day_text, listing, on_day, titled, with_reference


def balance(account: Account, language: Language) -> str:
    es, name, available = language == "es", titled(account.account, account.holder), account.available_micros
    if available is None:
        if es:
            return f"Los extractos importados de {name} no indican el saldo; solo constan sus movimientos."
        return f"The statements imported for {name} state no balance; only its movements are known."
    if isinstance(account, Balance) and account.at:
        return _past_balance(account, account.at, available, language)
    if account.imported:
        amount = in_units(from_micros(available), account.currency, language)
        when = f" {'el' if es else 'on'} {on_day(account.as_of, language)}" if account.as_of else ""
        if es:
            return f"{name} tenía un saldo de {amount}{when}, según su último extracto importado."
        return f"{name} had a balance of {amount}{when}, by its latest imported statement."
    micros = isinstance(account, Balance) and account.in_micros
    free = _qualified(available, account.currency, Text("available", es="disponibles"), micros, language)
    held = _qualified(account.held_micros, account.currency, Text("held", es="retenidos"), micros, language)
    if not account.held_micros:
        held = Text("nothing held", es="nada retenido")[language]
    return Text(f"{name} has {free} and {held}.", es=f"{name} tiene {free} y {held}.")[language]


def _past_balance(account: Balance, day: date, micros: int, language: Language) -> str:
    name, as_of = titled(account.account, account.holder), day_text(account.as_of or day)
    amount = in_words(micros, account.currency, language, micros=account.in_micros)
    when = Text(f"at the end of {as_of.en}", es=f"al cierre del {as_of.es}")
    if account.moment:
        when = Text(f"on {as_of.en} at {account.moment:%H:%M}", es=f"el {as_of.es} a las {account.moment:%H:%M}")
    text = Text(f"{name} had a balance of {amount} {when.en}", es=f"{name} tenía un saldo de {amount} {when.es}")
    if account.as_of == day:
        return f"{text[language]}."
    asked = day_text(day)
    last = Text(f"the last that its statements give up to {asked.en}", es=f"el último que consta hasta el {asked.es}")
    return f"{text[language]}, {last[language]}."


def _qualified(amount_micros: int, currency: str | None, how: Text, micros: bool, language: Language) -> str:
    units = in_units(from_micros(amount_micros), currency, language)
    if micros or is_small(amount_micros):
        return f"{in_micros(amount_micros, language)} {how[language]} ({units})"
    return f"{units} {how[language]}"


def funds(result: Funds, language: Language) -> str:
    amounts = (result.amount_micros, result.available_micros, abs(result.available_micros - result.amount_micros))
    wanted, free, gap = (in_words(each, result.currency, language, micros=result.in_micros) for each in amounts)
    if result.enough:
        return Text(
            f"Yes: {result.account} has {free} available, and would have {gap} left after {wanted}.",
            es=f"Sí: {result.account} tiene {free} disponibles, y le quedarían {gap} tras pagar {wanted}.",
        )[language]
    return Text(
        f"No: {result.account} has {free} available, which is {gap} short of {wanted}.",
        es=f"No: {result.account} tiene {free} disponibles, y le faltan {gap} para {wanted}.",
    )[language]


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
    total = in_words(result.held_micros, result.currency, language)
    head = f"{result.account} tiene retenidos {total}" if es else f"{result.account} has {total} held"
    lines = [
        in_words(each.amount_micros, result.currency, language)
        + (f" {'para' if es else 'for'} {each.destination}" if each.destination else "")
        + (f", {'desde el' if es else 'since'} {on_day(each.placed_at.date(), language)}" if each.placed_at else "")
        + with_reference(each.reference, language)
        for each in result.holds
    ]
    return listing(head + (":" if lines else "."), lines, len(lines), language)
