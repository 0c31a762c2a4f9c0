"""Fitting the classifier: softmax regression in which a phrase may belong to any one of several classes.

A specialist's own examples name no tool, which is why a library's regression does not serve. It also imports in a
fraction of the time, and the first start of a desk pays for that.
"""

from collections.abc import Sequence

import numpy as np
from scipy.sparse import csr_array  # type: ignore[import-untyped]

from intake_desk_service.models.builtin.classifier import Classifier, Floats
from intake_desk_service.models.builtin.curriculum import UNCLAIMED_CLASSES, Lesson
from intake_desk_service.models.builtin.features import features_of, importance, length, terms_of
from intake_desk_service.models.builtin.text import tokenize

STEPS = 70
PENALTY = 0.01
MOMENTUM = 0.9
BENEFIT_OF_THE_DOUBT = 0.6
"""Most phrases that are out of scope have rare words, so uncorrected, any rare word would speak for declining."""


def train(lessons: Sequence[Lesson], classes: int) -> Classifier:
    phrases = [terms_of(tokenize(lesson.text)) for lesson in lessons]
    weight = {term: importance(term) for terms in phrases for term in terms}
    columns = {term: column for column, term in enumerate(weight)}
    rows: dict[str, int] = {}
    # Phrases by terms, times terms by features. Kept apart, the two have a quarter of their product's entries.
    by_term = _matrix([_scaled([(columns[term], weight[term]) for term in terms]) for terms in phrases])
    by_feature = _matrix(
        [[(rows.setdefault(feature, len(rows)), share) for feature, share in features_of(term)] for term in weight]
    )
    allowed = np.zeros((len(lessons), classes), np.float32)
    for row, lesson in enumerate(lessons):
        allowed[row, list(lesson.classes)] = 1
    emphasis = np.array([[lesson.weight] for lesson in lessons], np.float32)
    shares, bias = _descend(by_term, by_feature, allowed, emphasis)
    bias[:UNCLAIMED_CLASSES] -= BENEFIT_OF_THE_DOUBT
    return Classifier(rows, by_feature.T @ (by_term.T @ shares), bias)


def _descend(by_term: csr_array, by_feature: csr_array, allowed: Floats, emphasis: Floats) -> tuple[Floats, Floats]:
    """Nesterov's method on each phrase's share in the weights, which is far smaller than the weights themselves."""
    terms_by, features_by = by_term.T.tocsr(), by_feature.T.tocsr()

    def scores_of(shares: Floats) -> Floats:
        scores: Floats = by_term @ (by_feature @ (features_by @ (terms_by @ shares)))
        return scores

    probe = np.ones_like(emphasis)
    for _ in range(8):
        probe = emphasis * scores_of(probe / np.linalg.norm(probe))
    step = min(1.0, 6 / float(np.linalg.norm(probe)))
    shares, velocity = np.zeros_like(allowed), np.zeros_like(allowed)
    bias = np.zeros(allowed.shape[1], np.float32)
    for _ in range(STEPS):
        ahead = shares + MOMENTUM * velocity
        scores = scores_of(ahead) + bias
        odds = np.exp(scores - scores.max(axis=1, keepdims=True)) + 1e-12
        right = odds * allowed
        error = emphasis * (odds / odds.sum(axis=1, keepdims=True) - right / right.sum(axis=1, keepdims=True))
        velocity = MOMENTUM * velocity - step * (error + PENALTY * ahead)
        shares += velocity
        bias -= 4 * error.sum(axis=0) / emphasis.sum()
    return shares, bias


def _scaled(row: list[tuple[int, float]]) -> list[tuple[int, float]]:
    divisor = length(sum(value * value for _, value in row))
    return [(column, value / divisor) for column, value in row]


def _matrix(rows: Sequence[Sequence[tuple[int, float]]]) -> csr_array:
    values = np.array([value for row in rows for _, value in row], np.float32)
    columns = np.array([column for row in rows for column, _ in row], np.int32)
    return csr_array((values, columns, np.cumsum([0, *map(len, rows)], dtype=np.int32)))
