"""Whether the money goes where the person and the invoice expect."""

from collections.abc import Sequence

from intake_desk import ToolContext
from intake_desk_treasury.directory import may_use
from intake_desk_treasury.payments.findings import Findings
from intake_desk_treasury.payments.proposal import Proposal
from intake_desk_treasury.register.status import local_day
from intake_desk_treasury.resources import treasury_of
from intake_desk_treasury.results.accounts import Account
from intake_desk_treasury.spelling import fold
from intake_desk_treasury.suppliers.iban import compact, ibans_in, is_valid, masked
from intake_desk_treasury.wording.parts import by_whom, day_text


def shown_iban(context: ToolContext, account: str, iban: str) -> str:
    """A caller may pay an account outside their limits, but not read its details."""
    return iban if may_use(context, account) else masked(iban)


async def check_iban(context: ToolContext, proposal: Proposal, payer: Account | None, findings: Findings) -> None:
    payee, invoice = proposal.payee, proposal.invoice
    on_file = compact(payee.iban)
    if on_file is None:
        return
    shown = shown_iban(context, payee.account, on_file)
    if not is_valid(on_file):
        findings.warn("iban_invalid", iban=shown)
    # A direct debit's invoice prints the customer's account.
    printed = [each for each in await _printed(context, proposal) if not payer or each != compact(payer.iban)]
    given = dict.fromkeys(await _typed(context, proposal, payer), "typed") | dict.fromkeys(printed, "printed")
    if invoice and not printed:
        findings.passed("iban_on_file:unprinted")
    for iban, how in given.items():
        if iban == on_file:
            findings.passed(f"iban_on_file:{how}")
        else:
            findings.warn(f"iban_differs:{how}", iban=iban, on_file=shown, payee=payee.holder or payee.account)


async def _printed(context: ToolContext, proposal: Proposal) -> list[str]:
    """The invoice's own and, on any copy, a further one that is not plainly another account's, such as ours."""
    if proposal.entry is None:
        return []
    copies = [each for each in proposal.entry.copies if each.is_visible_to(context.caller)]
    further = [iban for each in copies for iban in each.other_ibans.split()]
    theirs = await _of_others(context, proposal, further) if further else set()
    return [each for each in (proposal.entry.first.iban, *(iban for iban in further if iban not in theirs)) if each]


async def _of_others(context: ToolContext, proposal: Proposal, ibans: Sequence[str]) -> set[str | None]:
    known = await treasury_of(context).ledger.known_as([fold(each) for each in ibans])
    return {compact(each.iban) for each in known} - {compact(proposal.payee.iban)}


async def _typed(context: ToolContext, proposal: Proposal, payer: Account | None) -> list[str]:
    """Also those in the request's own words, which a model may have left out."""
    written = [each for each in ibans_in(context.text) if not payer or each != compact(payer.iban)]
    if len(written) > 1:
        # Each payee of a list of payments has its own.
        theirs = await _of_others(context, proposal, written)
        written = [each for each in written if each not in theirs]
    return [each for each in (compact(proposal.asked.iban), *written) if each]


async def check_iban_change(context: ToolContext, payee: Account, findings: Findings) -> None:
    """Names everyone behind the changes since the supplier was last paid."""
    treasury = treasury_of(context)
    for change in reversed(await treasury.suppliers.changes(payee.account)):
        if change.action != "iban_changed" or change.made_at is None:
            break
        if await treasury.payments.was_paid_since(payee.account, compact(payee.iban), change.made_at):
            break
        facts = {
            "day": day_text(local_day(context, change.made_at)),
            "by": by_whom(change.requested_by, change.approved_by),
        }
        if change.previous_iban:
            findings.warn("iban_changed", previous=shown_iban(context, payee.account, change.previous_iban), **facts)
        else:
            findings.passed("first_iban", **facts)
