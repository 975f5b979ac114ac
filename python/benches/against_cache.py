"""Times `grundy.Game` beside a mex on `functools.cache`, each in a process of its own."""

import resource
import subprocess
import sys
import time
from collections.abc import Callable
from functools import cache
from typing import Any

import grundy

Rule = Callable[[Any], list[Any]]

GAMES: dict[str, tuple[Rule, Any]] = {
    "Take 1, 3, 4, 7 or 12 from a million": (
        lambda n: [n - k for k in (1, 3, 4, 7, 12) if k <= n],
        1_000_000,
    ),
    "A knight on 1000x1000": (
        lambda at: [
            (at[0] - a, at[1] - b) for a, b in ((1, 2), (2, 1), (1, 0), (0, 1)) if a <= at[0] and b <= at[1]
        ],
        (999, 999),
    ),
    "Wythoff's game on 200x200": (
        lambda at: (
            [(a, at[1]) for a in range(at[0])]
            + [(at[0], b) for b in range(at[1])]
            + [(at[0] - k, at[1] - k) for k in range(1, min(at) + 1)]
        ),
        (199, 199),
    ),
}


def by_cache(rule: Rule, start: Any) -> int:
    """The stack puts each position after its options, so the cached function never goes deep."""
    listed: dict[Any, list[Any]] = {}

    @cache
    def nimber(position: Any) -> int:
        seen, mex = {nimber(option) for option in listed.pop(position)}, 0
        while mex in seen:
            mex += 1
        return mex

    met, listed[start] = {start}, rule(start)
    stack = [(start, iter(listed[start]))]
    while stack:
        _, options = stack[-1]
        for option in options:
            if option not in met:
                met.add(option)
                listed[option] = rule(option)
                stack.append((option, iter(listed[option])))
                break
        else:
            nimber(stack.pop()[0])
    return nimber(start)


def measure(way: str, name: str) -> None:
    rule, position = GAMES[name]
    start = time.perf_counter()
    nimber = by_cache(rule, position) if way == "cache" else grundy.Game(rule).nimber(position)
    print(nimber, time.perf_counter() - start, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024)


def compare(name: str) -> None:
    runs = (subprocess.check_output([sys.executable, __file__, way, name]) for way in ("cache", "grundy"))
    theirs, ours = ([float(word) for word in output.split()] for output in runs)
    assert theirs[0] == ours[0]
    print(f"{name}: {theirs[1] / ours[1]:.1f} times as fast, in {ours[2]:.0f} MB against {theirs[2]:.0f}")


if __name__ == "__main__":
    if len(sys.argv) == 3:
        measure(*sys.argv[1:])
    else:
        for game in GAMES:
            compare(game)
