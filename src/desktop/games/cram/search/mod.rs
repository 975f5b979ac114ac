//! A search of Cram's own, which the notation's solver takes on a desktop.
//!
//! It asks what the typed [`Solver`](crate::Solver) asks, and is faster because it knows the game:
//! a piece has a key in a few instructions (`layout`), a word holds all that is known of it
//! (`cache`), its options are worked out side by side (`options`), threads share the cache
//! (`team`), and a batch's searches share their findings (`news`). This file turns a question into
//! positions for the `evaluator`.

mod cache;
mod candidates;
mod cost;
mod evaluator;
mod layout;
#[cfg_attr(not(uses_threads), path = "no_news.rs")]
mod news;
mod options;
mod remainder;
mod shared;
mod stack;
mod team;
mod value;
mod walker;

use crate::desktop::any::{OwnSearch, Searched};
use crate::games::cram::{Board, Cram, Domino};
use crate::memory::carve_one;
use crate::{Answer, Convention, Error, Game, Nimber, Outcome, Question};
use bytemuck::Zeroable;
use candidates::{Candidates, Goal};
use core::task::Poll;
use evaluator::Evaluator;
use value::Asked;

/// Up to this many cells, the typed search is done in a millisecond or two.
const SMALL_BOARD: u32 = 25;
/// In less, the stack would leave too little for the cache.
const LEAST_BYTES: usize = 512 << 10;
/// The first slice in new memory is short, since its caller may then start again with more.
const FIRST_STEPS: u32 = 512;

/// Whether this search takes a board's questions. It takes all or none, as it keeps the memory.
pub(super) fn suits(cram: &Cram, bytes: usize) -> bool {
    cram.0.area.count_ones() > SMALL_BOARD && bytes >= LEAST_BYTES
}

/// Works on a question about normal play.
pub(super) fn step(
    cram: &Cram,
    search: &mut OwnSearch<'_, Board>,
    budget: &mut u32,
) -> Searched<Domino> {
    let OwnSearch { position: board, question, is_new_question, is_new_memory, .. } = *search;
    cram.check(board)?;
    let mut memory = &mut *search.memory;
    let candidates: &mut Candidates = carve_one(&mut memory).ok_or(Error::OutOfMemory)?;
    let mut evaluator = Evaluator::new(cram, memory, is_new_memory).ok_or(Error::OutOfMemory)?;
    if is_new_question {
        *candidates = Candidates::zeroed();
        evaluator.start(cram, board);
    }
    let granted = if is_new_memory { FIRST_STEPS.min(*budget) } else { *budget };
    let mut left = granted;
    let mut seek = |target: Nimber, wants_all| {
        let goal = Goal { cram, board, target: target.get(), wants_all };
        Ok(candidates.seek(&goal, &mut evaluator, &mut left)?.map(Answer::Move))
    };
    let answer = match question {
        Question::WinningMove(Convention::Normal) => seek(Nimber::ZERO, false),
        Question::WinningMoves(Convention::Normal) => seek(Nimber::ZERO, true),
        Question::MoveTo(target) => seek(target, false),
        Question::MovesTo(target) => seek(target, true),
        Question::Nimber => Ok(evaluator
            .step(Asked::EXACTLY, &mut left)?
            .and_then(|known| known.get())
            .map(|nimber| Answer::Nimber(Nimber::new(nimber)))),
        Question::Outcome(Convention::Normal) => {
            Ok(evaluator.step(Asked::whether(0), &mut left)?.map(|known| {
                Answer::Outcome(if known.get() == Some(0) { Outcome::P } else { Outcome::N })
            }))
        }
        Question::Outcome(_) | Question::WinningMove(_) | Question::WinningMoves(_) => {
            Err(Error::NotCovered)
        }
    }?;
    *budget = if answer.is_some() { *budget - (granted - left) } else { 0 };
    search.is_cramped = evaluator.is_cramped();
    Ok(answer.map_or(Poll::Pending, Poll::Ready))
}
