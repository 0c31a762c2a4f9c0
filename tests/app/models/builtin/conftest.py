"""The built-in model with the real specialists' profiles, driven as the engine drives it but with no tool run."""

from dataclasses import dataclass, field

import pytest

from intake_desk import Attachment, Name
from intake_desk_service.domain.conversation import ASK_USER, DECLINE, PastDelegation, Turn, UserMessage
from intake_desk_service.domain.language import language_of
from intake_desk_service.domain.profile import Profile
from intake_desk_service.models.builtin import BuiltinModel
from intake_desk_service.models.protocol import Prompt, Situation, ToolSpec
from specialists import documents, observability, treasury

NAMES = {
    "treasury": [
        *(Name("accounts", each) for each in ("agt-7741", "ops-main", "prov-0077")),
        Name("accounts", "prov-0042", ("Suministros Andinos", "ES9121000418450200051332")),
    ],
    "observability": [Name("services", each) for each in ("inference-gateway", "checkout", "payments", "catalog")],
}


@dataclass
class Outcome:
    questions: dict = field(default_factory=dict)
    """By specialist."""
    calls: list = field(default_factory=list)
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
    def __init__(self, model, roster):
        self.model, self.roster, self.thread = model, roster, []

    def situation(self, text, specialist=None, files=(), thread=(), language=None):
        async def names(name, text):
            return NAMES.get(name, [])

        attachments = [Attachment(f"id-{name}", name, 1) for name in files]
        return Situation(text, language or language_of(text), attachments, thread, self.roster, specialist, names)

    async def reply(self, situation, *messages, tools=None):
        own = [tool for each in self.roster if each.name == situation.specialist for tool in each.tools]
        names = tools or [each.name for each in (own if situation.specialist else self.roster)]
        specs = [ToolSpec(name, "", {}) for name in names]
        prompt = Prompt("", [UserMessage(text=situation.question), *messages], specs, 1000, situation)
        return await self.model.complete(prompt, lambda _: None)

    async def say(self, text, files=()):
        outcome, delegations = Outcome(), []
        language = language_of(text, language_of(self.thread[0].text) if self.thread else "en")
        situation = self.situation(text, None, files, tuple(self.thread), language)
        for delegation in (await self.reply(situation)).message.calls:
            if delegation.name == DECLINE:
                break
            question = outcome.questions[delegation.name] = delegation.arguments["question"]
            message = (
                await self.reply(self.situation(question, delegation.name, files, (), situation.language))
            ).message
            asked = [call.arguments["question"] for call in message.calls if call.name == ASK_USER]
            outcome.calls += [
                (each.name, each.arguments) for each in message.calls if each.name not in (ASK_USER, DECLINE)
            ]
            outcome.asked = asked[0] if asked else outcome.asked
            outcome.said += message.text
            outcome.declined |= any(call.name == DECLINE for call in message.calls)
            status = "needs_input" if asked else "completed"
            delegations.append(PastDelegation(specialist=delegation.name, question=question, status=status))
        ended = "needs_input" if outcome.asked else "answered" if delegations else "declined"
        self.thread.append(Turn(text=text, answer="", outcome=ended, delegations=tuple(delegations)))
        return outcome


@pytest.fixture(scope="session")
def bundled():
    return [Profile.of(each.specialist) for each in (observability, documents, treasury)]


@pytest.fixture(scope="session")
def model(model_cache):
    return BuiltinModel(model_cache)


@pytest.fixture(scope="session")
def converse(model, bundled):
    return lambda *others: Conversation(model, [*bundled, *others])


@pytest.fixture
def desk(converse):
    return converse()
