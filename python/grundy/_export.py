"""Writes a solved game as a file for a toy."""

import os
import re
from collections.abc import Callable, Hashable
from importlib.resources import files
from numbers import Integral
from pathlib import Path
from typing import Any, Literal, NamedTuple

from . import _core, _toy
from ._errors import BadInputError, OutOfReachError

Format = Literal["c", "arduino", "micropython"]
Strategy = Literal["first", "second", "either"]


class Options(NamedTuple):
    name: str
    format: str
    misere: bool
    strategy: str | None
    remoteness: bool
    max_bytes: int | None
    made_by: str


def options(
    path: str | os.PathLike[str],
    form: Format | None,
    name: str | None,
    misere: bool,
    strategy: Strategy | None,
    remoteness: bool,
    max_bytes: int | None,
) -> Options:
    """The file's name gives the defaults."""
    path = Path(path)
    form = form or ("micropython" if path.suffix == ".py" else "c")
    name = name or re.sub(r"\W", "_", path.stem)
    return Options(
        name, form, misere, strategy, remoteness, max_bytes, "export, of the Python package grundy"
    )


def save(path: str | os.PathLike[str], text: str) -> None:
    """It does not write over a file of the user's own, such as the one that has the rule."""
    path = Path(path)
    if path.is_file() and path.stat().st_size and b"written by grundy" not in path.read_bytes()[:300]:
        raise FileExistsError(f"{path} is not an exported file; choose another name, or delete it")
    path.write_text(text, encoding="utf-8")


def _source(position: Any) -> str:
    """Python that gives the position. It refuses any that the exported module could not pack."""
    kind = type(position)
    if kind in (tuple, frozenset):
        items = "".join(f"{_source(item)}, " for item in position)
        return f"({items})" if kind is tuple else f"frozenset(({items}))"
    if kind is int and position.bit_length() > 1000:
        raise OutOfReachError("an exported position has at most 128 bytes")
    if kind in (int, bool, str, type(None)):
        return ascii(position)
    advice = "; list the parts in one position" if kind is _core.Sum else ""
    raise BadInputError(
        f"an exported position is made of int, str, None, tuple and frozenset, and not {kind.__name__}{advice}"
    )


def for_function(graph: dict[Hashable, list[Any]], settings: Options) -> str:
    """The graph's first position is the start."""
    start, *_ = map(_source, graph)
    indices = {position: index for index, position in enumerate(graph)}
    packed = [(_toy._packed(it), [indices[option] for option in graph[it]]) for it in graph]
    rule: Callable[[Any], list[Any]] = graph.__getitem__
    code = (files(__package__) / "_toy.py").read_text(encoding="utf-8").partition("_FINGERPRINT = 0\n")[2]
    constants = f"START = {start}\n_FINGERPRINT = {_toy._fingerprint(rule, next(iter(graph)))}\n"
    return _core.export_for_function(packed, constants + code, settings)


def for_integers(graph: dict[Any, list[Any]], settings: Options) -> str:
    for position in graph:
        if not isinstance(position, Integral) or not 0 <= int(position) < 2**64:
            raise BadInputError(
                f"for C, a position must be an integer from 0 to 2**64 - 1, and not {position!r}"
            )
    return _core.export_for_integers(list(graph.items()), settings)
