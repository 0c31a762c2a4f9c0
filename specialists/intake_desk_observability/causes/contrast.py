"""The records of a window beside those of the normal, and what can be learnt from the two."""

from collections import defaultdict
from collections.abc import Callable, Collection, Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Generic, TypeVar

from intake_desk_observability.analysis.statistics import SIGNIFICANT
from intake_desk_observability.analysis.visits import Visit
from intake_desk_observability.records import LogLine, Metric
from intake_desk_observability.results.incidents import Evidence

T = TypeVar("T")
K = TypeVar("K", bound=Hashable)


@dataclass
class Sides(Generic[T]):
    during: list[T] = field(default_factory=list)
    normal: list[T] = field(default_factory=list)

    def __iter__(self) -> Iterator[list[T]]:
        return iter((self.during, self.normal))

    def grouped(self, key: Callable[[T], K]) -> "dict[K, Sides[T]]":
        groups: defaultdict[K, Sides[T]] = defaultdict(Sides)
        for each in self.during:
            groups[key(each)].during.append(each)
        for each in self.normal:
            groups[key(each)].normal.append(each)
        return dict(groups)


@dataclass(frozen=True)
class Split:
    """Which moments are in the window, and which are normal. Some are neither."""

    window: range
    doubtful: Sequence[range] = ()

    def of(self, items: Iterable[T], time: Callable[[T], int]) -> Sides[T]:
        sides: Sides[T] = Sides()
        for item in items:
            if (moment := time(item)) and moment in self.window:
                sides.during.append(item)
            elif moment and not any(moment in period for period in self.doubtful):
                sides.normal.append(item)
        return sides


@dataclass(frozen=True)
class Contrast:
    split: Split
    visits: Sides[Visit]
    lines: Sides[LogLine]
    """Those that no visit logged."""
    metrics: Sequence[Metric]
    untraced: Collection[str]
    """Services that have logs or metrics, and no spans."""


@dataclass(eq=False)
class Clue:
    service: str
    evidence: Evidence
    visits: Sequence[Visit] = ()
    """In which it shows."""
    points: Sequence[tuple[int, float]] = ()
    """What was measured, in the window and out of it."""


def confidence(surprise: float) -> float:
    """0 for what chance often gives, and 1 from twice the significant."""
    return min(1, max(0, (surprise - 0.6 * SIGNIFICANT) / (1.2 * SIGNIFICANT)))


def independence(visits: Sequence[Visit]) -> float:
    """Twenty calls of one request share its luck, and are no better evidence than one."""
    return len({visit.trace for visit in visits}) / len(visits)


def cited(visits: Iterable[Visit]) -> list[str]:
    return list(dict.fromkeys(visit.trace.id for visit in visits))[:3]
