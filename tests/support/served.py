"""Servers on loopback that stand at the far end of a remote specialist."""

import socket
import subprocess
import sys
import threading

import uvicorn

from tests.support.desk import eventually
from tests.support.fake_model import say, use
from tests.support.programs import ROOT, free_port


class Served:
    """An ASGI application in a thread. Its address is known before it starts."""

    def __init__(self, app=None, **options):
        self.app = app
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self._options = options
        self._thread = None

    def start(self):
        options = {"log_config": None, "lifespan": "off", "timeout_graceful_shutdown": 0, **self._options}
        self._server = uvicorn.Server(uvicorn.Config(self.app, port=self.port, **options))
        self._thread = threading.Thread(target=self._server.run, daemon=True)
        self._thread.start()
        eventually(lambda: self._server.started)
        return self

    def stop(self, wait=True):
        if self._thread:
            self._server.should_exit = True
            self._thread.join(30 if wait else 0)

    __enter__ = start

    def __exit__(self, *_):
        self.stop()


class Script:
    """A Python program that listens on the port given as its last argument."""

    def __init__(self, path, *arguments):
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self._command = [sys.executable, str(ROOT / path), *map(str, arguments), str(self.port)]
        self.process = None

    def launch(self):
        self.process = subprocess.Popen(self._command)
        return self

    def until_ready(self):
        eventually(self._listens)
        return self

    def _listens(self):
        assert self.process.poll() is None
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self.port)) == 0

    def kill(self):
        if self.process:
            self.process.kill()
            self.process.wait(30)

    __enter__ = launch

    def __exit__(self, *_):
        self.kill()


def relaying(call):
    """A supervisor that takes "name: question" lines to those specialists, and repeats what they say."""
    if call.results:
        return say(" ".join(call.results))
    lines = [line.partition(": ") for line in call.question.partition("\n\n")[0].splitlines()]
    return use(*((name, {"question": question}) for name, _, question in lines))


def profile(desk, name):
    return next(each for each in desk.get("/specialists")["items"] if each["name"] == name)


def without(*names):
    return "".join(f"[specialists.{name}]\nenabled = false\n" for name in names)


NONE_BUNDLED = without("observability", "documents", "treasury")
