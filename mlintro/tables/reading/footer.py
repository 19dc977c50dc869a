"""The rows at the end that are plainly not examples: remarks and balances."""

import re
from itertools import compress

import numpy as np

from mlintro.core.types import Ints
from mlintro.tables.reading.grid import Grid
from mlintro.tables.reading.rows import EMPTY, NUMBER, WORD, Sample
from mlintro.tables.reading.text import SAMPLE


def count_remarks(grid: Grid, rows: Ints) -> int:
    """How many of the last rows are plainly of another sort than those above them."""
    rows = rows[-SAMPLE:]
    sample = Sample.of(grid, rows, "first")
    end = _start_of_notes(sample)
    if end < len(rows):
        sample = Sample.of(grid, rows[:end], "first")
    while end > 2 and _is_remark(sample, end - 1):
        end -= 1
    return len(rows) - end


def _start_of_notes(sample: Sample) -> int:
    """The first row after an empty line below which nothing is like the rows above."""
    count, gaps = len(sample.rows), np.diff(sample.rows)
    for start in (np.flatnonzero(np.diff(gaps) > 0) + 2).tolist():
        above = sample.judged_by(slice(start))
        if all(_is_note(above, row) for row in range(start, count)):
            return start
    return count


def _is_note(sample: Sample, row: int) -> bool:
    fits, misfits = sample.fits(row), sample.misfits(row)
    widths = sample.grid.widths[sample.rows]
    is_short = widths[row] < widths[0] and fits < 2
    # A row that lacks only its answer may be waiting for a prediction.
    is_sparse = 2 * sample.filled(row) < sample.usual_filled and not fits
    is_odd = is_short or is_sparse or misfits >= max(fits, 1)
    return sample.holes(row) > 0 and bool(is_odd)


def _is_remark(sample: Sample, row: int) -> bool:
    sorts, widths = sample.sorts[row], sample.grid.widths[sample.rows]
    misfits, holes = sample.misfits(row), sample.holes(row)
    numbers_among_words = ((sorts >= NUMBER) & (sample.usual == WORD)).sum()
    if misfits and misfits + numbers_among_words + bool(holes) > 1:
        return True
    if sample.fits(row) or not holes or 2 * sample.filled(row) > sample.usual_filled:
        return False
    return widths[row] < np.median(widths) or _reads_as_a_sentence(sample, row)


def _reads_as_a_sentence(sample: Sample, row: int) -> bool:
    """An example may be a name with nothing beside it. A remark is unlike the names."""
    column = int((sample.sorts[row] > EMPTY).argmax())
    fuller = (sample.sorts > EMPTY).sum(axis=1) > sample.filled(row)
    cell = sample.text[row][column]
    others = [cells[column] for cells in compress(sample.text, fuller)]
    most_words = max((len(other.split()) for other in others), default=0)
    is_labelled = re.search(r":(?!\w)|^[*#©]", cell) and not any(
        ":" in o for o in others
    )
    is_wordy = sample.filled(row) == 1 and len(cell.split()) > 2 * most_words
    return is_wordy or bool(is_labelled)
