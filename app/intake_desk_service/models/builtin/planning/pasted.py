"""A record that was pasted into a message, such as an alert. Its lines are one tool's data, and no requests."""

import re
from collections.abc import Sequence
from itertools import pairwise

from intake_desk_service.models.builtin.learning.lessons import Label
from intake_desk_service.models.builtin.reading.tools import KnownTool
from intake_desk_service.models.builtin.routing.router import PLAUSIBLE
from intake_desk_service.models.builtin.routing.scorer import Clause, Scorer
from intake_desk_service.models.builtin.text import grammar
from intake_desk_service.models.builtin.text.tokens import Token

_RECORD_LINE = re.compile(r"""^(?:[ \t>*-]*[\[\]{}"]|[ \t>*•-]*\w[\w .-]{0,30}\**:|.*\w ?= ?\S).*""", re.MULTILINE)


def with_pasted_record(text: str, tokens: Sequence[Token], found: list[Clause], scorer: Scorer) -> list[Clause]:
    """The requests, with the record as one of them, if it is for a tool that reads whole requests."""
    readers = [each for each in scorer.local_tools if each.takes_whole_request and not each.orders]
    lines = list(_RECORD_LINE.finditer(text)) if readers else []
    record = [token for token in tokens if lines and lines[0].start() <= token.start < lines[-1].end()]
    if not record:
        return found
    start, end = record[0].start, record[-1].end
    opening = [token for token in record if token.start < lines[0].end()]
    views = [scorer(opening), scorer(record), *(each for each in found if each.tokens and each.tokens[0].start < end)]
    labels = [Label(each.specialist, each.name) for each in readers]
    odds, label = max(((view.odds[label], label) for view in views for label in labels), key=lambda pair: pair[0])
    # The words of a record may sound like anything, an order too, so its tool's pattern overrules them.
    if marked := [label for tool, label in zip(readers, labels, strict=True) if _is_marked(text[start:end], tool)]:
        label = marked[0]
    elif odds < PLAUSIBLE:
        return found
    others = [each for each in found if each.tokens and (each.tokens[-1].end <= start or each.tokens[0].start >= end)]
    before = [token for token in tokens if token.start < start]
    owners = {each.specialist for each in others if each.in_scope and each.tokens[0].start < start}
    first = before[0].start if before and _introduces(before, owners, label.specialist) else start
    whole = [token for token in tokens if first <= token.start < end]
    pasted = Clause(whole, {each: float(each == label) for each in views[0].odds}, label.specialist, 1.0, pasted=True)
    others = [each for each in others if not first <= each.tokens[0].start < end]
    return sorted([*others, pasted], key=lambda each: each.tokens[0].start)


def _is_marked(record: str, tool: KnownTool) -> bool:
    return any(each.slot.pattern and re.search(each.slot.pattern, record) for each in tool.of_kind("request"))


def _introduces(tokens: Sequence[Token], owners: set[str], specialist: str) -> bool:
    """As "I just got this, what is going on?" does. An order, or a question for another specialist, does not."""
    words = [token.plain for token in tokens]
    about_it = owners == {specialist} or (not owners and not grammar.POINTERS.isdisjoint(words))
    orders = any(grammar.is_action(word) and before != "que" for before, word in pairwise(["", *words]))
    return about_it and not orders
