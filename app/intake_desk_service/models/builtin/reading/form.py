"""One tool's arguments as they are gathered, with the words that each one accounts for."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from pydantic import JsonValue

from intake_desk_service.models.builtin.reading.parameters import Parameter, Phrase
from intake_desk_service.models.builtin.reading.passage import Passage
from intake_desk_service.models.builtin.reading.tools import KnownTool
from intake_desk_service.models.builtin.text import grammar
from intake_desk_service.models.builtin.text.lexicon import FUNCTION_WORDS, meaning
from intake_desk_service.models.builtin.text.tokens import Token, word_set

LONGEST_CUE = 5
_RULING_OUT = word_set("except excepting excluding excepto salvo excluyendo")
_MAY_RULE_OUT = grammar.EXCLUSIONS | word_set("than not no apart aparte instead out counting contar")
_BEFORE_A_VALUE = grammar.ARTICLES | word_set(": = # ( . is es no nº num numero number")


@dataclass(eq=False)
class Form:
    tool: KnownTool
    passage: Passage
    asked: str | None = None
    """The parameter that the passage replies to a question about."""
    values: dict[str, list[JsonValue]] = field(default_factory=dict)
    used: set[int] = field(default_factory=set)
    """The positions of the tokens that the values and their cues account for."""
    problems: dict[str, str] = field(default_factory=dict)
    """The question to put for a parameter whose value was given but is unclear."""
    needs: list[str] = field(default_factory=list)
    """The parameters that another result is to fill."""
    guessed: bool = False
    """Whether some value is likely but not certain."""
    unsure: set[int] = field(default_factory=set)
    """Of the used tokens, those that were taken only for where they stand: an unknown name, or words to search for."""

    @cached_property
    def marked(self) -> list[Token]:
        """The tokens, with each known name as one identifier would be."""
        named = {at for each in self.passage.mentions(self.tool.specialist) for at in each.positions}
        tokens = enumerate(self.passage.tokens)
        return [replace(token, kind="id") if at in named and token.kind == "word" else token for at, token in tokens]

    @cached_property
    def order(self) -> range | None:
        """From where the order to use the tool begins, to its verb."""
        return self.tool.orders.order_in(self.marked) if self.tool.orders else None

    @property
    def missing(self) -> list[Parameter]:
        return self.tool.missing([*self.values, *self.needs, *self.problems])

    @property
    def files(self) -> list[JsonValue]:
        return [value for each in self.tool.of_kind("file") for value in self.values.get(each.name, ())]

    def empty(self, *kinds: str) -> list[Parameter]:
        return [each for each in self.tool.of_kind(*kinds) if each.name not in self.values]

    def take(self, parameter: Parameter, value: JsonValue, positions: Iterable[int] = ()) -> None:
        values = self.values.setdefault(parameter.name, [])
        values += [] if value in values else [value]
        self.used.update(positions)

    def free(self, *kinds: str) -> list[int]:
        """The positions of the tokens of these kinds that nothing has taken, and that the words do not rule out."""
        taken = self.used | self.passage.compared
        tokens = enumerate(self.passage.tokens)
        return [at for at, token in tokens if token.kind in kinds and at not in taken and not self.is_excluded(at)]

    def is_excluded(self, at: int) -> bool:
        """Whether the value at this position is one that is not wanted: "except ops-main", "not in March"."""
        word = self.passage.word
        if _MAY_RULE_OUT.isdisjoint(self.passage.words[max(at - 6, 0) : at]):
            return False
        near = [each for each in range(max(at - 4, 0), at) if word(each) in _RULING_OUT and each not in self.used]
        if near and self.used.isdisjoint(range(near[-1], at)) and "," not in self.passage.words[near[-1] : at]:
            return True
        at -= 1
        while word(at) in grammar.ARTICLES or word(at) in grammar.PREPOSITIONS or word(at) in ("those", "ones"):
            at -= 1
        if at in self.used or at in self.passage.courtesies:
            return False
        other_than = (word(at - 1), word(at)) in (("other", "than"), ("rather", "than"))
        negated = word(at) == "not" or (word(at) == "no" and word(at - 1) in ("", ",", "pero", "y"))
        return self.passage.rules_out(at) or other_than or negated or word(at) in ("apart", "aparte", "instead")

    def cue_at(self, end: int, cues: frozenset[Phrase]) -> range | None:
        """The longest of the cues that ends just before this position."""
        words = self.passage.words
        starts = range(max(end - LONGEST_CUE, 0), end)
        return next((range(start, end) for start in starts if tuple(words[start:end]) in cues), None)

    def cue_before(self, at: int, parameters: Sequence[Parameter]) -> tuple[Parameter, range] | None:
        """The parameter whose cue introduces the value at this position: "to", in "to the account of X"."""
        word, skipped_a_noun = self.passage.word, False
        nouns = {noun for each in parameters for noun in each.nouns}
        while at > 0:
            cued = [(each, cue) for each in parameters if (cue := self.cue_at(at, each.cues))]
            best = max(cued, key=lambda pair: len(pair[1]), default=None)
            owned = word(at - 1) in ("de", "del", "of") and meaning(word(at - 2)) in nouns
            if best and (len(best[1]) > 1 or not owned or self._only_cue(at - 2, parameters)):
                return best
            if not (owned or word(at - 1) in _BEFORE_A_VALUE or meaning(word(at - 1)) in nouns):
                titled = word(at - 1) not in FUNCTION_WORDS and self.tool.vocabulary.has(word(at - 1))
                if skipped_a_noun or not titled or at - 1 in self.used or self.passage.tokens[at - 1].kind != "word":
                    return None
                skipped_a_noun = True
            at -= 1
        return None

    def says_cue(self, parameter: Parameter, before: int | None = None) -> range | None:
        """The last of its slot's cues in the passage, or before a position."""
        ends = range(len(self.passage.tokens) if before is None else before, 0, -1) if parameter.slot.cues else ()
        return next(filter(None, (self.cue_at(end, parameter.cues) for end in ends)), None)

    def _only_cue(self, noun: int, parameters: Sequence[Parameter]) -> bool:
        return len(parameters) == 1 and self.cue_before(noun, parameters) is None
