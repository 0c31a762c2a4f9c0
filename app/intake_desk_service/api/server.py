"""Serving a desk on a socket."""

import asyncio
import ipaddress
import socket
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager
from pathlib import Path

import uvicorn

from intake_desk_service.api.app import create_app
from intake_desk_service.api.connection import Connection
from intake_desk_service.api.guard.identity import Identities, Reach
from intake_desk_service.engine.desk import Desk
from intake_desk_service.periodic import every
from intake_desk_service.settings import SettingsError
from intake_desk_service.store.keyring import Keyring
from intake_desk_service.store.keys import POLL_SECONDS

CLOSE_SECONDS = 2
KEEP_ALIVE_SECONDS = 75
"""Longer than a gateway keeps an idle connection, so that the gateway is the one to close it."""


class _Server(uvicorn.Server):
    def __init__(self, config: uvicorn.Config) -> None:
        super().__init__(config)
        self.listening = asyncio.Event()

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        self.listening.set()

    @contextmanager
    def capture_signals(self) -> Iterator[None]:
        """Leaves signals to the command: uvicorn would end the process before open requests are handed over."""
        yield


def bind(host: str, port: int) -> socket.socket:
    """Takes the port before the desk opens, so that a clash is reported at once. It accepts nothing yet."""
    try:
        family, kind, _, _, address = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)[0]
        listener = socket.socket(family, kind)
        listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        listener.bind(address)
    except OSError as error:
        raise SettingsError(
            f"Cannot listen on {host}:{port}: {error.strerror}. Choose another --host or --port."
        ) from None
    return listener


def reach_of(listener: socket.socket) -> Reach:
    return "loopback" if ipaddress.ip_address(listener.getsockname()[0]).is_loopback else "network"


@asynccontextmanager
async def serving(
    desk: Desk,
    listener: socket.socket,
    local_token: str | None = None,
    reach: Reach | None = None,
    shared: Path | None = None,
) -> AsyncIterator[str]:
    """Yields a URL that reaches the desk from this machine. Whoever sends `local_token` is the operator."""
    keyring = Keyring(desk.store)
    await keyring.refresh()
    config = uvicorn.Config(
        create_app(desk, Identities(desk.settings.auth, keyring, reach or reach_of(listener), local_token), shared),
        http=Connection,
        log_config=None,
        access_log=False,
        server_header=False,
        proxy_headers=False,
        ws="none",
        timeout_keep_alive=KEEP_ALIVE_SECONDS,
        timeout_graceful_shutdown=CLOSE_SECONDS,
    )
    server = _Server(config)
    host, port = listener.getsockname()[:2]
    host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    task = asyncio.create_task(server.serve([listener]))
    listening = asyncio.create_task(server.listening.wait())
    watching = asyncio.create_task(every(POLL_SECONDS, keyring.refresh))
    try:
        await asyncio.wait([task, listening], return_when=asyncio.FIRST_COMPLETED)
        if task.done():
            raise SettingsError("The server did not start; the log above says why.")
        yield f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"
    finally:
        listening.cancel()
        watching.cancel()
        desk.store.feed.close()
        server.should_exit = True
        await task
