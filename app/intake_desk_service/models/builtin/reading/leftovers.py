"""The words of a request that its tool does not account for.

A word is explained by the tool's own phrases, an argument, a cue, courtesy or background. Of the rest, a read reports
those that carry meaning. A write stops for any.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Literal

from intake_desk_service.models.builtin.learning.classifier import Classifier
from intake_desk_service.models.builtin.reading.form import Form
from intake_desk_service.models.builtin.reading.passage import Passage
from intake_desk_service.models.builtin.reading.quantities import is_deadline
from intake_desk_service.models.builtin.reading.roles import is_code
from intake_desk_service.models.builtin.reading.vocabulary import Vocabulary
from intake_desk_service.models.builtin.text import grammar
from intake_desk_service.models.builtin.text.lexicon import FUNCTION_WORDS, meaning, uninflected
from intake_desk_service.models.builtin.text.numbers import NUMBER_WORDS
from intake_desk_service.models.builtin.text.sentences import asks, is_conjoined, opens_a_path
from intake_desk_service.models.builtin.text.tokens import word_set, words_of
from intake_desk_service.models.builtin.values.amounts import currency_of
from intake_desk_service.models.builtin.values.comparisons import MILLISECONDS
from intake_desk_service.models.builtin.values.names import LEGAL_FORMS

Reason = Literal["time", "file", "action", "name", "words", "length"]

_OPENING = re.compile(f"^{grammar.OPENING.pattern}")
_ONE = word_set("this that the este esta ese esa el la")
_SHOWING = word_set("send pass forward share")
_ADDRESSING = word_set("to by via with # @ him her")
_OVERVIEWS = word_set("list table breakdown chart graph lista listado tabla desglose grafico grafica")
_PARTICLES = word_set("back off down it them that this these al ese esa este")
_DOING = word_set("haz haced haga do")
_QUESTION_WORDS = word_set("what which how who when of que cual cuanto cuanta quien cuando el la")
_LINKS = word_set("de del la of the & .")
_MAKING = word_set("open create raise file log make start put abre abreme crea levanta haz monta")
_ADJECTIVE = re.compile(r"([ai]d[oa]|al|ble|ic[oa]|iv[oa]|ente|os[oa]|ari[oa]|[^aeiou]n[oa]|er[oa])s?$|ales$")
_NO_NOUN = re.compile(r"(ly|mente|ing|[ae]ndo|isim[oa]s?)$")
_INFINITIVE = re.compile(r"[aei]r(me|se|nos|le|lo|la|les|los|las)?$")
_WITH_A_PRONOUN = re.compile(
    r"\w+ (it|them|th(at|is|ese|ose)(?= (in|on|to|into|onto)\b|$))\b(?P<place> (in|on|to|into|onto) (?!#))?"
    r"|\w{3,}[ae](se)?l[oa]s?\b"
)
_DID = word_set("lost saw heard found left took gave wrote kept bought brought forgot did love like hate")
_ARRANGING = word_set("sort group rank plot ordena agrupa")
_ONLY = grammar.RESTRICTIONS - grammar.EXCLUSIONS - {"just"}
_WHICH = word_set("which who what que cual cuales quien")
_PLACING = word_set("in en for para de del of from desde with con by por per on about sobre at")


@dataclass(frozen=True)
class Leftover:
    first: int
    last: int
    reason: Reason
    is_value: bool = False
    """A time, number, file or known name, and not only words."""

    @property
    def positions(self) -> range:
        return range(self.first, self.last + 1)


def foreign_actions(form: Form) -> list[Leftover]:
    """Each order to do what the tool does not, with all that goes with it: "and post it to #finance"."""
    passage, found = form.passage, list[Leftover]()
    for verb, piece in _openings(passage):
        if _is_foreign_verb(form, verb):
            found.append(Leftover(verb, piece[-1], "action"))
    return found


def other_questions(form: Form) -> list[Leftover]:
    """Each question after an "and" that has none of the tool's words or names, so that it lends the tool no value."""
    passage, found = form.passage, list[Leftover]()
    named = {each.first for each in passage.mentions(form.tool.specialist)}
    for piece in () if form.tool.orders else passage.pieces[1:]:
        tokens = passage.tokens[piece.start : piece.stop]
        strange = any(
            each.kind == "word" and each.written.islower() and not is_explained(form, each.plain) for each in tokens
        )
        related = any(
            at in named or at in form.used or _is_topic(form, at) or passage.tokens[at].kind in ("id", "file")
            for at in piece
        )
        if strange and not related and is_conjoined(tokens) and asks(tokens):
            found.append(Leftover(piece.start, piece[-1], "words"))
    return found


def orders_something(passage: Passage) -> bool:
    return any(grammar.is_action(passage.word(verb)) for verb, _ in _openings(passage))


def acts_on_the_answer(passage: Passage) -> bool:
    """Whether any verb, known or not, orders something done with it: "put it on a dashboard", "tuitéalo"."""
    for at, piece in _openings(passage):
        verb, tokens = passage.word(at), passage.tokens[at : piece.stop]
        if verb in _ARRANGING:
            return True
        if verb in FUNCTION_WORDS | _DID or grammar.PAST.match(verb) or asks(tokens):
            continue
        found = _WITH_A_PRONOUN.match(grammar.shape(tokens))
        if found and (found["place"] or not any(map(grammar.is_light, grammar.without_pronouns(verb)))):
            return True
    return False


def _openings(passage: Passage) -> Iterator[tuple[int, range]]:
    """Each piece, with the position of its first word that is no courtesy."""
    for piece in passage.pieces:
        lead = grammar.matched(_OPENING, passage.tokens[piece.start : piece.stop])
        for at in [at for at in piece[len(lead) and lead[-1] + 1 :] if passage.tokens[at].kind != "sign"][:1]:
            if not passage.courtesies.issuperset(
                each for each in range(at, piece.stop) if passage.word(each).isalnum()
            ):
                yield at, piece


def speaks_of_all_files(form: Form) -> bool:
    """Whether it points at the attachments in the plural or not at all, and names none."""
    passage = form.passage
    named = any(token.kind == "file" for token in passage.tokens)
    return not named and (
        _ONE.isdisjoint(passage.words) or all(map(grammar.is_light, filter(str.isalpha, passage.words)))
    )


def _is_foreign_verb(form: Form, at: int) -> bool:
    passage, tool = form.passage, form.tool
    verb, following = passage.word(at), passage.word(at + 1)
    if passage.tokens[at].kind != "word" and not grammar.is_action(verb):
        return False
    if tool.orders and (tool.orders.is_verb(verb) or at in (form.order or ())):
        return False
    if verb in _DOING and grammar.is_action(thing := passage.word(at + 1 + (following in grammar.ARTICLES))):
        return not tool.vocabulary.asks_for(thing) and not _is_a_choice(form, at + 1 + (following in grammar.ARTICLES))
    if verb in _MAKING and following in grammar.INDEFINITE:
        thing = passage.word(at + 2)
        own = (
            tool.vocabulary.has(thing) if tool.orders else tool.vocabulary.asks_for(thing) or _is_a_choice(form, at + 2)
        )
        return not (own or thing in _OVERVIEWS or (grammar.is_light(thing) and thing not in FUNCTION_WORDS))
    if following in ("of", "de", "del", ":", "number", "id", "date") or _asks_to_be_shown(passage, at):
        return False
    if not grammar.is_action(verb) and (grammar.is_light(verb) or not passage.around.is_order_verb(passage.tokens[at])):
        return False
    if any((uninflected(verb),) == phrase[:1] for each in tool.parameters for phrase in each.choices):
        return False
    if following in ("me", "us") or (verb.endswith(("me", "nos")) and verb.startswith(("avisa", "alerta", "recuerda"))):
        return True
    if following in grammar.ARTICLES and verb in words_of(tool.name)[1:]:
        return True  # The tool's noun, used as a verb: "page the on-call".
    on_a_name = any(each.first == at + 1 for each in passage.mentions(tool.specialist))
    own = any(meaning(each) in tool.vocabulary.verbs for each in grammar.without_pronouns(verb))
    # "Charge details" and "deploy times" begin with a noun.
    as_noun = verb in tool.vocabulary.words and (
        not following or (following not in FUNCTION_WORDS and tool.vocabulary.has(following))
    )
    return (on_a_name and meaning(verb) not in tool.vocabulary.topic) or not (own or as_noun)


def _asks_to_be_shown(passage: Passage, at: int) -> bool:
    """Such as "send me", "pásame", "remind me what" and "¿qué pasa?"."""
    verb, piece = passage.word(at), next(each for each in passage.pieces if at in each)
    rest = range(at + 1, piece.stop)
    if verb in ("remind", "recuerdame", "recuerdanos"):
        return not _QUESTION_WORDS.isdisjoint(passage.words[at + 1 : at + 3])
    if verb.endswith(("me", "nos")):
        return verb.startswith(("abr", "pas", "mand", "envi", "pon", "devuelv", "compart"))
    addressed = any(passage.word(each) in _ADDRESSING or passage.tokens[each].kind == "link" for each in rest)
    to_the_asker = passage.word(at + 1) in ("me", "us", "over") or not (addressed or passage.is_proper(at + 1))
    return (verb in _SHOWING and to_the_asker) or (verb == "pasa" and passage.word(at - 1) == "que")


def unexplained(form: Form) -> list[int]:
    """The positions of the plain words that nothing accounts for."""
    passage = form.passage
    skipped = form.used | passage.background | passage.courtesies
    return [
        at
        for at, token in enumerate(passage.tokens)
        if token.kind == "word" and at not in skipped and not is_explained(form, token.plain)
    ]


def is_explained(form: Form, word: str) -> bool:
    return _is_explained(form.tool.vocabulary, form.passage.around.classifier, word)


@lru_cache(maxsize=20_000)
def _is_explained(vocabulary: Vocabulary, classifier: Classifier, word: str) -> bool:
    if word in grammar.OPERATIONS:
        return vocabulary.has(word)
    if len(word) < 3 or word in grammar.RESTRICTIONS or word in grammar.CONJUNCTIONS or word in LEGAL_FORMS:
        return True
    if any(grammar.is_light(form) or vocabulary.has(form) for form in grammar.without_pronouns(word)):
        return True
    meant = None if classifier.has_word(word) else classifier.corrected(word)
    return meant is not None and (grammar.is_light(meant) or vocabulary.has(meant))


def left_by_a_read(form: Form, strict: bool = False) -> list[Leftover]:
    """When the tool is in doubt it is `strict`, and any word that it does not know may be the point."""
    passage = form.passage
    skipped = form.used | passage.background | passage.courtesies
    found = [
        each
        for each in (*values_left(form), *_exclusions(form), *_restrictions(form), *_workings(form))
        if each.first not in skipped or (each.first in passage.background and _matters_in_passing(form, each))
    ]
    found += [
        Leftover(at, at, "words") for at in range(len(passage.tokens)) if at not in skipped and _picks_some(form, at)
    ]
    found += [Leftover(at, at, "words") for at in sorted(passage.standing - skipped)]
    taken = {at for each in found for at in each.positions}
    for run in _runs(form, [at for at in unexplained(form) if at not in taken]):
        if reason := _meaning_of(form, run) or ("words" if strict and not passage.is_proper(run.start) else None):
            found.append(Leftover(run[0], run[-1], reason))
    for piece in passage.pieces[1:]:
        if _is_another_request(form, piece, {at for each in found for at in each.positions}):
            found = [*(each for each in found if each.first not in piece), Leftover(piece.start, piece[-1], "words")]
    return found


def _is_another_request(form: Form, piece: range, left: set[int]) -> bool:
    """Whether it asks for something after an "and", in words of which the tool knows none."""
    passage = form.passage
    tokens = passage.tokens[piece.start : piece.stop]
    if not (form.used | passage.background).isdisjoint(piece) or any(
        _is_topic(form, at) for at in piece if at not in left
    ):
        return False
    strange = not set(unexplained(form)).isdisjoint(piece)
    verbal = asks(tokens) or any(
        token.plain.endswith(("lo", "los", "la", "las")) and len(token.plain) > 5 for token in tokens[:2]
    )
    listed = len(tokens) > 2 and tokens[1].plain in _ONE and strange and not grammar.is_statement(tokens)
    return is_conjoined(tokens) and (verbal or listed) and (strange or not left.isdisjoint(piece))


def _picks_some(form: Form, at: int) -> bool:
    word, spanish = form.passage.word(at), form.passage.around.language == "es"
    noun = at - 1 if spanish else at + 1
    if word not in grammar.QUALITIES or not form.passage.word(noun).endswith("s") or not _is_topic(form, noun):
        return False
    return not form.tool.vocabulary.has(word)


def _matters_in_passing(form: Form, left: Leftover) -> bool:
    token = form.passage.tokens[left.first]
    return token.kind == "file" or (form.passage.asks_vaguely and token.kind in ("id", "pair", "hex"))


def values_left(form: Form) -> Iterator[Leftover]:
    """Times, numbers, names and files always carry meaning."""
    passage, vocabulary = form.passage, form.tool.vocabulary
    spans = [(each.first, each.last) for each in passage.comparisons]
    spans += [(each.first, each.last) for each in passage.amounts if each.has_unit]
    spans += [
        (each.first, each.last)
        for each in passage.mentions(form.tool.specialist)
        if each.last > each.first or not vocabulary.has(passage.word(each.first)) or form.is_excluded(each.first)
    ]
    covered = set(form.used)
    for first, last in spans:
        if covered.isdisjoint(range(first, last + 1)):
            covered.update(range(first, last + 1))
            yield Leftover(first, last, "words", True)
    for at, token in enumerate(passage.tokens):
        if at in covered or vocabulary.has_term(token):
            continue
        if token.kind == "time":
            if not grammar.is_today(token) and not is_deadline(form, at):
                yield Leftover(at, at, "time", True)
        elif token.kind in ("file", "link", "quote", "pair") or (is_code(token) and not _is_a_compound(form, at)):
            yield Leftover(at, at, "file" if token.kind == "file" else "words", True)
        elif token.kind == "word" and opens_a_path(passage.tokens, at - 1):
            yield Leftover(at - 1, at, "words", True)
        elif _is_a_number(form, at) or (currency_of(token) and passage.word(at - 1) in ("in", "en", "a", "to")):
            yield Leftover(at, at + (passage.word(at + 1) in MILLISECONDS), "words", True)


def _is_a_compound(form: Form, at: int) -> bool:
    """Such as "year-end", whose parts are all explained."""
    parts = words_of(form.passage.word(at))
    return not form.tool.orders and all(part.isalpha() and grammar.is_light(part) for part in parts)


def _is_a_number(form: Form, at: int) -> bool:
    passage, word = form.passage, form.passage.word(at)
    if passage.tokens[at].kind != "number" and (word not in NUMBER_WORDS or word in FUNCTION_WORDS or word == "once"):
        return False
    if str(NUMBER_WORDS.get(word, word)) == str(len(form.files)) or (at < 2 and passage.word(at + 1) == ")"):
        return False
    if form.tool.orders:
        return True
    # "It takes six seconds" describes, and "two things" announces.
    timed = passage.word(at + 1) in MILLISECONDS and MILLISECONDS[passage.word(at + 1)] <= 1000
    return not timed and NUMBER_WORDS.get(word) != 2


def _exclusions(form: Form) -> Iterator[Leftover]:
    """What is ruled out, unless the tool's own phrases rule out the same."""
    passage = form.passage
    for piece in passage.pieces:
        for at in (at for at in piece if passage.rules_out(at) or passage.word(at) in ("not", "no")):
            after = [each for each in range(at + 1, piece.stop) if passage.tokens[each].kind != "sign"][:4]
            telling = [each for each in after if each not in form.used and not grammar.is_light(passage.word(each))]
            if passage.word(at) in ("not", "no"):
                telling = [each for each in telling if _is_a_choice(form, each)]
            if telling and form.tool.vocabulary.excluded.isdisjoint(meaning(passage.word(each)) for each in telling):
                yield Leftover(at, telling[-1], "words")


def _restrictions(form: Form) -> Iterator[Leftover]:
    """An "only" from which no argument came, whether or not the tool has the words after it."""
    passage = form.passage
    for piece in passage.pieces[1:]:
        for at in (at for at in piece[:3] if passage.word(at) in _ONLY):
            rest = range(at + 1, piece.stop)
            words = [each for each in rest if passage.word(each).isalpha() and passage.word(each) not in FUNCTION_WORDS]
            says_why = passage.word(at + 1) in ("para", "por", "to") or asks(passage.tokens[at : piece.stop])
            wanted = any(form.tool.vocabulary.asks_for(passage.word(each)) for each in words)
            if words and form.used.isdisjoint(rest) and not (says_why or wanted):
                yield Leftover(at, words[-1], "words")


def _workings(form: Form) -> Iterator[Leftover]:
    """What asks to rank, to compare with another time or name, or to work something out from several calls."""
    passage, vocabulary = form.passage, form.tool.vocabulary
    several = any(len(form.values.get(each.name, ())) > 1 for each in form.tool.parameters if not each.is_list)
    named = {each.first for each in passage.mentions(form.tool.specialist)}
    for piece in passage.pieces:
        for at in (at for at in piece if at not in passage.compared):
            word, after = passage.word(at), range(at + 1, min(at + 5, piece.stop))
            others = [each for each in after if each in named or passage.tokens[each].kind == "time"]
            against = word == "than" or (
                word == "que" and not grammar.DEGREES.isdisjoint(passage.words[max(at - 3, 0) : at])
            )
            if against and others and not vocabulary.has("compare"):
                yield Leftover(at - (at - 1 not in form.used), others[0], "words")
            elif several and word in grammar.COMBINING and not form.files:
                yield Leftover(at, at + (passage.word(at + 1) == "up"), "words")
            elif word in grammar.SUPERLATIVES and not (
                vocabulary.ranks or _WHICH.isdisjoint(passage.words[piece.start : at])
            ):
                yield Leftover(at, at + (at + 1 in piece and passage.word(at + 1).isalpha()), "words")


def _is_a_choice(form: Form, at: int) -> bool:
    word = form.passage.word(at)
    return any(
        len(phrase) == 1 and word.startswith(phrase[0]) for each in form.tool.parameters for phrase in each.choices
    )


def _runs(form: Form, positions: Iterable[int]) -> list[range]:
    """Neighbours belong together, and so do the capitalised words of one name."""
    passage, runs = form.passage, list[range]()
    for at in positions:
        if runs and at < runs[-1].stop:
            continue
        first = last = at
        if passage.is_proper(at):
            while passage.is_proper(first - 1) and first - 1 not in form.used:
                first -= 1
            while step := next((each for each in (1, 2, 3) if _name_goes_on(form, last, each)), 0):
                last += step
        joins = runs and runs[-1].stop == first and passage.is_proper(first) == passage.is_proper(first - 1)
        runs[-1:] = [range(runs[-1].start, last + 1)] if joins else [*runs[-1:], range(first, last + 1)]
    return runs


def _name_goes_on(form: Form, last: int, step: int) -> bool:
    passage = form.passage
    linked = _LINKS.issuperset(passage.words[last + 1 : last + step])
    return linked and passage.is_proper(last + step) and last + step not in form.used


def _meaning_of(form: Form, run: range) -> Reason | None:
    """By where the words stand: "name" where a name would, "words" where a filter would, and otherwise nothing."""
    passage, tool, word = form.passage, form.tool, form.passage.word
    words, start = [word(at) for at in run], run.start - 1
    while word(start) in grammar.ARTICLES - {"a"} or word(start) in ("all", "todos", "todas"):
        start -= 1
    before, after = word(start), word(run.stop)
    nouns = {noun for each in tool.of_kind("name") for noun in each.nouns}
    if (
        any(each in grammar.OPERATIONS or tool.is_for_a_sibling(each) for each in words)
        or before in grammar.RESTRICTIONS
    ):
        return "words"
    if any(at == run.start for at, _ in _openings(passage)) and _has_an_object(passage, run.start):
        return "words"
    if passage.is_proper(run.start):
        greeted = before in grammar.GREETINGS or (before == "," and not after.isalnum())
        return None if greeted else "name"
    if (
        (meaning(after) in nouns and not after.endswith("s"))
        or words[-1].endswith("'s")
        or word(run.start - 1) in ("#", "@")
    ):
        return "name"
    if _NO_NOUN.search(words[0]) and before not in _PLACING and not _is_topic(form, run.stop):
        return None
    if before in _PLACING or (meaning(before) in nouns and not before.endswith("s")):
        verbal = before in ("para", "de", "por") and _INFINITIVE.search(words[0])
        return None if verbal else "words" if before in ("by", "per", "por", "with", "con") else "name"
    if before in grammar.COPULAS | {"does", "did"} and (_is_topic(form, run.stop) or after in ("so", "tan", "still")):
        return "name"
    ends = run.stop >= len(passage.tokens) or passage.tokens[run.stop].kind in ("sign", "time")
    if passage.around.language == "es":
        if _is_topic(form, run.start - 1) and (_ADJECTIVE.search(words[0]) or words[0][-1] == before[-1] == "s"):
            return "words"
        if _is_topic(form, start) and ends:
            return "name"
    elif (
        _is_topic(form, run.stop) and run.start - 1 not in form.used and before not in grammar.SUBJECTS | {"you", "to"}
    ):
        return "name" if len(passage.tokens) <= 3 else "words"
    elif _is_topic(form, run.start - 1) and (words[0].endswith("ed") or len(passage.tokens) <= 3):
        return "words" if words[0].endswith("ed") else "name"
    return "words" if before in grammar.COPULAS and ends else None


def _has_an_object(passage: Passage, verb: int) -> bool:
    """Whether an unknown word opens an order: "claw back the payment". One with "me" asks to be shown something."""
    following = passage.word(verb + 1)
    acts_on = following in grammar.ARTICLES or following in _PARTICLES
    return (
        acts_on
        and not passage.word(verb).endswith(("me", "nos"))
        and passage.word(verb - 1) not in ("que", "me", "nos")
    )


def _is_topic(form: Form, at: int) -> bool:
    word = form.passage.word(at)
    return word.isalpha() and not grammar.is_light(word) and form.tool.vocabulary.has(word)


def joined(form: Form, leftovers: Sequence[Leftover]) -> list[Leftover]:
    """In order, each with the preposition before it, and as one where only small words part them."""
    passage, found = form.passage, list[Leftover]()
    leading = grammar.PREPOSITIONS | grammar.ARTICLES | grammar.RESTRICTIONS | {"not", "#", "@"}
    for each in sorted(leftovers, key=lambda each: each.first):
        first = each.first
        while each.reason != "action" and passage.word(first - 1) in leading and first - 1 not in form.used:
            first -= 1
        between = range(found[-1].last + 1, first) if found else None
        if between is not None and all(passage.word(at) in FUNCTION_WORDS and at not in form.used for at in between):
            is_value = found[-1].is_value and each.is_value
            found[-1] = replace(found[-1], last=max(found[-1].last, each.last), is_value=is_value)
        else:
            found.append(replace(each, first=first))
    return found
