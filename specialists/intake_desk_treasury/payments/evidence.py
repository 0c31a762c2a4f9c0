"""Finding the invoice that a payment is about, whatever a model said of it."""

import hashlib
import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field

from intake_desk import ToolContext, ToolError, ToolUnavailable
from intake_desk_treasury.payments.findings import Findings, refusal
from intake_desk_treasury.references import is_same, refers_to
from intake_desk_treasury.register import document
from intake_desk_treasury.register.document import Document
from intake_desk_treasury.register.entries import entries_of
from intake_desk_treasury.register.listing import settled_entries
from intake_desk_treasury.resources import treasury_of

BILLS = ("invoice", "receipt")
NOT_TO_PAY = ("credit_note", "pro_forma")
MAX_NAMED_FILES = 20
MAX_LISTED = 20
_FILE_NAME = re.compile(r"(?<![\w/.-])[\w/.-]{1,200}\.(?:pdf|xml|txt|png|jpe?g|tiff?|webp|eml|p7m|xsig)\b", re.I)


@dataclass(frozen=True)
class Asked:
    """The arguments of `pay`, but for the payer."""

    destination: str | None = None
    amount_micros: int | None = None
    currency: str | None = None
    reference: str | None = None
    document: str | None = None
    iban: str | None = None
    outstanding: bool = False
    order: str | None = None

    @property
    def is_complete(self) -> bool:
        return bool(self.destination) and self.amount_micros is not None


@dataclass
class Evidence:
    named: list[Document] = field(default_factory=list)
    """In the file that the call names."""
    fresh: list[Document] = field(default_factory=list)
    """In the other files that this request attaches or names."""
    carried: list[Document] = field(default_factory=list)
    """Attached earlier in the thread."""
    invoice: Document | None = None

    @property
    def documents(self) -> list[Document]:
        return [*self.named, *self.fresh, *self.carried]


async def gather(context: ToolContext, asked: Asked, payee: frozenset[str], findings: Findings) -> Evidence:
    """`payee` is what tells the named payee apart, if one was named."""
    evidence = await _read_files(context, asked, findings)
    evidence.invoice = _attached(evidence, asked, payee)
    if evidence.invoice is None and asked.reference:
        evidence.invoice = await by_number(context, asked, asked.reference, payee)
    says_only_whom = asked.outstanding and asked.amount_micros is None and not asked.reference
    if evidence.invoice is None and says_only_whom and payee and not (evidence.named or evidence.fresh):
        evidence.invoice = await _only_unpaid(context, asked.destination, payee)
    if evidence.invoice and evidence.invoice.kind in NOT_TO_PAY:
        raise refusal(evidence.invoice.kind, number=evidence.invoice.title)
    if evidence.invoice is None and (unused := [*evidence.named, *evidence.fresh]):
        files = ", ".join(dict.fromkeys(each.file for each in unused))
        if not asked.is_complete:
            raise refusal("which_invoice" if any(each.kind in BILLS for each in unused) else "no_invoice", files=files)
        findings.warn("not_checked:unrelated", files=files)
    return evidence


async def invoice_file(context: ToolContext, asked: Asked, evidence: Evidence) -> str | None:
    """The id of the invoice's file, if this caller has it. Another file of the same name is not it."""
    invoice = evidence.invoice
    if invoice is None:
        return None
    if asked.document and invoice in evidence.named:
        references = [asked.document]
    else:
        attached = [each.id for each in context.attachments if each.name == invoice.file]
        references = attached or [each.id for each in await context.files.available() if each.name == invoice.file]
    if invoice.sha256 is None and len(references) > 1:
        return None
    for reference in references[:MAX_NAMED_FILES]:
        with suppress(ToolError):
            file = await context.files.read(reference)
            if invoice.sha256 in (None, hashlib.sha256(file.content).hexdigest()):
                return file.id
    return None


async def _read_files(context: ToolContext, asked: Asked, findings: Findings) -> Evidence:
    evidence, seen = Evidence(), set[str]()

    async def read(reference: str, into: list[Document], *, needed: bool = False) -> None:
        name, is_carried = reference, into is evidence.carried
        try:
            file = await context.files.read(reference)
            name = file.name
            if file.id not in seen and (not is_carried or document.may_be_invoice(file.content)):
                seen.add(file.id)
                into.extend(await document.read(context, file.id))
        except ToolError as error:
            if needed:
                raise
            if not is_carried or isinstance(error, ToolUnavailable):
                findings.warn("not_checked", file=name, why=error.text)

    if asked.document:
        await read(asked.document, evidence.named, needed=not asked.is_complete)
    if asked.order:
        # Whoever named the two files may not have opened them, so their contents say which is the invoice.
        await read(asked.order, evidence.named if asked.document else evidence.fresh)
    for each in context.attachments:
        await read(each.id, evidence.carried if each.carried else evidence.fresh)
    for name in list(dict.fromkeys(_FILE_NAME.findall(context.text)))[:MAX_NAMED_FILES]:
        if await _exists(context, name):
            await read(name, evidence.fresh)
    return evidence


async def _exists(context: ToolContext, name: str) -> bool:
    try:
        await context.files.read(name)
    except ToolError:
        return False
    return True


def _attached(evidence: Evidence, asked: Asked, payee: frozenset[str]) -> Document | None:
    if evidence.named and all(each.kind == "purchase_order" for each in evidence.named):
        if not asked.is_complete or any(each.kind in BILLS for each in evidence.fresh):
            raise refusal("purchase_order", number=evidence.named[0].title)
        return None
    pool = _payable(evidence.named or evidence.fresh)
    earlier = [] if evidence.named else _payable(evidence.carried)
    if numbered := [each for each in (*pool, *earlier) if refers_to(asked.reference, each.number)]:
        return _only(numbered, asked, payee)
    if asked.reference and not asked.document and not asked.is_complete:
        return None
    if not pool and not asked.reference:
        pool = [each for each in earlier if each.parties & payee or not (asked.is_complete or payee)]
    return _only(pool, asked, payee)


def _payable(documents: Sequence[Document]) -> list[Document]:
    return [each for each in documents if each.kind in BILLS + NOT_TO_PAY]


def _only(documents: Sequence[Document], asked: Asked, payee: frozenset[str]) -> Document | None:
    """The one that fits best, unless several fit as well."""
    preferences: list[Callable[[Document], object]] = [
        lambda each: each.parties & payee,
        lambda each: is_same(asked.reference, each.number),
        lambda each: each.amount_micros == asked.amount_micros,
        lambda each: each.kind in BILLS,
    ]
    left = [each.first for each in entries_of(documents)]
    for prefers in preferences:
        left = [each for each in left if prefers(each)] or left
    return left[0] if len(left) == 1 else None


async def _only_unpaid(context: ToolContext, name: str | None, payee: frozenset[str]) -> Document:
    entries = await settled_entries(context, payee)
    unpaid = [each.first for each in entries if each.status in ("unpaid", "part_paid")]
    if len(unpaid) == 1:
        return unpaid[0]
    if not unpaid:
        raise refusal("nothing_unpaid", supplier=name)
    listed = ", ".join(each.title for each in unpaid[:MAX_LISTED]) + "…" * (len(unpaid) > MAX_LISTED)
    raise refusal("which_unpaid", supplier=name, count=len(unpaid), invoices=listed)


async def by_number(context: ToolContext, asked: Asked, number: str, payee: frozenset[str]) -> Document | None:
    """From the register or, if nothing else says whom and what to pay, from the inbox."""
    recorded = await treasury_of(context).register.referred_to(number)
    found = _payable([each for each in recorded if each.is_visible_to(context.caller)])
    if not found and not asked.is_complete:
        found = _payable(await document.read_numbered(context, number))
    if asked.is_complete:
        # Suppliers share numbers, and so do one supplier's series. The amount says when another's is meant.
        own = [each for each in found if each.parties & payee and each.kind in BILLS]
        alike = [each for each in found if each.amount_micros == asked.amount_micros and is_same(number, each.number)]
        return _only(own or alike, asked, payee)
    invoice = _only(found, asked, payee)
    if found and invoice is None:
        listed = ", ".join(f"{each.first.title} ({each.first.supplier})" for each in entries_of(found)[:10])
        raise refusal("which_supplier", number=number, invoices=listed)
    return invoice
