"""One request on its way from a reading to its calls, through the replies to the questions that it raised."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import islice, product

from pydantic import JsonValue

from intake_desk_service.domain.briefing import Need, Omission, Question, Reply, Step
from intake_desk_service.models.builtin import wording
from intake_desk_service.models.builtin.planning.threads import agrees
from intake_desk_service.models.builtin.reading.form import Form
from intake_desk_service.models.builtin.reading.orders import Mood
from intake_desk_service.models.builtin.reading.parameters import Parameter
from intake_desk_service.models.builtin.reading.passage import Passage
from intake_desk_service.models.builtin.reading.reader import Reading, read
from intake_desk_service.models.builtin.text.tokens import tokenize

MOST_CALLS = 12
"""For one specialist, from one message."""
_REASONS = {"action": wording.NO_TOOL_DOES_IT, "file": wording.FILE_UNUSED}


@dataclass(eq=False)
class Task:
    form: Form
    mood: Mood | None
    left: list[tuple[str, str]] = field(default_factory=list)
    """The words that nothing accounts for, each with the kind of thing that they are."""
    needs: list[Need] = field(default_factory=list)
    quiet: bool = False

    @classmethod
    def of(cls, reading: Reading) -> "Task":
        return cls(reading.form, reading.mood, _left_in(reading))

    @property
    def specialist(self) -> str:
        return self.form.tool.specialist

    @property
    def writes(self) -> bool:
        return self.mood is not None

    @property
    def lacking(self) -> Parameter | None:
        form = self.form
        unclear = [parameter for name in form.problems if (parameter := form.tool.parameter(name))]
        return next(iter([*unclear, *form.missing]), None)

    def steps(self) -> list[Step]:
        """One for each value that was named: "the balance of A and B" is two. It stops just past the limit."""
        tool, values = self.form.tool, self.form.values
        names = [each.name for each in tool.parameters if each.name in values]
        lists = {each.name for each in tool.parameters if each.is_list}
        options: list[Sequence[JsonValue]] = [[list(values[name])] if name in lists else values[name] for name in names]
        return [
            Step(
                specialist=tool.specialist,
                tool=tool.name,
                arguments=dict(zip(names, chosen, strict=True)),
                needs=tuple(self.needs),
                words=self.form.passage.written(),
                quiet=self.quiet,
            )
            for chosen in islice(product(*options), MOST_CALLS + 1)
        ]

    def absorbs(self, other: "Task") -> bool:
        """Takes in a read that differs only in the fields that it asks for: "the date and the total of X"."""
        tool, own, others = self.form.tool, self.form.values, other.form.values
        listed = [
            each.name for each in tool.of_kind("choice") if each.is_list and each.name in own and each.name in others
        ]
        if other.form.tool is not tool or self.writes or self.needs or other.needs or not listed:
            return False
        if any(own.get(name) != others.get(name) for name in {*own, *others}.difference(listed)):
            return False
        for name in listed:
            own[name] += [each for each in others[name] if each not in own[name]]
        self.left += other.left
        return True

    def omissions(self) -> list[Omission]:
        language = self.form.passage.around.language
        usual = wording.WENT_AHEAD if self.writes else wording.NOT_APPLIED
        return [
            Omission(specialist=self.specialist, text=text, reason=_REASONS.get(kind, usual)[language])
            for text, kind in dict(self.left).items()
        ]

    def settle(self, replies: list[Reply]) -> Question | None:
        """Uses up the replies that are about it, and returns what is still to be asked."""
        while self.lacking or self._is_doubtful:
            if not replies:
                return self._question()
            reply = replies.pop(0)
            if not self.lacking and agrees(reply.text):
                if all(any(step.is_same_call(each) for each in reply.proposed) for step in self.steps()):
                    return None
            else:
                self._take(reply.text)
        return None

    @property
    def _is_doubtful(self) -> bool:
        return self.writes and (self.mood is Mood.DOUBTFUL or self.form.guessed or bool(self.left))

    def _take(self, reply: str) -> None:
        """It may give more than was asked, or change what was said."""
        form, asked = self.form, self.lacking
        if asked and asked.kind in ("text", "request", "boolean"):
            form.take(asked, agrees(reply) if asked.kind == "boolean" else reply.strip().strip('"“”«»'))
            return
        reading = read(form.tool, Passage(reply, tokenize(reply), form.passage.around), asked.name if asked else None)
        given = reading.form
        if any(each.name in given.values for each in form.tool.of_kind("micros")):
            for each in form.tool.of_kind("currency"):
                form.values.pop(each.name, None)
        changed = any(form.values.get(name, values) != values for name, values in given.values.items())
        form.guessed |= given.guessed or changed or "?" in reply
        form.values |= given.values
        form.problems = {
            name: text for name, text in form.problems.items() if name not in given.values
        } | given.problems
        self.left += _left_in(reading) if given.values else []

    def _question(self) -> Question:
        form, lacking = self.form, self.lacking
        tool, language = form.tool, form.passage.around.language
        left = ", ".join(wording.quoted(text, language) for text in list(dict(self.left))[:5]) if self.writes else ""
        opening = [wording.CANNOT_APPLY[language].format(left)] if left else []
        if lacking:
            asked = form.problems.get(lacking.name) or wording.question_about(lacking, language)
            text = " ".join([*opening, asked])
            return Question(specialist=tool.specialist, tool=tool.name, text=text, wants_text=lacking.kind == "text")
        steps, names = self.steps(), {each.id: each.name for each in form.passage.around.attachments}
        shown = [{name: _shown(value, names) for name, value in each.arguments.items()} for each in steps]
        calls = "; ".join(wording.call(tool.name, tool.parameters, each, language) for each in shown)
        text = " ".join([*opening, (wording.CONFIRM_WITHOUT if left else wording.CONFIRM)[language].format(calls)])
        return Question(specialist=tool.specialist, tool=tool.name, text=text, proposed=tuple(steps))


def _left_in(reading: Reading) -> list[tuple[str, str]]:
    return [(reading.form.passage.written(each.first, each.last), each.reason) for each in reading.left]


def _shown(value: JsonValue, names: dict[str, str]) -> JsonValue:
    """With each upload's name in place of its id."""
    if isinstance(value, list):
        return ", ".join(str(_shown(each, names)) for each in value)
    return names.get(value, value) if isinstance(value, str) else value
