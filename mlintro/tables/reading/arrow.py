"""The few things asked of Arrow, a format that keeps a column's text in one block.

arro3 splits and converts the text. nanoarrow shows the memory behind it.
"""

from collections.abc import Sequence
from functools import cache
from itertools import chain
from typing import Any

import numpy as np

from mlintro.core.types import Floats, Ints
from mlintro.kernels import arrow_stream
from mlintro.kernels.threads import on_every_core

Data = bytes | memoryview
Text = Any  # an Arrow array of strings
Pieces = Any  # several, one below another


def read(blocks: Sequence[Data], separator: str, rows: int, width: int) -> list[Pieces]:
    r"""The columns of these blocks of equally long rows, of which there are `rows`.

    >>> columns = read([b'a,"b,c"\n', b",d\n"], ",", rows=2, width=2)
    >>> [strings(joined(pieces)) for pieces in columns]
    [['a', ''], ['b,c', 'd']]
    """
    from arro3.core import Field, RecordBatch, Schema, Table
    from arro3.io import read_csv

    schema = Schema([Field(str(i), _type("text")) for i in range(width)])
    rows = min(rows, 8192, 250_000 // width + 50)  # more would outgrow the cache

    def batches(block: Data) -> list[Any]:
        reader = read_csv(
            block, schema, has_header=False, batch_size=rows, delimiter=separator
        )
        return list(map(RecordBatch.from_arrow, arrow_stream.pieces(reader)))

    return Table.from_batches(list(chain(*on_every_core(batches, blocks)))).columns


def joined(pieces: Pieces) -> Text:
    """The column in one piece. An empty cell, which Arrow calls null, becomes ""."""
    text = pieces.combine_chunks()
    return _rewritten(text) if text.null_count else text


def column(cells: list[str]) -> Text:
    """These cells as an Arrow array."""
    from arro3.core import Array

    return Array(cells, _type("text"))


def pick(text: Text, rows: Ints) -> Text:
    """Just these rows, which must be in order."""
    unbroken = len(rows) > 0 and rows[-1] - rows[0] + 1 == len(rows)
    return text.slice(int(rows[0]), len(rows)) if unbroken else text.take(rows)


def strings(text: Text) -> list[str]:
    """The cells as Python's own text."""
    return text.to_numpy().tolist()


def stripped(text: Text) -> list[str]:
    """The same, without spaces round them."""
    return list(map(str.strip, strings(text)))


def distinct(text: Text, translation: bytes | None = None) -> tuple[Text, Ints]:
    """The different texts in order of appearance, and each row's place among them.

    A `translation`, from `bytes.maketrans`, is applied to the cells first.
    """
    from arro3.core import dictionary_dictionary, dictionary_indices

    if len(text) == 0:
        return text, np.empty(0, np.intp)
    coded = _cast(text, "numbered", translation)
    places: Any = dictionary_indices(coded)
    return dictionary_dictionary(coded), places.to_numpy().astype(np.intp)


def floats(text: Text, translation: bytes | None = None) -> Floats:
    """The numbers that are written as a program would write them, and NaN elsewhere.

    >>> floats(column(["1.5", "$2", "-3e2"])).tolist()
    [1.5, nan, -300.0]
    """
    numbers = _cast(text, "float", translation)
    if not numbers.null_count:
        return numbers.to_numpy().copy()
    rows, (bits, values) = _memory(numbers)
    known = np.unpackbits(bits, bitorder="little")[rows].view(bool)
    return np.where(known, values.view(float)[rows], np.nan)


def last_bytes(text: Text, rows: Ints) -> Any:
    r"""The last byte of each of these cells, or 0 if it is empty.

    >>> last_bytes(column(["ab", "", "c"]), np.arange(3)).tobytes()
    b'b\x00c'
    """
    own, (_, starts, letters) = _memory(text)
    if len(letters) == 0:
        return np.zeros(len(rows), np.uint8)
    starts = starts.view(np.int32)[own.start :]
    ends = starts[1:].take(rows)
    return letters.take(ends - 1) * (ends > starts.take(rows))


def _cast(text: Text, to: str, translation: bytes | None) -> Any:
    from arro3.core import Array, ChunkedArray

    text = _rewritten(text, translation) if translation else text
    (cast,) = arrow_stream.pieces(ChunkedArray([text]), _type(to))
    return Array.from_arrow(cast)


def _rewritten(text: Text, translation: bytes | None = None) -> Text:
    """The same text, with "" for each null and any `translation` of its bytes."""
    from arro3.core import Array
    from nanoarrow import c_array_from_buffers

    rows, (_, starts, letters) = _memory(text)
    if translation:
        letters = letters.tobytes().translate(translation)
    parts = [None, starts, letters]
    return Array.from_arrow(
        c_array_from_buffers(_type("text"), len(text), parts, 0, rows.start)
    )


def _memory(array: Any) -> tuple[slice, list[Any]]:
    """Which rows of its buffers an array takes up, and those buffers, as bytes.

    The first has a bit for each cell that is not null. For text, the others hold the
    place where each cell starts, and the letters.
    """
    from nanoarrow import c_array

    view = c_array(array).view()
    rows = slice(view.offset, view.offset + len(array))
    return rows, [np.frombuffer(buffer, np.uint8) for buffer in view.buffers]


@cache
def _type(name: str) -> Any:
    from arro3.core import DataType

    numbered = DataType.dictionary(DataType.int32(), DataType.string())
    return {"text": DataType.string(), "float": DataType.float64()}.get(name, numbered)
