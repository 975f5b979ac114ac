"""A table of a misere quotient."""

from .data import _APPENDIX, _DATA
from .map import _number


def _quotient_cell(element: int, column: int) -> int:
    """The table has each part's element in the game's misere quotient. Their product tells who wins."""
    width = 2 if _number(_APPENDIX, 2) > 256 else 1
    return _number(_APPENDIX + 3 + (element * (2 + _DATA[_APPENDIX + 2]) + column) * width, width)


def _add(total: int, value: int) -> int:
    # An element is its parent times its last generator.
    element = value // 2
    while element:
        total = _quotient_cell(total, 2 + _quotient_cell(element, 0) // 2)
        element = _quotient_cell(element, 1)
    return total


def _is_lost(total: int) -> bool:
    return _quotient_cell(total, 0) % 2 == 1
