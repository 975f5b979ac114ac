//! Questions whose steps and memory must be the same on the host, through `SmallDevice`, as on a
//! 32-bit chip. The build script runs them on the host.

use crate::fibonacci::Fibonacci;
use core::task::Poll;
use grundy::games::chomp::{Board, Chomp};
use grundy::games::cram::Cram;
use grundy::games::heaps::{HeapGame, HeapRules, Heaps};
use grundy::games::nim::Nim;
use grundy::games::wythoff::Wythoff;
use grundy::{Convention, Game, Parts, Question, SmallDevice, Solver, Sum};

pub const MOST_BYTES: usize = 8192;
/// A search in far too little memory is given up after this many steps.
const MOST_STEPS: u32 = 400_000;

/// The slices that a question took, and whether it ended with an answer.
pub type Run = (u32, bool);

/// Asks a question in this memory, with this budget for each slice.
pub type Case = fn(&mut [u8], u32) -> Run;

const NORMAL_MOVE: Question = Question::WinningMove(Convention::Normal);
const MISERE_MOVE: Question = Question::WinningMove(Convention::Misere);

/// It has no const table, so a far heap needs a period to be proved.
const PERIODIC: HeapRules<'_> = match HeapRules::octal("0.17") {
    Ok(rules) => rules,
    Err(_) => panic!("no such code"),
};

pub const CASES: [Case; 12] = [
    |memory, budget| ask(Wythoff, (20, 150), Question::Nimber, memory, budget),
    |memory, budget| ask(Chomp, bar(6, 8), Question::Nimber, memory, budget),
    |memory, budget| ask(Chomp, bar(7, 9), NORMAL_MOVE, memory, budget),
    |memory, budget| ask(Chomp, bar(6, 7), MISERE_MOVE, memory, budget),
    |memory, budget| heap(HeapRules::OFFICERS, 400, NORMAL_MOVE, memory, budget),
    |memory, budget| heap(HeapRules::SUBTRACT_A_SQUARE, 1500, Question::Nimber, memory, budget),
    |memory, budget| heap(PERIODIC, 1 << 40, NORMAL_MOVE, memory, budget),
    |memory, budget| heap(HeapRules::KAYLES, 11, MISERE_MOVE, memory, budget),
    |memory, budget| ask(Fibonacci, [40, 39].into(), Question::Nimber, memory, budget),
    |memory, budget| {
        ask(Sum(Nim::<2>, Chomp), Parts::new([3, 5], bar(4, 9)), NORMAL_MOVE, memory, budget)
    },
    |memory, budget| cram(3, 5, Question::Nimber, memory, budget),
    |memory, budget| cram(5, 5, NORMAL_MOVE, memory, budget),
];

/// Runs a case in so many bytes, which start one byte past a word's boundary.
pub fn run(case: Case, bytes: usize, budget: u32) -> Run {
    let mut words = [0xA5A5_A5A5_u32; MOST_BYTES / 4 + 1];
    case(&mut bytemuck::cast_slice_mut(&mut words)[1..=bytes], budget)
}

fn bar(rows: u8, columns: u8) -> Board {
    let Ok(board) = Board::rectangle(rows, columns) else { panic!("no such bar") };
    board
}

fn heap(
    rules: HeapRules<'_>,
    size: u64,
    question: Question,
    memory: &mut [u8],
    budget: u32,
) -> Run {
    let Ok(heaps) = Heaps::<6>::new(&[size]) else { panic!("one heap fits") };
    ask(HeapGame::new(rules), heaps, question, memory, budget)
}

fn cram(rows: u8, columns: u8, question: Question, memory: &mut [u8], budget: u32) -> Run {
    let Ok(cram) = Cram::new(rows, columns) else { panic!("no such board") };
    ask(cram, cram.empty(), question, memory, budget)
}

#[inline(never)]
fn ask<G: Game>(
    game: G,
    position: G::Position,
    question: Question,
    memory: &mut [u8],
    budget: u32,
) -> Run {
    let mut solver = Solver::new(SmallDevice(game), memory);
    solver.start(position, question);
    let most_slices = MOST_STEPS / budget;
    for slices in 1..most_slices {
        match solver.step(budget) {
            Ok(Poll::Pending) => {}
            result => return (slices, result.is_ok()),
        }
    }
    (most_slices, false)
}
