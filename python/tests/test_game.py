"""A game from one function."""

import gc
import itertools
import random
import signal
import weakref
from collections import Counter

import networkx
import oracle
import pytest

import grundy
from grundy import Game, Sum


def kayles(row):
    return [Sum(left, row - take - left) for take in (1, 2) for left in range(row - take + 1)]


def test_the_rule_is_called_once_for_each_position():
    calls = Counter()
    game = Game(lambda n: calls.update([n]) or oracle.halves(n))
    assert game.table(range(201)) == [oracle.nimbers(oracle.halves)(n) for n in range(201)]
    assert game.winning_moves(200) == [127] and game.outcome(127) == "P"
    assert game.remoteness(200) == oracle.by_rounds(oracle.reached(oracle.halves, 200), False)[200][1]
    game.outcome(200, misere=True)
    assert set(calls.values()) == {1}


@pytest.mark.parametrize("seed", range(60))
def test_any_graph_with_cycles(seed):
    dice = random.Random(seed)
    graph = {it: dice.sample(range(12), dice.randrange(4)) for it in range(12)}
    game = Game(graph)
    beside_heap = oracle.by_rounds(
        {
            (it, heap): [(to, heap) for to in graph[it]] + [(it, left) for left in range(heap)]
            for it in graph
            for heap in range(5)
        },
        False,
    )
    for position in dice.sample(range(12), 12):
        # The value is the heap beside which the position is lost.
        lost_beside = [heap for heap in range(5) if beside_heap[position, heap][0] == "P"]
        assert game.nimber(position) == next(iter(lost_beside), None)
    pairs = {
        (a, b): [(to, b) for to in graph[a]] + [(a, to) for to in graph[b]] for a in graph for b in graph
    }
    for misere in False, True:
        known = oracle.by_rounds(graph, misere)
        for position, (outcome, moves) in known.items():
            assert game.outcome(position, misere=misere) == outcome
            assert game.remoteness(position, misere=misere) == moves
            wins = game.winning_moves(position, misere=misere)
            assert sorted(wins) == sorted(to for to in graph[position] if known[to][0] == "P")
        for pair, own in oracle.by_rounds(pairs, misere).items():
            assert (
                game.outcome(Sum(*pair), misere=misere),
                game.remoteness(Sum(*pair), misere=misere),
            ) == own


def test_the_first_winning_move_does_not_go_round():
    game = Game({"start": ["detour", "end"], "detour": ["start"]})
    assert game.winning_moves("start") == ["end", "detour"]


def test_moves_that_leave_a_sum():
    game, graph = Game(kayles), oracle.reached(oracle.kayles, (10,))
    assert game.nimber(70) == 6  # Guy and Smith's last exception
    assert game.nimber(Sum(1, Sum(Sum(), 2), 4)) == 1 ^ 2 ^ 1
    assert game.winning_moves(Sum(1, 2)) == [Sum(1, 0, 1), Sum(1, 1, 0)]
    for misere in False, True:
        for rows, own in oracle.by_rounds(graph, misere).items():
            assert (
                game.outcome(Sum(*rows), misere=misere),
                game.remoteness(Sum(*rows), misere=misere),
            ) == own


def test_depth_has_no_limit():
    game = Game(lambda n: [n - 1] if n else [])
    assert (game.nimber(300_001), game.remoteness(300_001)) == (1, 300_001)


def test_positions_with_equal_hashes_stay_apart():
    assert Game({-1: [-2], -2: []}).table([-1, -2]) == [1, 0]


def test_a_right_canonical_changes_nothing():
    game = Game(oracle.wythoff, canonical=lambda heaps: tuple(sorted(heaps)))
    nimber = oracle.nimbers(oracle.wythoff)
    assert game.table(range(12), range(12)) == [[nimber((a, b)) for b in range(12)] for a in range(12)]
    assert game.winning_moves((9, 4)) == [(7, 4)]
    assert (
        game.remoteness((7, 4), misere=True)
        == oracle.by_rounds(oracle.reached(oracle.wythoff, (7, 4)), True)[7, 4][1]
    )


@pytest.mark.parametrize(
    ("canonical", "start"),
    [(lambda n: n % 4, 9), (lambda n: 6 if n == 5 else n, 30), (lambda n: n - (n > 40_000), 60_000)],
)
def test_a_wrong_canonical_is_refused_each_time(canonical, start):
    game = Game(lambda n: [n - take for take in (1, 2) if take <= n], canonical=canonical)
    for _ in range(2):
        with pytest.raises(grundy.CanonicalError, match="canonical is wrong"):
            game.nimber(start)


def test_a_canonical_is_checked_for_each_kind_of_question():
    game = Game(lambda n: [n - take for take in (1, 2) if take <= n], canonical=lambda n: n % 3)
    assert game.nimber(10) == 1
    with pytest.raises(grundy.CanonicalError):
        game.remoteness(10)


@pytest.mark.parametrize("question", ["nimber", "remoteness"])
def test_an_exception_passes_through_and_spoils_nothing(question):
    faults = [ZeroDivisionError("mine")]

    def rule(n):
        if n == 7 and faults:
            raise faults.pop()
        return [n - 1] if n else []

    ask = getattr(Game(rule), question)
    with pytest.raises(ZeroDivisionError, match="mine"):
        ask(21)
    assert ask(21) == (1 if question == "nimber" else 21)


@pytest.mark.parametrize("question", ["nimber", "remoteness", "reachable"])
@pytest.mark.parametrize(
    "rule", [lambda n: [n + 1], lambda n: itertools.count(), lambda n: itertools.repeat(0)]
)
def test_an_endless_game_meets_the_limit(rule, question):
    with pytest.raises(grundy.OutOfReachError, match="limit of 9000"):
        getattr(Game(rule, max_positions=9000), question)(1)


def test_positions_that_grow_meet_the_limit_of_memory():
    class Heavy(int):
        def __sizeof__(self):
            return self * 1000

    with pytest.raises(grundy.OutOfReachError, match="2 GiB"):
        Game(lambda n: [Heavy(n + 1)], max_positions=9000).nimber(1)


@pytest.mark.parametrize(
    "work",
    [
        lambda: Game(itertools.count, max_positions=10**9).nimber(0),
        lambda: grundy.solve("cram 7x9"),
        lambda: grundy.table("grundys-game", [10**8]),
    ],
)
def test_ctrl_c_stops_long_work(work):
    signal.signal(signal.SIGALRM, signal.default_int_handler)
    signal.setitimer(signal.ITIMER_REAL, 0.2)
    with pytest.raises(KeyboardInterrupt):
        work()


def test_slips_are_named():
    with pytest.raises(TypeError, match="gave None for 3"):
        Game(lambda n: None).nimber(3)
    with pytest.raises(TypeError, match="in no list"):
        Game(lambda n: Sum(1, 2)).nimber(3)
    with pytest.raises(TypeError, match="unhashable"):
        Game(lambda n: [[n]]).nimber(3)
    with pytest.raises(KeyError):
        Game({1: [0]}).nimber(2)
    with pytest.raises(grundy.BadInputError, match="no nimbers"):
        Game(oracle.halves).check(lambda n: 0, [1], misere=True)
    game = Game(lambda n: [game.nimber(n - 1)])
    with pytest.raises(RuntimeError, match="busy"):
        game.nimber(3)


def test_a_game_that_its_rule_refers_to_is_freed():
    class Puzzle:
        def __init__(self):
            self.game = Game(self.options)

        def options(self, position):
            return []

    puzzle = weakref.ref(Puzzle())
    gc.collect()
    assert puzzle() is None


def test_networkx_graphs():
    assert Game(networkx.DiGraph([("a", "b"), ("a", "c"), ("b", "c")])).table("abc") == [2, 1, 0]
    with pytest.raises(grundy.BadInputError, match="directed"):
        Game(networkx.path_graph(3))
    for graph in (
        networkx.grid_2d_graph(3, 4),
        networkx.empty_graph(3),
        networkx.Graph([(1, 1), ("a", 1), ("a", 2)]),
    ):
        nimber = oracle.nimbers(lambda left, graph=graph: [left - {it, *graph[it]} for it in left])
        nodes, solution = frozenset(graph), grundy.node_kayles(graph)
        assert solution.nimber == nimber(nodes)
        assert {it.move for it in solution.moves} == {
            it for it in nodes if not nimber(nodes - {it, *graph[it]})
        }
    assert grundy.node_kayles(networkx.Graph()).outcome == "P"
