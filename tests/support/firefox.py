"""Debian's Firefox, through WebDriver BiDi. Playwright drives only its own build of it."""

import json
import os
import signal
import subprocess
from contextlib import contextmanager
from itertools import count

from websockets.sync.client import connect

from tests.support.desk import eventually
from tests.support.programs import free_port, program

ENTER = "\ue007"
PREFERENCES = {
    "intl.accept_languages": "en-US",
    "dom.ipc.processPrelaunch.enabled": False,
    "fission.autostart": False,
    # The desk is reached by its address, and the browser's own services not at all.
    "network.dns.disabled": True,
}


@contextmanager
def firefox(profile):
    port = free_port()
    lines = (f"user_pref({json.dumps(name)}, {json.dumps(value)});" for name, value in PREFERENCES.items())
    (profile / "user.js").write_text("\n".join(lines))
    command = [program("firefox-esr"), "--headless", "--profile", profile, "--remote-debugging-port", str(port)]
    with (profile / "log").open("wb") as log:
        process = subprocess.Popen(command, stdout=log, stderr=log, start_new_session=True)
    try:
        eventually(lambda: "WebDriver BiDi listening" in (profile / "log").read_text())
        with connect(f"ws://127.0.0.1:{port}/session", proxy=None, max_size=None) as connection:
            yield Tab(connection)
    finally:
        os.killpg(process.pid, signal.SIGKILL)
        process.wait(30)


class Tab:
    def __init__(self, connection):
        self._connection = connection
        self._ids = count(1)
        self.errors = []
        """What scripts threw."""
        self._send("session.new", capabilities={})
        self._send("session.subscribe", events=["log.entryAdded"])
        self._context = self._send("browsingContext.getTree")["contexts"][0]["context"]

    def goto(self, url):
        self._send("browsingContext.navigate", context=self._context, url=url, wait="complete")

    def text(self, selector):
        """Of the last element that matches, once there is one."""
        return self._last(selector, "?.textContent")["value"]

    def click(self, selector):
        self._last(selector, "")
        self._evaluate(f"{_query(selector)}.scrollIntoView({{ block: 'center' }})")
        origin = {"type": "element", "element": {"sharedId": self._last(selector, "")["sharedId"]}}
        presses = [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")]
        self._act("pointer", [{"type": "pointerMove", "x": 0, "y": 0, "origin": origin}, *presses])

    def type(self, text):
        self._act("key", [{"type": kind, "value": key} for key in text for kind in ("keyDown", "keyUp")])

    def _last(self, selector, member):
        return eventually(lambda: (found := self._evaluate(_query(selector) + member))["type"] != "undefined" and found)

    def _evaluate(self, expression):
        target = {"context": self._context}
        return self._send("script.evaluate", expression=expression, target=target, awaitPromise=False)["result"]

    def _act(self, device, actions):
        source = {"type": device, "id": device, "actions": actions}
        self._send("input.performActions", context=self._context, actions=[source])

    def _send(self, method, **params):
        self._connection.send(json.dumps({"id": next(self._ids), "method": method, "params": params}))
        while (message := json.loads(self._connection.recv(60)))["type"] == "event":
            if message["params"]["type"] == "javascript" and message["params"]["level"] == "error":
                self.errors.append(message["params"]["text"])
        assert message["type"] == "success", message
        return message["result"]


def _query(selector):
    return f"[...document.querySelectorAll({json.dumps(selector)})].at(-1)"
