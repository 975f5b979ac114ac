"""Checks a game's `canonical`: each position's value must follow from those of its own options."""

from collections.abc import Callable
from typing import Any

from . import _core
from ._errors import CanonicalError
from ._values import Question, ask, by_options

ALL_UP_TO = 20_000
"""So many real positions are all checked, which proves a small game right."""
SAMPLED = 2_000
"""Past those, about so many of the positions that a question has met."""


class CanonicalCheck:
    def __init__(self, graph: _core.Graph, canonical: Callable[[Any], Any]) -> None:
        self._graph, self._canonical = graph, canonical
        self._passed: dict[Question, int] = {}
        """The positions that have had their turn, in the order in which they were met."""
        self._fault: dict[Question, str] = {}

    def run(self, question: Question, asked: Any) -> None:
        graph, passed = self._graph, self._passed.get(question, 0)
        if question in self._fault:
            raise CanonicalError(self._fault[question])
        # To check a position meets its options, which then have their turn too.
        while passed < min(graph.count(), ALL_UP_TO):
            end = min(graph.count(), ALL_UP_TO)
            self._check(question, graph.replaced(passed, end, 1))
            self._passed[question] = passed = end
        met = graph.count()
        if met > ALL_UP_TO:
            self._check(question, [asked, *graph.replaced(passed, met, 1 + (met - passed) // SAMPLED)])
            self._passed[question] = graph.count()

    def _check(self, question: Question, positions: list[Any]) -> None:
        for position in positions:
            if isinstance(position, _core.Sum):
                continue
            given, real = ask(self._graph, question, position), by_options(self._graph, question, position)
            if given != real:
                self._fault[question] = (
                    f"canonical is wrong: {position!r} has the form {self._canonical(position)!r}, whose "
                    f"{question[0]} is {given}, but its own options make it {real}"
                )
                raise CanonicalError(self._fault[question])
