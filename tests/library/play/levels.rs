//! The dial of strengths, and a short sight.

use grundy::games::chomp::{Board, Chomp};
use grundy::games::nim::Nim;
use grundy::games::wythoff::Wythoff;
use grundy::notation::Position;
use grundy::play::{Level, Match, SeededRng, Side, short_sighted};
use grundy::{Convention, Game, Lookup};

/// In how many of 4,000 replies the level takes so many counters from the first heap.
fn times_taken(level: Level, heaps: [u64; 2], convention: Convention, count: u64) -> usize {
    let mut game = Match::<_, 1>::new(Lookup(Nim), heaps, convention, Side::Computer).unwrap();
    let rng = &mut SeededRng::new(1);
    let replies = (0..4000).map(|_| game.reply(level, rng).unwrap().mv);
    replies.filter(|mv| (mv.heap, mv.count) == (0, count)).count()
}

#[test]
fn each_step_of_the_dial_has_its_stated_odds() {
    for (strength, level) in (0..).zip(Level::DIAL) {
        assert_eq!((level.strength(), Level::from_strength(strength)), (strength, Some(level)));
        assert_eq!(Level::from_name(&level.name().to_uppercase()), Some(level));
        assert_eq!(Level::from_name(&strength.to_string()), Some(level));
        // One move of 40 wins.
        let best = 500 * usize::from(strength.saturating_sub(2));
        let found = times_taken(level, [30, 10], Convention::Normal, 20);
        assert!(found.abs_diff(best + (4000 - best) / 40) < 100, "{level:?}: {found}");
        for (convention, count) in [(Convention::Normal, 9), (Convention::Misere, 8)] {
            let (taken, stated) =
                (times_taken(level, [9, 0], convention, count), 2000 * strength.min(2) as usize);
            assert!(
                taken.abs_diff(stated) <= 100 * usize::from(strength == 1),
                "{level:?}: {taken}"
            );
        }
    }
    assert!(Level::DIAL.is_sorted());
    assert_eq!(["11", "-1", "", "eazy"].map(Level::from_name), [None; 4]);
}

#[test]
fn a_beginner_still_makes_the_only_move() {
    assert_eq!(times_taken(Level::Beginner, [1, 0], Convention::Normal, 1), 4000);
    assert_eq!(times_taken(Level::Beginner, [2, 0], Convention::Misere, 1), 4000);
}

/// The longest game takes one counter or square at a time.
fn sees_from<G: Game>(rules: G, position: G::Position, text: &str, longest_game: u64) {
    let as_text: Position = text.parse().unwrap();
    for last_moves in (0..30).chain([u8::MAX]) {
        let is_seen = u64::from(last_moves) >= longest_game;
        for (level, blind) in [(Level::Hard, Level::Strength2), (Level::Beginner, Level::Beginner)]
        {
            let both = [
                short_sighted(level, last_moves, &rules, position),
                as_text.short_sighted(level, last_moves),
            ];
            assert_eq!(both, [if is_seen { level } else { blind }; 2], "{text}, {last_moves}");
        }
    }
}

#[test]
fn a_short_sight_begins_where_the_longest_game_fits_it() {
    sees_from(Nim, [0], "nim 0", 0);
    sees_from(Nim, [3, 5, 7], "nim 3 + nim 5 7", 15);
    sees_from(Nim, [1, u64::MAX], "nim 1 18446744073709551615", u64::MAX);
    sees_from(Wythoff, (9, 14), "wythoff 9 14", 23);
    sees_from(Chomp, Board::rectangle(4, 6).unwrap(), "chomp 4x6", 23);
    sees_from(Nim, [20, 3], "kayles 20 + subtract:1,3,4 3", 23);
    sees_from(Nim, [u64::MAX], "digraph:0-1,1-0,1-2 0", u64::MAX);
}
