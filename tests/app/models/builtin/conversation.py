"""The built-in model with the real specialists' profiles, driven as the engine drives it but with no tool run."""

from dataclasses import dataclass, field
from datetime import UTC, datetime

import intake_desk_documents
import intake_desk_observability
import intake_desk_treasury
from intake_desk import Attachment, Name, Specialist
from intake_desk_service.domain.conversation import ASK_USER, DECLINE, PastDelegation, ToolMessage, Turn, UserMessage
from intake_desk_service.domain.language import language_of
from intake_desk_service.domain.profile import Profile
from intake_desk_service.engine import itself
from intake_desk_service.models.protocol import Prompt, Situation, ToolSpec

WEDNESDAY = datetime(2025, 3, 12, 10, 30, tzinfo=UTC)
NAMES = {
    "treasury": [
        *(Name("accounts", each) for each in ("agt-7741", "ops-main", "prov-0077")),
        Name("accounts", "prov-0042", ("Suministros Andinos", "ES9121000418450200051332")),
    ],
    "observability": [Name("services", each) for each in ("inference-gateway", "checkout", "payments", "catalog")],
}
HEADS = {
    "pdf": b"%PDF-1.7\n",
    "json": b'{"resourceSpans": [{"scopeSpans": [{"spans": [{"traceId": "ab", "spanId": "cd"}]}]}]}',
    "sta": b":20:STMT\n:25:12345678\n:28C:1\n:60F:C250101EUR10,00\n:62F:C250102EUR10,00\n",
    "csv": b"Date,Description,Amount,Balance\n2025-03-01,Rent,-10.00,90.00\n",
}


def bundled_profiles():
    packages = (intake_desk_observability, intake_desk_documents, intake_desk_treasury)
    own = Specialist("desk", itself.DESCRIPTION, itself.TOOLS)
    return [*(Profile.of(each.specialist) for each in packages), Profile.of(own)]


@dataclass
class Outcome:
    questions: dict = field(default_factory=dict)
    """By specialist."""
    calls: list = field(default_factory=list)
    unhandled: list = field(default_factory=list)
    asked: str | None = None
    said: str = ""
    declined: bool = False

    @property
    def specialists(self):
        return sorted(self.questions)

    @property
    def tools(self):
        return sorted({name for name, _ in self.calls})

    def arguments(self, tool):
        return [arguments for name, arguments in self.calls if name == tool]


class Conversation:
    def __init__(self, model, roster, names=NAMES, heads=None):
        self.model, self.roster, self.names, self.heads = model, roster, names, heads or {}
        self.thread, self.files, self.timezone = [], [], "UTC"

    def situation(self, text, specialist=None, thread=(), language=None, briefing=None):
        async def names(name, text):
            return self.names.get(name, [])

        async def head(reference):
            return self.heads.get(reference.removeprefix("id-")) or HEADS.get(reference.rpartition(".")[2].lower())

        return Situation(
            question=text,
            language=language or language_of(text),
            attachments=self.files,
            thread=thread,
            roster=self.roster,
            specialist=specialist,
            names=names,
            head=head,
            timezone=self.timezone,
            now=WEDNESDAY,
            briefing=briefing,
        )

    async def reply(self, situation, *messages, tools=None):
        own = [tool for each in self.roster if each.name == situation.specialist for tool in each.tools]
        names = tools or [each.name for each in (own if situation.specialist else self.roster)]
        specs = [ToolSpec(name, "", {}) for name in names]
        prompt = Prompt("", [UserMessage(text=situation.question), *messages], specs, 1000, situation)
        return await self.model.complete(prompt, lambda _: None)

    async def say(self, text, files=(), specialist=None):
        carried = [Attachment(each.id, each.name, 1, carried=True) for each in self.files]
        self.files = [Attachment(f"id-{name}", name, 1) for name in files] or carried
        language = language_of(text, language_of(self.thread[0].text) if self.thread else "en")
        outcome, delegations = Outcome(), []
        situation = self.situation(text, specialist, tuple(self.thread), language)
        ended = await self._hold(situation, outcome, delegations)
        outcome.said, outcome.declined = ended.wording, ended.status == "declined"
        status = "needs_input" if outcome.asked else "declined" if outcome.declined else "answered"
        turn = Turn(text=text, answer=outcome.said, outcome=status, delegations=delegations, briefing=ended.briefing)
        self.thread.append(turn)
        return outcome

    async def _hold(self, situation, outcome, delegations):
        messages = []
        while True:
            message = (await self.reply(situation, *messages)).message
            outcome.unhandled += [call.left_out.text for call in message.calls if call.left_out]
            calls = [call for call in message.calls if not call.left_out]
            if not calls or calls[0].name in (ASK_USER, DECLINE):
                return _ending(situation, message, calls, outcome)
            messages += [message, *[await self._perform(call, situation, outcome, delegations) for call in calls]]

    async def _perform(self, call, situation, outcome, delegations):
        if situation.specialist:
            outcome.calls.append((call.name, call.arguments))
            return ToolMessage(call_id=call.id, tool=call.name, text="{}", wording=f"<{call.name}>")
        question = outcome.questions[call.name] = call.arguments["question"]
        result = ToolMessage(call_id=call.id, tool=call.name, text="", wording=f"<{call.name}>")
        if next(each.tools for each in self.roster if each.name == call.name):
            own = self.situation(question, call.name, (), situation.language, call.briefing)
            result = await self._hold(own, outcome, delegations)
        past = PastDelegation(specialist=call.name, question=question, status=result.status, briefing=result.briefing)
        delegations.append(past)
        return result


def _ending(situation, message, calls, outcome):
    status, text = "completed", message.text
    if calls and calls[0].name == ASK_USER:
        status = "needs_input"
        text = outcome.asked = calls[0].string("question")
    elif calls:
        status, text = "declined", calls[0].string("reason")
    name = situation.specialist or ""
    return ToolMessage(call_id=name, tool=name, text=text, wording=text, status=status, briefing=message.briefing)
