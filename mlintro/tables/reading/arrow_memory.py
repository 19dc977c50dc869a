"""The memory behind an Arrow array, for which arro3 has no functions of its own.

It does describe an array to other libraries, as the "Arrow C data interface" lays
down, and it makes an array from such a description. Text has three buffers: a bit
that says whether each cell is there, the place where each starts, and the letters.
"""

import ctypes
from typing import Any

import numpy as np
from numpy.typing import NDArray

from mlintro.core.types import Ints

Bytes = NDArray[np.uint8]

ARRAY = b"arrow_array"  # the label on the capsule in which a description comes
KNOWN, STARTS, LETTERS = range(3)
_Window = ctypes.c_uint8 * (2**31 - 1)  # no buffer is larger; only its start is read

address = ctypes.PYFUNCTYPE(ctypes.c_void_p, ctypes.py_object, ctypes.c_char_p)(
    ("PyCapsule_GetPointer", ctypes.pythonapi)
)


class Layout(ctypes.Structure):
    """The description of an array."""

    _fields_ = (
        ("length", ctypes.c_int64),
        ("null_count", ctypes.c_int64),
        ("offset", ctypes.c_int64),
        ("n_buffers", ctypes.c_int64),
        ("n_children", ctypes.c_int64),
        ("buffers", ctypes.POINTER(ctypes.c_void_p)),
        ("children", ctypes.c_void_p),
        ("dictionary", ctypes.c_void_p),
        ("release", ctypes.c_void_p),
        ("private_data", ctypes.c_void_p),
    )


class Memory:
    """One description of an array. Altering it leaves the array as it was.

    >>> from arro3.core import Array, DataType
    >>> memory = Memory(Array(["ab", "", "c"], DataType.string()))
    >>> memory.last_bytes(np.arange(3)).tobytes()
    b'b\\x00c'
    """

    def __init__(self, array: Any) -> None:
        self._array, self._capsules = array, array.__arrow_c_array__()
        self._layout = Layout.from_address(address(self._capsules[1], ARRAY))

    def known(self) -> NDArray[np.bool_]:
        """Which cells are not null, in an array that has some nulls."""
        start, end = self._layout.offset, self._layout.offset + self._layout.length
        eights = self._buffer(KNOWN, (end + 7) // 8)
        return np.unpackbits(eights, bitorder="little")[start:end].view(bool)

    def last_bytes(self, rows: Ints) -> Bytes:
        """The last byte of each of these cells, or 0 if it is empty."""
        starts, letters = self._text()
        ends = starts[1:].take(rows)
        if len(letters) == 0:
            return np.zeros(len(rows), np.uint8)
        return letters.take(ends - 1) * (ends > starts.take(rows))

    def without_nulls(self) -> Any:
        """The array, with empty text or a zero for each null."""
        self._layout.null_count, self._layout.buffers[KNOWN] = 0, None
        return self._array.from_arrow_pycapsule(*self._capsules)

    def translated(self, translation: bytes) -> Any:
        """The text, once a table from `bytes.maketrans` has been applied to it.

        Arrow only borrows the new letters, so it must not outlive this `Memory`.
        """
        letters = self._text()[1].tobytes().translate(translation)
        self._letters = np.frombuffer(letters, np.uint8)
        self._layout.buffers[LETTERS] = self._letters.ctypes.data
        return self._array.from_arrow_pycapsule(*self._capsules)

    def _text(self) -> tuple[NDArray[np.int32], Bytes]:
        count = self._layout.offset + self._layout.length + 1  # and where the last ends
        starts = self._buffer(STARTS, 4 * count).view(np.int32)[self._layout.offset :]
        return starts, self._buffer(LETTERS, int(starts[-1]))

    def _buffer(self, which: int, size: int) -> Bytes:
        """No copy is made, so this must not be kept for longer than the array."""
        if size == 0:  # an empty buffer need have no address
            return np.empty(0, np.uint8)
        window: Any = _Window.from_address(self._layout.buffers[which])
        return np.frombuffer(window, np.uint8, size)
