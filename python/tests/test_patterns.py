"""Tables, periods, formulas and pictures."""

from xml.etree import ElementTree

import oracle
import pytest

import grundy
from grundy import Game, Table


def period_of(values):
    period = Table(list(range(len(values))), values).period()
    return period and (period.preperiod, period.length, period.saltus)


def test_apparent_periods():
    assert period_of(grundy.table("kayles", range(300))) == (71, 12, 0)
    assert period_of(grundy.table("laskers-nim", range(60))) == (1, 4, 4)
    assert period_of(list("PNNPNNPNNP")) == (0, 3, 0)
    assert period_of([7] * 10) == (0, 1, 0)
    for values in [], [1], [0, 1, 0], grundy.table("grundys-game", range(500)), [n * n for n in range(50)]:
        assert period_of(values) is None
    assert "not proved" in repr(grundy.table("nim", range(9)).period())


def test_a_formula_gets_its_first_counterexample():
    game = Game(oracle.halves)
    assert game.check(lambda n: n // 2, range(100)) == grundy.Counterexample(3, 1, 0)
    assert game.check(lambda n: n & (n + 1) != 0, range(300)) is None
    assert game.check(lambda n: "N", range(2, 9)).position == 3
    assert game.lost_positions(range(1, 70)) == [1, 3, 7, 15, 31, 63]
    assert game.lost_positions(range(70), misere=True) == [2, 5, 11, 23, 47]


def test_the_spectrum():
    nimber = oracle.nimbers(oracle.chomp)
    nimbers = [nimber(rows) for rows in oracle.reached(oracle.chomp, (4, 4, 4))]
    ours, built_in = Game(oracle.chomp).spectrum((4, 4, 4)), grundy.solve("chomp 3x4").spectrum
    assert ours.counts == built_in.counts == [nimbers.count(it) for it in range(max(nimbers) + 1)]
    assert ours.growth == built_in.growth
    assert [length for length, _ in ours.records] == [length for length, _ in built_in.records]


def texts(shown):
    return [
        it.text for it in ElementTree.fromstring(shown._repr_svg_()).iter("{http://www.w3.org/2000/svg}text")
    ]


def test_pictures_are_svg_in_which_text_stays_text():
    name = '<b a="&">\0'
    assert texts(Game({name: ["end"]}).picture(name)) == ['<b a="&">?', "1", "end", "0"]
    assert texts(Game(oracle.halves).table([4, 6])) == ["4", "2", "6", "3"]
    assert texts(Game(oracle.wythoff).table([1], [1, 2])) == ["1", "1", "2", "2", "0"]
    assert texts(Game({0: [0]}).picture(0)) == ["0", "∞"]
    assert len(grundy.table("officers", range(20_000)).picture()) < 1 << 20
    with pytest.raises(grundy.OutOfReachError, match="200"):
        Game(oracle.halves).picture(300)
