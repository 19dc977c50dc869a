"""Newton's method for weights that must keep their sum and stay between limits."""

from contextlib import suppress

import numpy as np

from mlintro.core.types import Floats

GUESSES = 8  # at which weights stop at a limit; more seldom help


def bounded_newton_step(hessian: Floats, downhill: Floats, room: Floats) -> Floats:
    """For each of a stack of quadratic losses, the best step that adds up to 0.

    The gradient is −`downhill`, and the step stays between `room[0]` and `room[1]`.
    It guesses which weights stop at a limit, solves for the rest, and guesses again
    (the primal-dual active set method). It is quick because each guess may stop or
    release many weights. A few of the steps may still be wrong at the end: check them.

    >>> downhill, room = np.array([[9.0, 0, -1]]), np.array([[[-3.0] * 3], [[3.0] * 3]])
    >>> bounded_newton_step(np.eye(3)[np.newaxis], downhill, room).round(6)
    array([[ 3., -1., -2.]])
    """
    (count, size), scale = downhill.shape, hessian.max()
    # One more equation, with one more unknown, says that the step adds up to 0.
    equations = np.full((count, size + 1, size + 1), scale)
    equations[:, :-1, :-1], equations[:, -1, -1] = hessian, -1e-40 * scale
    step, pull, least, most = columns = np.zeros((4, count, size + 1, 1))
    columns[1, :, :-1, 0], columns[2:, :, :-1, 0] = downhill, room
    least[:, -1], most[:, -1] = -np.inf, np.inf
    held, stay = np.logical_or(least == 0, most == 0), np.eye(size + 1)
    for _ in range(GUESSES):
        # The equation of a weight that is held says only that its step stays as it is.
        system = np.where(held, stay, equations), np.where(held, step, pull)
        with suppress(np.linalg.LinAlgError):  # rounding can flatten a valley after all
            step = np.linalg.solve(*system)
        wanted = step + (pull - equations @ step) / scale
        step = np.minimum(np.maximum(wanted, least), most)
        held, before = step != wanted, held
        if np.count_nonzero(held != before) <= count // 8:  # stragglers can wait
            break
    return step[:, :-1, 0]
