"""Choosing a request's tool: among the likeliest, the one that accounts best for its words and files."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

from intake_desk import Attachment, Text
from intake_desk_service.models.builtin import wording
from intake_desk_service.models.builtin.learning.lessons import FILLER, OUTSIDE, Label
from intake_desk_service.models.builtin.planning import following
from intake_desk_service.models.builtin.planning.following import Given
from intake_desk_service.models.builtin.planning.threads import leans_on_earlier
from intake_desk_service.models.builtin.reading.orders import Mood
from intake_desk_service.models.builtin.reading.passage import Passage
from intake_desk_service.models.builtin.reading.reader import Reading, read
from intake_desk_service.models.builtin.reading.tools import KnownTool
from intake_desk_service.models.builtin.routing.router import PLAUSIBLE, STANDS_ALONE, TELLING
from intake_desk_service.models.builtin.routing.scorer import LIKELY, Clause, Scorer
from intake_desk_service.models.builtin.text import grammar
from intake_desk_service.models.builtin.text.lexicon import FUNCTION_WORDS
from intake_desk_service.models.builtin.text.sentences import asks
from intake_desk_service.models.builtin.text.tokens import Token, fold

MOST_CANDIDATES = 4
LEAST_SHARE = 0.02
"""Of the likeliest tool's probability, for another to be tried."""
LEAST_SHARE_IN_DOUBT = 0.004
SURE = 0.55
SETTLED = 0.85

# What each thing adds to the logarithm of a tool's probability.
LEFTOVER = -1.2
VALUE_LEFT = -1.5
WORD_APPLIED = 0.5
UNKNOWN_NAME = -1.0
UNKNOWN_WORD = -0.35
MISSING = -0.7
KNOWN_NAME = 0.7
NAMED_TOOL = 0.6
UNUSED_FILES = -4.0
ORDERED = 1.5
NOT_ORDERED = -3.5
FOREIGN = -3.0
CONTINUES = 1.0
SAME_FILES = 1.5
STRANGE_WORD = 4
"""How much each word that the tool does not know multiplies the odds of a request that is out of scope."""


@dataclass(frozen=True)
class Choice:
    specialist: str
    reading: Reading | None
    """None for a specialist that reads the words itself."""
    why: Text
    probability: float = 1.0
    repeats: Given | None = None
    """The earlier call that it only changes a value of."""


@dataclass(frozen=True)
class Chooser:
    scorer: Scorer
    earlier: Sequence[Given]
    """The calls of the turn before, the last first."""
    last_specialist: str | None
    only: str | None
    """The specialist that the request was put to, if it was."""

    def choose(self, clause: Clause, passage: Passage, alone: bool) -> Choice | None:
        """None if it is for no specialist. `alone` says that the message has no other request."""
        if clause.pasted and self.only in (None, clause.specialist) and (tool := self.scorer.likeliest(clause)):
            return Choice(tool.specialist, read(tool, passage), wording.LIKE_ITS_EXAMPLES)
        if choice := self._withdrawal(passage) or (self._elliptic(clause, passage) if alone else None):
            return choice
        fresh = passage.around.fresh
        about_files = bool(fresh) and (alone or not grammar.POINTERS.isdisjoint(passage.words))
        if about_files and not (clause.in_scope and clause.confidence >= PLAUSIBLE) and not _is_plainly_outside(clause):
            clause = self._with_file(clause, fresh[0])
        clause = self._without_names(clause, passage)
        specialist = self._specialist(clause, passage)
        if specialist and not self.scorer.reads_for(specialist):
            return Choice(specialist, None, wording.LIKE_ITS_EXAMPLES, clause.odds_of(specialist))
        readers = self._readers(clause, passage) if about_files and not _is_plainly_outside(clause) else []
        tools = [*self._likeliest(clause, specialist), *readers] if specialist else readers
        readings = [read(tool, passage) for tool in tools[:1]]
        ordered = any(each.orders and each.orders.is_named_in(clause.tokens) for each in tools if each is not tools[0])
        if readings and (ordered or not _is_settled(readings[0], clause, about_files)):
            readings += [read(tool, passage) for tool in list(dict.fromkeys(tools))[1:]]
        if asks(clause.tokens) and any(each.mood is None and each.form.values for each in readings):
            readings = [each for each in readings if each.mood is not Mood.TALK]
        if not readings:
            return None
        best = max(readings, key=lambda each: self._score(each, clause, about_files))
        if (
            best.mood is None
            and (best.left or best.form.unsure or best.form.missing or clause.odds[_label(best.tool)] < SURE)
            and not _is_settled(best, clause, about_files)
        ):
            readings += [read(tool, passage) for tool in self._next_likeliest(clause, best, tools)]
            best = max(readings, key=lambda each: self._score(each, clause, about_files))
        if not self.only and self._is_another_subject(best, clause):
            return None
        probability = clause.odds[_label(best.tool)]
        in_doubt = probability < (TELLING if best.unexplained >= best.explained else SURE) and not best.tool.is_sparse
        if best.mood is None and best.unexplained and in_doubt:
            best = read(best.tool, passage, strict=True)
        by_file = best.tool in readers and probability < 0.3
        return Choice(
            best.tool.specialist, best, wording.READS_THE_FILE if by_file else wording.LIKE_ITS_EXAMPLES, probability
        )

    def for_file(self, clause: Clause, passage: Passage) -> Choice | None:
        """The read for the passage's one attachment, which the request's own tool could not take."""
        clause = self._with_file(clause, passage.around.fresh[0])
        readings = [read(tool, passage) for tool in self._readers(clause, passage) if not tool.orders]
        best = max(readings, key=lambda each: self._score(each, clause, True), default=None)
        return Choice(best.tool.specialist, best, wording.READS_THE_FILE) if best and not best.form.missing else None

    def _is_another_subject(self, reading: Reading, clause: Clause) -> bool:
        """Whether it only shares a word with the tool: "a better work-life balance"."""
        form, passage = reading.form, reading.form.passage
        coded = any(map(self._is_a_value, passage.tokens)) or bool(passage.mentions(reading.tool.specialist))
        coded = coded or any(each.has_unit for each in passage.amounts)
        if reading.tool.takes_whole_request or (
            reading.tool.is_sparse and clause.specialist == reading.tool.specialist
        ):
            return False
        currencies = {each.name for each in reading.tool.of_kind("currency")}
        topics = [at for at, word in enumerate(passage.words) if word.isalnum() and not grammar.is_light(word)]
        if form.values and form.values.keys() <= currencies and form.used.issuperset(topics):
            return True  # "How much is that in pounds?" asks for a conversion.
        if not (reading.explained or form.values) and clause.odds[_label(reading.tool)] < LIKELY:
            return True
        if coded or form.files or reading.mood is Mood.ORDER or reading.tool.specialist == self.last_specialist:
            return False
        odds = clause.odds_of(reading.tool.specialist)
        mostly_strange = reading.strange > reading.explained + 1 and odds < TELLING
        return mostly_strange or clause.odds_of(OUTSIDE) * STRANGE_WORD ** min(reading.strange, 10) > odds

    def _is_a_value(self, token: Token) -> bool:
        if token.kind == "id":
            return not all(map(self.scorer.classifier.has_word, token.plain.split("-"))) and "-" in token.plain
        return token.kind in ("file", "hex", "pair", "quote")

    def _withdrawal(self, passage: Passage) -> Choice | None:
        """After a write, words that take it back. They may repeat its words and values, and nothing else."""
        writes = [each for each in self.earlier if each.tool.orders and not each.tool.orders.withdraws]
        tool = next((each for each in self.scorer.local_tools if each.orders and each.orders.withdraws), None)
        taking_back = grammar.matched(grammar.TAKING_BACK, passage.tokens) if writes and not self.only else []
        if tool is None or not taking_back:
            return None
        reading, again = read(tool, passage), read(writes[0].tool, passage).form
        given = [value for values in writes[0].values.values() for value in values]
        same = all(value in given for values in again.values.values() for value in values)
        known = again.used if same else set()
        reading.left = [
            each
            for each in reading.left
            if not all(
                at in known or at in taking_back or _is_of(writes[0].tool, passage.tokens[at]) for at in each.positions
            )
        ]
        if any(passage.word(at) in grammar.NEGATIONS for at in taking_back):
            reading.mood = Mood.ORDER
        reading.explained += 1
        return (
            None
            if reading.is_foreign or reading.mood is Mood.TALK
            else Choice(tool.specialist, reading, wording.FOLLOWS_UP)
        )

    def _elliptic(self, clause: Clause, passage: Passage) -> Choice | None:
        if len(passage.tokens) > 16 or self.last_specialist is None:
            return None
        if not self.scorer.reads_for(self.last_specialist):
            own = sum(token.kind == "word" and token.plain not in FUNCTION_WORDS for token in passage.tokens)
            short = own <= (2 if leans_on_earlier(passage.tokens) else 0) and not passage.around.fresh
            sure = clause.specialist != FILLER and clause.confidence >= TELLING and own > 0
            return Choice(self.last_specialist, None, wording.FOLLOWS_UP) if short and not sure else None
        readings = [(read(each.tool, passage), each) for each in self.earlier]
        for reading, given in sorted(readings, key=lambda pair: len(pair[0].left)):
            if not following.is_elliptic(reading) or (passage.around.fresh and not reading.form.files):
                continue
            if reading.tool.orders is None and (other := self._for_another_name(reading, clause)):
                return Choice(other.tool.specialist, other, wording.FOLLOWS_UP)
            if reading.tool.orders is None:
                return Choice(reading.tool.specialist, reading, wording.FOLLOWS_UP, repeats=given)
            if reading.form.files and passage.around.fresh and grammar.ALSO.search(grammar.shape(passage.tokens)):
                again = Reading(reading.form, [each for each in reading.left if each.is_value], 0, 1, Mood.ORDER)
                return Choice(reading.tool.specialist, again, wording.FOLLOWS_UP)
        return None

    def _for_another_name(self, reading: Reading, clause: Clause) -> Reading | None:
        """The sibling that takes a name which this tool cannot: "and the CPU?", after the logs."""
        passage = reading.form.passage
        if all(reading.form.used.issuperset(each.positions) for each in passage.mentions(reading.tool.specialist)):
            return None
        siblings = (tool for tool in self._ranked(clause) if tool in reading.tool.siblings and not tool.orders)
        fitting = [each for tool in siblings if not (each := read(tool, passage)).left and not each.form.unsure]
        return fitting[0] if len(fitting) == 1 else None

    def _specialist(self, clause: Clause, passage: Passage) -> str | None:
        if self.only or (clause.in_scope and clause.confidence >= TELLING):
            return self.only or clause.specialist
        last = self.last_specialist
        if last and not clause.in_scope and clause.odds_of(last) > (0.1 if leans_on_earlier(passage.tokens) else 0.25):
            return last
        if clause.specialist == OUTSIDE and clause.confidence >= STANDS_ALONE:
            return None
        owners = [name for name in passage.around.names if passage.mentions(name)]
        coded = any(token.kind == "id" for token in passage.tokens)
        if len(owners) == 1 and (coded or not clause.in_scope) and clause.odds_of(owners[0]) > 0.03:
            return owners[0]
        return clause.specialist if clause.in_scope else None

    def _likeliest(self, clause: Clause, specialist: str) -> list[KnownTool]:
        """With the specialist's likeliest read, for words that turn out to order nothing."""
        ranked = self._ranked(clause)
        own = [tool for tool in ranked if tool.specialist == specialist]
        least = LEAST_SHARE * clause.odds[_label(own[0])]
        rivals = ranked if specialist == clause.specialist else own
        likely = [tool for tool in rivals[:MOST_CANDIDATES] if clause.odds[_label(tool)] >= least]
        ordered = [tool for tool in ranked if tool.orders and tool.orders.is_named_in(clause.tokens)]
        reads = [tool for tool in own if not tool.orders][: bool(own[0].orders)]
        return [own[0], *likely, *ordered, *reads]

    def _next_likeliest(self, clause: Clause, best: Reading, tried: Sequence[KnownTool]) -> list[KnownTool]:
        least = LEAST_SHARE_IN_DOUBT * clause.odds[_label(best.tool)]
        near = (best.tool.specialist, self.last_specialist)
        others = [
            tool for tool in self._ranked(clause) if tool not in tried and not tool.orders and tool.specialist in near
        ]
        return [tool for tool in others[:3] if clause.odds[_label(tool)] >= least]

    def _readers(self, clause: Clause, passage: Passage) -> list[KnownTool]:
        """The likeliest tools that say that they can read an attachment."""
        around = passage.around
        able = [
            tool
            for tool in self._ranked(clause)
            if any(
                each.slot.accepts and around.accepts(each, file.id)
                for each in tool.of_kind("file")
                for file in around.fresh
            )
        ]
        return [*able[:2], *[tool for tool in able if not tool.orders][:1]]

    def _ranked(self, clause: Clause) -> list[KnownTool]:
        tools = [tool for tool in self.scorer.local_tools if self.only in (None, tool.specialist)]
        return sorted(tools, key=lambda tool: -clause.odds[_label(tool)])

    def _without_names(self, clause: Clause, passage: Passage) -> Clause:
        """Ranked again if a known name is also a word: "orders" may be a service, and says nothing of the tool."""
        for specialist in passage.around.names:
            named, favoured = self._names_in(passage, specialist)
            if not favoured and not any(token.kind == "word" and token.start in named for token in clause.tokens):
                continue
            tokens = [replace(each, kind="id", plain="-") if each.start in named else each for each in clause.tokens]
            masked = self.scorer(tokens)
            clearer = masked.specialist == specialist and masked.confidence > max(clause.odds_of(specialist), PLAUSIBLE)
            as_noun = any(passage.word(each.first - 1) in grammar.ARTICLES for each in passage.mentions(specialist))
            if clearer and (clause.specialist == specialist or (clause.confidence < TELLING and not as_noun)):
                clause = replace(masked, tokens=clause.tokens)
            if clause.specialist == specialist:
                shares = {Label(specialist, tool): p + (tool in favoured) for tool, p in masked.tools(specialist)}
                scale = clause.odds_of(specialist) / sum(shares.values())
                return replace(clause, odds={**clause.odds, **{label: scale * p for label, p in shares.items()}})
        return clause

    def _names_in(self, passage: Passage, specialist: str) -> tuple[set[int], set[str]]:
        """Where the names begin that say nothing of the tool, and the tools that alone take one, such as a metric's."""
        own = [tool for tool in self.scorer.local_tools if tool.specialist == specialist]
        named: set[int] = set()
        favoured: set[str] = set()
        for mention in passage.mentions(specialist):
            slots = {tool.name: p.slot for tool in own for p in tool.of_kind("name") if p.slot.names == mention.kind}
            if len(slots) == 1 and len(own) > MOST_CANDIDATES:
                favoured.update(slots if passage.tokens[mention.first].kind == "id" else ())
            elif not slots or not all(slot.cues for slot in slots.values()):
                named.update(passage.tokens[at].start for at in mention.positions)
        return named, favoured

    def _with_file(self, clause: Clause, attachment: Attachment) -> Clause:
        file = Token("file", "-".join(fold(attachment.name).split()), "", 0, 0)
        both = self.scorer([*clause.tokens, file])
        return both if both.in_scope or clause.specialist != FILLER else self.scorer([file])

    def _score(self, reading: Reading, clause: Clause, about_files: bool) -> float:
        form, tool = reading.form, reading.tool
        known = any(form.used.issuperset(each.positions) for each in form.passage.mentions(tool.specialist))
        subject = any(each.name in form.values for each in tool.of_kind(*following.SUBJECTS))
        continues = tool.specialist == self.last_specialist and not subject
        score = math.log(clause.odds[_label(tool)] + 1e-6)
        score += KNOWN_NAME * known + CONTINUES * continues + FOREIGN * reading.is_foreign
        if reading.mood in (None, Mood.ORDER) or (reading.mood is Mood.DOUBTFUL and not reading.left):
            score += WORD_APPLIED * min(reading.applied, 8)
        score += SAME_FILES * (
            continues and bool(tool.of_kind("file")) and any(each.reads_files for each in self.earlier)
        )
        score += NAMED_TOOL * reading.names_the_tool
        ignores_files = about_files and not form.files and not tool.may_read_attachments
        # With no other subject either, the question can only be about the file.
        score += UNUSED_FILES * ignores_files * (2 if form.missing and not tool.orders else 1)
        if reading.mood is None:
            score += LEFTOVER * min(len(reading.left), 3) + UNKNOWN_WORD * min(reading.unexplained, 4)
            score += VALUE_LEFT * any(each.is_value for each in reading.left) + UNKNOWN_NAME * bool(form.unsure)
            return score + MISSING * (bool(form.missing) and not continues)
        # What is left over in an order makes it a question, never a request for something else.
        ordered = form.order is not None
        score += ORDERED * (tool.orders is not None and tool.orders.is_named_in(form.marked))
        score += UNKNOWN_WORD * min(reading.unexplained, 4)
        spoken_of = tool.orders is not None and any(map(tool.orders.is_own_verb, form.marked))
        score += NOT_ORDERED * (reading.mood is Mood.DOUBTFUL and bool(reading.left) and not (ordered or spoken_of))
        return score + (
            NOT_ORDERED if reading.mood is Mood.TALK else ORDERED if ordered else LEFTOVER * bool(reading.left)
        )


def _is_settled(reading: Reading, clause: Clause, about_files: bool) -> bool:
    """Whether the tool is so likely, and leaves so little, that no other needs to be tried."""
    form = reading.form
    flawed = reading.left or form.missing or (about_files and not form.files) or reading.mood not in (None, Mood.ORDER)
    return not flawed and clause.odds[_label(reading.tool)] >= SETTLED


def _is_of(tool: KnownTool, token: Token) -> bool:
    return token.kind == "sign" or (
        token.kind == "word" and (grammar.is_light(token.plain) or tool.vocabulary.has(token.plain))
    )


def _is_plainly_outside(clause: Clause) -> bool:
    return clause.specialist == OUTSIDE and clause.confidence >= TELLING


def _label(tool: KnownTool) -> Label:
    return Label(tool.specialist, tool.name)
