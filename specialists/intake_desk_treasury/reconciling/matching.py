"""Pairing a bank's lines with the books' movements: by what identifies a payment first, and then by likeness."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from datetime import date, timedelta
from itertools import islice, pairwise
from typing import NamedTuple

from intake_desk_treasury.movements.filters import runs
from intake_desk_treasury.movements.line import Line
from intake_desk_treasury.results.reconciliation import Basis
from intake_desk_treasury.spelling import trading_name, without_label

DAYS_BEFORE, DAYS_AFTER = 7, 3
"""How long before or after the bank's date the books may have a movement that is only alike."""
MAX_RUNS = 8
"""The words and numbers of a reference that are compared."""
MAX_RIVALS = 50
"""The movements with one reference, or one amount and day, that a line is compared with."""

_NEAREST_FIRST = sorted(range(-DAYS_BEFORE, DAYS_AFTER + 1), key=abs)
_Key = tuple[str, ...]


class Booking(NamedTuple):
    """A movement in the books."""

    day: date
    amount_micros: int
    counterparty: str | None
    holder: str | None
    reference: str | None
    end_to_end_id: str | None = None
    batch: str | None = None


class Pair(NamedTuple):
    line: int
    bookings: list[int]
    basis: Basis


@dataclass
class Matches:
    """Lines and bookings are given by their positions."""

    matched: list[Pair] = field(default_factory=list)
    differing: list[Pair] = field(default_factory=list)
    suggested: list[Pair] = field(default_factory=list)
    only_bank: list[int] = field(default_factory=list)
    only_books: list[int] = field(default_factory=list)
    repeats: set[int] = field(default_factory=set)
    """Lines that only the bank has, with the amount and reference of a movement that another line matched."""


def match(lines: Sequence[Line], bookings: Sequence[Booking]) -> Matches:
    return _Matcher(lines, bookings).run()


def _key(text: str) -> _Key:
    return tuple(run.lstrip("0") or "0" for run in runs(text))


def _is_telling(reference: str) -> bool:
    """Unlike "rent" or "12", which a line may have by chance."""
    digits = sum(map(str.isdigit, reference))
    return digits >= 6 or (digits > 0 and any(map(str.isalpha, reference)) and len(reference) >= 4)


class _Matcher:
    def __init__(self, lines: Sequence[Line], bookings: Sequence[Booking]) -> None:
        self.lines, self.bookings, self.found = lines, bookings, Matches()
        self.words = [
            _key(" ".join(filter(None, (each.description, each.reference, each.identifiers)))) for each in lines
        ]
        self.open_lines, self.taken = dict.fromkeys(range(len(lines))), set[int]()
        self.by_id: dict[str, int] = {}
        self.batches: dict[str, list[int]] = defaultdict(list)
        self.by_reference: dict[_Key, list[int]] = defaultdict(list)
        for at, each in enumerate(bookings):
            if each.end_to_end_id:
                self.by_id[each.end_to_end_id.upper()] = at
            if each.batch:
                self.batches[each.batch.upper()].append(at)
            if each.reference and (key := _key(without_label(each.reference))[:MAX_RUNS]):
                self.by_reference[key].append(at)
        self.names: dict[str, set[str]] = {}

    def run(self) -> Matches:
        self._by_identifier()
        quoted = {at: self._quoted(at) for at in self.open_lines}
        for only_same_party in (True, False):
            self._by_reference(quoted, only_same_party)
        self._differing(quoted)
        self.found.repeats = {at for at in self.open_lines if self._repeats(at, quoted[at])}
        self._alike()
        self._sums()
        self.found.only_bank = list(self.open_lines)
        self.found.only_books = self._free(range(len(self.bookings)))
        return self.found

    def _pair(self, into: list[Pair], line: int, bookings: list[int], basis: Basis) -> None:
        into.append(Pair(line, bookings, basis))
        del self.open_lines[line]
        self.taken.update(bookings)

    def _free(self, bookings: Iterable[int]) -> list[int]:
        return [each for each in bookings if each not in self.taken]

    def _adds_up(self, line: int, bookings: Sequence[int]) -> bool:
        return sum(self.bookings[each].amount_micros for each in bookings) == self.lines[line].amount_micros

    def _same_way(self, line: int, bookings: Iterable[int]) -> list[int]:
        """A payment that comes back quotes the same ids, and is not that payment."""
        amount = self.lines[line].amount_micros
        return [each for each in self._free(bookings) if self.bookings[each].amount_micros * amount > 0]

    def _by_identifier(self) -> None:
        """Each part of a batch may quote the batch's id, so the parts' own ids go first."""
        ids = {at: self._ids(at) for at in self.open_lines} if self.by_id else {}
        for exact in (True, False):
            for at in [each for each in ids if each in self.open_lines]:
                own = self._same_way(at, dict.fromkeys(self.by_id[each] for each in ids[at] if each in self.by_id))
                batch = self._same_way(at, (one for each in ids[at] for one in self.batches.get(each, ())))
                options: list[tuple[list[int], Basis]] = [(own, "end_to_end_id"), (batch, "batch")]
                fitting = next((each for each in options if each[0] and self._adds_up(at, each[0])), None)
                if fitting:
                    self._pair(self.found.matched, at, *fitting)
                elif not exact and (own or (batch and not self._is_a_part(at, batch))):
                    self._pair(self.found.differing, at, *options[not own])

    def _is_a_part(self, line: int, batch: Sequence[int]) -> bool:
        return any(self.bookings[each].amount_micros == self.lines[line].amount_micros for each in batch)

    def _ids(self, at: int) -> list[str]:
        line = self.lines[at]
        text = " ".join(filter(None, (line.description, line.reference, line.identifiers))).upper()
        words = "".join(char if char.isalnum() or char == "-" else " " for char in text).split()
        # A statement that wraps its lines may put a space in the middle of an id.
        joined = (first + second for first, second in pairwise(words))
        return [each for each in dict.fromkeys((*words, *joined)) if each in self.by_id or each in self.batches]

    def _quoted(self, at: int) -> list[list[int]]:
        """For each of the books' references that the line has, the movements with it. "PN-41-2" hides "PN-41"."""
        words, keys, end = self.words[at], [], 0
        for start in range(len(words)):
            stretches = (words[start : start + size] for size in range(min(MAX_RUNS, len(words) - start), 0, -1))
            key = next((each for each in stretches if each in self.by_reference), None)
            if key and start + len(key) > end:
                keys.append(key)
                end = start + len(key)
        return [self._nearest(at, self.by_reference[key]) for key in dict.fromkeys(keys)]

    def _nearest(self, line: int, bookings: list[int]) -> list[int]:
        if len(bookings) == 1:
            return bookings
        day = self.lines[line].at
        middle = bisect_left(bookings, day, key=lambda each: self.bookings[each].day)
        near = bookings[max(middle - MAX_RIVALS // 2, 0) : middle + MAX_RIVALS // 2]
        return sorted(near, key=lambda each: abs(self.bookings[each].day - day))

    def _names_party(self, line: int, booking: int) -> bool:
        """Banks cut names short, so half of a name's words will do."""
        each = self.bookings[booking]
        name = each.holder or each.counterparty or ""
        if name not in self.names:
            self.names[name] = {word for word in runs(trading_name(name)) if len(word) > 2 and word.isalpha()}
        shared = self.names[name].intersection(self.words[line])
        return bool(shared) and 2 * len(shared) >= len(self.names[name])

    def _is_sure(self, line: int, booking: int) -> bool:
        return _is_telling(without_label(self.bookings[booking].reference or ""))

    def _is_near(self, line: int, booking: int) -> bool:
        return -DAYS_BEFORE <= (self.bookings[booking].day - self.lines[line].at).days <= DAYS_AFTER

    def _by_reference(self, quoted: dict[int, list[list[int]]], only_same_party: bool) -> None:
        """Two suppliers may use one invoice number, so lines that also name the party go first."""
        for at in list(self.open_lines):
            groups = [self._same_way(at, each) for each in quoted[at]]
            if only_same_party:
                groups = [[each for each in group if self._names_party(at, each)] for group in groups]
            # A reference that tells little needs the party's name and a date close by.
            groups = [
                [each for each in group if self._is_sure(at, each) or (only_same_party and self._is_near(at, each))]
                for group in groups
            ]
            options = [[each] for group in groups for each in group] + [[group[0] for group in groups if group]]
            if fitting := next((each for each in options if each and self._adds_up(at, each)), None):
                self._pair(self.found.matched, at, fitting, "reference")

    def _differing(self, quoted: dict[int, list[list[int]]]) -> None:
        """A fee may quote a payment's reference too, so the line that is closest in amount goes first."""
        options = []
        for at in self.open_lines:
            groups = ([each for each in self._same_way(at, group) if self._is_sure(at, each)] for group in quoted[at])
            if chosen := [max(group, key=lambda each: self._names_party(at, each)) for group in groups if group]:
                gap = abs(self.lines[at].amount_micros - sum(self.bookings[each].amount_micros for each in chosen))
                options.append((gap, at, chosen))
        for _, at, chosen in sorted(options):
            if self.taken.isdisjoint(chosen):
                self._pair(self.found.differing, at, chosen, "reference")

    def _repeats(self, line: int, quoted: list[list[int]]) -> bool:
        earlier = (each for group in quoted for each in group if each in self.taken)
        return any(self._is_sure(line, each) and self._adds_up(line, [each]) for each in earlier)

    def _alike(self) -> None:
        by_amount: dict[tuple[int, date], dict[int, None]] = defaultdict(dict)
        for at in self._free(range(len(self.bookings))):
            by_amount[self.bookings[at].amount_micros, self.bookings[at].day][at] = None
        bases: tuple[Basis, ...] = ("amount_date_name", "amount_date")
        for basis in bases:
            for at in [each for each in self.open_lines if each not in self.found.repeats]:
                amount = self.lines[at].amount_micros
                near = (each for day in self._days(at) for each in islice(by_amount.get((amount, day), ()), MAX_RIVALS))
                chosen = next((each for each in near if basis == "amount_date" or self._names_party(at, each)), None)
                if chosen is not None:
                    del by_amount[amount, self.bookings[chosen].day][chosen]
                    self._pair(self.found.suggested, at, [chosen], basis)

    def _days(self, line: int) -> Iterator[date]:
        return (self.lines[line].at + timedelta(days=shift) for shift in _NEAREST_FIRST)

    def _sums(self) -> None:
        """A line with no id may be a whole payment file, or all of one day's payments."""
        by_batch: dict[str, list[int]] = defaultdict(list)
        by_day: dict[tuple[date, bool], list[int]] = defaultdict(list)
        for at in self._free(range(len(self.bookings))):
            each = self.bookings[at]
            by_day[each.day, each.amount_micros > 0].append(at)
            if each.batch:
                by_batch[each.batch].append(at)
        by_total: dict[int, list[tuple[list[int], Basis]]] = defaultdict(list)
        kinds: list[tuple[Iterable[list[int]], Basis]] = [
            (by_batch.values(), "batch_total"),
            (by_day.values(), "day_total"),
        ]
        for groups, basis in kinds:
            for group in groups:
                by_total[sum(self.bookings[each].amount_micros for each in group)].append((group, basis))
        for at in [each for each in self.open_lines if each not in self.found.repeats]:
            for group, basis in by_total.get(self.lines[at].amount_micros, ())[:MAX_RIVALS]:
                filed_by_then = basis == "batch_total" and self.bookings[group[-1]].day <= self.lines[at].at
                if self.taken.isdisjoint(group) and (filed_by_then or self._is_near(at, group[-1])):
                    self._pair(self.found.suggested, at, group, basis)
                    break
