//! One of the toy's games, as the oracle knows it and as the UART shows it.

use oracle::{Position, Rules, Value};
use player::Microbit;
use std::collections::{BTreeMap, BTreeSet};

/// In the order of the toy's first screen, which is also that of the tags in its saves.
const GAMES: [(Rules, &[u8]); 3] =
    [(Rules::Nim, &[2, 3, 4, 5]), (Rules::Wythoff, &[10, 10]), (Rules::Chomp, &[5; 4])];

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Screen {
    pub caption: String,
    /// 25 of `#` (lit), `o` (blinking) and `.` (dark).
    pub leds: String,
}

impl Screen {
    pub fn read(board: &mut Microbit) -> Self {
        assert_eq!(board.line(), "");
        let caption = board.line();
        let leds: String = (0..5).map(|_| board.line().replace(' ', "")).collect();
        assert_eq!(leds.len(), 25, "{caption}: {leds}");
        Self { caption, leds }
    }

    pub fn expect(board: &mut Microbit, caption: &str) -> Self {
        let screen = Self::read(board);
        assert_eq!(screen.caption, caption);
        screen
    }

    pub fn after(board: &mut Microbit, key: &str) -> Self {
        board.type_keys(key);
        Self::read(board)
    }

    /// Goes round from this screen to the one with this caption, and chooses it.
    pub fn choose(mut self, board: &mut Microbit, caption: &str) -> Self {
        for _ in 0..4 {
            if self.caption == caption {
                return Self::after(board, "b");
            }
            self = Self::after(board, "a");
        }
        panic!("no screen says {caption:?}; the last was {self:?}")
    }
}

pub struct Table {
    tag: u8,
    pub rules: Rules,
    pub is_misere: bool,
    pub values: BTreeMap<Position, Value>,
}

impl Table {
    /// Every game in both conventions.
    pub fn all() -> impl Iterator<Item = Self> {
        (0..).zip(GAMES).flat_map(|(tag, (rules, largest))| {
            [false, true].map(|is_misere| Self {
                tag,
                rules,
                is_misere,
                values: oracle::solve(rules, largest),
            })
        })
    }

    pub fn is_won(&self, position: &Position) -> bool {
        self.values[position].wins(self.is_misere)
    }

    /// The position before and after the move that a screen shows.
    pub fn positions(&self, screen: &Screen) -> (Position, Position) {
        let groups: &[(usize, usize)] = if self.rules == Rules::Wythoff {
            &[(0, 15), (15, 25)]
        } else {
            &[(0, 5), (5, 10), (10, 15), (15, 25)]
        };
        let sizes = |&(start, end): &(usize, usize)| {
            let before = screen.leds[start..end].trim_end_matches('.');
            let after = before.trim_end_matches('o');
            assert!(after.bytes().all(|led| led == b'#'), "{screen:?}");
            (before.len() as u8, after.len() as u8)
        };
        let (before, after): (Position, Position) = groups.iter().map(sizes).unzip();
        assert!(
            before == after || self.rules.options(&before).contains(&after),
            "illegal: {screen:?}"
        );
        (before, after)
    }

    /// From the first screen to the first of play.
    pub fn set_up(
        &self,
        board: &mut Microbit,
        mut screen: Screen,
        level: &str,
        first: &str,
    ) -> Screen {
        let last_move = if self.is_misere { "loses" } else { "wins" };
        let choices =
            format!("Game: {:?},Level: {level},Last move: {last_move},First: {first}", self.rules);
        for caption in choices.split(',') {
            screen = screen.choose(board, caption);
        }
        screen
    }

    /// Goes once round the moves, which must be the oracle's.
    pub fn check_moves(&self, board: &mut Microbit, screen: &Screen) {
        let options = self.rules.options(&self.positions(screen).0);
        let shown: BTreeSet<_> =
            options.iter().map(|_| self.positions(&Screen::after(board, "a")).1).collect();
        assert_eq!(shown, options.into_iter().collect());
    }

    /// Plays the move to `wanted`, and returns the next screen.
    pub fn play(&self, board: &mut Microbit, mut screen: Screen, wanted: &Position) -> Screen {
        for _ in 0..30 {
            assert_eq!(screen.caption, "Your move");
            if self.positions(&screen).1 == *wanted {
                return Screen::after(board, "b");
            }
            screen = Screen::after(board, "a");
        }
        panic!("the move to {wanted:?} is not offered")
    }

    /// A save at the perfect level, laid out from the format's description.
    pub fn save(&self, position: &Position, is_toy_to_move: bool, sequence: u8) -> [u8; 16] {
        let mut bytes = [0; 16];
        let flags = u8::from(self.is_misere) | u8::from(is_toy_to_move) << 1 | 3 << 2;
        bytes[..5].copy_from_slice(&[1, 6, sequence, self.tag, flags]);
        bytes[5..][..position.len()].copy_from_slice(position);
        let crc = crc::Crc::<u32>::new(&crc::CRC_32_ISO_HDLC).checksum(&bytes[..9]);
        bytes[9..13].copy_from_slice(&crc.to_le_bytes());
        bytes
    }
}
