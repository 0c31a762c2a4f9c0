"""What the model knows of one tool."""

from collections.abc import Container, Sequence

from intake_desk import Risk
from intake_desk_service.domain.profile import Profile, ToolProfile
from intake_desk_service.models.builtin.learning.lessons import has_few_phrases
from intake_desk_service.models.builtin.reading.orders import Orders
from intake_desk_service.models.builtin.reading.parameters import Parameter, parameters_of
from intake_desk_service.models.builtin.reading.vocabulary import Vocabulary
from intake_desk_service.models.builtin.text.lexicon import meaning, meanings_of

_PLAIN_VERBS = meanings_of("get list find read show check explain")
_ATTACHMENTS = meanings_of("attachment attached upload")


class KnownTool:
    def __init__(self, specialist: str, profile: ToolProfile, is_sparse: bool) -> None:
        self.specialist = specialist
        self.name = profile.name
        self.is_sparse = is_sparse
        """Whether its specialist ships too few phrases for an unknown word to speak against it."""
        self.yields = profile.yields
        self.parameters = parameters_of(profile)
        self._by_kinds: dict[tuple[str, ...], Sequence[Parameter]] = {}
        self.vocabulary = Vocabulary(profile, self.parameters)
        self.orders = Orders(profile, self.parameters) if profile.risk > Risk.READ else None
        """None for one that only reads."""
        told = meanings_of(" ".join([profile.name, profile.description]))
        self.may_read_attachments = not self.of_kind("file") and not told.isdisjoint(_ATTACHMENTS)
        """With no parameter for them, through its context."""
        self.siblings: Sequence[KnownTool] = ()
        """Its specialist's other tools."""
        self.own_words: set[str] = set()
        """The meanings in its name that are in none of theirs."""

    def of_kind(self, *kinds: str) -> Sequence[Parameter]:
        if kinds not in self._by_kinds:
            self._by_kinds[kinds] = [each for each in self.parameters if each.kind in kinds]
        return self._by_kinds[kinds]

    def parameter(self, name: str) -> Parameter | None:
        return next((each for each in self.parameters if each.name == name), None)

    @property
    def takes_whole_request(self) -> bool:
        return any(each.required for each in self.of_kind("request"))

    def missing(self, filled: Container[str]) -> list[Parameter]:
        return [
            each
            for each in self.parameters
            if each.is_needed and not any(name in filled for name in (each.name, *each.slot.required_unless))
        ]

    def is_for_a_sibling(self, word: str) -> bool:
        """Whether the word asks for another of its specialist's tools, and is not one that most of them share."""
        asks = any(meaning(word) in each.vocabulary.keys for each in self.siblings)
        return asks and 3 * sum(each.vocabulary.has(word) for each in self.siblings) <= max(len(self.siblings), 3)


def tools_of(profile: Profile) -> list[KnownTool]:
    tools = [KnownTool(profile.name, tool, has_few_phrases(profile)) for tool in profile.tools]
    for tool in tools:
        tool.siblings = [each for each in tools if each is not tool]
        tool.own_words = tool.vocabulary.topic.difference(
            _PLAIN_VERBS, *(each.vocabulary.topic for each in tool.siblings)
        )
    return tools
