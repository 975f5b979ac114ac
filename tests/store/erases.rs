//! Erases that fall short, flash that reads oddly once erased, and `Store::erase`.

use crate::flash::{Blank, Flash, TEARS};
use crate::{Common, ERASED, TAG, game};
use grundy::games::nim::Nim;
use grundy::save::{SaveError, StoreError};
use std::ops::Range;

/// Each save loads, or is refused for the right reason. Returns how many were made.
fn saves_made<const P: usize>(erased: [u8; 2], reach: Range<usize>, saves: u64) -> u64 {
    let (mut flash, mut latest, mut made) = (Flash::<1, 4, P>::new(erased), None, 0);
    flash.erase_reaches = reach;
    for number in 0..saves {
        match flash.store().save(&game(number)) {
            Ok(()) => (latest, made) = (Some(number), made + 1),
            Err(error) => assert_eq!(error, StoreError::NotErased, "at save {number}"),
        }
        assert_eq!(flash.loaded().ok(), latest, "at save {number}");
    }
    made
}

#[test]
fn an_erase_that_falls_short_is_reported() {
    // An nRF51 whose driver takes its pages of 1,024 bytes for pages of 4,096.
    assert_eq!(saves_made::<4096>(ERASED[0], 0..1024, 450), 2 * 204);
    // Far past where the sequence number would wrap round.
    assert_eq!(saves_made::<128>(ERASED[0], 0..32, 30_000), 2 * 6);
}

#[test]
fn wherever_it_stops_no_save_is_lost() {
    for erased in ERASED {
        for edge in (0..64).step_by(4) {
            saves_made::<64>(erased, 0..edge, 800);
        }
    }
}

#[test]
fn saves_from_before_a_short_erase_are_not_taken_for_later_ones() {
    for stale in [6, 8, 134] {
        let mut flash = Common::new(ERASED[0]);
        game(1).write(7, &mut flash.bytes[1024..]).unwrap();
        game(2).write(stale, &mut flash.bytes[1024 + 256..]).unwrap();
        assert_eq!(flash.loaded(), Ok(1));
    }
}

#[test]
fn erase_reads_nothing_and_clears_any_cut() {
    for (erased, tear) in ERASED.into_iter().flat_map(|it| TEARS.map(|tear| (it, tear))) {
        let mut flash = Common::new(erased);
        (0..60).for_each(|number| flash.store().save(&game(number)).unwrap());
        flash.cut_after(2, tear);
        assert!(flash.save_and_restart(60));
        flash.reads = 0;
        assert_eq!((flash.store().erase(), flash.reads), (Ok(()), 0));
        assert_eq!(flash.loaded(), Err(SaveError::Empty));
        assert!(!flash.save_and_restart(61));
    }
}

#[test]
fn erased_words_may_differ_from_each_other() {
    let mut flash = Flash::<1, 4, 64>::new(ERASED[0]);
    flash.blank = Blank::Scrambled;
    (0..300).for_each(|number| assert!(!flash.save_and_restart(number)));
}

#[test]
fn where_erased_words_cannot_be_read_the_first_save_follows_an_erase() {
    let mut flash = Flash::<1, 4, 64>::new(ERASED[0]);
    flash.blank = Blank::Unreadable;
    let mut store = flash.store();
    assert_eq!(store.load(TAG, &Nim::<1>), Err(SaveError::Unreadable));
    assert_eq!(store.save(&game(0)), Err(StoreError::Unreadable));
    assert_eq!(store.erase().and_then(|()| store.save(&game(0))), Ok(()));
    (1..300).for_each(|number| assert!(!flash.save_and_restart(number)));
}

#[test]
fn an_erase_excuses_only_one_save_from_reading() {
    let mut flash = Flash::<1, 4, 64>::new(ERASED[0]);
    flash.hidden = 64..3 * 64;
    let mut store = flash.store();
    store.erase().unwrap();
    for number in 1..=2 {
        assert_eq!(store.save(&game(number)), Err(StoreError::Unreadable));
    }
    flash.hidden = 0..0;
    assert_eq!(flash.loaded(), Ok(1));
}
