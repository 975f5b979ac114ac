//! A game against the opponent. Nothing is kept between requests: each replays its link.

use crate::boards::{
    Board, ChompBoard, Cram4x5, Cram5x5, KaylesBoard, Lines, Move, NimBoard, NotaktoBoard,
    Position, WythoffBoard,
};
use crate::deal::deal;
use crate::link::{Faults, Kind, Link, Settings};
use crate::view::View;
use grundy::play::{Opponent, SeededRng, Side, short_sighted};
use grundy::{Convention, Error, Game, Solver, TryPlay};
use serde::Deserialize;

#[derive(Deserialize)]
pub struct Request {
    link: Link,
    action: Action,
    seed: u32,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
enum Action {
    /// Shows the link's game, or a new fair one if the link has no start.
    Open,
    /// The move as a link holds it.
    Move(String),
    Reply,
    /// Goes back to before the human's last move.
    Undo,
}

impl Request {
    pub fn answer(mut self) -> Result<View, Error> {
        let mut faults = Faults::new();
        let settings = self.link.settle(&mut faults);
        let answer_on = match settings.kind {
            Kind::Wythoff => Self::answer_on::<WythoffBoard>,
            Kind::Chomp => Self::answer_on::<ChompBoard>,
            Kind::Nim => Self::answer_on::<NimBoard>,
            Kind::Kayles => Self::answer_on::<KaylesBoard>,
            Kind::Cram if self.fits::<Cram4x5>(settings) => Self::answer_on::<Cram4x5>,
            Kind::Cram => Self::answer_on::<Cram5x5>,
            Kind::Notakto => Self::answer_on::<NotaktoBoard>,
        };
        answer_on(self, settings, faults)
    }

    fn fits<B: Board>(&self, settings: Settings) -> bool {
        let start = &self.link.start;
        B::read(if start.is_empty() { B::LARGEST[settings.size] } else { start }).is_some()
    }

    fn answer_on<B: Board>(self, settings: Settings, mut faults: Faults) -> Result<View, Error> {
        let Self { mut link, action, seed } = self;
        let Settings { level, sight, first, convention, .. } = settings;
        let mut memory = vec![0; B::MEMORY_BYTES];
        let mut solver = Solver::new(B::rules(), &mut memory);
        let mut rng = SeededRng::new(seed);
        let largest = B::read(B::LARGEST[settings.size]);

        let mut record = match Record::<B>::read(&link, settings, &mut faults) {
            Some(record) => record,
            None => {
                let largest = largest.as_ref().ok_or(Error::InvalidPosition)?;
                let deal = deal::<B>(&mut solver, largest, first, convention, &mut rng)?;
                // By way of its text, so that it is drawn now as it will be from its link.
                link.start = B::write(&deal.start);
                let mut record = Record::new(&link.start, settings).ok_or(Error::NoFairStart)?;
                deal.opening.map_or(Ok(()), |mv| record.play(mv))?;
                record
            }
        };
        match action {
            Action::Open => {}
            Action::Move(code) => record.play_code(&code)?,
            Action::Reply if record.winner().is_some() => {}
            Action::Reply => {
                let sighted = |moves| short_sighted(level, moves, solver.game(), record.position);
                let mut opponent = Opponent::new(sight.map_or(level, sighted), convention);
                record.play(opponent.reply(&mut solver, record.position, &mut rng)?.mv)?;
            }
            Action::Undo => record.undo(),
        }
        let shape = B::shape(&record.start, &largest.unwrap_or_default());
        let view = View::new(&record, link, shape, faults);
        if settings.has_hints { view.with_hints(&record, &mut solver) } else { Ok(view) }
    }
}

pub struct Turn<B: Board> {
    pub side: Side,
    pub from: Position<B>,
    pub mv: Move<B>,
}

pub struct Record<B: Board> {
    pub start: Lines,
    pub convention: Convention,
    pub position: Position<B>,
    pub turn: Side,
    pub turns: Vec<Turn<B>>,
}

impl<B: Board> Record<B> {
    fn new(start: &str, settings: Settings) -> Option<Self> {
        let start = B::read(start)?;
        let (position, Settings { convention, first, .. }) = (B::position(&start)?, settings);
        Some(Self { start, convention, position, turn: first, turns: Vec::new() })
    }

    pub fn winner(&self) -> Option<Side> {
        let is_misere = self.convention == Convention::Misere;
        let is_over = B::rules().next_move(self.position, None).is_none();
        is_over.then_some(if is_misere { self.turn } else { self.turn.other() })
    }

    /// As much of the link's game as is valid; `None` if it has no valid start.
    fn read(link: &Link, settings: Settings, faults: &mut Faults) -> Option<Self> {
        if link.start.is_empty() && link.moves.is_empty() {
            return None;
        }
        let Some(mut record) = Self::new(&link.start, settings) else {
            faults.push(format!("`start` must be {}; a new one is dealt", B::STARTS));
            return None;
        };
        let mut codes = link.moves.split_terminator('-');
        if let Some(index) = codes.position(|code| record.play_code(code).is_err()) {
            faults.push(format!(
                "move {} of `moves` is not legal; the game stands as it was before it",
                index + 1
            ));
        }
        Some(record)
    }

    fn play(&mut self, mv: Move<B>) -> Result<(), Error> {
        let next = B::rules().try_play(self.position, mv)?;
        self.turns.push(Turn { side: self.turn, from: self.position, mv });
        (self.position, self.turn) = (next, self.turn.other());
        Ok(())
    }

    fn play_code(&mut self, code: &str) -> Result<(), Error> {
        let numbers = |code: &str| -> Option<Vec<u8>> {
            code.split('.').map(|number| number.parse().ok()).collect()
        };
        let (position, wanted) = (self.position, numbers(code));
        let mv = B::rules().moves(position).find(|&mv| numbers(&B::code(position, mv)) == wanted);
        self.play(mv.ok_or(Error::IllegalMove)?)
    }

    fn undo(&mut self) {
        let last = self.turns.iter().rposition(|turn| turn.side == Side::Human);
        if let Some(turn) = self.turns.drain(last.unwrap_or(self.turns.len())..).next() {
            (self.position, self.turn) = (turn.from, turn.side);
        }
    }
}
