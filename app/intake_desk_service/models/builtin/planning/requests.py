"""A message's requests with the words that belong to each, and the sentences that belong to none."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from intake_desk_service.models.builtin.planning.pasted import with_pasted_record
from intake_desk_service.models.builtin.reading.passage import Passage, is_qualifier
from intake_desk_service.models.builtin.reading.reader import Reading, read
from intake_desk_service.models.builtin.routing.router import PLAUSIBLE, Router
from intake_desk_service.models.builtin.routing.scorer import Clause
from intake_desk_service.models.builtin.text import grammar
from intake_desk_service.models.builtin.text.lexicon import FUNCTION_WORDS
from intake_desk_service.models.builtin.text.sentences import JOINTS, asks, item_starts, sentences_of
from intake_desk_service.models.builtin.text.tokens import Token


@dataclass(frozen=True)
class Division:
    clauses: list[Clause]
    context: list[list[Token]]


def divide(text: str, router: Router) -> Division:
    """A sentence that only limits the request before it, "Only in eu-west.", is a part of that request."""
    sentences = sentences_of(text)
    every = [token for sentence in sentences for piece in sentence for token in piece]
    found = with_pasted_record(text, every, router.read(text, sentences), router.scorer)
    taken = {token.start for clause in found for token in clause.tokens}
    rest = ([token for piece in sentence for token in piece if token.start not in taken] for sentence in sentences)
    stretches: list[tuple[Sequence[Token], Clause | None]] = [(each.tokens, each) for each in found if each.tokens]
    marks = item_starts(text)
    for left in rest:
        is_a_mark = 0 < len(left) <= 3 and left[0].start in marks and left[-1].kind == "sign"
        if any(token.kind != "sign" for token in left) and not is_a_mark:
            stretches.append((left, _overlooked(left, text[left[-1].end :][:10], router)))
    clauses: list[Clause] = []
    context: list[list[Token]] = []
    follows_a_request = False
    for tokens, clause in sorted(stretches, key=lambda pair: pair[0][0].start):
        limits = is_qualifier(tokens) and (clause is None or _opens_with_using(tokens) or _is_only_values(tokens))
        ends = follows_a_request and not clause and goes_on(text, clauses[-1].tokens, tokens) and _is_a_fragment(tokens)
        if ends or (limits and follows_a_request and clauses[-1].in_scope):
            clauses[-1] = replace(clauses[-1], tokens=[*clauses[-1].tokens, *tokens])
        elif clause:
            if context and clause.in_scope and goes_on(text, context[-1], tokens) and _is_a_fragment(context[-1]):
                clause = replace(clause, tokens=[*context.pop(), *tokens])
            clauses.append(clause)
            follows_a_request = True
        else:
            context.append(list(tokens))
            follows_a_request = False
    return Division(clauses or found, context)


def goes_on(text: str, first: Sequence[Token], second: Sequence[Token]) -> bool:
    """Whether they are next to each other in one sentence."""
    return first[-1].plain not in ".?!;" and not text[first[-1].end : second[0].start].strip(" ")


def _is_a_fragment(tokens: Sequence[Token]) -> bool:
    """Whether it says nothing by itself, as an item of a list does not."""
    negated = any(token.plain in grammar.NEGATIONS or token.plain == "sin" for token in tokens)
    return not (negated or asks(tokens) or grammar.is_statement(tokens)) and len(tokens) <= 6


def _overlooked(tokens: Sequence[Token], rest: str, router: Router) -> Clause | None:
    """What asks about a specialist's subject is a request, and so is a topic that "and" joins to one."""
    listed = rest.split()[:1] in (["y"], ["and"]) and tokens[-1].kind != "sign" and not grammar.is_statement(tokens)
    named = any(token.kind in ("id", "file", "hex") for token in tokens)
    topics = sum(token.kind == "word" and not grammar.is_light(token.plain) for token in tokens)
    if not listed and not (asks(tokens) and (named or topics > 1)):
        return None
    clause = router.scorer(tokens)
    sure = clause.in_scope and (named or clause.confidence >= PLAUSIBLE)
    return clause if sure and router.scorer.writing(clause) < 0.5 and not router.scorer.has_order_verb(tokens) else None


def _is_only_values(tokens: Sequence[Token]) -> bool:
    """As "in eu-west, please" is."""
    return tokens[0].plain in grammar.PREPOSITIONS and all(
        each.kind != "word" or each.plain in FUNCTION_WORDS for each in tokens
    )


def _opens_with_using(tokens: Sequence[Token]) -> bool:
    words = [token.plain for token in tokens if token.kind != "sign"]
    dated = any(token.kind in ("time", "file") for token in tokens)
    topics = sum(token.kind in ("word", "id") and not grammar.is_light(token.plain) for token in tokens[1:])
    return dated and words[0] in grammar.USING and len(words) <= 6 and topics <= 1


def items_of(reading: Reading) -> list[Reading]:
    """One for each amount of an order that lists several: "pay from A: 5 EUR to B and 6 EUR to C"."""
    passage, tool = reading.form.passage, reading.tool
    order = reading.form.order or range(0)
    priced = [each.first for each in passage.amounts if each.has_unit]
    starts = [piece.start for piece in passage.pieces if any(at in piece for at in priced)]
    if (
        not (tool.orders and tool.orders.moves_an_amount)
        or len(priced) < 2
        or len(starts) < len(priced)
        or priced[0] < order.stop
    ):
        return [reading]
    items = []
    for start, end in zip([0, *starts[1:]], [*starts[1:], len(passage.tokens)], strict=True):
        while start and passage.word(start) in JOINTS:
            start += 1
        verb = passage.tokens[order[-1] : order.stop] if start and order else []
        items.append(read(tool, replace_tokens(passage, [*verb, *passage.tokens[start:end]])))
    for parameter in tool.of_kind("name"):
        said = [each.form.values[parameter.name] for each in items if parameter.name in each.form.values]
        for item in items if len(said) == 1 else ():
            if parameter in item.form.missing:
                item.form.values[parameter.name] = list(said[0])
    return items


def replace_tokens(passage: Passage, tokens: Sequence[Token]) -> Passage:
    return Passage(passage.text, tokens, passage.around, passage.context)


def text_of(text: str, stretches: Sequence[Sequence[Token]]) -> str:
    """Each stretch as a sentence of its own."""
    parts = []
    for stretch in stretches:
        tokens = sorted(stretch, key=lambda token: token.start)
        while tokens and tokens[0].plain in ("y", "e", "and", ",", ":", "+", "&", "-", "/"):
            tokens.pop(0)
        if tokens:
            part = text[tokens[0].start : tokens[-1].end]
            part += "?" * (part.count("¿") > part.count("?"))
            opened = "¿" in text[: tokens[0].start] and part.endswith("?") and "¿" not in part
            parts.append("¿" * opened + part)
    return " ".join(part + "." * (part[-1].isalnum() and at < len(parts)) for at, part in enumerate(parts, 1))
