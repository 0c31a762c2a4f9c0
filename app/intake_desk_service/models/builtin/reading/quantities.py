"""Filling times, comparisons, amounts and numbers."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime, timedelta

from intake_desk_service.models.builtin import wording
from intake_desk_service.models.builtin.reading.form import Form
from intake_desk_service.models.builtin.reading.parameters import Parameter
from intake_desk_service.models.builtin.text import grammar
from intake_desk_service.models.builtin.text.lexicon import FUNCTION_WORDS, meaning
from intake_desk_service.models.builtin.text.numbers import NUMBER_WORDS, number_of
from intake_desk_service.models.builtin.text.tokens import word_set, words_of
from intake_desk_service.models.builtin.values.amounts import currency_of
from intake_desk_service.models.builtin.values.comparisons import MILLISECONDS, Comparison
from intake_desk_service.models.builtin.values.times import NoSuchDate, When, has_day, rfc3339

TIMES = ("since", "until", "at")
AROUND = timedelta(minutes=15)
"""A clock time, for a tool that takes only periods, is this much on either side of it."""
_BEING = grammar.COPULAS | word_set("has have tiene hay queda quedan")
_SOME = word_set("what which any anything que cuales algo alguno alguna")
_LIMITS = word_set("limit count top max n")
_BEFORE_A_LIMIT = word_set("top first last latest recent newest ultimos ultimas primeros primeras only solo")


def read_times(form: Form) -> None:
    passage, parameters = form.passage, form.empty(*TIMES)
    found = (
        [
            at
            for at in form.free("time")
            if not is_deadline(form, at) and at not in passage.courtesies | passage.standing
        ]
        if parameters
        else []
    )
    # "It came yesterday" sets no period for a file, and none for a write.
    in_passing = form.tool.orders or (form.tool.of_kind("file") and (passage.around.fresh or form.files))
    found = [at for at in found if at not in passage.background] or ([] if in_passing else found)
    phrases = [[at] for at in found]
    if len(found) == 2 and has_day(passage.word(found[0])) != has_day(passage.word(found[1])):
        phrases = [sorted(found, key=lambda at: has_day(passage.word(at)))]
    for positions in phrases:
        open_ = [each for each in parameters if each.name not in form.values]
        cued = [each for each in open_ if _is_cued(form, each, positions[0])]
        plain = [each for each in parameters if not each.slot.cues]
        group = cued or [each for each in plain or open_ if each in open_]
        if not group or (not cued and any(each.name in form.values for each in plain)):
            continue
        plains = [passage.word(at) for at in positions]
        said = " ".join([plains[0], *(each.removeprefix("on ") for each in plains[1:])])
        try:
            when = replace(passage.around.calendar, future=any(each.slot.future for each in group)).read(said)
        except NoSuchDate:
            form.problems[group[0].name] = wording.NO_SUCH_DATE[passage.around.language]
            form.used.update(positions)
            continue
        if said.startswith(("between", "entre")) and all(each.kind == "at" for each in group):
            continue
        if when and _take_time(form, group, when, told=positions[0] in passage.background):
            form.used.update(positions)


def is_deadline(form: Form, at: int) -> bool:
    """Whether the time says when the answer is needed: "by Friday", "para la reunión del lunes"."""
    passage = form.passage
    if form.tool.orders or any(each.slot.future for each in form.tool.of_kind(*TIMES)):
        return False
    before = [word for word in passage.words[max(at - 4, 0) : at] if word not in grammar.ARTICLES]
    occasion = passage.word(at - 1) not in FUNCTION_WORDS or passage.word(at - 1) in ("de", "del")
    purpose = occasion and any(word in ("para", "for", "before", "antes") for word in before[:-1])
    purpose = purpose and all(map(grammar.is_light, before))
    near = not any(character.isdigit() for character in passage.word(at))
    return purpose or (near and (passage.word(at).startswith("by ") or before[-1:] == ["para"]))


def _is_cued(form: Form, parameter: Parameter, at: int) -> bool:
    cue = form.says_cue(parameter, at)
    if cue is None:
        after = tuple(form.passage.words[at + 1 : at + 2])
        return bool(parameter.slot.cues) and after in parameter.cues and after[0] not in FUNCTION_WORDS
    between = form.passage.tokens[cue.stop : at]
    telling = form.passage.word(cue[-1]) not in FUNCTION_WORDS | grammar.OPERATIONS | {"against", "contra"}
    return all(token.plain in FUNCTION_WORDS or (telling and token.kind != "time") for token in between)


def _take_time(form: Form, group: Sequence[Parameter], when: When, told: bool) -> bool:
    """False if the parameters cannot hold it. A time that is only `told` in passing is never a point or ahead."""
    by_kind = {each.kind: each for each in reversed(group)}
    now, second = form.passage.around.calendar.now, timedelta(seconds=1)
    if told and ("since" not in by_kind or (when.since or when.at or now) > now):
        return False
    moments: dict[str, datetime | None] = {"since": when.since, "until": when.until, "at": when.at}
    if when.at and "at" not in by_kind:
        if when.since:
            return False
        moments = {"since": when.at - AROUND, "until": when.at + AROUND}
    elif not when.at and not by_kind.keys() & {"since", "until"}:
        if when.until is None:
            return False
        running = when.since is not None and when.since <= now < when.until and not by_kind["at"].day_only
        moments = {"at": now if running else when.until - second}
    elif when.at:
        moments = {kind: moment for kind, moment in moments.items() if kind in by_kind}
    elif "until" not in by_kind and when.until and when.until > now:
        moments["until"] = None
    if any(moment and kind not in by_kind for kind, moment in moments.items()):
        return False
    for kind, moment in moments.items():
        if moment:
            day = (moment - second * (kind == "until")).date().isoformat()
            form.take(by_kind[kind], day if by_kind[kind].day_only else rfc3339(moment))
    return True


def read_comparisons(form: Form) -> None:
    for comparison in form.passage.comparisons:
        if form.is_excluded(comparison.first) or _is_said_of_a_name(form, comparison):
            continue
        for parameter in form.empty(comparison.side):
            positions = range(comparison.first, comparison.last + 1)
            if comparison.value is None:
                _unclear_amount(form, parameter, [positions])
            elif (value := comparison.in_unit(parameter.unit)) is not None:
                form.take(parameter, value, positions)
                _take_currency(form, comparison.currency)
                break


def _is_said_of_a_name(form: Form, comparison: Comparison) -> bool:
    """Whether it asks about the named thing itself, and so filters nothing: "is X above 100?"."""
    passage = form.passage
    named = {at for each in passage.mentions(form.tool.specialist) for at in each.positions if at < comparison.first}
    rest = [word for at, word in enumerate(passage.words) if word.isalnum() and at not in named | passage.compared]
    bare = FUNCTION_WORDS.issuperset(rest) and _SOME.isdisjoint(rest)
    return comparison.measure != "duration" and bool(named) and bare and not _BEING.isdisjoint(rest)


def read_amounts(form: Form) -> None:
    passage, numbers = form.passage, form.free("number", "word", "sign")
    amounts = [each for each in passage.amounts if each.first in numbers]
    amounts = [each for each in amounts if each.first not in passage.background] or amounts
    for parameter in form.empty("micros"):
        bare = [each for each in amounts if parameter.is_needed and _may_be_an_amount(form, each.first, each.last)]
        stated = [each for each in amounts if each.has_unit] or bare
        if not stated:
            continue
        spans = [range(each.first, each.last + 1) for each in stated]
        if stated[0].micros is None or len({(each.micros, each.currency) for each in stated}) > 1:
            _unclear_amount(form, parameter, spans)
        else:
            form.take(parameter, stated[0].micros, (at for span in spans for at in span))
            _take_currency(form, stated[0].currency)
        return


def read_currencies(form: Form) -> None:
    priced = {at for each in form.passage.amounts for at in range(each.first, each.last + 1)}
    for parameter in form.tool.of_kind("currency")[:1]:
        for at in form.free("word", "sign"):
            currency = currency_of(form.passage.tokens[at])
            if currency and at not in priced and form.values.get(parameter.name, [currency]) == [currency]:
                form.take(parameter, currency, [at])


def read_numbers(form: Form) -> None:
    """A number beside a parameter's name is its value. A required one also takes a number that counts nothing."""
    passage, parameters = form.passage, form.empty("integer", "number")
    # The 2 of "2 thousand" is no more a number by itself than that of "2 euros".
    worded = [each for each in passage.amounts if each.has_unit or passage.tokens[each.last].kind == "word"]
    priced = {at for each in worded for at in range(each.first, each.last + 1)}
    for at in form.free("number", "word") if parameters else ():
        word = passage.word(at)
        spelt = NUMBER_WORDS.get(word) if word not in FUNCTION_WORDS else None
        number = number_of(word, passage.around.language) if passage.tokens[at].kind == "number" else spelt
        if number is None or at in priced:
            continue
        fitting = [each for each in parameters if each.kind == "number" or number == int(number)]
        labelled = [each for each in fitting if _labels(form, each, at)]
        unlabelled = [each for each in fitting if each.required or each.name == form.asked]
        unlabelled = [] if _counts_something(form, at) else unlabelled
        still_empty = [each for each in unlabelled if each.name not in form.values]
        listed = unlabelled if passage.word(at - 1) in ("and", "y", ",") else []
        if chosen := labelled or still_empty or listed[-1:]:
            form.guessed |= not labelled and len(unlabelled) > 1
            form.take(chosen[0], int(number) if number == int(number) else float(number), [at])


def _labels(form: Form, parameter: Parameter, at: int) -> bool:
    word = form.passage.word
    if _LIMITS.intersection(words_of(parameter.name)) and word(at + 1) not in MILLISECONDS:
        ranked = word(at + 1) in grammar.OPERATIONS or word(at + 1) in ("most", "mas")
        counted = word(at + 1).endswith("s") and form.tool.vocabulary.has(word(at + 1))
        if not form.tool.orders and (ranked or counted or not _BEFORE_A_LIMIT.isdisjoint((word(at - 1), word(at + 1)))):
            return True
    return bool(form.cue_at(at, parameter.cues)) or any(
        meaning(word(each)) in parameter.nouns for each in (at - 1, at + 1)
    )


def _counts_something(form: Form, at: int) -> bool:
    """The 3 of "3 tickets" is not a ticket's number."""
    after = form.passage.tokens[at + 1 : at + 2]
    if not after or after[0].plain in FUNCTION_WORDS:
        return bool(after) and after[0].plain in ("of", "more", "mas", "other")
    return (
        after[0].plain == "%"
        or after[0].plain in MILLISECONDS
        or (after[0].kind == "word" and after[0].plain.endswith("s"))
    )


def _may_be_an_amount(form: Form, first: int, last: int) -> bool:
    cued = any(form.cue_before(first, [each]) for each in form.tool.of_kind("identifier", "text"))
    return not cued and not _counts_something(form, last)


def _take_currency(form: Form, currency: str | None) -> None:
    for parameter in form.empty("currency")[: bool(currency)]:
        form.take(parameter, currency)


def _unclear_amount(form: Form, parameter: Parameter, spans: Sequence[range]) -> None:
    said = " / ".join(form.passage.written(span[0], span[-1]) for span in spans[:3])
    form.problems[parameter.name] = wording.UNCLEAR_AMOUNT[form.passage.around.language].format(said)
    form.used.update(at for span in spans for at in span)
