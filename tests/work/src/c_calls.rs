//! The C library's calls, made as a C program makes them.

use crate::case::{Case, LINEAR, QUADRATIC, case};
use crate::text::numbers;
use crate::trial::Trial;
use crate::typed::AMPLE;
use capi::*;
use std::ffi::CString;
use std::ptr::null_mut;
use std::task::Poll;

pub const CASES: &[Case] = &[
    case("C: an octal game", [2000, 10_000], QUADRATIC, |size, trial| {
        typed(trial, grundy_octal(c"0.007".as_ptr(), 2), size);
    }),
    case("C: a long subtraction set", [700, 7000], QUADRATIC, |size, trial| {
        let set = Vec::from_iter(1..=size);
        typed(trial, grundy_subtraction(set.as_ptr(), set.len(), 1), size + 9);
    }),
    case("C: text with a large set and many heaps", [10_000, 100_000], LINEAR, |size, trial| {
        let text = format!("subtract:{}{} 2", numbers(1, size), " 1".repeat(size as usize));
        [GRUNDY_NORMAL, GRUNDY_MISERE]
            .into_iter()
            .for_each(|convention| as_text(trial, &text, convention));
    }),
];

fn poll(status: Status) -> Poll<Status> {
    if status == Code::GRUNDY_PENDING as Status { Poll::Pending } else { Poll::Ready(status) }
}

fn typed(trial: &mut Trial, game: Game, heap: u64) {
    let (mut workspace, mut solver) = (vec![0u8; AMPLE], null_mut());
    let position =
        Position { heaps: std::array::from_fn(|place| if place == 0 { heap } else { 0 }) };
    let (mut nimber, mut reply) =
        (0, Reply { choice: Move { custom: 0 }, verdict: GRUNDY_UNPROVED });
    // SAFETY: each pointer is to a local that outlives the solver. A heap game's reply is a
    // `HeapMove`.
    unsafe {
        let opened =
            grundy_open(game, GRUNDY_NORMAL, workspace.as_mut_ptr().cast(), AMPLE, &mut solver);
        let statuses = [
            opened,
            trial
                .finish(|budget| poll(grundy_solver_value(solver, &position, budget, &mut nimber))),
            trial.finish(|budget| {
                poll(grundy_solver_reply(solver, &position, GRUNDY_PERFECT, 1, budget, &mut reply))
            }),
        ];
        assert_eq!(statuses, [GRUNDY_OK; 3]);
        trial.note(&(nimber, reply.verdict, reply.choice.heaps.take, reply.choice.heaps.split));
    }
}

fn as_text(trial: &mut Trial, text: &str, convention: Convention) {
    let (text, mut workspace, mut solver) =
        (CString::new(text).unwrap(), vec![0u8; AMPLE], null_mut());
    let (mut nimber, mut outcome, mut verdict) = (0, GRUNDY_P, GRUNDY_UNPROVED);
    // SAFETY: each pointer is to a local that outlives the solver.
    unsafe {
        let statuses = [
            grundy_text_open(convention, workspace.as_mut_ptr().cast(), AMPLE, &mut solver),
            trial.unsliced(|| grundy_text_load(solver, text.as_ptr(), null_mut())),
            trial.finish(|budget| poll(grundy_text_value(solver, budget, &mut nimber))),
            trial.finish(|budget| poll(grundy_text_outcome(solver, budget, &mut outcome))),
            trial.finish(|budget| poll(grundy_text_winning_move(solver, budget))),
            trial.finish(|budget| {
                poll(grundy_text_reply(solver, GRUNDY_PERFECT, 1, budget, &mut verdict))
            }),
        ];
        assert_eq!((statuses, grundy_text_close(solver)), ([GRUNDY_OK; 6], GRUNDY_OK));
    }
    trial.note(&(nimber, outcome, verdict));
}
