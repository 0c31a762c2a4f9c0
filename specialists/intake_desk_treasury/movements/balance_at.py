"""An account's balance at a past date or time."""

from datetime import UTC, date, datetime, timedelta

from intake_desk import ToolContext, ToolError
from intake_desk_treasury.movements import balances
from intake_desk_treasury.period import Period
from intake_desk_treasury.register.status import today
from intake_desk_treasury.resources import treasury_of
from intake_desk_treasury.results.accounts import Account, Balance
from intake_desk_treasury.wording import movements as wording

ATTEMPTS = 20


async def balance_at(context: ToolContext, account: Account, at: str) -> Balance:
    period = Period.through(at, context.timezone)
    now = datetime.now(UTC)
    is_today = period.until is None or period.last_day == today(context)
    if account.imported:
        is_latest = is_today and (account.as_of or date.min) <= period.last_day
        return Balance(**dict(account)) if is_latest else await _imported(context, account, period.last_day)
    if period.until is None or period.until > now:
        if not is_today:
            context.report_unhandled(period.last_day.isoformat(), wording.NOT_YET[context.language])
        return Balance(**dict(account))
    past = {"available_micros": await posted_before(context, account, period.until), "held_micros": 0}
    moment = None if period.ends_with_its_day else period.until - timedelta(seconds=1)
    return Balance(**dict(account) | past | {"as_of": period.last_day}, at=period.last_day, moment=moment)


async def posted_before(context: ToolContext, account: Account, moment: datetime) -> int:
    """Worked back from today's, since a company's own ledger may not list the funds that it began with."""
    ledger = treasury_of(context).ledger
    for _ in range(ATTEMPTS):
        later = await ledger.movements(account.account, Period(since=moment), 1)
        again = next((each for each in await ledger.find(account.account) if each.account == account.account), account)
        if _posted(again) == _posted(account):
            return _posted(account) - later.credits_micros + later.debits_micros
        account = again
    raise ToolError(
        f"Payments keep changing the balance of {account.account}. Try again shortly.",
        es=f"Hay pagos que no dejan de cambiar el saldo de {account.account}. Inténtalo en un momento.",
    )


def _posted(account: Account) -> int:
    return (account.available_micros or 0) + account.held_micros


async def _imported(context: ToolContext, account: Account, day: date) -> Balance:
    lines = await treasury_of(context).bank.around(account.account, day)
    found = await context.workers.in_thread(balances.on_day, day, lines, account.available_micros, account.as_of)
    if found is None:
        raise ToolError(wording.no_balance_on(day))
    if not found.covered:
        context.report_unhandled(day.isoformat(), wording.no_balance_on(day)[context.language])
    return Balance(**dict(account) | {"available_micros": found.micros, "as_of": found.as_of}, at=day)
