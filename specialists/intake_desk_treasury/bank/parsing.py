"""A file as statements that a caller may see. This runs in a worker."""

from decimal import Decimal

from intake_desk import Caller, File, Language, Text, ToolError
from intake_desk_treasury.directory import KIND
from intake_desk_treasury.formats.statement import ZERO, Conventions, Statement, by_account
from intake_desk_treasury.money import to_micros
from intake_desk_treasury.movements.line import Line
from intake_desk_treasury.results.statements import StatementAccount
from intake_desk_treasury.spelling import one_line


def parse(file: File, conventions: Conventions, *, drop_repeats: bool = True) -> tuple[str, list[Statement]]:
    """The format's name, and one statement for each account and currency."""
    from intake_desk_treasury.formats import reader

    format_name, parts = reader.read(file.name, file.content, conventions)
    if drop_repeats and len(parts) > 1:
        # The same statement twice in a file, as when downloads are joined.
        parts = list({repr(each): each for each in parts}.values())
    return format_name, by_account(parts)


def allowed(file: File, statements: list[Statement], caller: Caller) -> list[Statement]:
    if found := [each for each in statements if not each.account or caller.may_use(KIND, each.account)]:
        return found
    raise ToolError(
        f"{file.name} is the statement of an account that you may not use.",
        es=f"{file.name} es el extracto de una cuenta que no puedes usar.",
    )


def require_dates(file: File, statement: Statement) -> None:
    if statement.undated:
        raise ToolError(f"{file.name}: {statement.undated.en}", es=f"{file.name}: {statement.undated.es}")


def lines_of(file: File, statement: Statement) -> list[Line]:
    """Oldest first."""
    require_dates(file, statement)
    return [
        Line(
            entry.day,
            to_micros(entry.amount),
            reference=one_line(entry.reference[:140]) or None,
            description=one_line(entry.description)[:500] or None,
            identifiers=entry.identifiers or None,
            balance_micros=None if balance is None else to_micros(balance),
        )
        for entry, balance in statement.in_order()
        if entry.day
    ]


def doubts(statement: Statement, language: Language) -> list[str]:
    """What goes with any answer that is drawn from the statement."""
    unbalanced = Text(
        "The statement does not balance, so a movement may be missing or wrong.",
        es="El extracto no cuadra, así que puede faltar un movimiento o haber uno erróneo.",
    )
    return [note[language] for note in ([unbalanced] if statement.balances is False else []) + statement.notes]


def figures(statement: Statement, language: Language) -> StatementAccount:
    from intake_desk_treasury.formats.bank_csv import running

    links = running.links([(each.amount, each.balance) for each in statement.entries])
    return StatementAccount(
        account=statement.account,
        currency=statement.currency,
        opening=_with_cents(statement.opening),
        closing=_with_cents(statement.closing),
        movement_count=len(statement.entries),
        credits=statement.credits,
        debits=statement.debits,
        balances=statement.balances,
        unbroken=all(links) if links else None,
        first_date=min(statement.days, default=None),
        last_date=max(statement.days, default=None),
        pending_count=statement.pending,
        notes=[note[language] for note in (statement.undated, *statement.notes) if note],
    )


def _with_cents(amount: Decimal | None) -> Decimal | None:
    return None if amount is None else amount + ZERO
