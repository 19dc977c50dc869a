"""How far a step of Newton's method moves the scores, and how much of it to take."""

from collections.abc import Callable

import numpy as np

from mlintro.core.types import Floats, Ints


def largest_change(scores: Floats, change: Floats, y: Ints) -> float:
    """The most that any score changes, as a share of 1 + its size.

    >>> largest_change(np.array([[0.0], [9]]), np.array([[0.2], [1]]), np.arange(2))
    0.2
    """
    if scores.shape[1] > 1:  # only the gaps from the true class's score matter
        truth = np.arange(len(y)), y, np.newaxis
        scores, change = scores - scores[truth], change - change[truth]
    return float((np.abs(change) / (1 + np.abs(scores))).max())


def line_search(
    loss: Callable[[Floats, Floats], float],
    weights: Floats,
    scores: Floats,
    step: Floats,
    change: Floats,
) -> tuple[Floats, Floats]:
    """The weights and scores after twice the step, halved for as long as that helps.

    `change` is what the step does to the scores. Where the classes barely overlap,
    Newton's steps fall short, so trying double saves a third of them. A short step is
    taken on trust: over that, the Hessian changes too little for it to overshoot.

    >>> one = np.ones(1)
    >>> line_search(lambda w, s: s @ s, one, one, -3 * one, -3 * one)
    (array([0.25]), array([0.25]))
    """
    length = np.abs(change).max()
    there = weights + step, scores + change
    if length <= 0.5:
        return there
    best = weights + 2 * step, scores + 2 * change
    least = loss(*best)
    while not (now := loss(*there)) > least:
        if length <= 0.5:
            return there
        step, change, length = step / 2, change / 2, length / 2
        best, least, there = there, now, (weights + step, scores + change)
    return best
