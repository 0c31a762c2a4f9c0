"""Recording files in the register."""

import hashlib
import time
from collections.abc import Sequence
from dataclasses import replace

from intake_desk import Attachment, File, Text, ToolContext, ToolError, ToolUnavailable
from intake_desk_treasury.register import document
from intake_desk_treasury.register.document import INBOX, Document
from intake_desk_treasury.resources import treasury_of
from intake_desk_treasury.results.register import RecordedDocument, Recording, Skipped
from intake_desk_treasury.spelling import one_line

KINDS = ("invoice", "credit_note", "purchase_order", "pro_forma")
MAX_SECONDS = 120
"""No file is started after this long, so that a large inbox is recorded over several calls and none times out."""
OTHER_KIND = Text("it is not an invoice, a credit note or an order", es="no es una factura, un abono ni un pedido")
INCOMPLETE = Text("its number or its total could not be read", es="no se pudo leer su número o su total")
NO_TIME = Text("time ran out; ask again to go on", es="se acabó el tiempo; pídelo de nuevo para seguir")


async def record(context: ToolContext, named: Sequence[str], inbox: bool) -> Recording:
    chosen = list(named) or [each.id for each in _attachments(context, inbox)]
    swept = await _inbox(context) if not chosen or (inbox and not named) else []
    if not chosen and not swept:
        raise ToolError(
            "There is nothing to record: no file is attached and the inbox is empty.",
            es="No hay nada que registrar: no hay adjuntos y la bandeja está vacía.",
        )
    files = list(dict.fromkeys([*chosen, *swept]))
    deadline = time.monotonic() + MAX_SECONDS
    recorded: list[RecordedDocument] = []
    skipped: list[Skipped] = []
    left = 0
    for done, reference in enumerate(files):
        if time.monotonic() > deadline:
            left = len(files) - done
            context.report_unhandled(f"{reference}… ({left})", NO_TIME[context.language])
            break
        context.report_progress(done, len(files))
        found, faults = await _record_file(context, reference, swept=reference not in chosen)
        recorded += found
        skipped += faults
    return Recording.of(recorded, skipped, left)


def _attachments(context: ToolContext, inbox: bool) -> Sequence[Attachment]:
    """Those of earlier requests only when nothing else can be meant."""
    fresh = [each for each in context.attachments if not each.carried]
    return fresh if fresh or inbox else context.attachments


async def _inbox(context: ToolContext) -> list[str]:
    return [each.id for each in await context.files.available() if _is_in_inbox(each)]


def _is_in_inbox(file: Attachment) -> bool:
    return file.id.startswith("/")


async def _record_file(
    context: ToolContext, reference: str, *, swept: bool
) -> tuple[list[RecordedDocument], list[Skipped]]:
    """A file of another kind is expected in an inbox, and leaves the job undone only if it was named."""
    name = one_line(reference)
    try:
        file = await context.files.read(reference)
        name = one_line(file.name)
        copies, reasons = await _store(context, file, swept=swept)
    except ToolUnavailable:
        raise
    except ToolError as error:
        copies, reasons = [], [error.text]
    for reason in reasons:
        if not (swept and reason is OTHER_KIND):
            context.report_unhandled(name, reason[context.language])
    skipped = [Skipped(file=name, reason=reason[context.language]) for reason in reasons]
    return [await _outcome(context, copy, call) for copy, call in copies], skipped


async def _store(context: ToolContext, file: File, *, swept: bool) -> tuple[list[tuple[Document, str]], list[Text]]:
    register, sha256 = treasury_of(context).register, hashlib.sha256(file.content).hexdigest()
    name, owner = one_line(file.name), INBOX if _is_in_inbox(file) else context.caller.id
    if known := await register.in_file(sha256, name, owner):
        return known, []
    if swept and (not document.may_be_invoice(file.content) or await register.holds_nothing(sha256)):
        return [], [OTHER_KIND]
    found = await document.read(context, file.id)
    faults = [_fault(each) for each in found]
    stamped = (replace(each, file=name, sha256=sha256, owner=owner, recorded_by=context.caller.id) for each in found)
    copies = [each for each, fault in zip(stamped, faults, strict=True) if fault is None]
    if copies or INCOMPLETE not in faults:
        await register.add(sha256, file.content if copies else None, copies, context.idempotency_key)
    return await register.in_file(sha256, name, owner), list(dict.fromkeys(filter(None, faults)))


def _fault(found: Document) -> Text | None:
    if found.kind not in KINDS:
        return OTHER_KIND
    return None if found.number_key and found.total_micros is not None else INCOMPLETE


async def _outcome(context: ToolContext, copy: Document, call: str) -> RecordedDocument:
    """Someone else's upload is not given away: it comes up at payment, if it differs."""
    numbered = await treasury_of(context).register.numbered(copy.title)
    first = next(each for each in numbered if each.is_copy_of(copy) and each.is_visible_to(context.caller))
    differences = first.differences(copy)
    is_first = (first.sha256, first.file) == (copy.sha256, copy.file) and not differences
    is_new = call == context.idempotency_key and first == copy
    return RecordedDocument(
        file=copy.file,
        kind=copy.kind,
        number=copy.title,
        supplier=copy.supplier,
        amount_micros=copy.amount_micros,
        currency=copy.currency,
        outcome=("new" if is_new else "known") if is_first else ("conflict" if differences else "duplicate"),
        copy_of=None if is_first else first.file,
        differences=differences,
    )
