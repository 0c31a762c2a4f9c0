"""Correcting where the router cut a sentence, now that the tools have read it."""

from intake_desk_service.models.builtin.learning.lessons import Label
from intake_desk_service.models.builtin.planning.requests import goes_on
from intake_desk_service.models.builtin.reading import leftovers
from intake_desk_service.models.builtin.reading.orders import Mood
from intake_desk_service.models.builtin.reading.passage import is_qualifier
from intake_desk_service.models.builtin.reading.reader import Reading
from intake_desk_service.models.builtin.routing.router import PLAUSIBLE, STANDS_ALONE, TELLING
from intake_desk_service.models.builtin.routing.scorer import Clause, Scorer
from intake_desk_service.models.builtin.text import grammar
from intake_desk_service.models.builtin.text.lexicon import meaning, uninflected
from intake_desk_service.models.builtin.text.sentences import asks, is_conjoined

MOST_CUTS_TRIED = 5
LONGEST_JOINED = 40
"""In tokens."""


def halves(reading: Reading, scorer: Scorer, only: str | None) -> list[Clause]:
    """The clause in two, if one side of an "and" asks for another tool: "balance and holds of X"."""
    form, tokens = reading.form, reading.form.passage.tokens
    starts = [piece.start for piece in form.passage.pieces[1 : MOST_CUTS_TRIED + 1]]
    if form.tool.takes_whole_request or not starts:
        return []
    if form.tool.orders:
        # A condition or a quotation may govern both orders, so they stay together and are asked about.
        said = grammar.plain_shape(tokens)
        hedged = any(each.search(said) for each in (grammar.CONDITIONS, grammar.HEARSAY, grammar.WITHDRAWALS))
        for cut in () if hedged else starts:
            both = [scorer(tokens[:cut]), scorer(tokens[cut:])]
            ordered = {scorer.likeliest(each) for each in both if _is_a_plain_order(each, scorer)}
            if len(ordered) == 2:
                return both
        cut = next((each for each in reversed(starts) if form.order and each <= form.order[-1]), 0)
        both = [scorer(tokens[:cut]), scorer(tokens[cut:])] if cut and is_conjoined(tokens[cut:]) else []
        reads = (
            both
            and (asks(tokens[:cut]) or both[0].confidence >= TELLING)
            and both[0].in_scope
            and scorer.writing(both[0]) < 0.25
        )
        return both if reads else []
    unknown = set(leftovers.unexplained(form))
    if not form.files:
        named = {word for each in scorer.local_tools if each is not form.tool for word in each.own_words}
        unknown |= {at for at, token in enumerate(tokens) if meaning(token.plain) in named and at not in form.used}
    for cut in starts if unknown else ():
        if not is_conjoined(tail := tokens[cut:]) and (is_qualifier(tail) or not asks(tail)):
            continue
        sides = range(cut), range(cut, len(tokens))
        both = [scorer(tokens[side.start : side.stop]) for side in sides]
        tools = [scorer.likeliest(each) if each.in_scope and only in (None, each.specialist) else None for each in both]
        if tools[0] is tools[1] or any(each is None or each.orders for each in tools):
            continue
        for tool, side in zip(tools, sides, strict=True):
            if (
                tool
                and tool is not form.tool
                and any(tool.vocabulary.asks_for(tokens[at].plain) for at in unknown.intersection(side))
            ):
                return both
    return []


def _is_a_plain_order(clause: Clause, scorer: Scorer) -> bool:
    tool = scorer.likeliest(clause)
    return bool(tool and tool.orders and tool.orders.mood(clause.tokens) is Mood.ORDER and scorer.is_order(clause))


def are_adjacent(text: str, first: Clause, second: Clause) -> bool:
    """Whether the second goes on from the first in one sentence, and asks nothing anew."""
    short = len(first.tokens) + len(second.tokens) <= LONGEST_JOINED
    return (
        short
        and goes_on(text, first.tokens, second.tokens)
        and not asks([each for each in second.tokens if each.plain != "please"])
    )


def is_one(reading: Reading, first: Clause, second: Clause, scorer: Scorer) -> bool:
    """Whether the tool takes something from each side, and neither asks for another tool: "CPU and memory of X"."""
    form, cut = reading.form, len(first.tokens)
    if reading.mood is Mood.DOUBTFUL and any(each.has_unit and each.first >= cut for each in form.passage.amounts):
        return second.tokens[0].plain in (":", ",")
    if form.order and form.order[-1] < cut and not scorer.is_order(second):
        own = scorer.likeliest(second)
        rest = [token.plain for at, token in enumerate(second.tokens, cut) if at not in form.used]
        takes = not form.used.isdisjoint(range(cut, cut + len(second.tokens)))
        return takes and own is not None and not any(map(own.vocabulary.asks_for, rest))
    named = cut + 1 in form.used and is_conjoined(second.tokens) and second.tokens[1].kind != "time"
    if (
        named
        and not form.tool.orders
        and scorer.likeliest(first) is form.tool
        and max(second.odds.values()) < PLAUSIBLE
    ):
        return True  # One more name, with words that ask for no tool of their own.
    if (
        reading.left
        or reading.unexplained
        or form.unsure
        or form.problems
        or scorer.is_order(second)
        or (form.tool.orders and not form.order)
    ):
        return False
    for clause, side in ((first, range(cut)), (second, range(cut, cut + len(second.tokens)))):
        own = scorer.likeliest(clause)
        if own is form.tool:
            continue
        free = [form.passage.word(at) for at in side if at not in form.used]
        says_more = not all(grammar.is_light(word) or not word.isalnum() for word in free)
        chosen = {phrase for each in own.parameters for phrase in each.choices} if own else set()
        says_more = says_more or any((uninflected(word),) in chosen for word in free)
        clear = own is not None and clause.odds[Label(own.specialist, own.name)] >= STANDS_ALONE
        gives = any(at in form.used and form.passage.tokens[at].kind == "word" for at in side)
        if clear and (says_more or (asks(clause.tokens) and own in form.tool.siblings and not gives)):
            return False
        if not says_more:
            continue
        if form.used.isdisjoint(side) or (clause.in_scope and (own is None or any(map(own.vocabulary.asks_for, free)))):
            return False
    # With two names, times or files, each side has its own.
    kinds = [token.kind for token in form.passage.tokens]
    names = [form.values.get(each.name, ()) for each in form.tool.of_kind("name", "choice") if not each.is_list]
    return kinds.count("time") < 2 and kinds.count("file") < 2 and all(len(each) < 2 for each in names)
