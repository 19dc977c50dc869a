"""Dates as people write them: 2024-01-31, 31.01.24, 1/31/2024 9:30 PM, 31 Jan 2024."""

import re
from typing import Any

import numpy as np
from numpy.typing import NDArray

from mlintro.tables.spellings import distinct

Dates = NDArray[np.datetime64]

BLOCK = 20_000  # cells that are read at once, so that the work stays in the cache
MONTHS = "jan feb mar apr may jun jul aug sep oct nov dec"
FIELDS = ("year", "month", "day", "first", "second", "hour", "minute", "seconds")

# The patterns match a cell's shape, in which every digit is a 9.
_NAME = rf"(?P<name>{MONTHS.replace(' ', '|')})[a-z]*\.?"
_DAY, _YEAR = r"(?P<day>99?)(?:st|nd|rd|th|\.)?", "(?P<year>9999|99)"
_CLOCK = (
    r"(?:,?[ t]+(?P<hour>99?)[:.](?P<minute>99)(?:[:.](?P<seconds>99)(?:[.,]9+)?)?"
    r"\s?(?P<half>[ap]\.?m\.?)? ?(?:z|[a-z]{1,3}t|utc)? ?(?:[-+]99?(?::?99)?)?)?"
)
_FORMS = [
    re.compile(rf"(?:[^\W\d]+\.?,? )??{form}{_CLOCK}")
    for form in [
        r"(?P<year>9999)[-/.年년] ?(?P<month>99?)[-/.月월] ?(?P<day>99?)[.日일]?",
        r"(?P<first>99?)[-/.] ?(?P<second>99?)[-/.] ?(?P<year>9999)\.?",
        r"(?!9\.|99\.9\.)(?P<first>99?)[-/.](?P<second>99?)[-/.](?P<year>99)",
        r"(?P<year>9999)[-/m](?P<month>99)",
        r"(?P<month>99?)/(?P<year>9999)",
        rf"(?:{_DAY}[-/ ]?)?{_NAME}[-/, ]*{_YEAR}",
        rf"{_NAME} {_DAY},? (?P<year>9999)",
    ]
]
_NINES = str.maketrans("012345678", "9" * 9)


def shapes(cells: list[str]) -> list[str]:
    """Each cell with its digits turned into nines.

    A million dates or numbers have only a few shapes, so each is studied only once.

    >>> shapes(["12.50", "31/1/2024"])
    ['99.99', '99/9/9999']
    """
    together = "\0".join(cells).translate(_NINES).split("\0")
    if len(together) == len(cells):
        return together
    return [cell.translate(_NINES) for cell in cells]  # some hold a NUL themselves


def date_form(shape: str) -> re.Match[str] | None:
    """Where the year, month and so on are in cells of this shape, if they are dates.

    >>> date_form("9999-99-99").span("month"), date_form("99.9")
    ((5, 7), None)
    """
    if not 5 < len(shape) < 60 or "9" not in shape:
        return None
    return next(filter(None, (form.fullmatch(shape.lower()) for form in _FORMS)), None)


def read_dates(cells: list[str], dayfirst: bool | None) -> tuple[Dates, bool | None]:
    """The date in each cell, or NaT; and whether the day was guessed to come first.

    That is None if there was no need to guess.

    >>> dates, guess = read_dates(["01/02/2024", "01/13/2024", "soon"], None)
    >>> dates.astype("datetime64[D]").astype(str).tolist(), guess
    (['2024-01-02', '2024-01-13', 'NaT'], None)
    """
    parts = {field: np.zeros(len(cells), np.int32) for field in FIELDS}
    for start in range(0, len(cells), BLOCK):
        block = slice(start, start + BLOCK)
        _fill_in(cells[block], {field: parts[field][block] for field in FIELDS})
    day_first = _assemble(parts, True)
    if not parts["first"].any():
        return day_first, None
    month_first = _assemble(parts, False)
    if dayfirst is not None:
        return day_first if dayfirst else month_first, None
    lead = np.isnat(month_first).sum() - np.isnat(day_first).sum()
    if lead or np.array_equal(day_first, month_first, equal_nan=True):
        return day_first if lead > 0 else month_first, None
    # Monthly figures are dated the 1st, year after year. Others lie close together.
    ones = [(parts[field] <= 1).all() for field in ("first", "second")]
    spans = [np.nanmax(d) - np.nanmin(d) for d in (day_first, month_first)]
    if any(ones) and min(spans) > np.timedelta64(300, "D"):
        guess = bool(ones[0])
    else:
        guess = "/" not in cells[0] or bool(spans[0] <= spans[1])
    return day_first if guess else month_first, guess


def _fill_in(cells: list[str], parts: dict[str, NDArray[Any]]) -> None:
    different, places = distinct(shapes(cells))
    texts = np.array(cells, dtype=object)
    in_order = np.argsort(places, kind="stable")
    groups = np.split(in_order, np.bincount(places).cumsum()[:-1])
    for shape, rows in zip(different, groups, strict=True):
        if (form := date_form(shape)) is None:
            continue
        # One byte for each character, so that the digits stand in columns.
        letters = "".join(texts[rows].tolist()).encode("ascii", "replace")
        digits = np.frombuffer(letters, np.uint8).reshape(len(rows), -1) - ord("0")
        found = {field: text for field, text in form.groupdict().items() if text}
        parts["day"][rows] = 1
        for field in found.keys() & FIELDS:
            start, end = form.span(field)
            parts[field][rows] = (
                digits[:, start:end] @ 10 ** np.arange(end - start)[::-1]
            )
        if "name" in found:
            parts["month"][rows] = MONTHS.split().index(found["name"]) + 1
        if len(found["year"]) == 2:  # as spreadsheets have it: 1950 to 2049
            parts["year"][rows] = (parts["year"][rows] + 50) % 100 + 1950
        if "half" in found:
            afternoon = found["half"].startswith("p")
            parts["hour"][rows] = parts["hour"][rows] % 12 + 12 * afternoon


def _assemble(parts: dict[str, NDArray[Any]], dayfirst: bool) -> Dates:
    year, month, day, first, second, hour, minute, seconds = parts.values()
    day = np.where(first > 0, first if dayfirst else second, day)
    month = np.where(first > 0, second if dayfirst else first, month)
    months = ((year - 1970) * 12 + month - 1).astype("datetime64[M]")
    days = months.astype("datetime64[D]") + (day - 1).astype("timedelta64[D]")
    real = (days.astype("datetime64[M]") == months) & (month >= 1) & (month <= 12)
    real &= (year >= 1500) & (year < 2300) & (hour <= 24) & (minute < 60)
    clock = (3600 * hour + 60 * minute + seconds).astype("timedelta64[s]")
    return np.where(real, days + clock, np.datetime64("NaT", "s"))
