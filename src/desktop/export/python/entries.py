"""What a table's entries mean."""

from .counters import _form
from .data import _HAS_REAL_KEYS
from .map import _look_up

# ---- What the table says of a position: its entry. The two lowest bits are one of these, and the
# others are half the moves to the end. The toy may have to move from a position that is only faced,
# but must not move to one. A drawn position is only faced if its other bits are 1.

_ENTRY_LOST, _ENTRY_WON, _ENTRY_LOST_AND_ONLY_FACED, _ENTRY_DRAWN = range(4)


def _value(start: int, position: int) -> "int | None":
    return _look_up(start, position if _HAS_REAL_KEYS else _form(position))
