"""How a call to a remote goes wrong. What matters most is whether the remote may have acted on it."""

import asyncio
import os
import ssl
import time
from dataclasses import dataclass

import httpx

from intake_desk_service.sections import Service

QUOTED_CHARS = 500


class Fault(Exception):
    """Unless it is `Unreached` or `Refused`, the remote may have acted. The message is safe to show."""


class Unreached(Fault):
    """Nothing was sent."""


class Refused(Fault):
    """The remote answered that it will not do it."""

    def __init__(self, message: str, status: int = 400, retry_after: float = 0) -> None:
        super().__init__(message)
        self.status = status
        self.retry_after = retry_after


class Unusable(Fault):
    """The remote answered with something that cannot be used, and would again."""


def is_passing(fault: Fault) -> bool:
    """Whether the same call may work later."""
    return fault.status in (408, 429) if isinstance(fault, Refused) else not isinstance(fault, Unusable)


def fault_of(error: httpx.HTTPError) -> Fault:
    if isinstance(error, httpx.HTTPStatusError):
        return of_status(error.response.status_code)
    if isinstance(error, httpx.ConnectError | httpx.ConnectTimeout | httpx.ProxyError):
        return unreached(error)
    if isinstance(error, httpx.TimeoutException):
        return Fault("It stopped answering.")
    return Fault("The connection to it was lost.")


def of_status(status: int, detail: str = "", retry_after: str = "") -> Fault:
    advice = {401: " Check its headers setting.", 404: "" if detail else " Check its url setting."}.get(status, "")
    message = f"It answered {status}{f': {detail}' if detail else '.'}{advice}"
    # 303 is how a web application says that it has done what was posted.
    if 300 <= status < 400:
        message += " Redirects are not followed; set its url to the final address."
        return Unusable(message) if status in (302, 303) else Refused(message, status)
    wait = float(retry_after[:6]) if retry_after.isdecimal() else 0
    return Refused(message, status, wait) if status < 500 else Fault(message)


def unreached(error: BaseException) -> Unreached:
    """Names the cause and not the address, which callers have no need of."""
    cause: BaseException | None = error
    while cause:
        if isinstance(cause, ssl.SSLCertVerificationError):
            return Unreached("It cannot be reached: its certificate is not trusted. Check its ca_bundle setting.")
        if isinstance(cause, ssl.SSLError):
            return Unreached("It cannot be reached: the TLS handshake failed.")
        if isinstance(cause, OSError) and cause.errno:
            return Unreached(
                f"It cannot be reached: {os.strerror(cause.errno) if cause.errno > 0 else 'Unknown host'}."
            )
        cause = cause.__cause__ or cause.__context__
    return Unreached("It cannot be reached.")


def quoted(text: str, service: Service) -> str:
    """A remote's own words about an error: short, and without the credentials that some of them echo."""
    for value in service.plain_headers().values():
        if len(secret := value.rpartition(" ")[2]) >= 6:
            text = text.replace(secret, "[hidden]")
    return " ".join(text[:QUOTED_CHARS].encode(errors="replace").decode().split())


@dataclass
class Reconnection:
    """Waits for a remote that was lost in the middle of its work."""

    seconds: float
    _lost_at: float | None = None

    def regained(self) -> None:
        self._lost_at = None

    async def after(self, fault: Fault) -> None:
        """Returns when it is time to try again, or raises the fault."""
        self._lost_at = self._lost_at or time.monotonic()
        lost_for = time.monotonic() - self._lost_at
        if not is_passing(fault) or lost_for >= self.seconds:
            raise fault
        await asyncio.sleep(min(0.1 + lost_for / 4, 2))
