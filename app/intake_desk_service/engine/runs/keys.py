"""Every key that the journal stores. Open requests hold them across upgrades, so none may change its meaning.

A step's key says where it is: `r/0.1/2` is the third model turn inside the second delegation of the supervisor's first
turn, and `r/0.1/2.0` is that turn's first call. Keys depend neither on the order in which branches finish, nor on the
code around the step. A step's result is under its key, and its other checkpoints under the key plus a suffix.
"""

import hashlib

TOP = "r"
NAMED = f"{TOP}/named"
LANE = f"{TOP}#lane"

# Suffixes of the request's key, and of a delegation's.
ASSIGNED = "#assigned"
STOPPED = "#stopped"

# Of a model turn's.
ASKED_AGAIN = "#asked_again"
UNFOUNDED = "#unfounded"

# Of a tool call's.
INTENT = "#intent"
PREPARED = "#prepared"
GIVEN_UP = "#given_up"
EDITED = "~edited"
"""The call that an approver put in its place."""
ANNOUNCED = "#announced"

# Of whatever waits for a person.
RAISED = "#approval"
CLOSED = "#decision"

# Steps inside a delegation to a remote, and its rows of spend.
TERMS = "terms"
TOLD = "told"
SENT = "sent"
RETURNED = "returned"
TASK = "task"
ORDER = "order"
PROGRESS = "progress"
CALL_SPEND = "call"
HELD_SPEND = "held"


def delegation_id(request_id: str, key: str) -> str:
    return f"dlg_{hashlib.sha256(f'{request_id}:{key}'.encode()).hexdigest()[:24]}"


def inside(agent: str, step: int | str) -> str:
    return f"{agent}/{step}"


def call(turn: str, index: int) -> str:
    return f"{turn}.{index}"


def lane(index: int) -> str:
    return f"{TOP}/lane.{index}"


def started(call: str, attempt: int) -> str:
    return f"{call}#started.{attempt}"


def doubt(call: str, attempt: int) -> str:
    return f"{call}#doubt.{attempt}"


def check(call: str, digest: str) -> str:
    return f"{call}#check.{digest}"


def mirror(cursor: int) -> str:
    return f"mirror.{cursor}"


def model_spend(index: int) -> str:
    return f"model.{index}"


def mcp_spend(digest: str) -> str:
    return f"mcp.{digest}"
