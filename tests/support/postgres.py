"""A real Postgres server on loopback."""

import os
import shutil
import signal
import subprocess
import tempfile
import uuid
from contextlib import contextmanager, suppress
from pathlib import Path

import psycopg

from tests.support.programs import free_port, program

NOT_DURABLE = "-c fsync=off -c full_page_writes=off -c wal_level=minimal -c max_wal_senders=0 -c autovacuum=off"


class Postgres:
    def __init__(self, *, fsync=False):
        installed = sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True)
        self.bin = Path(program("pg_ctl", *installed)).parent
        self.directory = Path(tempfile.mkdtemp(prefix="desk-postgres-"))
        self.port = free_port()
        self.fsync = fsync
        # Postgres refuses to run as root.
        self.user = "nobody" if os.geteuid() == 0 else None
        if self.user:
            shutil.chown(self.directory, self.user)
        self._run("initdb", "--auth=trust", "--username=desk", "--encoding=UTF8", "--no-sync")

    def _run(self, name, *arguments):
        command = [self.bin / name, "-D", self.directory / "data", *arguments]
        subprocess.run(command, user=self.user, cwd=self.directory, check=True, stdout=subprocess.DEVNULL, timeout=120)

    def start(self):
        options = (
            f"-p {self.port} -c listen_addresses=127.0.0.1 -c unix_socket_directories='' "
            f"-c max_connections=300 {'' if self.fsync else NOT_DURABLE}"
        )
        self._run("pg_ctl", "start", "--wait", "-l", self.directory / "log", "-o", options)

    def stop(self, mode="fast"):
        self._run("pg_ctl", "stop", "--wait", f"--mode={mode}")

    @contextmanager
    def frozen(self):
        """Its connections stay open, and nothing answers."""
        leader = int((self.directory / "data" / "postmaster.pid").read_text().split()[0])
        os.kill(leader, signal.SIGSTOP)
        children = [int(pid) for pid in Path(f"/proc/{leader}/task/{leader}/children").read_text().split()]
        try:
            for pid in children:
                os.kill(pid, signal.SIGSTOP)
            yield
        finally:
            for pid in (*children, leader):
                with suppress(ProcessLookupError):
                    os.kill(pid, signal.SIGCONT)

    @contextmanager
    def read_only(self):
        """As a primary that was demoted."""
        with psycopg.connect(f"postgresql://desk@127.0.0.1:{self.port}/postgres", autocommit=True) as connection:
            connection.execute("ALTER SYSTEM SET default_transaction_read_only = on")
            connection.execute("SELECT pg_reload_conf()")
            try:
                yield
            finally:
                connection.execute("ALTER SYSTEM RESET default_transaction_read_only")
                connection.execute("SELECT pg_reload_conf()")

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        if (self.directory / "data" / "postmaster.pid").exists():
            self.stop("immediate")
        shutil.rmtree(self.directory)

    def new_database(self):
        """The URL of an empty database."""
        name = f"desk_{uuid.uuid4().hex}"
        server = f"postgresql://desk@127.0.0.1:{self.port}"
        with psycopg.connect(f"{server}/postgres", autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return f"{server}/{name}"
