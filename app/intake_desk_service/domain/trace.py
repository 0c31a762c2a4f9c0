"""Where a request and its delegations sit in a W3C trace. Derived from their ids, so a recovery continues it."""

import hashlib
import re

from intake_desk_service.domain.request import Intake

_TRACEPARENT = re.compile(r"(?!ff)[0-9a-f]{2}-(?!0{32})([0-9a-f]{32})-(?!0{16})([0-9a-f]{16})-([0-9a-f]{2})")


def incoming(intake: Intake) -> tuple[str, str | None, str]:
    """The trace id, the caller's span id if it sent a valid `traceparent`, and the flags."""
    if match := _TRACEPARENT.match(intake.origin.traceparent or ""):
        return match[1], match[2], match[3]
    return hashlib.sha256(f"trace:{intake.id}".encode()).hexdigest()[:32], None, "01"


def span_id(of: str) -> str:
    """The span of the request or delegation with this id."""
    return hashlib.sha256(f"span:{of}".encode()).hexdigest()[:16]


def traceparent(intake: Intake, delegation_id: str) -> str:
    trace_id, _, flags = incoming(intake)
    return f"00-{trace_id}-{span_id(delegation_id)}-{flags}"
