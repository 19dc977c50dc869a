"""From texts to numbers: how often each word appears."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count
from typing import Any, NamedTuple, Self

import numpy as np

from mlintro.core.cells import is_missing
from mlintro.core.model import Model, all_or_nothing
from mlintro.core.settings import check_whole
from mlintro.core.targets import as_column
from mlintro.core.types import Data, Ints, Labels

WORD = re.compile(r"\w\w+")
MOST_CELLS = 200_000_000


def words_in(text: str) -> list[str]:
    """The runs of two or more letters or digits in a text, in lower case.

    >>> words_in("WIN a prize, win £100!")
    ['win', 'prize', 'win', '100']
    """
    # An é can be stored as one character or as two; NFC makes it always one.
    return WORD.findall(unicodedata.normalize("NFC", text).lower())


class _Texts(NamedTuple):
    """Every word used, as the row it is in and its place in a list of `words`."""

    height: int
    words: list[str]
    rows: Ints
    places: Ints


@dataclass(eq=False)
class CountVectorizer(Model):
    """Turn a list of texts into a table with a column for each word.

    A word is two or more letters or digits; capitals and word order are ignored.
    `fit` keeps the words found in at least `min_df` texts, and `vocabulary_` gives
    each one's column, in alphabetical order. Later, other words are skipped.

    The table is an ordinary array, of at most 200 million cells.

    >>> counter = CountVectorizer().fit(["Win cash now", "Lunch now?"])
    >>> counter.get_feature_names_out().tolist()
    ['cash', 'lunch', 'now', 'win']
    >>> counter.transform(["Win, win, win free cash"]).tolist()
    [[1, 0, 0, 3]]
    """

    min_df: int = 1

    _kind = "transformer"

    def fit(self, X: Data, y: Data = None) -> Self:
        """Learn the words in the texts X. A pipeline passes y, which is ignored."""
        with all_or_nothing(self):
            self._learn(_split(X))
        return self

    def transform(self, X: Data) -> Ints:
        """How often each known word appears in each text."""
        self._check_fitted()
        return self._count(_split(X))

    def fit_transform(self, X: Data, y: Data = None) -> Ints:
        """Learn the words in the texts X, then count them."""
        with all_or_nothing(self):
            texts = _split(X)
            self._learn(texts)
            return self._count(texts)

    def get_feature_names_out(self, input_features: Data = None) -> Labels:
        """The word that each column counts."""
        return np.array(list(self.vocabulary_), dtype=object)

    def _learn(self, texts: _Texts) -> None:
        check_whole("min_df", self.min_df)
        kept = texts.words
        if self.min_df > 1 and kept:
            pairs = np.unique(texts.rows.astype(np.int64) * len(kept) + texts.places)
            found_in = np.bincount((pairs % len(kept)).astype(np.intp))
            kept = [kept[place] for place in np.flatnonzero(found_in >= self.min_df)]
        if not kept:
            raise ValueError(
                f"No word of two or more letters appears in at least min_df="
                f"{self.min_df} of these {texts.height} texts, so there is nothing to "
                "count. Give more text, or a lower min_df."
            )
        self.vocabulary_ = dict(zip(sorted(kept), count()))

    def _count(self, texts: _Texts) -> Ints:
        height, width = texts.height, len(self.vocabulary_)
        if height * width > MOST_CELLS:
            raise ValueError(
                f"{height:,} texts by {width:,} words is more than {MOST_CELLS:,} "
                "cells. Drop rare words with a higher min_df, or use fewer texts."
            )
        known = [self.vocabulary_.get(word, -1) for word in texts.words]
        columns = np.array(known, dtype=np.intp)[texts.places]
        cells = (texts.rows * width + columns)[columns >= 0]
        return np.bincount(cells, minlength=height * width).reshape(height, width)

    def __sklearn_is_fitted__(self) -> bool:
        return "vocabulary_" in vars(self)

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.string, tags.input_tags.two_d_array = True, False
        return tags


def _split(X: Data) -> _Texts:
    if X is None or isinstance(X, str | bytes):
        raise ValueError('X must be a list of texts. For just one, write ["the text"].')
    if isinstance(X, list | tuple | Iterator):
        X = np.array(list(X), dtype=object)  # or numpy pads all to the longest
    place_of: dict[str, int] = defaultdict(count().__next__)  # new words go last
    places: list[int] = []
    lengths = []
    for row, text in enumerate(as_column(X, "X").tolist()):
        if not isinstance(text, str):
            what = "a missing value" if is_missing(text) else f"{text!r:.40}"
            raise ValueError(
                f'X has {what} in row {row}, where a text should be. Write "" for '
                "an empty text, or drop that row."
            )
        words = words_in(text)
        places += map(place_of.__getitem__, words)
        lengths.append(len(words))
    rows = np.repeat(np.arange(len(lengths)), lengths)
    return _Texts(len(lengths), list(place_of), rows, np.array(places, dtype=np.intp))
