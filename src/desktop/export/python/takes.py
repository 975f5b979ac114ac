"""Nim, subtraction games and Wythoff's game."""

from collections.abc import Iterator

from .data import _IS_RANGE, _PLACE_BITS, _TAKE_LIST, _TAKES, _TAKES_FROM_BOTH, PLACES
from .places import _listed, at

# ---- The rules: take some counters from a heap. In Wythoff's game, a last place stands for both.


def _options(position: int) -> "Iterator[int]":
    for place in range(PLACES + _TAKES_FROM_BOTH):
        first, last = (0, 1) if place == PLACES else (place, place)
        most = min(at(position, first), at(position, last))
        one = 1 << first * _PLACE_BITS | 1 << last * _PLACE_BITS
        for choice in range(_TAKES):
            take = _listed(_TAKE_LIST, 0) + choice if _IS_RANGE else _listed(_TAKE_LIST, choice)
            if take > most:
                break
            yield position - take * one
