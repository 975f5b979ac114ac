"""Each kind of value of a position, and how it follows from those of its options."""

from itertools import count
from typing import Any

from . import _core
from ._tables import Kind

Question = tuple[Kind, bool]
"""What is asked, and whether in misère play."""


def ask(graph: _core.Graph, question: Question, position: Any) -> Any:
    kind, is_misere = question
    if kind == "nimber":
        return graph.nimber(position)
    if kind == "remoteness":
        return graph.remoteness(position, is_misere)
    if is_misere:
        moves = graph.remoteness(position, True)
        return "D" if moves is None else "P" if moves % 2 else "N"
    nimber = graph.nimber(position)
    if nimber is not None:
        return "N" if nimber else "P"
    return "N" if any(graph.nimber(option) == 0 for option in graph.options(position)) else "D"


def by_options(graph: _core.Graph, question: Question, position: Any) -> Any:
    """What the values of a position's options make its own."""
    kind, is_misere = question
    options = graph.options(position)
    values = {ask(graph, question, option) for option in options}
    if kind == "nimber":
        mex = next(nimber for nimber in count() if nimber not in values)
        infinite = (option for option in options if None in values and graph.nimber(option) is None)
        # By Smith's rule, a move to an infinite value must have an answer that comes back to this one.
        return mex if all(mex in map(graph.nimber, graph.options(it)) for it in infinite) else None
    if kind == "outcome":
        return "N" if "P" in values or (is_misere and not values) else "D" if "D" in values else "P"
    lost = [moves for moves in values if moves is not None and moves % 2 == is_misere]
    return 1 + min(lost) if lost else None if None in values else 1 + max(values, default=-1)
