"""What a caller can settle about a file, instead of leaving it to be worked out."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

from mlintro.core.settings import check_choice, check_whole
from mlintro.core.showing import no_such_column

Header = Literal["infer"] | int | None
Missing = Sequence[str | float] | Mapping[str, Sequence[str | float]]


@dataclass(frozen=True)
class Options:
    """The settings that `read_csv` and `read_excel` share. See `read_csv`."""

    decimal: str | None
    header: Header
    footer: int | None
    text: Sequence[str]
    missing: Missing
    dayfirst: bool | None

    def __post_init__(self) -> None:
        check_choice("decimal", self.decimal, [None, ".", ","])
        check_choice("dayfirst", self.dayfirst, [None, True, False])
        if self.footer is not None:
            check_whole("footer", self.footer, 0)
        is_line = isinstance(self.header, int) and self.header >= 0
        if not is_line and self.header not in ("infer", None):
            raise ValueError(
                "header must be True, False or the number of lines above the header, "
                f"but it is {self.header!r}."
            )

    def check_names(self, names: list[str]) -> None:
        """Insist that the settings speak only of columns that are there."""
        by_column = self.missing if isinstance(self.missing, Mapping) else []
        for name in [*_several(self.text), *by_column]:
            if name not in names:
                raise ValueError(no_such_column(str(name), names))

    def has_header(self) -> bool:
        """May some row name the columns?"""
        return self.header is not False and self.header is not None

    def lines_above(self) -> int | None:
        """How many lines stand above the header, if the caller has said."""
        return self.header if type(self.header) is int else None

    def is_text(self, name: str) -> bool:
        """Is this column to be kept as it was typed?"""
        return name in _several(self.text)

    def gaps(self, name: str) -> list[str | float]:
        """What the caller says marks a gap in this column."""
        given = self.missing
        return _several(given.get(name, []) if isinstance(given, Mapping) else given)


def _several(given: Sequence[str | float] | float) -> list[str | float]:
    return [given] if isinstance(given, str | int | float) else list(given)
