"""Plain solvers to check against."""

from functools import cache
from itertools import count


def mex(values):
    return next(number for number in count() if number not in values)


def nimbers(rule):
    @cache
    def nimber(position):
        return mex({nimber(option) for option in rule(position)})

    return nimber


def by_rounds(graph, misere):
    """Each position's outcome and remoteness, in a dict of options that may have cycles."""
    known = {it: ("N" if misere else "P", 0) for it in graph if not graph[it]}
    for moves in range(1, len(graph) + 1):
        outcomes = {it: [known.get(to, "D")[0] for to in graph[it]] for it in graph if it not in known}
        known |= {it: ("N", moves) for it in outcomes if "P" in outcomes[it]}
        known |= {it: ("P", moves) for it in outcomes if set(outcomes[it]) == {"N"}}
    return {it: known.get(it, ("D", None)) for it in graph}


def chomp(rows):
    bites = [(row, column) for row, length in enumerate(rows) for column in range(length)]
    return [rows[:row] + tuple(min(length, column) for length in rows[row:]) for row, column in bites[1:]]


def wythoff(heaps):
    a, b = heaps
    both = [(a - take, b - take) for take in range(1, min(heaps) + 1)]
    return [(left, b) for left in range(a)] + [(a, left) for left in range(b)] + both


def kayles(rows):
    """On a sorted tuple of rows."""
    return [
        tuple(sorted(filter(None, (*rows[:place], left, row - take - left, *rows[place + 1 :]))))
        for place, row in enumerate(rows)
        for take in (1, 2)
        for left in range(row - take + 1)
    ]


def halves(coins):
    return [coins - take for take in range(1, coins // 2 + 1)]


def reached(rule, start):
    graph, queue = {}, [start]
    for position in queue:
        if position not in graph:
            graph[position] = rule(position)
            queue += graph[position]
    return graph
