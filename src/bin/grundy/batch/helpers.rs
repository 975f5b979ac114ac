//! Threads that answer lines from the back of a batch, while the main thread comes from the front.
//!
//! A helper takes a line only if no other line has its games: lines of one game share a table, and
//! the library's threads. It prints nothing, and leaves any line that fails to the main thread.

use crate::answers::Answerer;
use crate::clock::Clock;
use crate::failure::Failure;
use crate::solving::Solving;
use grundy::notation::Position;
use std::collections::HashMap;
use std::hash::{BuildHasher, RandomState};
use std::io::Write;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};
use std::time::Duration;

const MOST_GAMES: usize = 1 << 16;

pub struct Line {
    pub number: u64,
    pub text: String,
    is_taken: AtomicBool,
    /// Set by whoever takes it: to what a helper would print, or else to `None`.
    printed: OnceLock<Option<Vec<u8>>>,
}

impl Line {
    pub const fn new(number: u64, text: String) -> Self {
        Self { number, text, is_taken: AtomicBool::new(false), printed: OnceLock::new() }
    }

    /// For the main thread: a helper's answer, or `None` if the line is its own.
    pub fn take_or_await(&self, clock: &mut Clock) -> Result<Option<&[u8]>, Failure> {
        if !self.is_taken.swap(true, Relaxed) {
            self.printed.get_or_init(|| None);
        }
        let mut bar = clock.bar();
        loop {
            if let Some(printed) = self.printed.get() {
                return Ok(printed.as_deref());
            }
            clock.out.flush()?;
            bar.show(None, clock.elapsed());
            // Meanwhile it takes its share of the helpers' hard work.
            if rayon_core::yield_now() != Some(rayon_core::Yield::Executed) {
                std::thread::sleep(Duration::from_micros(50));
            }
        }
    }
}

/// For the hash of each game so far, how many lines have it.
#[derive(Default)]
pub struct Seen {
    lines: HashMap<u64, usize>,
    hasher: RandomState,
}

impl Seen {
    /// Counts a line's games, and returns them. `None` if it is not worth handing over.
    fn note(&mut self, text: &str) -> Option<Vec<u64>> {
        // This reads no file, which may be a pipe, and so can be read only once.
        let position =
            text.parse::<Position>().ok().filter(|position| position.bytes_needed() > 0)?;
        let games = position.rulesets().map(|game| self.hasher.hash_one(game));
        let games = Vec::from_iter(games);
        games.iter().for_each(|&game| *self.lines.entry(game).or_default() += 1);
        Some(games)
    }

    /// The lines that helpers may take, the last first.
    fn free_lines<'a>(&mut self, lines: &'a [Line], is_stopped: &AtomicBool) -> Vec<&'a Line> {
        if self.lines.len() > MOST_GAMES {
            self.lines.clear();
        }
        let open = lines.iter().rev().take_while(|_| !is_stopped.load(Relaxed));
        let noted = Vec::from_iter(open.filter_map(|line| Some((line, self.note(&line.text)?))));
        let free =
            noted.into_iter().filter(|(_, games)| games.iter().all(|game| self.lines[game] == 1));
        free.map(|(line, _)| line).collect()
    }
}

/// Runs `main` on this thread, and helpers on the pool's others until it ends. They share so many
/// bytes.
pub fn beside<T>(
    lines: &[Line],
    seen: &mut Seen,
    (answerer, bytes): (&Answerer<'_>, usize),
    clock: &mut Clock,
    main: impl FnOnce(&mut Clock) -> T,
) -> T {
    let (helpers, is_stopped) =
        (rayon_core::current_num_threads() - 1, Arc::new(AtomicBool::new(false)));
    let (free, time) = (OnceLock::new(), clock.time_left());
    let help = |free: &[&Line]| {
        let mut clock = Clock::for_helper(time, is_stopped.clone());
        let (mut answerer, mut solving) =
            (answerer.clone(), Solving::new(bytes / helpers, Default::default()));
        let open = free.iter().take_while(|_| !is_stopped.load(Relaxed));
        for line in open.filter(|line| !line.is_taken.swap(true, Relaxed)) {
            clock.begin_position();
            let answered = answerer.answer(&line.text, &mut solving, &mut clock);
            line.printed.get_or_init(|| clock.take_kept().filter(|_| answered.is_ok()));
            clock.end_position();
        }
    };
    rayon_core::in_place_scope(|scope| {
        scope.spawn(|scope| {
            let free = free.get_or_init(|| seen.free_lines(lines, &is_stopped));
            (1..helpers.min(free.len())).for_each(|_| scope.spawn(|_| help(free)));
            help(free);
        });
        let result = main(clock);
        is_stopped.store(true, Relaxed);
        result
    })
}
