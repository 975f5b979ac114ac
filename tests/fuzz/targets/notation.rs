//! Any text is refused with a place, or is a position that prints, moves and solves consistently.

#![no_main]

use core::task::Poll;
use engine::notation::{Move, Position, Solver};
use engine::{Answer, Convention, Outcome, Question};

const MEMORY: usize = 16 << 10;
const MOVES: usize = 8;

libfuzzer_sys::fuzz_target!(|text: &str| check(text));

/// The answer, if a little work finds it.
fn ask(solver: &mut Solver, question: Question) -> Option<Answer<Move>> {
    solver.start(question);
    for _ in 0..8 {
        if let Poll::Ready(answer) = solver.step(64).ok()? {
            return Some(answer);
        }
    }
    None
}

fn after(position: &Position, mv: Move) -> String {
    position.after(mv).expect("a listed move is legal").to_string()
}

fn first_moves(position: &Position) -> Vec<(String, String)> {
    let describe = |mv| {
        let words = position.describe(mv).expect("a listed move is legal").to_string();
        assert_eq!(position.parse_move(&words), Ok(mv), "`{words}` is not read back");
        words
    };
    position.moves().take(MOVES).map(|mv| (describe(mv), after(position, mv))).collect()
}

/// A graph's edges print in the order in which its names were first read, so they may change places.
fn assert_same(first: &str, second: &str) {
    let words = |text: &str| {
        let mut words = Vec::from_iter(text.split([' ', ',', '-', ':']).map(String::from));
        words.sort();
        words
    };
    if ["node-kayles", "dag", "digraph"].iter().any(|game| first.contains(game)) {
        assert_eq!(words(first), words(second));
    } else {
        assert_eq!(first, second);
    }
}

fn reload(solver: &mut Solver, printed: &str) {
    solver
        .load(printed)
        .unwrap_or_else(|error| panic!("`{printed}` was printed but does not load: {error}"));
}

fn check(text: &str) {
    let (mut solver, mut other) = (Solver::new(MEMORY), Solver::new(8 * MEMORY));
    // The last line is also tried as a move in the position that the others give.
    if let Some((position, typed)) = text.rsplit_once('\n')
        && solver.load(position).is_ok()
        && let Ok(mv) = solver.position().parse_move(typed)
    {
        reload(&mut other, &after(solver.position(), mv));
    }
    if let Err(error) = solver.load(text) {
        assert!(text.is_char_boundary(error.offset()) && !error.to_string().is_empty());
        return;
    }

    let (printed, moves) = (solver.position().to_string(), first_moves(solver.position()));
    reload(&mut other, &printed);
    assert_same(&other.position().to_string(), &printed);
    for (words, option) in &moves {
        let mv = other.position().parse_move(words).expect("the printed position has the move");
        assert_same(&after(other.position(), mv), option);
    }

    let nimber = ask(&mut solver, Question::Nimber);
    for (_, option) in &moves {
        reload(&mut other, option);
        assert!(
            nimber.is_none() || ask(&mut other, Question::Nimber) != nimber,
            "`{option}` has the same nimber"
        );
    }

    for convention in [Convention::Normal, Convention::Misere] {
        let outcome = ask(&mut solver, Question::Outcome(convention)).and_then(Answer::outcome);
        if let (Convention::Normal, Some(outcome), Some(Answer::Nimber(nimber))) =
            (convention, outcome, nimber)
        {
            assert_eq!(outcome, nimber.outcome());
        }
        match ask(&mut solver, Question::WinningMove(convention)).map(Answer::mv) {
            Some(Some(mv)) => {
                assert_ne!(outcome, Some(Outcome::P));
                reload(&mut other, &after(solver.position(), mv));
                assert_ne!(
                    ask(&mut other, Question::Outcome(convention)),
                    Some(Answer::Outcome(Outcome::N))
                );
            }
            Some(None) => assert!(outcome != Some(Outcome::N) || moves.is_empty()),
            None => {}
        }
    }
}
