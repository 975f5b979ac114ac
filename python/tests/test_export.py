"""Exported files of a game in Python."""

import inspect
import subprocess

import oracle
import pytest

import grundy
from grundy import Game


def ring(position):
    """It has cycles, and positions of each kind."""
    name, cells, count = position
    return (
        [(name, cells ^ {cell}, count) for cell in cells]
        + [(name, cells, (count + 700) % 2100 - 700 * (count == 0))] * (len(cells) % 3 == 1 and count >= 0)
        + [("é" if name is None else None, cells, count)] * (count < 0)
    )


def output(*command, folder):
    return subprocess.run(command, cwd=folder, check=True, stdout=subprocess.PIPE, text=True).stdout


@pytest.mark.parametrize("misere", [False, True])
@pytest.mark.parametrize(
    ("rule", "start"),
    [(oracle.halves, 300), (oracle.chomp, (5, 5, 4)), (ring, (None, frozenset(range(4)), 700))],
)
def test_micropython_plays_by_the_same_function(tmp_path, rule, start, misere):
    Game(rule).export(start, tmp_path / "table.py", misere=misere)
    known = oracle.by_rounds(oracle.reached(rule, start), misere)
    outcomes = {position: outcome for position, (outcome, _) in known.items()}
    (tmp_path / "main.py").write_text(
        f"""import table
{inspect.getsource(rule)}
table.use({rule.__name__})
outcomes = {outcomes!r}
assert table.START == {start!r}
for position, outcome in outcomes.items():
    assert table.outcome(position) == outcome
    if table.moves(position):
        assert outcomes[table.reply(position, table.PERFECT)] == {{"N": "P", "P": "N", "D": "D"}}[outcome]
try:
    table.use(lambda position: {rule.__name__}(position)[1:])
except ValueError as error:
    print(error)
"""
    )
    assert output("micropython", "main.py", folder=tmp_path) == "the table was made for other rules\n"


@pytest.mark.parametrize("scale", [1, 2**40 + 1])
def test_c_plays_on_the_same_integers(tmp_path, scale):
    Game(lambda n: [scale * left for left in oracle.halves(n // scale)]).export(
        100 * scale, tmp_path / "coins.h"
    )
    (tmp_path / "main.c").write_text(
        f"""#include "coins.h"
#include <stdio.h>
int main(void) {{
    uint32_t seed = 0;
    for (coins_position n = coins_start(); n > {scale}; n -= {scale}) {{
        printf("%d %d\\n", coins_count_moves(n), (int)(coins_play(n, coins_reply(n, COINS_PERFECT, &seed)) / {scale}));
    }}
}}
"""
    )
    flags = (
        "-std=c99 -Wall -Wextra -Wconversion -Werror -fsanitize=address,undefined -fno-sanitize-recover=all"
    )
    output("cc", *flags.split(), "main.c", folder=tmp_path)
    nimber = oracle.nimbers(oracle.halves)
    for coins, line in zip(range(100, 1, -1), output("./a.out", folder=tmp_path).splitlines(), strict=True):
        moves, left = map(int, line.split())
        assert (
            moves == coins // 2
            and left in oracle.halves(coins)
            and (nimber(left) == 0) == (nimber(coins) != 0)
        )


def test_a_built_in_game(tmp_path):
    grundy.solve("chomp 3x4").export(tmp_path / "bar.h", format="arduino")
    assert "int bar_reply(" in (tmp_path / "bar.h").read_text()


def test_refusals_write_nothing(tmp_path):
    path = tmp_path / "rules.py"
    for game, start, options, cause in [
        (Game(oracle.chomp), (2, 2), {"format": "c"}, "must be an integer"),
        (Game(lambda n: []), 0.5, {}, "not float"),
        (Game(lambda n: []), "x" * 200, {}, "at most 128"),
        (Game(lambda n: [grundy.Sum()]), 1, {}, "Sum"),
        (Game(oracle.halves), 99, {"max_bytes": 9}, "needs"),
        (Game(oracle.halves), 9, {"format": "rust"}, "format"),
    ]:
        with pytest.raises(grundy.Error, match=cause):
            game.export(start, path, **options)
    assert not path.exists()
    path.write_text("def rule(): ...")
    with pytest.raises(FileExistsError):
        Game(oracle.halves).export(9, path)
