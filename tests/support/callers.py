"""Calling a running desk as someone."""

import copy

import httpx

from intake_desk_service.domain.access import Grant
from intake_desk_service.settings import load_settings
from intake_desk_service.store import keys
from intake_desk_service.store.database import open_database


def bearer(secret):
    return {"Authorization": f"Bearer {secret}"}


def make_key(desk, name, *roles, holder="person", vouches_for=None, **grant):
    """Stores a key as `desk keys create` does, without the seconds that a command takes. Returns its headers."""
    key = keys.Key(
        name=name,
        holder="service" if vouches_for else holder,
        grant=Grant(roles=roles or ["requester"], **grant),
        on_behalf_of=bool(vouches_for),
        vouches_for=vouches_for or [],
    )
    secret, database = keys.new_secret(), open_database(load_settings(environment=desk.env).database)
    with database.begin() as connection:
        keys.add(connection, key, secret)
    database.dispose()
    return bearer(secret)


def calling(desk, *headers):
    """The same desk, whose client sends these headers with every call."""
    view = copy.copy(desk)
    sent = {name: value for each in headers for name, value in each.items()}
    view.http = httpx.Client(base_url=desk.url, headers=sent, timeout=90, transport=desk.http._transport)
    return view


def refusal(reply):
    """(status, detail) of a reply that is checked to be a problem."""
    assert reply.headers["content-type"] == "application/problem+json", reply.text
    assert reply.json()["status"] == reply.status_code
    return reply.status_code, reply.json()["detail"]


def assert_refused(reply, status, saying=""):
    found, detail = refusal(reply)
    assert (found, saying in detail) == (status, True), detail
    if status in (429, 503):
        assert int(reply.headers["retry-after"]) >= 1
