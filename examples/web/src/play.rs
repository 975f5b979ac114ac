//! A game against the opponent. Nothing is kept between requests: each replays its link.

use crate::boards::{Board, Square};
use crate::link::{Kind, Link, SIZES, read_numbers, side_name, write_numbers};
use grundy::games::{chomp::Chomp, nim::Nim, wythoff::Wythoff};
use grundy::play::{Match, Opponent, Side, fair_start};
use grundy::{Convention, Error, Outcome, Solver};
use rand_core::SeedableRng;
use rand_xoshiro::Xoshiro128PlusPlus;
use serde::{Deserialize, Serialize};

/// Chomp 9x12 needs the most: a byte for each of the 293,930 boards inside it.
const MEMORY_BYTES: usize = 1 << 20;
const DEALS: usize = 16;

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
    Move(Square),
    Reply,
    /// Goes back to before the human's last move.
    Undo,
}

/// All that the page shows of a game.
#[derive(Serialize)]
pub struct View {
    link: Link,
    shape: Vec<u8>,
    counts: Vec<u8>,
    notation: String,
    turn: &'static str,
    winner: Option<&'static str>,
    /// Whether the side to move loses to best play.
    lost: bool,
    history: Vec<Played>,
    moves: Vec<Choice>,
    /// The value of each square that has one: where its move leads, or the position that it stands
    /// for.
    hints: Vec<Hint>,
}

#[derive(Serialize)]
struct Choice {
    square: Square,
    text: String,
    /// The counts after the move.
    leaves: Vec<u8>,
}

#[derive(Serialize)]
struct Played {
    side: &'static str,
    square: Square,
    text: String,
    /// The counts before the move.
    from: Vec<u8>,
}

#[derive(Serialize)]
struct Hint {
    square: Square,
    nimber: u64,
    lost: bool,
}

impl Request {
    pub fn answer(self) -> Result<View, String> {
        match self.link.kind()? {
            Kind::Wythoff => self.answer_on::<Wythoff>(),
            Kind::Chomp => self.answer_on::<Chomp>(),
            Kind::Nim => self.answer_on::<Nim<_>>(),
        }
    }

    fn answer_on<G: Board>(self) -> Result<View, String> {
        let Self { mut link, action, seed } = self;
        let (level, first, convention) = (link.level()?, link.first()?, link.convention()?);
        let largest = G::LARGEST[link.size()?];
        let mut memory = vec![0; MEMORY_BYTES];
        let mut solver = Solver::new(G::default(), &mut memory);
        let mut rng = Xoshiro128PlusPlus::seed_from_u64(seed.into());

        if link.start.is_empty() && link.moves.is_empty() {
            let outcome = if first == Side::Human { Outcome::N } else { Outcome::P };
            let start = deal(&mut solver, largest, outcome, convention, &mut rng);
            link.start = write_numbers(&start.map_err(|error| error.to_string())?, ".");
        }
        let start =
            read_start::<G>(&link.start).ok_or_else(|| format!("`start` must be {}", G::STARTS))?;

        let mut record =
            Record::<G> { now: Match::new(start, convention, first), history: Vec::new() };
        for (index, square) in link.moves.split_terminator('-').enumerate() {
            let square = read_numbers(square).and_then(|numbers| numbers.try_into().ok());
            let played =
                square.ok_or(Error::IllegalMove).and_then(|square| record.play_square(square));
            played.map_err(|error| format!("move {} of `moves`: {error}", index + 1))?;
        }
        match action {
            Action::Open => Ok(()),
            Action::Move(square) => record.play_square(square),
            Action::Reply => Opponent::new(level, convention)
                .reply(&mut solver, record.now.position(), &mut rng)
                .map_or(Ok(()), |reply| record.play(reply.mv)),
            Action::Undo => {
                record.undo();
                Ok(())
            }
        }
        .and_then(|()| record.view(link, G::shape(&G::counts(start), largest), &mut solver))
        .map_err(|error| error.to_string())
    }
}

/// A fair start. It is drawn again while it is under half the size asked for, as lost starts often
/// are.
fn deal<G: Board>(
    solver: &mut Solver<'_, G>,
    largest: &[u8],
    outcome: Outcome,
    convention: Convention,
    rng: &mut Xoshiro128PlusPlus,
) -> Result<Vec<u8>, Error> {
    let total = |counts: &[u8]| counts.iter().map(|&count| u32::from(count)).sum::<u32>();
    let position = G::position(largest).ok_or(Error::InvalidPosition)?;
    let mut start = Vec::new();
    for _ in 0..DEALS {
        start = G::counts(fair_start(solver, position, outcome, convention, rng)?);
        if 2 * total(&start) >= total(largest) && !start.contains(&0) {
            break;
        }
    }
    Ok(start)
}

fn read_start<G: Board>(text: &str) -> Option<G::Position> {
    let (counts, limits) = (read_numbers(text)?, G::LARGEST[SIZES - 1]);
    let fits = counts.len() <= limits.len()
        && counts.iter().zip(limits).all(|(count, limit)| count <= limit);
    fits.then(|| G::position(&counts))?
}

struct Record<G: Board> {
    /// One undo takes back at most a move and its reply.
    now: Match<G::Position, 2>,
    history: Vec<Played>,
}

impl<G: Board> Record<G> {
    fn play(&mut self, mv: G::Move) -> Result<(), Error> {
        let (from, side) = (self.now.position(), side_name(self.now.turn()));
        self.now.play(&G::default(), mv)?;
        self.history.push(Played {
            side,
            square: G::square(from, mv),
            text: G::describe(mv),
            from: G::counts(from),
        });
        Ok(())
    }

    fn play_square(&mut self, square: Square) -> Result<(), Error> {
        let position = self.now.position();
        let mv = G::default().moves(position).find(|&mv| G::square(position, mv) == square);
        self.play(mv.ok_or(Error::IllegalMove)?)
    }

    fn undo(&mut self) {
        while self.now.undo() {
            self.history.pop();
            if self.now.turn() == Side::Human {
                break;
            }
        }
    }

    fn view(
        self,
        mut link: Link,
        shape: Vec<u8>,
        solver: &mut Solver<'_, G>,
    ) -> Result<View, Error> {
        let (game, position, convention) =
            (G::default(), self.now.position(), self.now.convention());
        let squares = (0..)
            .zip(&shape)
            .flat_map(|(line, &length)| (0..length).map(move |place| [line, place]));
        let mut valued: Vec<_> =
            squares.filter_map(|square| Some((square, G::position_at(square)?))).collect();
        let options =
            game.moves(position).map(|mv| (mv, G::square(position, mv), game.play(position, mv)));
        let options: Vec<_> = options.collect();
        if valued.is_empty() {
            valued.extend(options.iter().map(|&(_, square, option)| (square, option)));
        }

        // The position's own table holds all its options, but for one kind of question at a time.
        solver.nimber(position)?;
        let mut hints = Vec::new();
        for &(square, option) in &valued {
            hints.push(Hint { square, nimber: solver.nimber(option)?.get(), lost: false });
        }
        let lost = solver.outcome(position, convention)? == Outcome::P;
        for (hint, &(_, option)) in hints.iter_mut().zip(&valued) {
            hint.lost = solver.outcome(option, convention)? == Outcome::P;
        }

        let squares: Vec<_> =
            self.history.iter().map(|played| write_numbers(&played.square, ".")).collect();
        link.moves = squares.join("-");
        let choice = |(mv, square, option)| Choice {
            square,
            text: G::describe(mv),
            leaves: G::counts(option),
        };
        Ok(View {
            link,
            shape,
            counts: G::counts(position),
            notation: G::notation(&G::counts(position)),
            turn: side_name(self.now.turn()),
            winner: self.now.winner(&game).map(side_name),
            lost,
            history: self.history,
            moves: options.into_iter().map(choice).collect(),
            hints,
        })
    }
}
