"""The rows that count what became of the slice of the budget that travels with a delegation."""

from decimal import Decimal

from intake_desk_service.domain.budget import Budget, Charge
from intake_desk_service.domain.usage import NOTHING, Usage
from intake_desk_service.engine.adapter import Subtask, keys
from intake_desk_service.remote import metering
from intake_desk_service.remote.desk.progress import Progress

KIND = "desk"


def count(subtask: Subtask, progress: Progress, held: Budget | None, *, lost: bool = False) -> None:
    """Stages a row for each of the remote's models, and one for the rest of its cost and of the slice.

    `held` is None once the slice is given back. A remote that was `lost` may have spent all of it.
    """
    for index, (model, usage) in enumerate(progress.by_model.items()):
        subtask.meter.count(keys.model_spend(index), model, usage)
    told = Usage.sum(progress.by_model.values())
    rest = Usage.sum([_beyond(progress.reported, told), metering.UNMETERED if lost else NOTHING])
    unspent = held.less(Charge.of(Usage.sum([told, rest]))).whole if held else None
    subtask.meter.count(keys.HELD_SPEND, KIND, rest, held=unspent)


def _beyond(total: Usage, part: Usage) -> Usage:
    counts = {name: max(figure - getattr(part, name), 0) for name, figure in total if name != "usd"}
    usd = None if total.usd is None else max(total.usd - (part.usd or 0), Decimal(0))
    return Usage(usd=usd, **counts) if usd or any(counts.values()) else NOTHING
