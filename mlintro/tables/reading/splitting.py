"""From text to a grid of cells. Arrow's CSV reader does the splitting.

It takes only tidy text whose rows are equally long, which a file with a title or a
footer is not. So first the quotation marks are tidied and the short rows filled out.
"""

import re
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from mlintro.core.types import Ints
from mlintro.kernels import bits
from mlintro.kernels.bits import Bits
from mlintro.tables.reading import arrow
from mlintro.tables.reading.grid import Grid, check_size

BLOCK = 2**20  # bytes


def split(data: bytes, separator: str) -> Grid:
    r"""The cells of this text, which is in UTF-8.

    >>> split(b'Flats\narea,side\n50,"n, e"', ",").rows(np.arange(3))
    [['Flats', ''], ['area', 'side'], ['50', 'n, e']]
    """
    data = data if data.endswith(b"\n") else data + b"\n"
    data, ends, lines, widths = _rows(data, separator)
    check_size(len(lines), width := int(widths.max()))
    # Each core takes a block of rows at a time.
    firsts = np.unique(np.searchsorted(ends, np.arange(0, len(data), BLOCK))).tolist()
    blocks = [
        _filled_out(
            data, ends, slice(first, stop), width - widths[first:stop], separator
        )
        for first, stop in pairwise([*firsts, len(ends)])
    ]
    pieces = arrow.read(blocks, separator, len(lines), width)
    return Grid(pieces, lines, widths, b'"' in data)


def _rows(data: bytes, separator: str) -> tuple[bytes, Ints, Ints, Ints]:
    """Tidy text, and each row's last byte, first line and number of cells."""
    marks = _Punctuation.of(data, separator)
    if not marks.quotes_wrap_cells():
        data = _tidy_quotes(data.decode(), separator).encode()
        marks = _Punctuation.of(data, separator)
    outside = ~marks.inside
    ends = bits.places(marks.newlines & outside)
    separators = bits.count_up_to(marks.separators & outside, ends)
    widths = np.diff(separators, prepend=0) + 1
    lines = np.arange(1, len(ends) + 1)
    lines[1:] += np.searchsorted(bits.places(marks.newlines & marks.inside), ends[:-1])
    return data, ends, lines, widths


class _Punctuation(NamedTuple):
    """Which bytes are which marks, and which are `inside` quotation marks."""

    separators: Bits
    newlines: Bits
    quotes: Bits
    inside: Bits

    @classmethod
    def of(cls, data: bytes, separator: str) -> "_Punctuation":
        """The punctuation of this text."""
        separators, newlines, quotes = bits.matching(data, separator + '\n"')
        return cls(separators, newlines, quotes, bits.odd_so_far(quotes))

    def quotes_wrap_cells(self) -> bool:
        """Does other punctuation stand right outside each pair of quotation marks?"""
        others = ~(self.separators | self.newlines | self.quotes)
        opens_late = bits.following(others) & self.quotes & self.inside
        closes_early = bits.following(self.quotes & ~self.inside) & others
        never_closes = self.inside[-1] >> 63
        return not (opens_late.any() or closes_early.any() or never_closes)


def _tidy_quotes(text: str, separator: str) -> str:
    """Drop spaces round quoted cells, and quote the likes of `5" nail`."""
    border = re.escape(separator) + r"\n"

    def tidied(cell: re.Match[str]) -> str:
        if cell["quoted"]:
            return cell["quoted"]
        if cell[0].lstrip().startswith('"') and cell[0].count('"') % 2:
            line = text.count("\n", 0, cell.start()) + 1
            raise ValueError(
                f'A cell on line {line} opens with a quotation mark (") but does not '
                "close with one. Add the missing mark, or delete the first."
            )
        return '"' + cell[0].replace('"', '""') + '"'

    quoted = rf' *+(?P<quoted>"(?:[^"]++|"")*+") *+(?=[{border}])'
    return re.sub(
        rf'(?<![^{border}])(?:{quoted}|[^"{border}]*+"[^{border}]*+)', tidied, text
    )


def _filled_out(
    data: bytes, ends: Ints, rows: slice, lacking: Ints, separator: str
) -> arrow.Data:
    """Some rows, equally long. An empty line gets a space, or Arrow would skip it."""
    start = int(ends[rows.start - 1]) + 1 if rows.start else 0
    ends, whole = ends[rows], memoryview(data)
    short = np.flatnonzero((lacking > 0) | (np.diff(ends, prepend=start - 1) == 1))
    pieces: list[arrow.Data] = []
    for end, count in zip(ends[short].tolist(), lacking[short].tolist(), strict=True):
        pieces += whole[start:end], separator.encode() * count or b" "
        start = end
    rest = whole[start : ends[-1] + 1]
    return b"".join([*pieces, rest]) if pieces else rest
