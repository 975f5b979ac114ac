"""The part of an exported module that joins its table to a rule. The export fills in the two constants."""

START: object = None
_FINGERPRINT = 0

# ---- The rules: your own, which `use` is given.

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable
    from typing import Any

_rule: "list[Callable[[Any], Iterable[Any]]]" = []


def _packed(position: "Any") -> bytes:
    """Bytes that no other position's begin with."""
    if isinstance(position, int):
        if 0 <= position < 200:
            return bytes([position])
        number = 2 * position if position >= 0 else -2 * position - 1
        length = (len(hex(number)) - 1) // 2
        return bytes([200, length]) + number.to_bytes(length, "little")
    if isinstance(position, str):
        return b"\xfb" + position.encode() + b"\xff"
    if isinstance(position, frozenset):
        return b"\xfc" + b"".join(sorted(_packed(item) for item in position)) + b"\xff"
    if position is None:
        return b"\xfd"
    return b"\xfe" + b"".join([_packed(item) for item in position]) + b"\xff"


def _form(position: "Any") -> int:
    return int.from_bytes(_packed(position), "little")


def _fingerprint(rule: "Callable[[Any], Iterable[Any]]", start: "Any") -> int:
    """A sum over the options in four lines of play, which does not depend on their order."""
    total = 0
    for _ in range(4):
        position = start
        for _ in range(16):
            options = {_form(option): option for option in rule(position)}
            total = (total * 48271 + sum(options) + 1) % 1073741789
            if not options:
                break
            position = options[sorted(options)[total % len(options)]]
    return total


def use(rule: "Callable[[Any], Iterable[Any]]") -> None:
    """Takes the function that gives a position's options, and tries it on a few lines of play."""
    if _fingerprint(rule, START) != _FINGERPRINT:
        raise ValueError("the table was made for other rules")
    _rule[:] = [rule]


def _options(position: "Any") -> "Iterable[Any]":
    if not _rule:
        raise RuntimeError("call use(rule) first")
    return _rule[0](position)
