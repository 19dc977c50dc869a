"""A True or False for each byte of a file, packed 64 to a number.

`&`, `|` and `~` then answer a question about 64 bytes at a time.
"""

import numpy as np
from numpy.typing import NDArray

from mlintro.core.types import Ints

Bits = NDArray[np.uint64]

BLOCK = 2**18  # bytes that are compared at once, so that the answers stay in the cache


def matching(data: bytes, characters: str) -> Bits:
    """For each character, which bytes it is. The first byte has the lowest bit.

    >>> [bin(bits[0]) for bits in matching(b"a,b,,", "a,")]
    ['0b1', '0b11010']
    """
    codes = np.frombuffer(data, np.uint8)
    bits = np.zeros((len(characters), len(data) // 64 + 1), np.uint64)
    for start in range(0, len(data), BLOCK):
        for character, eights in zip(characters, bits.view(np.uint8), strict=True):
            found = codes[start : start + BLOCK] == ord(character)
            packed = np.packbits(found, bitorder="little")
            eights[start // 8 :][: len(packed)] = packed
    return bits


def places(bits: Bits) -> Ints:
    """Where the true bytes are.

    >>> places(matching(b"a,b,,", ",")[0]).tolist()
    [1, 3, 4]
    """
    eights = bits.view(np.uint8)
    kept = np.flatnonzero(eights != 0)
    found = np.flatnonzero(np.unpackbits(eights[kept], bitorder="little").view(bool))
    return 8 * kept[found >> 3] + (found & 7)


def following(bits: Bits) -> Bits:
    """Which bytes come right after a true one.

    >>> places(following(matching(b"a,b,,", ",")[0])).tolist()
    [2, 4, 5]
    """
    moved: Bits = bits << np.uint64(1)
    moved[1:] |= bits[:-1] >> 63
    return moved


def odd_so_far(bits: Bits) -> Bits:
    """Which bytes have an odd number of true ones up to and including them.

    >>> places(odd_so_far(matching(b'a"bc"d', '"')[0])).tolist()
    [1, 2, 3]
    """
    odd = bits.copy()
    for step in (1, 2, 4, 8, 16, 32):  # each step doubles how far back a bit has seen
        odd ^= odd << step
    # A number is turned over if those before it hold an odd count between them.
    odd[1:] ^= -np.bitwise_xor.accumulate(odd[:-1] >> 63)
    return odd


def count_up_to(bits: Bits, wanted: Ints) -> Ints:
    """How many bytes are true, up to and including each of these places.

    >>> count_up_to(matching(b"a,b,,", ",")[0], np.array([0, 3])).tolist()
    [0, 2]
    """
    before = np.zeros(len(bits), np.intp)
    np.bitwise_count(bits[:-1]).cumsum(dtype=np.intp, out=before[1:])
    # In the number that holds a place, the later bits are pushed off the top.
    number, later = wanted >> 6, (~wanted & 63).astype(np.uint8)
    return before.take(number) + np.bitwise_count(bits.take(number) << later)
