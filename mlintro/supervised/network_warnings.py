"""Telling the user why a network's training ended badly, and what to try."""

from warnings import warn

import numpy as np

from mlintro.core.errors import ConvergenceWarning
from mlintro.core.types import Floats, Ints

# Each is given the number of epochs, the last loss and the loss of guessing.
UNFINISHED = (
    "The network was still learning after max_iter={0} epochs. Raise max_iter or "
    "learning_rate_init, or put a StandardScaler before it."
)
UNSCALED = (
    "The network stopped at a loss of {1:.3g}, and ignoring the features gives "
    "{2:.3g}. It needs them scaled: put a StandardScaler before it."
)
STUCK = (
    "The network got stuck at a loss of {1:.3g}, worse than the {2:.3g} of "
    "ignoring the features. Lower learning_rate_init or alpha."
)


def warn_if_poor(X: Floats, y: Ints, losses: list[float], settled: bool) -> None:
    """Warn if the loss had not settled, or settled no lower than guessing would."""
    shares = np.bincount(y) / len(y)
    loss, baseline = losses[-1], -shares @ np.log(shares)
    scaled = 0.1 < abs(X).mean(axis=0).max() < 5
    # Scaled features may simply say nothing, so then only a much worse loss is a fault.
    if not settled or loss > (1.5 if scaled else 0.9) * baseline:
        advice = (STUCK if scaled else UNSCALED) if settled else UNFINISHED
        warn(advice.format(len(losses), loss, baseline), ConvergenceWarning, 4)
