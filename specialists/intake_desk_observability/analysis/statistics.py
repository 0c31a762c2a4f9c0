"""The few statistics that the analyses share. None is fitted to anything."""

from collections.abc import Sequence
from math import ceil, log
from typing import TypeVar

N = TypeVar("N", int, float)

SIGNIFICANT = 5.0
"""A log likelihood ratio that chance gives about once in a thousand tests."""
_FEWEST_IN_A_BURST = 3
_MOST_BURSTS = 8


def quantile(ordered: Sequence[N], share: float) -> N:
    """By nearest rank, so that it is always a value that was seen."""
    return ordered[max(0, ceil(round(len(ordered) * share, 9)) - 1)]


def surprise(hits: int, of: int, usual_hits: int, usual_of: int) -> float:
    """The log likelihood ratio for the first share being the higher of the two. It is 0 if it is not."""
    if not of or not usual_of or hits * usual_of <= usual_hits * of:
        return 0
    return _fit(hits, of) + _fit(usual_hits, usual_of) - _fit(hits + usual_hits, of + usual_of)


def saturated(value: float, half: float) -> float:
    """From 0 to 1, and 0.5 at `half`."""
    return value / (value + half) if value > 0 else 0


def bursts(flags: Sequence[bool]) -> list[range]:
    """The stretches in which flags are commoner than in the rest, by more than a search would find by chance."""
    found: list[range] = []
    pieces = [range(len(flags))]
    while len(found) < _MOST_BURSTS and (hits := sum(flags[at] for piece in pieces for at in piece)):
        total = sum(map(len, pieces))
        costs = [hits / total + (1 - hits / total) * part for part in (0.02, 0.1, 0.25, 0.5)]
        scored = []
        for piece in pieces:
            for stretch in {_densest(flags, piece, cost) for cost in costs}:
                inside = sum(flags[stretch.start : stretch.stop])
                if inside >= _FEWEST_IN_A_BURST:
                    scored.append((surprise(inside, len(stretch), hits - inside, total - len(stretch)), stretch, piece))
        score, best, piece = max(scored, key=lambda each: (each[0], each[1].start), default=(0, range(0), range(0)))
        if score < SIGNIFICANT + log(total):
            break
        found.append(best)
        pieces.remove(piece)
        pieces += filter(None, (range(piece.start, best.start), range(best.stop, piece.stop)))
    return sorted(found, key=lambda stretch: stretch.start)


def _densest(flags: Sequence[bool], within: range, cost: float) -> range:
    """The stretch with the highest sum, when each flag adds 1 and each place costs `cost`."""
    best, highest = range(0), 0.0
    start, running = within.start, 0.0
    for at in within:
        running += flags[at] - cost
        if running <= 0:
            start, running = at + 1, 0
        elif running > highest:
            best, highest = range(start, at + 1), running
    return best


def _fit(hits: int, of: int) -> float:
    return sum(count * log(count / of) for count in (hits, of - hits) if count)
