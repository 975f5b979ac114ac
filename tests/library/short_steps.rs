//! A step of the search or of the opponent calls the rules only a few times, however large the job.

use grundy::games::heaps::{HeapGame, HeapRules, Heaps};
use grundy::play::{Level, Opponent, Verdict};
use grundy::{Answer, Convention, Error, Game, Goal, Nimber, Pack, Question, Solver};
use rand_core::SeedableRng;
use rand_xoshiro::Xoshiro128PlusPlus as Rng;
use std::cell::Cell;
use std::task::Poll;

const MOST_CALLS: u32 = 32;

thread_local! {
    /// Calls to the rules, and positions read from the stack or the cache.
    static CALLS: Cell<u32> = const { Cell::new(0) };
}

fn count_call() {
    CALLS.set(CALLS.get() + 1);
}

fn in_short_steps<T>(mut step: impl FnMut() -> Poll<T>) -> T {
    loop {
        CALLS.set(0);
        let result = step();
        assert!(CALLS.get() <= MOST_CALLS, "{} calls in one step", CALLS.get());
        if let Poll::Ready(result) = result {
            return result;
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
struct Node(u32);

impl Pack for Node {
    type Bytes = <u32 as Pack>::Bytes;

    fn pack(self) -> Self::Bytes {
        self.0.pack()
    }

    fn unpack(bytes: Self::Bytes) -> Option<Self> {
        count_call();
        u32::unpack(bytes).map(Self)
    }
}

/// Given a node and the index of a move, the function gives the node that it leads to.
struct Arrows<F, const PRUNE: bool>(F);

impl<F: Fn(u32, u32) -> Option<u32>, const PRUNE: bool> Game for Arrows<F, PRUNE> {
    type Position = Node;
    type Move = u32;

    const PRUNE: bool = PRUNE;

    fn next_move(&self, node: Node, after: Option<u32>) -> Option<u32> {
        count_call();
        Some(after.map_or(0, |index| index + 1)).filter(|&index| self.0(node.0, index).is_some())
    }

    fn play(&self, node: Node, index: u32) -> Node {
        count_call();
        Node(self.0(node.0, index).unwrap())
    }

    /// Later moves are cheaper.
    fn move_cost(&self, _: Node, index: u32) -> u32 {
        u32::MAX - index
    }
}

fn ask<G: Game>(
    game: G,
    position: G::Position,
    question: Question,
) -> Result<Answer<G::Move>, Error> {
    let mut memory = vec![0; 1 << 20];
    let mut solver = Solver::new(game, &mut memory);
    solver.start(position, question);
    in_short_steps(|| {
        solver.step(1).map_or_else(|error| Poll::Ready(Err(error)), |step| step.map(Ok))
    })
}

#[test]
fn a_full_stack_is_told_from_a_long_cycle() {
    let line = Arrows::<_, false>(|node: u32, index| node.checked_sub(1).filter(|_| index == 0));
    assert_eq!(ask(line, Node(1_000_000), Question::Nimber), Err(Error::StackFull));
    let ring = Arrows::<_, true>(|node, index| (index == 0).then_some((node + 1) % 2000));
    assert_eq!(ask(ring, Node(0), Question::Nimber), Err(Error::Cycle));
}

#[test]
fn a_long_list_is_searched_a_window_at_a_time() {
    const MOVES: u32 = 5000;
    let first_entered = Cell::new(None);
    // The top leads to many nodes of one move each, which leads to node 0.
    let fan = Arrows::<_, true>(|node, index| match node {
        0 => None,
        u32::MAX => (index < MOVES).then_some(index + 1),
        _ => {
            first_entered.set(first_entered.get().or(Some(node)));
            (index == 0).then_some(0)
        }
    });
    assert_eq!(ask(fan, Node(u32::MAX), Question::Nimber), Ok(Answer::Nimber(Nimber::ZERO)));
    assert_eq!(first_entered.get(), Some(256));
}

#[test]
fn the_opponent_checks_many_replies_in_misere_play() {
    const TOP: u32 = 4;
    // From node 2 each of many replies ends the game, and from node 3 all but the last do.
    // Node 1 has one move. The top's last move goes to node 2, and the one before it to node 3.
    let rules = |moves: u32| {
        Arrows::<_, false>(move |node, index| match node {
            1 => (index == 0).then_some(0),
            2 | 3 => (index < 10_000).then_some(u32::from(node == 3 && index == 9_999)),
            TOP => (index < moves)
                .then(|| [2, 3].get((moves - 1 - index) as usize).copied().unwrap_or(0)),
            _ => None,
        })
    };
    // The second is more than the opponent looks at one by one.
    for (moves, level) in
        [5, 70_000].into_iter().flat_map(|moves| [(moves, Level::Easy), (moves, Level::Perfect)])
    {
        for seed in 0..4 {
            let (mut memory, mut opponent) = ([0; 1024], Opponent::new(level, Convention::Misere));
            let mut solver = Solver::new(rules(moves), &mut memory);
            opponent.start(Node(TOP), &mut Rng::seed_from_u64(seed));
            let reply = in_short_steps(|| opponent.step(&mut solver, 1)).unwrap();
            assert_eq!((reply.mv, reply.verdict), (moves - 1, Verdict::Winning));
        }
    }
}

#[test]
fn a_heap_game_skips_only_a_few_moves_in_a_call() {
    // No move of Kayles changes a nimber by 16, so each candidate is a miss.
    let (game, heaps) = (HeapGame::<2>::new(HeapRules::KAYLES), Heaps::new(&[u64::MAX]).unwrap());
    let next = |after| game.next_candidate(heaps, after, Goal::Change(Nimber::new(16)), &[]);
    let candidates = std::iter::successors(next(None), |&mv| next(Some(mv))).take(1000).count();
    // Two numbers can be taken, and each has 71 + 12 splits that differ.
    assert!((2 * 83 / 10..=2 * 83).contains(&candidates), "{candidates}");
}
