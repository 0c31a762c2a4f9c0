"""The checks on every payment. Each one refuses, warns, or notes what held."""

from intake_desk import ToolContext
from intake_desk_treasury.payments.checks.credits import check_credits
from intake_desk_treasury.payments.checks.invoice import check_invoice
from intake_desk_treasury.payments.checks.order import check_order
from intake_desk_treasury.payments.checks.payee import check_iban, check_iban_change
from intake_desk_treasury.payments.findings import Findings
from intake_desk_treasury.payments.proposal import Proposal
from intake_desk_treasury.register.document import Document
from intake_desk_treasury.results.accounts import Account


async def check(context: ToolContext, proposal: Proposal, payer: Account | None, findings: Findings) -> list[Document]:
    """All but those for a repeat, which come before and after the hold. Returns the credit notes that are deducted."""
    await check_iban(context, proposal, payer, findings)
    await check_iban_change(context, proposal.payee, findings)
    deducted = await check_credits(context, proposal, findings)
    await check_invoice(context, proposal, sum(each.total_micros or 0 for each in deducted), findings)
    await check_order(context, proposal, findings)
    return deducted
