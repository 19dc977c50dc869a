import numpy as np
import pytest

from mlintro.kernels import bits


@pytest.mark.parametrize("size", [1, 63, 64, 65, 128, 1000, bits.BLOCK + 70])
def test_packed_bits_answer_as_one_boolean_to_a_byte_does(size):
    codes = np.random.default_rng(size).choice(list(b"ab,"), size).astype(np.uint8)
    _, commas = bits.matching(codes.tobytes(), "a,")
    is_comma = codes == ord(",")
    assert np.array_equal(bits.places(commas), np.flatnonzero(is_comma))
    assert np.array_equal(bits.places(bits.following(commas)), bits.places(commas) + 1)
    counts = is_comma.cumsum()
    assert np.array_equal(bits.count_up_to(commas, np.arange(size)), counts)
    odd = bits.places(bits.odd_so_far(commas))
    assert np.array_equal(odd[odd < size], np.flatnonzero(counts % 2))
