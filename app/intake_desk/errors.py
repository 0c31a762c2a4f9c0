"""The errors that a tool raises on purpose, and the one that a client raises."""

from intake_desk.text import Text


class ToolError(Exception):
    """The tool refused and changed nothing. The message names the cause and the way out, for a model or a person.

    `es` is the same message for a request made in Spanish.
    """

    def __init__(self, message: str | Text, es: str | None = None) -> None:
        if isinstance(message, Text):
            es, message = message.es, message.en
        super().__init__(message, es)
        self.message = message
        self.es = es

    def __str__(self) -> str:
        return self.message

    @property
    def text(self) -> Text:
        return Text(self.message, es=self.es or self.message)

    def in_language(self, language: str) -> str:
        return str(self.text[language]).encode(errors="replace").decode()


class ToolUnavailable(ToolError):
    """`ToolContext.read` got no answer: the tool is absent, out of the caller's scope, gated, down or broken."""


class DeskError(Exception):
    """A client's call failed. `status` is the HTTP status of a refusal, and None if the desk did not answer."""

    def __init__(self, detail: str, status: int | None = None) -> None:
        super().__init__(detail, status)
        self.detail = detail
        self.status = status

    def __str__(self) -> str:
        return self.detail
