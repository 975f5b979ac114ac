"""Chomp."""

from collections.abc import Iterator

from .data import _PLACE_BITS, PLACES
from .places import at

# ---- The rules: bite a square and all to its right and below, but never the first. A place is a row.


def _options(position: int) -> "Iterator[int]":
    for place in range(PLACES):
        for column in range(0 if place else 1, at(position, place)):
            left, row = position, place
            while column < at(position, row):
                left -= at(position, row) - column << row * _PLACE_BITS
                row += 1
            yield left
