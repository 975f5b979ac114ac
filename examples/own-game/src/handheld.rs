//! What the handheld does with each key and each frame. It knows nothing of the display.

use crate::flash::Flash;
use core::task::Poll;
use grundy::play::{Key, Level, Match, Pick, Picker, Side, Verdict};
use grundy::save::{Save, Store};
use grundy::tables::Tabled;
use grundy::{Convention, Error};
use own_game::TABLE;
use own_game::rules::{Boards, NoRepeats, START, Take};
use rand_core::Rng;

/// Marks a save as this game's.
const TAG: u8 = 1;
const UNDO_MOVES: usize = 8;
const STEPS_A_FRAME: u32 = 32;
/// The human sees their own move land before the reply does.
const PAUSE_FRAMES: u8 = 12;
const MOST_SCORE: u8 = 99;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Item {
    Back,
    Hint,
    Undo,
    Level,
    HumanStarts,
    ToyStarts,
}

pub static MENU: [(Item, &str); 6] = [
    (Item::Back, "Back"),
    (Item::Hint, "Hint"),
    (Item::Undo, "Undo"),
    (Item::Level, "Level:"),
    (Item::HumanStarts, "New game"),
    (Item::ToyStarts, "New game, I start"),
];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Mode {
    Playing,
    /// With the index of the marked item.
    Menu(u8),
    SeekingHint,
    /// The picker is on the hint.
    ShowingHint(Verdict),
}

pub struct Handheld {
    pub mode: Mode,
    pub level: Level,
    /// The games that the human and the toy have won.
    pub score: (u8, u8),
    pause: u8,
    pub picker: Picker,
    /// The position before it, and the move.
    pub last_move: Option<(Boards, Take)>,
    pub game: Match<Tabled<NoRepeats>, UNDO_MOVES>,
    store: Store<Flash>,
}

impl Handheld {
    pub fn new(store: Store<Flash>) -> Option<Self> {
        Some(Self {
            mode: Mode::Playing,
            level: Level::Easy,
            score: (0, 0),
            pause: 0,
            picker: Picker::new(),
            last_move: None,
            game: Match::from_table(NoRepeats, TABLE, START, Side::Human).ok()?,
            store,
        })
    }

    /// Goes on with the saved game, if there is one.
    // Inlined, the store's buffer would stay on the stack.
    #[inline(never)]
    pub fn resume(&mut self) {
        if let Ok(save) = self.store.load_with_extra(TAG, &NoRepeats) {
            (self.level, self.score) = (save.level, save.extra.unwrap_or((0, 0)));
            // If the table does not cover that game, the new one stays.
            let _ = self.game.restart(save.position, save.turn);
        }
    }

    /// One frame's work. `key` has just been pressed.
    pub fn update(&mut self, key: Option<Key>, dice: &mut impl Rng) -> Result<(), Error> {
        let is_over = self.game.winner().is_some();
        let has_changed = match (self.mode, key) {
            (Mode::Menu(marked), Some(key)) => self.press_in_menu(marked, key)?,
            (Mode::Menu(_), None) => false,
            (_, Some(_)) if is_over => {
                self.mode = Mode::Menu(Item::HumanStarts as u8);
                false
            }
            _ if is_over => false,
            _ if self.mode == Mode::SeekingHint || self.game.turn() == Side::Computer => {
                self.think(dice)?
            }
            (_, Some(key)) => self.press_on_board(key)?,
            (_, None) => false,
        };
        if has_changed {
            let (position, turn) = (self.game.position(), self.game.turn());
            let save = Save::new(TAG, position, Convention::Normal, self.level, turn);
            // With worn-out flash the toy still plays.
            let _ = self.store.save(&save.with_extra(self.score));
        }
        Ok(())
    }

    // Each of these says whether there is something new to save.

    fn press_on_board(&mut self, key: Key) -> Result<bool, Error> {
        self.mode = Mode::Playing;
        match self.picker.press(&NoRepeats, self.game.position(), key) {
            Pick::Chosen(mv) => return self.play(mv),
            Pick::Nothing if key == Key::Up => self.mode = Mode::Menu(0),
            Pick::Nothing | Pick::Moved => {}
        }
        Ok(false)
    }

    fn think(&mut self, dice: &mut impl Rng) -> Result<bool, Error> {
        if self.pause > 0 {
            self.pause -= 1;
            return Ok(false);
        }
        let is_hint = self.game.turn() == Side::Human;
        let level = if is_hint { Level::Perfect } else { self.level };
        let Poll::Ready(reply) = self.game.think(level, dice, STEPS_A_FRAME)? else {
            return Ok(false);
        };
        if !is_hint {
            return self.play(reply.mv);
        }
        self.picker.select(&NoRepeats, self.game.position(), reply.mv);
        self.mode = Mode::ShowingHint(reply.verdict);
        Ok(false)
    }

    fn play(&mut self, mv: Take) -> Result<bool, Error> {
        self.last_move = Some((self.game.position(), mv));
        self.game.play(mv)?;
        self.mode = Mode::Playing;
        self.pause = if self.game.turn() == Side::Computer { PAUSE_FRAMES } else { 0 };
        if let Some(winner) = self.game.winner() {
            let wins = if winner == Side::Human { &mut self.score.0 } else { &mut self.score.1 };
            *wins = wins.saturating_add(1).min(MOST_SCORE);
        }
        Ok(true)
    }

    fn press_in_menu(&mut self, marked: u8, key: Key) -> Result<bool, Error> {
        let (last, strength) = (MENU.len() as u8 - 1, self.level.strength());
        let turn_dial = |strength| Level::from_strength(strength).unwrap_or(self.level);
        match (key, MENU[usize::from(marked.min(last))].0) {
            (Key::Up, _) => self.mode = Mode::Menu(marked.checked_sub(1).unwrap_or(last)),
            (Key::Down, _) => self.mode = Mode::Menu(if marked < last { marked + 1 } else { 0 }),
            (Key::Left, Item::Level) => self.level = turn_dial(strength.saturating_sub(1)),
            (Key::Right, Item::Level) => self.level = turn_dial(strength + 1),
            (Key::Left | Key::Right, _) => {}
            (Key::Choose, item) => return self.choose(item).map(|()| true),
        }
        Ok(false)
    }

    fn choose(&mut self, item: Item) -> Result<(), Error> {
        self.mode = Mode::Playing;
        match item {
            Item::HumanStarts | Item::ToyStarts => {
                let first = if item == Item::ToyStarts { Side::Computer } else { Side::Human };
                self.game.restart(START, first)?;
                (self.last_move, self.picker) = (None, Picker::new());
            }
            // A finished game has been scored.
            _ if self.game.winner().is_some() => {}
            Item::Hint => self.mode = Mode::SeekingHint,
            Item::Undo if self.game.undo_to(Side::Human) => self.last_move = None,
            Item::Undo | Item::Back | Item::Level => {}
        }
        Ok(())
    }
}
