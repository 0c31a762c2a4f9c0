"""How many calls and open streams each caller may have on this replica, whichever of its workers is asked."""

import math
import os
import sqlite3
import time
from collections.abc import Callable
from pathlib import Path

from intake_desk_service.domain.refusal import TooMany, Unavailable

MINUTE = 60
ROUNDING = 1e-6
STREAM_RETRY_SECONDS = 5
TABLES = """
PRAGMA journal_mode = WAL;
PRAGMA synchronous = OFF;
CREATE TABLE IF NOT EXISTS calls (caller TEXT PRIMARY KEY, earned_back_at REAL) WITHOUT ROWID;
CREATE TABLE IF NOT EXISTS streams (caller TEXT, worker INTEGER, open INTEGER, PRIMARY KEY (caller, worker));
"""


def open_tallies(folder: Path | None = None) -> sqlite3.Connection:
    """In memory, or in the folder that a replica's workers share."""
    tallies = sqlite3.connect(folder / "quotas.sqlite" if folder else ":memory:", isolation_level=None)
    tallies.executescript(TABLES)
    return tallies


def forget_worker(tallies: sqlite3.Connection, pid: int) -> None:
    tallies.execute("DELETE FROM streams WHERE worker = ?", [pid])


class Rate:
    """A caller may spend a minute's calls at once, and earns them back evenly."""

    def __init__(
        self, tallies: sqlite3.Connection, per_minute: int, clock: Callable[[], float] = time.monotonic
    ) -> None:
        self._tallies = tallies
        self._per_minute = per_minute
        self._clock = clock
        self._tidied_at = clock()

    def count(self, caller: str) -> None:
        now, each = self._clock(), MINUTE / self._per_minute
        if now - self._tidied_at > MINUTE:
            self._tallies.execute("DELETE FROM calls WHERE earned_back_at < ?", [now])
            self._tidied_at = now
        latest = now + MINUTE - each + ROUNDING
        counted = self._tallies.execute(
            "INSERT INTO calls VALUES (:caller, :now + :each) ON CONFLICT (caller) DO UPDATE"
            " SET earned_back_at = max(earned_back_at, :now) + :each WHERE earned_back_at <= :latest",
            {"caller": caller, "now": now, "each": each, "latest": latest},
        )
        if not counted.rowcount:
            [(earned_back_at,)] = self._tallies.execute("SELECT earned_back_at FROM calls WHERE caller = ?", [caller])
            raise TooMany(
                f"{caller} is over {self._per_minute} calls a minute. Wait for Retry-After.",
                retry_after=math.ceil(earned_back_at - latest),
                es=f"{caller} supera las {self._per_minute} llamadas por minuto. Espera un momento.",
            )


class Streams:
    def __init__(self, tallies: sqlite3.Connection, in_all: int, per_caller: int) -> None:
        self._tallies = tallies
        self._in_all, self._per_caller = in_all, per_caller

    def open(self, caller: str) -> None:
        with self._tallies as tallies:
            tallies.execute("BEGIN IMMEDIATE")
            [(own, in_all)] = tallies.execute(
                "SELECT total(open) FILTER (WHERE caller = ?), total(open) FROM streams", [caller]
            )
            if own >= self._per_caller:
                raise TooMany(
                    f"{caller} has {self._per_caller} streams open. Close one.",
                    STREAM_RETRY_SECONDS,
                    es=f"{caller} tiene {self._per_caller} conexiones abiertas. Cierra alguna.",
                )
            if in_all >= self._in_all:
                raise Unavailable(
                    f"This replica has {self._in_all} streams open. Try again shortly, or poll.",
                    STREAM_RETRY_SECONDS,
                    es=f"Esta réplica tiene {self._in_all} conexiones abiertas. Inténtalo en un momento.",
                )
            tallies.execute(
                "INSERT INTO streams VALUES (?, ?, 1) ON CONFLICT (caller, worker) DO UPDATE SET open = open + 1",
                [caller, os.getpid()],
            )

    def close(self, caller: str) -> None:
        own = [caller, os.getpid()]
        self._tallies.execute("UPDATE streams SET open = open - 1 WHERE caller = ? AND worker = ?", own)
        self._tallies.execute("DELETE FROM streams WHERE caller = ? AND worker = ? AND open = 0", own)
