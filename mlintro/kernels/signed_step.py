"""Newton's method for weights that may shrink to 0, but not change sign."""

import numpy as np

from mlintro.core.cells import EPSILON
from mlintro.core.types import Floats

NEARLY = 1 - 1e-12  # a weight that goes this share of the way to 0 has reached it


def signed_newton_step(weights: Floats, hessian: Floats, downhill: Floats) -> Floats:
    """Better weights for a quadratic loss, whose gradient is −`downhill`.

    The weights head for the bottom together. One that is at 0, or meets it on the
    way, stays there. It is quick because it follows each jump for as long as is best,
    so that many weights can drop out before the next must be worked out.

    >>> signed_newton_step(np.ones(2), np.eye(2), np.array([1.0, -9.0])).round(6)
    array([2., 0.])
    """
    weights, downhill = weights.copy(), downhill.copy()
    while len(used := weights.nonzero()[0]):
        curvature = hessian.take(used, axis=0).take(used, axis=1)
        # A trace of extra curvature gives a flat valley a bottom, a long way off.
        curvature.ravel()[:: len(used) + 1] *= 1 + 16 * len(used) * EPSILON
        step = np.linalg.solve(curvature, downhill[used])
        overshoot = -step / weights[used]  # how many times over each would reach 0
        if overshoot.max() < 1:
            weights[used] += step
            break
        # Try stopping wherever a weight reaches 0, and at the end of the jump.
        stops = np.append(overshoot[overshoot > 1], 1)[:, np.newaxis]
        moves = np.where(overshoot >= NEARLY * stops, -weights[used], step / stops)
        effects = moves @ curvature
        best = np.vecdot(moves, effects / 2 - downhill[used]).argmin()
        weights[used] += moves[best]
        downhill[used] -= effects[best]
    return weights
