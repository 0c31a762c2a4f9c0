"""What is left of a log line without its numbers, ids and values, so that lines of one statement are counted as one."""

import re
from functools import lru_cache

_READ = 400
_WORDS_KEPT = 16
_NUMBERED = re.compile(r"(?<![\w.@-])[\w.@-]*\d[\w.@-]*")
_VALUE = re.compile(r"""\"[^"]*"|(?<!\w)'[^']*'|(?<==)[^\s,;\])}]+|\S+@\S+|(?<!\S)/\S+""")
_LABELLED_IN_BRACKETS = re.compile(r"([\[({][^\[\](){}:=]*)[:=].*")
_WORD = re.compile(r"[^\W\d_]+")
_PREAMBLE = re.compile(
    r"^\W?\d[\d:.,TZ/ -]{7,}\W*(?:(?:TRACE|DEBUG|INFO|WARN|WARNING|ERROR|FATAL)\b\W?)?"
    r"|\b(?i:(?:trace|span)[_.]?id)\W{1,3}[0-9a-fA-F]{16,32}\b"
)


def template(text: str) -> str:
    return _template(_NUMBERED.sub("0", text[:_READ]))


def gist(text: str, length: int = 200) -> str:
    """The line as an answer quotes it: without the time, level and ids that are given beside it."""
    said = " ".join(_PREAMBLE.sub("", text[: 4 * length]).split()) or text
    return said if len(said) <= length else f"{said[: length - 1]}…"


@lru_cache(maxsize=4096)
def _template(masked: str) -> str:
    said = _LABELLED_IN_BRACKETS.sub(r"\1", _VALUE.sub("", masked))
    return " ".join(_WORD.findall(said)[:_WORDS_KEPT])
