"""The words that a tool's own phrases explain."""

import re
from collections import Counter
from collections.abc import Sequence

from intake_desk_service.domain.profile import ToolProfile
from intake_desk_service.models.builtin.reading.parameters import Parameter
from intake_desk_service.models.builtin.text.grammar import EXCLUSIONS, OPENING, SUPERLATIVES
from intake_desk_service.models.builtin.text.lexicon import FUNCTION_WORDS, meaning, meanings_of, sound
from intake_desk_service.models.builtin.text.tokens import Token, fold, words_of

ROOT = 6
"""Words that share this many first letters count as one."""
MANY_PHRASES = 20
KEY_SHARE = 0.3
"""A word in this share of a tool's phrases asks for that tool."""

_WORD = re.compile(r"(?<![\w/.-])[^\W\d_]+(?![\w/-]|\.\w)")
_TERM = re.compile(r"(?<![\w/.,-])(?:[a-z]+\.?\d+|[1-5](?:xx|\d\d)|[a-z]+(?:-[a-z]+)+)(?![\w/-]|[.,]\d)")
_CAPITALISED = re.compile(r"(?<=[a-záéíóú] )[A-ZÁÉÍÓÚ][a-záéíóúñ]+(?![\w-]| [A-Z])")
_NAMED = re.compile(r"""(?<=[\w,] )[A-ZÁÉÍÓÚ][a-záéíóúñ]+|["“«].*?["”»]|\b(such as|e\.g\.|like) [^,.;)]*""")


class Vocabulary:
    def __init__(self, tool: ToolProfile, parameters: Sequence[Parameter]) -> None:
        # A word that one phrase capitalises, as a name, is a name in all of them.
        values = {fold(word) for example in tool.examples for word in _CAPITALISED.findall(example)}
        examples = [[word for word in _words(example) if word not in values] for example in tool.examples]
        names = [word for name in (tool.name, *(each.name for each in parameters)) for word in words_of(name)]
        # "An account's id, holder or IBAN" does not make a tool one that tells an IBAN.
        details = [each.description for each in parameters if each.kind != "name" or len(examples) < MANY_PHRASES]
        described = _words(" . ".join([tool.description, *details]))
        cues = [word for each in parameters for cue in (*each.cues, *each.trailing_cues) for word in cue]
        words = {*names, *described, *cues, *(word for example in examples for word in example)} - FUNCTION_WORDS
        self.words = frozenset(words)
        self._meanings = frozenset(map(meaning, words))
        self._roots = frozenset(sound(word)[:ROOT] for word in words if len(word) > ROOT)
        self._terms = frozenset(map(_term, _TERM.findall(fold(" ".join([tool.description, *tool.examples])))))
        self.topic = meanings_of(tool.name)
        """What its name means."""
        self.verbs = frozenset(meaning(word) for each in (*examples, names, described) for word in _first_word(each))
        """What the words that open its phrases mean."""
        counts = Counter(each for example in examples for each in {meaning(word) for word in example if word in words})
        self.keys = frozenset(each for each, count in counts.items() if count > max(KEY_SHARE * len(examples), 2))
        self.ranks = any(not SUPERLATIVES.isdisjoint(each) for each in (*examples, described))
        """Whether its phrases ask for the most or the least of something."""
        self.excluded = frozenset(
            meaning(word)
            for example in examples
            for at, marker in enumerate(example)
            if marker in EXCLUSIONS
            for word in example[at + 1 : at + 4]
            if word not in FUNCTION_WORDS
        )
        """What its phrases leave out, and so it does too: "without duplicates"."""

    def has(self, word: str) -> bool:
        word = word.partition("'")[0]
        return meaning(word) in self._meanings or (len(word) > ROOT and sound(word)[:ROOT] in self._roots)

    def asks_for(self, word: str) -> bool:
        return meaning(word) in self.keys or meaning(word) in self.topic

    def has_term(self, token: Token) -> bool:
        """Whether it is a technical term that only looks like a value: "p95", "5xx"."""
        return _term(token.plain) in self._terms and "-" not in token.plain


def _words(phrase: str) -> list[str]:
    """What a phrase gives as an example of a value is not among them."""
    return _WORD.findall(fold(_NAMED.sub("", phrase)))


def _first_word(words: Sequence[str]) -> list[str]:
    said = " ".join(words) + " "
    opening = OPENING.match(said)
    return said[opening.end() if opening else 0 :].split()[:1] or list(words[:1])


def _term(plain: str) -> str:
    return re.sub(r"^p\d+$", "p", plain)
