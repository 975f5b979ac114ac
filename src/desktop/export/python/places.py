"""What stands where."""

from .data import _FIRST_NUMBER, _NUMBER_BYTES, _PLACE_BITS, PLACES
from .map import _number

# ---- The board. A position is an integer, in which each place has some bits, from the lowest up.

_PLACE_MASK = (1 << _PLACE_BITS) - 1


def at(position: int, place: int) -> int:
    """What stands on a place; 0 if there is no such place."""
    if not 0 <= place < PLACES:
        return 0
    return (position >> place * _PLACE_BITS & _PLACE_MASK) - _FIRST_NUMBER


def taken(position: int, option: int) -> "list[int]":
    """How much the move to an option takes from each place. For a token, not 0 if it slides."""
    return [at(position, place) - at(option, place) for place in range(PLACES)]


def _listed(start: int, index: int) -> int:
    return _number(start + index * _NUMBER_BYTES, _NUMBER_BYTES)
