//! All that the page shows of a game.

use crate::boards::{Board, Lines, Move, Position, Square, pieces};
use crate::link::{Faults, Link, side_name};
use crate::play::{Record, Turn};
use grundy::{Error, Game, Outcome, Solver};
use serde::Serialize;

#[derive(Serialize)]
pub struct View {
    link: Link,
    faults: Faults,
    shape: Vec<usize>,
    lines: Lines,
    notation: String,
    turn: &'static str,
    winner: Option<&'static str>,
    history: Vec<Played>,
    moves: Vec<Choice>,
    /// With hints: whether the side to move loses to best play.
    lost: Option<bool>,
    /// With hints: the value of each square that stands for a position.
    map: Vec<(Square, Hint)>,
}

#[derive(Serialize)]
struct Choice {
    code: String,
    text: String,
    pressed: Vec<Square>,
    /// The pieces that it uses up.
    takes: Vec<Square>,
    /// The box's text for the position after it.
    leaves: String,
    /// With hints: the value of the position that it leaves.
    hint: Option<Hint>,
}

#[derive(Serialize)]
struct Played {
    side: &'static str,
    choice: Choice,
}

#[derive(Serialize)]
struct Hint {
    nimber: u64,
    lost: bool,
}

impl Choice {
    fn new<B: Board>(start: &Lines, from: Position<B>, mv: Move<B>, rules: &B::Rules) -> Self {
        let to = rules.play(from, mv);
        let is_taken = |&square: &Square| B::holds(from, square) && !B::holds(to, square);
        Self {
            code: B::code(from, mv),
            text: B::describe(mv),
            pressed: B::pressed(from, mv),
            takes: pieces(start).filter(is_taken).collect(),
            leaves: B::notation(&B::lines(to, start)),
            hint: None,
        }
    }
}

impl View {
    pub fn new<B: Board>(
        record: &Record<B>,
        mut link: Link,
        shape: Vec<usize>,
        faults: Faults,
    ) -> Self {
        let (rules, position) = (B::rules(), record.position);
        let choice = |from, mv| Choice::new::<B>(&record.start, from, mv, &rules);
        let played = |turn: &Turn<B>| Played {
            side: side_name(turn.side),
            choice: choice(turn.from, turn.mv),
        };
        let history: Vec<_> = record.turns.iter().map(played).collect();
        let codes: Vec<_> = history.iter().map(|played| played.choice.code.as_str()).collect();
        link.moves = codes.join("-");
        let lines = B::lines(position, &record.start);
        Self {
            link,
            faults,
            shape,
            notation: B::notation(&lines),
            lines,
            turn: side_name(record.turn),
            winner: record.winner().map(side_name),
            history,
            moves: rules.moves(position).map(|mv| choice(position, mv)).collect(),
            lost: None,
            map: Vec::new(),
        }
    }

    pub fn with_hints<B: Board>(
        mut self,
        record: &Record<B>,
        solver: &mut Solver<'_, B::Rules>,
    ) -> Result<Self, Error> {
        let (rules, position, convention) = (B::rules(), record.position, record.convention);
        let all = self.shape.iter().map(|&length| vec![true; length]).collect();
        let (squares, mapped): (Vec<_>, Vec<_>) =
            pieces(&all).filter_map(|square| Some((square, B::position_at(square)?))).unzip();
        let options = rules.moves(position).map(|mv| rules.play(position, mv));
        // The position comes first: its table holds all its options.
        let valued: Vec<_> = [position].into_iter().chain(options).chain(mapped).collect();

        // The solver's memory serves one kind of question at a time.
        let mut hints = Vec::new();
        for &position in &valued {
            hints.push(Hint { nimber: solver.nimber(position)?.get(), lost: false });
        }
        for (hint, &position) in hints.iter_mut().zip(&valued) {
            hint.lost = solver.outcome(position, convention)? == Outcome::P;
        }

        let mut hints = hints.into_iter();
        self.lost = hints.next().map(|hint| hint.lost);
        for choice in &mut self.moves {
            choice.hint = hints.next();
        }
        self.map = squares.into_iter().zip(hints).collect();
        Ok(self)
    }
}
