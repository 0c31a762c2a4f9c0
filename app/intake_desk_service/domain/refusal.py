"""Errors that a caller reads. Each message names the cause and what to do."""

from intake_desk import Text


class Refusal(Exception):
    """`es` is for what a person can meet in the console. What only a program can meet is in English alone."""

    status = 400

    def __init__(self, detail: str | Text, retry_after: int | None = None, *, es: str | None = None) -> None:
        if isinstance(detail, Text):
            es = detail.es if detail.es != detail.en else None
            detail = detail.en
        super().__init__(detail)
        self.detail = detail
        self.es = es
        self.retry_after = retry_after


class Unauthenticated(Refusal):
    status = 401


class Forbidden(Refusal):
    status = 403


class NotFound(Refusal):
    status = 404


class Conflict(Refusal):
    status = 409


class TooLarge(Refusal):
    status = 413


class Invalid(Refusal):
    status = 422


class TooMany(Refusal):
    status = 429


class Unavailable(Refusal):
    status = 503
