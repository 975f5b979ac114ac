//! Hexadecimal and repeating codes, Lasker's Nim and infinite subtraction sets, against plain
//! rules.

use crate::oracle::{CONVENTIONS, join, mex};
use crate::random::seeded;
use grundy::games::breaking::{BreakingGame, BreakingRules, laskers_nim};
use grundy::games::heaps::Heaps;
use grundy::notation::{self, Move};
use grundy::{Convention, Error, Game, Machine, Need, Nimber, Question, Solver, TryPlay};
use proptest::prelude::*;
use std::collections::{BTreeSet, HashMap};
use std::task::Poll;

/// A game as it is written, and the digit of each take.
struct Plain {
    name: String,
    digit: Box<dyn Fn(u64) -> u32>,
    misere_wins: HashMap<Vec<u64>, bool>,
}

impl Plain {
    fn new(name: &str, digit: impl Fn(u64) -> u32 + 'static) -> Self {
        Self { name: name.into(), digit: Box::new(digit), misere_wins: HashMap::new() }
    }

    fn subtraction(name: &str, is_allowed: impl Fn(u64) -> bool + 'static) -> Self {
        Self::new(name, move |take| if take > 0 && is_allowed(take) { 3 } else { 0 })
    }

    fn code(name: &str, code: &str) -> Self {
        let (once, repeated) = code.split_once('(').unwrap_or((code, "0"));
        let values =
            |text: &str| Vec::from_iter(text.chars().filter_map(|digit| digit.to_digit(16)));
        let (once, repeated) = (values(once), values(repeated));
        Self::new(name, move |take| {
            *once.iter().chain(repeated.iter().cycle()).nth(take as usize).unwrap()
        })
    }

    /// The heaps that each move leaves, smallest first. Leaving none is leaving a heap of 0.
    fn options(&self, heap: u64) -> Vec<Vec<u64>> {
        let mut options = Vec::new();
        for (digit, rest) in (0..=heap).map(|take| ((self.digit)(take), heap - take)) {
            if digit & if rest == 0 { 1 } else { 2 } != 0 {
                options.push(vec![rest]);
            }
            for a in 1..=rest / 2 {
                options.extend((digit & 4 != 0).then(|| vec![a, rest - a]));
                let middles = (a..=(rest - a) / 2).filter(|_| digit & 8 != 0);
                options.extend(middles.map(|b| vec![a, b, rest - a - b]));
            }
        }
        options
    }

    fn sum_options(&self, heaps: &[u64]) -> Vec<Vec<u64>> {
        let at = |place: usize| {
            let options = self.options(heaps[place]).into_iter();
            options.map(move |left| [&heaps[..place], &left, &heaps[place + 1..]].concat())
        };
        (0..heaps.len()).flat_map(at).collect()
    }

    fn nimbers(&self, last: u64) -> Vec<u64> {
        let mut nimbers = Vec::new();
        for heap in 0..=last {
            nimbers.push(mex(self.options(heap).iter().map(|left| nim_sum(left, &nimbers))));
        }
        nimbers
    }

    fn wins_misere(&mut self, heaps: &[u64]) -> bool {
        let mut key = Vec::from_iter(heaps.iter().copied().filter(|&heap| heap > 0));
        key.sort_unstable();
        if let Some(&wins) = self.misere_wins.get(&key) {
            return wins;
        }
        let options = self.sum_options(&key);
        let wins = options.is_empty() || options.iter().any(|option| !self.wins_misere(option));
        *self.misere_wins.entry(key).or_insert(wins)
    }

    fn text(&self, heaps: &[u64]) -> String {
        format!("{} {}", self.name, join(heaps, " "))
    }

    fn compare(&mut self, heaps: &[u64], budget: u32) {
        let nimbers = self.nimbers(30);
        let mut solver = notation::Solver::new(1 << 20);
        let finish = |solver: &mut notation::Solver| loop {
            if let Poll::Ready(answer) = solver.step(budget).unwrap() {
                break answer;
            }
        };
        for (heap, &nimber) in (0..).zip(&nimbers) {
            solver.load(&self.text(&[heap])).unwrap();
            solver.start(Question::Nimber);
            assert_eq!(finish(&mut solver).nimber(), Some(Nimber::new(nimber)), "{solver:?}");
        }

        solver.load(&self.text(heaps)).unwrap();
        assert_eq!(solver.position().to_string(), self.text(heaps));
        let (moves, options) =
            (Vec::<Move>::from_iter(solver.position().moves()), self.sum_options(heaps));
        let after =
            |solver: &notation::Solver, mv| solver.position().after(mv).unwrap().to_string();
        let found = BTreeSet::from_iter(moves.iter().map(|&mv| after(&solver, mv)));
        let expected = options.iter().map(|option| self.text(option)).collect();
        assert_eq!((moves.len(), found), (options.len(), expected));
        for mv in moves {
            let words = solver.position().describe(mv).unwrap().to_string();
            assert_eq!(solver.position().parse_move(&words), Ok(mv), "{words}");
        }
        for convention in CONVENTIONS {
            let mut wins = options.clone();
            wins.retain(|option| match convention {
                Convention::Normal => nim_sum(option, &nimbers) == 0,
                Convention::Misere => !self.wins_misere(option),
            });
            solver.start(Question::WinningMoves(convention));
            let found =
                std::iter::from_fn(|| finish(&mut solver).mv().map(|mv| after(&solver, mv)));
            let expected = BTreeSet::from_iter(wins.iter().map(|option| self.text(option)));
            assert_eq!(BTreeSet::from_iter(found), expected, "{convention:?}");
        }
    }
}

fn nim_sum(heaps: &[u64], nimbers: &[u64]) -> u64 {
    heaps.iter().fold(0, |sum, &heap| sum ^ nimbers[heap as usize])
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn codes(
        hex in "[0048C]\\.[0-9A-F]{1,3}(\\([0-9A-F]{1,2}\\))?",
        octal in "[04]\\.[0-7]{0,2}\\([0-7]{1,3}\\)",
        heaps in (0..10u64, 0..6u64),
        budget in prop_oneof![Just(1), Just(u32::MAX)],
    ) {
        Plain::code(&format!("hex:{hex}"), &hex).compare(&[heaps.0, heaps.1], budget);
        Plain::code(&format!("octal:{octal}"), &octal).compare(&[heaps.0, heaps.1], budget);
    }

    #[test]
    fn named_games(set in prop::collection::btree_set(1..9u64, 1..4), a in 0..14u64, b in 0..7u64) {
        let games = [
            Plain::subtraction(&format!("all-but:{}", join(&set, ",")), move |take| !set.contains(&take)),
            Plain::subtraction("subtract:primes", |take| (2..=take).find(|d| take % d == 0) == Some(take)),
            Plain::subtraction("subtract:fibonacci", |take| [1, 2, 3, 5, 8, 13, 21].contains(&take)),
            Plain::code("laskers-nim", "4.(3)"),
        ];
        games.into_iter().for_each(|mut game| game.compare(&[a, b], 3));
    }
}

#[test]
fn the_memory_that_is_asked_for_is_enough_at_any_alignment() {
    for code in ["0.(3)", "C.(F)", "0.08"] {
        let game = BreakingGame::<1>::new(BreakingRules::code(code).unwrap());
        for (heap, nimber) in (0..).zip(Plain::code("", code).nimbers(20)) {
            let heaps = Heaps::new(&[heap]).unwrap();
            let least = game.memory_to_lend(heaps, Need::Nimber, Machine::THIS).unwrap().least;
            let mut memory = vec![0xFF; least as usize + 3];
            let memory = &mut memory[heap as usize % 4..][..least as usize];
            assert_eq!(Solver::new(game, memory).nimber(heaps), Ok(Nimber::new(nimber)));
            // The size allows for alignment.
            let short = Solver::new(game, memory.get_mut(4..).unwrap_or(&mut [])).nimber(heaps);
            assert!(heap == 0 || short == Err(Error::OutOfMemory), "{code} {heap}");
        }
    }
}

#[test]
fn laskers_nim_at_any_size() {
    let game = BreakingGame::<3>::new(BreakingRules::LASKERS_NIM);
    let huge = 4_000_000_000_000_000_000;
    for heaps in [[huge + 4, huge + 3], [5, huge]].map(|heaps| Heaps::new(&heaps).unwrap()) {
        let mv = Solver::new(game, &mut []).winning_move(heaps, Convention::Normal).unwrap();
        assert_eq!(
            game.known_nimber(game.try_play(heaps, mv.unwrap()).unwrap()),
            Some(Nimber::ZERO)
        );
    }
    // A heap of 4k + 3 has nimber 4k + 4, and no take leaves 4k + 3.
    let (heap, target) = (Heaps::new(&[huge + 3]).unwrap(), Nimber::new(huge + 3));
    assert_eq!(Solver::new(game, &mut []).move_to(heap, target).unwrap().unwrap().split, 1);
    assert_eq!(laskers_nim(u64::MAX), None);
}

#[test]
fn spellings() {
    let mut solver = notation::Solver::new(4096);
    let mut read = |text| {
        let loaded = solver.load(text).map(|()| solver.position().to_string());
        loaded.unwrap_or_else(|error| error.to_string())
    };
    for (text, expected) in [
        ("octal:0.[3] 9", "octal:0.(3) 9"),
        ("hex:.3f 10, 2", "hex:0.3F 10 2"),
        ("Subtract:Primes 9", "subtract:primes 9"),
        ("all-but:7,2-3 9", "all-but:2,3,7 9"),
        ("octal:0.77(3)", "octal:0.77 3"),
        ("octal:0.77(3) 5", "octal:0.77(3) 5"),
        ("octal:0.3F 10", "an octal code has only the digits 0 to 7"),
        ("octal:0.(8) 10", "an octal code has only the digits 0 to 7"),
        ("hex:0.3G 10", "expected a code such as 0.3F, 0.1(03) or 4.(3)"),
        ("hex:2.3 10", "expected a code such as 0.3F, 0.1(03) or 4.(3)"),
    ] {
        assert_eq!(read(text), expected);
    }
    assert!(read("subtract:primes 1000000000000").contains("tokens in a heap"));
}

#[test]
fn the_typed_games_keep_their_contracts() {
    let hex = BreakingRules::code("4.3F(08)").unwrap();
    for rules in [hex, BreakingRules::LASKERS_NIM, BreakingRules::PRIMES, BreakingRules::FIBONACCI]
    {
        grundy::build::check(&BreakingGame::<11>::new(rules), Heaps::new(&[8, 3]).unwrap())
            .unwrap();
    }
}
