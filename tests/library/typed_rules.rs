//! Compares a typed game with the oracle's rules for it.

use crate::oracle::{CONVENTIONS, Oracle, Part};
use grundy::{Game, Outcome, Solver, TryPlay};

/// Checks the nimber, both outcomes and a winning move of each position. `plain` gives a position
/// as the oracle has it, and must keep apart the options that the oracle keeps apart.
pub fn agrees_with_oracle<G: Game + Copy>(
    game: G,
    positions: impl IntoIterator<Item = G::Position>,
    plain: impl Fn(G::Position) -> Part,
) {
    let (mut memory, mut oracle) = (vec![0xA5; 1 << 16], Oracle::default());
    let mut solver = Solver::new(game, &mut memory);
    for position in positions {
        let part = [plain(position)];
        assert_eq!(solver.nimber(position).unwrap().get(), oracle.nimber(&part), "{part:?}");
        for convention in CONVENTIONS {
            let outcome = oracle.outcome(&part, convention);
            assert_eq!(solver.outcome(position, convention), Ok(outcome), "{part:?}");
            match solver.winning_move(position, convention).unwrap() {
                Some(mv) => {
                    let option = [plain(game.try_play(position, mv).unwrap())];
                    assert_eq!(oracle.outcome(&option, convention), Outcome::P, "{part:?}");
                }
                None => assert!(outcome == Outcome::P || part[0].options().is_empty(), "{part:?}"),
            }
        }
    }
}

/// Checks that the position has just the oracle's options.
pub fn has_the_oracles_options<G: Game>(
    game: &G,
    position: G::Position,
    plain: impl Fn(G::Position) -> Part,
) {
    let mut found: Vec<_> = game.moves(position).map(|mv| plain(game.play(position, mv))).collect();
    let mut expected = plain(position).options();
    found.sort();
    expected.sort();
    assert_eq!(found, expected, "{:?}", plain(position));
}
