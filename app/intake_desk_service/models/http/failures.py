"""What a server's errors mean: whether to try again, when, and what to tell the operator."""

import math
import re
from collections.abc import Iterable
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from typing import Self

import httpx
from pydantic import JsonValue
from pydantic_core import from_json

MAX_MESSAGE = 600
CLOSED_EARLY = "closed its stream before the reply was complete"

_NO_CREDIT = re.compile(
    r"insufficient_quota|insufficient (balance|credits)|billing_hard_limit|budget_exceeded|balance is too low", re.I
)
_BAD_KEY = re.compile(r"api[ _]key (is )?(not valid|invalid|expired)|(invalid|incorrect|valid)[ _]api[ _]key", re.I)
_BAD_MODEL = re.compile(
    r"model_not_found|DeploymentNotFound|(invalid|unknown|not a valid|supported api) model"
    r"|\b(model|deployment).{0,120}(not found|not exist)",
    re.I,
)
_TOO_LONG = re.compile(r"context[ _](length|size|window)|too many tokens|prompt is too long|input token count", re.I)
_FILTERED = re.compile(r"content_filter|content management policy|flagged", re.I)
_NEEDS_RESPONSES = re.compile(r"v1/responses|responses (api|endpoint)", re.I)
_ENDED_BY_FILTER = re.compile(r"content_filter|safety|recitation|blocklist|prohibited|spii|refusal")
_ENDED_BY_LIMIT = re.compile(r"length|max_tokens|context_window")
_ENDED_BY_FAULT = re.compile(
    r"error|abort|cancel|insufficient_system_resource|malformed|unexpected_tool_call|repetition"
)
_RETRY_DELAY = re.compile(r'"retryDelay":\s*"(\d+(?:\.\d+)?)s"')
_KEY_LIKE = re.compile(r"\b(?:sk-|gsk_|xai-|AIza|eyJ)[\w.*-]{6,}|\S*\*{4,}\S*|(?<=Bearer )\S{8,}")


class BadReply(Exception):
    """The server accepted the call, and what it sent is no answer. Reads after "The model …"."""

    def __init__(self, what: str, *, retryable: bool = True) -> None:
        super().__init__(what)
        self.retryable = retryable


class CutShort(BadReply):
    """The reply reached the limit on output tokens."""


def require_good_end(reason: str) -> None:
    """`reason` is the finish reason in lower case, in any provider's words."""
    if _ENDED_BY_FILTER.search(reason):
        raise BadReply(f"had its reply stopped by the provider's content filter ({reason})", retryable=False)
    if _ENDED_BY_LIMIT.search(reason):
        raise CutShort(
            "ran out of output tokens or of context before the end of its reply; raise max_output_tokens",
            retryable=False,
        )
    if _ENDED_BY_FAULT.search(reason):
        raise BadReply(f"could not finish its reply ({reason})")


class ServerError(Exception):
    """An error that the server sent, as a status or inside a reply."""

    def __init__(self, text: str, body: str, status: int | None, retry_after: float | None) -> None:
        super().__init__(status)
        self.text = text
        self.body = body
        self.status = status
        self.retry_after = retry_after

    @classmethod
    def of(cls, data: bytes, response: httpx.Response | None = None) -> Self:
        body = data[:65536].decode(errors="replace").strip()
        try:
            text, code = _message(from_json(body))
        except ValueError:
            text, code = re.sub(r"<[^<>]*>", " ", body), None
        wait = retry_after(response.headers) if response is not None else None
        if wait is None and (delay := _RETRY_DELAY.search(body)):
            wait = float(delay[1])
        return cls(" ".join(text.split()), body, code if response is None else response.status_code, wait)

    @property
    def retryable(self) -> bool:
        if self.status == 402:
            # OpenRouter's way to say that calls still in flight hold the rest of the credit.
            return self.retry_after is not None
        if _NO_CREDIT.search(self.body) or (self.status != 429 and _TOO_LONG.search(self.body)):
            return False
        if self.status is None:
            return not any(kind.search(self.body) for kind in (_BAD_KEY, _BAD_MODEL, _FILTERED))
        return self.status in (408, 409, 425, 429) or (self.status >= 500 and self.status not in (501, 505))

    def explain(self, credential: str) -> str:
        """Reads after "The model …". `credential` names what the desk sent, if anything."""
        status = f" (HTTP {self.status})" if self.status else ""
        return f"{self._meaning(credential)}{status}" + (f". The server said: {self.text}" if self.text else "")

    def _meaning(self, credential: str) -> str:
        status = self.status or 0
        if status == 401 or (status < 500 and _BAD_KEY.search(self.body)):
            return f"rejected the {credential}" if credential else "needs an API key, and none is set"
        if status == 402 or _NO_CREDIT.search(self.body):
            return "has no credit or quota left on this account"
        if status in (400, 404) and "chat" in self.body and _NEEDS_RESPONSES.search(self.body):
            return 'needs the Responses API for this; set api = "responses"'
        if status < 500 and status != 429 and _BAD_MODEL.search(self.body):
            return "was not found there; check the model name"
        if status != 429 and _TOO_LONG.search(self.body):
            return "has too small a context for this request"
        if _FILTERED.search(self.body):
            return "had the request stopped by the provider's content filter"
        if status == 403:
            return f"denied access; check the {credential or 'API key'} and its permissions"
        if status in (404, 405):
            return "was not found; check the model name and base_url, which usually ends in /v1"
        if 300 <= status < 400:
            return "redirects elsewhere; set base_url to the final address"
        if status == 429:
            return "is rate limited"
        return "failed" if self.retryable else "refused the request"


def _message(value: JsonValue) -> tuple[str, int | None]:
    """The words and status in any of the shapes that errors come in."""
    if isinstance(value, list):
        return _message(value[0]) if value else ("", None)
    if not isinstance(value, dict):
        return str(value or ""), None
    names = ("error_description", "error", "message", "detail", "msg", "choices")
    text, inner = _message(next((value[name] for name in names if value.get(name)), None))
    # OpenRouter says only "Provider returned error", and puts the provider's own words here.
    if isinstance(metadata := value.get("metadata"), dict) and metadata.get("raw"):
        text = f"{text}: {metadata['raw']}"
    code = str(value.get("code"))
    return text, inner or (int(code) if re.fullmatch(r"[45]\d\d", code) else None)


def retry_after(headers: httpx.Headers) -> float | None:
    """The longest wait that the headers ask for, in seconds."""
    waits = [_seconds(headers.get("retry-after-ms", ""), 1000), _seconds(headers.get("retry-after", ""), 1)]
    if until := _moment(headers.get("retry-after", "")):
        # The server's own clock, where it gives it, so that a skewed one here cannot shorten the wait.
        now = _moment(headers.get("date", "")) or datetime.now(UTC)
        waits.append(max(0.0, (until - now).total_seconds()))
    return max((wait for wait in waits if wait is not None), default=None)


def _seconds(text: str, per_second: int) -> float | None:
    try:
        seconds = float(text) / per_second
    except ValueError:
        return None
    return seconds if math.isfinite(seconds) and seconds >= 0 else None


def _moment(text: str) -> datetime | None:
    try:
        moment = parsedate_to_datetime(text)
    except ValueError:
        return None
    return moment if moment.tzinfo else moment.replace(tzinfo=UTC)


def without_secrets(message: str, secrets: Iterable[str]) -> str:
    """Servers quote the key that they refuse, whole or half masked."""
    words = {word for secret in secrets for word in (secret, *secret.split()[1:]) if word}
    for word in sorted(words, key=len, reverse=True):
        # A short placeholder key, such as "x", must not blank out parts of other words.
        pattern = re.escape(word) if len(word) >= 8 else rf"(?<![\w-]){re.escape(word)}(?![\w-])"
        message = re.sub(pattern, "[hidden]", message)
    message = _KEY_LIKE.sub("[hidden]", message[: MAX_MESSAGE * 2]).replace("\0", "")
    return message if len(message) <= MAX_MESSAGE else message[:MAX_MESSAGE] + "…"
