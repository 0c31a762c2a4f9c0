"""The error that a tool raises on purpose."""


class ToolError(Exception):
    """The tool refused and changed nothing. The message names the cause and the way out, for a model or a person.

    `es` is the same message for a request made in Spanish.
    """

    def __init__(self, message: str, es: str | None = None) -> None:
        super().__init__(message, es)
        self.message = message
        self.es = es

    def __str__(self) -> str:
        return self.message

    def in_language(self, language: str) -> str:
        message = self.es if language == "es" and self.es else self.message
        return str(message).encode(errors="replace").decode()
