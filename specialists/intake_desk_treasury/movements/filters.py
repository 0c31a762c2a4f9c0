"""Which movements a question is about."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from intake_desk_treasury.movements.line import Line
from intake_desk_treasury.movements.sources import Source
from intake_desk_treasury.period import Period
from intake_desk_treasury.results.accounts import Account
from intake_desk_treasury.results.movements import Criteria
from intake_desk_treasury.spelling import fold, trading_name

_RUN = re.compile(r"[^\W\d_]+|[0-9]+")
_ARTICLES = frozenset(["a", "an", "the", "of", "our", "my", "el", "la", "los", "las", "de", "del", "un", "una"])


def plain(text: str) -> str:
    """Without case or accents."""
    if not text.isascii():
        text = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", text))
    return text.casefold()


def runs(text: str) -> list[str]:
    """Its words and its numbers: "pn" and "0412" in "PN0412"."""
    return _RUN.findall(plain(text))


def pattern_for(phrase: str) -> re.Pattern[str]:
    """Matches plain text that has all of the phrase's words, in any order, singular or plural."""
    words = [each for each in runs(phrase) if each not in _ARTICLES] or runs(phrase)
    wanted = map(_word, words) if words else [re.escape(plain(phrase))]
    return re.compile("".join(f"(?=.*{each})" for each in wanted))


def _word(word: str) -> str:
    if word.isdigit():
        return rf"(?<![0-9])0*{word.lstrip('0')}(?![0-9])"
    stem = re.sub("(?<=...)(?:ies|es|s|e|y)$", "", word)
    # Banks run words together, but "gas" is not the start of "gastos".
    ending = "" if len(word) > 6 else r"(?:ies|es|s|e|y)?(?![^\W\d_])"
    return rf"(?<![^\W\d_]){word if len(word) < 4 else stem}{ending}"


@dataclass(frozen=True)
class Filter:
    criteria: Criteria
    period: Period
    payees: Sequence[Account] = ()
    """The ledger's accounts that the payee's name fits."""

    def apply(self, source: Source) -> Iterator[Line]:
        asked = self.criteria
        above = -1 if asked.above_micros is None else asked.above_micros
        below = float("inf") if asked.below_micros is None else asked.below_micros
        way = {"incoming": 1, "outgoing": -1}.get(asked.direction or "", 0)
        first, last = self.period.first_day, self.period.last_day
        for line in source.lines:
            size = abs(line.amount_micros)
            if not above < size < below or line.amount_micros * way < 0 or asked.amount_micros not in (None, size):
                continue
            if source.imported and not first <= line.at <= last:
                continue
            if self._is_payees(line, source) and (not asked.text or self._text.match(_words(line, source))):
                yield line

    def _is_payees(self, line: Line, source: Source) -> bool:
        if not self.criteria.payee:
            return True
        if self.payees and line.counterparty in source.holders:
            return line.counterparty in self._payee_ids
        if line.counterparty in self._payee_ids:
            return True
        words = _words(line, source)
        return any(each.match(words) for each in self._payee_names) or any(each in words for each in self._ibans)

    @cached_property
    def _text(self) -> re.Pattern[str]:
        return pattern_for(self.criteria.text or "")

    @cached_property
    def _payee_ids(self) -> set[str]:
        return {each.account for each in self.payees}

    @cached_property
    def _payee_names(self) -> list[re.Pattern[str]]:
        names = [each.holder or each.account for each in self.payees] or [self.criteria.payee or ""]
        return [pattern_for(trading_name(name)) for name in names]

    @cached_property
    def _ibans(self) -> list[str]:
        return [fold(each.iban) for each in self.payees if each.iban]


def _words(line: Line, source: Source) -> str:
    extra = line.identifiers if source.imported else source.holders.get(line.counterparty or "")
    return plain(" ".join(filter(None, (line.counterparty, line.description, line.reference, extra))))
