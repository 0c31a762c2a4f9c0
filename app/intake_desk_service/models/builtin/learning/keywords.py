"""Recognising a specialist that ships too few phrases to outweigh the others' hundreds."""

from collections.abc import Sequence

from intake_desk_service.domain.profile import Profile
from intake_desk_service.models.builtin.learning.lessons import FILLER, OUTSIDE, Label, examples_of, has_few_phrases
from intake_desk_service.models.builtin.text.lexicon import meaning, meanings_of
from intake_desk_service.models.builtin.text.tokens import Token, tokenize, words_of

_VAGUE = "list search find create make add new get set update current name number time day year id data information"


class Keywords:
    """Such a specialist's own words speak for it, unless a specialist with many phrases also uses them."""

    def __init__(self, roster: Sequence[Profile]) -> None:
        self._words: dict[Label, dict[str, float]] = {}
        sparse = [profile for profile in roster if has_few_phrases(profile)]
        if not sparse:
            return
        taken = meanings_of(" ".join(text for each in roster if each not in sparse for text in examples_of(each)))
        vague = meanings_of(_VAGUE)
        for profile in sparse:
            shared = _weighed(profile.name, profile.description, profile.examples)
            tools: dict[str | None, dict[str, float]] = {
                tool.name: _weighed(tool.name, tool.description, tool.examples) for tool in profile.tools
            }
            for name, own in (tools or {None: {}}).items():
                self._words[Label(profile.name, name)] = {
                    word: (max(shared.get(word, 0), own.get(word, 0)) + 0.1 * (word in own))
                    * (0.2 if word in vague else 0.5 if word in taken else 1)
                    for word in shared | own
                }

    def adjust(self, odds: dict[Label, float], tokens: Sequence[Token]) -> dict[Label, float]:
        """Multiplies each such label's odds by the evidence of its keywords."""
        if not self._words:
            return odds
        said = _meanings(tokens)
        evidence = {label: sum(words.get(word, 0) for word in said) for label, words in self._words.items()}
        for label in evidence:
            # A request that opens with a tool's whole name means it, however common the word.
            name = [meaning(word) for word in words_of(label.tool or "")]
            evidence[label] += bool(name) and name == [meaning(token.plain) for token in tokens[: len(name)]]
        # One keyword among many other words is less telling than one among two.
        focus = min(1.0, 2.5 / max(len(said), 1)) ** 0.5
        unclaimed = odds[Label(OUTSIDE)] + odds[Label(FILLER)]
        # A word that both use, such as "issue", is weak evidence against a specialist that is likely without it.
        bar = 0.3 if sum(odds[label] for label in odds if label not in evidence) - unclaimed < 0.1 else 0.7
        raised = dict(odds)
        for label, amount in evidence.items():
            strength = min(amount * focus, 3.0)
            if strength > bar:
                raised[label] = (odds[label] + 0.02 * unclaimed + 0.002) * 250**strength
        total = sum(raised.values())
        return {label: probability / total for label, probability in raised.items()}


def _meanings(tokens: Sequence[Token]) -> set[str]:
    return meanings_of(" ".join(token.plain for token in tokens if token.kind in ("word", "id")))


def _weighed(name: str, description: str, examples: Sequence[str]) -> dict[str, float]:
    summary = description.partition("\n")[0].partition(". ")[0]
    words = dict.fromkeys(meanings_of(description), 0.4)
    words |= dict.fromkeys(_meanings(tokenize(" ".join(examples))), 0.75)
    return words | dict.fromkeys(meanings_of(summary), 0.85) | dict.fromkeys(meanings_of(name), 1.0)
