"""Fitting the classifier: softmax regression in which a phrase may belong to any one of several classes.

A specialist's own examples name no tool, which is why a library's regression does not serve.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from random import Random

import numpy as np
from numpy.typing import NDArray
from threadpoolctl import threadpool_limits  # type: ignore[import-untyped]

from intake_desk_service.models.builtin.learning.classifier import Classifier, Floats
from intake_desk_service.models.builtin.learning.features import features_of, importance, length, terms_of
from intake_desk_service.models.builtin.learning.lessons import UNCLAIMED_CLASSES, Lesson
from intake_desk_service.models.builtin.text.tokens import tokenize

PASSES = 12
BATCH = 32
STEP = 2.0
PENALTY = 0.01
BENEFIT_OF_THE_DOUBT = 0.6
"""Most phrases that are out of scope have rare words, so uncorrected, any rare word would speak for declining."""

Indexes = NDArray[np.intp]


@dataclass(frozen=True)
class _Batch:
    """Some phrases over only the features that they have, which is small enough to be a dense matrix."""

    rows: Indexes
    """Of the weights, one for each of the matrix's columns."""
    cells: Indexes
    values: Floats
    allowed: Floats
    emphasis: Floats
    shares: Floats
    """How much of each phrase is in each class's weights."""

    def matrix(self) -> Floats:
        dense = np.zeros(len(self.allowed) * len(self.rows), np.float32)
        dense[self.cells] = self.values
        return dense.reshape(len(self.allowed), -1)


def train(lessons: Sequence[Lesson], classes: int) -> Classifier:
    # The matrices are small, and on a busy machine threads that wait for each other take many times as long.
    with threadpool_limits(1, "blas"):
        return _fit(lessons, classes)


def _fit(lessons: Sequence[Lesson], classes: int) -> Classifier:
    """Coordinate descent on each phrase's share in the weights, a batch at a time."""
    shuffled = Random(0).sample(lessons, len(lessons))
    phrases = [terms_of(tokenize(lesson.text)) for lesson in shuffled]
    rows: dict[str, int] = {}
    terms = {term: _entries(term, rows) for term in dict.fromkeys(term for phrase in phrases for term in phrase)}
    batches = [
        _batch(shuffled[at : at + BATCH], phrases[at : at + BATCH], terms, classes)
        for at in range(0, len(phrases), BATCH)
    ]
    weights, bias = np.zeros((len(rows), classes), np.float32), np.zeros(classes, np.float32)
    for done in range(PASSES):
        step = STEP * min(1.0, 2 * (1 - done / PASSES))
        for batch in batches:
            matrix, own = batch.matrix(), weights[batch.rows]
            scores = matrix @ own + bias
            odds = np.exp(scores - scores.max(axis=1, keepdims=True)) + 1e-12
            right = odds * batch.allowed
            error = batch.emphasis * (odds / odds.sum(axis=1, keepdims=True) - right / right.sum(axis=1, keepdims=True))
            change = -step * (error + PENALTY * batch.shares)
            batch.shares[:] += change
            weights[batch.rows] = own + matrix.T @ change
            bias -= 0.02 * step * error.sum(axis=0)
    bias[:UNCLAIMED_CLASSES] -= BENEFIT_OF_THE_DOUBT
    return Classifier(rows, weights, bias)


def _entries(term: str, rows: dict[str, int]) -> tuple[list[int], list[float], float]:
    """Its features' rows and values, and its own weight."""
    weight, features = importance(term), features_of(term)
    return [rows.setdefault(name, len(rows)) for name, _ in features], [weight * share for _, share in features], weight


def _batch(
    lessons: Sequence[Lesson],
    phrases: Sequence[Sequence[str]],
    terms: Mapping[str, tuple[list[int], list[float], float]],
    classes: int,
) -> _Batch:
    features: list[int] = []
    values: list[float] = []
    sizes, lengths = [], []
    allowed = np.zeros((len(lessons), classes), np.float32)
    for at, (lesson, phrase) in enumerate(zip(lessons, phrases, strict=True)):
        allowed[at, list(lesson.classes)] = 1
        before, squares = len(features), 0.0
        for own_rows, own_values, weight in map(terms.__getitem__, phrase):
            features += own_rows
            values += own_values
            squares += weight * weight
        sizes.append(len(features) - before)
        lengths.append(length(squares))
    rows, columns = np.unique(np.array(features, np.intp), return_inverse=True)
    cells, same = np.unique(np.repeat(np.arange(len(lessons)), sizes) * len(rows) + columns, return_inverse=True)
    summed = np.bincount(same, np.array(values) / np.repeat(lengths, sizes)).astype(np.float32)
    emphasis = np.array([[lesson.weight] for lesson in lessons], np.float32)
    return _Batch(rows, cells, summed, allowed, emphasis, np.zeros_like(allowed))
