//! Plays each level against each other, and prints the share of games that each row's level wins.

use grundy::games::chomp::{Board, Chomp};
use grundy::games::{nim::Nim, wythoff::Wythoff};
use grundy::play::{Level, Match, Side};
use grundy::{Convention, Game, Solver};
use rand_core::SeedableRng;
use rand_xoshiro::Xoshiro128PlusPlus;

const LEVELS: [Level; 4] = [Level::Easy, Level::Medium, Level::Hard, Level::Perfect];
/// For each game and convention. The two levels take turns to start.
const ROUNDS: usize = 500;

fn wins<G: Game>(game: G, start: G::Position, levels: [Level; 2], convention: Convention) -> usize {
    let (mut memory, mut rng) = ([0; 4096], Xoshiro128PlusPlus::seed_from_u64(1));
    let solver = Solver::new(game, &mut memory);
    let mut game = Match::<_, 1>::new(solver, start, convention, Side::Human).expect("a start");
    let is_won = |&first: &Side| {
        game.restart(start, first).expect("a start");
        while game.winner().is_none() {
            let level = levels[usize::from(game.turn() == Side::Computer)];
            let reply = game.reply(level, &mut rng).expect("the memory is enough");
            game.play(reply.mv).expect("the opponent's moves are legal");
        }
        game.winner() == Some(Side::Human)
    };
    [Side::Human, Side::Computer].into_iter().cycle().take(ROUNDS).filter(is_won).count()
}

fn main() {
    let bar = Board::rectangle(5, 7).expect("it fits the encoding");
    println!("| Wins against | Easy | Medium | Hard | Perfect |\n{}|", "| --- ".repeat(5));
    for level in LEVELS {
        print!("| {level:?} |");
        for pair in LEVELS.map(|other| [level, other]) {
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
