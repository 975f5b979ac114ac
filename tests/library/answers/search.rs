//! The general solver on games of a user's own: random graphs, any cache or slices, bad rules.

use crate::counters::Counters;
use crate::oracle::{CONVENTIONS, Oracle, Part, mex};
use crate::random::seeded;
use crate::rules::sweeps::sliced_nimber;
use grundy::games::{cram::Cram, nim::Nim};
use grundy::play::{Verdict, hint};
use grundy::{
    Convention, Error, Game, Nimber, Outcome, Pack, Parts, Question, SmallDevice, Solver, Sum,
};
use proptest::prelude::*;

/// Two tokens, each moved along the arrows of one graph. `SPLIT` declares them a sum.
#[derive(Clone, Copy)]
pub struct Tokens<'a, const PRUNE: bool, const SPLIT: bool>(pub &'a [Vec<u8>]);

impl<const PRUNE: bool, const SPLIT: bool> Game for Tokens<'_, PRUNE, SPLIT> {
    type Position = [u8; 2];
    /// The token, and the index of its arrow.
    type Move = (u8, u8);

    const PRUNE: bool = PRUNE;

    fn next_move(&self, nodes: [u8; 2], after: Option<(u8, u8)>) -> Option<(u8, u8)> {
        let candidates =
            after.map_or([(0, 0), (1, 0)], |(token, arrow)| [(token, arrow + 1), (token + 1, 0)]);
        candidates.into_iter().find(|&(token, arrow)| {
            token < 2 && usize::from(arrow) < self.0[usize::from(nodes[usize::from(token)])].len()
        })
    }

    fn play(&self, mut nodes: [u8; 2], (token, arrow): (u8, u8)) -> [u8; 2] {
        let node = &mut nodes[usize::from(token)];
        *node = self.0[usize::from(*node)][usize::from(arrow)];
        nodes
    }

    fn split(&self, [a, b]: [u8; 2]) -> Option<([u8; 2], [u8; 2])> {
        (SPLIT && a > 0 && b > 0).then_some(([a, 0], [b, 0]))
    }

    fn canonical(&self, [a, b]: [u8; 2]) -> [u8; 2] {
        if SPLIT { [a.max(b), a.min(b)] } else { [a, b] }
    }

    fn part_cost(&self, [a, b]: [u8; 2]) -> u32 {
        u32::from(a ^ b)
    }
}

/// Arrows lead to lower nodes.
pub fn graph(nodes: usize) -> impl Strategy<Value = Vec<Vec<u8>>> {
    (prop::collection::vec(any::<[u8; 32]>(), 1..=nodes), 30..=255u8).prop_map(
        |(rolls, density)| {
            let arrows = |(node, rolls): (usize, &[u8; 32])| {
                (0..node as u8).filter(|&to| rolls[usize::from(to)] <= density).collect()
            };
            rolls.iter().enumerate().map(arrows).collect()
        },
    )
}

/// For each pair of nodes, the nimber and the misère outcome.
pub fn solve_plainly(graph: &[Vec<u8>]) -> impl Fn([u8; 2]) -> (u64, Outcome) + use<> {
    let mut table = vec![vec![(0, Outcome::N); graph.len()]; graph.len()];
    for (a, b) in (0..graph.len()).flat_map(|a| (0..graph.len()).map(move |b| (a, b))) {
        let first = graph[a].iter().map(|&to| table[usize::from(to)][b]);
        let options: Vec<_> =
            first.chain(graph[b].iter().map(|&to| table[a][usize::from(to)])).collect();
        let wins = options.is_empty() || options.iter().any(|option| option.1 == Outcome::P);
        table[a][b] = (
            mex(options.iter().map(|option| option.0)),
            if wins { Outcome::N } else { Outcome::P },
        );
    }
    move |[a, b]| table[usize::from(a)][usize::from(b)]
}

/// [`Tokens`], wrapped or not.
pub trait TokenGame: Game<Position = [u8; 2], Move = (u8, u8)> + Copy {}

impl<G: Game<Position = [u8; 2], Move = (u8, u8)> + Copy> TokenGame for G {}

fn check<const PRUNE: bool, const SPLIT: bool>(
    graph: &[Vec<u8>],
    starts: &[[u8; 2]],
    cache: usize,
    budget: u32,
) {
    let game = Tokens::<PRUNE, SPLIT>(graph);
    check_game(game, graph, starts, cache, budget);
    check_game(SmallDevice(game), graph, starts, cache, budget);
}

fn check_game(
    game: impl TokenGame,
    graph: &[Vec<u8>],
    starts: &[[u8; 2]],
    cache: usize,
    budget: u32,
) {
    const STACK: usize = 1 << 15;
    let (plain, mut memory) = (solve_plainly(graph), vec![0xFF; STACK + cache]);
    let outcome = |nodes, convention| {
        if convention == Convention::Misere {
            plain(nodes).1
        } else {
            Nimber::new(plain(nodes).0).outcome()
        }
    };
    let mut solver = Solver::with_stack(game, &mut memory, STACK);
    for start in starts.iter().map(|start| start.map(|node| node % graph.len() as u8)) {
        // A question that is dropped half way must leave nothing wrong behind.
        solver.start(start, Question::Nimber);
        assert!(solver.step(budget).is_ok());
        for convention in CONVENTIONS {
            assert_eq!(solver.outcome(start, convention), Ok(outcome(start, convention)));
            let wins: Vec<_> = game
                .moves(start)
                .filter(|&mv| outcome(game.play(start, mv), convention) == Outcome::P)
                .collect();
            assert!(
                solver
                    .winning_move(start, convention)
                    .unwrap()
                    .map_or(wins.is_empty(), |mv| wins.contains(&mv))
            );
            assert_eq!(
                solver.winning_moves(start, convention).collect::<Result<Vec<_>, _>>(),
                Ok(wins)
            );
        }
        assert_eq!(sliced_nimber(&mut solver, start, budget), Ok(plain(start).0));
        assert_eq!(solver.nimber(start), Ok(Nimber::new(plain(start).0)));
        let options: Vec<_> =
            game.moves(start).map(|mv| (mv, Nimber::new(plain(game.play(start, mv)).0))).collect();
        for target in [1, 3, 17].map(Nimber::new) {
            let found = solver.move_to(start, target).unwrap();
            assert!(found.map_or(options.iter().all(|option| option.1 != target), |mv| {
                options.contains(&(mv, target))
            }));
        }
        assert_eq!(solver.options(start).collect::<Result<Vec<_>, _>>(), Ok(options));
    }
}

fn check_each_kind(graph: &[Vec<u8>], starts: &[[u8; 2]], cache: usize, budget: u32) {
    check::<false, false>(graph, starts, cache, budget);
    check::<false, true>(graph, starts, cache, budget);
    check::<true, false>(graph, starts, cache, budget);
    check::<true, true>(graph, starts, cache, budget);
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn small_graphs_with_a_tiny_cache_or_none(
        graph in graph(6),
        starts: [[u8; 2]; 3],
        cache in prop_oneof![Just(0), 0..80usize],
        budget in 1..9u32,
    ) {
        check_each_kind(&graph, &starts, cache, budget);
    }

    #[test]
    fn larger_graphs(
        graph in graph(32),
        starts: [[u8; 2]; 3],
        cache in 6000..40_000usize,
        budget in 1..300u32,
    ) {
        check_each_kind(&graph, &starts, cache, budget);
    }

    #[test]
    fn any_stack_gives_the_answer_or_says_it_is_full(graph in graph(12), stack in 0..300usize) {
        let (start, mut memory) = ([graph.len() as u8 - 1; 2], [0xFF; 2000]);
        let (game, misere) = (Tokens::<true, false>(&graph), Convention::Misere);
        let allowed = [Ok(solve_plainly(&graph)(start).1), Err(Error::StackFull)];
        for found in [
            Solver::with_stack(game, &mut memory, stack).outcome(start, misere),
            Solver::with_stack(SmallDevice(game), &mut memory, stack).outcome(start, misere),
        ] {
            prop_assert!(allowed.contains(&found));
        }
    }
}

#[test]
fn a_full_stack_is_an_error_and_the_solver_goes_on() {
    let mut memory = [0; 1024];
    let mut solver = Solver::new(Counters::up_to(3), &mut memory);
    assert_eq!(solver.nimber(1000), Err(Error::StackFull));
    assert_eq!(solver.step(1), Err(Error::Idle));
    assert_eq!(solver.nimber(6), Ok(Nimber::new(2)));
}

#[test]
fn a_long_cycle_is_told_from_a_full_stack() {
    struct Ring;

    impl Game for Ring {
        type Position = u32;
        type Move = u32;

        fn next_move(&self, _: u32, after: Option<u32>) -> Option<u32> {
            after.is_none().then_some(1)
        }

        fn play(&self, place: u32, step: u32) -> u32 {
            (place + step) % 2000
        }
    }
    assert_eq!(Solver::new(Ring, &mut vec![0; 1 << 20]).nimber(0), Err(Error::Cycle));
}

#[test]
fn a_cache_grows_and_keeps_large_nimbers() {
    let mut memory = vec![0xFF; 1 << 24];
    assert_eq!(Solver::new(Counters::up_to(299), &mut memory).nimber(20_099), Ok(Nimber::new(299)));
    assert_eq!(
        Solver::new(Counters::up_to(6), &mut memory).nimber(20_099),
        Ok(Nimber::new(20_099 % 7))
    );
}

/// Take any listed number of counters. A position is the count times a factor, and a large one
/// scatters the positions.
struct Scattered<'a> {
    takes: &'a [u32],
    factor: u32,
}

impl Game for Scattered<'_> {
    type Position = u64;
    type Move = u16;

    fn next_move(&self, position: u64, after: Option<u16>) -> Option<u16> {
        let index = after.map_or(0, |index| index + 1);
        let take = u64::from(*self.takes.get(usize::from(index))?);
        (take * u64::from(self.factor) <= position).then_some(index)
    }

    fn play(&self, position: u64, index: u16) -> u64 {
        position - u64::from(self.takes[usize::from(index)]) * u64::from(self.factor)
    }
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn dense_or_scattered_positions_with_nimbers_of_any_size(
        takes in prop::collection::btree_set(1..150u32, 1..140),
        heaps in prop::collection::vec(0..2500usize, 3),
        factor in prop_oneof![Just(1), 1..300u32, 1..u32::MAX],
        cache in 60_000..2_000_000usize,
        budget in prop_oneof![Just(1), 1..5000u32],
    ) {
        const STACK: usize = 1 << 17;
        let takes = Vec::from_iter(takes);
        let (mut nimbers, mut is_misere_win) = (Vec::new(), Vec::<bool>::new());
        for heap in 0..2500usize {
            let options = || takes.iter().filter_map(|&take| heap.checked_sub(take as usize));
            nimbers.push(mex(options().map(|option| nimbers[option])));
            is_misere_win.push(options().count() == 0 || options().any(|to| !is_misere_win[to]));
        }
        let mut memory = vec![0xFF; STACK + cache];
        let mut solver = Solver::with_stack(Scattered { takes: &takes, factor }, &mut memory, STACK);
        let position = |heap: usize| heap as u64 * u64::from(factor);
        for &heap in &heaps {
            let outcome = solver.outcome(position(heap), Convention::Misere);
            prop_assert_eq!(outcome.map(|outcome| outcome == Outcome::N), Ok(is_misere_win[heap]));
        }
        for &heap in &heaps {
            let outcome = solver.outcome(position(heap), Convention::Normal);
            prop_assert_eq!(outcome, Ok(Nimber::new(nimbers[heap]).outcome()));
            prop_assert_eq!(sliced_nimber(&mut solver, position(heap), budget), Ok(nimbers[heap]));
        }
    }
}

/// The nimber of an empty Cram board, by memoised recursion on a bit a cell.
fn plain_cram(rows: u32, columns: u32) -> Nimber {
    fn solve(free: usize, dominoes: &[usize], known: &mut [Option<u8>]) -> u8 {
        known[free].unwrap_or_else(|| {
            let fitting = dominoes.iter().filter(|&&domino| free & domino == domino);
            let seen = fitting
                .fold(0u64, |seen, domino| seen | 1 << solve(free ^ domino, dominoes, known));
            *known[free].insert(seen.trailing_ones() as u8)
        })
    }
    let cells = rows * columns;
    let flat = (0..cells).filter(|cell| cell % columns + 1 < columns).map(|cell| 3 << cell);
    let dominoes: Vec<usize> =
        flat.chain((0..cells - columns).map(|cell| (1 | 1 << columns) << cell)).collect();
    Nimber::new(solve((1 << cells) - 1, &dominoes, &mut vec![None; 1 << cells]).into())
}

#[test]
fn a_small_device_solves_cram_5x5_in_8192_bytes() {
    let (cram, mut memory) = (Cram::new(5, 5).unwrap(), [0xFF; 8192]);
    let mut solver = Solver::new(SmallDevice(cram), &mut memory);
    assert_eq!(solver.nimber(cram.empty()), Ok(plain_cram(5, 5)));
    let reply =
        hint(&mut Solver::new(SmallDevice(cram), &mut memory), cram.empty(), Convention::Normal);
    assert_eq!(reply.map(|reply| reply.verdict), Ok(Verdict::Lost));
}

#[test]
fn a_cycle_is_an_error_and_the_solver_goes_on() {
    let graph = [vec![], vec![0], vec![1, 3], vec![4], vec![0, 2], vec![5]];
    for bytes in [1000, 100_000] {
        let mut memory = vec![0; bytes];
        let mut solver = Solver::new(Tokens::<false, false>(&graph), &mut memory);
        assert_eq!([solver.nimber([2, 0]), solver.nimber([5, 0])], [Err(Error::Cycle); 2]);
        assert_eq!(solver.nimber([1, 0]), Ok(Nimber::new(1)));
        let mut solver = Solver::new(SmallDevice(Tokens::<true, true>(&graph)), &mut memory);
        assert_eq!(solver.nimber([5, 0]), Err(Error::Cycle));
    }
}

#[test]
fn a_nimber_past_its_cell_is_an_error() {
    /// Nim on one heap, with all smaller heaps known.
    struct Top(u32);

    impl Game for Top {
        type Position = u32;
        type Move = u32;

        fn next_move(&self, left: u32, after: Option<u32>) -> Option<u32> {
            Some(after.unwrap_or(0) + 1).filter(|&take| take <= left)
        }

        fn play(&self, left: u32, take: u32) -> u32 {
            left - take
        }

        fn known_nimber(&self, left: u32) -> Option<Nimber> {
            (left < self.0).then_some(Nimber::new(left.into()))
        }
    }

    let mut memory = vec![0; 1 << 16];
    assert_eq!(Solver::new(Top(32_767), &mut memory).nimber(32_767), Ok(Nimber::new(32_767)));
    assert_eq!(Solver::new(Top(32_768), &mut memory).nimber(32_768), Err(Error::NimberTooLarge));
}

#[test]
fn packing_that_loses_bits_is_an_error() {
    #[derive(Clone, Copy, PartialEq, Eq)]
    struct Cut(u16);

    impl Pack for Cut {
        type Bytes = u8;

        fn pack(self) -> u8 {
            self.0 as u8
        }

        fn unpack(byte: u8) -> Option<Self> {
            Some(Self(byte.into()))
        }
    }

    impl Game for Cut {
        type Position = Self;
        type Move = bool;

        fn next_move(&self, left: Self, after: Option<bool>) -> Option<bool> {
            (after.is_none() && left.0 > 0).then_some(true)
        }

        fn play(&self, left: Self, _: bool) -> Self {
            Self(left.0 - 1)
        }
    }

    assert_eq!(
        Solver::new(Cut(0), &mut vec![0; 1 << 16]).nimber(Cut(300)),
        Err(Error::LossyPacking)
    );
}

/// One counter a move. Each counter is `*`, and its canonical form drops them two at a time.
struct Stars<const PRUNE: bool>;

impl<const PRUNE: bool> Game for Stars<PRUNE> {
    type Position = u32;
    type Move = u32;

    const PRUNE: bool = PRUNE;

    fn next_move(&self, left: u32, after: Option<u32>) -> Option<u32> {
        (after.is_none() && left > 0).then_some(1)
    }

    fn play(&self, left: u32, take: u32) -> u32 {
        left - take
    }

    fn canonical(&self, left: u32) -> u32 {
        left % 2
    }
}

#[test]
fn a_canonical_form_may_drop_two_stars() {
    let (mut memory, mut oracle) = ([[0; 4096]; 2], Oracle::default());
    let [alone, beside] = &mut memory;
    let (mut alone, mut beside) =
        (Solver::new(Stars::<false>, alone), Solver::new(Sum(Stars::<true>, Nim::<1>), beside));
    for (stars, convention) in
        (0..7).flat_map(|stars| CONVENTIONS.map(|convention| (stars, convention)))
    {
        let mut outcome = |heap| {
            oracle.outcome(
                &[vec![Part::Star(1); stars as usize], vec![Part::Star(heap)]].concat(),
                convention,
            )
        };
        assert_eq!(alone.outcome(stars, convention), Ok(outcome(0)), "{stars} {convention:?}");
        assert_eq!(
            alone.winning_move(stars, convention),
            Ok((stars > 0 && outcome(0) == Outcome::N).then_some(1))
        );
        for heap in 0..4 {
            assert_eq!(
                beside.outcome(Parts::new(stars, [heap]), convention),
                Ok(outcome(heap)),
                "{stars} + {heap}"
            );
        }
    }
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn a_canonical_cram_board_is_on_the_board(
        rows in 1..=12u8,
        columns in 1..=12u8,
        covered: [u64; 2],
    ) {
        let Ok(cram) = Cram::new(rows, columns) else { return Ok(()) };
        let cells = (0..rows * columns).filter(|cell| (covered[0] & covered[1]) >> cell & 1 == 1);
        let board = cells.fold(cram.empty(), |board, cell| {
            cram.cover(board, cell / columns, cell % columns).unwrap()
        });
        for board in [board, cram.split(board).map_or(cram.empty(), |(piece, _)| piece)] {
            prop_assert_eq!(cram.check(cram.canonical(board)), Ok(()));
        }
    }
}
