"""Tools for many files: those that are named, or else attached, or else in the inbox."""

import datetime
from collections.abc import Sequence
from decimal import Decimal
from typing import Annotated

from pydantic import Field

from intake_desk import Risk, Slot, Text, ToolContext, ToolError, tool
from intake_desk_documents import duplicates, equations, orders, slots
from intake_desk_documents.filters import Filters
from intake_desk_documents.identity import shown_name
from intake_desk_documents.results import Asked, Checked, Duplicates, Kind, Listed, Listing, Matches, Ranking, Summary
from intake_desk_documents.stack import Entry, Stack, distinct, is_in_inbox, missing_from
from intake_desk_documents.summary import summarise
from intake_desk_documents.tools import EXAMPLES
from intake_desk_documents.totals import SUMMED_AS
from intake_desk_documents.wording import comparison, document, stack

MAX_LISTED = 100
NO_SUCH_NUMBER = Text(
    "No document among the attachments or in the inbox has the number {}.",
    es="Ningún documento adjunto ni de la bandeja tiene el número {}.",
)

NOT_ALL_READ = Text("I could not read {} of the files.", es="No pude leer {} de los archivos.")
NO_CONVERSION = Text("I do not convert currencies.", es="No convierto monedas.")

Files = Annotated[
    list[str] | None,
    'Upload ids or names, inbox paths, or inbox folders ending in "/". Default: the attachments, or else the inbox',
    slots.FILES,
]
Numbers = Annotated[list[str] | None, "Documents to find by their own number", Field(max_length=100), slots.NUMBERS]
Inbox = Annotated[bool, "Look in the inbox, and not at the attachments or uploads", slots.INBOX]


@tool(risk=Risk.READ, examples=EXAMPLES / "list_documents.txt", render=document.listing)
async def list_documents(context: ToolContext, inbox: Inbox = False) -> Listing:
    """The names of the files that can be read: the attachments, the caller's latest uploads, then the inbox."""
    files = await context.files.available()
    files = [file for file in files if is_in_inbox(file)] if inbox else files
    listed = [Listed(id=file.id, name=file.name, size=file.size) for file in files[:MAX_LISTED]]
    return Listing(documents=listed, count=len(files))


@tool(risk=Risk.READ, examples=EXAMPLES / "read_documents.txt", render=stack.summary)
async def read_documents(
    context: ToolContext,
    files: Files = None,
    numbers: Numbers = None,
    inbox: Inbox = False,
    types: Annotated[list[Kind] | None, "Invoices come with their credit notes", slots.TYPES] = None,
    issuer: Annotated[str | None, "Words of the issuer's name, or its tax id", slots.ISSUER] = None,
    order_number: Annotated[str | None, "The order that they bill", slots.ORDER_NUMBER] = None,
    since: Annotated[datetime.date | None, "The first day", Slot("since")] = None,
    until: Annotated[datetime.date | None, "The last day", Slot("until")] = None,
    by_due_date: Annotated[bool, "The period is of due dates, not issue dates", slots.BY_DUE_DATE] = False,
    above: Annotated[Decimal | None, "A total, in ordinary units", Slot("above")] = None,
    below: Annotated[Decimal | None, "A total, in ordinary units", Slot("below")] = None,
    currency: Annotated[str | None, "ISO 4217", Slot("currency")] = None,
    fields: Annotated[list[Asked] | None, "The columns", slots.COLUMNS] = None,
    rank: Annotated[Ranking | None, slots.RANKING] = None,
    limit: Annotated[int | None, "Keep only the first", Field(ge=1)] = None,
    by_issuer: Annotated[bool, "A sum for each issuer", slots.BY_ISSUER] = False,
    export: Annotated[bool, "Also as a CSV file", slots.EXPORT] = False,
    details: Annotated[bool, "Also every field of each document"] = False,
) -> Summary:
    """Finds documents by number, issuer, date or amount, and gives one table with sums by currency and repeats."""
    pile = Stack(context)
    # A search is not about the files that an earlier turn of the thread left behind.
    inbox = inbox or bool(
        (issuer or order_number) and all(each.carried for each in context.attachments) and not numbers
    )
    entries = await _chosen(pile, files, numbers, inbox)
    if currency and len(entries) == 1 and entries[0].fields.currency not in (None, currency.upper()):
        context.report_unhandled(currency, NO_CONVERSION[context.language])
        currency = None
    # "This receipt" is the one document that was given, whatever it turns out to be.
    kinds = set() if len(entries) == 1 and (files or context.attachments) and not inbox else set(types or ())
    if "invoice" in kinds:
        # Of what they point at, people call any bill an invoice.
        pointed_at = files or numbers or (context.attachments and not inbox)
        kinds |= {"credit_note", "receipt"} if pointed_at else {"credit_note"}
    filters = Filters(
        [] if numbers else list(kinds), issuer, order_number, currency, since, until, by_due_date, above, below
    )
    asked: list[Asked] = [*(fields or ()), "due_date"] if by_due_date else fields or []
    return summarise(
        pile,
        [each.fields for each in entries],
        filters,
        list(dict.fromkeys(asked)),
        ranking=rank,
        limit=limit,
        by_issuer=by_issuer,
        export=export,
        details=details,
    )


@tool(risk=Risk.READ, examples=EXAMPLES / "find_duplicates.txt", render=stack.duplicates)
async def find_duplicates(
    context: ToolContext, files: Files = None, numbers: Numbers = None, inbox: Inbox = False
) -> Duplicates:
    """Documents that are there twice. A single one, or any with `inbox`, is compared with the inbox."""
    pile = Stack(context)
    given = await _chosen(pile, files, numbers, inbox)
    entries = distinct([*await pile.inbox(), *given]) if inbox or len(given) == 1 else given
    asked = {id(each.fields) for each in given}
    groups = duplicates.groups([each.fields for each in entries])
    found = [duplicates.described(group) for group in groups if asked.intersection(map(id, group))]
    return Duplicates(**pile.report_gaps(), count=len(entries), duplicates=found)


@tool(risk=Risk.READ, examples=EXAMPLES / "match_order.txt", render=comparison.matches)
async def match_order(
    context: ToolContext, files: Files = None, numbers: Numbers = None, inbox: Inbox = False
) -> Matches:
    """Compares invoices with their purchase orders, and gives a verdict and each difference.

    The side that is not given is looked for in the inbox.
    """
    pile = Stack(context)
    entries = await _chosen(pile, files, numbers, inbox)
    if files and numbers:
        entries = distinct([*await pile.named(files), *entries])
    matches, unmatched = await orders.compared(pile, entries)
    if not matches:
        raise ToolError(" ".join(unmatched[:MAX_LISTED]))
    for each in matches:
        if each.verdict == "unknown":
            reason = comparison.VERDICTS["unknown"][context.language].format(each.invoice, each.order)
            context.report_unhandled(each.invoice, reason)
    return Matches(**pile.report_gaps(), matches=matches, unmatched=unmatched)


@tool(risk=Risk.READ, examples=EXAMPLES / "check_figures.txt", render=comparison.checked)
async def check_figures(
    context: ToolContext, files: Files = None, numbers: Numbers = None, inbox: Inbox = False
) -> Checked:
    """Whether each document's own lines, tax and total add up, with the sums."""
    pile = Stack(context)
    entries = [each for each in await _chosen(pile, files, numbers, inbox) if files or each.fields.type in SUMMED_AS]
    if not entries:
        raise ToolError("I found no invoice to check. Attach it.", es="No encontré ninguna factura. Adjúntala.")
    checked = [equations.figures(shown_name(each.fields), each.document) for each in entries]
    if unknown := [each.document for each in checked if each.adds_up is None]:
        names = ", ".join(unknown[:MAX_LISTED])
        context.report_unhandled(names, comparison.ADDS_UP[None][context.language].format(names))
    return Checked(**pile.report_gaps(), documents=checked)


async def _chosen(pile: Stack, files: Sequence[str] | None, numbers: Sequence[str] | None, inbox: bool) -> list[Entry]:
    entries = await pile.chosen(files or (), numbers or (), inbox)
    language, missing = pile.context.language, missing_from(entries, numbers or ())
    if missing and not (entries or files):
        unread = len(pile.unreadable) + len(pile.unread)
        said = [NO_SUCH_NUMBER[language].format(", ".join(missing)), NOT_ALL_READ[language].format(unread)]
        raise ToolError(" ".join(said if unread else said[:1]))
    for number in missing:
        pile.context.report_unhandled(number, NO_SUCH_NUMBER[language].format(number))
    return entries
