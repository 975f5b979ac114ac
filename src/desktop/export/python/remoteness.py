"""For a table that keeps remoteness."""

from .data import _IS_STRATEGY, IS_MISERE
from .player import DRAWN, WON, _best, _is_last_stand
from .wholes import _entry


def remoteness(position: int) -> "int | None":
    """The moves that play lasts if the winner hurries and the loser holds out; None in a draw."""
    result, options = _best(position)
    if result == DRAWN or not options:
        return None if options else 0
    own = _entry(position)
    if own is not None:
        return 2 * (own >> 2) + ((result == WON) != IS_MISERE)
    half = 0 if _is_last_stand(options[0]) else (_entry(options[0]) or 0) >> 2
    if _IS_STRATEGY and half:
        raise LookupError("a strategy may lack the move that wins soonest")
    return 2 * half + IS_MISERE + 1
