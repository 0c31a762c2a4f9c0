"""The words that stop a write: any in its order that is not accounted for, and any around it that may qualify it."""

import re
from collections.abc import Iterator, Sequence

from intake_desk_service.models.builtin.reading.form import Form
from intake_desk_service.models.builtin.reading.leftovers import Leftover, values_left
from intake_desk_service.models.builtin.reading.orders import Orders
from intake_desk_service.models.builtin.reading.passage import is_qualifier
from intake_desk_service.models.builtin.text import grammar
from intake_desk_service.models.builtin.text.lexicon import FUNCTION_WORDS
from intake_desk_service.models.builtin.text.numbers import NUMBER_WORDS
from intake_desk_service.models.builtin.text.sentences import asks
from intake_desk_service.models.builtin.text.time_phrases import MONTHS
from intake_desk_service.models.builtin.text.tokens import Token, word_set

_PLAIN = (
    grammar.ARTICLES
    | grammar.POINTERS
    | grammar.PREPOSITIONS
    | grammar.GREETINGS
    | word_set(
        """and y e then luego also too tambien ademas le les lo se me nos us que as como out up over off back now ya
        ahora here aqui today hoy please pls plz porfa favor kindly urgent urgently urgente asap immediately
        inmediatamente exactly exactamente new nuevo nueva yes si ok vale team equipo you s"""
    )
) - {"per", "unos", "unas", "same", "mismo", "misma", "si"}
_SELECTING = word_set(
    """last latest first next previous other others rest remaining before after most again some any top few least more
    less recent recently old older new newer same per ultimo ultima ultimos ultimas primero primera primeros primeras
    siguiente anterior otro otra otros otras resto antes algunos algunas algun alguna mas reciente mismo misma why"""
)
_FALLING_DUE = word_set("due overdue vence vencio vencida vencen")
_ROUGHLY = word_set("about around sobre over")
_RELATIVES = word_set("that which que")
_OPENS_A_CONDITION = re.compile(
    r"((and|y|but|pero|only|solo) )*(if|unless|once|provided|assuming|as long as|in case|si|salvo|siempre que|en cuanto"
    r"|una vez|a menos que|en caso)\b"
)


def left_by_a_write(form: Form, orders: Orders) -> list[Leftover]:
    passage = form.passage
    order = form.order
    purpose = grammar.matched(grammar.PURPOSE, passage.tokens) if form.values and orders.moves_an_amount else []
    purpose = [at for at in purpose if _tells_a_purpose(form, at)]
    found = [each for each in values_left(form) if each.first not in purpose or each.reason != "time"]
    explained = form.used | passage.courtesies | set(order or ()) | {at for each in found for at in each.positions}
    explained.update(grammar.matched(grammar.GO_AHEAD, passage.tokens))
    explained.update(purpose)
    for piece in passage.pieces:
        tokens = [passage.tokens[at] for at in piece if at not in explained]
        before = bool(order) and piece.stop <= (order or piece).start
        holds_order = order is None or not set(order).isdisjoint(piece)
        reason = grammar.matched(grammar.REASON, passage.tokens[piece.start : piece.stop])
        aside = not holds_order and (before or grammar.is_statement(tokens)) and not _is_heading(form, piece, before)
        if orders.withdraws and not ((holds_order and order) or _OPENS_A_CONDITION.match(grammar.plain_shape(tokens))):
            continue
        if aside and not orders.withdraws:
            if qualifies(tokens, before, gives_reason=passage.word(piece.start + 1) == "que"):
                found.append(Leftover(piece.start, piece[-1], "words"))
            continue
        ordering = piece[: reason[0]] if reason else piece
        found += [
            Leftover(at, at, "words") for at in ordering if at not in explained and not _is_plain(form, orders, at)
        ]
        if reason and qualifies(passage.tokens[ordering.stop : piece.stop], before=False, gives_reason=True):
            found.append(Leftover(ordering.stop, piece[-1], "words"))
    return found


def _tells_a_purpose(form: Form, at: int) -> bool:
    word = form.passage.word(at)
    if form.passage.tokens[at].kind != "word":
        return word in MONTHS
    limits = word in grammar.NEGATIONS | grammar.RESTRICTIONS | grammar.OPERATIONS | _SELECTING
    return not (limits or form.passage.is_proper(at) or grammar.CONDITIONS.fullmatch(word))


def _is_heading(form: Form, piece: range, before: bool) -> bool:
    return before and ":" in (form.passage.word(piece.stop), form.passage.word(piece[-1]))


def _is_plain(form: Form, orders: Orders, at: int) -> bool:
    passage, token = form.passage, form.passage.tokens[at]
    word, previous = token.plain, passage.word(at - 1)
    if token.kind != "word":
        return word not in ("%", ">", "<", "+", "*", "~") or (word == "*" and at == 0)
    if NUMBER_WORDS.get(word) == len(form.files) > 1:
        return True
    if orders.withdraws:
        return (orders.has(word) or grammar.is_light(word)) and not _OPENS_A_CONDITION.fullmatch(word)
    if (
        word in grammar.NEGATIONS
        or word in ("or", "o")
        or grammar.CONDITIONS.fullmatch(word)
        or grammar.is_preterite(token)
    ):
        return False
    cues = {cue[-1] for each in form.tool.of_kind("identifier") for cue in each.cues}
    if word in _ROUGHLY and any(each.first == at + 1 for each in passage.amounts):
        return False
    if orders.is_own_verb(token) or (orders.moves_an_amount and orders.names_the_action(token) and word not in cues):
        # "Make a payment" and "take it and pay it" order one. "The payment" and "paid" speak of one.
        again = previous in grammar.CONJUNCTIONS or previous in ("to", "para", "que", ",")
        alone = previous not in grammar.ARTICLES - grammar.INDEFINITE and not word.endswith("s")
        return (orders.is_verb(word) and again) or (alone and orders.has(word) and not grammar.PAST.fullmatch(word))
    if word in grammar.COPULAS - grammar.POINTERS or word in grammar.SUBJECTS - _PLAIN:
        return at + 1 in form.used or not _RELATIVES.isdisjoint(passage.words[max(at - 3, 0) : at])
    purpose = not {"for", "para"}.isdisjoint(passage.words[max(at - 3, 0) : at]) and grammar.is_light(word)
    greeted = previous in grammar.GREETINGS and token.written.istitle()
    # Where no money moves, a word of the tool's own subject may be in any of its forms.
    familiar = not orders.moves_an_amount and word not in _SELECTING and word not in grammar.RESTRICTIONS
    familiar = familiar and (grammar.is_light(word) or form.tool.vocabulary.has(word))
    return word in _PLAIN or orders.has(word) or orders.is_verb(word) or purpose or greeted or familiar


def qualifies(tokens: Sequence[Token], before: bool, gives_reason: bool = False) -> bool:
    """Whether words beside an order may limit it, put it off, take it back or make it someone else's."""
    said = grammar.plain_shape(tokens)
    if grammar.WITHDRAWALS.search(said) or grammar.HEARSAY.search(said) or _OPENS_A_CONDITION.match(said):
        return True
    negated = any(word in grammar.NEGATIONS or word == "t" for word in said.split()) and not gives_reason
    if before:
        supposed = re.search(
            r"\b(if|si|unless|imagin\w+|supon\w+|suppos\w+|h[iy]poth?etic\w+|simul\w+|pretend)\b", said
        )
        opens = grammar.CONDITIONS.match(said) and not grammar.is_statement(tokens[:1])
        return bool(supposed or opens) or (negated and (len(said.split()) <= 4 or not grammar.is_statement(tokens)))
    return negated or bool(grammar.CONDITIONS.search(said))


def bears_on_an_order(tokens: Sequence[Token], after: bool = True) -> bool:
    """Whether another request of the message sets a condition, or takes something back."""
    said = grammar.plain_shape(tokens)
    return bool(_OPENS_A_CONDITION.match(said) or (after and grammar.WITHDRAWALS.search(said)))


def hedges_around(form: Form, others: Sequence[Sequence[Token]]) -> Iterator[Sequence[Token]]:
    """Of the sentences that are no request, and of the `others` requests, those that bear on the order."""
    passage, orders = form.passage, form.tool.orders
    start = passage.tokens[0].start
    for tokens in others:
        if bears_on_an_order(tokens, after=tokens[0].start > start) and not (orders and orders.withdraws):
            yield tokens
    if passage.word(0) == ">":
        yield passage.tokens
    taken = {str(value).lower() for values in form.values.values() for value in values}
    for tokens in passage.context:
        before = tokens[0].start < start
        courtesies = set(grammar.matched(grammar.COURTESIES, tokens))
        said = [token for at, token in enumerate(tokens) if at not in courtesies]
        telling = [each for each in said if each.kind == "word" and not _is_courteous(each, orders)]
        valued = any(each.kind not in ("word", "sign", "time") and each.plain not in taken for each in said)
        timed = not before and any(each.kind == "time" and not grammar.is_today(each) for each in said)
        timed = timed and _FALLING_DUE.isdisjoint(each.plain for each in said)
        heading = before and tokens[-1].plain == ":" and any(map(_tells_of_a_list, said))
        instructs = bool(telling) and (asks(said) or (not before and (is_qualifier(said) or _is_imperative(said))))
        withdraws = orders is not None and orders.withdraws
        if valued or timed or heading or instructs or (not withdraws and qualifies(said, before)):
            yield tokens


def _is_courteous(token: Token, orders: Orders | None) -> bool:
    return grammar.is_light(token.plain) or token.plain in _PLAIN or (orders is not None and orders.has(token.plain))


def _tells_of_a_list(token: Token) -> bool:
    """In a heading, anything but a greeting or "for today": "Options:", "Done last week:"."""
    if token.kind == "time":
        return not grammar.is_today(token)
    announcing = (
        "things",
        "cosas",
        "two",
        "dos",
        "three",
        "tres",
        "following",
        "siguiente",
        "all",
        "todos",
        "buenos",
        "good",
    )
    named = token.written.istitle() and token.start > 0
    return token.kind == "word" and not (
        token.plain in _PLAIN or token.plain in announcing or named or token.plain.startswith("estimad")
    )


def _is_imperative(tokens: Sequence[Token]) -> bool:
    first = next((token for token in tokens if token.kind == "word"), tokens[0])
    return first.plain not in FUNCTION_WORDS and (
        grammar.is_action(first.plain) or first.plain in ("make", "do", "haz", "hazlo")
    )
