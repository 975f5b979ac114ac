//! Reads that fail, or give the wrong bytes, on flash that is sound.

use crate::flash::{Flash, GLITCHES, Glitch, Tear};
use crate::{Common, ERASED, game};
use grundy::save::{SaveError, StoreError};
use std::ops::Range;

type Glitches = Vec<(Range<usize>, Glitch)>;

/// Saves 1, 2, 3 and so on, up to `latest`.
struct State<const R: usize, const W: usize, const P: usize> {
    flash: Flash<R, W, P>,
    latest: u64,
}

impl<const R: usize, const W: usize, const P: usize> State<R, W, P> {
    /// Each number of saves until both halves have been reused, and as the sequence number wraps.
    fn whole(erased: [u8; 2]) -> Vec<Self> {
        let (mut flash, mut states) = (Flash::new(erased), Vec::new());
        for latest in 0.. {
            match flash.erased_pages {
                0..=4 | 257..=258 => states.push(Self { flash: flash.clone(), latest }),
                259.. => break,
                _ => {}
            }
            flash.store().save(&game(latest + 1)).unwrap();
            flash.reads = 0;
        }
        states
    }

    /// The same, after a cut in the next call.
    fn torn(erased: [u8; 2], tear: Tear) -> Vec<Self> {
        let mut states = Self::whole(erased);
        for Self { flash, .. } in &mut states {
            flash.cut_after(0, tear);
            flash.store().save(&game(9999)).unwrap_err();
            flash.switch_on();
            flash.reads = 0;
        }
        states
    }

    fn previous(&self) -> Option<u64> {
        Some(self.latest).filter(|&latest| latest > 0)
    }

    /// The save before the latest, the latest, and a new one.
    fn numbers_to_save(&self) -> Range<u64> {
        self.latest.saturating_sub(1)..self.latest + 2
    }

    /// The most reads that a call takes when none goes wrong.
    fn reads(&self) -> usize {
        let mut flash = self.flash.clone();
        flash.store().save(&game(self.latest + 1)).unwrap();
        flash.reads
    }

    fn with(&self, glitches: &Glitches) -> Flash<R, W, P> {
        let mut flash = self.flash.clone();
        flash.glitches.clone_from(glitches);
        flash
    }

    /// Checks `load` and `save`, and returns whether every call succeeded.
    fn withstands(&self, glitches: Glitches) -> bool {
        let case = format!("{glitches:?} after {} saves, with words of {W}", self.latest);
        let loaded = self.with(&glitches).loaded();
        let mut has_succeeded = loaded != Err(SaveError::Unreadable);
        assert!(!has_succeeded || loaded.ok() == self.previous(), "{loaded:?} loads: {case}");

        for number in self.numbers_to_save() {
            let mut flash = self.with(&glitches);
            let result = flash.store().save(&game(number));
            flash.glitches.clear();
            let loaded = flash.loaded().ok();
            assert!(
                loaded == Some(number) || result.is_err() && loaded == self.previous(),
                "{loaded:?} loads after {result:?} for {number}: {case}"
            );
            assert!(matches!(result, Ok(()) | Err(StoreError::Unreadable)), "{result:?}: {case}");
            has_succeeded &= result.is_ok();
        }

        // With nothing written, only an erase of the wrong half could change what loads.
        let mut flash = self.with(&glitches);
        flash.is_locked = true;
        flash.store().save(&game(self.latest + 1)).unwrap_err();
        flash.glitches.clear();
        assert_eq!(flash.loaded().ok(), self.previous(), "the latest was erased: {case}");
        has_succeeded
    }

    fn ignores_each_bad_read(&self) {
        for read in 0..self.reads() {
            for glitch in GLITCHES {
                assert!(self.withstands(vec![(read..read + 1, glitch)]));
            }
        }
    }

    fn ignores_each_pair_of_bad_reads(&self) {
        // The first adds up to two reads.
        let reads = self.reads() + 2;
        for (first, second) in (0..reads).flat_map(|it| (it + 1..reads).map(move |to| (it, to))) {
            for glitch in [Glitch::Fails, Glitch::Noise] {
                let pair = [first, second].map(|read| (read..read + 1, glitch));
                assert!(self.withstands(pair.to_vec()));
            }
        }
    }

    fn withstands_runs_of_failures(&self, step: usize) {
        for first in (0..self.reads()).step_by(step) {
            for length in [3, 6, 12, 13, 25, 50, 100, 200, 400, 800, 1_000_000] {
                self.withstands(vec![(first..first + length, Glitch::Fails)]);
            }
        }
    }
}

#[test]
fn an_earlier_save_is_not_taken_for_the_latest() {
    let mut flash = Common::new(ERASED[0]);
    (1..=2).for_each(|number| flash.store().save(&game(number)).unwrap());
    flash.reads = 0;
    State { flash, latest: 2 }.ignores_each_bad_read();
}

#[test]
fn one_bad_read_changes_nothing() {
    for erased in ERASED {
        State::<1, 4, 64>::whole(erased).iter().for_each(State::ignores_each_bad_read);
    }
    State::<1, 4, 64>::torn(ERASED[0], Tear::Mixed).iter().for_each(State::ignores_each_bad_read);
    State::<8, 12, 96>::whole(ERASED[1]).iter().for_each(State::ignores_each_bad_read);
    // A half takes more than one buffer.
    State::<64, 64, 384>::whole(ERASED[2]).iter().for_each(State::ignores_each_bad_read);
}

#[test]
fn nor_do_two() {
    State::<1, 4, 64>::whole(ERASED[0]).iter().for_each(State::ignores_each_pair_of_bad_reads);
}

#[test]
fn a_run_of_failures_gives_the_latest_save_or_an_error() {
    for state in State::<1, 8, 64>::whole(ERASED[0]) {
        state.withstands_runs_of_failures(1);
    }
    // These take hundreds of reads.
    for state in State::<1, 8, 64>::torn(ERASED[0], Tear::Unreadable) {
        state.withstands_runs_of_failures(23);
    }
}

#[test]
fn a_save_outranks_whatever_was_unreadable_when_it_was_made() {
    for state in State::<1, 8, 96>::whole(ERASED[0]) {
        for (start, bytes) in (96..3 * 96).step_by(8).flat_map(|it| [(it, 8), (it, 96)]) {
            for number in state.numbers_to_save() {
                let mut flash = state.flash.clone();
                flash.hidden = start..start + bytes;
                let result = flash.store().save(&game(number));
                assert!(result.is_err() || flash.loaded() == Ok(number));
                flash.hidden = 0..0;
                let loaded = flash.loaded().ok();
                assert!(
                    loaded == Some(number) || result.is_err() && loaded == state.previous(),
                    "{loaded:?} loads after {result:?} for {number}, with {bytes} hidden at {start}"
                );
            }
        }
    }
}

/// A half is left early when a write fails, so the earlier half can have room.
#[test]
fn a_save_is_not_appended_to_the_earlier_half() {
    let mut flash = Common::new(ERASED[0]);
    flash.store().save(&game(1)).unwrap();
    flash.cut_after(0, Tear::Weak);
    assert!(flash.save_and_restart(2) && !flash.save_and_restart(2));
    for number in [1, 3] {
        let mut flash = flash.clone();
        flash.hidden = 2048..2048 + 4;
        assert_eq!(flash.loaded(), Ok(1));
        let result = flash.store().save(&game(number));
        flash.hidden = 0..0;
        assert_eq!((result, flash.loaded()), (Err(StoreError::Unreadable), Ok(number)));
    }
}
