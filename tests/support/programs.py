"""Finding what a test needs from the machine."""

import os
import shutil
import socket
import subprocess
import time
from contextlib import contextmanager
from pathlib import Path

import httpx
import pytest

ROOT = Path(__file__).parents[2]


def program(name, *directories):
    """The program's path. Where it is missing the test skips, except in CI, where it fails."""
    found = shutil.which(name, path=os.pathsep.join([*map(str, directories), os.environ["PATH"]]))
    if found is None:
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(f"{name} is not installed")
    return found


def measuring_data(kind):
    """A folder of real files that is kept outside the project, because they are for measuring only."""
    folder = ROOT.parent / "shared" / "data" / kind
    if not folder.is_dir():
        pytest.skip(f"the {kind} measuring set is not beside this checkout")
    return folder


def free_port():
    """Left in TIME_WAIT, so that the system gives it to no other worker. A server takes it with SO_REUSEADDR."""
    with socket.create_server(("127.0.0.1", 0)) as listener, socket.create_connection(listener.getsockname()):
        listener.accept()[0].close()
        return listener.getsockname()[1]


@contextmanager
def running(command, ready):
    """A server, from when the URL `ready` answers until the block ends."""
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        try:
            deadline = time.monotonic() + 60
            while not _answers(ready):
                assert process.poll() is None, command
                assert time.monotonic() < deadline, command
                time.sleep(0.05)
            yield process
        finally:
            process.kill()


def _answers(url):
    try:
        return httpx.get(url, trust_env=False).is_success
    except httpx.TransportError:
        return False
