"""Tables and graphs as SVG."""

from collections.abc import Sequence
from html import escape
from typing import Any

CELL = 30
MOST_LABELLED = 40
MOST_LINES = 200
LETTER = 7


class Picture(str):
    """The text of an SVG file, which a notebook shows."""

    __slots__ = ()

    def _repr_svg_(self) -> str:
        return str(self)


def _picture(width: float, height: float, shapes: list[str]) -> Picture:
    return Picture(
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" font-family="monospace" '
        f'font-size="11" text-anchor="middle"><rect width="100%" height="100%" fill="white"/>{"".join(shapes)}</svg>'
    )


def _label(item: Any, most: int = 24) -> str:
    text = "".join(letter if letter.isprintable() else "?" for letter in str(item)[: most + 1])
    return "∞" if item is None else text if len(text) <= most else text[: most - 1] + "…"


def _text(x: float, y: float, item: Any, colour: str = "black", most: int = 24) -> str:
    return f'<text x="{x}" y="{y + 4}" fill="{colour}">{escape(_label(item, most))}</text>'


def _colours(value: Any, largest: int) -> tuple[str, str]:
    """Those of a cell and of its text. What is lost stands out."""
    if value in (0, "P"):
        return "#b2182b", "white"
    if value in (None, "D"):
        return "#dddddd", "black"
    share = value / largest if isinstance(value, int) else 0
    return f"rgb({235 - int(140 * share)},{244 - int(80 * share)},{252 - int(30 * share)})", "black"


def _largest(values: Sequence[Any]) -> int:
    return max([1] + [value for value in values if isinstance(value, int)])


def _cell(x: float, y: float, size: float, value: Any, largest: int) -> str:
    fill, ink = _colours(value, largest)
    square = f'<rect x="{x}" y="{y}" width="{size}" height="{size}" fill="{fill}"/>'
    return square + _text(x + size / 2, y + size / 2, value, ink, 4) if size == CELL else square


def of_grid(rows: Sequence[Any], columns: Sequence[Any], cells: Sequence[Sequence[Any]]) -> Picture:
    rows, columns = rows[:MOST_LINES], columns[:MOST_LINES]
    shown = [line[:MOST_LINES] for line in cells[:MOST_LINES]]
    lines, largest = max(len(rows), len(columns)), _largest([value for line in shown for value in line])
    size = CELL if lines <= MOST_LABELLED else 800 // lines
    apart = -(-CELL // size)
    shapes = [
        _text(CELL / 2, CELL + (y + 0.5) * size, rows[y], "gray", 4) for y in range(0, len(rows), apart)
    ]
    for x in range(0, len(columns), apart):
        shapes.append(_text(CELL + (x + 0.5) * size, CELL / 2, columns[x], "gray", 4))
    for y, line in enumerate(shown):
        shapes += [_cell(CELL + x * size, CELL + y * size, size, it, largest) for x, it in enumerate(line)]
    return _picture(CELL + size * len(columns) + 10, CELL + size * len(rows) + 10, shapes)


def of_list(positions: Sequence[Any], values: Sequence[Any]) -> Picture:
    largest, shapes = _largest(values), []
    if len(values) > MOST_LINES:
        return _dots(positions, values, largest)
    for index, (position, value) in enumerate(zip(positions, values)):
        x, y = index % 20 * CELL, index // 20 * (CELL + 20)
        shapes += [_text(x + CELL / 2, y + 11, position, "gray", 4), _cell(x, y + 20, CELL, value, largest)]
    return _picture(CELL * min(len(values), 20), (CELL + 20) * -(-len(values) // 20), shapes)


def _dots(positions: Sequence[Any], values: Sequence[Any], largest: int) -> Picture:
    heights = (value if isinstance(value, int) else value == "N" for value in values)
    dots = {(400 * index // len(values), 150 * height // largest) for index, height in enumerate(heights)}
    path = "".join(f"M{60 + 2 * x} {310 - 2 * y}h2" for x, y in sorted(dots))
    axes = [
        _text(30, 310, 0),
        _text(30, 10, largest),
        _text(60, 330, positions[0]),
        _text(860, 330, positions[-1]),
    ]
    return _picture(900, 345, [f'<path d="{path}" stroke="#2166ac" stroke-width="2"/>', *axes])


def of_graph(options: dict[Any, list[Any]], values: dict[Any, Any], depths: dict[Any, int]) -> Picture:
    """Each position stands in the row of its depth, with an arrow to each option."""
    box = LETTER * max(len(_label(position)) for position in options) + 20
    rows = [[it for it in options if depths[it] == depth] for depth in sorted(set(depths.values()))]
    width, largest = (box + 20) * max(map(len, rows)) + 160, _largest(list(values.values()))
    places = {
        position: (width / 2 + (box + 20) * (x - (len(row) - 1) / 2), 30 + 80 * y)
        for y, row in enumerate(rows)
        for x, position in enumerate(row)
    }
    arrow = '<marker id="head" refX="8" refY="4" markerWidth="8" markerHeight="8" orient="auto">'
    shapes = [arrow + '<path d="M0 0L8 4L0 8z" fill="gray"/></marker>']
    for position, (x, y) in places.items():
        for to_x, to_y in (places[option] for option in dict.fromkeys(options[position])):
            # An arrow to any but the next row bends, to pass the boxes between.
            bend = 0 if to_y - y == 80 else min(150, box + abs(to_y - y) / 5) * (1 if to_y > y else -1)
            start, end = (y + 18, to_y - 18) if to_y > y else (y - 18, to_y + 18 if to_y < y else y - 18)
            middle = f"{(x + to_x) / 2 + bend * (to_y != y)} {(start + end) / 2 - 24 * (to_y == y)}"
            line = f"M{x} {start}Q{middle} {to_x + 12 * ((x, y) == (to_x, to_y))} {end}"
            shapes.append(f'<path d="{line}" fill="none" stroke="gray" marker-end="url(#head)"/>')
    for position, (x, y) in places.items():
        fill, ink = _colours(values[position], largest)
        shapes.append(
            f'<rect x="{x - box / 2}" y="{y - 18}" width="{box}" height="36" rx="8" fill="{fill}"/>'
        )
        shapes += [_text(x, y - 7, str(position), ink), _text(x, y + 8, values[position], ink)]
    return _picture(width, 80 * len(rows) - 20, shapes)
