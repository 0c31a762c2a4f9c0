"""Calling a running desk from Python, and the types of what it returns."""

from intake_desk.client.asynchronous import AsyncClient
from intake_desk.client.blocking import Client
from intake_desk.client.replies import (
    Approval,
    Effect,
    Event,
    Feedback,
    Request,
    Schedule,
    SpecialistProfile,
    StoredFile,
    Usage,
)

__all__ = [
    "Approval",
    "AsyncClient",
    "Client",
    "Effect",
    "Event",
    "Feedback",
    "Request",
    "Schedule",
    "SpecialistProfile",
    "StoredFile",
    "Usage",
]
