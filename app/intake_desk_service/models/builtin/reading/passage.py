"""The words of one request, and what is known around them."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from intake_desk import Attachment, Language
from intake_desk_service.models.builtin.learning.classifier import Classifier
from intake_desk_service.models.builtin.reading.parameters import Parameter
from intake_desk_service.models.builtin.text import grammar
from intake_desk_service.models.builtin.text.lexicon import FUNCTION_WORDS
from intake_desk_service.models.builtin.text.sentences import JOINTS, asks, pieces_of
from intake_desk_service.models.builtin.text.tokens import Token, written
from intake_desk_service.models.builtin.values.amounts import Amount, amounts_in
from intake_desk_service.models.builtin.values.comparisons import Comparison, comparisons_in
from intake_desk_service.models.builtin.values.names import KnownNames, Mention
from intake_desk_service.models.builtin.values.times import Calendar


@dataclass(frozen=True)
class Surroundings:
    calendar: Calendar
    classifier: Classifier
    names: Mapping[str, KnownNames]
    """By specialist."""
    attachments: Sequence[Attachment]
    heads: Mapping[str, bytes | None]
    """The first bytes of each attachment by its id, and of each file that the text names."""
    is_order_verb: Callable[[Token], bool]
    """Whether it orders some tool that writes."""
    _verdicts: dict[tuple[object, str], bool] = field(default_factory=dict)

    @property
    def language(self) -> Language:
        return self.calendar.language

    @property
    def fresh(self) -> list[Attachment]:
        return [each for each in self.attachments if not each.carried]

    def accepts(self, parameter: Parameter, reference: str) -> bool:
        """A file that cannot be found is accepted, for the tool to say so."""
        head, accepts = self.heads.get(reference), parameter.slot.accepts
        if head is None or accepts is None:
            return True
        if (accepts, reference) not in self._verdicts:
            self._verdicts[accepts, reference] = accepts(head)
        return self._verdicts[accepts, reference]


@dataclass(frozen=True, eq=False)
class Passage:
    text: str
    """The whole message."""
    tokens: Sequence[Token]
    around: Surroundings
    context: Sequence[Sequence[Token]] = ()
    """The message's sentences that are no part of any request."""
    _mentions: dict[str, list[Mention]] = field(default_factory=dict, init=False)

    def written(self, first: int = 0, last: int | None = None) -> str:
        tokens = self.tokens[first : None if last is None else last + 1]
        while len(tokens) > 1 and (tokens[0].plain in JOINTS or tokens[0].plain in grammar.CONJUNCTIONS):
            tokens = tokens[1:]
        return written(self.text, tokens)

    @property
    def verbatim(self) -> str:
        return self.text[self.tokens[0].start : self.tokens[-1].end] if self.tokens else self.text

    @cached_property
    def words(self) -> list[str]:
        return [token.plain for token in self.tokens]

    def word(self, at: int) -> str:
        return self.words[at] if 0 <= at < len(self.words) else ""

    @cached_property
    def amounts(self) -> list[Amount]:
        return amounts_in(self.tokens, self.around.language)

    @cached_property
    def comparisons(self) -> list[Comparison]:
        return comparisons_in(self.tokens, self.amounts, self.around.language)

    @cached_property
    def compared(self) -> set[int]:
        return {at for each in self.comparisons for at in range(each.first, each.last + 1)}

    def mentions(self, specialist: str) -> list[Mention]:
        if specialist not in self._mentions:
            names = self.around.names.get(specialist)
            self._mentions[specialist] = names.spelt_in(self.tokens) if names else []
        return self._mentions[specialist]

    @cached_property
    def pieces(self) -> list[range]:
        """The stretches between pauses and conjunctions."""
        return pieces_of(self.text, self.tokens)

    @cached_property
    def courtesies(self) -> set[int]:
        return set(grammar.matched(grammar.COURTESIES, self.tokens))

    @cached_property
    def standing(self) -> set[int]:
        return set(grammar.matched(grammar.STANDING, self.tokens))

    @cached_property
    def background(self) -> set[int]:
        """What only gives the circumstances or the reason. It may supply a value, and is never left over in a read."""
        pieces = [self.tokens[piece.start : piece.stop] for piece in self.pieces]
        asking = [asks(piece) for piece in pieces]
        found: set[int] = set()
        telling = False
        for number, (positions, piece) in enumerate(zip(self.pieces, pieces, strict=True)):
            leading = (
                not self.asks_vaguely
                and not any(asking[:number])
                and sum(token.plain not in FUNCTION_WORDS for token in piece) > 3
            )
            presents = self.around.fresh and any(token.plain in grammar.POINTERS for token in piece)
            leading = leading or bool(presents and not any(asking[:number]) and not self.asks_vaguely)
            told = grammar.is_statement(piece) or leading or (telling and not any(asking[:number]))
            telling = any(asking) and not asking[number] and told and not is_qualifier(piece)
            reason = [at for at in grammar.matched(grammar.REASON, piece) if number or at > 1]
            found.update(positions if telling else positions[reason[0] :] if reason else ())
        return found

    @cached_property
    def asks_vaguely(self) -> bool:
        """Whether what it wants is only in the words that ask nothing: "X is slow. Can you take a look?"."""
        asking = [piece for piece in self.pieces if asks(self.tokens[piece.start : piece.stop])]
        return all(
            self.tokens[at].kind == "sign" or grammar.is_light(self.word(at)) for piece in asking for at in piece
        )

    def rules_out(self, at: int) -> bool:
        """Whether the word says that what follows is not wanted."""
        leaves_out = self.word(at) == "out" and self.word(at - 1) in ("take", "taking", "leave", "leaving")
        uncounted = (self.word(at - 1), self.word(at)) in (("not", "counting"), ("sin", "contar"))
        return self.word(at) in grammar.EXCLUSIONS or leaves_out or uncounted

    def is_proper(self, at: int) -> bool:
        """Whether its capital marks a name, and not the start of a sentence or a way of typing."""
        token = self.tokens[at] if 0 <= at < len(self.tokens) else None
        if token is None or token.kind != "word" or not token.written[0].isupper() or not self.has_lower_case:
            return False
        before = self.text[max(token.start - 20, 0) : token.start].rstrip(" ¿¡*•-")
        opens = not before or before[-1] in ".?!:;\n)"
        return not opens and token.plain.partition("'")[0] not in FUNCTION_WORDS

    @cached_property
    def has_lower_case(self) -> bool:
        return any(token.kind == "word" and token.written.islower() for token in self.tokens)


def is_qualifier(tokens: Sequence[Token]) -> bool:
    """Whether it is no sentence, only a limit on one: "only in eu-west", "for last week", "use the March file"."""
    words = [token for token in tokens if token.kind != "sign" and token.plain not in grammar.CONJUNCTIONS]
    if not words or words[0].plain in grammar.RESTRICTIONS or words[0].plain in grammar.USING:
        return bool(words)
    opens = words[0].plain in grammar.PREPOSITIONS or words[0].kind != "word" or words[0].plain in ("not", "no")
    return opens and len(words) <= 6 and not grammar.is_statement(words)
