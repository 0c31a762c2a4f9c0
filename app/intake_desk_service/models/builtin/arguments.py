"""Filling a tool's arguments from a request, the replies to it and what came before, or finding what to ask."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from itertools import product

from pydantic import JsonValue

from intake_desk import Attachment
from intake_desk_service.models.builtin.amounts import amounts_in
from intake_desk_service.models.builtin.dates import time_spans
from intake_desk_service.models.builtin.lexicon import FUNCTION_WORDS
from intake_desk_service.models.builtin.parameters import Parameter
from intake_desk_service.models.builtin.phrasing import is_qualified
from intake_desk_service.models.builtin.replies import say
from intake_desk_service.models.builtin.roles import assign
from intake_desk_service.models.builtin.text import Token, fold, word_set
from intake_desk_service.models.builtin.threads import agrees
from intake_desk_service.models.builtin.values import Finder, Passage, cued_text

Arguments = dict[str, JsonValue]
_PREPOSITIONS = word_set("de a en para desde from to in for the la el")
_TIMES = ("since", "until", "date")


@dataclass
class Form:
    """One tool's arguments, as they are gathered."""

    parameters: Sequence[Parameter]
    finder: Finder
    writes: bool
    is_action: Callable[[Token], bool]
    values: dict[str, list[JsonValue]] = field(default_factory=dict)
    problems: dict[str, str] = field(default_factory=dict)
    """The question to put for a parameter whose value was given but is unclear."""
    guessed: bool = False
    """Whether some value is likely but not certain."""
    several: bool = False
    """Whether the words hold more than one amount."""

    @property
    def missing(self) -> Parameter | None:
        lacking = (each for each in self.parameters if each.name not in self.values)
        return next((each for each in lacking if each.required or each.name in self.problems), None)

    def question(self) -> str | None:
        if (parameter := self.missing) is None:
            return None
        language = self.finder.language
        if asked := self.problems.get(parameter.name) or parameter.ask.get(language):
            return asked
        if parameter.kind in ("file", "micros"):
            return say("which_file" if parameter.kind == "file" else "how_much", language)
        if parameter.choices:
            return say("which_of", language, options=", ".join(map(str, parameter.choices)))
        what = parameter.name.replace("_", " ")
        hint = parameter.description.rstrip(".")
        return say("which", language, what=f"{what} ({hint})" if hint else what)

    def calls(self) -> list[Arguments]:
        """One for each value that was named: "the balance of A and B" is two."""
        lists = {each.name for each in self.parameters if each.is_list}
        options = [[values] if name in lists else values for name, values in self.values.items()]
        return [dict(zip(self.values, chosen, strict=True)) for chosen in product(*options)]

    def read(self, passage: Passage) -> None:
        """Fills what is still empty from the words of the request."""
        for parameter in self._empty("text"):
            self._take(parameter, self.finder.values(parameter, passage))
            if span := cued_text(parameter, passage):
                passage = passage.without([span])
        for parameter in self._empty(*_TIMES):
            self._read_time(parameter, passage)
        for parameter in self._empty("micros"):
            passage = self._read_amount(parameter, passage)
        self._read_names(passage)
        for parameter in self._empty("file", "link", "choice", "currency"):
            if parameter.kind != "currency" or not any(each.kind == "micros" for each in self.parameters):
                self._take(parameter, self.finder.values(parameter, passage))
        numeric = self._empty("integer", "number")
        found = [self.finder.values(parameter, passage) for parameter in numeric]
        for position, (parameter, values) in enumerate(zip(numeric, found, strict=True)):
            in_order = len(values) == len(numeric) and all(each == values for each in found)
            self.guessed |= in_order and len(numeric) > 1
            self._take(parameter, [values[position]] if in_order else values)

    def attach(self, attachments: Sequence[Attachment], text: str) -> None:
        """A file that the text names is that one; otherwise it is every attachment."""
        by_name = {fold(each.name): each.id for each in attachments}
        named: list[JsonValue] = [id_ for name, id_ in by_name.items() if name in fold(text)]
        for parameter in (each for each in self.parameters if each.kind == "file"):
            written = [fold(str(value)) for value in self.values.get(parameter.name, [])]
            if not written or all(any(name.endswith(each) for name in by_name) for each in written):
                exact: list[JsonValue] = [by_name[each] for each in written if each in by_name]
                self._take(parameter, exact or named or [each.id for each in attachments])

    def recall(self, passage: Passage, everything: bool) -> None:
        """Fills from what was said elsewhere. A write takes only its file from there, never who or how much."""
        timed = any(each.kind in _TIMES and each.name in self.values for each in self.parameters)
        for parameter in self._empty("file", "name", "choice", "text", *_TIMES):
            if self.writes and parameter.kind != "file":
                continue
            if parameter.kind in _TIMES:
                if everything and not timed:
                    self._read_time(parameter, passage)
            elif everything or (parameter.required and parameter.kind != "text"):
                self._take(parameter, self.finder.values(parameter, passage))

    def reply(self, text: str) -> None:
        """Takes the reply to `question()`. It may give more than was asked, or change what was said."""
        asked, passage, before = self.missing, Passage.of(text), dict(self.values)
        if asked is None:
            return
        self.problems.clear()
        if asked.kind in ("text", "boolean"):
            self._take(asked, [text.strip() if asked.kind == "text" else agrees(text)])
            return
        if self.writes and any(each.cues or each.kind == "micros" for each in self.parameters):
            self.correct(text)
        self.read(passage)
        if asked.kind == "name" and all(self.values.get(each.name) == before.get(each.name) for each in self._named):
            self._take(asked, self._bare_names(asked, passage))
        changed = any(self.values.get(name) != values for name, values in before.items())
        self.guessed |= changed or "?" in text or is_qualified(passage.tokens)

    @property
    def _named(self) -> list[Parameter]:
        return [each for each in self.parameters if each.kind == "name"]

    def _bare_names(self, asked: Parameter, passage: Passage) -> list[JsonValue]:
        """With no cue, a name is the one that was asked for. So are a few words that can be nothing else."""
        if mentions := self.finder.mentions(asked, passage):
            self.guessed |= not all(each.exact for each in mentions)
            taken = [value for values in self.values.values() for value in values]
            return [value for value in dict.fromkeys(each.value for each in mentions) if value not in taken]
        words = [token for token in passage.tokens if token.kind != "sign"]
        while words and words[0].plain in _PREPOSITIONS:
            words.pop(0)
        if not 0 < len(words) <= 4 or words[0].plain in FUNCTION_WORDS or is_qualified(words) or agrees(passage.text):
            return []
        if any(each.has_unit for each in amounts_in(words, self.finder.language)):
            return []
        self.guessed = True
        return [Passage(passage.text, words).written]

    def correct(self, text: str) -> None:
        """Takes other values for those that it has: "from ops-main instead"."""
        correction = Form(self.parameters, self.finder, self.writes, self.is_action)
        correction.read(Passage.of(text))
        if any(each.kind == "micros" and each.name in correction.values for each in self.parameters):
            for each in self.parameters:
                if each.kind == "currency":
                    self.values.pop(each.name, None)
        self.values |= correction.values
        self.guessed |= correction.guessed

    def _read_time(self, parameter: Parameter, passage: Passage) -> None:
        try:
            self._take(parameter, self.finder.values(parameter, passage))
        except ValueError:
            self.problems[parameter.name] = say("bad_date", self.finder.language)

    def _empty(self, *kinds: str) -> list[Parameter]:
        return [each for each in self.parameters if each.kind in kinds and each.name not in self.values]

    def _take(self, parameter: Parameter, values: Sequence[JsonValue]) -> None:
        if len(values) > 1 and self.writes and not parameter.is_list and parameter.kind != "file":
            options = ", ".join(map(str, values))
            self.problems[parameter.name] = say("which_of", self.finder.language, options=options)
        elif values:
            self.values[parameter.name] = list(values)

    def _read_amount(self, parameter: Parameter, passage: Passage) -> Passage:
        tokens = passage.without(time_spans(passage.text)).tokens
        amounts = amounts_in(tokens, self.finder.language)
        stated = [each for each in amounts if each.has_unit] or amounts
        if not stated:
            return passage
        amount = stated[0]
        if amount.micros is None or len({(each.micros, each.currency) for each in stated}) > 1:
            written = " / ".join(passage.text[tokens[each.first].start : tokens[each.last].end] for each in stated[:3])
            self.problems[parameter.name] = say("unclear_amount", self.finder.language, written=written)
            self.several = sum(each.has_unit for each in stated) > 1
            return passage
        self.values[parameter.name] = [amount.micros]
        # "5 USD in euros" names a second currency, and "5 or 6 USD" a second number.
        others = set(map(str, self.finder.values(Parameter("", "currency", required=False), passage)))
        currency = amount.currency or (next(iter(others)) if len(others) == 1 else None)
        rivals = [tokens[each.last + 1 : each.last + 2] for each in amounts if each not in stated]
        self.guessed |= any(not after or self._counts_nothing(after[0]) for after in rivals)
        self.guessed |= bool(others - {currency, "USD"})
        for each in self._empty("currency"):
            self._take(each, [currency] if currency else [])
        return passage

    def _counts_nothing(self, after: Token) -> bool:
        """The 3 in "for 3 hours" is no amount. The one in "3 payments" or "3 or 4 USD" bears on it."""
        return after.kind != "word" or after.plain in FUNCTION_WORDS or self.is_action(after)

    def _read_names(self, passage: Passage) -> None:
        named = self._named
        rivals = [each for each in named if each.cues]
        if len(rivals) > 1:
            mentions = self.finder.mentions(rivals[0], passage)
            roles = assign(rivals, mentions, passage.tokens, self.is_action)
            loose = {mention.value for mention in mentions if not mention.exact}
            self.guessed |= roles.guessed or bool(loose & set(roles.values.values()))
            for name, value in roles.values.items():
                self.guessed |= self.values.get(name, [value]) != [value]
                self.values[name] = [value]
            named = [each for each in named if each not in rivals]
        for parameter in sorted(named, key=lambda each: (not each.pattern, not each.required)):
            if parameter.name not in self.values:
                taken = [value for values in self.values.values() for value in values]
                mentions = [each for each in self.finder.mentions(parameter, passage) if each.value not in taken]
                self.guessed |= any(not each.exact for each in mentions)
                values: list[JsonValue] = list(dict.fromkeys(each.value for each in mentions))
                shared = sum(each.required and each.name not in self.values for each in named) > 1
                self.guessed |= shared and not parameter.pattern
                self._take(parameter, values[:1] if shared else values)
