"""The HTTP application."""

import asyncio
from functools import cache
from importlib.metadata import version
from pathlib import Path

from fastapi import FastAPI

from intake_desk_service import console
from intake_desk_service.api import (
    alerts,
    approvals,
    costs,
    docs,
    feedback,
    files,
    health,
    me,
    metrics,
    openapi,
    problems,
    protocols,
    requests,
    schedules,
    specialists,
)
from intake_desk_service.api.guard.identity import Identities
from intake_desk_service.api.guard.middleware import Guard
from intake_desk_service.api.guard.origins import Cors
from intake_desk_service.api.prefix import Prefix
from intake_desk_service.api.protocols import openai
from intake_desk_service.api.protocols.openai.errors import OpenAiErrors
from intake_desk_service.engine.desk import Desk

DESCRIPTION = """\
Send a request in plain Spanish or English. A supervisor delegates it to specialists, streams every step and returns \
one answer with its true cost.

Times are RFC 3339 in UTC, and ids are opaque. Money is never a float: a ledger amount is an integer of micro-units \
(`*_micros`), and any other amount a decimal string. Every error is `application/problem+json`, whose `detail` names \
the cause and what to do. `Accept-Language: es` asks for it in Spanish. Tolerate new fields, values and event types."""


def create_app(desk: Desk, identities: Identities, shared: Path | None = None) -> FastAPI:
    """`shared` is the folder of a replica that has several workers."""
    settings = desk.settings
    app = FastAPI(
        title="Intake desk",
        version=version("intake-desk"),
        description=DESCRIPTION,
        openapi_url=None,
        # Its redirects name the scheme and host that the gateway used, not the client's.
        redirect_slashes=False,
        generate_unique_id_function=lambda route: route.name,
        # The desk exports its own traces and metrics, which keep request text out.
        telemetry={"tracing": False, "metrics": False, "logs": False},
    )
    app.state.desk = desk
    app.state.shared = shared
    app.state.identities = identities
    app.state.large_file = asyncio.Lock()
    app.state.alert_turn = asyncio.Lock()
    for routes in (
        requests,
        feedback,
        alerts,
        approvals,
        schedules,
        files,
        specialists,
        costs,
        me,
        health,
        metrics,
        docs,
        console,
        openai,
    ):
        app.include_router(routes.router)
    protocols.install(app)
    problems.install(app)
    # The last one added is the first that a call meets.
    app.add_middleware(Guard, settings, identities, shared)
    app.add_middleware(OpenAiErrors)
    if settings.server.cors_origins:
        app.add_middleware(Cors, settings)
    app.add_middleware(Prefix, settings.server.root_path)
    app.openapi = cache(lambda: openapi.document(app, settings))  # type: ignore[method-assign]
    return app
