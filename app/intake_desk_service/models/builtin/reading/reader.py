"""Reading a passage as a call of one tool."""

from dataclasses import dataclass

from intake_desk_service.models.builtin import wording
from intake_desk_service.models.builtin.reading import files, leftovers, phrases, quantities, roles
from intake_desk_service.models.builtin.reading.form import Form
from intake_desk_service.models.builtin.reading.hedges import left_by_a_write
from intake_desk_service.models.builtin.reading.leftovers import Leftover
from intake_desk_service.models.builtin.reading.orders import Mood, Orders
from intake_desk_service.models.builtin.reading.parameters import Parameter
from intake_desk_service.models.builtin.reading.passage import Passage
from intake_desk_service.models.builtin.reading.tools import KnownTool
from intake_desk_service.models.builtin.text import grammar
from intake_desk_service.models.builtin.text.lexicon import FUNCTION_WORDS, meaning
from intake_desk_service.models.builtin.text.sentences import asks, is_conjoined
from intake_desk_service.models.builtin.values.names import Mention

LONGEST_REQUEST = 250
"""In tokens. It bounds the time that reading one takes."""


@dataclass(eq=False)
class Reading:
    form: Form
    left: list[Leftover]
    unexplained: int
    """How many plain words the tool does not know, whether or not they carry meaning."""
    explained: int
    """How many of the words that carry a topic are in its phrases."""
    mood: Mood | None
    """None for a read."""

    @property
    def tool(self) -> KnownTool:
        return self.form.tool

    @property
    def names_the_tool(self) -> bool:
        """Whether it has the word that sets the tool's name apart from its siblings'."""
        passage = self.form.passage
        said = (passage.word(at) for at, token in enumerate(passage.tokens) if token.kind == "word")
        meant = (
            word if passage.around.classifier.knows(word) else passage.around.classifier.corrected(word)
            for word in said
        )
        return not self.tool.own_words.isdisjoint(meaning(word) for word in meant if word)

    @property
    def applied(self) -> int:
        """How many of the words that carry meaning went into arguments, and not only for where they stand."""
        form = self.form
        acts = {at for each in self.left for at in each.positions}
        tokens = (form.passage.tokens[at] for at in form.used - form.unsure - acts)
        return sum(token.kind not in ("sign", "time") and token.plain not in FUNCTION_WORDS for token in tokens)

    @property
    def strange(self) -> int:
        """How many words the tool does not know, with those that it took for a name or a text."""
        passage = self.form.passage
        named = {
            at
            for at in self.form.used
            if passage.is_proper(at) and (passage.is_proper(at - 1) or passage.is_proper(at + 1))
        }
        words = [
            token.plain
            for at, token in enumerate(passage.tokens)
            if token.kind == "word" and at not in passage.background | named
        ]
        words += [word for token in passage.tokens if token.kind == "id" for word in token.plain.split("-")]
        return sum(not leftovers.is_explained(self.form, word) for word in words)

    @property
    def is_foreign(self) -> bool:
        """Whether all that it asks for is something that the tool does not do."""
        form, passage = self.form, self.form.passage
        if any(each.reason == "length" for each in self.left):
            return True
        if acts := [each for each in self.left if each.reason == "action"]:
            rest = [piece for piece in passage.pieces if all(each.first not in piece for each in acts)]
            return form.order is None and not any(self._asks_for_the_tool(piece, acts[0].first) for piece in rest)
        if self.tool.orders and self._orders_something_else(self.tool.orders):
            return True
        return not self.explained and self.unexplained > 0 and not form.values

    def _asks_for_the_tool(self, piece: range, action: int) -> bool:
        tokens = self.form.passage.tokens[piece.start : piece.stop]
        topical = any(_tells(self.tool, token.plain) and self.tool.vocabulary.has(token.plain) for token in tokens)
        return (topical or not self.form.used.isdisjoint(piece)) and (
            piece.start < action or is_conjoined(tokens) or asks(tokens)
        )

    def _orders_something_else(self, orders: Orders) -> bool:
        """With a verb that the tool shares: "cancel my gym", "create a dashboard", "return the payment"."""
        form, tokens = self.form, self.form.passage.tokens
        if orders.withdraws:
            takes_back = grammar.TAKING_BACK.search(grammar.shape(tokens)) or any(map(orders.is_own_verb, tokens))
            return not takes_back or any(each.reason != "time" for each in self.left)
        if form.order is None:
            return not form.values and self.explained <= 1 and self.unexplained > 0
        verb, after = tokens[form.order[-1]], form.passage.word(form.order.stop)
        if orders.moves_an_amount and orders.is_own_verb(verb):
            return False
        thing = [
            at for each in self.left if each.first == form.order.stop and not each.is_value for at in each.positions
        ]
        if thing and not orders.is_own_verb(verb) and any(orders.is_own_verb(tokens[at]) for at in thing):
            return True
        priced = any(each.name in (*form.values, *form.problems) for each in form.tool.of_kind("micros"))
        if thing and not priced and (after in grammar.INDEFINITE or not (self.applied or form.files)):
            return self.explained <= 1 or after in grammar.INDEFINITE
        passed_on = after in ("it", "them") or verb.plain.endswith(("lo", "la", "los", "las"))
        known = form.passage.mentions(form.tool.specialist) or any(
            each.name in form.values for each in form.tool.of_kind("identifier")
        )
        names_nobody = not (priced or known or any(token.kind == "id" for token in tokens))
        return orders.moves_an_amount and passed_on and names_nobody and grammar.is_action(verb.plain)


def read(tool: KnownTool, passage: Passage, asked: str | None = None, strict: bool = False) -> Reading:
    """`asked` names the parameter that the passage replies to a question about."""
    form = Form(tool, passage, asked)
    mood = tool.orders.mood(form.marked) if tool.orders else None
    for parameter in tool.of_kind("request"):
        form.take(parameter, passage.verbatim)
    if tool.takes_whole_request:
        around = [] if tool.is_sparse else _actions_around(form)
        if len(tool.parameters) > 1 and len(passage.tokens) <= LONGEST_REQUEST:
            _fill(form)
        return Reading(form, around, 0, 1, mood)
    if len(passage.tokens) > LONGEST_REQUEST:
        return Reading(form, [Leftover(0, len(passage.tokens) - 1, "length")], 0, 0, mood)
    actions: list[Leftover] = []
    for find in (leftovers.foreign_actions, leftovers.other_questions):
        actions += find(form)
        form.used.update(at for each in actions for at in each.positions)
    outside = set(form.used)
    _fill(form)
    if attachments := [] if form.files else passage.around.fresh:
        files.attach(form, [each.id for each in attachments])
    _take_unknown_names(form)
    if form.files:
        _take_plural(form)
    if tool.orders:
        _ask_about_rivals(form)
    left = left_by_a_write(form, tool.orders) if tool.orders else leftovers.left_by_a_read(form, strict)
    words = [token.plain for at, token in enumerate(passage.tokens) if token.kind == "word" and at not in outside]
    explained = sum(
        word not in FUNCTION_WORDS and leftovers.is_explained(form, word) and _tells(tool, word) for word in words
    )
    return Reading(form, leftovers.joined(form, [*actions, *left]), len(leftovers.unexplained(form)), explained, mood)


def _actions_around(form: Form) -> list[Leftover]:
    """In a pasted text only the first and last lines are the person's own, and not a last one of JSON or fields."""
    passage = form.passage
    first, last = passage.text.find("\n"), passage.text.rfind("\n")
    if last >= 0 and any(mark in passage.text[last:] for mark in "{="):
        last = len(passage.text)
    return [each for each in leftovers.foreign_actions(form) if not first < passage.tokens[each.first].start < last]


def _tells(tool: KnownTool, word: str) -> bool:
    return not grammar.is_light(word) or (tool.vocabulary.has(word) and word not in grammar.POINTERS)


def _fill(form: Form) -> None:
    """What is surest of its own words goes first."""
    files.read_named_files(form)
    quantities.read_times(form)
    quantities.read_comparisons(form)
    roles.read_cued_codes(form)
    phrases.read_marked_text(form)
    quantities.read_amounts(form)
    roles.read_names(form)
    phrases.read_choices(form)
    quantities.read_currencies(form)
    quantities.read_numbers(form)
    for parameter in form.empty("link")[:1]:
        for at in form.free("link"):
            form.take(parameter, form.passage.tokens[at].written, [at])
    phrases.read_remaining_text(form)


def _take_unknown_names(form: Form) -> None:
    """Words that stand where a name would are given as one, for the tool to say whether it knows it."""
    passage = form.passage
    searches = _searches(form)
    if not form.empty("name") and not searches:
        return
    found = [
        each for each in leftovers.left_by_a_read(form) if each.reason == "name" and not form.is_excluded(each.first)
    ]
    if form.asked and not found and not form.values:
        found = [Leftover(run[0], run[-1], "name")] if len(run := _bare_words(form)) in range(1, 6) else []
    for each in sorted(found, key=lambda each: not passage.is_proper(each.first)):
        parameter = _taker(form, each)
        if searches and not form.missing and not (parameter and parameter.slot.cues):
            form.take(searches.pop(), passage.written(each.first, each.last), each.positions)
            form.unsure.update(each.positions)
        elif parameter:
            last = roles.with_legal_form(form, each.last)
            name = passage.written(each.first, last).removesuffix("'s")
            exact = passage.is_proper(each.first) or parameter.name == form.asked
            roles.take_name(form, parameter, Mention(name, None, each.first, last, exact))


def _take_plural(form: Form) -> None:
    """Things that the tool has no word for are what to search for: "how much were the bank fees?"."""
    word = form.passage.word
    for at in leftovers.unexplained(form):
        introduced = word(at - 1) in grammar.ARTICLES or form.tool.vocabulary.has(word(at - 1))
        if introduced and word(at).endswith("s") and not form.missing and not form.is_excluded(at):
            for parameter in _searches(form)[:1]:
                form.take(parameter, form.passage.written(at, at), [at])


def _searches(form: Form) -> list[Parameter]:
    denied = not grammar.NEGATIONS.isdisjoint(form.passage.words)
    return [each for each in form.empty("text") if each.slot.names and not denied]


def _taker(form: Form, words: Leftover) -> Parameter | None:
    empty = [each for each in form.empty("name") if not (each.slot.pattern and each.declared)]
    after = (form.passage.word(words.last + 1),)
    if trailed := [each for each in empty if after in each.trailing_cues]:
        return trailed[0]
    cued = form.cue_before(words.first, form.tool.of_kind("name"))
    if cued and (cued[0].slot.cues or not cued[0].required):
        proper = form.passage.is_proper(words.first)
        return cued[0] if cued[0] in empty and (proper or cued[0].is_needed or not cued[0].declared) else None
    open_ = [each for each in empty if roles.is_open_to_any_name(form, each)]
    return next((each for each in open_ if not each.slot.cues or each.name == form.asked), None)


def _bare_words(form: Form) -> list[int]:
    tokens = form.passage.tokens
    if any(token.plain in grammar.NEGATIONS or token.plain == "?" for token in tokens):
        return []
    words = [at for at in form.free("word", "number", "hex") if tokens[at].plain not in FUNCTION_WORDS]
    capitalised = [at for at in words if tokens[at].written.istitle() and not grammar.GO_AHEAD.match(tokens[at].plain)]
    return [at for at in words if not grammar.is_light(tokens[at].plain)] or capitalised


def _ask_about_rivals(form: Form) -> None:
    """A write is made once for each of several files, references or numbers, but never for each of two names."""
    typed_amount = any(each.name in form.values for each in form.tool.of_kind("micros"))
    for parameter in form.tool.parameters:
        values = form.values.get(parameter.name, [])
        repeatable = parameter.kind in ("file", "identifier", "integer") and not typed_amount
        if len(values) > 1 and not parameter.is_list and not repeatable:
            names = {each.id: each.name for each in form.passage.around.attachments}
            options = [names.get(str(each), str(each)) for each in form.values.pop(parameter.name)]
            form.problems[parameter.name] = wording.which_of(options, form.passage.around.language)
