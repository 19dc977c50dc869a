"""Working through many rows a few at a time, so that memory stays small."""

import numpy as np

from mlintro.core.types import Floats

NUMBERS_AT_ONCE = 2**17  # few enough to stay in the processor's cache

# Linux hands each batch's memory back to the system and fetches it again, which can
# double a fit's time, until it has seen one large block freed. This one is never used.
np.empty(30_000_000, dtype=np.uint8)


def batches(
    rows: int, width: int, at_once: int | None = None, at_least: int = 1
) -> list[slice]:
    """Slices that together cover the rows, where each row needs `width` numbers.

    Each holds up to `at_once` numbers, or else `at_least` rows.

    >>> [list(range(5))[part] for part in batches(5, width=50_000)]
    [[0, 1], [2, 3], [4]]
    """
    step = max((at_once or NUMBERS_AT_ONCE) // width, at_least)
    return [slice(start, start + step) for start in range(0, rows, step)]


def row_blocks(X: Floats, at_least: int = 64) -> list[slice]:
    """Smaller batches of X's rows, for arithmetic that makes several working copies.

    >>> len(row_blocks(np.zeros((1000, 100))))
    4
    """
    return batches(len(X), X.shape[1], 32_000, at_least)
