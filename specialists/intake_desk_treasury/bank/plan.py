"""Working out what an import changes, with no database at hand. This runs in a worker."""

import hashlib
import json
import pickle
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from typing import NamedTuple

from intake_desk_treasury.bank import overlap
from intake_desk_treasury.bank.overlap import Booked
from intake_desk_treasury.spelling import number_key


@dataclass(frozen=True)
class Incoming:
    """One account's statement."""

    account: str | None
    currency: str | None
    holder: str | None
    opening_micros: int | None
    closing_micros: int | None
    as_of: date | None
    span: tuple[date, date] | None
    withdrawn: Sequence[str]
    rows: bytes
    """Its `Booked` rows, pickled, so that the desk only passes them on."""


@dataclass(frozen=True)
class BankAccount:
    """A row of `treasury_bank_accounts`."""

    id: str
    alias: str
    currency: str | None
    holder: str | None
    unnamed: bool
    closing_micros: int | None = None
    as_of: date | None = None


class Known(NamedTuple):
    """The stored accounts that the statements may belong to."""

    accounts: list[BankAccount]
    spans: dict[str, tuple[date, date]]
    rows: dict[str, list[bytes]]
    """Each one's movements on the statements' days, as pickled lists."""


@dataclass
class Plan:
    accounts: dict[str, BankAccount] = field(default_factory=dict)
    """Those to store, new or not."""
    added: list[tuple[str, int]] = field(default_factory=list)
    """For each statement, its account and how many of its movements are new."""
    rows: list[tuple[str, str]] = field(default_factory=list)
    """An account, and a JSON array of its new rows."""
    withdrawn: list[tuple[str, list[str]]] = field(default_factory=list)


def make(statements: Sequence[Incoming], known: Known) -> Plan:
    plan, accounts = Plan(), {each.id: each for each in known.accounts}
    by_alias: dict[str, list[str]] = {}
    for each in known.accounts:
        by_alias.setdefault(each.alias, []).append(each.id)
    stored = {
        name: [Booked(*row) for part in parts for row in pickle.loads(part)] for name, parts in known.rows.items()
    }
    for statement in statements:
        rows: list[Booked] = pickle.loads(statement.rows)
        if number := statement.account:
            names = sorted({*by_alias.get(number_key(number), ()), number} & accounts.keys())
            account = _named(statement, number, [accounts[name] for name in names])
        else:
            account = _unnamed(statement, rows, accounts, known.spans, stored)
        earlier = _during(stored.get(account.id, []), statement)
        if withdrawn := _withdrawn(statement, rows, earlier):
            plan.withdrawn.append((account.id, sorted(withdrawn)))
            earlier = [each for each in earlier if each.format != "OFX" or each.reference not in withdrawn]
        new = overlap.unseen(rows, earlier)
        if statement.closing_micros is not None and _is_latest(account, statement, bool(new), earlier):
            account = replace(account, closing_micros=statement.closing_micros, as_of=statement.as_of)
        accounts[account.id] = plan.accounts[account.id] = account
        by_alias.setdefault(account.alias, []).append(account.id)
        stored.setdefault(account.id, []).extend(new)
        plan.added.append((account.id, len(new)))
        if new:
            plan.rows.append((account.id, json.dumps(new, default=date.isoformat, ensure_ascii=False)))
    return plan


def _named(statement: Incoming, number: str, same_number: Sequence[BankAccount]) -> BankAccount:
    for each in same_number:
        if each.currency == statement.currency or not each.currency or not statement.currency:
            return replace(each, currency=each.currency or statement.currency, holder=each.holder or statement.holder)
    name = f"{number}-{statement.currency}" if same_number else number
    return BankAccount(name, number_key(number), statement.currency, statement.holder, unnamed=False)


def _unnamed(
    statement: Incoming,
    rows: Sequence[Booked],
    accounts: dict[str, BankAccount],
    spans: dict[str, tuple[date, date]],
    stored: dict[str, list[Booked]],
) -> BankAccount:
    """The account that an earlier export with some of the same movements went to, or else a new one."""
    name = f"statement-{hashlib.sha256(repr((statement.currency, rows)).encode()).hexdigest()[:8]}"
    if name in accounts:
        return accounts[name]
    alike = (each for each in accounts.values() if each.unnamed and each.currency == statement.currency)
    for each in alike:
        if each.id in spans and overlap.continues(rows, _during(stored.get(each.id, []), statement), spans[each.id]):
            return each
    return BankAccount(name, number_key(name), statement.currency, statement.holder, unnamed=True)


def _during(rows: Sequence[Booked], statement: Incoming) -> list[Booked]:
    span = statement.span
    return [each for each in rows if span and span[0] <= each.day <= span[1]]


def _withdrawn(statement: Incoming, rows: Sequence[Booked], earlier: Sequence[Booked]) -> set[str]:
    """A replacement may keep the id of what it replaces. Once it is stored, that id is not withdrawn again."""
    if not statement.withdrawn:
        return set()
    ours, theirs = ({(each.reference, each.day, each.amount_micros) for each in side} for side in (rows, earlier))
    return set(statement.withdrawn) - {reference for reference, _, _ in ours & theirs} - {""}


def _is_latest(account: BankAccount, statement: Incoming, adds: bool, earlier: Sequence[Booked]) -> bool:
    ours, theirs = statement.as_of or date.min, account.as_of or date.min
    if account.closing_micros is None or ours != theirs:
        return account.closing_micros is None or ours > theirs
    # Two statements of one day: this is the earlier if a stored one took up where it closes.
    follows = statement.opening_micros == account.closing_micros
    taken_up = any(each.day == ours and each.day_opening_micros == statement.closing_micros for each in earlier)
    return adds and (follows or not taken_up)
