"""The formulas that logistic regression, boosting and networks apply to their scores.

They trust their input. `probability.py` and `losses.py` check a user's numbers first.

A table of `scores` has a row per example. With two classes it has one column, the
score of class 1; with more, it has a column per class. `y` holds the classes, 0 to K−1.
"""

import numpy as np

from mlintro.core.types import Bools, Floats, Ints


def sigmoid(score: Floats) -> Floats:
    """The probability that a score stands for: 1 / (1 + e^−score).

    >>> sigmoid(np.array([-1000.0, 0, 2])).round(3).tolist()
    [0.0, 0.5, 0.881]
    """
    with np.errstate(over="ignore"):  # 1 / infinity is 0, which is the right answer
        return 1 / (1 + np.exp(-score))


def softmax(scores: Floats) -> Floats:
    """Turn each row's scores, one per class, into probabilities that add up to 1.

    >>> softmax(np.array([2.0, 1, 0])).round(3).tolist()
    [0.665, 0.245, 0.09]
    """
    # Only the gaps between scores matter, and e^gap cannot overflow.
    weights = np.exp(scores - scores.max(axis=-1, keepdims=True))
    return weights / weights.sum(axis=-1, keepdims=True)


def logistic_loss(score: Floats, liked: Bools) -> Floats:
    """A like costs log(1 + e^−score), and a dislike log(1 + e^score).

    >>> logistic_loss(np.array(2.0), np.array([True, False])).round(3).tolist()
    [0.127, 2.127]
    """
    wrongness = np.where(liked, -score, score)
    # This is log(1 + e^wrongness), arranged so that the power cannot overflow.
    return np.maximum(wrongness, 0) + np.log1p(np.exp(-np.abs(wrongness)))


def logistic_loss_slope(score: Floats, liked: Bools) -> Floats:
    """The probability that the score stands for, minus what happened.

    >>> logistic_loss_slope(np.array(0.0), np.array([True, False])).tolist()
    [-0.5, 0.5]
    """
    # For a like, p − 1 would round to 0 when p is close to 1. Minus the probability
    # of a dislike is the same number, and does not.
    sign = 1 - 2 * liked.astype(score.dtype)
    return sign * sigmoid(sign * score)


def softmax_loss(scores: Floats, y: Ints) -> Floats:
    """With a score for each class, a row costs log(sum of e^score) − its true score.

    >>> softmax_loss(np.zeros((1, 3)), np.array([2])).round(4).tolist()
    [1.0986]
    """
    # Arranged so that a huge loss cannot overflow and a tiny one is not rounded away.
    gaps = scores - scores.max(axis=1, keepdims=True)
    weights, truth = np.exp(gaps), (np.arange(len(y)), y)
    weights[truth] = np.expm1(gaps[truth])
    return np.log1p(weights.sum(axis=1)) - gaps[truth]


def softmax_loss_slope(scores: Floats, y: Ints) -> Floats:
    """Each class's probability, minus 1 for the true class.

    >>> softmax_loss_slope(np.zeros((1, 4)), np.array([2])).tolist()
    [[0.25, 0.25, -0.75, 0.25]]
    """
    gradient, truth = softmax(scores), (np.arange(len(y)), y)
    gradient[truth] = 0
    gradient[truth] = -gradient.sum(axis=1)  # p − 1, without the rounding
    return gradient


def class_probabilities(scores: Floats) -> Floats:
    """Each row's probability of each class.

    >>> class_probabilities(np.array([[2.0]])).round(2).tolist()
    [[0.12, 0.88]]
    """
    if scores.shape[1] == 1:
        return sigmoid(np.hstack([-scores, scores]))
    return softmax(scores)


def baseline_scores(counts: Floats | Ints) -> Floats:
    """The scores that make each class as probable as it is common.

    >>> baseline_scores(np.array([6, 4])).round(4).tolist()
    [-0.4055]
    """
    logs = np.log(counts)
    return logs[1:] - logs[0] if len(logs) == 2 else logs - logs.mean()


def best_class(scores: Floats) -> Ints:
    """Each row's most probable class; the first, if there is a tie.

    >>> best_class(np.array([[2.0], [-1.0]])).tolist()
    [1, 0]
    """
    if scores.shape[1] == 1:
        return (scores[:, 0] > 0).astype(np.intp)
    return scores.argmax(axis=1)


def cross_entropy(scores: Floats, y: Ints) -> Floats:
    """Each row's loss: −log(the probability given to its true class).

    >>> cross_entropy(np.zeros((1, 1)), np.array([1])).round(4).tolist()
    [0.6931]
    """
    if scores.shape[1] == 1:
        return logistic_loss(scores[:, 0], y == 1)
    return softmax_loss(scores, y)


def cross_entropy_gradient(scores: Floats, y: Ints) -> Floats:
    """How fast the loss rises with each score: the probability minus what happened.

    >>> cross_entropy_gradient(np.zeros((1, 1)), np.array([1])).tolist()
    [[-0.5]]
    """
    if scores.shape[1] == 1:
        return logistic_loss_slope(scores, y[:, np.newaxis] == 1)
    return softmax_loss_slope(scores, y)
