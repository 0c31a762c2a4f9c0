"""Finding the requests in a text, and the specialist that each is for."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from intake_desk_service.models.builtin.learning.lessons import FILLER, OUTSIDE
from intake_desk_service.models.builtin.reading.orders import Mood
from intake_desk_service.models.builtin.routing.scorer import Clause, Scorer
from intake_desk_service.models.builtin.text.grammar import LEAD, shape
from intake_desk_service.models.builtin.text.lexicon import FUNCTION_WORDS
from intake_desk_service.models.builtin.text.sentences import (
    Piece,
    asks,
    is_conjoined,
    item_starts,
    sentences_of,
    unnumbered,
)
from intake_desk_service.models.builtin.text.tokens import Token

PLAUSIBLE = 0.55
"""The probability from which a question or an instruction is a request of its own."""
STANDS_ALONE = 0.72
"""From which any part of a sentence is."""
TELLING = 0.9
"""From which even a remark beside another request is."""
BRIEF = 3
"""In a message of more sentences, a remark is background however telling it is."""


@dataclass(frozen=True)
class _Part:
    clause: Clause
    asks: bool


class Router:
    def __init__(self, scorer: Scorer) -> None:
        self.scorer = scorer

    def read(self, text: str, sentences: Sequence[Sequence[Piece]]) -> list[Clause]:
        """The requests in a text, in order, those out of scope too. Greetings and background are left out."""
        listed = item_starts(text)
        parts: list[_Part] = []
        for sentence in sentences:
            if sentence[0][0].start in listed:
                items = self._parts(unnumbered(sentence))
                parts += [each if _is_labelled(each.clause) else replace(each, asks=True) for each in items]
            else:
                parts += self._parts(sentence)
        parts = self._with_details(parts)
        clauses = self._requests(parts, brief=len(sentences) <= BRIEF)
        if len(clauses) > 1:
            wanted = [each for each in clauses if not self._is_aside(each)]
            clauses = wanted if any(each.in_scope for each in wanted) else clauses
        return clauses

    def passes_over(self, text: str, clauses: Sequence[Clause]) -> bool:
        """Whether some part of the text may ask for more than these clauses were taken to."""
        owners = {token.start: each.specialist for each in clauses for token in each.tokens}
        for piece in (piece for sentence in sentences_of(text) for piece in sentence):
            part = self.scorer(piece)
            if self.scorer.is_order(part):
                return True
            if part.specialist not in (FILLER, owners.get(piece[0].start)) and _has_words(piece):
                return True
        return False

    def _parts(self, sentence: Sequence[Piece]) -> list[_Part]:
        """The sentence whole, or in parts if more than one of them is a request by itself."""
        whole = self.scorer(_tokens(sentence))
        questioning = whole.tokens[-1].plain == "?"
        sentence = self._keyword_halves(sentence[0]) if len(sentence) == 1 else sentence
        starts, anchors = self._anchors(sentence, whole) if len(sentence) > 1 else ([], [])
        wanted = [each for each in anchors if each.in_scope]
        overruled = whole.specialist == OUTSIDE and all(each.confidence < whole.confidence - 0.1 for each in wanted)
        # "The lift is stuck, who do I call?" is one question, whatever its first half sounds like.
        asked = [each for each in anchors if asks(each.tokens)]
        beside = asked and all(each.specialist == whole.specialist == OUTSIDE and not _is_vague(each) for each in asked)
        # So is a form: "Payment: 5 USD, from A, to B".
        form = self.scorer.writing(whole) > 0.6 and not asked and not self.scorer.has_order_verb(whole.tokens)
        if not wanted or beside or form or overruled or (len(anchors) == 1 and self._keeps(whole, anchors[0])):
            return [_Part(whole, questioning or any(map(asks, sentence)) or self.scorer.is_order(whole))]
        parts: list[_Part] = []
        for anchor, start, end in zip(anchors, starts, [*starts[1:], len(sentence)], strict=True):
            clause = self.scorer(_tokens(sentence[start:end]))
            if not self._keeps(clause, anchor):
                clause = replace(anchor, tokens=clause.tokens)
            clause = replace(clause, confidence=max(clause.confidence, anchor.confidence))
            # "Tell me A, B and C" asks for all three. "A is down, can you check B?" asks for one.
            asking = (parts and parts[-1].asks) or any(map(asks, sentence[start:end])) or self.scorer.is_order(clause)
            unmarked = questioning and (end == len(sentence) or not any(map(asks, sentence)))
            if asking and clause.in_scope and parts and is_conjoined(sentence[start]):
                # So does "A and B, please".
                parts[-1] = replace(parts[-1], asks=parts[-1].asks or self._is_definite(parts[-1].clause))
            parts.append(_Part(clause, bool(asking or unmarked)))
        return parts

    def _is_definite(self, clause: Clause) -> bool:
        """Whether it is plainly a thing to look up: a bare keyword, or one with the name of what it is about."""
        named = len(clause.tokens) <= 2 or any(token.kind in ("id", "file") for token in clause.tokens)
        writes = self.scorer.writing(clause) > 0.1 or self.scorer.has_order_verb(clause.tokens)
        return named and clause.in_scope and clause.confidence >= TELLING and not writes

    def _keeps(self, longer: Clause, part: Clause) -> bool:
        """Whether the words around a part leave it what it was. An order's reason may sound like another request."""
        return longer.specialist == part.specialist and (self.scorer.is_order(longer) or not self.scorer.is_order(part))

    def _keyword_halves(self, piece: Piece) -> list[Piece]:
        """Two requests in bare keywords, "errors checkout balance ops-main", have nothing to cut them at."""
        if 4 <= len(piece) <= 6 and not any(token.plain in FUNCTION_WORDS for token in piece):
            for at in (at for at in range(2, len(piece) - 1) if piece[at].kind == "word"):
                halves = [self.scorer(piece[:at]), self.scorer(piece[at:])]
                apart = halves[0].specialist != halves[1].specialist and any(token.kind != "word" for token in piece)
                if apart and all(each.in_scope and each.confidence >= TELLING for each in halves):
                    return [piece[:at], piece[at:]]
        return [piece]

    def _anchors(self, sentence: Sequence[Piece], whole: Clause) -> tuple[list[int], list[Clause]]:
        """The pieces that are requests by themselves, and the piece at which each one's part begins."""
        starts: list[int] = []
        anchors: list[Clause] = []
        latest, ordering, questions = 0, False, sum(map(asks, sentence))
        for index, piece in enumerate(sentence):
            clause = self.scorer(piece)
            order = self.scorer.is_order(clause)
            coordinated = asks(piece) and questions > 1
            prompted = asks(piece) or order or is_conjoined(piece) or (index == 0 and asks(sentence[1]))
            needed = PLAUSIBLE if prompted else STANDS_ALONE
            if clause.specialist == OUTSIDE:
                needed = 1.0 if _is_vague(clause) else STANDS_ALONE if asks(piece) else TELLING
            elif whole.confidence >= TELLING and clause.specialist != whole.specialist and not (order or coordinated):
                # Weak words in a list belong to what the sentence is clearly about.
                needed = max(needed, STANDS_ALONE if any(token.kind == "id" for token in piece) else 0.85)
            # What follows an order is its detail: ", from ops-main", ", for the March invoice".
            apart = is_conjoined(piece) and (order or (self.scorer.writing(clause) < 0.25 and not _gives_a_role(piece)))
            detail = ordering and not (asks(piece) or apart)
            own = [token for token in piece if token.kind in ("word", "number") and token.plain not in FUNCTION_WORDS]
            unfinished = ordering and len(own) <= 1 and self.scorer.has_order_verb(piece)
            if detail or unfinished or clause.specialist == FILLER or clause.confidence < needed:
                continue
            if not (_has_words(piece) or order) or LEAD.fullmatch(shape(piece) + " "):
                continue
            joints = [at for at in range(latest + 1, index + 1) if is_conjoined(sentence[at])]
            starts.append(0 if not anchors else joints[-1] if joints else index)
            anchors.append(clause)
            latest, ordering = index, order
        return starts, anchors

    def _with_details(self, parts: Sequence[_Part]) -> list[_Part]:
        """Joins an order and the short lines of values under it: "From: ops-main. Amount: 5 USD."."""
        joined: list[_Part] = []
        ordering = False
        for part in parts:
            tokens = part.clause.tokens
            valued = len(tokens) <= 14 and any(token.kind in ("id", "number") for token in tokens)
            if ordering and valued and not part.asks and len(joined[-1].clause.tokens) < 100:
                order = joined[-1].clause
                joined[-1] = _Part(replace(order, tokens=[*order.tokens, *tokens]), asks=True)
            else:
                joined.append(part)
                ordering = self.scorer.is_order(part.clause)
        return joined

    def _requests(self, parts: Sequence[_Part], brief: bool) -> list[Clause]:
        if len(parts) == 1:
            return [parts[0].clause]
        asked: list[Clause] = []
        remarks: list[Clause] = []
        background: list[Clause] = []
        for part in parts:
            if not part.asks:
                background.append(part.clause)
                continue
            request, used = self._about(part.clause, background)
            if request.specialist != FILLER:
                asked.append(request)
                remarks += [each for each in background if each not in used]
                background = []
        remarks += background
        firm = [each for each in asked if each.confidence >= (PLAUSIBLE if each.in_scope else STANDS_ALONE)]
        told = [each for each in remarks if each.in_scope and each.confidence >= (TELLING if firm else PLAUSIBLE)]
        if firm:
            # A remark before a request to the same specialist, or before an order, is its background.
            last = {each.specialist: each.tokens[0].start for each in firm}
            reasons = max((each.tokens[0].start for each in firm if self.scorer.is_order(each)), default=-1)
            added = [each for each in told if each.tokens[0].start > max(reasons, last.get(each.specialist, -1))]
            added = [each for each in added if each.specialist not in last or self.scorer.writing(each) < 0.5]
            return _in_order([*firm, *(added if brief else ())])
        if told:
            surest = max(each.confidence for each in told)
            return [each for each in told if each.confidence >= min(surest, STANDS_ALONE)]
        topical = [each for each in _in_order([*asked, *remarks]) if each.specialist != FILLER]
        return [self.scorer(_tokens(each.tokens for each in topical or [part.clause for part in parts]))]

    def _about(self, request: Clause, background: Sequence[Clause]) -> tuple[Clause, Sequence[Clause]]:
        """A vague request, such as "could you look into it?", joined with what was said before it."""
        clear = request.confidence >= (STANDS_ALONE if request.in_scope else TELLING) and not _is_vague(request)
        if clear or self.scorer.is_order(request):
            return request, ()
        about = [each for each in background if each.in_scope]
        if request.in_scope:
            about = [each for each in about if self.scorer.writing(each) < 0.5]
        about = sorted(about[-5:], key=lambda each: self._fit(each, request))[-1:] or list(background[-1:])
        if not about or (request.in_scope and not about[0].in_scope):
            return request, ()
        joined = self.scorer([*about[0].tokens, *request.tokens])
        if about[0].in_scope and (_is_vague(request) or request.confidence < PLAUSIBLE):
            joined = joined if joined.specialist == about[0].specialist else replace(about[0], tokens=joined.tokens)
            return replace(joined, confidence=max(joined.confidence, about[0].confidence)), about
        if request.in_scope and joined.specialist != request.specialist:
            return request, ()
        return joined, about

    def _fit(self, remark: Clause, request: Clause) -> float:
        return self.scorer([*remark.tokens, *request.tokens]).odds_of(remark.specialist)

    def _is_aside(self, clause: Clause) -> bool:
        """Whether it only says what not to do: "Don't pay it, just tell me the total"."""
        if re.fullmatch(r"sin \w+r nada|without \w+ing anything", shape(clause.tokens)):
            return True
        orders = self.scorer.orders_for(clause)
        return orders is not None and orders.mood(clause.tokens) is Mood.FORBIDDEN


def _tokens(pieces: Iterable[Piece]) -> list[Token]:
    return [token for piece in pieces for token in piece]


def _gives_a_role(piece: Piece) -> bool:
    """As "and X as payee" does."""
    return len(piece) <= 7 and any(token.plain in ("as", "como") for token in piece[2:])


def _is_labelled(clause: Clause) -> bool:
    """Whether it is a field of a form: "- Amount: 5 USD"."""
    return any(token.plain == ":" for token in clause.tokens[:4])


def _is_vague(clause: Clause) -> bool:
    own = sum(token.kind != "sign" and token.plain not in FUNCTION_WORDS for token in clause.tokens)
    return clause.specialist == FILLER or (clause.specialist == OUTSIDE and own <= 1)


def _has_words(tokens: Sequence[Token]) -> bool:
    """A list's "and ops-main" has none of its own."""
    own = any(
        token.kind != "number" and token.plain.isalnum() and token.plain not in FUNCTION_WORDS for token in tokens
    )
    return own or (sum(token.kind == "word" for token in tokens) > 1 and asks(tokens))


def _in_order(clauses: Sequence[Clause]) -> list[Clause]:
    return sorted(clauses, key=lambda clause: clause.tokens[0].start)
