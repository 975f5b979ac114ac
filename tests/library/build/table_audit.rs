//! Slips in a game's methods fail the build, and sound rules do not.

use crate::any_game::real_play;
use grundy::Convention::{Misere, Normal};
use grundy::build::{Report, TableBuilder};
use grundy::games::coins::Coins;
use grundy::tables::Contents::{LostPositions, Nimbers, Outcomes, Quotient};
use grundy::tables::{Contents, Table, Tabled};
use grundy::{Convention, Error, Game, Goal, Lookup, Nimber, Outcome, Solver, misere::Tame};
use std::collections::HashMap;
use std::fmt::Debug;
use std::ops::RangeInclusive;

type Kind = (Convention, Option<Contents>);

const KINDS: [Kind; 7] = [
    (Normal, None),
    (Normal, Some(LostPositions)),
    (Normal, Some(Outcomes)),
    (Normal, Some(Nimbers)),
    (Misere, None),
    (Misere, Some(LostPositions)),
    (Misere, Some(Outcomes)),
];

fn builder<G: Game>(game: G, start: G::Position, (convention, kept): Kind) -> TableBuilder<G> {
    let builder = TableBuilder::new(game).start(start).convention(convention);
    if let Some(kept) = kept { builder.keep(kept) } else { builder }
}

fn build<G: Game>(builder: TableBuilder<G>) -> Result<(Table<G::Position>, Report), String> {
    let (bytes, report) = builder.build().map_err(|error| error.to_string())?;
    Ok((Table::from_bytes(bytes.leak()).unwrap(), report))
}

#[track_caller]
fn assert_refused<G: Game>(builder: TableBuilder<G>, words: &str) {
    let error = build(builder).unwrap_err();
    assert!(error.contains(words), "{error}");
}

/// Returns how many of the positions the table answers for.
#[track_caller]
fn assert_never_wrong<G: Game<Position: Debug>>(
    game: G,
    table: Table<G::Position>,
    values: &HashMap<G::Position, u64>,
) -> usize {
    let mut solver = Solver::new(Lookup(Tabled::new(game, table)), &mut []);
    let is_answered = |&(&position, &value): &(&G::Position, &u64)| {
        let (right, given) = (Nimber::new(value), solver.outcome(position, table.convention()));
        assert!([Ok(right.outcome()), Err(Error::NotCovered)].contains(&given), "{position:?}");
        if table.contents() == Nimbers {
            let given = solver.nimber(position);
            assert!([Ok(right), Err(Error::NotCovered)].contains(&given), "{position:?}");
        }
        given.is_ok()
    };
    values.iter().filter(is_answered).count()
}

/// Masks of cells, each with how far up its cells go.
type Shifts = Vec<(u32, i32)>;

fn shifted(board: u32, shifts: &Shifts) -> u32 {
    shifts.iter().fold(0, |all, &(mask, by)| all | (board & mask).rotate_left(by as u32))
}

/// Take an unbroken run of counters from a row or a column: of any length in Tac Tix, and of two in
/// Cram.
struct Grid {
    full: u32,
    runs: Vec<u32>,
    /// For `canonical`.
    mirrors: Vec<Shifts>,
    /// For `split`: a step in each direction.
    steps: Shifts,
}

impl Grid {
    fn new(rows: i32, columns: i32, lengths: RangeInclusive<i32>) -> Self {
        let cells = || (0..rows).flat_map(|row| (0..columns).map(move |column| (row, column)));
        let bit = |(row, column)| {
            let is_inside = (0..rows).contains(&row) && (0..columns).contains(&column);
            is_inside.then(|| 1u32 << (row * columns + column))
        };
        let shifts = |image: &dyn Fn(i32, i32) -> (i32, i32)| {
            let mut masks = std::collections::BTreeMap::new();
            for (from, to) in cells().filter_map(|(r, c)| bit((r, c)).zip(bit(image(r, c)))) {
                *masks.entry(to.ilog2() as i32 - from.ilog2() as i32).or_insert(0) |= from;
            }
            Vec::from_iter(masks.into_iter().map(|(by, mask)| (mask, by)))
        };
        let mut runs = Vec::new();
        for ((r, c), length) in cells().flat_map(|cell| lengths.clone().map(move |n| (cell, n))) {
            runs.extend((0..length).map(|n| bit((r, c + n))).sum::<Option<u32>>());
            runs.extend((0..length).map(|n| bit((r + n, c))).sum::<Option<u32>>());
        }
        runs.dedup();
        let mut mirrors =
            vec![shifts(&|r, c| (r, columns - 1 - c)), shifts(&|r, c| (rows - 1 - r, c))];
        mirrors.extend((rows == columns).then(|| shifts(&|r, c| (c, r))));
        let directions = [(0, 1), (0, -1), (1, 0), (-1, 0)];
        let steps = directions.map(|(down, right)| shifts(&|r, c| (r + down, c + right))).concat();
        Self { full: cells().filter_map(bit).sum(), runs, mirrors, steps }
    }

    fn tac_tix(rows: i32, columns: i32) -> Self {
        Self::new(rows, columns, 1..=rows.max(columns))
    }

    fn with_wrong_mirror(mut self, mirror: usize, cell: u32) -> Self {
        self.mirrors[mirror].iter_mut().for_each(|(mask, _)| *mask &= !(1 << cell));
        self
    }
}

impl Game for &Grid {
    type Position = u32;
    /// The number of a run.
    type Move = u8;

    fn next_move(&self, board: u32, after: Option<u8>) -> Option<u8> {
        let mut later = after.map_or(0, |run| run + 1)..self.runs.len() as u8;
        later.find(|&run| self.runs[usize::from(run)] & !board == 0)
    }

    fn play(&self, board: u32, run: u8) -> u32 {
        board & !self.runs[usize::from(run)]
    }

    fn split(&self, board: u32) -> Option<(u32, u32)> {
        let mut part = board & board.wrapping_neg();
        while let new @ 1.. = shifted(part, &self.steps) & board & !part {
            part |= new;
        }
        (part != board).then_some((part, board ^ part))
    }

    fn canonical(&self, board: u32) -> u32 {
        let mut images = [board; 8];
        for (round, mirror) in self.mirrors.iter().enumerate() {
            for image in 0..1 << round {
                images[image + (1 << round)] = shifted(images[image], mirror);
            }
        }
        images.into_iter().fold(board, u32::min)
    }
}

#[test]
fn sound_rules_are_proved_in_every_real_position() {
    let game = &Grid::tac_tix(3, 3);
    for kind in KINDS {
        let (table, report) = build(builder(game, 0x1FE, kind).start(0x0FF)).unwrap();
        let real = real_play(&game, [0x1FE, 0x0FF], kind.0);
        assert_eq!(assert_never_wrong(game, table, &real), real.len());
        assert_eq!((report.is_fully_checked, report.checked), (true, real.len() as u64));
        assert!(report.to_string().ends_with(&format!("all {} real positions", real.len())));
    }
}

#[test]
fn a_wrong_mask_in_canonical_fails_the_build() {
    for (mirror, cell) in (0..3).flat_map(|mirror| (0..9).map(move |cell| (mirror, cell))) {
        let game = &Grid::tac_tix(3, 3).with_wrong_mirror(mirror, cell);
        for kind in KINDS.into_iter().chain([(Misere, Some(Quotient))]) {
            assert_refused(builder(game, game.full, kind), "`canonical` is wrong at the position");
        }
        let for_device = builder(game, game.full, (Normal, None)).device(512, 200);
        assert_refused(for_device, "`canonical` is wrong at the position");
    }
    let game = &Grid::tac_tix(4, 4).with_wrong_mirror(2, 14);
    assert_refused(builder(game, game.full, (Misere, Some(LostPositions))), "`canonical` is wrong");
}

#[test]
fn a_slip_is_named_though_the_walk_passes_a_limit() {
    let small = |game| builder(game, 0xFFFF, (Normal, Some(LostPositions))).max_positions(500);
    let (sound, wrong) = (Grid::tac_tix(4, 4), Grid::tac_tix(4, 4).with_wrong_mirror(0, 5));
    assert_refused(small(&sound), "limit of 500");
    assert_refused(small(&wrong), "`canonical` is wrong at the position");
}

/// Such a slip can also send the walk in circles.
#[test]
fn a_mask_with_a_cell_too_many_never_gives_a_wrong_table() {
    let (real, mut refused) = (real_play(&&Grid::tac_tix(3, 3), [0x1FF], Normal), 0);
    for (mirror, mask, cell) in (0..81).map(|slip| (slip / 27, slip / 9 % 3, slip % 9)) {
        let mut game = Grid::tac_tix(3, 3);
        game.mirrors[mirror][mask].0 |= 1 << cell;
        match build(builder(&game, game.full, (Normal, None))) {
            Ok((table, _)) => assert_eq!(assert_never_wrong(&game, table, &real), real.len()),
            Err(error) => {
                assert!(error.starts_with("`canonical`"), "{error}");
                refused += 1;
            }
        }
    }
    assert!(refused > 0);
}

#[test]
fn a_forgotten_direction_in_split_fails_every_table_that_it_could_spoil() {
    let misere = real_play(&&Grid::tac_tix(3, 3), [0x1FF], Misere);
    for direction in 0..4 {
        let mut game = Grid::tac_tix(3, 3);
        game.steps.remove(direction);
        for kind in KINDS {
            let builder = builder(&game, game.full, kind);
            if let (Misere, Some(_)) = kind {
                let table = build(builder).unwrap().0;
                assert_eq!(assert_never_wrong(&game, table, &misere), misere.len());
            } else {
                assert_refused(builder, "`split` is wrong at the position");
            }
        }
    }
}

#[test]
fn a_start_that_alone_shows_the_slip_is_checked() {
    let mut game = Grid::tac_tix(3, 3).with_wrong_mirror(0, 8);
    game.mirrors.truncate(1);
    let top_rows = || builder(&game, 0b111_111, (Normal, None));
    build(top_rows()).unwrap();
    let with_corner = top_rows().starts([1 << 8, 0b111]);
    assert_refused(with_corner, "`canonical` is wrong at the position that packs as [0, 1, 0, 0]");
}

/// Take one to three counters from one of three heaps. In positions with a total in `slips`,
/// `canonical` loses a counter.
struct Heaps {
    slips: RangeInclusive<u32>,
}

impl Game for Heaps {
    type Position = [u16; 3];
    type Move = u8;

    fn next_move(&self, heaps: [u16; 3], after: Option<u8>) -> Option<u8> {
        (after.map_or(0, |mv| mv + 1)..9).find(|&mv| heaps[usize::from(mv / 3)] > u16::from(mv % 3))
    }

    fn play(&self, mut heaps: [u16; 3], mv: u8) -> [u16; 3] {
        heaps[usize::from(mv / 3)] -= u16::from(mv % 3 + 1);
        heaps
    }

    fn canonical(&self, heaps: [u16; 3]) -> [u16; 3] {
        // Four counters make no difference, once a heap has two.
        let mut form = heaps.map(|heap| if heap < 6 { heap } else { 2 + (heap - 2) % 4 });
        if self.slips.contains(&heaps.into_iter().map(u32::from).sum()) {
            form[0] = form[0].saturating_sub(1);
        }
        form
    }
}

#[test]
fn the_sample_of_a_large_game_reaches_every_depth() {
    let heaps = |slips| builder(Heaps { slips }, [2001; 3], (Normal, None));
    let report = build(heaps(0..=0)).unwrap().1;
    assert!(!report.is_fully_checked && report.checked > 1000, "{report}");
    assert!(report.to_string().contains("checked a sample of"));
    for slips in [5950..=5990, 3000..=3040, 1000..=1040, 20..=60] {
        assert_refused(heaps(slips), "`canonical`");
    }
}

/// Take one to three counters, with one slip.
#[derive(Clone, Copy, PartialEq)]
enum Counters {
    WrongNimberAt(u16),
    WrongOutcomeAt(u16),
    MovesSkippedAt(u16),
    SplitOffNothing,
    InvalidFormAt(u16),
}

impl Game for Counters {
    type Position = u16;
    type Move = u16;

    fn next_move(&self, left: u16, after: Option<u16>) -> Option<u16> {
        Some(after.unwrap_or(0) + 1).filter(|&take| take <= left.min(3))
    }

    fn play(&self, left: u16, take: u16) -> u16 {
        left - take
    }

    fn check(&self, left: u16) -> Result<(), Error> {
        if left < 1000 { Ok(()) } else { Err(Error::InvalidPosition) }
    }

    fn canonical(&self, left: u16) -> u16 {
        if *self == Self::InvalidFormAt(left) { left + 1000 } else { left }
    }

    fn split(&self, left: u16) -> Option<(u16, u16)> {
        (*self == Self::SplitOffNothing && left > 0).then_some((0, left))
    }

    fn known_nimber(&self, left: u16) -> Option<Nimber> {
        (*self == Self::WrongNimberAt(left)).then_some(Nimber::new(4))
    }

    fn known_outcome(&self, left: u16, convention: Convention) -> Option<Outcome> {
        let is_lost = left % 4 == u16::from(convention == Misere);
        (*self == Self::WrongOutcomeAt(left)).then_some(if is_lost {
            Outcome::N
        } else {
            Outcome::P
        })
    }

    fn next_candidate(&self, left: u16, after: Option<u16>, _: Goal, _: &[u8]) -> Option<u16> {
        self.next_move(left, after).filter(|_| *self != Self::MovesSkippedAt(left))
    }
}

#[test]
fn a_formula_that_contradicts_the_table_fails_the_build() {
    for left in [0, 1, 50, 99] {
        let fault =
            |method| format!("`{method}` is wrong at the position that packs as [{left}, 0]");
        for kind in KINDS.into_iter().chain([(Misere, Some(Quotient))]) {
            let wrong_outcome = builder(Counters::WrongOutcomeAt(left), 99, kind);
            assert_refused(wrong_outcome, &fault("known_outcome"));
            if kind.0 == Normal {
                let wrong_nimber = builder(Counters::WrongNimberAt(left), 99, kind);
                assert_refused(wrong_nimber, &fault("known_nimber"));
            }
        }
    }
}

#[test]
fn a_false_claim_to_be_tame_fails_the_build() {
    let game = Tame(Coins::TurningTurtles);
    assert_refused(builder(game, 255, (Misere, Some(LostPositions))), "`Tame`");
}

#[test]
fn a_search_that_misses_a_win_fails_a_table_for_a_device() {
    let for_device =
        |left| builder(Counters::MovesSkippedAt(left), 20, (Normal, None)).device(512, 999);
    assert_refused(for_device(9), "search gives a wrong answer");
    build(for_device(21)).unwrap();
}

#[test]
fn a_split_that_never_ends_fails_the_build() {
    assert_refused(builder(Counters::SplitOffNothing, 999, (Normal, None)), "`split` is wrong");
}

#[test]
fn a_form_that_is_no_position_is_blamed_on_canonical() {
    assert_refused(builder(Counters::InvalidFormAt(7), 99, (Normal, None)), "`canonical` is wrong");
}

/// A coin-turning game that is split into its heads. That keeps only the nimber.
#[derive(Clone, Copy)]
struct Heads(Coins);

impl Game for Heads {
    type Position = u64;
    type Move = u64;

    fn next_move(&self, heads: u64, after: Option<u64>) -> Option<u64> {
        self.0.next_move(heads, after)
    }

    fn play(&self, heads: u64, turned: u64) -> u64 {
        heads ^ turned
    }

    fn split(&self, heads: u64) -> Option<(u64, u64)> {
        let rest = heads & heads.wrapping_sub(1);
        (rest != 0).then_some((heads ^ rest, rest))
    }
}

fn assert_coins_never_wrong(starts: impl Iterator<Item = u64> + Clone) {
    for coins in [Coins::TurningTurtles, Coins::MockTurtles, Coins::Ruler] {
        let [normal, misere] = [Normal, Misere].map(|each| real_play(&coins, 0..256, each));
        for start in starts.clone() {
            let (game, reached) = (Heads(coins), real_play(&coins, [start], Normal).len());
            for (kind, all) in [((Normal, Some(Nimbers)), &normal), ((Misere, None), &misere)] {
                let table = build(builder(game, start, kind)).unwrap().0;
                assert!(assert_never_wrong(game, table, all) >= reached);
            }
            match build(builder(game, start, (Misere, Some(Quotient)))) {
                Ok((table, _)) => assert!(assert_never_wrong(game, table, &misere) >= reached),
                Err(error) => assert!(error.contains("true sum"), "{start}: {error}"),
            }
            let table = build(builder(coins, start, (Misere, None))).unwrap().0;
            assert!(assert_never_wrong(coins, table, &misere) >= reached);
        }
    }
}

#[test]
fn a_split_that_keeps_only_the_nimber_is_never_wrong_past_the_start() {
    assert_coins_never_wrong((1..=17).chain([32, 64, 128, 255]));
}

/// Two rows of counters, whose `split` forgets that a move may take one from each.
struct Rows {
    panics_past_play: bool,
}

impl Game for Rows {
    type Position = [u8; 2];
    type Move = [u8; 2];

    fn next_move(&self, rows: [u8; 2], after: Option<[u8; 2]>) -> Option<[u8; 2]> {
        assert!(!self.panics_past_play || rows.contains(&0));
        let is_legal = |take: &[u8; 2]| take[0] <= rows[0] && take[1] <= rows[1];
        [[0, 1], [1, 0], [1, 1]].into_iter().filter(is_legal).find(|&take| Some(take) > after)
    }

    fn play(&self, rows: [u8; 2], take: [u8; 2]) -> [u8; 2] {
        [rows[0] - take[0], rows[1] - take[1]]
    }

    fn split(&self, [a, b]: [u8; 2]) -> Option<([u8; 2], [u8; 2])> {
        (a > 0 && b > 0).then_some(([a, 0], [0, b]))
    }
}

#[test]
fn a_table_of_nimbers_is_tried_on_sums_past_its_starts() {
    let rows = |panics_past_play| {
        builder(Rows { panics_past_play }, [5, 0], (Normal, Some(Nimbers))).start([0, 5])
    };
    assert_refused(rows(false), "would answer for that sum");
    build(rows(true)).unwrap();
}

#[cfg(target_pointer_width = "64")]
#[test]
fn an_endless_game_stops_at_the_limit_on_memory() {
    /// Its large moves fill the memory long before its positions are too many.
    struct Endless;

    impl Game for Endless {
        type Position = u32;
        type Move = [u8; 4096];

        fn next_move(&self, _: u32, after: Option<Self::Move>) -> Option<Self::Move> {
            after.is_none().then_some([0; 4096])
        }

        fn play(&self, count: u32, _: Self::Move) -> u32 {
            count + 1
        }
    }

    assert_refused(builder(Endless, 0, (Normal, None)), "limit of 1280 MiB");
}
