"""Solves impartial games: the nimber, who wins, and the winning moves.

`solve` takes a built-in game as text, and `Game` takes your own rule:

>>> import grundy
>>> grundy.solve("chomp 4x7").nimber
19
>>> grundy.Game(lambda n: [n - take for take in (1, 2) if take <= n]).table(range(6))
[0, 1, 2, 0, 1, 2]
"""

from ._core import Sum
from ._errors import BadInputError, CanonicalError, Error, OutOfReachError
from ._game import Counterexample, Game
from ._heaps import Analysis, Quotient, analyze, quotient, table
from ._notation import Listing, Move, Solution, games, node_kayles, solve
from ._pictures import Picture
from ._tables import ApparentPeriod, Grid, Outcome, Spectrum, Table

__all__ = [
    "Analysis",
    "ApparentPeriod",
    "BadInputError",
    "CanonicalError",
    "Counterexample",
    "Error",
    "Game",
    "Grid",
    "Listing",
    "Move",
    "OutOfReachError",
    "Outcome",
    "Picture",
    "Quotient",
    "Solution",
    "Spectrum",
    "Sum",
    "Table",
    "analyze",
    "games",
    "node_kayles",
    "quotient",
    "solve",
    "table",
]
