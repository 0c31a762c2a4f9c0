import asyncio
import socket
import threading
from contextlib import ExitStack, contextmanager
from http.client import HTTPResponse
from itertools import count
from pathlib import Path

import httpx
import pytest

from intake_desk_service.api.guard.quotas import Rate, open_tallies
from intake_desk_service.domain.refusal import TooMany
from tests.support.callers import assert_refused, calling, make_key
from tests.support.desk import RunningDesk, eventually
from tests.support.fake_model import FakeModel, say, use

MB = 1024 * 1024
LIMITS = f"""
[limits]
text_chars = 100
body_bytes = 2000
file_bytes = {16 * MB}
calls_per_minute = 200
open_streams = 3
open_streams_per_caller = 2
running_requests = 1
queued_requests = 2
pending_approvals = 2
"""
STREAM = {"Accept": "text/event-stream"}
PAY = {"source": "ops-main", "destination": "prov-0042", "amount_micros": 5}


@pytest.fixture(scope="module")
def released():
    return threading.Event()


@pytest.fixture(scope="module")
def tight_desk(tmp_path_factory, released):
    async def brain(call):
        if call.question == "wait":
            await asyncio.to_thread(released.wait, 60)
        return use(("pay", PAY)) if call.question == "pay" and not call.results else say("Done.")

    with FakeModel(brain) as model, RunningDesk(tmp_path_factory.mktemp("tight"), config=LIMITS, model=model) as desk:
        make_key(desk, "first")
        eventually(lambda: desk.http.get("/me").status_code == 401)
        yield desk


@pytest.fixture(scope="module")
def new_caller(tight_desk):
    numbers = count()
    return lambda role="requester": calling(tight_desk, make_key(tight_desk, f"caller-{next(numbers)}", role))


@contextmanager
def head_sent(desk, line, headers=None):
    """A connection on which a call's head was sent, and nothing read."""
    sent = {"Host": "localhost", "Authorization": desk.http.headers.get("authorization", ""), **(headers or {})}
    with socket.create_connection(("127.0.0.1", desk.port), timeout=20) as peer:
        peer.sendall("\r\n".join([f"{line} HTTP/1.1", *(f"{name}: {sent[name]}" for name in sent), "", ""]).encode())
        yield peer


def reply_on(peer):
    reply = HTTPResponse(peer)
    reply.begin()
    return httpx.Response(reply.status, headers=reply.getheaders(), content=reply.read())


def test_a_text_over_the_limit_is_413(new_caller):
    caller = new_caller()

    assert caller.ask("ñ" * 100)["status"] == "completed"
    assert_refused(caller.http.post("/requests", json={"text": "ñ" * 101}), 413, "the limit is 100")


@pytest.mark.parametrize("path", ["/requests", "/approvals/any", "/specialists/treasury/tools/list_accounts"])
def test_a_body_over_the_limit_is_413_before_it_has_all_arrived(path, new_caller):
    caller = new_caller()

    with head_sent(caller, f"POST {path}", {"Content-Length": 2001}) as peer:
        assert_refused(reply_on(peer), 413, "over 2000 bytes")
    with head_sent(caller, f"POST {path}", {"Transfer-Encoding": "chunked"}) as peer:
        peer.sendall(b"400\r\n%s\r\n" % (b" " * 1024) * 2)
        assert_refused(reply_on(peer), 413, "over 2000 bytes")


@pytest.mark.parametrize("path", ["/mcp", "/a2a"])
def test_a_protocols_message_has_room_for_files_and_a_limit_too(path, new_caller):
    http = new_caller().http
    headers = {"Content-Type": "application/json", "Accept": "application/json, text/event-stream"}

    assert http.post(path, content=b"{}".ljust(MB), headers=headers).status_code in (200, 400)
    assert_refused(http.post(path, content=iter([b"{}".ljust(17 * MB)]), headers=headers), 413, "POST /files")


def test_a_body_at_the_limit_is_read_and_a_refusal_leaves_the_connection_usable(new_caller):
    http, body = new_caller().http, b'{"text": "hello"}'

    assert_refused(http.post("/requests", content=iter([body.ljust(5 * MB)])), 413)
    assert http.post("/requests", content=body.ljust(2000)).status_code == 200


def test_credentials_and_the_role_are_checked_before_a_body_is_read(tight_desk, new_caller):
    form = {"Content-Length": MB, "Content-Type": "multipart/form-data; boundary=b"}

    for caller, status in ((new_caller("auditor"), 403), (tight_desk, 401)):
        with head_sent(caller, "POST /files", form) as peer:
            assert_refused(reply_on(peer), status)


def test_files_have_their_own_limit_alone_and_together(new_caller):
    caller, half = new_caller(), ("file", ("half.bin", bytes(8 * MB + 1)))

    assert caller.upload("whole.bin", bytes(16 * MB))["size"] == 16 * MB
    assert_refused(caller.http.post("/files", files={"file": ("over.bin", bytes(17 * MB))}), 413, str(16 * MB))
    assert_refused(caller.http.post("/requests", data={"text": "Read"}, files=[half, half]), 413, str(16 * MB))
    assert_refused(caller.http.post("/approvals/any", files=[half]), 413, "over 2000 bytes")


def test_a_caller_over_the_rate_is_429_and_others_go_on(new_caller):
    hasty, other = new_caller(), new_caller()

    replies = [hasty.http.get("/me") for _ in range(400)]
    assert {reply.status_code for reply in replies[:200]} == {200}
    assert_refused(next(reply for reply in replies if reply.is_error), 429, "200 calls a minute")
    assert other.http.get("/me").status_code == hasty.http.get("/readyz").status_code == 200


def test_retry_after_is_when_the_next_call_is_admitted():
    now = 0
    rate = Rate(open_tallies(), 6, clock=lambda: now)
    for _ in range(6):
        rate.count("ana")

    for now, wait in ((0, 10), (9, 1)):  # noqa: B007
        with pytest.raises(TooMany) as refused:
            rate.count("ana")
        assert refused.value.retry_after == wait
    now = 10
    rate.count("ana")


def test_streams_are_limited_per_caller_and_in_all_and_a_closed_one_frees_its_place(new_caller):
    first, second = new_caller(), new_caller()
    paths = {each: f"/requests/{each.ask('pay', specialist='treasury')['id']}/events" for each in (first, second)}

    with ExitStack() as streams:
        for caller in (first, first, second):
            assert streams.enter_context(caller.http.stream("GET", paths[caller], headers=STREAM)).status_code == 200
        assert_refused(first.http.get(paths[first], headers=STREAM), 429, "2 streams open")
        assert_refused(second.http.post("/requests", json={"text": "hello"}, headers=STREAM), 503, "3 streams open")
        assert len(second.get("/requests")["items"]) == 1
    eventually(lambda: first.http.post("/requests", json={"text": "hello"}, headers=STREAM).status_code == 200)


def test_a_caller_with_too_many_approvals_pending_is_429_until_one_closes(new_caller):
    caller = new_caller()
    waiting = [caller.ask("pay", specialist="treasury") for _ in range(2)]

    assert_refused(caller.http.post("/requests", json={"text": "pay"}), 429, "2 approvals pending")
    assert new_caller().ask("hello")["status"] == "completed"
    caller.cancel(waiting[0])
    assert caller.ask("hello")["status"] == "completed"


def test_a_full_queue_is_503_while_admitted_work_goes_on(new_caller, released):
    caller = new_caller()
    admitted = [caller.submit("wait")]
    eventually(lambda: caller.request(admitted[0])["status"] == "running")
    admitted += [caller.submit("wait") for _ in range(2)]

    assert_refused(caller.http.post("/requests", json={"text": "wait"}), 503, "already queued")
    released.set()
    assert [caller.finished(each)["status"] for each in admitted] == ["completed"] * 3


def test_a_head_over_the_limit_is_431_whether_or_not_it_ends(tight_desk):
    assert tight_desk.http.get("/healthz", headers={"Cookie": "x" * 60_000}).status_code == 200
    assert_refused(tight_desk.http.get("/healthz", headers={"Cookie": "x" * 70_000}), 431)
    with socket.create_connection(("127.0.0.1", tight_desk.port), timeout=20) as peer:
        peer.sendall(b"GET /healthz HTTP/1.1\r\nCookie: " + b"x" * 66_000)
        assert_refused(reply_on(peer), 431)


@pytest.mark.skipif(not Path("/proc/self/status").exists(), reason="memory is read from /proc")
def test_readers_who_stall_on_a_large_file_hold_no_copy_of_it(tight_desk, new_caller):
    def resident():
        status = Path(f"/proc/{tight_desk.process.pid}/status").read_text()
        return int(status.partition("VmRSS:")[2].split()[0]) * 1024

    caller = new_caller()
    path = f"/files/{caller.upload('large.bin', bytes(16 * MB))['id']}/content"

    def stall(readers, number):
        for _ in range(number):
            assert readers.enter_context(head_sent(caller, f"GET {path}")).recv(12) == b"HTTP/1.1 200"

    with ExitStack() as readers:
        stall(readers, 8)  # Until every reader thread's allocator has its own free space.
        before = resident()
        stall(readers, 16)
        assert resident() - before < 16 * 16 * MB / 2
    assert caller.http.get(path).content == bytes(16 * MB)
