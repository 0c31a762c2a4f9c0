"""Counting what a delegation spends in another process, where no model call of this desk reserves it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from functools import partial

from intake_desk_service.domain.budget import Allowance, Budget, Charge, Spend
from intake_desk_service.domain.usage import NOTHING, Usage
from intake_desk_service.engine.runs import keys, spending
from intake_desk_service.engine.runs.journal import Place
from intake_desk_service.engine.runs.run import Run
from intake_desk_service.store import spend
from intake_desk_service.store.store import patiently

SOMETHING = Charge(1, Decimal("1e-12"))
"""What a budget must still cover for a call to be made whose cost is known only afterwards."""
SPECIALISTS_SHARE = Decimal("0.8")
"""Of what a request has left. The rest is for the supervisor's answer."""
DAILY_SHARE = Decimal("0.5")
"""Of what a daily budget has left. The rest is for the caller's other requests, while this one may wait for hours."""


@dataclass(frozen=True)
class Meter:
    run: Run
    place: Place
    daily: Sequence[Allowance]
    siblings: int
    """How many delegations run at once, this one included."""

    def count(
        self, name: str, model: str, usage: Usage, *, held: Charge | None = None, in_flight: bool = False
    ) -> None:
        """Stages the delegation's row of this name, replacing any earlier. `held` is reserved beyond its usage."""
        row = replace(self._row(name, model, usage, Charge.sum([Charge.of(usage), held or Charge()])), open=in_flight)
        if self.run.journal.spent.get(row.id) != row:
            self.run.journal.spend(row)

    async def check_room(self, model: str) -> None:
        """Raises `Halt` if a budget is spent."""
        run = self.run
        # Calls in flight give back most of what they reserved, so only what is settled counts here.
        if not run.intake.budget.less(self._charged(in_flight=False)).covers(SOMETHING):
            raise spending.exhausted(run)
        if self.daily:
            short = await self._write_within_daily(self._row(keys.CALL_SPEND, model, NOTHING, SOMETHING))
            self.count(keys.CALL_SPEND, model, NOTHING)
            if short and not short.unsettled:
                raise spending.exhausted_for_the_day(short.allowance)

    async def hold_slice(self, model: str) -> Budget:
        """Holds a part of the budget for the remote to spend.

        Its row is not open, so that it neither makes other calls wait nor ends with a crash.
        """
        run, budget = self.run, self.run.intake.budget
        self.release_slice(model)
        share = Decimal(1) if run.intake.specialist else SPECIALISTS_SHARE / self.siblings
        while True:
            left = budget.less(self._charged(in_flight=False))
            wanted = left.part(share)
            if left.less(self._charged(in_flight=True)).covers(wanted.whole):
                break
            run.journal.settled.clear()
            await run.journal.settled.wait()
        for allowance in self.daily:
            wanted = wanted.within(allowance.budget.part(DAILY_SHARE))
        while True:
            row = self._row(keys.HELD_SPEND, model, NOTHING, wanted.whole)
            short = await self._write_within_daily(row) if self.daily else None
            if short is None:
                run.journal.spend(row)
                return wanted
            wanted = wanted.within(short.left.part(DAILY_SHARE))

    def release_slice(self, model: str) -> None:
        if keys.inside(self.place.key, keys.HELD_SPEND) in self.run.journal.spent:
            self.count(keys.HELD_SPEND, model, NOTHING)

    def _charged(self, *, in_flight: bool) -> Charge:
        return Charge.sum(row.charge for row in self.run.journal.spent.values() if row.open == in_flight)

    async def _write_within_daily(self, row: Spend) -> spend.Shortfall | None:
        self.run.journal.spent[row.id] = row
        return await patiently(partial(self.run.store.write, spend.write_within, row, self.daily))

    def _row(self, name: str, model: str, usage: Usage, charge: Charge) -> Spend:
        """It keeps the day of the row that it replaces."""
        run, row_id = self.run, keys.inside(self.place.key, name)
        earlier = run.journal.spent.get(row_id) or spending.new_row(run, self.place, row_id, model, usage, charge)
        return replace(earlier, usage=usage, charge=charge, open=False)
