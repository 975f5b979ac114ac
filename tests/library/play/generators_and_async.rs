//! What fits the library to a HAL and an executor: generators, and `.await`.

use grundy::games::chomp::{Board, Chomp};
use grundy::games::nim::{Nim, Take};
use grundy::play::{FnRng, Level, Opponent, Reply, SeededRng, Verdict};
use grundy::{Convention::Normal, Error, Nimber, Question, Solver, notation};
use rand_core::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro128PlusPlus;
use std::pin::pin;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::task::{Context, Poll, Wake, Waker};

#[derive(Default)]
struct Wakes(AtomicUsize);

impl Wake for Wakes {
    fn wake(self: Arc<Self>) {
        self.0.fetch_add(1, Ordering::Relaxed);
    }
}

/// Polls at most `most` times, as an executor would: only after a wake. Gives the yields too.
fn run<T>(future: impl Future<Output = T>, most: usize) -> (Option<T>, usize) {
    let (mut future, wakes) = (pin!(future), Arc::new(Wakes::default()));
    let waker = Waker::from(wakes.clone());
    for yields in 0..most {
        assert_eq!(wakes.0.load(Ordering::Relaxed), yields, "the task would sleep for ever");
        if let Poll::Ready(result) = future.as_mut().poll(&mut Context::from_waker(&waker)) {
            return (Some(result), yields);
        }
    }
    (None, most)
}

/// Some executors move their tasks between threads.
fn sendable<F: Future + Send>(future: F) -> F {
    future
}

#[test]
fn a_solver_yields_between_slices() {
    let (mut memory, bar) = (vec![0; 1 << 16], Board::rectangle(6, 8).unwrap());
    let mut solver = Solver::new(Chomp, &mut memory);
    solver.start(bar, Question::Nimber);
    let (answer, yields) = run(solver.finish_async(8), usize::MAX);
    assert_eq!(answer.unwrap().unwrap().nimber(), Some(Nimber::new(32)));
    assert!(yields > 2);
    assert_eq!(run(sendable(solver.finish_async(8)), 1).0, Some(Err(Error::Idle)));

    let mut solver = notation::Solver::new(1 << 16);
    solver.load("chomp 6x8 + *3").unwrap();
    solver.start(Question::Nimber);
    let (answer, yields) = run(solver.finish_async(8), usize::MAX);
    assert_eq!(answer.unwrap().unwrap().nimber(), Some(Nimber::new(32 ^ 3)));
    assert!(yields > 2);

    let mut opponent = notation::Opponent::start(Level::Perfect, Normal, &mut SeededRng::new(0));
    let reply = run(opponent.finish_async(&mut solver, 1), usize::MAX).0.unwrap().unwrap();
    assert_eq!(solver.option_nimber(reply.mv), Ok(Nimber::new(0)));
}

#[test]
fn an_opponent_that_is_cut_short_has_a_move_and_can_go_on() {
    let (mut memory, bar) = (vec![0; 1 << 16], Board::rectangle(8, 8).unwrap());
    let mut solver = Solver::new(Chomp, &mut memory);
    let mut opponent = Opponent::new(Level::Perfect, Normal);
    opponent.start(bar, &mut SeededRng::new(0));
    assert!(run(sendable(opponent.finish_async(&mut solver, 1)), 2).0.is_none());
    assert_eq!(opponent.best_so_far().unwrap().verdict, Verdict::Unproved);

    // On a square, the one winning bite leaves two equal arms.
    let reply = run(opponent.finish_async(&mut solver, 1), usize::MAX).0.unwrap().unwrap();
    assert_eq!((reply.mv.row, reply.mv.column, reply.verdict), (1, 1, Verdict::Winning));
}

fn easy_reply(rng: &mut impl Rng) -> Result<Reply<Take>, Error> {
    let mut opponent = Opponent::new(Level::Easy, Normal);
    opponent.reply(&mut Solver::new(Nim, &mut []), [30, 50, 70], rng)
}

#[test]
fn a_closure_plays_as_its_generator_does() {
    let [mut plain, mut wrapped] = [1; 2].map(Xoshiro128PlusPlus::seed_from_u64);
    for _ in 0..50 {
        assert_eq!(easy_reply(&mut plain), easy_reply(&mut FnRng(|| wrapped.next_u32())));
    }
}

#[test]
fn seeds_that_merely_count_give_even_bits() {
    let firsts: Vec<_> = (0..4000).map(|seed| SeededRng::new(seed).next_u32()).collect();
    let mut rng = SeededRng::new(0);
    let stream: Vec<_> = (0..4000).map(|_| rng.next_u32()).collect();
    for (numbers, bit) in (0..32).flat_map(|bit| [(&firsts, bit), (&stream, bit)]) {
        let ones = numbers.iter().filter(|&number| number >> bit & 1 == 1).count();
        assert!(ones.abs_diff(2000) < 150, "bit {bit} is set {ones} times in 4000");
    }
}
