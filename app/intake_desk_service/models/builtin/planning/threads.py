"""How a message relates to the turns before it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from intake_desk import Attachment
from intake_desk_service.domain.briefing import Briefing, Reply, Step
from intake_desk_service.domain.conversation import Turn
from intake_desk_service.models.builtin.learning.lessons import OUTSIDE
from intake_desk_service.models.builtin.planning.lines import MOST_EARLIER, Lines
from intake_desk_service.models.builtin.reading.passage import is_qualifier
from intake_desk_service.models.builtin.routing.router import STANDS_ALONE, TELLING
from intake_desk_service.models.builtin.routing.scorer import Scorer
from intake_desk_service.models.builtin.text.grammar import PREPOSITIONS
from intake_desk_service.models.builtin.text.lexicon import FUNCTION_WORDS
from intake_desk_service.models.builtin.text.tokens import Token, spoken, tokenize
from intake_desk_service.models.protocol import Situation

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
    r"|\b(sus?|its?|their|them|they|those|ese|esa|eso|esos|esas|ellas?|ellos|ahi|mism[oa]|same|again|otra vez"
    r"|de nuevo)\b"
    r"|(?<!\bis )(?<!\bare )(?<!\bwas )(?<!\bwere )\bthere\b(?! (is|are|was|were|s)\b)"
    r"|\bthat\b(?! (is|are|was|were|we)\b)"
    r"|\w{3}(alo|ala|elo|ela)s?\b|\b(then|entonces)$"
)


@dataclass(frozen=True)
class Message:
    """The request to plan: this turn's own, or the earlier one that this turn replies about."""

    text: str
    attachments: Sequence[Attachment] = ()
    replies: tuple[Reply, ...] = ()
    done: Sequence[Step] = ()
    """The reads that were made for it before the reply."""
    earlier: Sequence[Sequence[Step] | str] = ()
    """The turns before it, latest first: their steps, or their words if they left no briefing."""
    last_answer: str = ""


def message_in(situation: Situation, scorer: Scorer) -> Message:
    lines, thread = Lines.parse(situation.question), list(situation.thread[-MOST_TURNS:])
    named = [Attachment(name, name, 0, carried=True) for name in lines.files if not situation.attachments]
    replies = tuple(Reply(text=each) for each in lines.replies)
    message = Message(lines.text, [*situation.attachments, *named], replies)
    if thread and thread[-1].outcome == "needs_input":
        waiting = _briefing(thread[-1]) or _from_lines(thread[-1], situation.attachments)
        # A desk of an earlier version sends the request again, with the reply under it.
        said = lines.replies[-1] if lines.replies and lines.text == waiting.request else lines.text
        fresh = [each for each in situation.attachments if not each.carried]
        if said != lines.text or is_reply(said, scorer, waiting, bool(fresh)):
            reply = Reply(text=said, proposed=waiting.question.proposed if waiting.question else ())
            done = waiting.steps if waiting.question else ()
            message = Message(waiting.request, fresh or waiting.files, (*waiting.replies, reply), done)
            thread.pop()
    earlier: list[Sequence[Step] | str] = list(lines.earlier[:MOST_EARLIER])
    for turn in reversed(thread):
        briefing = _briefing(turn)
        earlier += [briefing.steps] if briefing else _as_lines(turn).as_earlier[:1] if turn.delegations else []
    earlier = [each for each in earlier if each][:MOST_EARLIER]
    return replace(message, earlier=earlier, last_answer=thread[-1].answer if thread else "")


def _briefing(turn: Turn) -> Briefing | None:
    """With a real supervisor there is only each specialist's, and one of several does not tell the whole turn."""
    return turn.briefing or (turn.delegations[0].briefing if len(turn.delegations) == 1 else None)


def _as_lines(turn: Turn) -> Lines:
    waiting = [each for each in turn.delegations if each.status == "needs_input"]
    return Lines.parse(waiting[0].question if waiting else turn.text)


def _from_lines(turn: Turn, attachments: Sequence[Attachment]) -> Briefing:
    lines, files = _as_lines(turn), tuple(replace(each, carried=False) for each in attachments)
    return Briefing(request=lines.text, files=files, replies=tuple(Reply(text=each) for each in lines.replies))


def agrees(reply: str) -> bool:
    return "?" not in reply and bool(_AGREES.fullmatch(spoken(tokenize(reply))))


def refuses(reply: str) -> bool:
    tokens = tokenize(reply)
    return len(tokens) < 10 and bool(_REFUSES.match(spoken(tokens)))


def leans_on_earlier(tokens: Sequence[Token]) -> bool:
    """Whether the words point back at something: "and its movements?"."""
    return bool(_LEANS.search(spoken(tokens)))


def is_reply(text: str, scorer: Scorer, waiting: Briefing | None = None, attaches: bool = False) -> bool:
    """Whether the text, sent after a question from the desk, answers it rather than starting something else."""
    tokens = tokenize(text)
    if agrees(text) or refuses(text):
        return True
    if is_qualifier(tokens[:4]) and tokens[0].plain in PREPOSITIONS and "?" not in text and len(tokens) <= 12:
        return True
    clause = scorer(tokens)
    own = [token for token in tokens if token.kind == "word" and token.plain not in FUNCTION_WORDS]
    valued = attaches or any(token.kind not in ("word", "sign") for token in tokens)
    if scorer.is_order(clause) and len(own) > 1:
        return False
    if any(token.plain in "¿?" for token in tokens) and len(tokens) > 3:
        return False
    if waiting and waiting.question and waiting.question.wants_text:
        return not (clause.in_scope and clause.confidence >= TELLING and valued)
    if not clause.in_scope:
        return valued or len(own) <= 2 or (clause.specialist == OUTSIDE and clause.confidence < STANDS_ALONE)
    # "Balance of ops-main" names a tool by itself. "The account ops-main" and "50 dollars" do not.
    bare = scorer(own)
    names_a_tool = bare.in_scope and bare.confidence * max([p for _, p in bare.tools(bare.specialist)] or [1]) > 0.8
    return len(own) <= 3 and not (names_a_tool and valued and own[0].start == tokens[0].start)
