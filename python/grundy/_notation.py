"""Positions of the built-in games, written as for the command."""

import os
from functools import cached_property
from typing import Any, NamedTuple

from . import _core, _export
from ._errors import BadInputError
from ._tables import Outcome, Spectrum

TIMEOUT = 600.0


class Move(NamedTuple):
    """A move in words, or in `node_kayles` a node, and the position that it leaves."""

    move: Any
    to: str


class Listing(NamedTuple):
    """A built-in game."""

    name: str
    rules: str
    example: str


class Solution:
    """What `solve` gives. Who wins is known; the rest is worked out when you first read it."""

    def __init__(self, position: _core.Position, nodes: list[Any] | None = None) -> None:
        self._position, self._nodes = position, nodes
        self.position: str = position.text
        self.misere: bool = position.misere
        self.outcome: Outcome = position.outcome()

    def __repr__(self) -> str:
        verdict = {"N": "the player to move wins", "P": "the player to move loses", "D": "a draw"}[
            self.outcome
        ]
        return f"<{self.position}: {verdict} ({self.outcome}){' in misère play' * self.misere}>"

    def _move(self, words: str, to: str) -> Move:
        return Move(self._nodes[int(words.split()[-1])] if self._nodes else words, to)

    @cached_property
    def nimber(self) -> int | None:
        """The value in normal play; None if a cycle makes it infinite."""
        return 0 if self.outcome == "P" and not self.misere else self._position.nimber()

    @cached_property
    def misere_value(self) -> int | None:
        """The Nim heap beside which it is lost in misère play."""
        return self._position.misere_value()

    @cached_property
    def remoteness(self) -> int | None:
        """The moves that play lasts if the winner hurries and the loser holds out; None in a draw."""
        return self._position.remoteness()

    @cached_property
    def move(self) -> Move | None:
        """One winning move, which may cost far less than all. With cycles, it is sure to make progress."""
        return next((self._move(*move) for move in self._position.winning_moves(False)), None)

    @cached_property
    def moves(self) -> list[Move]:
        """Each winning move."""
        return [self._move(*move) for move in self._position.winning_moves(True)]

    @cached_property
    def options(self) -> list[Move]:
        """Each legal move."""
        return [self._move(*move) for move in self._position.options()]

    @cached_property
    def spectrum(self) -> Spectrum:
        """The nimbers of all that play can reach."""
        return Spectrum(*self._position.spectrum())

    def export(
        self,
        path: str | os.PathLike[str],
        *,
        format: _export.Format | None = None,
        name: str | None = None,
        strategy: _export.Strategy | None = None,
        remoteness: bool = False,
        max_bytes: int | None = None,
    ) -> None:
        """Writes the rules, the table and an opponent as one file, as `grundy export` does."""
        options = _export.options(path, format, name, self.misere, strategy, remoteness, max_bytes)
        _export.save(path, _core.export_position(self.position, options))


def solve(position: str, *, misere: bool | None = None, timeout: float = TIMEOUT) -> Solution:
    """Solves a position such as "chomp 4x7" or "kayles 9 + *2".

    With `misere` the last mover loses, which by default is so only in Notakto. Each answer may take
    `timeout` seconds.
    """
    return Solution(_core.Position(position, misere, timeout))


def node_kayles(graph: Any, *, misere: bool = False, timeout: float = TIMEOUT) -> Solution:
    """Solves Node Kayles on a NetworkX graph. Each move is the node that it takes."""
    if graph.is_directed():
        raise BadInputError("Node Kayles is played on a graph with no directions: use graph.to_undirected()")
    numbers = {node: number for number, node in enumerate(graph)}
    edges = {tuple(sorted((numbers[first], numbers[second]))) for first, second in graph.edges()}
    items = [*map(str, numbers.values()), *(f"{a}-{b}" for a, b in sorted(edges) if a != b)]
    text = f"node-kayles {','.join(items)}" if items else "0"
    return Solution(_core.Position(text, misere, timeout), list(graph))


def games() -> list[Listing]:
    """The built-in games."""
    return [Listing(*game) for game in _core.games()]
