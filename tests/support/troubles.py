"""What the crash test does to its replicas and their database."""

import os
import signal
import time
from collections import Counter
from dataclasses import dataclass, field

from tests.support.crash_payables import give_the_payer_an_iban
from tests.support.desk import DESK
from tests.support.postgres import Postgres

FROZEN_SECONDS = 5
"""Long enough for its work to be adopted."""
KILLS_PER_FREEZE = 10
KILLS_PER_RESTART = 20


@dataclass
class Troubles:
    """Besides kills. With a `server`, replicas are also frozen and it is restarted."""

    server: Postgres | None = None
    released: str | None = None
    """The `desk` command of an earlier release, on which the first tenth runs."""
    made: Counter = field(default_factory=Counter)

    def early(self, total):
        """How many of the requests, or of the kills, come before the upgrade."""
        return total // 10 if self.released else 0

    def after_kill(self, number, kills, desks, chance):
        if number == self.early(kills):
            self._upgrade(desks)
        if self.server and number % KILLS_PER_FREEZE == 0:
            self._freeze(chance.choice(desks))
        if self.server and number % KILLS_PER_RESTART == 0:
            self.server.stop(chance.choice(["fast", "immediate"]))
            self.server.start()
            self.made["postgres_restarts"] += 1

    def _upgrade(self, desks):
        for desk in desks:
            desk.executable = DESK
            desk.kill_and_restart()
        give_the_payer_an_iban(desks[0])
        self.made["upgrades"] += 1

    def _freeze(self, desk):
        os.kill(desk.process.pid, signal.SIGSTOP)
        try:
            time.sleep(FROZEN_SECONDS)
        finally:
            os.kill(desk.process.pid, signal.SIGCONT)
        self.made["freezes"] += 1
