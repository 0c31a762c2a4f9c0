"""The connection to a backend: its limits, and errors that say what went wrong with no secret in them."""

import json
import ssl
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager

import anyio
import httpx

from intake_desk import ToolError
from intake_desk_observability import limits
from intake_desk_observability.formats.values import Json, text
from intake_desk_observability.results.basis import Gap
from intake_desk_observability.settings import BackendSettings

Parameters = Mapping[str, str | int | float]


class Refused(ToolError):
    """The backend answered, with an error."""

    status = 0


class Link:
    def __init__(self, product: str, settings: BackendSettings) -> None:
        self.settings = settings
        # Not the whole URL, which may hold a password or a token.
        self.label = f"{product} ({settings.url.host}:{settings.url.port})"
        self.slots = anyio.Semaphore(limits.PARALLEL_CALLS)
        headers = {name: value.get_secret_value() for name, value in settings.headers.items()}
        self.client = httpx.AsyncClient(
            base_url=str(settings.url),
            headers={"Accept": "application/json", **headers},
            verify=ssl.create_default_context(cafile=settings.ca_bundle) if settings.ca_bundle else True,
            timeout=None,
        )

    @asynccontextmanager
    async def session(self) -> AsyncIterator["Session"]:
        """The calls behind one question, which share a deadline and an allowance of bytes."""
        seconds = self.settings.timeout_seconds
        try:
            with anyio.fail_after(seconds):
                yield Session(self)
        except TimeoutError:
            raise self.fault(f"did not answer within {seconds:g} s", f"no respondió en {seconds:g} s") from None
        except httpx.HTTPError as error:
            why = _reason(error)
            raise self.fault(f"cannot be reached: {why}", f"no está accesible: {why}") from None
        except (AttributeError, KeyError, TypeError, ValueError, RecursionError):
            raise self.not_its_api() from None

    def fault(self, en: str, es: str) -> ToolError:
        return ToolError(f"{self.label} {en}.", es=f"{self.label} {es}.")

    def not_its_api(self) -> ToolError:
        return self.fault(
            "sent a reply that is not from its query API. Check its url",
            "envió una respuesta que no es de su API de consulta. Revisa su url",
        )


class Session:
    def __init__(self, link: Link) -> None:
        self._link = link
        self._allowance = link.settings.max_reply_mb * 2**20
        self.gaps: list[Gap] = []

    def note(self, en: str, es: str) -> None:
        self.gaps.append(Gap.of(self._link.fault(en, es)))

    async def get(self, path: str, parameters: Parameters | None = None, *, optional: bool = False) -> bytes:
        """The reply's body. An `optional` one is empty if the backend has no such thing."""
        async with self._link.slots, self._link.client.stream("GET", path, params=parameters) as reply:
            body = bytearray()
            async for chunk in reply.aiter_bytes():
                self._allowance -= len(chunk)
                if self._allowance < 0:
                    limit = f"{self._link.settings.max_reply_mb:g} MB (max_reply_mb)"
                    raise self._link.fault(
                        f"sent more than {limit}. Ask about one service or a shorter window, or raise it",
                        f"envió más de {limit}. Pregunta por un servicio o un periodo más corto, o súbelo",
                    )
                body += chunk
        if optional and reply.status_code == 404:
            return b""
        if not reply.is_success:
            refused = Refused(self._refusal(reply.status_code, body).text)
            refused.status = reply.status_code
            raise refused
        return bytes(body)

    async def json(self, path: str, parameters: Parameters | None = None) -> Json:
        return json.loads(await self.get(path, parameters))

    def _refusal(self, status: int, body: bytearray) -> ToolError:
        en, es = f"answered HTTP {status}", f"respondió HTTP {status}"
        if status in (401, 403):
            return self._link.fault(f"{en}. Check its credentials and tenant in headers", f"{es}. Revisa sus headers")
        if status in (400, 422):
            # Only here is the body worth repeating: it says, for instance, that the window is too long.
            said = self._without_secrets(body[:4096].decode(errors="replace"))
            return self._link.fault(f"{en}: {said}", f"{es}: {said}")
        if status == 404 or 300 <= status < 400:
            return self._link.fault(f"{en}. Check its url", f"{es}. Revisa su url")
        return self._link.fault(en, es)

    def _without_secrets(self, said: str) -> str:
        settings = self._link.settings
        secrets = [word for value in settings.headers.values() for word in value.get_secret_value().split()]
        for secret in filter(None, (*secrets, settings.url.password)):
            said = said.replace(secret, "***")
        return text(said)[:200].rstrip(". ")


def _reason(error: BaseException) -> str:
    """The system's own words, if it gave any. An HTTP library's can quote a header, so only its class is named."""
    cause: BaseException | None = error
    while cause is not None:
        if isinstance(cause, ssl.SSLCertVerificationError):
            return f"TLS, {cause.verify_message} (ca_bundle)"
        if isinstance(cause, ConnectionRefusedError):
            return "connection refused"
        if isinstance(cause, OSError) and cause.strerror:
            return cause.strerror
        cause = cause.exceptions[0] if isinstance(cause, ExceptionGroup) else cause.__cause__ or cause.__context__
    return type(error).__name__
