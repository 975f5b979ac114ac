"""A game from one function."""

import operator
import os
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import partial
from graphlib import CycleError, TopologicalSorter
from typing import Any, overload

from . import _core, _export, _pictures
from ._canonical import CanonicalCheck
from ._errors import BadInputError, OutOfReachError
from ._tables import Grid, Kind, Outcome, Spectrum, Table, check_kind, tabulate
from ._values import Question, ask

Rule = Callable[[Any], Iterable[Any]]

MOST_DRAWN = 200


@dataclass(frozen=True)
class Counterexample:
    """A position at which a formula is wrong."""

    position: Any
    formula: Any
    """What the formula gives."""
    actual: Any
    """What the rule gives, in the same terms."""


class Game:
    """An impartial game, solved as you ask about it.

    `rule` gives a position's options: the positions that one move can leave. A position is any
    hashable value, and may repeat. An option may be a `Sum` of independent parts, and so may a position
    that you ask about. A directed NetworkX graph, or a dict of lists, also serves as the rule.

    `canonical` gives one form for positions that play alike, such as mirror images, so that only those
    are solved. It is checked against the rule. Past `max_positions` there is an `OutOfReachError`.

    The player who moves last wins, or with `misere=True` loses.
    """

    def __init__(
        self,
        rule: Rule | Any,
        *,
        canonical: Callable[[Any], Any] | None = None,
        max_positions: int = 5_000_000,
    ) -> None:
        self._graph = _core.Graph(_as_function(rule), canonical, max_positions)
        self._check = CanonicalCheck(self._graph, canonical) if canonical else None

    def _ask(self, question: Question, position: Any) -> Any:
        answer = ask(self._graph, question, position)
        if self._check:
            self._check.run(question, position)
        return answer

    def options(self, position: Any) -> list[Any]:
        """What each move leaves."""
        return self._graph.options(position)

    def nimber(self, position: Any) -> int | None:
        """The value in normal play. With cycles it is Smith's value, or None if that is infinite."""
        nimber: int | None = self._ask(("nimber", False), position)
        return nimber

    def outcome(self, position: Any, *, misere: bool = False) -> Outcome:
        """Gives "N" if the player to move wins, "P" if that player loses, and "D" for a draw."""
        outcome: Outcome = self._ask(("outcome", misere), position)
        return outcome

    def remoteness(self, position: Any, *, misere: bool = False) -> int | None:
        """The moves that play lasts if the winner hurries and the loser holds out; None in a draw."""
        moves: int | None = self._ask(("remoteness", misere), position)
        return moves

    def winning_moves(self, position: Any, *, misere: bool = False) -> list[Any]:
        """The options that are lost. With cycles the soonest win comes first, since others may go round."""
        options = dict.fromkeys(self.options(position))
        lost = [option for option in options if self.outcome(option, misere=misere) == "P"]
        if len(lost) > 1 and self._graph.has_cycles():
            lost.sort(key=lambda option: self.remoteness(option, misere=misere) or 0)
        return lost

    def lost_positions(self, positions: Iterable[Any], *, misere: bool = False) -> list[Any]:
        """Those that the player to move loses. For all that a start reaches, give `reachable(start)`."""
        return [position for position in positions if self.outcome(position, misere=misere) == "P"]

    @overload
    def table(self, rows: Iterable[Any], *, of: Kind = ..., misere: bool = ...) -> Table: ...
    @overload
    def table(
        self, rows: Iterable[Any], columns: Iterable[Any], *, of: Kind = ..., misere: bool = ...
    ) -> Grid: ...
    def table(
        self,
        rows: Iterable[Any],
        columns: Iterable[Any] | None = None,
        *,
        of: Kind | None = None,
        misere: bool = False,
    ) -> Table | Grid:
        """A value for each position; or with columns, for each pair `(row, column)`.

        It is the nimber, or in misère play the outcome, unless `of` names another.
        """
        return tabulate(partial(self._ask, _question(of, misere)), rows, columns)

    def check(
        self,
        formula: Callable[[Any], Any],
        positions: Iterable[Any],
        *,
        of: Kind | None = None,
        misere: bool = False,
    ) -> Counterexample | None:
        """The first position at which a formula is wrong; None if there is none.

        The formula gives the nimber; or "N", "P" or "D"; or whether the player to move wins, as a bool.
        """
        for position in positions:
            guess = formula(position)
            # NumPy's bool is not Python's.
            is_bool = type(guess).__name__ in ("bool", "bool_") and of in (None, "outcome")
            kind = of or ("outcome" if is_bool or isinstance(guess, str) else "nimber")
            actual = self._ask(_question(kind, misere), position)
            if is_bool:
                actual = actual == "N"
            if guess != actual:
                return Counterexample(position, guess, actual)
        return None

    def _walk(self, start: Any, *, in_parts: bool) -> Iterator[tuple[Any, list[Any]]]:
        queue = list(dict.fromkeys(_parts(start) if in_parts else [start]))
        seen = set(queue)
        for position in queue:
            options = self.options(position)
            yield position, options
            for option in options:
                for met in _parts(option) if in_parts else [option]:
                    if met not in seen:
                        seen.add(met)
                        queue.append(met)

    def reachable(self, start: Any) -> list[Any]:
        """The start, and each position that play reaches from it. Of a sum, it has the parts."""
        return [position for position, _ in self._walk(start, in_parts=True)]

    def spectrum(self, start: Any) -> Spectrum:
        """The nimbers of the `reachable` positions, in a game that ends."""
        graph = dict(self._walk(start, in_parts=True))
        lengths: dict[Any, int] = {}
        try:
            needed = {it: [part for option in graph[it] for part in _parts(option)] for it in graph}
            for position in TopologicalSorter(needed).static_order():
                after = (sum(lengths[part] for part in _parts(option)) for option in graph[position])
                lengths[position] = 1 + max(after, default=-1)
        except CycleError:
            raise BadInputError("play can go on for ever, and the spectrum is of games that end") from None
        solved = [(length, self.nimber(position) or 0, position) for position, length in lengths.items()]
        counts = [0] * (1 + max((nimber for _, nimber, _ in solved), default=-1))
        records, growth = {}, [0] * (1 + max(lengths.values(), default=-1))
        for length, nimber, position in sorted(solved, key=operator.itemgetter(0), reverse=True):
            counts[nimber] += 1
            records[nimber], growth[length] = (length, position), max(growth[length], nimber)
        return Spectrum(counts, [records.get(nimber, (0, None)) for nimber in range(len(counts))], growth)

    def picture(self, start: Any, *, of: Kind | None = None, misere: bool = False) -> _pictures.Picture:
        """The graph of a game of up to 200 positions, with each one's value as in `table`."""
        graph, depths = {}, {start: 0}
        for position, options in self._walk(start, in_parts=False):
            graph[position] = options
            depths |= {option: depths[position] + 1 for option in options if option not in depths}
            if len(depths) > MOST_DRAWN:
                raise OutOfReachError(f"a picture has at most {MOST_DRAWN} positions")
        values = {position: self._ask(_question(of, misere), position) for position in graph}
        if not self._graph.has_cycles():
            # By the longest way to each, every arrow points down.
            for position in reversed(list(TopologicalSorter(graph).static_order())):
                depths |= {it: max(depths[it], depths[position] + 1) for it in graph[position]}
        return _pictures.of_graph(graph, values, depths)

    def export(
        self,
        start: Any,
        path: str | os.PathLike[str],
        *,
        format: _export.Format | None = None,
        name: str | None = None,
        misere: bool = False,
        strategy: _export.Strategy | None = None,
        remoteness: bool = False,
        max_bytes: int | None = None,
    ) -> None:
        """Writes a table and an opponent for a toy, with the options of `grundy export`.

        A MicroPython module plays by your rule, which its `use` takes. A C header needs positions that
        are integers, and has every move in its data. The format and the name default to the file's.
        """
        settings = _export.options(path, format, name, misere, strategy, remoteness, max_bytes)
        graph = {}
        for position, options in self._walk(start, in_parts=False):
            if isinstance(position, _core.Sum):
                raise BadInputError("a game with a Sum cannot be exported; list the parts in one position")
            graph[position] = options
        write = _export.for_function if settings.format == "micropython" else _export.for_integers
        _export.save(path, write(graph, settings))


def _question(of: Kind | None, misere: bool) -> Question:
    of = of or ("outcome" if misere else "nimber")
    check_kind(of)
    if of == "nimber" and misere:
        raise BadInputError("misère play has no nimbers: ask for the outcome or the remoteness")
    return of, misere


def _parts(position: Any) -> list[Any]:
    return [it for part in position for it in _parts(part)] if isinstance(position, _core.Sum) else [position]


def _as_function(rule: Any) -> Rule:
    if hasattr(rule, "is_directed"):
        if not rule.is_directed():
            raise BadInputError(
                "a game's graph must be directed; for moves both ways use graph.to_directed(), or see node_kayles"
            )
        successors: Rule = rule.successors
        return successors
    if isinstance(rule, Mapping):
        ends = {part for options in rule.values() for option in options for part in _parts(option)}
        return lambda position: [] if position in ends and position not in rule else rule[position]
    if not callable(rule):
        raise TypeError(
            f"the rule must be a function, a dict or a directed graph, and not {type(rule).__name__}"
        )
    function: Rule = rule
    return function
