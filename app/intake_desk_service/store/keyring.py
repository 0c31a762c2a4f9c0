"""This replica's copy of the API keys, so that checking one reads no database."""

import asyncio
import time

from intake_desk_service.domain.access import OPERATOR
from intake_desk_service.store import keys
from intake_desk_service.store.keys import Key
from intake_desk_service.store.store import Store

LOOK_AGAIN_SECONDS = 0.1
"""The least time between two reads, however many unknown keys arrive."""


class Keyring:
    def __init__(self, store: Store) -> None:
        self.changes = 0
        """Grows whenever a key is made, is revoked or expires."""
        self.issued = False
        """Whether anyone was ever given a key. Revoking the last one must not open the desk."""
        self._store = store
        self._edition = -1
        self._expiring: list[Key] = []
        self._keys: dict[str, Key] = {}
        self._by_id: dict[str, Key] = {}
        self._newest: dict[str, Key] = {}
        self._personal: dict[str, Key] = {}
        self._read_at = 0.0
        self._reading = asyncio.Lock()

    async def refresh(self) -> None:
        """Returns once the copy is as new as this call. Calls that wait together share one read."""
        asked_at = time.monotonic()
        async with self._reading:
            if self._read_at > asked_at:
                return
            await asyncio.sleep(max(0, self._read_at + LOOK_AGAIN_SECONDS - time.monotonic()))
            self._read_at = time.monotonic()
            edition = await self._store.read(keys.edition)
            if edition != self._edition or any(key.expired for key in self._expiring):
                self._keep(await self._store.read(keys.by_digest), edition)

    async def find(self, secret: str) -> Key | None:
        digest = keys.digest(secret)
        if digest not in self._keys:
            await self.refresh()  # It may have been made a moment ago.
        return self._keys.get(digest)

    def by_id(self, key_id: str) -> Key | None:
        return self._by_id.get(key_id)

    def personal(self, name: str) -> Key | None:
        """The person's newest key that is still valid."""
        return self._personal.get(name)

    def reserves(self, name: str) -> bool:
        """Whether the name is the operator's or a service's, or one of those under it, as in `front-desk/operator`."""
        first = name.partition("/")[0]
        return first == OPERATOR.id or (first in self._newest and self._newest[first].holder != "person")

    def _keep(self, found: dict[str, Key], edition: int) -> None:
        self._keys = found
        self._by_id = {key.id: key for key in found.values()}
        self._newest = {key.name: key for key in found.values()}
        valid = [key for key in found.values() if key.valid]
        self._personal = {key.name: key for key in valid if key.holder == "person"}
        self._expiring = [key for key in valid if key.expires_at]
        self.issued = any(key.holder != "operator" for key in found.values())
        self._edition = edition
        self.changes += 1
