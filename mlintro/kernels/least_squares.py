"""The weights that make the total squared error as small as it can be."""

import numpy as np

from mlintro.core.cells import EPSILON
from mlintro.core.types import Bools, Floats
from mlintro.kernels.columns import largest_size


def solve_normal_equations(products: Floats, targets: Floats, alpha: float) -> Floats:
    """The w with (XᵀX + alpha) w = Xᵀy, given `products`, XᵀX, and `targets`, Xᵀy.

    Those weights have the least squared error + alpha × their own squares. It is
    quick because it never sees the rows, and it solves a stack of problems at once.

    >>> solve_normal_equations(np.array([[3.0]]), np.array([8.0]), alpha=1).tolist()
    [2.0]
    """
    penalised = products + alpha * np.eye(targets.shape[-1])
    return np.asarray(np.linalg.solve(penalised, targets[..., np.newaxis]))[..., 0]


def least_squares(X: Floats, y: Floats, noise: Floats) -> Floats:
    """The smallest weights w that bring X @ w as close to y as it can come.

    The columns of X should be of like size. `noise` says what share of each may be
    mere rounding error, so that no weight is spent on that. It is quick because it
    works on the small table XᵀX, and then wins back the digits that this loses.

    >>> X, y = np.array([[1.0, 1.0], [2.0, 2.0]]), np.array([4.0, 8.0])
    >>> least_squares(X, y, noise=np.zeros(2)).round(6).tolist()
    [2.0, 2.0]
    """
    # Measuring each column by its own length makes repeated ones share equally.
    lengths = np.sqrt(np.vecdot(X.T, X.T))
    if len(X) < X.shape[1]:
        return _mixture_of_rows(X / lengths, y, noise) / lengths
    products = X.T @ X / (lengths * lengths[:, np.newaxis])
    strengths, directions = _singular(X, np.diag(1 / lengths), products)
    real = _is_real(strengths, noise * lengths @ np.abs(directions), X)
    root = directions[:, real] / strengths[real]  # root @ root.T undoes XᵀX
    # At the best weights the error has no slope, which means XᵀX w = Xᵀy.
    weights = root @ (y @ X @ root)
    # Fit the residual too. The weaker a direction, the more rounds and care it needs.
    rounds = 1 + int(np.log10(strengths.max() / strengths[real].min()) / 2)
    dot = _careful_dot if rounds > 1 else np.matmul
    for _ in range(rounds):
        weights += root @ (dot(y - X @ weights, X) @ root)
    return weights


def _mixture_of_rows(X: Floats, y: Floats, noise: Floats) -> Floats:
    """With few rows, the smallest weights are a mixture of them, found from XXᵀ."""
    strengths, mixtures = _singular(X.T, np.eye(len(X)), X @ X.T)
    mixtures /= np.maximum(strengths, EPSILON)
    directions = X.T @ mixtures
    used = _is_real(strengths, noise @ np.abs(directions), X)
    weights, floor = np.zeros(X.shape[1]), strengths[used].min() / 100
    # A weak direction's rounding disturbs the stronger ones, so go over those again.
    while (used := used & (strengths >= floor)).any():
        weights += directions @ ((y - X @ weights) @ mixtures * used)
        floor *= 100
    return weights


def _is_real(strengths: Floats, noise: Floats, X: Floats) -> Bools:
    """Which directions are stronger than rounding alone could make them."""
    doubt = np.minimum(noise, 1e-6) + EPSILON * max(*X.shape, 100)
    return strengths > doubt * strengths.max()


def _singular(X: Floats, basis: Floats, products: Floats) -> tuple[Floats, Floats]:
    """Unrelated mixtures of `basis`, and the length of X @ each: X's singular values.

    `products` is (X @ basis)ᵀ(X @ basis).
    """
    squares, mixtures = np.linalg.eigh(products)
    strengths, directions = np.sqrt(np.abs(squares)), basis @ mixtures
    # Rounding drowns the weak directions, so measure them again without the strong.
    if (weak := squares < 1e-4 * squares[-1]).any():
        part = X @ directions[:, weak]
        again = _singular(X, directions[:, weak], part.T @ part)
        strengths[weak], directions[:, weak] = again
    return strengths, directions


def _careful_dot(y: Floats, X: Floats) -> Floats:
    """y @ X with several more right digits, for when its terms nearly cancel."""
    # Numbers with few digits multiply and add with no rounding at all.
    rough_y, rough_X = _leading_digits(y), _leading_digits(X)
    return rough_y @ rough_X + (rough_y @ (X - rough_X) + (y - rough_y) @ X)


def _leading_digits(X: Floats) -> Floats:
    huge = 2.0**34 * largest_size(X)
    return (X + huge) - huge  # the sum has no room for X's later digits
