//! Setting a game up and playing it.

use crate::console::{Console, Key};
use crate::flash::Flash;
use crate::rules::{Move, Rows, Rules};
use crate::screen::{self, Screen};
use core::task::Poll;
use grundy::play::{Level, Match, Side, fair_start};
use grundy::save::{Save, Store};
use grundy::{Convention, Game, Lookup, Outcome};
use rand_core::Rng;

const UNDO_MOVES: usize = 8;
/// More than the 8 that suit every game, since these positions are one word.
const STEPS_A_FRAME: u32 = 32;
/// How long the toy shows its move before it plays it.
const PAUSE_FRAMES: u32 = 160;

type InPlay = Match<Lookup<Rules>, UNDO_MOVES>;

pub struct Toy<R> {
    pub console: Console,
    pub store: Store<Flash>,
    pub dice: R,
}

/// What the human does with their turn.
enum Action {
    Play(Move),
    Undo,
    NewGame,
}

impl<R: Rng> Toy<R> {
    pub fn run(&mut self) -> ! {
        self.console.print("\r\nKeys: a = next, b = choose, m = menu\r\n");
        let mut saved = Rules::ALL
            .into_iter()
            .find_map(|rules| Some((rules, self.store.load(rules as u8, &rules).ok()?)));
        let mut choices = [0; 4];
        loop {
            let rules = saved.map_or_else(
                || self.pick(&screen::GAMES, &mut choices[0], &Rules::ALL),
                |saved| saved.0,
            );
            let start = match saved.take() {
                Some((_, save)) => save,
                None => self.set_up(rules, &mut choices),
            };
            self.play(rules, start);
        }
    }

    /// Asks for one of `values`, starting from the last choice.
    fn pick<T: Copy, const N: usize>(
        &mut self,
        screens: &[Screen; N],
        choice: &mut usize,
        values: &[T; N],
    ) -> T {
        *choice = self.console.choose(screens, *choice);
        values[(*choice).min(N - 1)]
    }

    /// The start is random, and whoever moves first can win it.
    fn set_up(&mut self, rules: Rules, choices: &mut [usize; 4]) -> Save<Rows> {
        let levels = &[Level::Easy, Level::Medium, Level::Hard, Level::Perfect];
        let level = self.pick(&screen::LEVELS, &mut choices[1], levels);
        let convention = self.pick(
            &screen::CONVENTIONS,
            &mut choices[2],
            &[Convention::Normal, Convention::Misere],
        );
        let first = self.pick(&screen::STARTERS, &mut choices[3], &[Side::Human, Side::Computer]);
        let source = &mut Lookup(rules);
        let start = fair_start(source, rules.largest(), Outcome::N, convention, &mut self.dice);
        Save::new(rules as u8, start.unwrap_or(rules.largest()), convention, level, first)
    }

    fn play(&mut self, rules: Rules, mut save: Save<Rows>) {
        let Ok(mut game) = InPlay::new(Lookup(rules), save.position, save.convention, save.turn)
        else {
            return;
        };
        loop {
            (save.position, save.turn) = (game.position(), game.turn());
            // With worn-out flash the toy still plays.
            let _ = self.store.save(&save);
            if let Some(winner) = game.winner() {
                self.console
                    .choose(if winner == Side::Human { &screen::WON } else { &screen::LOST }, 0);
                return;
            }
            let action = match game.turn() {
                Side::Human => self.human_turn(&mut game),
                Side::Computer => self.toy_turn(&mut game, save.level),
            };
            match action {
                Some(Action::Play(mv)) if game.play(mv).is_ok() => {}
                Some(Action::Undo) if game.undo_to(Side::Human) => {}
                _ => return,
            }
        }
    }

    fn human_turn(&mut self, game: &mut InPlay) -> Option<Action> {
        let rules = game.rules().0;
        let mut cursor = None;
        loop {
            let mv = cursor.or_else(|| rules.next_move(game.position(), None))?;
            self.show_move("Your move", rules, game.position(), Some(mv));
            cursor = match self.console.wait_for_key() {
                Key::Next => rules.next_move(game.position(), Some(mv)),
                Key::Choose => return Some(Action::Play(mv)),
                Key::Menu => match self.console.choose(&screen::MENU, 0) {
                    0 => self.think(game, Level::Perfect),
                    1 if game.undoable() >= 2 => return Some(Action::Undo),
                    2 => return Some(Action::NewGame),
                    _ => Some(mv),
                },
            };
        }
    }

    fn toy_turn(&mut self, game: &mut InPlay, level: Level) -> Option<Action> {
        let mv = self.think(game, level)?;
        self.show_move("The toy's move", game.rules().0, game.position(), Some(mv));
        // A key cuts the pause short.
        (0..PAUSE_FRAMES).find_map(|_| self.console.poll());
        Some(Action::Play(mv))
    }

    fn think(&mut self, game: &mut InPlay, level: Level) -> Option<Move> {
        self.show_move("Thinking", game.rules().0, game.position(), None);
        loop {
            // An error ends the game, which is better than a wrong move.
            if let Poll::Ready(reply) = game.think(level, &mut self.dice, STEPS_A_FRAME) {
                return reply.ok().map(|reply| reply.mv);
            }
            self.console.draw_frame();
        }
    }

    fn show_move(&mut self, caption: &'static str, rules: Rules, rows: Rows, mv: Option<Move>) {
        let lit = rules.picture(rows);
        let left = mv.map_or(lit, |mv| rules.picture(rules.play(rows, mv)));
        self.console.show(Screen { caption, lit, blinking: lit & !left });
    }
}
