"""Finding the accounts, services and so on that a specialist knows in a text."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache

from rapidfuzz.distance import OSA

from intake_desk import Name
from intake_desk_service.models.builtin.text.lexicon import FUNCTION_WORDS, meaning, sound
from intake_desk_service.models.builtin.text.tokens import Token, fold, word_set, words_of

LONGEST_NAME = 12
"""In tokens."""
MOST_FOR_LOOSE_MATCHES = 2000
"""Among more names than this, only exact spellings count."""
LEGAL_FORMS = word_set("sl sa slu sau sas srl ltd llc inc plc gmbh corp co bv limited")
_GENERIC_PARTS = word_set("service svc api app server main prod production") | LEGAL_FORMS


@dataclass(frozen=True)
class Mention:
    value: str
    kind: str | None
    """None for one that the specialist does not know."""
    first: int
    last: int
    """The positions of its first and last token."""
    exact: bool = True
    """False when the text only resembles the name."""

    @property
    def positions(self) -> range:
        return range(self.first, self.last + 1)


class KnownNames:
    def __init__(self, names: Sequence[Name] = ()) -> None:
        self._names = names
        self._by_spelling: dict[str, dict[tuple[str, str], None]] = {}
        for name in names:
            for spelling in (name.value, *name.aliases):
                self._by_spelling.setdefault(_squeezed(spelling), {})[name.value, name.kind] = None
        short: dict[str, dict[tuple[str, str], None]] = {}
        for name in names:
            for alias in name.aliases:
                *words, form = alias.split() or [""]
                if words and _squeezed(form) in LEGAL_FORMS:
                    short.setdefault(_squeezed("".join(words)), {})[name.value, name.kind] = None
        self._by_spelling = short | self._by_spelling

    def spelt_in(self, tokens: Sequence[Token]) -> list[Mention]:
        """The longest name at each place, however it is spaced or hyphenated. One spelling may be of several."""
        mentions: list[Mention] = []
        first = 0
        while self._names and first < len(tokens):
            found = self._at(tokens, first)
            mentions += found
            first = found[0].last + 1 if found else first + 1
        return mentions

    def resembled_in(
        self, tokens: Sequence[Token], free: Iterable[int], kind: str, is_common: Callable[[Token], bool]
    ) -> list[Mention]:
        """The names with the most parts among the `free` tokens, in any order or language. No number is guessed."""
        said = [
            at for at in free if tokens[at].kind in ("word", "number", "id") and tokens[at].plain not in FUNCTION_WORDS
        ]
        if not said or len(self._names) > MOST_FOR_LOOSE_MATCHES:
            return []
        scored: list[tuple[float, Mention]] = []
        for name in (each for each in self._names if each.kind == kind):
            for at in said:
                plain = tokens[at].plain
                if (
                    tokens[at].kind == "id"
                    and not re.search(r"\d", plain + name.value)
                    and _misspelt(plain, fold(name.value))
                ):
                    scored.append((9.0, Mention(name.value, kind, at, at, exact=False)))
            for spelling in (name.value, *name.aliases):
                parts = _parts(spelling)
                hits = {part: at for part in parts for at in said if _alike(part, tokens[at])}
                telling = [part for part in hits if part not in _GENERIC_PARTS and len(part) > 2]
                missing = [part for part in parts if part not in hits and part not in _GENERIC_PARTS]
                if not telling or len(missing) > len(telling) or any(part.isdigit() for part in missing):
                    continue
                first, last = min(hits.values()), max(hits.values())
                interrupted = any(first < at < last and at not in hits.values() for at in said)
                by_chance = missing and spelling != name.value and all(is_common(tokens[at]) for at in hits.values())
                if not interrupted and not by_chance:
                    score = len(telling) + 0.1 * len(hits) - 0.4 * len(missing)
                    scored.append((score, Mention(name.value, kind, first, last, exact=False)))
        return _best(scored)

    def _at(self, tokens: Sequence[Token], first: int) -> list[Mention]:
        found: list[Mention] = []
        joined = ""
        if tokens[first].kind in ("sign", "file"):
            return found
        for last in range(first, min(first + LONGEST_NAME, len(tokens))):
            joined += _squeezed(tokens[last].plain.removesuffix("'s"))
            if tokens[last].kind != "sign" and joined in self._by_spelling and joined not in FUNCTION_WORDS:
                found = [Mention(value, kind, first, last) for value, kind in self._by_spelling[joined]]
        return found


def _best(scored: Sequence[tuple[float, Mention]]) -> list[Mention]:
    """Of those that overlap, the ones with the highest score."""
    best: dict[str, tuple[float, Mention]] = {}
    for score, mention in sorted(scored, key=lambda pair: -pair[0]):
        rivals = (high for high, other in best.values() if other.first <= mention.last and mention.first <= other.last)
        if all(score == high for high in rivals):
            best.setdefault(mention.value, (score, mention))
    return sorted((mention for _, mention in best.values()), key=lambda mention: mention.first)


@lru_cache(maxsize=20_000)
def _squeezed(spelling: str) -> str:
    return re.sub(r"[\W_]", "", fold(spelling))


@lru_cache(maxsize=20_000)
def _parts(spelling: str) -> tuple[str, ...]:
    return tuple(
        part for part in words_of(spelling) if part not in FUNCTION_WORDS and (len(part) > 1 or part.isdigit())
    )


def _alike(part: str, token: Token) -> bool:
    word = token.plain.removesuffix("'s")
    if part.isdigit() or token.kind != "word":
        return part == word
    return meaning(part) == meaning(word) or _misspelt(sound(part), sound(word))


def _misspelt(one: str, other: str) -> bool:
    shorter = min(len(one), len(other))
    return shorter > 5 and OSA.distance(one, other) <= 1 + (shorter > 8)
