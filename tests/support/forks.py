"""Runs `desk …` in a process forked from one that has already imported the service, which saves seconds a start.

It is a real process, with its own session, environment and exit code, and it can be signalled and killed.
"""

import multiprocessing
import multiprocessing.forkserver
import os
import signal
import subprocess
import sys
import threading
from contextlib import chdir
from pathlib import Path

from tests.support.programs import ROOT

_FORKS = multiprocessing.get_context("forkserver")
_FORKS.set_forkserver_preload(["tests.support.preloaded"])
_READ_AT_START = ("PYTHON", "LC_", "LANG", "TZ")


def can_fork(env):
    """False if `env` changes a variable that only a new interpreter would read."""
    changed = {name for name, _ in env.items() ^ os.environ.items()} - {"PYTHONPATH"}
    return not any(name.startswith(_READ_AT_START) for name in changed)


class ForkedDesk:
    """As much of `subprocess.Popen` as tests use. Its output is appended to the files `stdout` and `stderr`."""

    def __init__(self, arguments, *, env, stdout, stderr):
        self.args = ["desk", *map(str, arguments)]
        for path in (stdout, stderr):
            Path(path).touch()
        # The fork server finds its modules in the folder where it starts.
        with chdir(ROOT):
            multiprocessing.forkserver.ensure_running()
        started, announce = _FORKS.Pipe(duplex=False)
        self._process = _FORKS.Process(target=_run, args=(self.args, dict(env), stdout, stderr, announce), daemon=True)
        with started, announce:
            self._process.start()
            assert started.poll(60), "the forked process did not start"
        self.pid = self._process.pid

    def poll(self):
        return self._process.exitcode

    returncode = property(poll)

    def wait(self, timeout=60):
        self._process.join(timeout)
        if self.returncode is None:
            raise subprocess.TimeoutExpired(self.args, timeout)
        return self.returncode

    def terminate(self):
        self._process.terminate()

    def kill(self):
        self._process.kill()


def _run(argv, env, stdout, stderr, announce):
    from intake_desk_service.cli import main

    os.setsid()
    signal.signal(signal.SIGINT, signal.default_int_handler)
    os.environ.clear()
    os.environ.update(env)
    sys.argv = argv
    sys.path[:0] = filter(None, env.get("PYTHONPATH", "").split(os.pathsep))
    for descriptor, path in ((1, stdout), (2, stderr)):
        with Path(path).open("ab") as file:
            os.dup2(file.fileno(), descriptor)
    sys.stdout = os.fdopen(1, "w", buffering=1, closefd=False)
    sys.stderr = os.fdopen(2, "w", buffering=1, closefd=False, errors="backslashreplace")
    threading.Thread(target=_end_with_the_tests, daemon=True).start()
    with announce:
        announce.send(None)
    main()


def _end_with_the_tests():
    multiprocessing.parent_process().join()
    os.killpg(0, signal.SIGKILL)
