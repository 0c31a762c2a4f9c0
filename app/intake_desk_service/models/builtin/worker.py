"""The built-in model as a specialist: it chooses tools, fills their arguments and words their results."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime

from intake_desk import Risk
from intake_desk_service.domain.conversation import AssistantMessage, ToolMessage
from intake_desk_service.domain.profile import Profile, ToolProfile
from intake_desk_service.models.builtin import replies
from intake_desk_service.models.builtin.arguments import Arguments, Form
from intake_desk_service.models.builtin.clauses import asks
from intake_desk_service.models.builtin.curriculum import OUTSIDE, Label, has_few_phrases
from intake_desk_service.models.builtin.dates import time_spans
from intake_desk_service.models.builtin.judge import Clause
from intake_desk_service.models.builtin.lexicon import FUNCTION_WORDS, meaning, meanings_of
from intake_desk_service.models.builtin.names import known_in
from intake_desk_service.models.builtin.orders import Mood
from intake_desk_service.models.builtin.pace import unblocking
from intake_desk_service.models.builtin.parameters import parameters_of
from intake_desk_service.models.builtin.question import Question
from intake_desk_service.models.builtin.router import MOST_REQUESTS, TELLING, Router
from intake_desk_service.models.builtin.text import Token, tokenize
from intake_desk_service.models.builtin.threads import agrees, as_one, leans_on_earlier, refuses
from intake_desk_service.models.builtin.values import Finder, Passage
from intake_desk_service.models.protocol import Prompt, Situation


@dataclass
class Plan:
    calls: list[tuple[str, Arguments]] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)
    question: str | None = None
    refusal: str | None = None


async def work(prompt: Prompt, router: Router, now: datetime) -> AssistantMessage:
    """Every call is made in the first turn, so none is repeated after it fails or is rejected."""
    situation = prompt.situation
    results = [message for message in prompt.messages if isinstance(message, ToolMessage)]
    said = [result.wording or replies.readable(result.text, situation.language) for result in results]
    # The text beside the calls is what remains to be said or asked after them. Usually there is none.
    pending = any(
        isinstance(message, AssistantMessage) and message.calls and message.text for message in prompt.messages
    )
    plan = await _plan(prompt, router, now) if pending or not results else Plan()
    if not results and plan.refusal:
        return replies.declining(plan.refusal)
    if not results and plan.calls:
        return replies.calling(plan.calls).model_copy(update={"text": plan.question or " ".join(plan.remarks)})
    said = list(dict.fromkeys([*said, *plan.remarks]))
    if plan.question:
        return replies.asking("\n\n".join([*said, plan.question]), len(results))
    return AssistantMessage(text="\n\n".join(said))


async def _plan(prompt: Prompt, router: Router, now: datetime) -> Plan:
    situation = prompt.situation
    profile = next(each for each in situation.roster if each.name == situation.specialist)
    names = await situation.names(profile.name, situation.question)
    finder = Finder(situation.language, now, names, router.judge.vocabulary, _topic(profile))
    offered = {tool.name for tool in prompt.tools}
    size = len(situation.question) + 10 * len(names)
    return await unblocking(size, lambda: _Planner(situation, profile, router, finder, offered).plan())


class _Planner:
    def __init__(
        self, situation: Situation, profile: Profile, router: Router, finder: Finder, offered: set[str]
    ) -> None:
        self._situation = situation
        self._profile = profile
        self._tools = {tool.name: tool for tool in profile.tools}
        self._router = router
        self._finder = finder
        self._offered = offered
        self._question = as_one(Question.parse(situation.question), situation.thread, router)
        self._replies = list(self._question.replies)
        self._rest = Passage.of(self._question.text)
        """The text without what is for other specialists."""
        self._plan = Plan()

    def plan(self) -> Plan:
        plan, language = self._plan, self._situation.language
        if any(map(refuses, self._replies)):
            return Plan(remarks=[replies.say("nothing_done", language)])
        clauses = self._router.read(self._question.text, self._situation.attachments)
        own = [each for each in clauses if each.specialist == self._profile.name]
        if not self._tools:
            return Plan(refusal=replies.say("out_of_scope", language))
        if not own:
            whole = self._router.judge(tokenize(self._question.text))
            related = self._question.earlier or self._situation.attachments or has_few_phrases(self._profile)
            if whole.specialist == OUTSIDE and whole.confidence >= TELLING and not related:
                return Plan(refusal=replies.say("out_of_scope", language))
            own = [whole]
        if len(own) > MOST_REQUESTS:
            return Plan(question=replies.say("too_many", language, most=MOST_REQUESTS))
        others = [
            each.tokens for each in clauses if each.in_scope and each not in own and not self._situation.attachments
        ]
        self._rest = self._rest.without([(each[0].start, each[-1].end) for each in others if own[0] in clauses])
        steps = [self._step(clause, own) for clause in own]
        for clause, (tool, form, mood) in zip(own, steps, strict=True):
            if tool.risk > Risk.READ:
                self._write(tool, form, mood)
            elif form.missing is None or not any(
                other.missing is None and (each is tool or not asks(clause.tokens)) for each, other, _ in steps
            ):
                self._gather(form)
                self._add(tool, form)
        if plan.question or len(plan.calls) > MOST_REQUESTS:
            # The whole request comes back with the reply, so a write made now would be made again then.
            plan.calls = [call for call in plan.calls if self._tools[call[0]].risk is Risk.READ]
        if len(plan.calls) > MOST_REQUESTS:
            return Plan(question=replies.say("too_many", language, most=MOST_REQUESTS))
        return plan

    def _step(self, clause: Clause, own: Sequence[Clause]) -> tuple[ToolProfile, Form, Mood]:
        """The tool for a clause, with what the words give of its arguments."""
        name = self._profile.name
        ranked = [self._tools[tool] for tool, _ in clause.tools(name)]
        elliptic = self._is_elliptic(clause)
        if elliptic:
            before = next(
                (each for text in self._question.earlier if not self._is_elliptic(each := self._judge(text))), None
            )
            inherited = [self._tools[tool] for tool, _ in before.tools(name)] if before else []
            ranked = [tool for tool in inherited if tool.risk is Risk.READ] or ranked
        tool, mood = ranked[0], Mood.TALK
        if tool.risk > Risk.READ:
            mood = self._router.judge.orders[Label(name, tool.name)].mood(clause.tokens, self._question.text)
            reads = [(self._tools[each], p) for each, p in clause.tools(name) if self._tools[each].risk is Risk.READ]
            if mood is Mood.TALK and reads and (reads[0][1] > 0.03 or asks(clause.tokens) or len(reads) == 1):
                tool = reads[0][0]
        form = self._filled(tool, clause, own, elliptic)
        if tool.risk is Risk.READ and not elliptic:
            tool, form = self._better_fit(tool, form, clause, own)
        return tool, form, mood

    def _better_fit(
        self, tool: ToolProfile, form: Form, clause: Clause, own: Sequence[Clause]
    ) -> tuple[ToolProfile, Form]:
        """A less likely tool is the right one if the likeliest has no use for the file that came with the request."""
        has_file = self._situation.attachments or any(token.kind == "file" for token in clause.tokens)
        if has_file and len(own) == 1 and not form.values:
            for name, _ in clause.tools(self._profile.name):
                other = self._tools[name]
                if other.risk is Risk.READ and any(each.kind == "file" for each in parameters_of(other)):
                    return other, self._filled(other, clause, own, elliptic=False)
        return tool, form

    def _filled(self, tool: ToolProfile, clause: Clause, own: Sequence[Clause], elliptic: bool) -> Form:
        orders = self._router.judge.orders.get(Label(self._profile.name, tool.name))
        question = self._question
        form = Form(parameters_of(tool), self._finder, bool(orders), orders.mentions if orders else lambda _: False)
        passage = Passage(question.text, clause.tokens)
        form.read(passage)
        form.attach(self._situation.attachments, passage.written)
        leans = elliptic or leans_on_earlier(passage.written)
        if orders and form.missing and len(own) == 1:
            # What an order lacks may be in the sentences around it, but is then confirmed.
            given = len(form.values)
            form.read(self._rest)
            if len(form.values) > given and any(each.kind != "file" for each in form.parameters if each.required):
                form.guessed |= not orders.takes_from(clause.tokens, question.text)
        for other in sorted(own, key=lambda each: each.tokens[0].start > clause.tokens[0].start if each.tokens else 0):
            if other is not clause:
                form.recall(Passage(question.text, other.tokens), everything=True)
        form.recall(self._rest, everything=not form.values and self._names_something(self._rest.tokens))
        form.recall(Passage.of(question.text), everything=False)
        for text in question.earlier:
            form.recall(Passage.of(text), everything=leans)
        if not self._situation.attachments:
            for parameter in form.parameters:
                if parameter.kind == "file" and question.files and (parameter.required or leans or question.replies):
                    form.values.setdefault(parameter.name, list(question.files))
        return form

    def _gather(self, form: Form) -> None:
        while form.missing and self._replies:
            form.reply(self._replies.pop(0))

    def _write(self, tool: ToolProfile, form: Form, mood: Mood) -> None:
        language = self._situation.language
        if mood in (Mood.FORBIDDEN, Mood.TALK):
            self._plan.remarks.append(
                replies.say("nothing_done" if mood is Mood.FORBIDDEN else "not_an_order", language)
            )
            return
        if form.several:
            self._plan.remarks.append(replies.say("one_at_a_time", language))
            return
        self._gather(form)
        unsure = mood is Mood.DOUBTFUL or form.guessed
        if unsure and form.missing is None and tool.name in self._offered:
            # Only a plain yes to the last question counts: any other reply may be a correction.
            confirmed = bool(self._replies) and agrees(self._replies[0])
            while self._replies and not confirmed:
                form.correct(self._replies.pop(0))
                confirmed = bool(self._replies) and agrees(self._replies[0]) and form.missing is None
            if not confirmed:
                action = "; ".join(replies.action(tool, form.parameters, each, language) for each in form.calls())
                self._plan.question = (
                    self._plan.question or form.question() or replies.say("confirm", language, action=action)
                )
                return
            self._replies.pop(0)
        self._add(tool, form)

    def _add(self, tool: ToolProfile, form: Form) -> None:
        plan = self._plan
        if tool.name not in self._offered:
            plan.refusal = replies.say("tool_withheld", self._situation.language, tool=tool.name)
        elif question := form.question():
            plan.question = plan.question or question
        else:
            plan.calls += [(tool.name, each) for each in form.calls() if (tool.name, each) not in plan.calls]

    def _judge(self, text: str) -> Clause:
        return self._router.judge(tokenize(text))

    def _names_something(self, tokens: Sequence[Token]) -> bool:
        return any(token.kind == "file" for token in tokens) or bool(known_in(tokens, self._finder.names))

    def _is_elliptic(self, clause: Clause) -> bool:
        """Whether it only changes a value of the question before: "and ops-main?", "what about yesterday?"."""
        if not self._question.earlier or not clause.tokens:
            return False
        text = " ".join(token.written for token in clause.tokens)
        tokens = list(Passage.of(text).without(time_spans(text)).tokens)
        for mention in known_in(tokens, self._finder.names):
            for at in range(mention.first, mention.last + 1):
                tokens[at] = replace(tokens[at], kind="id")
        kinds = meanings_of(" ".join(name.kind for name in self._finder.names) + " same again mismo igual vez nuevo")
        words = [
            each for each in tokens if each.kind == "word" and not each.written[1:].islower() ^ each.written.islower()
        ]
        own = [each for each in words if each.plain not in FUNCTION_WORDS and meaning(each.plain) not in kinds]
        asks_anew = any(each.plain in ("why", "cuanto", "much", "quien", "who", "cuando", "when") for each in tokens)
        return not own and not asks_anew and not any(each.kind == "hex" for each in tokens)


def _topic(profile: Profile) -> set[str]:
    """The words in which a specialist speaks of its work. What its descriptions give as an example is not one."""
    names = [profile.name, *(tool.name for tool in profile.tools)]
    texts = [profile.description, *(tool.description for tool in profile.tools)] if has_few_phrases(profile) else []
    texts += profile.examples if has_few_phrases(profile) else []
    plain = [token.plain for text in texts for token in tokenize(text) if token.kind == "word" and _is_common(token)]
    return meanings_of(" ".join([*names, *plain, "search find look buscar busca encuentra named called"]))


def _is_common(token: Token) -> bool:
    return token.written.islower() or token.start <= 1
