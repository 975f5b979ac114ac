//! Plays each level against each other and against a wholly random player, and prints the share of
//! games that each row's player wins.

use grundy::games::chomp::{Board, Chomp};
use grundy::games::{nim::Nim, wythoff::Wythoff};
use grundy::play::{Level, Match, Side};
use grundy::{Convention, Game, Solver};
use rand_core::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro128PlusPlus;

/// `None` makes any move, even one that loses at once.
type Player = Option<Level>;

const PLAYERS: [Player; 6] = {
    use Level::*;
    [Some(Beginner), None, Some(Easy), Some(Medium), Some(Hard), Some(Perfect)]
};
/// For each game and convention. The two players take turns to start.
const ROUNDS: usize = 500;

fn wins<G: Game>(game: G, start: G::Position, pair: [Player; 2], convention: Convention) -> usize {
    let (mut memory, mut rng) = ([0; 4096], Xoshiro128PlusPlus::seed_from_u64(1));
    let solver = Solver::new(game, &mut memory);
    let mut game = Match::<_, 1>::new(solver, start, convention, Side::Human).expect("a start");
    let is_won = |&first: &Side| {
        game.restart(start, first).expect("a start");
        while game.winner().is_none() {
            let mv = if let Some(level) = pair[usize::from(game.turn() == Side::Computer)] {
                game.reply(level, &mut rng).expect("the memory is enough").mv
            } else {
                let moves = Vec::from_iter(game.rules().moves(game.position()));
                moves[rng.next_u32() as usize % moves.len()]
            };
            game.play(mv).expect("the move is legal");
        }
        game.winner() == Some(Side::Human)
    };
    [Side::Human, Side::Computer].into_iter().cycle().take(ROUNDS).filter(is_won).count()
}

fn main() {
    let bar = Board::rectangle(5, 7).expect("it fits the encoding");
    let names = PLAYERS.map(|player| player.map_or("Random".into(), |level| format!("{level:?}")));
    println!("| Wins against | {} |\n{}|", names.join(" | "), "| --- ".repeat(1 + names.len()));
    for (player, name) in PLAYERS.into_iter().zip(names) {
        print!("| {name} |");
        for pair in PLAYERS.map(|other| [player, other]) {
            let in_each_game = |ending| {
                wins(Nim::<3>, [5, 7, 9], pair, ending)
                    + wins(Wythoff, (12, 17), pair, ending)
                    + wins(Chomp, bar, pair, ending)
            };
            let won = in_each_game(Convention::Normal) + in_each_game(Convention::Misere);
            print!(" {:.0}% |", 100.0 * won as f64 / (6 * ROUNDS) as f64);
        }
        println!();
    }
}
