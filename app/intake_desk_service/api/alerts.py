"""Alertmanager's and Grafana's webhooks: each firing becomes one read-only request."""

import hashlib
import json
from datetime import timedelta
from typing import Literal

import fastapi
import structlog
from fastapi import APIRouter
from pydantic import AwareDatetime, BaseModel, Field

from intake_desk import Risk
from intake_desk_service.api.bodies import read_json, validated
from intake_desk_service.api.openapi import json_content
from intake_desk_service.api.parameters import Caller, Desk
from intake_desk_service.domain.access import Principal, Scope
from intake_desk_service.domain.excerpts import one_line
from intake_desk_service.domain.ids import now
from intake_desk_service.domain.refusal import Invalid, TooLarge
from intake_desk_service.domain.request import Origin, Request, Submission

router = APIRouter(tags=["requests"])

KEY_PREFIX = "alert:"
VALUE_CHARS = 1000
EXAMPLE = {
    "version": "4",
    "alerts": [
        {
            "status": "firing",
            "labels": {"alertname": "HighLatency", "service": "inference-gateway"},
            "startsAt": "2026-01-31T09:00:00Z",
        }
    ],
}

log = structlog.get_logger()


class Alert(BaseModel):
    status: Literal["firing", "resolved"]
    labels: dict[str, str]
    annotations: dict[str, str] | None = None
    starts_at: AwareDatetime = Field(alias="startsAt")

    @property
    def key(self) -> str:
        """The same for every notification of one firing, whose annotations may change meanwhile."""
        firing = json.dumps([self.labels, self.starts_at.timestamp()], sort_keys=True)
        return KEY_PREFIX + hashlib.sha256(firing.encode()).hexdigest()

    @property
    def text(self) -> str:
        annotations = {name: one_line(value, VALUE_CHARS) for name, value in (self.annotations or {}).items()}
        shorter = self.model_copy(update={"annotations": annotations})
        return f"Investigate this alert:\n{shorter.model_dump_json(by_alias=True)}"


class Notification(BaseModel):
    alerts: list[Alert]


class Skipped(BaseModel):
    labels: dict[str, str]
    reason: str


class Started(BaseModel):
    items: list[Request] = Field(default=[], description="The requests that this notification started.")
    repeated: list[str] = Field(default=[], description="The ids of those that an earlier one had started.")
    skipped: list[Skipped] = Field(default=[], description="Firing alerts that got no request this time.")


@router.post(
    "/alerts",
    status_code=202,
    openapi_extra={"requestBody": {"required": True, "content": json_content(Notification, {"One alert": EXAMPLE})}},
)
async def receive_alerts(http: fastapi.Request, desk: Desk, caller: Caller) -> Started:
    """Investigates each firing once, however often it is sent. Resolved alerts start nothing."""
    caller.require("requester")
    firing = [each for each in validated(Notification, await read_json(http)).alerts if each.status == "firing"]
    most, started = desk.settings.limits.alerts_per_minute, Started()
    # One notification at a time, so that those of a storm cannot each take the whole allowance.
    async with http.app.state.alert_turn:
        room = most - await desk.count_recent(caller, KEY_PREFIX, now() - timedelta(minutes=1))
        for alert in firing:
            if earlier := await desk.with_key(caller.id, alert.key, caller):
                started.repeated.append(earlier)
            elif len(started.items) >= room:
                reason = f"The limit is {most} investigations a minute. It can start when it is sent again."
                started.skipped.append(Skipped(labels=alert.labels, reason=reason))
            else:
                await _start(alert, desk, caller, started)
    if started.skipped:
        log.warning("alerts_skipped", count=len(started.skipped), caller=caller.id)
    return started


async def _start(alert: Alert, desk: Desk, caller: Principal, started: Started) -> None:
    # With no supervisor and nothing above `read`, a label cannot send the request anywhere else.
    investigators = [
        each.name for each in desk.specialists(caller) if "investigate" in (tool.name for tool in each.tools)
    ]
    submission = Submission(
        text=alert.text, specialist=next(iter(investigators), None), language="en", scope=Scope(max_risk=Risk.READ)
    )
    try:
        request_id = await desk.submit(submission, caller, Origin(idempotency_key=alert.key))
    except (Invalid, TooLarge) as refusal:
        started.skipped.append(Skipped(labels=alert.labels, reason=refusal.detail))
    else:
        started.items.append(await desk.request(request_id, caller))
