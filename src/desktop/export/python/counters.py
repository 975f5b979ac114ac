"""What the games of heaps, rows and tokens share."""

from .data import _PLACE_BITS
from .places import _PLACE_MASK


def _form(position: int) -> int:
    """The table has positions with no empty place before the first that is in use."""
    while position and not position & _PLACE_MASK:
        position >>= _PLACE_BITS
    return position


def _split(whole: int) -> "tuple[int, int]":
    """The first place that is in use, and the others."""
    whole = _form(whole)
    return whole & _PLACE_MASK, whole & ~_PLACE_MASK
