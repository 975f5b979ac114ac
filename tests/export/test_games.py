"""Every position of each game, in each format, against the plain rules."""

import random

import pytest

import plain_rules as plain
from exported import Exported


def graph(game, arcs, *tokens):
    text = ",".join(f"{start}-{end}" for start, end in arcs)
    return f"{game}:{text} {' '.join(map(str, tokens))}", plain.tokens(arcs), tokens


def random_arcs(vertices, count):
    pairs = [(start, end) for start in range(vertices) for end in range(vertices)]
    return sorted({(vertices - 1, 0), *random.Random(1).sample(pairs, count)})


RING = [(vertex, (vertex + 1) % 11) for vertex in range(11)] + [(0, 4)]
GAMES = {
    "nim": ("nim 3 0 5 6", plain.nim, (3, 0, 5, 6)),
    "wythoff": ("wythoff 9 14", plain.wythoff, (9, 14)),
    "chomp": ("chomp 6,6,5,3", plain.chomp, (6, 6, 5, 3)),
    "cram": ("cram 3x4", plain.cram(4), (1,) * 12),
    "square cram": ("cram 3x3", plain.cram(3), (1,) * 9),
    "kayles": ("kayles 5 3", plain.octal("77"), (1, 1, 1, 1, 1, 0, 1, 1, 1)),
    "dawson": ("dawsons-chess 11", plain.octal("137"), (1,) * 11),
    "wide": ("octal:0.0000000067 40", plain.octal("0000000067"), (1,) * 40),
    "subtraction": ("subtract:1,3,4 20 7", plain.subtraction([1, 3, 4]), (20, 7)),
    "squares": ("subtract-a-square 300", plain.subtraction([it * it for it in range(1, 18)]), (300,)),
    "node kayles": (
        "node-kayles " + ",".join(f"{start}-{end}" for start, end in RING),
        plain.node_kayles(RING),
        (1,) * 11,
    ),
    "notakto": ("notakto .../.../...", plain.notakto, (1,) * 9),
    "dag": graph("dag", [(start, end) for start, end in random_arcs(20, 110) if start > end], 19, 17),
    "digraph": graph("digraph", random_arcs(24, 44), 23, 20),
}
CASES = [(game, ending) for game in GAMES for ending in ("--normal", "--misere")] + [
    ("chomp", "--remoteness"),
    ("chomp", "--strategy second"),
    ("cram", "--strategy either"),
    ("kayles", "--misere --strategy first"),
    ("wythoff", "--misere --remoteness"),
    ("nim", "--remoteness --strategy either"),
    ("digraph", "--strategy either"),
]


@pytest.mark.parametrize(("game", "options"), CASES)
def test_every_position(tmp_path, game, options):
    position, rules, start = GAMES[game]
    exported = Exported(tmp_path, position, options, rules, start)
    for way in "c", "c++", "cpython", "micropython":
        exported.check(way)
    # Where an `int` has 16 bits.
    exported.check("atmega328p", most=12)


def test_boards_by_their_misere_quotient(tmp_path):
    boards = ["x../.x./...", "xx./..x/...", ".x./x.x/.x."]
    start = tuple(int(cell == ".") for board in boards for cell in board.replace("/", ""))
    exported = Exported(tmp_path, "notakto " + " ".join(boards), "", plain.notakto, start)
    assert "_quotient_cell" in exported.write("micropython").read_text()
    exported.check("c", most=5000)
    exported.check("micropython", most=100)


def test_a_table_past_64_kib_on_an_avr(tmp_path):
    arcs = [(vertex, vertex // part) for vertex in range(1, 14_000) for part in (2, 3)]
    arcs = sorted(set(arcs))
    (tmp_path / "arcs.txt").write_text("".join(f"{start} {end}\n" for start, end in arcs))
    position = f"dag:@{tmp_path}/arcs.txt 13999 9001"
    exported = Exported(tmp_path, position, "", plain.tokens(arcs), (13999, 9001))
    assert "game_data_4[" in exported.write("arduino").read_text()
    exported.check("atmega2560", most=100)
