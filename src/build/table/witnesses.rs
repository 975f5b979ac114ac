//! Chooses the positions that a table's fingerprint plays on from.
//!
//! The first is the first start, any last start follows it, and play reaches all the others.

use super::limits::Limits;
use super::progress::Progress;
use super::solution::{Keys, Solution};
use super::store::Store;
use crate::rules::memory::pack;
use crate::rules::{Convention, Game, Pack};
use std::{vec, vec::Vec};

/// The flash that may be spent on seeing every move.
const MOST_BYTES: usize = 512;
/// The options that the fingerprint looks at from each witness.
const OPTIONS: usize = 128;
/// No larger game is tried.
const SMALL: Limits = Limits { positions: 2048, moves: 255 * OPTIONS as u64, bytes: u64::MAX };

pub(super) fn choose<G: Game>(
    game: &G,
    starts: &[G::Position],
    has_cycles: bool,
) -> Vec<G::Position> {
    let mut ends = Vec::from_iter(starts.first().into_iter().chain(starts.last()).copied());
    ends.dedup();
    let every_move = SmallGame::list(game, starts).and_then(|small| small.cover(&ends));
    every_move
        .unwrap_or_else(|| along_one_game(game, ends, if has_cycles { 1 << 6 } else { 1 << 25 }))
}

/// Adds the middle and the late part of a long game, since two sets of rules may differ only in how
/// the game ends.
fn along_one_game<G: Game>(
    game: &G,
    mut chosen: Vec<G::Position>,
    longest: usize,
) -> Vec<G::Position> {
    /// The moves that a step of that game chooses among, and the replies that it counts.
    const LOOKED_AT: usize = 4;
    let moves = |&position: &G::Position| game.moves(position).take(LOOKED_AT).count();
    let gentlest = |&position: &G::Position| {
        let options = game.moves(position).take(LOOKED_AT).map(|mv| game.play(position, mv));
        options.min_by_key(|option| LOOKED_AT - moves(option))
    };
    let start = chosen.last().copied();
    let line = || core::iter::successors(start, gentlest);
    let length = line().take(longest).count();
    for place in [length / 2, length.saturating_sub(8)] {
        chosen.extend(line().nth(place).filter(|position| !chosen.contains(position)));
    }
    chosen
}

/// Every real position, numbered so that its options come before it.
struct SmallGame<P> {
    positions: Vec<P>,
    numbers: Store<P>,
    options: Vec<Vec<usize>>,
}

/// What the fingerprint does from one witness.
struct Line {
    witness: usize,
    /// The positions whose moves it lists to the end.
    seen: Vec<usize>,
    /// Its running sum afterwards, which steers the next line.
    sum: u32,
}

impl<P: Pack> SmallGame<P> {
    fn list<G: Game<Position = P>>(game: &G, starts: &[P]) -> Option<Self> {
        let has_room = pack::size::<P>() <= MOST_BYTES;
        let silent = Progress::silent();
        let mut plain = Solution::new(game, Convention::Normal, Keys::AsTheyLie, SMALL, &silent);
        plain.order = Some(has_room.then(Vec::new)?);
        starts.iter().try_for_each(|&start| plain.solve(start).ok().map(drop))?;
        let (positions, mut numbers) = (plain.order?, Store::new());
        for (number, &position) in (0..).zip(&positions) {
            numbers.set(position, number);
        }
        let options_of = |&position: &P| {
            let number = |mv| Some(numbers.get(game.play(position, mv))? as usize);
            game.moves(position).map(number).collect::<Option<Vec<_>>>()
        };
        let options = positions.iter().map(options_of).collect::<Option<_>>()?;
        Some(Self { positions, numbers, options })
    }

    /// These starts, and more witnesses until every position is seen; `None` if they do not fit.
    fn cover(&self, starts: &[P]) -> Option<Vec<P>> {
        /// The choice is among the earliest unseen positions, which later lines cannot come to.
        const CANDIDATES: usize = 8;
        let most = (MOST_BYTES / pack::size::<P>()).min(u8::MAX.into());
        let (mut chosen, mut is_seen, mut sum) = (Vec::new(), vec![false; self.options.len()], 0);
        while chosen.len() < starts.len() || is_seen.contains(&false) {
            let line = if let Some(&start) = starts.get(chosen.len()) {
                self.line(self.numbers.get(start)? as usize, sum)
            } else {
                let unseen = (0..is_seen.len()).rev().filter(|&position| !is_seen[position]);
                let gain = |line: &Line| line.seen.iter().filter(|&&it| !is_seen[it]).count();
                let lines = unseen.take(CANDIDATES).map(|witness| self.line(witness, sum));
                lines.max_by_key(|line| (gain(line), line.witness))?
            };
            if chosen.len() == most || line.seen.is_empty() {
                return None;
            }
            line.seen.iter().for_each(|&position| is_seen[position] = true);
            chosen.push(self.positions[line.witness]);
            sum = line.sum;
        }
        Some(chosen)
    }

    /// One round of `tables::fingerprint`, which the format fixes.
    fn line(&self, witness: usize, mut sum: u32) -> Line {
        let (mut seen, mut next, mut options_left) = (Vec::new(), Some(witness), OPTIONS);
        while let Some(position) = next.take() {
            let (options, seed, mut highest) = (&self.options[position], mix(sum, 1), 0);
            sum = seed;
            for &option in options.iter().take(options_left) {
                let packed = self.positions[option].pack();
                let hash = bytemuck::bytes_of(&packed).iter().fold(seed, |hash, &b| mix(hash, b));
                if hash >= highest {
                    (next, highest) = (Some(option), hash);
                }
                sum = sum.wrapping_add(hash);
            }
            if options.len() < options_left {
                seen.push(position);
            }
            options_left = options_left.saturating_sub(options.len());
        }
        Line { witness, seen, sum }
    }
}

fn mix(hash: u32, byte: u8) -> u32 {
    let product = (hash ^ u32::from(byte)).wrapping_mul(0x9E37_79B1);
    product ^ product >> 15
}
