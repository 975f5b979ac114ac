"""A table of parts."""

from .counters import _split
from .data import _MAP
from .entries import _ENTRY_LOST, _ENTRY_WON, _value
from .nimbers import _add, _is_lost


def _entry(position: int) -> "int | None":
    total = 0
    while True:
        part, position = _split(position)
        value = _value(_MAP, part)
        if value is None:
            return None
        total = _add(total, value)
        if not position:
            return _ENTRY_LOST if _is_lost(total) else _ENTRY_WON
