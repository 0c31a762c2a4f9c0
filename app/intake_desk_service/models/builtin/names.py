"""Finding the accounts, services and so on that a text names, whether the specialist knows them or not."""

import re
from collections.abc import Container, Sequence
from dataclasses import dataclass

from rapidfuzz.distance import OSA

from intake_desk import Name
from intake_desk_service.models.builtin.lexicon import FUNCTION_WORDS, meaning, sound
from intake_desk_service.models.builtin.text import Token, fold, word_set, words_of

_GENERIC_PARTS = word_set("service svc api app server main prod production the de del la el")
_BEFORE_A_LAST_NAME = word_set("de en of in on for lento lenta falla tiene")
_NOT_A_NAME = re.compile(
    r"p\d{2,3}|[a-z]\d|k8s|mt940|n43|e-?mail|.*-(up|out|in|off|down|end|time|term|party|related|based|level|running|units)"
    r"|(re|pre|non|self|on|in|up|end|top|day|year|month)-[a-z-]+"
)


@dataclass(frozen=True)
class Mention:
    value: str
    first: int
    last: int
    """The positions of its first and last token."""
    exact: bool = True
    """False when the text only resembles the name."""


def known_in(tokens: Sequence[Token], names: Sequence[Name], loosely: bool = True) -> list[Mention]:
    """In the order of the text. A loose match that fits two names equally gives both."""
    spellings: dict[str, list[str]] = {}
    for name in names:
        for spelling in (name.value, *name.aliases):
            values = spellings.setdefault(_squeezed(spelling), [])
            values += [name.value] if name.value not in values else []
    mentions: list[Mention] = []
    first = 0
    while first < len(tokens):
        found = _spelt_at(tokens, first, spellings)
        mentions += found
        first = found[0].last + 1 if found else first + 1
    return mentions or (_resembling(tokens, names) if loosely else [])


def unknown_in(tokens: Sequence[Token], kind: str, vocabulary: Container[str]) -> list[Mention]:
    """What is written like an identifier, or else is an unfamiliar word beside the name of its kind."""
    mentions = [
        Mention(token.written.lower() if token.written.isupper() and "-" in token.plain else token.written, at, at)
        for at, token in enumerate(tokens)
        if token.kind == "id" and not _NOT_A_NAME.fullmatch(token.plain)
    ]
    if mentions:
        return mentions
    kinds = {meaning(word) for word in words_of(kind)}
    for at, token in enumerate(tokens):
        if token.kind != "word" or meaning(token.plain) not in kinds:
            continue
        after = at + 1 + (at + 1 < len(tokens) and tokens[at + 1].plain in ("de", '"', "«", "'", "called", "llamada"))
        english = token.plain.removesuffix("s") in kinds or token.plain in words_of(kind)
        for beside in (after, at - 1) if english else (after,):
            if not 0 <= beside < len(tokens) or token.plain.endswith("s"):
                continue
            word = tokens[beside]
            framed = beside < at and beside > 0 and tokens[beside - 1].plain == "the"
            if word.kind == "number" and beside == at + 1 and len(word.plain) > 3:
                return [Mention(word.written, beside, beside)]
            if word.kind == "word" and word.plain not in FUNCTION_WORDS and (framed or word.plain not in vocabulary):
                return [Mention(word.written, beside, beside, exact=False)]
    return _odd_word_out(tokens, vocabulary)


def _odd_word_out(tokens: Sequence[Token], vocabulary: Container[str]) -> list[Mention]:
    """The only unfamiliar word of a short request, where a name would stand: "why is zephyr slow?"."""
    words = [at for at, token in enumerate(tokens) if token.kind != "sign"]
    odd = [at for at in words if tokens[at].kind == "word" and tokens[at].plain.replace("'", "") not in vocabulary]
    if len(words) > 7 or len(odd) != 1 or odd[0] == words[0] or len(tokens[odd[0]].plain) < 4:
        return []
    at, before = odd[0], tokens[odd[0] - 1].plain
    placed = before in _BEFORE_A_LAST_NAME if at == words[-1] else before == "is"
    adverb = tokens[at].plain.endswith(("ly", "ing", "mente", "ndo"))
    return [Mention(tokens[at].written, at, at, exact=False)] if placed and not adverb else []


def _squeezed(spelling: str) -> str:
    return re.sub(r"[\W_]", "", fold(spelling))


def _spelt_at(tokens: Sequence[Token], first: int, spellings: dict[str, list[str]]) -> list[Mention]:
    """The longest name that begins here, however it is spaced or hyphenated."""
    found: list[Mention] = []
    joined = ""
    if tokens[first].kind in ("sign", "file"):
        return found
    for last in range(first, min(first + 10, len(tokens))):
        joined += _squeezed(tokens[last].plain.removesuffix("'s"))
        if tokens[last].kind != "sign" and joined in spellings and joined not in FUNCTION_WORDS:
            found = [Mention(value, first, last) for value in spellings[joined]]
    return found


def _resembling(tokens: Sequence[Token], names: Sequence[Name]) -> list[Mention]:
    """The names with the most parts in the text, in any order or language. A number is never guessed."""
    said = [
        (at, word)
        for at, token in enumerate(tokens)
        if token.kind in ("word", "number") and token.plain not in FUNCTION_WORDS
        for word in (token.plain.removesuffix("'s"),)
    ]
    identifiers = [(at, token) for at, token in enumerate(tokens) if token.kind == "id"]
    scored: list[tuple[float, Mention]] = []
    for name in names:
        for at, token in identifiers:
            if not re.search(r"\d", token.plain + name.value) and _misspelt(token.plain, fold(name.value)):
                scored.append((9.0, Mention(name.value, at, at, exact=False)))
        for spelling in (name.value, *name.aliases):
            parts = [part for part in words_of(spelling) if part not in FUNCTION_WORDS]
            hits = {part: at for part in parts for at, word in said if _alike(part, word)}
            telling = [part for part in hits if part not in _GENERIC_PARTS and len(part) > 2]
            missing = [part for part in parts if part not in hits and part not in _GENERIC_PARTS]
            if telling and len(missing) <= len(telling) and not any(part.isdigit() for part in missing):
                mention = Mention(name.value, min(hits.values()), max(hits.values()), exact=False)
                scored.append((len(telling) + 0.1 * len(hits) - 0.4 * len(missing), mention))
    scored.sort(key=lambda pair: -pair[0])
    best: dict[str, tuple[float, Mention]] = {}
    for score, mention in scored:
        rivals = (high for high, other in best.values() if other.first <= mention.last and mention.first <= other.last)
        if all(score == high for high in rivals):
            best.setdefault(mention.value, (score, mention))
    return sorted((mention for _, mention in best.values()), key=lambda mention: mention.first)


def _alike(part: str, word: str) -> bool:
    if part.isdigit() or word.isdigit():
        return part == word
    return meaning(part) == meaning(word) or _misspelt(sound(part), sound(word))


def _misspelt(one: str, other: str) -> bool:
    shorter = min(len(one), len(other))
    return shorter > 5 and OSA.distance(one, other) <= 1 + (shorter > 8)
