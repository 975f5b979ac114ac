"""Games on cells."""

from collections.abc import Iterator

from .data import (
    _DATA,
    _DROPS_LONE_CELLS,
    _LINE_LIST,
    _LINES,
    _NEIGHBOURS,
    _PATTERN_LIST,
    _PATTERNS,
    _STRIDE,
    _SYMMETRIES,
    _SYMMETRY_LIST,
    PLACES,
)
from .places import _listed

# ---- The rules: a position is a set of cells. Each pattern looks at some cells, and if just those
# that it needs are there, its move takes some.


def _live(position: int) -> int:
    """Without each board that has lost all cells of one of its lines."""
    live = position
    for line in range(0, 2 * _LINES, 2):
        if not position & _listed(_LINE_LIST, line):
            live &= ~_listed(_LINE_LIST, line + 1)
    return live


def _options(position: int) -> "Iterator[int]":
    live = _live(position)
    for pattern in range(0, 3 * _PATTERNS, 3):
        if live & _listed(_PATTERN_LIST, pattern) == _listed(_PATTERN_LIST, pattern + 1):
            yield position & ~_listed(_PATTERN_LIST, pattern + 2)


def _beside(cells: int) -> int:
    beside = 0
    for cell in range(PLACES):
        if cells >> cell & 1:
            beside |= _listed(_NEIGHBOURS, cell)
    return beside


def _moved_back(cells: int) -> int:
    """Moves the cells back by whole rows or boards, as far as they go."""
    while _STRIDE and cells and cells >> _STRIDE << _STRIDE == cells:
        cells >>= _STRIDE
    return cells


def _form(position: int) -> int:
    """The table has the least of a position's mirror images, without the cells that no move can use."""
    cells = _live(position) & (_beside(position) if _DROPS_LONE_CELLS else position)
    least = _moved_back(cells)
    for start in range(_SYMMETRY_LIST, _SYMMETRY_LIST + _SYMMETRIES * PLACES, PLACES):
        image = sum((cells >> cell & 1) << _DATA[start + cell] for cell in range(PLACES))
        least = min(least, _moved_back(image))
    return least


def _split(whole: int) -> "tuple[int, int]":
    """The cells that hang together with the first, and the others."""
    whole = _live(whole)
    part, added = 0, whole & -whole
    while added:
        part |= added
        added = _beside(added) & whole & ~part
    return part, whole ^ part
