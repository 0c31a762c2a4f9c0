"""A phrase as terms, and a term as the features that let an unseen one resemble a known one."""

import math
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise

from intake_desk_service.models.builtin.text.lexicon import FUNCTION_WORDS, meaning, sound
from intake_desk_service.models.builtin.text.tokens import Token, words_of

PAIR = " "
LONGEST_WORD = 30
_RELATIONS = frozenset(("before", "after", "antes", "despues", "since", "desde"))
_SIGNS = frozenset("$€£µ%")


def terms_of(tokens: Sequence[Token]) -> list[str]:
    """Each word, the shape of whatever is not a word, and each pair of neighbours."""
    line: list[str] = []
    extra: list[str] = []
    for at, token in enumerate(tokens):
        match token.kind:
            case "word" if _is_in_a_name(tokens, at):
                line += [] if line[-1:] == ["#name"] else ["#name"]
            case "time":
                line.append("#time")
                extra += ["#clock"] * (":" in token.plain)
                extra += (word for word in token.plain.split() if word in _RELATIONS)
            case "pair":
                line.append("#pair")
                extra += words_of(token.plain.partition("=")[0])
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


def _is_in_a_name(tokens: Sequence[Token], at: int) -> bool:
    """Capitalised words in a row, within a sentence: the "Services" of "Harbour Services Ltd" is no topic."""

    def is_capitalised(position: int) -> bool:
        return 0 < position < len(tokens) and tokens[position].kind == "word" and tokens[position].written.istitle()

    if not is_capitalised(at) or not (is_capitalised(at - 1) or is_capitalised(at + 1)):
        return False
    before = next((each for each in range(at - 1, max(at - 8, -1), -1) if not is_capitalised(each)), 0)
    return tokens[before].kind == "word" and tokens[before].written.islower()


def importance(term: str) -> float:
    if PAIR in term:
        return 0.35
    return 0.35 if term in FUNCTION_WORDS else 0.5 if term.startswith(("#in-", "#clock", "#time")) else 1.0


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
