"""The opponent."""

import random

from .data import _HAS_ADVICE, IS_MISERE
from .entries import _ENTRY_DRAWN, _ENTRY_LOST, _ENTRY_WON
from .takes import _options
from .wholes import _entry

# ---- Playing.

# The levels. BEGINNER + n is strength n, on a dial from 0 to 10. Strength 2 moves at random but takes a
# win at once, and each step up makes one more move in 8 a best one.
EASY, MEDIUM, HARD, PERFECT, BEGINNER = range(5)
_STRENGTHS = (4, 7, 9, 10, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10)

# What `outcome` gives, for the player to move.
LOST, WON, DRAWN = "P", "N", "D"

_DRAW_WORTH = 1 << 27
_WIN_AT_ONCE = 4 * _DRAW_WORTH + 3


def moves(position: int) -> "list[int]":
    """The options: the position that each move leaves."""
    return list(_options(position))


def is_over(position: int) -> bool:
    return not any(True for _ in _options(position))


def _grade(entry: "int | None") -> int:
    """Twice the worth of a move to a position of this entry, and 1 more if the toy may make it."""
    if entry is None:
        return 0
    half, kind = entry >> 2, entry & 3
    if kind == _ENTRY_WON:
        return 2 * (1 + half) + 1
    if kind == _ENTRY_DRAWN:
        return 2 * _DRAW_WORTH + (half == 0)
    return 2 * (2 * _DRAW_WORTH - half) + (kind == _ENTRY_LOST)


def _proved(entry: "int | None", best: int) -> str:
    """The outcome of a position of this entry, if a move of this grade is sure to be its best."""
    own = _grade(entry)
    # Where the toy may move, the human is to move next, and a hint need not keep to the strategy.
    may_play = (best | own) & 1
    if best // 2 > _DRAW_WORTH and may_play:
        return WON
    if best // 2 == own // 2 == _DRAW_WORTH and may_play:
        return DRAWN
    if own // 2 > _DRAW_WORTH:
        return LOST
    raise LookupError("the table does not cover this position")


def _is_last_stand(left: int) -> bool:
    """Whether a move that leaves this wins at once."""
    if not IS_MISERE:
        return is_over(left)
    return not is_over(left) and all(is_over(option) for option in _options(left))


def _move_grade(left: int) -> int:
    return _WIN_AT_ONCE if _is_last_stand(left) else _grade(_entry(left))


def _resistance(left: int) -> int:
    """How well a lost toy resists by leaving this: by its replies, unless one wins at once."""
    replies = 0
    for option in _options(left):
        if _is_last_stand(option):
            return 0
        replies += 1
    return replies


def _best(position: int) -> "tuple[str, list[int]]":
    """The outcome, and the options that the table rates highest."""
    options = moves(position)
    if not options:
        return WON if IS_MISERE else LOST, []
    if IS_MISERE:
        options = _going_on(options)
    grades = [_move_grade(option) for option in options]
    best = max(grades)
    return _proved(_entry(position), best), [it for it, grade in zip(options, grades) if grade == best]


def _going_on(options: "list[int]") -> "list[int]":
    """Without the last moves, which in misere play lose at once, if there are others."""
    return [option for option in options if not is_over(option)] or options


def _any(options: "list[int]") -> "int | None":
    return options[random.getrandbits(24) % len(options)] if options else None


def reply(position: int, level: int = PERFECT) -> "int | None":
    """The option that the opponent moves to; None if the game is over.

    It chooses at random among equally good moves. It raises LookupError in a position that the table lacks.
    """
    eighth, strength = random.getrandbits(3), _STRENGTHS[level]
    if eighth + 2 >= strength:
        options = _going_on(moves(position)) if IS_MISERE else moves(position)
        takes_a_win = eighth // 4 < strength
        return _any([option for option in options if _is_last_stand(option) == takes_a_win] or options)
    result, options = _best(position)
    if result == LOST and options and not _HAS_ADVICE:
        # To count the replies to every move would take the square of their number.
        sample = options[random.getrandbits(16) % (1 + len(options) // 16) :: 1 + len(options) // 16]
        replies = [_resistance(option) for option in sample]
        options = [option for option, count in zip(sample, replies) if count == max(replies)]
    return _any(options)


def _first_options(position: int) -> "list[int]":
    return [option for _, option in zip(range(32), _options(position))]


def short_sighted(position: int, level: int, last_moves: int) -> int:
    """The level to reply at: `level` once no more than `last_moves` are left, and random play before that.

    It counts them by playing on, each time to the option with the most replies.
    """
    for _ in range(last_moves + 1):
        if is_over(position):
            return level
        position = max(_first_options(position), key=lambda option: len(_first_options(option)))
    return level if _STRENGTHS[level] <= 2 else BEGINNER + 2


def hint(position: int) -> "int | None":
    """A best option, and the same one each time; None if the game is over."""
    options = _best(position)[1]
    return options[0] if options else None


def outcome(position: int) -> str:
    """WON, LOST or DRAWN for the player to move."""
    return _best(position)[0]
