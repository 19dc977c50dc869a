"""Letting Arrow work on several cores.

arro3 keeps Python's lock while it works, so other threads wait. But it can also hand
over work not yet done, as a stream of the "Arrow C data interface". Each step is then
a plain C function, and ctypes lets go of the lock while that runs.
"""

import ctypes
from collections.abc import Iterator
from typing import Any

from mlintro.tables.reading.arrow_memory import ARRAY, Layout, address

_Next = ctypes.CFUNCTYPE(ctypes.c_int, ctypes.c_void_p, ctypes.c_void_p)
_capsule = ctypes.PYFUNCTYPE(
    ctypes.py_object, ctypes.c_void_p, ctypes.c_char_p, ctypes.c_void_p
)(("PyCapsule_New", ctypes.pythonapi))


class _Stream(ctypes.Structure):
    _fields_ = (("get_schema", ctypes.c_void_p), ("get_next", _Next))


def worked_out(stream: Any, schema: Any, kind: Any) -> Iterator[Any]:
    """Each piece of a stream that has this `schema`, as an arro3 `kind` of object.

    >>> from arro3.core import Array, ChunkedArray, DataType
    >>> stream = ChunkedArray([Array([7], DataType.int8())]).__arrow_c_stream__()
    >>> [piece.to_pylist() for piece in worked_out(stream, DataType.int8(), Array)]
    [[7]]
    """
    place = address(stream, b"arrow_array_stream")
    while True:
        piece = Layout()
        if _Stream.from_address(place).get_next(place, ctypes.addressof(piece)):
            raise ValueError("The file could not be split into cells.")
        if not piece.release:  # the end
            return
        capsule = _capsule(ctypes.addressof(piece), ARRAY, None)
        yield kind.from_arrow_pycapsule(schema.__arrow_c_schema__(), capsule)
