"""Letting Arrow work on several cores.

arro3 keeps Python's lock while it works, so other threads wait. But it can also hand
over work not yet done, as a stream of the "Arrow C data interface". Each step is then
a plain C function, and ctypes lets go of the lock while that runs.
"""

import ctypes
from collections.abc import Iterator
from typing import Any

from mlintro.tables.reading.arrow_memory import ARRAY, Layout, address

_SCHEMA = b"arrow_schema"
_Step = ctypes.CFUNCTYPE(ctypes.c_int, ctypes.c_void_p, ctypes.c_void_p)
_capsule = ctypes.PYFUNCTYPE(
    ctypes.py_object, ctypes.c_void_p, ctypes.c_char_p, ctypes.c_void_p
)(("PyCapsule_New", ctypes.pythonapi))


class _Schema(ctypes.Structure):
    _fields_ = (
        ("format_name_and_metadata", ctypes.c_void_p * 3),
        ("flags_and_n_children", ctypes.c_int64 * 2),
        ("children_and_dictionary", ctypes.c_void_p * 2),
        ("release", ctypes.CFUNCTYPE(None, ctypes.c_void_p)),
        ("private_data", ctypes.c_void_p),
    )


class _Stream(ctypes.Structure):
    _fields_ = (("get_schema", _Step), ("get_next", _Step))


def worked_out(stream: Any, kind: Any) -> Iterator[Any]:
    """Each piece of a stream, as this `kind` of arro3 object.

    >>> from arro3.core import Array, ChunkedArray, DataType
    >>> stream = ChunkedArray([Array([7], DataType.int8())]).__arrow_c_stream__()
    >>> [piece.to_pylist() for piece in worked_out(stream, Array)]
    [[7]]
    """
    place = address(stream, b"arrow_array_stream")
    steps = _Stream.from_address(place)
    schema = _Schema()
    _check(steps.get_schema(place, ctypes.addressof(schema)))
    described = _capsule(ctypes.addressof(schema), _SCHEMA, None)
    try:
        while True:
            piece = Layout()
            _check(steps.get_next(place, ctypes.addressof(piece)))
            if not piece.release:  # the end
                return
            capsule = _capsule(ctypes.addressof(piece), ARRAY, None)
            yield kind.from_arrow_pycapsule(described, capsule)
    finally:  # arro3 takes the pieces over, but only looks at the schema
        if schema.release:
            schema.release(ctypes.addressof(schema))


def _check(error: int) -> None:
    if error:
        raise ValueError("The file could not be split into cells.")
