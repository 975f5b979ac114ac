"""The built-in games. Expected values are the oracle's, or from Winning Ways and Plambeck and Siegel."""

import multiprocessing
import threading

import oracle
import pytest

import grundy


def test_a_position():
    solution, nimber = grundy.solve("chomp 4x7"), oracle.nimbers(oracle.chomp)
    assert (solution.nimber, solution.outcome) == (nimber((7,) * 4), "N")
    assert solution.moves == [solution.move] == [("bite at row 3, column 4", "chomp 7,7,3,3")]
    assert len(solution.options) == 27
    assert [move.to for move in grundy.solve("nim 3 5 7").moves] == ["nim 2 5 7", "nim 3 4 7", "nim 3 5 6"]
    assert grundy.solve("nim 1 1").moves == []


def test_misere_play_and_remoteness():
    for misere in False, True:
        for rows, own in oracle.by_rounds(oracle.reached(oracle.kayles, (9,)), misere).items():
            solution = grundy.solve("kayles 0 " + " ".join(map(str, rows)), misere=misere)
            assert (solution.outcome, solution.remoteness) == own
    assert grundy.solve("notakto .../.../...").misere
    assert grundy.table("nim", range(4), misere=True) == [1, 0, 2, 3]
    # A search could not reach this, so it takes the quotient.
    assert grundy.solve("octal:0.123 1000000 1000000", misere=True).outcome in "NP"


def test_a_draw():
    solution = grundy.solve("digraph:0-1,1-0 0")
    assert (solution.outcome, solution.nimber, solution.remoteness, solution.moves) == ("D", None, None, [])


def test_tables_periods_and_quotients():
    nimber = oracle.nimbers(oracle.wythoff)
    assert grundy.table("wythoff", range(9), range(7)) == [
        [nimber((a, b)) for b in range(7)] for a in range(9)
    ]
    assert grundy.table("chomp", [2], [2, 3]) == [[oracle.nimbers(oracle.chomp)((n, n)) for n in (2, 3)]]
    assert grundy.table("kayles", range(1, 12)) == [oracle.nimbers(oracle.kayles)((n,)) for n in range(1, 12)]
    analysis = grundy.analyze("kayles", 1000)
    assert (analysis.preperiod, analysis.period, analysis.max_nimber) == (71, 12, 8)
    assert grundy.quotient("octal:0.123", 100).order == 20


def test_each_game_has_an_example_that_is_solved():
    assert {grundy.solve(game.example).outcome for game in grundy.games()} >= {"N", "P"}


def test_refusals():
    with pytest.raises(ValueError, match="column 1: unknown game; did you mean `wythoff`"):
        grundy.solve("wythof 9 9")
    with pytest.raises(grundy.OutOfReachError, match="out of time"):
        grundy.solve("cram 7x9", timeout=0.1)
    with pytest.raises(grundy.OutOfReachError, match="at most"):
        grundy.table("kayles", range(10**12))
    with pytest.raises(grundy.BadInputError, match="not -1"):
        grundy.table("kayles", [-1])
    with pytest.raises(grundy.BadInputError, match="single heaps"):
        grundy.analyze("wythoff", 9)


def nimber_of(text):
    return grundy.solve(text).nimber


@pytest.mark.filterwarnings("ignore:.*fork")
def test_other_threads_and_forked_processes():
    solution, found = grundy.solve("cram 5x6"), []
    thread = threading.Thread(target=lambda: found.append(solution.nimber))
    thread.start()
    thread.join()
    with multiprocessing.get_context("fork").Pool(1) as pool:
        found += pool.map_async(nimber_of, ["cram 4x7"]).get(300)
    assert found == [2, 3]  # Lemoine and Viennot
