"""A linear classifier of phrases, and its file."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from uuid import uuid4

import numpy as np
from numpy.typing import NDArray
from rapidfuzz.distance import OSA
from rapidfuzz.process import extractOne

from intake_desk_service.models.builtin.learning.features import PAIR, features_of, importance, length
from intake_desk_service.models.builtin.text.lexicon import meaning

Floats = NDArray[np.float32]


@dataclass(frozen=True, eq=False)
class Classifier:
    rows: Mapping[str, int]
    """Each feature's row of `weights`."""
    weights: Floats
    bias: Floats

    def probabilities(self, terms: Sequence[str]) -> Floats:
        """One for each class. Unseen words count in the phrase's length, so they make it less sure."""
        rows, values, squares = [], [], 0.0
        for term in terms:
            weight = importance(term)
            squares += weight * weight * (0.5 if PAIR in term and term not in self.rows else 1.0)
            for feature, share in self._features(term):
                if (row := self.rows.get(feature)) is not None:
                    rows.append(row)
                    values.append(weight * share)
        scores = self.bias + np.array(values, np.float32) @ self.weights[rows] / length(squares)
        odds: Floats = np.exp(scores - scores.max())
        odds /= odds.sum()
        return odds

    def has_word(self, word: str) -> bool:
        return f"w:{word}" in self.rows

    def knows(self, word: str) -> bool:
        """Whether some phrase had this word, or one that means the same."""
        return f"m:{meaning(word)}" in self.rows

    def _features(self, term: str) -> Sequence[tuple[str, float]]:
        features = features_of(term)
        if term.isalpha() and not self.knows(term) and (meant := self.corrected(term)):
            return [(feature, share * 0.6) for feature, share in (*features, *features_of(meant))]
        return features

    def corrected(self, word: str) -> str | None:
        """The word of some phrase that this one may be a misspelling of."""
        near = extractOne(word, self._words.get(word[:1], ()), scorer=OSA.distance, score_cutoff=1)
        if near is None or len(word) < 4:
            return None
        # Another letter in a short word more often makes another word than a misspelling.
        return near[0] if len(word) > 5 or len(near[0]) > len(word) or sorted(near[0]) == sorted(word) else None

    @cached_property
    def _words(self) -> Mapping[str, Sequence[str]]:
        by_initial: dict[str, list[str]] = {}
        for feature in self.rows:
            if feature.startswith("w:"):
                by_initial.setdefault(feature[2], []).append(feature[2:])
        return by_initial

    def save(self, path: Path) -> None:
        """Replaces the file in one step, because replicas may share the directory."""
        path.parent.mkdir(parents=True, exist_ok=True)
        draft = path.with_suffix(f".{uuid4().hex}.draft")
        try:
            with draft.open("wb") as file:
                features = np.frombuffer("\n".join(self.rows).encode(), np.uint8)
                np.savez(file, features=features, weights=self.weights, bias=self.bias)
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)

    @classmethod
    def load(cls, path: Path) -> "Classifier":
        with path.open("rb") as file, np.load(file, allow_pickle=False) as saved:
            features = saved["features"].tobytes().decode().split("\n")
            return cls({feature: row for row, feature in enumerate(features)}, saved["weights"], saved["bias"])
