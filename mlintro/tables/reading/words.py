"""A column of a file that does not hold numbers: words, dates, or true and false."""

from dataclasses import replace

import numpy as np

from mlintro.core.showing import listed
from mlintro.tables.column import Column, from_words
from mlintro.tables.dates import shapes
from mlintro.tables.guards import unguarded
from mlintro.tables.reading.amounts import is_gap
from mlintro.tables.reading.cells import Cells
from mlintro.tables.reading.options import Options

# Fewer than among numbers, because among words "None", "-" and "Nan" mean something.
NO_WORD = {"NA", "N/A", "n/a", "#N/A", "<NA>", "NaN", "nan", "NULL", "null", "?"}


def as_words(name: str, cells: Cells, options: Options) -> Column:
    """The column, with gaps emptied and spellings merged unless it is `text`."""
    words, places = cells.distinct()
    as_typed = options.is_text(name)
    gaps = set(map(str, options.gaps(name))) | (set() if as_typed else _gaps(cells))
    if found := sorted(gaps.intersection(words)):
        words = ["" if word in gaps else word for word in words]
    notes = [f"In {name!r}, {listed(found)} marked a missing value."] * (
        found not in ([], ["NA"])
    )
    if not any(words):
        return Column("number", np.full(len(places), np.nan), notes=tuple(notes))
    if not as_typed and all(map(is_truth, filter(None, words))):
        truths = np.array([word.lower() == "true" if word else None for word in words])
        return Column("number", truths[places], notes=tuple(notes))
    column = from_words(name, unguarded(words), places, as_typed, options.dayfirst)
    return replace(column, notes=(*notes, *column.notes))


def is_truth(word: str) -> bool:
    """Is this word read as a boolean, if its whole column is like it?"""
    return word.lower() in ("true", "false")


def is_missing_word(shape: str) -> bool:
    """Does a cell of this shape mark a gap even among words?

    >>> [is_missing_word(shape) for shape in ["n/a", "#DIV/9!", "None"]]
    [True, True, False]
    """
    return shape in NO_WORD or (
        shape[:1] == "#" and shape[-1] in "!?" and is_gap(shape)
    )


def _gaps(cells: Cells) -> set[str]:
    suspects = shapes([s for s in cells.shapes if "#" in s])
    errors = {s.replace("/9!", "/0!") for s in suspects if is_missing_word(s)}
    sample = [shape for shape in cells.shapes[:300] if shape and shape not in NO_WORD]
    if 2 * sum(len(shape) == 2 and shape.isupper() for shape in sample) > len(sample):
        return errors | NO_WORD - {"NA"}  # among codes like FR and DE, it is Namibia
    return errors | NO_WORD
