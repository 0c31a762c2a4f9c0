"""How a message relates to the turns before it."""

import re
from collections.abc import Sequence

from intake_desk_service.domain.conversation import Turn
from intake_desk_service.models.builtin.clauses import spoken
from intake_desk_service.models.builtin.curriculum import OUTSIDE
from intake_desk_service.models.builtin.lexicon import FUNCTION_WORDS
from intake_desk_service.models.builtin.question import Question
from intake_desk_service.models.builtin.router import STANDS_ALONE, Router
from intake_desk_service.models.builtin.text import tokenize

MOST_TURNS = 6

_YES = (
    r"(si|yes|yep|yeah|y|ok|okay|vale|claro|dale|adelante|correcto|correct|confirm\w*|sure|go ahead|do it|hazlo|exacto"
    r"|de acuerdo|eso es|that s (right|it)|proceed|procede)"
)
_AGREES = re.compile(rf"{_YES}( ({_YES}|please|por favor|thanks|gracias))*")
_REFUSES = re.compile(
    r"(no|nope|nah|cancel\w*|olvida\w*|dejalo|mejor no|forget (it|that)|never ?mind|stop|don t|do not|nada|wait"
    r"|espera)\b"
)
_LEANS = re.compile(
    r"^(y|and|what about|how about|que tal|same|lo mismo|igual|now|ahora|tambien|also|only|solo|just)\b"
    r"|\b(sus?|its?|their|them|that|those|ese|esa|eso|esos|esas|ella|ahi|there|mism[oa]|same|again|otra vez|de nuevo)\b"
    r"|\w{3}(alo|ala|elo|ela)\b"
)


def agrees(reply: str) -> bool:
    return bool(_AGREES.fullmatch(spoken(tokenize(reply))))


def refuses(reply: str) -> bool:
    return bool(_REFUSES.match(spoken(tokenize(reply))))


def leans_on_earlier(text: str) -> bool:
    """Whether the words point back at something: "and its movements?"."""
    return bool(_LEANS.search(spoken(tokenize(text))))


def is_reply(text: str, router: Router) -> bool:
    """Whether the text, sent after a question from the desk, answers it rather than starting something else."""
    tokens = tokenize(text)
    if agrees(text) or (refuses(text) and len(tokens) < 10):
        return True
    clause = router.judge(tokens)
    own = [token for token in tokens if token.kind == "word" and token.plain not in FUNCTION_WORDS]
    valued = any(token.kind not in ("word", "sign") for token in tokens)
    if router.judge.is_order(clause) and len(own) > 1:
        return False
    if any(token.plain in "¿?" for token in tokens) and len(tokens) > 3:
        return False
    if not clause.in_scope:
        return valued or len(own) <= 2 or (clause.specialist == OUTSIDE and clause.confidence < STANDS_ALONE)
    # "Balance of ops-main" names a tool by itself. "The account ops-main" and "50 dollars" do not.
    bare = router.judge(own)
    names_a_tool = bare.in_scope and bare.confidence * max([p for _, p in bare.tools(bare.specialist)] or [1]) > 0.8
    return len(own) <= 3 and not (names_a_tool and valued and own[0].start == tokens[0].start)


def as_one(question: Question, thread: Sequence[Turn], router: Router) -> Question:
    """For a specialist that is spoken to directly: the question with what its thread adds."""
    previous: Question | None = None
    waiting = False
    for turn, outcome in [
        *((Question.parse(each.text), each.outcome) for each in thread[-MOST_TURNS:]),
        (question, None),
    ]:
        if previous is None:
            previous = turn
        elif waiting and is_reply(turn.text, router):
            previous = previous.answered(turn.text, turn.files)
        else:
            previous = turn.following(previous)
        waiting = outcome == "needs_input"
    return previous or question
