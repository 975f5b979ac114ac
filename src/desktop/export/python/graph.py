"""Tokens on a graph."""

from collections.abc import Iterator

from .data import _ARC_ENDS, _ARC_STARTS, _PLACE_BITS, PLACES, VERTICES
from .places import _listed, at

# ---- The rules: slide a token along an arc. A place is a token, and holds one more than its vertex.


def _options(position: int) -> "Iterator[int]":
    for place in range(PLACES):
        vertex = at(position, place)
        if 0 <= vertex < VERTICES:
            for arc in range(_listed(_ARC_STARTS, vertex), _listed(_ARC_STARTS, vertex + 1)):
                yield position + (_listed(_ARC_ENDS, arc) - vertex << place * _PLACE_BITS)
