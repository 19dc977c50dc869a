"""A header of several levels, with the names of the rows' labels on a line below it.

      ,price,price
      ,  min,  max
  town,     ,
  Bonn,  198,  403

pandas writes a grouped or pivoted table like this.
"""

from mlintro.tables.reading.rows import WORD, Sample

MOST_LEVELS = 5


def row_of_label_names(sample: Sample) -> int:
    """Which of a file's first rows is such a line, or 0 if none is."""
    for row in range(2, min(MOST_LEVELS + 1, len(sample.rows) - 1)):
        count = sample.filled(row)
        if count < len(sample.usual) and (sample.sorts[row, :count] == WORD).all():
            return row if _are_levels(sample, row, count) else 0
    return 0


def _are_levels(sample: Sample, levels: int, labels: int) -> bool:
    """Can the first rows be nothing but names for the columns after the labels?"""

    def repeat(rows: int) -> bool:
        names = list(
            zip(*(cells[labels:] for cells in sample.text[:rows]), strict=True)
        )
        return len(set(names)) < len(names)

    over = sample.sorts[:levels, labels:]
    are_words = (over == WORD).all(axis=1) & (sample.usual[labels:] > WORD).any()
    return bool(
        over.all()
        and are_words.any()
        and (repeat(1) or not sample.text[0][0])
        # A level of numbers, such as years, must be needed to tell columns apart.
        and all(are_words[level] or repeat(level) for level in range(1, levels))
    )
