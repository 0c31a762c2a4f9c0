"""Whether a PDF's text makes sense. A font with a wrong character map draws the right letters and names others."""

import re
import unicodedata
from collections.abc import Sequence

from intake_desk_documents.fields.conventions import COMMON_WORDS
from intake_desk_documents.layout import fold

WORDS_WEIGHED = 300
FEW_WORDS = 6
WRAPPING = "\"'“”‘’«»()[]¿¡?!.,:;*"
ADDRESS = re.compile(r"://|www\.|@[a-z0-9-]+\.[a-z]")
SYMBOL_IN_WORD = re.compile(r"[^\W\d][!\"$%*;<=>?@\[\\\]^`{|}~]|[!\"%)*+,;<=>?@\[\\\]^`{|}~][^\W\d]")
CASE_FLIPS = re.compile(r"[A-Z]{3}[a-z](?![a-z])(?<!s)|[a-z][A-Z]{2}|[a-z][A-Z][a-z]?[A-Z]")
UNPRONOUNCEABLE = re.compile(r"^[^aeiouy]{4,}$|[^aeiouyshcrl]{4}|q[^u]")
IDEOGRAPH = re.compile("[\u3400-\u9fff]")


def makes_sense(words: Sequence[str]) -> bool:
    text = "".join(words)
    unmapped = sum(unicodedata.category(char) in ("Cc", "Co", "Cn") or char == "\ufffd" for char in text)
    if unmapped > 0.2 * len(text):
        return False
    # Two-byte glyph numbers come out as ideographs, the page's figures among them.
    if len(IDEOGRAPH.findall(text)) > 0.8 * len(text) and not re.search(r"[\d。、，]", text):
        return False
    stripped = (word.strip(WRAPPING) for word in words[:WORDS_WEIGHED])
    weighed = [word for word in stripped if len(word) > 2 and not re.fullmatch(r"[\d.,:/%$€£-]+|(.)\1+", word)]
    odd = sum(map(_is_odd, weighed))
    if len(weighed) < FEW_WORDS or odd < 0.25 * len(weighed):
        return True
    known = sum(any(pattern.fullmatch(fold(word)) for pattern in COMMON_WORDS.values()) for word in weighed)
    return known > 1 and 20 * known > odd


def _is_odd(word: str) -> bool:
    if ADDRESS.search(word):
        return False
    if SYMBOL_IN_WORD.search(word) or not any(map(str.isalnum, word)):
        return True
    if sum("\x80" <= char <= "\u024f" for char in word) > 0.6 * len(word):
        return True
    return word.isascii() and word.isalpha() and bool(CASE_FLIPS.search(word) or UNPRONOUNCEABLE.search(word.lower()))
