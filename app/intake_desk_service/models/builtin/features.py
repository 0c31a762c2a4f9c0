"""A phrase as terms, and a term as the features that let an unseen one resemble a known one."""

import math
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise

from intake_desk_service.models.builtin.lexicon import FUNCTION_WORDS, meaning, sound
from intake_desk_service.models.builtin.text import Token, words_of

PAIR = " "
LONGEST_WORD = 30
_SIGNS = frozenset("$€£µ%")


def terms_of(tokens: Sequence[Token]) -> list[str]:
    """Each word, the shape of whatever is not a word, and each pair of neighbours."""
    line: list[str] = []
    extra: list[str] = []
    for token in tokens:
        match token.kind:
            case "word":
                line.append(token.plain.replace("'", "")[:LONGEST_WORD])
            case "file":
                line.append("#file")
                extra.append("#." + token.plain.rpartition(".")[2])
                extra += (f"#in-{word}" for word in map(meaning, words_of(token.plain)[:-1]) if word.isalpha())
            case "id":
                line.append("#id-number" if token.plain[-1].isdigit() else "#id")
                extra += [f"#is-{token.plain}"] if token.plain.isalnum() else []
                extra += (f"#part-{word}" for word in words_of(token.plain) if word.isalpha())
            case "number" if len(token.plain) == 3 and token.plain[0] in "45":
                line.append("#number-" + token.plain[0] + ("00" if token.plain.endswith("00") else "xx"))
            case "sign":
                line += [f"#{token.plain}"] if token.plain in _SIGNS else []
            case kind:
                line.append(f"#{kind}")
    meant = ["^", *(word if word[0] == "#" else meaning(word) for word in line)]
    pairs = [first + PAIR + second for first, second in pairwise(meant)]
    return list(dict.fromkeys([*line, *extra, *pairs]))


def importance(term: str) -> float:
    if PAIR in term:
        return 0.35
    return 0.35 if term in FUNCTION_WORDS else 0.5 if term.startswith("#in-") else 1.0


def length(squares: float) -> float:
    """What a phrase's weights are divided by. Unlike a plain norm, it leaves one word less sure than five."""
    return math.sqrt(0.375 * (squares + 10))


@lru_cache(maxsize=20_000)
def features_of(term: str) -> tuple[tuple[str, float], ...]:
    """Weighted so that every term has length one."""
    if PAIR in term or term[0] == "#":
        return ((term, 1.0),)
    if term in FUNCTION_WORDS or len(term) < 3:
        return (f"w:{term}", 0.8), (f"m:{meaning(term)}", 0.6)
    spelt = f"<{sound(term)}>"
    grams = dict.fromkeys(spelt[at : at + 4] for at in range(len(spelt) - 3))
    each = math.sqrt(0.45 / max(len(grams), 1))
    return (f"w:{term}", math.sqrt(0.1)), (f"m:{meaning(term)}", math.sqrt(0.45)), *((gram, each) for gram in grams)
