"""Letting Arrow's CSV reader and its conversions use every core."""

from collections.abc import Iterator
from typing import Any


def pieces(source: Any, as_type: Any = None) -> Iterator[Any]:
    """Each piece of an Arrow stream, worked out while other threads go on.

    arro3 and nanoarrow both keep Python's lock as they work. But the Arrow C stream
    interface makes each step a plain C function, and ctypes lets go while that runs.

    >>> from arro3.core import Array, ChunkedArray, DataType
    >>> sevens = ChunkedArray([Array(["7"], DataType.string())])
    >>> [Array(piece).to_pylist() for piece in pieces(sevens, DataType.int8())]
    [[7]]
    """
    from ctypes import CFUNCTYPE, c_int, c_void_p

    from nanoarrow import c_array_stream
    from nanoarrow.c_array import allocate_c_array

    with c_array_stream(source, as_type) as stream:
        schema, step = stream.get_schema(), CFUNCTYPE(c_int, c_void_p, c_void_p)
        _get_schema, get_next = (step * 2).from_address(stream._addr())
        while True:
            piece = allocate_c_array(schema)
            if get_next(stream._addr(), piece._addr()):
                raise ValueError("The file could not be split into cells.")
            if not piece.is_valid():  # the end
                return
            yield piece
