"""Several server processes on one socket, each started again if it dies."""

import multiprocessing
import os
import signal
import sys
import tempfile
import threading
import time
from collections.abc import Callable
from contextlib import closing
from multiprocessing.connection import wait
from multiprocessing.process import BaseProcess
from pathlib import Path

import structlog
from prometheus_client.multiprocess import mark_process_dead

from intake_desk_service.api.guard.quotas import forget_worker, open_tallies

RESTART_SECONDS = 1

log = structlog.get_logger()


def run_workers(count: int, work: Callable[[Path], None]) -> None:
    """Runs `work` in each, with a folder that they share, until a signal comes or one exits with an error.

    `work` travels by pickle.
    """
    with tempfile.TemporaryDirectory(prefix="desk-workers-") as name, closing(open_tallies(Path(name))) as tallies:
        os.environ["PROMETHEUS_MULTIPROC_DIR"] = name
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, lambda *_: sys.exit(0))
        workers = [_start(work, Path(name)) for _ in range(count)]
        try:
            while True:
                wait([worker.sentinel for worker in workers])
                for worker in [each for each in workers if not each.is_alive()]:
                    assert worker.pid is not None and worker.exitcode is not None
                    if worker.exitcode > 0:
                        sys.exit(worker.exitcode)
                    log.warning("worker_died", pid=worker.pid, signal=-worker.exitcode)
                    forget_worker(tallies, worker.pid)
                    mark_process_dead(worker.pid, name)  # type: ignore[no-untyped-call]
                    time.sleep(RESTART_SECONDS)
                    workers[workers.index(worker)] = _start(work, Path(name))
        finally:
            for worker in workers:
                worker.terminate()
            for worker in workers:
                worker.join()


def _start(work: Callable[[Path], None], folder: Path) -> BaseProcess:
    worker = multiprocessing.get_context("spawn").Process(target=_work_while_wanted, args=(work, folder))
    worker.start()
    return worker


def _work_while_wanted(work: Callable[[Path], None], folder: Path) -> None:
    threading.Thread(target=_stop_with_parent, daemon=True).start()
    work(folder)


def _stop_with_parent() -> None:
    """A worker that outlived it would keep the port from the next start."""
    parent = multiprocessing.parent_process()
    assert parent is not None
    parent.join()
    os.kill(os.getpid(), signal.SIGTERM)
