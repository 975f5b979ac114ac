//! Tables of remoteness and of strategies, and games with cycles, as a toy plays them.

use crate::any_game::real_remoteness;
use crate::arcs::with_cycles;
use crate::l_game::{self, LGame};
use crate::oracle::CONVENTIONS;
use crate::random::seeded;
use crate::tac_tix::TacTix;
use grundy::Convention::{Misere, Normal};
use grundy::Remoteness::{Draw, Loss, Win};
use grundy::build::{TableBuilder, ToyMoves};
use grundy::games::chomp::{Board, Chomp};
use grundy::games::cram::SmallCram;
use grundy::play::{Level, Match, Opponent, SeededRng, Side, Source, Verdict};
use grundy::tables::{Contents, Table, Tabled};
use grundy::{Convention, Error, Game, Lookup, Nimber, Remoteness, SmallDevice, Solver};
use proptest::prelude::*;
use std::collections::{HashMap, HashSet};
use std::fmt::Debug;
use std::hash::Hash;

type Known<P> = HashMap<P, Remoteness>;

fn table<G: Game>(builder: &TableBuilder<G>) -> Table<G::Position> {
    Table::from_bytes(builder.build().unwrap().0.leak()).unwrap()
}

/// What the perfect opponent may leave, by a few seeds. Each must be right, and if `is_timed`, best.
fn replies<P: Copy + Hash + Eq + Debug>(
    source: &mut impl Source<Rules: Game<Position = P>>,
    (known, convention, is_timed): (&Known<P>, Convention, bool),
    position: P,
) -> Vec<P> {
    let seeds = if known[&position].moves() == Some(0) { 0..0 } else { 0..3 };
    Vec::from_iter(seeds.map(|seed| {
        let reply = Opponent::new(Level::Perfect, convention).reply(
            source,
            position,
            &mut SeededRng::new(seed),
        );
        let reply = reply.unwrap_or_else(|error| panic!("{position:?}: {error}"));
        let left = source.rules().play(position, reply.mv);
        let (own, worth) = (known[&position], known[&left].for_mover());
        let verdict = match own {
            Win(_) => Verdict::Winning,
            Draw => Verdict::Drawn,
            Loss(_) => Verdict::Lost,
        };
        assert_eq!((reply.verdict, worth.outcome()), (verdict, own.outcome()), "{position:?}");
        assert!(!is_timed || worth == own, "{position:?} {own}, but the move {worth}");
        let goes_on = |position| known[&position].moves() != Some(0);
        let mut options =
            source.rules().moves(position).map(|mv| source.rules().play(position, mv));
        let is_resigning = verdict == Verdict::Lost && !goes_on(left) && options.any(goes_on);
        assert!(!is_resigning, "it ends the game against itself in {position:?}");
        left
    }))
}

/// Plays the toy against every move of the human's, who also asks for a hint each time.
fn play_all<P: Copy + Hash + Eq + Debug>(
    source: &mut impl Source<Rules: Game<Position = P>>,
    (known, convention, is_timed): (&Known<P>, Convention, bool),
    (start, toy): (P, ToyMoves),
) {
    let sides = [(true, ToyMoves::Second), (false, ToyMoves::First)].into_iter();
    let mut pending = Vec::from_iter(sides.filter(|it| it.1 != toy).map(|it| (start, it.0)));
    let mut seen = HashSet::new();
    while let Some((position, is_toys_turn)) = pending.pop() {
        if !seen.insert((position, is_toys_turn)) {
            continue;
        }
        let mut next = replies(source, (known, convention, is_timed && is_toys_turn), position);
        if !is_toys_turn {
            next = source
                .rules()
                .moves(position)
                .map(|mv| source.rules().play(position, mv))
                .collect();
        } else if let Loss(4..) = known[&position] {
            let is_gift = |left: &P| matches!(known[left], Win(..=2));
            assert!(!next.iter().any(is_gift), "it leaves a win in one from {position:?}");
        }
        pending.extend(next.into_iter().map(|option| (option, !is_toys_turn)));
    }
}

const SIDES: [ToyMoves; 3] = [ToyMoves::First, ToyMoves::Second, ToyMoves::Either];

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn any_graph_by_each_source_and_each_strategy(arcs in with_cycles(30)) {
        let (game, start) = (&arcs, arcs.0.len() as u8 - 1);
        for convention in CONVENTIONS {
            let known = real_remoteness(&game, [start], convention);
            let builder = || TableBuilder::new(game).start(start).convention(convention).keep(Contents::Remoteness);
            let (mut tabled, truth) = (Tabled::new(game, table(&builder())), (&known, convention, true));
            for (&vertex, &own) in &known {
                prop_assert_eq!(tabled.remoteness(vertex), Ok(own));
                replies(&mut Lookup(tabled), truth, vertex);
                replies(&mut Solver::new(tabled, &mut [0; 2048]), truth, vertex);
                replies(&mut tabled, truth, vertex);
                for first in [Side::Human, Side::Computer] {
                    prop_assert_eq!(Match::<_, 1>::new(tabled, vertex, convention, first)?.remoteness(), Ok(own));
                }
            }
            for toy in SIDES {
                let mut tabled = Tabled::new(game, table(&builder().strategy(toy)));
                play_all(&mut tabled, truth, (start, toy));
                for (&vertex, &own) in &known {
                    prop_assert!([Ok(own), Err(Error::NotCovered)].contains(&tabled.remoteness(vertex)));
                }
            }
        }
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn any_graph_without_cycles_by_a_strategy_without_remoteness(mut arcs in with_cycles(40)) {
        for (vertex, options) in (0..).zip(&mut arcs.0) {
            options.retain(|&option| option < vertex);
        }
        let (game, start) = (&arcs, arcs.0.len() as u8 - 1);
        for (convention, toy) in CONVENTIONS.into_iter().flat_map(|it| SIDES.map(|toy| (it, toy))) {
            let known = real_remoteness(&game, [start], convention);
            let builder = TableBuilder::new(game).start(start).convention(convention).strategy(toy);
            play_all(&mut Tabled::new(game, table(&builder)), (&known, convention, false), (start, toy));
        }
    }
}

/// Northcott's game on two rows of six, with the formula that a user would think of.
#[derive(Clone, Copy)]
struct Northcott;

impl Game for Northcott {
    /// For each row, how far the mover's counter and the other are from their own ends.
    type Position = [[u8; 2]; 2];
    type Move = (u8, u8);

    fn next_move(&self, rows: Self::Position, after: Option<(u8, u8)>) -> Option<(u8, u8)> {
        let places = |row: u8| {
            let [own, other] = rows[usize::from(row)];
            (0..5 - other).filter(move |&place| place != own).map(move |place| (row, place))
        };
        (0..2).flat_map(places).find(|&mv| Some(mv) > after)
    }

    fn play(&self, mut rows: Self::Position, (row, place): (u8, u8)) -> Self::Position {
        rows[usize::from(row)][0] = place;
        rows.map(|[own, other]| [other, own])
    }

    fn known_nimber(&self, rows: Self::Position) -> Option<Nimber> {
        let [first, second] = rows.map(|[own, other]| u64::from(4 - own - other));
        Some(Nimber::new(first ^ second))
    }
}

#[test]
fn a_cycle_needs_no_call_and_a_formula_does_not_stall_the_win() {
    let start = [[0, 1], [2, 0]];
    let (known, builder) =
        (real_remoteness(&Northcott, [start], Normal), TableBuilder::new(Northcott).start(start));
    assert!(builder.build().unwrap().1.to_string().contains("with cycles"));
    let tabled = Tabled::new(Northcott, table(&builder));
    for (&position, &own) in &known {
        replies(&mut { tabled }, (&known, Normal, true), position);
        for mv in [
            Solver::new(Lookup(tabled), &mut []).winning_move(position, Normal),
            Solver::new(tabled, &mut [0; 4096]).winning_move(position, Normal),
        ] {
            let worth = mv.unwrap().map(|mv| known[&Northcott.play(position, mv)].for_mover());
            assert_eq!(worth, Some(own).filter(|&own| own > Draw), "{position:?}");
        }
    }
    let refusal = builder.keep(Contents::Outcomes).build().unwrap_err().to_string();
    assert!(refusal.contains("have a cycle") && refusal.contains("leave `keep` out"), "{refusal}");
}

#[test]
fn the_l_game_is_held_to_a_draw() {
    let known = real_remoteness(&LGame, [l_game::START], Normal);
    let table = table(&TableBuilder::new(LGame).start(l_game::START));
    let mut game = Match::<_, 1>::from_table(LGame, table, l_game::START, Side::Human).unwrap();
    assert_eq!(game.remoteness(), Ok(Draw));
    for (&board, _) in known.iter().filter(|(board, own)| **own < Draw || board[2] == 0x0120) {
        replies(game.source(), (&known, Normal, true), board);
    }
    let mut solver = Solver::new(LGame, vec![0; 1 << 20].leak());
    assert_eq!(solver.nimber(l_game::START), Err(Error::Cycle));
}

/// Heaps of up to three, of which a `canonical` drops two that have one counter.
#[derive(Clone, Copy)]
struct Cancelling {
    is_wrong: bool,
}

impl Game for Cancelling {
    type Position = [u8; 4];
    type Move = (u8, u8);

    fn next_move(&self, heaps: [u8; 4], after: Option<(u8, u8)>) -> Option<(u8, u8)> {
        let sizes = |heap: u8| (0..heaps[usize::from(heap)]).map(move |size| (heap, size));
        (0..4).flat_map(sizes).find(|&mv| Some(mv) > after)
    }

    fn play(&self, mut heaps: [u8; 4], (heap, size): (u8, u8)) -> [u8; 4] {
        heaps[usize::from(heap)] = size;
        heaps
    }

    fn canonical(&self, mut heaps: [u8; 4]) -> [u8; 4] {
        heaps.sort_unstable();
        if let Some(first) = heaps.windows(2).position(|pair| pair == [1, 1]) {
            heaps[first..first + 2 - usize::from(self.is_wrong)].fill(0);
        }
        heaps
    }
}

#[test]
fn a_canonical_that_shortens_the_game_misleads_neither() {
    let (game, start) = (Cancelling { is_wrong: false }, [3, 2, 3, 1]);
    for convention in CONVENTIONS {
        let known = real_remoteness(&game, [start], convention);
        let builder = || TableBuilder::new(game).start(start).convention(convention);
        let tabled = Tabled::new(game, table(&builder().keep(Contents::Remoteness)));
        assert!(known.iter().all(|(&heaps, &own)| tabled.remoteness(heaps) == Ok(own)));
        for toy in SIDES {
            let mut tabled = Tabled::new(game, table(&builder().strategy(toy)));
            play_all(&mut tabled, (&known, convention, false), (start, toy));
        }
    }
    let wrong =
        TableBuilder::new(Cancelling { is_wrong: true }).start(start).keep(Contents::Remoteness);
    assert!(wrong.build().unwrap_err().to_string().starts_with("`canonical` is wrong"));
}

#[test]
fn a_strategy_is_smaller_and_covers_its_play() {
    let (game, start) = (TacTix::<4>, TacTix::<4>::FULL);
    let known = real_remoteness(&game, [start], Misere);
    let builder = || TableBuilder::new(game).start(start).convention(Misere);
    for toy in SIDES {
        let strategy = builder().strategy(toy);
        assert!(strategy.build().unwrap().1.kept < builder().build().unwrap().1.kept / 2);
        play_all(&mut Tabled::new(game, table(&strategy)), (&known, Misere, false), (start, toy));
    }
}

#[test]
fn off_a_strategy_there_is_an_error_or_a_right_move() {
    let (game, start) = (SmallCram::<4, 4>, SmallCram::<4, 4>::EMPTY);
    let known = real_remoteness(&game, [start], Normal);
    for toy in SIDES {
        let table = table(&TableBuilder::new(game).start(start).strategy(toy));
        let (mut tabled, mut refused) = (Tabled::new(game, table), 0);
        for &board in known.keys() {
            match grundy::play::hint(&mut tabled, board, Normal) {
                Err(Error::NotCovered) => refused += 1,
                _ => _ = replies(&mut tabled, (&known, Normal, false), board),
            }
        }
        assert!(refused > 0);
        assert_eq!(tabled.remoteness(start), Err(Error::NotCovered));
        for (first, other) in [(Side::Human, ToyMoves::First), (Side::Computer, ToyMoves::Second)] {
            let refusal = (toy == other).then_some(Error::NotCovered);
            assert_eq!(Match::<_, 1>::from_table(game, table, start, first).err(), refusal);
            assert_eq!(
                Match::<_, 1>::from_partial_table(game, table, &mut [], start, first).err(),
                refusal
            );
        }
    }
}

#[test]
fn a_strategy_leaves_the_end_to_a_device() {
    let (game, start) = (SmallCram::<4, 5>, SmallCram::<4, 5>::EMPTY);
    for convention in CONVENTIONS {
        let known = real_remoteness(&game, [start], convention);
        let builder = || {
            TableBuilder::new(game).start(start).convention(convention).strategy(ToyMoves::Either)
        };
        let [alone, searched] =
            [builder(), builder().device(512, 200)].map(|it| it.build().unwrap().1);
        assert!(
            searched.kept < alone.kept / 2 && searched.memory_to_lend == 512,
            "{searched}; {alone}"
        );
        let tabled = SmallDevice(Tabled::new(game, table(&builder().device(512, 200))));
        play_all(
            &mut Solver::new(tabled, &mut [0; 512]),
            (&known, convention, false),
            (start, ToyMoves::Either),
        );
    }
}

#[test]
fn a_table_that_is_too_large_offers_a_strategy_that_fits() {
    let builder = || TableBuilder::new(SmallCram::<4, 4>).start(0xFFFF).max_bytes(150);
    let error = builder().build().unwrap_err().to_string();
    let offered =
        SIDES.into_iter().find(|toy| error.contains(&format!(".strategy(ToyMoves::{toy:?})")));
    assert!(builder().strategy(offered.expect(&error)).build().is_ok());
    assert!(builder().max_bytes(10).build().unwrap_err().to_string().contains("`.strategy(..)`"));
}

/// The chance that a player keeps a won position, who moves at random 1 time in 5 and else makes any
/// winning move.
fn chance<G: Game<Position: Hash + Debug>>(
    tabled: &mut Tabled<G>,
    truth: (&Known<G::Position>, Convention, bool),
    position: G::Position,
    chances: &mut HashMap<G::Position, f64>,
) -> f64 {
    if let Some(&chance) = chances.get(&position) {
        return chance;
    }
    let options = Vec::from_iter(tabled.moves(position).map(|mv| tabled.play(position, mv)));
    let lost = Vec::from_iter(options.iter().filter(|it| truth.0[it] < Draw));
    let mean = |all: Vec<f64>| {
        if all.is_empty() { 1.0 } else { all.iter().sum::<f64>() / all.len() as f64 }
    };
    let mut after = |&lost| {
        mean(
            replies(tabled, truth, lost)
                .into_iter()
                .map(|it| chance(tabled, truth, it, chances))
                .collect(),
        )
    };
    let kept = mean(lost.iter().copied().map(&mut after).collect());
    let chance = kept
        * if options.is_empty() {
            1.0
        } else {
            0.8 + 0.2 * lost.len() as f64 / options.len() as f64
        };
    chances.insert(position, chance);
    chance
}

/// If the start is lost, the toy begins.
fn chance_from<G: Game<Position: Hash + Debug> + Copy>(
    game: G,
    start: G::Position,
    convention: Convention,
) -> f64 {
    let known = real_remoteness(&game, [start], convention);
    let builder =
        TableBuilder::new(game).start(start).convention(convention).keep(Contents::Remoteness);
    let (mut tabled, truth) = (Tabled::new(game, table(&builder)), (&known, convention, true));
    let won = if known[&start] > Draw { start } else { replies(&mut tabled, truth, start)[0] };
    chance(&mut tabled, truth, won, &mut HashMap::new())
}

#[test]
fn a_careless_player_seldom_keeps_a_won_start() {
    let chomp = chance_from(Chomp, Board::rectangle(6, 8).unwrap(), Normal);
    let tac_tix = chance_from(TacTix::<4>, TacTix::<4>::FULL, Misere);
    println!("Chomp 6x8: {chomp:.3}; misère Tac Tix 4x4: {tac_tix:.3}");
    assert!(
        (0.11..=0.16).contains(&chomp) && (0.26..=0.32).contains(&tac_tix),
        "{chomp} {tac_tix}"
    );
}
