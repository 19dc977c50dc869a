"""What a file can leave open, as errors that carry the possible answers."""

from dataclasses import dataclass
from typing import Any


@dataclass(eq=False)
class UnclearFile(ValueError):
    """The file can be read in more than one way.

    `problem` says why, and `advice` how to answer in Python. `answers` holds, under a
    label fit for a button, the settings with which to read the file again.
    """

    problem: str
    advice: str
    answers: dict[str, dict[str, Any]]

    def __str__(self) -> str:
        return f"{self.problem} {self.advice}"


class UnclearSheet(UnclearFile):
    """Several sheets of a workbook are filled."""


class UnclearTable(UnclearFile):
    """Several tables stand one below another, and none is plainly the main one."""


class UnclearHeader(UnclearFile):
    """The first row could be names or an example."""


class UnclearDecimal(UnclearFile):
    """`1,234` could be about one or about a thousand."""


class UnclearCell(UnclearFile):
    """A cell does not fit among the numbers of its column."""
