"""Tables, periods and misère quotients of the built-in games."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, overload

from . import _core
from ._errors import BadInputError
from ._notation import TIMEOUT
from ._tables import Grid, Kind, Table, check_kind, listed, tabulate


@dataclass(frozen=True)
class Analysis:
    """A heap game's nimbers up to some heap. Each list has at most its first 100,000 items."""

    preperiod: int | None
    period: int | None
    """It is proved for all heaps. None if these heaps prove none."""
    max_nimber: int
    records: list[tuple[int, int]]
    """Each heap whose nimber is above all before it, with that nimber."""
    counts: list[int]
    """How many heaps have nimber 0, 1, 2 and so on."""
    losing_heaps: list[int]


@dataclass(frozen=True)
class Quotient:
    """A heap game's misère quotient, which is proved for any number of heaps up to some size."""

    order: int
    losing_elements: int
    preperiod: int | None
    period: int | None
    """That of the heaps' elements, which makes the quotient hold for all heaps; or None."""
    elements: list[int]
    """By heap, to the last that was asked for or to the end of the first period."""
    losing_heaps: list[int]


def _heap(size: Any) -> int:
    if not 0 <= size < 2**64:
        raise BadInputError(f"a heap is from 0 to 2**64 - 1, and not {size}")
    return int(size.__index__())


@overload
def table(
    game: str, rows: Iterable[Any], *, of: Kind = ..., misere: bool = ..., timeout: float = ...
) -> Table: ...
@overload
def table(
    game: str,
    rows: Iterable[Any],
    columns: Iterable[Any],
    *,
    of: Kind = ...,
    misere: bool = ...,
    timeout: float = ...,
) -> Grid: ...
def table(
    game: str,
    rows: Iterable[Any],
    columns: Iterable[Any] | None = None,
    *,
    of: Kind = "nimber",
    misere: bool = False,
    timeout: float = TIMEOUT,
) -> Table | Grid:
    """A built-in game's values, as in `table("kayles", range(100))` or `table("wythoff", range(9), range(9))`.

    Each position is the game followed by a row, and by any column; for Chomp and Cram, they are the
    board's size. In misère play, a nimber's place is taken by the misère value.
    """
    check_kind(of)
    rows = listed(rows)
    if columns is None and of == "nimber" and not misere and all(isinstance(row, int) for row in rows):
        nimbers = _core.heap_nimbers(game, [_heap(row) for row in rows], timeout)
        if nimbers is not None:
            return Table(rows, nimbers)
    between = "x" if game.strip().lower() in ("chomp", "cram") else " "

    def value(cell: Any) -> Any:
        text = f"{game} {cell if columns is None else between.join(map(str, cell))}"
        question = "misere_value" if misere and of == "nimber" else of
        return getattr(_core.Position(text, misere, timeout), question)()

    return tabulate(value, rows, columns)


def analyze(game: str, to: int, *, timeout: float = TIMEOUT) -> Analysis:
    """Solves a heap game such as "octal:0.156" up to a heap, and proves any period."""
    period, max_nimber, records, counts, losing_heaps = _core.analyze(game, _heap(to), timeout)
    preperiod, length = period or (None, None)
    return Analysis(preperiod, length, max_nimber, records, counts, losing_heaps)


def quotient(game: str, to: int, *, timeout: float = TIMEOUT) -> Quotient:
    """Finds the misère quotient of an octal or subtraction game, with heaps up to `to`."""
    order, losing_elements, period, elements, losing_heaps = _core.quotient(game, _heap(to), timeout)
    preperiod, length = period or (None, None)
    return Quotient(order, losing_elements, preperiod, length, elements, losing_heaps)
