"""Filling files. One goes only to a parameter that accepts its content."""

from collections.abc import Sequence

from intake_desk import Attachment
from intake_desk_service.models.builtin.reading.form import Form
from intake_desk_service.models.builtin.reading.parameters import Parameter
from intake_desk_service.models.builtin.text.tokens import fold


def read_named_files(form: Form) -> None:
    passage = form.passage
    for at in form.free("file"):
        token = passage.tokens[at]
        attached = attachment_named(passage.text[: token.end], passage.around.attachments)
        reference = attached.id if attached else token.written
        if parameter := _taker(form, reference):
            # A name with spaces begins before its token.
            start = token.end - len(attached.name) if attached else token.start
            form.take(parameter, reference, (each for each in range(at + 1) if passage.tokens[each].end > start))


def attachment_named(text: str, attachments: Sequence[Attachment]) -> Attachment | None:
    """The one whose name the text ends in."""
    said = fold(text[-300:]).rstrip("\"'”»`")
    named = [
        each for each in attachments if said.endswith(name := fold(each.name)) and not _goes_on(said[: -len(name)])
    ]
    return max(named, key=lambda each: len(each.name), default=None)


def attach(form: Form, references: Sequence[str]) -> None:
    for reference in references:
        if parameter := _taker(form, reference):
            form.take(parameter, reference)


def _goes_on(before: str) -> bool:
    return before[-1:].isalnum() or before[-1:] in ("-", "_", "/")


def _taker(form: Form, reference: str) -> Parameter | None:
    """A second parameter gets a file before the first gets another, if it is required or the words ask for it."""
    able = [each for each in form.tool.of_kind("file") if form.passage.around.accepts(each, reference)]
    waiting = [
        each
        for each in able
        if each.name not in form.values and (each is able[0] or each.required or form.says_cue(each))
    ]
    return next(iter(waiting or able), None)
