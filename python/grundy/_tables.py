"""Values side by side, and the patterns that show in them."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from itertools import islice, pairwise
from typing import Any, Literal, TypeVar

from . import _pictures
from ._errors import BadInputError, OutOfReachError

Outcome = Literal["N", "P", "D"]
"""The player to move wins, loses, or can only draw."""

Kind = Literal["nimber", "outcome", "remoteness"]
Item = TypeVar("Item")

MOST_CELLS = 100_000_000


@dataclass(frozen=True)
class ApparentPeriod:
    """A period that is seen in a table, and is not proved.

    From index `preperiod` on, the value `length` places later is `saltus` more.
    """

    preperiod: int
    length: int
    saltus: int
    values_seen: int
    is_proved: bool = False

    def __repr__(self) -> str:
        rise = f", rising by {self.saltus} each time" if self.saltus else ""
        return (
            f"period {self.length} from index {self.preperiod}{rise}: "
            f"seen in {self.values_seen} values, and not proved"
        )


@dataclass(frozen=True)
class Spectrum:
    """The nimbers of all that play can reach. A position's length is that of its longest game."""

    counts: list[int]
    """How many positions have nimber 0, 1, 2 and so on."""
    records: list[tuple[int, Any]]
    """By nimber: the least length, and a position that has it."""
    growth: list[int]
    """By length: the largest nimber."""


class Table(list[Any]):
    """A list of values, one for each of its `positions`. A notebook shows it as a picture."""

    def __init__(self, positions: list[Any], values: Iterable[Any]) -> None:
        super().__init__(values)
        self.positions = positions

    def period(self) -> ApparentPeriod | None:
        """The period that starts soonest, and is the shortest of those; None if none shows.

        It must show twice in full, and in at least half of the table. It may be additive.
        """
        are_numbers = all(isinstance(value, int) for value in self)
        steps = [b - a for a, b in pairwise(self)] if are_numbers else list(self)
        found = [
            (len(steps) - length - matched, length)
            for length, matched in enumerate(_matches_of_ends(steps))
            if 0 < length <= matched and 2 * (length + matched) >= len(steps) and length + matched >= 4
        ]
        if not found:
            return None
        start, length = min(found)
        return ApparentPeriod(start, length, self[-1] - self[-1 - length] if are_numbers else 0, len(self))

    def picture(self) -> _pictures.Picture:
        """The values in coloured cells; or if they are many, as dots."""
        return _pictures.of_list(self.positions, self)

    def _repr_svg_(self) -> str:
        return self.picture()


class Grid(list[Table]):
    """A `Table` for each row. A notebook shows it as a picture."""

    def __init__(self, rows: list[Any], columns: list[Any], tables: Iterable[Table]) -> None:
        super().__init__(tables)
        self.rows, self.columns = rows, columns

    def picture(self) -> _pictures.Picture:
        """The values in coloured cells. Of more than 200 rows or columns, it has the first."""
        return _pictures.of_grid(self.rows, self.columns, self)

    def _repr_svg_(self) -> str:
        return self.picture()


def _matches_of_ends(items: list[Any]) -> list[int]:
    """For each shift, how many of the last items equal those so far before them: the Z algorithm."""
    items = items[::-1]
    matched, left, right = [0] * len(items), 0, 0
    for shift in range(1, len(items)):
        count = min(right - shift, matched[shift - left]) if shift < right else 0
        while shift + count < len(items) and items[count] == items[shift + count]:
            count += 1
        matched[shift] = count
        if shift + count > right:
            left, right = shift, shift + count
    return matched


def listed(items: Iterable[Item], most: int = MOST_CELLS) -> list[Item]:
    is_long_range = isinstance(items, range) and items[most:]
    first = [] if is_long_range else list(islice(items, most + 1))
    if is_long_range or len(first) > most:
        raise OutOfReachError(f"a table has at most {MOST_CELLS} cells")
    return first


def check_kind(of: str) -> None:
    if of not in ("nimber", "outcome", "remoteness"):
        raise BadInputError(f"`of` must be 'nimber', 'outcome' or 'remoteness', and not {of!r}")


def tabulate(value: Callable[[Any], Any], rows: Iterable[Any], columns: Iterable[Any] | None) -> Table | Grid:
    """With columns, each position is the pair of a row and a column."""
    rows = listed(rows)
    if columns is None:
        return Table(rows, map(value, rows))
    columns = listed(columns, MOST_CELLS // max(len(rows), 1))
    pairs = ([(row, column) for column in columns] for row in rows)
    return Grid(rows, columns, (Table(positions, map(value, positions)) for positions in pairs))
