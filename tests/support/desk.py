"""A real `desk serve` process on loopback, and a client for it."""

import functools
import json
import os
import signal
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

import httpx
from httpx_sse import connect_sse

from tests.support.forks import ForkedDesk, can_fork
from tests.support.programs import ROOT, free_port

DESK = str(Path(sys.executable).with_name("desk"))
README_REQUEST = "¿Por qué va lento el gateway de inferencia y cuánto saldo le queda al agente agt-7741?"
PAYMENT = "Paga 50.000µ de agt-7741 a prov-0042"
OPEN = ("queued", "running", "awaiting_approval")
ENDED = ("completed", "failed", "cancelled")


def eventually(check, seconds=60):
    """Waits until `check` returns something true, and returns that."""
    deadline = time.monotonic() + seconds
    while not (found := check()):
        assert time.monotonic() < deadline, f"still not so after {seconds} s"
        time.sleep(0.05)
    return found


@functools.cache
def _trusted():
    """Loaded once, since it takes tens of milliseconds."""
    return httpx.create_ssl_context()


def clean_environment():
    return {
        name: value for name, value in os.environ.items() if not name.startswith(("DESK_", "SYNAPTUM_", "AXONIUM_"))
    }


class RunningDesk:
    """`config` is the text of a desk.toml. `model` is a FakeModel. The demo is on unless `env` says otherwise."""

    executable = DESK
    forked = False
    """The suite sets it. Benchmarks start the `desk` executable, as does a test that sets it back."""

    def __init__(self, directory, *, config=None, model=None, database_url=None, env=None, port=None, cache=None):
        self.directory = Path(directory)
        self.directory.mkdir(parents=True, exist_ok=True)
        if cache and not (self.directory / "cache").exists():
            (self.directory / "cache").symlink_to(cache)
        self.port = port or free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.http = httpx.Client(base_url=self.url, timeout=90, trust_env=False, verify=_trusted())
        self.log_path = self.directory / "desk.log"
        self.process = None
        self.env = {**clean_environment(), "DESK_DATA_DIR": str(self.directory), "DESK_DEMO": "true"}
        self.env["PYTHONPATH"] = str(ROOT)
        if model:
            self.env |= {"DESK_MODEL_BASE_URL": model.url, "DESK_MODEL": "fake-model"}
        if database_url:
            self.env["DESK_DATABASE_URL"] = database_url
        if config is not None:
            self.configure(config)
        self.env |= env or {}

    def configure(self, config):
        (self.directory / "desk.toml").write_text(config, encoding="utf-8")
        self.env["DESK_CONFIG"] = str(self.directory / "desk.toml")

    def launch(self, *arguments):
        arguments = ["serve", "--port", str(self.port), *arguments]
        if self.forked and can_fork(self.env):
            self.process = ForkedDesk(arguments, env=self.env, stdout=self.log_path, stderr=self.log_path)
            return self
        with self.log_path.open("ab") as log:
            command = [self.executable, *arguments]
            self.process = subprocess.Popen(command, env=self.env, stdout=log, stderr=log, start_new_session=True)
        return self

    def start(self, *arguments):
        return self.launch(*arguments).until_ready()

    def until_ready(self):
        eventually(self._is_ready, 120)
        return self

    def _is_ready(self):
        assert self.process.poll() is None, self.log
        try:
            return self.http.get("/readyz").status_code == 200
        except httpx.TransportError:
            return False

    def kill(self):
        """kill -9, its worker processes included."""
        if self.process and self.process.poll() is None:
            os.killpg(self.process.pid, signal.SIGKILL)
            self.process.wait(30)

    def stop(self):
        """SIGTERM. Returns the exit code."""
        self.process.terminate()
        return self.process.wait(30)

    def kill_and_restart(self):
        self.kill()
        return self.start()

    def reset(self):
        """Undoes what a test may have left in a shared desk: a dead process, and open requests with their holds."""
        if self.process.poll() is not None:
            self.start()
        for status in OPEN:
            for request in self.get("/requests", status=status)["items"]:
                self.http.post(f"/requests/{request['id']}/cancel")
                self.finished(request)
        return self

    def close(self):
        self.kill()
        self.http.close()

    def __enter__(self):
        try:
            return self.start()
        except BaseException:
            self.close()
            raise

    def __exit__(self, *_):
        self.close()

    @property
    def log(self):
        return self.log_path.read_text(encoding="utf-8")

    def command(self, *arguments, env=None, **options):
        """Runs `desk …` with this desk's environment. `options` are those of `subprocess.run`."""
        env = self.env if env is None else env
        if self.forked and can_fork(env) and not options:
            return _run_forked(arguments, env)
        options = {"stdin": None if "input" in options else subprocess.DEVNULL, "env": env, **options}
        return subprocess.run([DESK, *arguments], capture_output=True, text=True, timeout=120, **options)

    def get(self, path, **params):
        return _body(self.http.get(path, params=params), 200)

    def ask(self, text, headers=None, **fields):
        """The request, once it has ended or awaits approval."""
        return _body(self.http.post("/requests", json={"text": text, **fields}, headers=headers), 200)

    def submit(self, text, headers=None, **fields):
        """The request, at once."""
        headers = {"Prefer": "respond-async", **(headers or {})}
        return _body(self.http.post("/requests", json={"text": text, **fields}, headers=headers), 202)

    def request(self, request):
        return self.get(f"/requests/{request['id']}")

    def finished(self, request):
        return eventually(lambda: (now := self.request(request))["status"] in ENDED and now)

    def pending(self, request, count=1):
        """Waits for the request to have this many approvals pending, and returns them."""

        def found():
            waiting = [each for each in self.request(request)["approvals"] if each["status"] == "pending"]
            return len(waiting) >= count and waiting

        return eventually(found)

    def decide(self, approval, decision="approve", reason=None):
        return self.http.post(f"/approvals/{approval['id']}", json={"decision": decision, "reason": reason})

    def approve(self, approval):
        return _body(self.decide(approval), 200)

    def cancel(self, request):
        return _body(self.http.post(f"/requests/{request['id']}/cancel"), 200)

    def events(self, request, *types):
        """The stored events, checked to have no gap."""
        events = self.get(f"/requests/{request['id']}/events")["items"]
        assert [event["seq"] for event in events] == list(range(1, len(events) + 1))
        return [event for event in events if not types or event["type"] in types]

    @contextmanager
    def stream(self, request, headers=None):
        """Yields an iterator of the stream's events, as dicts."""
        with connect_sse(self.http, "GET", f"/requests/{request['id']}/events", headers=dict(headers or {})) as source:
            yield (json.loads(message.data) for message in source.iter_sse() if message.data)

    def upload(self, name, content):
        return _body(self.http.post("/files", files={"file": (name, content)}), 201)

    def tool(self, specialist, tool, **arguments):
        return _body(self.http.post(f"/specialists/{specialist}/tools/{tool}", json=arguments), 200)["result"]

    def funds(self, account):
        """(available, held), in micro-units."""
        balance = self.tool("treasury", "get_balance", account=account)
        return balance["available_micros"], balance["held_micros"]


def _run_forked(arguments, env):
    with tempfile.TemporaryDirectory() as directory:
        stdout, stderr = Path(directory, "stdout"), Path(directory, "stderr")
        process = ForkedDesk(arguments, env=env, stdout=stdout, stderr=stderr)
        try:
            code = process.wait(120)
        finally:
            process.kill()
        return subprocess.CompletedProcess(process.args, code, stdout.read_text(), stderr.read_text())


def _body(response, status):
    assert response.status_code == status, response.text
    return response.json()
