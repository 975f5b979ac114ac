//! `build::check`: the built-in games pass, and a game with one broken method does not.

use grundy::build::check;
use grundy::games::coins::Coins;
use grundy::games::dag::{Dag, GraphTable};
use grundy::games::hackenbush::{Bush, Hackenbush};
use grundy::games::heaps::{HeapGame, HeapRules, Heaps};
use grundy::games::node_kayles::{Graph, NodeKayles, SmallGraph, SmallNodeKayles};
use grundy::games::pins::{PinGame, PinRules};
use grundy::games::treblecross::Treblecross;
use grundy::games::turning_corners::TurningCorners;
use grundy::games::{chomp, cram, fibonacci_nim, nim, notakto, wythoff};
use grundy::{Convention, Error, Game, Goal, Machine, MemoryNeeded, Method, Need, Nimber};
use grundy::{Outcome, Pack, Parts, Progress, SmallDevice, Sum, Swept};

#[test]
fn every_built_in_game_passes() -> Result<(), Box<dyn std::error::Error>> {
    let report = check(&nim::Nim, [3, 4, 5])?;
    assert_eq!((report.positions, report.moves), (4 * 5 * 6, 720));
    check(&wythoff::Wythoff, (70, 12))?;
    check(&chomp::Chomp, chomp::Board::rectangle(4, 10)?)?;
    check(&SmallDevice(chomp::Chomp), chomp::Board::rectangle(3, 4)?)?;
    check(&fibonacci_nim::FibonacciNim, fibonacci_nim::Pile::start(40))?;
    let subtraction = HeapRules::subtraction(&[2, 5, 7])?;
    for rules in [HeapRules::KAYLES, HeapRules::OFFICERS, HeapRules::GRUNDYS_GAME, subtraction] {
        check(&HeapGame::<12>::new(rules), Heaps::new(&[9, 3])?)?;
    }
    for (rows, columns) in [(4, 4), (2, 9)] {
        let game = cram::Cram::new(rows, columns)?;
        check(&game, game.empty())?;
    }
    check(&cram::SmallCram::<3, 5>, cram::SmallCram::<3, 5>::EMPTY)?;
    let graph = Graph::from_edges(&[(0, 1), (1, 2), (2, 3), (3, 4), (4, 5), (2, 6), (6, 7)])?;
    check(&NodeKayles::new(&graph), graph.vertices())?;
    check(&SmallNodeKayles::new(&SmallGraph::<u8>::new(&graph)?), 0xFF)?;
    check(&PinGame::new(&PinRules::KAYLES), 0xFFF)?;
    check(&PinGame::wide(&PinRules::DAWSONS_CHESS), 0xFFFF << 48)?;
    check(&notakto::Notakto, [notakto::Board::EMPTY, notakto::Board::EMPTY.with_mark(1, 1)?])?;
    for rules in [Coins::TurningTurtles, Coins::MockTurtles, Coins::Ruler] {
        check(&rules, 0xFF)?;
    }
    check(&TurningCorners::new(4, 3)?, 0xFFF)?;
    let bush = Bush::from_edges(&[(0, 1), (1, 2), (2, 3), (3, 1), (3, 3), (0, 4), (4, 5), (5, 4)])?;
    check(&Hackenbush::new(&bush), bush.edges())?;
    check(&Treblecross::new(18)?, 0)?;
    let table = GraphTable::<5>::new(&[[0, 1], [0, 3], [1, 2], [1, 4], [2, 4], [3, 1], [3, 2]])?;
    check(&Dag::new(table.graph()), [0, 3, 0])?;
    check(&Sum(nim::Nim, chomp::Chomp), Parts::new([2, 3], chomp::Board::rectangle(3, 3)?))?;
    Ok(())
}

/// Two heaps. It has neither `Debug` nor `Hash`, and a heap of 200 does not survive packing.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Two([u8; 2]);

impl Pack for Two {
    type Bytes = [u8; 2];

    fn pack(self) -> [u8; 2] {
        self.0.map(|heap| heap % 200)
    }

    fn unpack(bytes: [u8; 2]) -> Option<Self> {
        Some(Self(bytes))
    }
}

/// Take one to three from one of two heaps, with the named fault.
struct Broken(&'static str);

impl Game for Broken {
    type Position = Two;
    /// The heap, and how many to take.
    type Move = (u8, u8);

    const METHOD: Method<Self> = Method::SEARCH.with_sweep(Self::sweep);

    fn next_move(&self, Two(heaps): Two, after: Option<(u8, u8)>) -> Option<(u8, u8)> {
        let after = after.filter(|_| self.0 != "ignores after");
        let after = after.filter(|&mv| self.0 != "goes round" || mv != (0, 3));
        let mut moves = (0..2).flat_map(|heap| (1..=3).map(move |take| (heap, take)));
        moves.find(|&(heap, take)| Some((heap, take)) > after && take <= heaps[usize::from(heap)])
    }

    fn play(&self, Two(mut heaps): Two, (heap, take): (u8, u8)) -> Two {
        heaps[usize::from(heap)] -= if self.0 == "cycle" && take == 2 { 0 } else { take };
        Two(heaps)
    }

    fn moves(&self, two: Two) -> impl Iterator<Item = (u8, u8)> {
        let all = std::iter::successors(self.next_move(two, None), move |&mv| {
            self.next_move(two, Some(mv))
        });
        all.filter(|mv| self.0 != "moves" || mv.1 < 3)
    }

    fn is_legal(&self, Two(heaps): Two, (heap, take): (u8, u8)) -> bool {
        let heap = heaps[usize::from(heap)];
        match self.0 {
            "too strict" => take < heap,
            "too lax" => take <= heap || heap == 2,
            _ => take <= heap,
        }
    }

    fn check(&self, Two(heaps): Two) -> Result<(), Error> {
        let is_refused = heaps[1] == 99 || (self.0 == "check" && heaps == [2, 0]);
        if is_refused { Err(Error::InvalidPosition) } else { Ok(()) }
    }

    fn split(&self, Two([a, b]): Two) -> Option<(Two, Two)> {
        match self.0 {
            "endless split" => Some((Two([0, 0]), Two([a, b]))),
            "loses a counter" if a > 1 && b > 0 => Some((Two([a - 1, 0]), Two([0, b]))),
            "cancels twins" if a == b && a > 0 => Some((Two([0, 0]), Two([0, 0]))),
            _ => (a > 0 && b > 0).then_some((Two([a, 0]), Two([0, b]))),
        }
    }

    fn canonical(&self, Two([a, b]): Two) -> Two {
        Two(match (self.0, a, b) {
            ("merges heaps", ..) => [a + b, 0],
            ("same values", 2, 2) => [0, 0],
            ("same outcomes", 3, 2) => [1, 0],
            ("longer", 0, 0) => [1, 1],
            ("refused", 1, 0) => [0, 99],
            // These two hold in every misère sum.
            (_, 1, 1) => [0, 0],
            (_, 3, 3) => [2, 2],
            _ => [a.max(b), a.min(b)],
        })
    }

    fn known_nimber(&self, Two([a, b]): Two) -> Option<Nimber> {
        (self.0 == "known_nimber").then(|| Nimber::new(u64::from((a % 5) ^ (b % 4))))
    }

    fn known_outcome(&self, Two([a, b]): Two, _: Convention) -> Option<Outcome> {
        (self.0 == "ignores convention" && a > 0)
            .then(|| Nimber::new(((a ^ b) % 4).into()).outcome())
    }

    fn next_candidate(
        &self,
        two: Two,
        after: Option<(u8, u8)>,
        _: Goal,
        _: &[u8],
    ) -> Option<(u8, u8)> {
        match self.0 {
            "skips" => self.next_move(two, after).filter(|mv| mv.0 == 0),
            "repeats" => self.next_move(two, None),
            "invents" => self.next_move(two, after).map(|(heap, _)| (heap, 3)),
            _ => self.next_move(two, after),
        }
    }
}

impl Broken {
    fn sweep(
        &self,
        _: Machine,
        Two([a, b]): Two,
        need: Need,
        _: &mut [u8],
        _: &mut u32,
    ) -> Result<Swept, Error> {
        Ok(match self.0 {
            "sweep" if need == Need::Nimber => Swept::Nimber(Nimber::new(((a % 4) ^ b).into())),
            "stalls" if a == 2 => Swept::Pending(Progress::new(0, 1)),
            _ => Swept::Unavailable,
        })
    }
}

#[test]
fn each_fault_is_named_with_a_smallest_position() {
    check(&Broken("nothing"), Two([9, 8])).unwrap();
    for (fault, method, smallest) in [
        ("ignores after", "next_move", [0, 1]),
        ("goes round", "next_move", [3, 8]),
        ("moves", "moves", [0, 3]),
        ("too strict", "is_legal", [0, 1]),
        ("too lax", "is_legal", [0, 2]),
        ("cycle", "play", [0, 2]),
        ("check", "check", [2, 0]),
        ("endless split", "split", [0, 0]),
        ("loses a counter", "split", [2, 1]),
        ("cancels twins", "split", [2, 2]),
        ("merges heaps", "canonical", [1, 1]),
        ("same values", "canonical", [2, 2]),
        ("same outcomes", "canonical", [3, 2]),
        ("longer", "canonical", [0, 0]),
        ("refused", "canonical", [1, 0]),
        ("known_nimber", "known_nimber", [4, 0]),
        ("ignores convention", "known_outcome", [1, 0]),
        ("skips", "next_candidate", [0, 1]),
        ("repeats", "next_candidate", [0, 1]),
        ("invents", "next_candidate", [0, 1]),
        ("sweep", "sweep", [0, 4]),
        ("stalls", "sweep", [2, 0]),
    ] {
        let error = check(&Broken(fault), Two([9, 8])).unwrap_err();
        assert_eq!(
            (error.method(), error.position().0),
            (Some(method), smallest),
            "{fault}: {error}"
        );
    }
    let error = check(&Broken("nothing"), Two([203, 0])).unwrap_err();
    assert_eq!((error.method(), error.position().0), (Some("pack"), [200, 0]));
}

/// Take one or two, where a move of two does not survive packing if `LOSES_MOVES`.
struct Counters<const LOSES_MOVES: bool>;

#[derive(Clone, Copy, PartialEq, Eq)]
struct Take<const IS_LOSSY: bool>(u8);

impl<const IS_LOSSY: bool> Pack for Take<IS_LOSSY> {
    type Bytes = u8;

    fn pack(self) -> u8 {
        if IS_LOSSY { 1 } else { self.0 }
    }

    fn unpack(take: u8) -> Option<Self> {
        Some(Self(take))
    }
}

impl<const LOSES_MOVES: bool> Game for Counters<LOSES_MOVES> {
    type Position = u64;
    type Move = Take<LOSES_MOVES>;

    fn next_move(&self, left: u64, after: Option<Self::Move>) -> Option<Self::Move> {
        Some(Take(after.map_or(1, |take| take.0 + 1))).filter(|take| left.min(2) >= take.0.into())
    }

    fn play(&self, left: u64, take: Self::Move) -> u64 {
        left - u64::from(take.0)
    }

    fn memory_to_lend(&self, _: u64, _: Need, _: Machine) -> Option<MemoryNeeded> {
        Some(MemoryNeeded::NONE)
    }
}

#[test]
fn lossy_moves_and_a_false_claim_of_no_memory_are_named() {
    let error = check(&Counters::<true>, 9).unwrap_err();
    assert_eq!((error.method(), error.position()), (Some("pack"), 2));
    let error = check(&Counters::<false>, 9).unwrap_err();
    assert_eq!((error.method(), error.position()), (Some("memory_to_lend"), 2));
}

/// Nim, in which three heaps of 2 are taken for one. Alone, they have the same winners and nimber.
struct DropsTwos;

impl Game for DropsTwos {
    type Position = [u64; 3];
    type Move = nim::Take;

    fn next_move(&self, heaps: [u64; 3], after: Option<nim::Take>) -> Option<nim::Take> {
        nim::Nim.next_move(heaps, after)
    }

    fn play(&self, heaps: [u64; 3], take: nim::Take) -> [u64; 3] {
        nim::Nim.play(heaps, take)
    }

    fn canonical(&self, heaps: [u64; 3]) -> [u64; 3] {
        match heaps {
            [2, 2, 2] => [2, 0, 0],
            [4, 0, 0] => [u64::MAX, 0, 0],
            _ => heaps,
        }
    }
}

#[test]
fn a_form_must_hold_in_every_sum() {
    let error = check(&DropsTwos, [3; 3]).unwrap_err();
    assert_eq!(error.position(), [2; 3]);
    assert!(error.to_string().ends_with("some misère sums have another winner"), "{error}");
    let error = check(&DropsTwos, [9, 0, 0]).unwrap_err();
    assert_eq!((error.method(), error.position()), (Some("canonical"), [4, 0, 0]));
}

#[test]
fn the_message_shows_the_position_and_the_cause() {
    assert_eq!(
        format!("{:?}", check(&Broken("known_nimber"), Two([5, 0])).unwrap_err()),
        "`known_nimber` is wrong in the position that packs to [4, 0] (= 4): \
         it gives 4, but play gives 0"
    );
}

#[test]
fn a_huge_game_is_refused() {
    let error = check(&Counters::<false>, u64::MAX).unwrap_err();
    assert_eq!((error.method(), error.position()), (None, u64::MAX));
    assert!(error.to_string().contains("500000 positions"), "{error}");
    let error = check(&HeapGame::<2>::new(HeapRules::KAYLES), Heaps::new(&[9]).unwrap());
    assert_eq!(error.unwrap_err().method(), None);
}
