"""The games, written plainly. A position is a tuple of what stands on each place."""

from collections import defaultdict
from itertools import groupby


def replaced(position, place, number):
    return (*position[:place], number, *position[place + 1 :])


def without(position, cells):
    return tuple(0 if cell in cells else there for cell, there in enumerate(position))


def subtraction(takes):
    return lambda heaps: [
        replaced(heaps, place, heap - take) for place, heap in enumerate(heaps) for take in takes if take <= heap
    ]


nim = subtraction(range(1, 1000))


def wythoff(heaps):
    return nim(heaps) + [(heaps[0] - take, heaps[1] - take) for take in range(1, min(heaps) + 1)]


def chomp(rows):
    bites = [(row, column) for row, length in enumerate(rows) for column in range(length)]
    return [rows[:row] + tuple(min(length, column) for length in rows[row:]) for row, column in bites[1:]]


def cram(columns):
    def options(cells):
        across = [(cell, cell + 1) for cell in range(len(cells)) if (cell + 1) % columns]
        down = [(cell, cell + columns) for cell in range(len(cells) - columns)]
        return [without(cells, pair) for pair in across + down if all(cells[cell] for cell in pair)]

    return options


def octal(digits):
    def options(pins):
        for stands, group in groupby(range(len(pins)), pins.__getitem__):
            row = list(group) if stands else []
            for take, digit in enumerate(map(int, digits), 1):
                for before in range(len(row) - take + 1):
                    heaps_left = (before > 0) + (before + take < len(row))
                    if digit >> heaps_left & 1:
                        yield without(pins, row[before : before + take])

    return lambda pins: list(options(pins))


def node_kayles(edges):
    def closed(vertex):
        return {vertex} | {end for edge in edges if vertex in edge for end in edge}

    return lambda vertices: [without(vertices, closed(it)) for it, is_left in enumerate(vertices) if is_left]


def notakto(cells):
    lines = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]

    def is_live(board):
        return all(any(cells[9 * board + cell] for cell in line) for line in lines)

    return [without(cells, [cell]) for cell, is_free in enumerate(cells) if is_free and is_live(cell // 9)]


def tokens(arcs):
    return lambda vertices: [
        replaced(vertices, place, end) for place, vertex in enumerate(vertices) for at, end in arcs if at == vertex
    ]


def solve(rules, start, is_misere):
    """Each position's options, and the outcome and remoteness of each: ("D", None) if it is drawn."""
    options, parents, unseen = {}, defaultdict(list), [start]
    while unseen:
        position = unseen.pop()
        if position not in options:
            options[position] = rules(position)
            unseen += options[position]
            for option in options[position]:
                parents[option].append(position)
    results = {it: ("N" if is_misere else "P", 0) for it in options if not options[it]}
    unsettled, queue = {it: len(options[it]) for it in options}, list(results)
    for position in queue:
        outcome, remoteness = results[position]
        for parent in parents[position]:
            unsettled[parent] -= 1
            if parent not in results and (outcome == "P" or unsettled[parent] == 0):
                results[parent] = ("N" if outcome == "P" else "P", remoteness + 1)
                queue.append(parent)
    return options, {it: results.get(it, ("D", None)) for it in options}
