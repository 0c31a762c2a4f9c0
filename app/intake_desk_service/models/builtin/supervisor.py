"""The built-in model at the front of the desk: it delegates, then joins the answers."""

from collections.abc import Sequence
from dataclasses import replace

from intake_desk import Risk
from intake_desk_service.domain.conversation import AssistantMessage, ToolMessage, Turn
from intake_desk_service.models.builtin import replies
from intake_desk_service.models.builtin.curriculum import FILLER, OUTSIDE
from intake_desk_service.models.builtin.judge import Clause
from intake_desk_service.models.builtin.lexicon import FUNCTION_WORDS
from intake_desk_service.models.builtin.names import known_in
from intake_desk_service.models.builtin.pace import unblocking
from intake_desk_service.models.builtin.question import Question
from intake_desk_service.models.builtin.router import STANDS_ALONE, TELLING, Router
from intake_desk_service.models.builtin.text import tokenize
from intake_desk_service.models.builtin.threads import MOST_TURNS, is_reply, leans_on_earlier
from intake_desk_service.models.protocol import Prompt, Situation

SURE = 0.9


async def supervise(prompt: Prompt, router: Router) -> AssistantMessage:
    situation = prompt.situation
    if results := [message for message in prompt.messages if isinstance(message, ToolMessage)]:
        return await unblocking(len(situation.question), lambda: _joined(results, situation, router))
    offered = {tool.name for tool in prompt.tools}
    questions = await _questions(situation, router)
    calls = [
        (name, {"question": each.write(situation.language)}) for name, each in questions.items() if name in offered
    ]
    if calls:
        return replies.calling(calls)
    if questions:
        return replies.declining(replies.say("unavailable", situation.language, names=", ".join(questions)))
    small_talk = router.judge(tokenize(situation.question)).specialist == FILLER
    return replies.declining(replies.say("no_request" if small_talk else "out_of_scope", situation.language))


def sure_route(situation: Situation, router: Router) -> list[tuple[str, str]] | None:
    question = Question.parse(situation.question)
    if question.replies or question.earlier:
        return None
    if situation.thread and (situation.thread[-1].outcome == "needs_input" or leans_on_earlier(question.text)):
        return None
    clauses = router.read(question.text, situation.attachments)
    profiles = {profile.name: profile for profile in situation.roster if profile.health == "up"}
    if not clauses or any(each.specialist not in profiles or each.confidence < SURE for each in clauses):
        return None
    tokens = tokenize(question.text)
    for clause in clauses:
        profile = profiles[clause.specialist]
        if router.judge.writing(clause) > 0.1 or (not profile.tools and profile.risk > Risk.READ):
            return None
    if router.passes_over(question.text, clauses):
        return None
    # With a thread, a question that names nothing may mean what was named before.
    if situation.thread and all(token.kind in ("word", "sign") for token in tokens):
        return None
    if any(leans_on_earlier(_text_of(question.text, [each]).partition(" ")[2]) for each in clauses[1:]):
        return None
    return [(name, each.text) for name, each in _shared_out(question, clauses, router).items()]


async def _questions(situation: Situation, router: Router) -> dict[str, Question]:
    question = Question.parse(situation.question)
    question = replace(question, files=tuple(each.name for each in situation.attachments) or question.files)
    turns = [turn for turn in situation.thread[-MOST_TURNS:] if turn.delegations]
    if situation.thread and situation.thread[-1].outcome == "needs_input" and is_reply(question.text, router):
        waiting = [each for each in situation.thread[-1].delegations if each.status == "needs_input"]
        if waiting:
            return {
                each.specialist: Question.parse(each.question).answered(question.text, question.files)
                for each in waiting
            }
    clauses = await unblocking(len(question.text), lambda: router.read(question.text, situation.attachments))
    questions = await unblocking(len(question.text), lambda: _shared_out(question, clauses, router))
    sure = any(each.confidence >= TELLING and each.specialist != FILLER for each in clauses)
    elliptic = _is_elliptic(question.text) and not situation.attachments
    named = len(questions) == 1 and any(token.kind == "id" for each in clauses for token in each.tokens)
    if elliptic or (not sure and (named or not questions)):
        owner = await _owner_of_a_name(question.text, situation, clauses)
        last = [each.specialist for each in turns[-1].delegations] if turns and elliptic else []
        if owner:
            questions = {owner: question}
        elif last and not (sure and questions) and (leans_on_earlier(question.text) or questions):
            questions = dict.fromkeys([name for name in last if name in questions] or last[-1:], question)
    if not questions and turns and leans_on_earlier(question.text) and not sure:
        earlier = turns[-1].delegations[-1]
        if any(each.odds_of(earlier.specialist) > 0.15 for each in clauses):
            questions = {earlier.specialist: question}
    if not questions and question.earlier:
        questions = {each.specialist: question for each in router.read(question.earlier[0]) if each.in_scope}
    for name in questions:
        past = [each for turn in turns for each in turn.delegations if each.specialist == name]
        if past:
            questions[name] = questions[name].following(Question.parse(past[-1].question))
        if turns and not question.files and leans_on_earlier(question.text):
            questions[name] = replace(questions[name], files=_files_of(turns[-1]) or questions[name].files)
    return questions


def _files_of(turn: Turn) -> tuple[str, ...]:
    """A file is the one thing that a follow-up carries from one specialist to another."""
    asked = [Question.parse(each.question) for each in turn.delegations]
    named = [token.written for each in asked for token in tokenize(each.text) if token.kind == "file"]
    return tuple(dict.fromkeys(named or [name for each in asked for name in each.files]))


def _is_elliptic(text: str) -> bool:
    """Whether it is a value and hardly a word more: "and ops-main?", "what about yesterday?"."""
    tokens = tokenize(text)
    own = sum(token.kind == "word" and token.plain not in FUNCTION_WORDS for token in tokens)
    return len(tokens) <= 10 and own <= (2 if leans_on_earlier(text) else 0)


async def _owner_of_a_name(text: str, situation: Situation, clauses: Sequence[Clause]) -> str | None:
    """The one specialist that knows something named in the text. Names cost a look-up, so this is for doubts only."""
    tokens = tokenize(text)
    if any(each.confidence >= STANDS_ALONE and each.specialist != FILLER for each in clauses):
        following = situation.thread and leans_on_earlier(text)
        if any(each.in_scope and each.confidence >= TELLING for each in clauses) and not following:
            return None
        if any(each.specialist == OUTSIDE for each in clauses) and not _is_elliptic(text):
            return None
    owners = [
        profile.name
        for profile in situation.roster
        if profile.kind == "python"
        and known_in(tokens, await situation.names(profile.name, situation.question), loosely=False)
    ]
    return owners[0] if len(owners) == 1 else None


def _shared_out(question: Question, clauses: Sequence[Clause], router: Router) -> dict[str, Question]:
    """Each specialist's part. One that may write gets every word: a "but not yet" could stand anywhere."""
    names = list(dict.fromkeys(each.specialist for each in clauses if each.in_scope))
    if len(names) == 1:
        return {names[0]: question}
    questions = {}
    background = router.background(question.text, clauses) if names else []
    for name in names:
        own = [each for each in clauses if each.specialist == name]
        writes = any(router.judge.writing(each) > 0.1 for each in own)
        said = [*own, *(each for each in background if each.specialist == name and router.judge.writing(each) < 0.5)]
        part = _text_of(question.text, sorted(said, key=lambda each: each.tokens[0].start if each.tokens else 0))
        if writes or not part:
            questions[name] = question
            continue
        # "...and what is its balance?" needs what an earlier clause named.
        named = any(token.kind in ("id", "file", "hex") for each in own for token in each.tokens)
        rest = [token.written for token in tokenize(question.text) if token.kind in ("id", "file", "hex")]
        leaning = not named and rest and leans_on_earlier(part)
        questions[name] = replace(question, text=part, earlier=(" ".join(rest),) if leaning else question.earlier)
    return questions


def _text_of(text: str, clauses: Sequence[Clause]) -> str:
    parts = []
    for clause in clauses:
        tokens = list(clause.tokens)
        while tokens and tokens[0].plain in ("y", "e", "and", ",", ":", "+", "&", "-", "/"):
            tokens.pop(0)
        if tokens:
            part = text[tokens[0].start : tokens[-1].end]
            part += "?" * (part.count("¿") > part.count("?"))
            opened = "¿" in text[: tokens[0].start] and part.endswith("?") and "¿" not in part
            parts.append("¿" * opened + part)
    return " ".join(part + "." * (part[-1].isalnum() and at < len(parts)) for at, part in enumerate(parts, 1))


def _joined(results: Sequence[ToolMessage], situation: Situation, router: Router) -> AssistantMessage:
    """Answers come first and questions last, where the reply will follow them."""
    if all(result.status == "declined" for result in results):
        return replies.declining(" ".join(result.wording or result.text for result in results))
    told = [result for result in results if result.status not in ("failed", "uncertain")] or results
    told = sorted(told, key=lambda result: result.status == "needs_input")
    parts = [result.wording or result.text for result in told]
    text = Question.parse(situation.question).text
    clauses = router.read(text)
    beyond = [each for each in clauses if each.specialist == OUTSIDE and each.confidence >= STANDS_ALONE]
    if beyond and any(each.in_scope for each in clauses) and told[-1].status != "needs_input":
        parts.append(replies.say("left_out", situation.language, part=" ".join(_text_of(text, beyond).split())))
    return AssistantMessage(text="\n\n".join(dict.fromkeys(parts)))
