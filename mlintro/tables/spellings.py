"""When two cells name the same category."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping
from itertools import count
from typing import Any

import numpy as np

from mlintro.core.cells import is_missing
from mlintro.core.types import Ints

LONGEST_SYMBOL = 4  # letters, in a unit or a genotype
INVISIBLE = "\u061c\u200b\u200e\u200f\u2060"  # marks of direction, and of line breaks
_AS_TYPED = str.maketrans("‘’“”‐–—−", "''\"\"----", INVISIBLE)  # before autocorrect


def category_key(words: Iterable[str]) -> Callable[[str], str]:
    """A function that gives the same answer for all spellings of one of these words.

    Spare spaces, the style of quotes and dashes, and a final full stop never count.
    Capitals count only in symbols, and only if some word shows that they are meant,
    as `mW` or `Aa` does.

    >>> key = category_key(["Yes", "no"])
    >>> {key(word) for word in ["Yes", " YES", "yes."]}
    {'yes'}
    >>> key = category_key(["mW", "MW"])
    >>> key("mW") == key("MW")
    False
    """
    symbols = any(_is_symbol(word) for word in words if len(word) <= LONGEST_SYMBOL)

    def key(word: str) -> str:
        if not word.isascii():
            word = unicodedata.normalize("NFKC", word).translate(_AS_TYPED)
        word = " ".join(word.split())
        word = word.removesuffix(".") or word
        return word if symbols and len(word) <= LONGEST_SYMBOL else word.casefold()

    return key


def _is_symbol(word: str) -> bool:
    caps_lock = len(word) > 2 and word.swapcase().istitle()  # yES
    late_capital = re.search("[a-zµμ][A-ZΩ]", word) is not None
    letter_twice = len(word) == 2 and word[0] != word[1] == word[0].swapcase()  # Aa
    return (late_capital and not caps_lock) or letter_twice


def usual_spellings(counts: Mapping[str, int]) -> dict[str, str]:
    """For each word, the most common way of writing it; the earlier if tied.

    >>> usual_spellings({"yes": 1, "Yes": 5})["yes"]
    'Yes'
    """
    key = category_key(counts)
    usual: dict[str, str] = {}
    return {
        word: usual.setdefault(key(word), unicodedata.normalize("NFC", word.strip()))
        for word, _ in Counter(counts).most_common()
    }


def places_among(
    words: list[str], known: list[str], were_numbers: bool = False
) -> Ints:
    """Each word's place among the known categories, however it is spelt; or -1.

    A file with no letters among its codes can give 1.50 as the number 1.5, so words
    that `were_numbers` are matched by value too.

    >>> places_among(["RED", "pink"], ["blue", "red"]).tolist()
    [1, -1]
    """
    key = category_key(known)
    exact = {word: place for place, word in enumerate(known)}
    alike = {key(word): place for word, place in exact.items()}
    for word in known if were_numbers else []:
        if re.fullmatch(r"[-+]?\d+(\.\d*)?", word):
            alike.setdefault(as_text(float(word)), exact[word])
    places = [exact[w] if w in exact else alike.get(key(w), -1) for w in words]
    return np.array(places, dtype=np.intp)


def distinct(cells: list[Any]) -> tuple[list[Any], Ints]:
    """The different cells in order of appearance, and each row's place among them.

    >>> words, places = distinct(["b", "a", "b"])
    >>> words, places.tolist()
    (['b', 'a'], [0, 1, 0])
    """
    place: dict[Any, int] = defaultdict(count().__next__)  # a new cell, a new place
    places = np.fromiter(map(place.__getitem__, cells), np.intp, len(cells))
    return list(place), places


def without_repeats(words: list[str], places: Ints) -> tuple[list[str], Ints]:
    """The column whose rows hold `words[place]`, with each word listed only once.

    >>> words, places = without_repeats(["a", "b", "a"], np.array([2, 1, 0]))
    >>> words, places.tolist()
    (['a', 'b'], [0, 1, 0])
    """
    hashes = np.sort(np.fromiter(map(hash, words), np.int64, len(words)))
    if (hashes[1:] != hashes[:-1]).all():  # a set would take far more room
        return words, places
    different, merged = distinct(words)
    return different, merged.take(places)


def as_text(cell: object) -> str:
    """A cell as a category's name.

    >>> as_text(3.0), as_text(None)
    ('3', '')
    """
    if isinstance(cell, str):
        return str(cell)
    if isinstance(cell, float | np.floating) and float(cell).is_integer():
        return str(int(cell))  # one gap turns a column's 3 into 3.0
    return "" if is_missing(cell) else str(cell)
