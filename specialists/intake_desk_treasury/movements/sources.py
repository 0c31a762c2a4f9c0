"""Where movements come from: the ledger, an imported account, or an attached statement."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date

from intake_desk import Caller, File, Language, ToolContext, ToolError
from intake_desk_treasury import directory
from intake_desk_treasury.bank import parsing
from intake_desk_treasury.database import chunks
from intake_desk_treasury.formats.statement import Conventions, Statement
from intake_desk_treasury.money import to_micros
from intake_desk_treasury.movements.line import Line
from intake_desk_treasury.period import Period
from intake_desk_treasury.resources import treasury_of
from intake_desk_treasury.results.accounts import Account
from intake_desk_treasury.spelling import fold, number_key

MAX_LINES = 250_000


@dataclass
class Source:
    account: str | None
    currency: str | None
    imported: bool
    """Whether its lines are a bank's."""
    lines: Sequence[Line]
    """Oldest first."""
    holders: Mapping[str, str] = field(default_factory=dict)
    """Of the counterparties."""
    closing_micros: int | None = None
    as_of: date | None = None
    notes: Sequence[str] = ()
    private: Collection[str] = ()
    """The counterparties outside the caller's limits, whose holders are searched but never shown."""

    def shown_holder(self, counterparty: str | None) -> str | None:
        return None if counterparty is None or counterparty in self.private else self.holders.get(counterparty)


async def stored(context: ToolContext, account: Account, period: Period, most: int = MAX_LINES) -> Source:
    treasury = treasury_of(context)
    lines = await (treasury.bank if account.imported else treasury.ledger).lines(account.account, period, most + 1)
    if len(lines) > most:
        raise ToolError(
            f"There are over {MAX_LINES:,} movements to go through. Give a shorter period.",
            es=f"Hay más de {MAX_LINES} movimientos que revisar. Indica un periodo más corto.",
        )
    parties = [
        each
        for some in chunks({line.counterparty for line in lines if line.counterparty})
        for each in await treasury.ledger.accounts(some, len(some))
    ]
    holders = {each.account: each.holder for each in parties if each.holder}
    closing = account.available_micros if account.imported else None
    private = {name for name in holders if not directory.may_use(context, name)}
    own = (account.account, account.currency, account.imported)
    return Source(*own, lines, holders, closing, account.as_of, private=private)


def in_file(file: File, conventions: Conventions, caller: Caller, language: Language) -> list[Source]:
    """This parses, so it belongs in a worker."""
    _, statements = parsing.parse(file, conventions)
    return [of_statement(file, each, language) for each in parsing.allowed(file, statements, caller)]


def of_statement(file: File, statement: Statement, language: Language) -> Source:
    return Source(
        statement.account,
        statement.currency,
        imported=True,
        lines=parsing.lines_of(file, statement),
        closing_micros=None if statement.closing is None else to_micros(statement.closing),
        as_of=statement.as_of,
        notes=parsing.doubts(statement, language),
    )


def is_named(source: Source, names: Sequence[str | None]) -> bool:
    """By its number, which a bank may give without the IBAN's prefix."""
    own = number_key(source.account or "")
    known = [name for name in names if name]
    is_part = len(own) >= 8 and own.isdigit()
    return bool(own) and any(number_key(name) == own or (is_part and fold(name).endswith(own)) for name in known)
