"""A table of whole positions."""

from .data import _APPENDIX, _HAS_CYCLES, _MAP
from .entries import _ENTRY_DRAWN, _value


def _entry(position: int) -> "int | None":
    """The table has whole positions."""
    entry = _value(_MAP, position)
    if entry is not None or not _HAS_CYCLES:
        return entry
    drawn = _value(_APPENDIX, position)
    return None if drawn is None else drawn << 2 | _ENTRY_DRAWN
