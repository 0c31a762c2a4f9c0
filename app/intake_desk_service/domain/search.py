"""The terms that a request is found by, and those that a search asks for."""

import hashlib
import re
import unicodedata
from collections.abc import Iterator
from decimal import Decimal

from intake_desk_service.domain.request import Intake, Request

TEXT_CHARS = 100_000
TERM_CHARS = 60
PREFIX_LENGTHS = range(3, 16)
"""A word's starts are terms of their own, because a database's prefix search reads every row that matches."""

_TOKEN = re.compile(r"[0-9]+(?:[.,][0-9]+)*|[^\W_0-9][^\W_]*")
_ACCENT = re.compile("[\u0300-\u036f]")
_AMOUNT = re.compile(
    r"(?P<whole>[1-9][0-9]{0,2}(?P<group>[.,])[0-9]{3}(?:(?P=group)[0-9]{3})*|[0-9]+)(?:[.,](?P<fraction>[0-9]+))?"
)


def tag(kind: str, value: str) -> str:
    """A term for an exact value. No text has one, because no word starts with its first character."""
    return "§" + hashlib.sha256(f"{kind}:{value}".encode(errors="replace")).hexdigest()[:16]


def wanted_in(query: str) -> list[str]:
    """Without case or accents, and with each amount in one notation, so that 1.250,50 finds 1,250.50."""
    return list(dict.fromkeys(term[:TERM_CHARS] for token in _tokens(query) for term in _read(token)))


def terms_of(intake: Intake, request: Request | None = None) -> set[str]:
    """`request` is None while nothing has been done for it."""
    texts = [intake.id, intake.text, *(file.name for file in intake.attachments)]
    tags = [("caller", intake.principal.id), ("thread", intake.thread_id)]
    tags.append(("status", request.status if request and request.finished_at else "open"))
    if request:
        texts += _texts(request)
        tags += [("specialist", each.specialist) for each in request.delegations]
        tags += [("effect", each.status) for each in request.effects]
        tags += [("outcome", request.outcome)] if request.outcome else []
    tokens = {token for text in texts for token in _tokens(text[:TEXT_CHARS])}
    words = {term[:TERM_CHARS] for token in tokens for term in (*_read(token), *_parts(token))}
    return words | {tag(kind, value) for kind, value in tags}


def _texts(request: Request) -> Iterator[str]:
    yield request.answer or ""
    yield from (file.name for file in request.files)
    yield from (effect.summary for effect in request.effects)
    for approval in request.approvals:
        yield approval.reason or ""
        yield from (value for value in approval.arguments.values() if isinstance(value, str))
        if approval.amount_micros is not None:
            yield f"{Decimal(approval.amount_micros).scaleb(-6):.6f} {approval.currency or ''}"


def _tokens(text: str) -> list[str]:
    return _TOKEN.findall(_ACCENT.sub("", unicodedata.normalize("NFKD", text)).casefold())


def _read(token: str) -> list[str]:
    if amount := _AMOUNT.fullmatch(token):
        whole, fraction = re.sub("[.,]", "", amount["whole"]), (amount["fraction"] or "").rstrip("0")
        return [f"{whole}.{fraction}" if fraction else whole]
    return re.split("[.,]", token)


def _parts(token: str) -> list[str]:
    """1250 finds 1,250.50, 2087 finds F2087, and "papel" finds Papelería."""
    if token[0].isdigit():
        return _read(token)[0].split(".")[:1]
    return re.findall("[0-9]{3,}", token) + [start for length in PREFIX_LENGTHS if (start := token[:length]).isalpha()]
