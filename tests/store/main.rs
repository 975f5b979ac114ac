//! `save::Store` on a simulated flash.

mod cost;
mod erases;
mod flash;
mod reads;

use embedded_storage::nor_flash::{NorFlash, NorFlashErrorKind};
use flash::{Flash, TEARS, Tear};
use grundy::games::{nim::Nim, wythoff::Wythoff};
use grundy::play::{Level, Side};
use grundy::save::{self, Save, SaveError, Store, StoreError};
use grundy::{Convention, Pack};
use rand_core::{Rng, SeedableRng};
use rand_xoshiro::SplitMix64;

const TAG: u8 = 1;
/// Most chips, an STM32L0, and a CH32V203.
const ERASED: [[u8; 2]; 3] = [[0xFF; 2], [0; 2], [0x39, 0xE3]];

/// Like the micro:bit's.
type Common = Flash<1, 4, 1024>;

fn with_position<P: Pack>(position: P) -> Save<P> {
    Save::new(TAG, position, Convention::Normal, Level::Hard, Side::Human)
}

/// 17 bytes.
fn game(number: u64) -> Save<[u64; 1]> {
    with_position([number])
}

impl<const R: usize, const W: usize, const P: usize> Flash<R, W, P> {
    fn store(&mut self) -> Store<&mut Self> {
        Store::new(self, Self::RANGE).unwrap()
    }

    fn loaded(&mut self) -> Result<u64, SaveError> {
        self.store().load(TAG, &Nim::<1>).map(|save| save.position[0])
    }

    /// Saves `number` while the power may fail, and checks what loads afterwards. Returns whether
    /// it failed.
    fn save_and_restart(&mut self, number: u64) -> bool {
        let previous = self.loaded().ok();
        let (result, was_cut) = (self.store().save(&game(number)), self.is_off);
        self.switch_on();
        assert_eq!(result.is_err(), was_cut, "{result:?}, with words of {W}");
        let loaded = self.loaded().ok();
        assert!(
            loaded == Some(number) || was_cut && loaded == previous,
            "{loaded:?} loads after {previous:?} and {number}, with words of {W}"
        );
        was_cut
    }

    /// Goes twice round both pages, and cuts each save at every word in every way.
    fn survives_every_cut() {
        for erased in ERASED {
            let (mut flash, mut number) = (Self::new(erased), 0);
            while flash.erased_pages < 6 {
                number += 1;
                for tear in TEARS {
                    for words in 0.. {
                        let mut cut = flash.clone();
                        cut.cut_after(words, tear);
                        if !cut.save_and_restart(number) {
                            break;
                        }
                        assert!(!cut.save_and_restart(1000 + number));
                    }
                }
                assert!(!flash.save_and_restart(number));
            }
        }
    }

    /// One cut's remains meet the next cut.
    fn survives_many_cuts() {
        let mut rng = SplitMix64::seed_from_u64(1);
        for erased in ERASED {
            let mut flash = Self::new(erased);
            for number in 0..1500 {
                let most_words = if number % 2 == 0 { 20 } else { 3 * P }.div_ceil(W);
                let words = rng.next_u32() as usize % (most_words + 1);
                flash.cut_after(words, TEARS[rng.next_u32() as usize % TEARS.len()]);
                flash.save_and_restart(number);
            }
            assert!(flash.erased_pages > 256, "the sequence number has not wrapped round");
        }
    }
}

macro_rules! at_every_size {
    ($check:ident) => {
        Flash::<1, 1, 64>::$check();
        Flash::<4, 1, 64>::$check();
        Flash::<2, 2, 64>::$check();
        Flash::<1, 3, 96>::$check();
        Flash::<4, 4, 128>::$check();
        Flash::<1, 8, 128>::$check();
        Flash::<8, 12, 96>::$check();
        Flash::<16, 16, 128>::$check();
        Flash::<1, 32, 128>::$check();
        Flash::<64, 64, 256>::$check();
    };
}

#[test]
fn a_cut_at_any_word_leaves_the_previous_save_or_the_new_one() {
    at_every_size!(survives_every_cut);
}

#[test]
fn so_do_cuts_in_a_row() {
    at_every_size!(survives_many_cuts);
}

#[test]
fn a_page_is_erased_only_when_the_other_is_full() {
    for erased in ERASED {
        let mut flash = Common::new(erased);
        // 13 bytes are padded to 16, and one word of the 1,024 bytes stays erased.
        (0..10 * 63_u32).for_each(|number| flash.store().save(&with_position(number)).unwrap());
        assert_eq!((flash.writes, flash.erased_pages), (10 * 63, 2 + 9));
    }
}

#[test]
fn only_a_save_that_differs_is_written() {
    let mut flash = Common::new(ERASED[0]);
    let changes: [fn(&mut Save<[u64; 1]>); 5] = [
        |save| save.position[0] += 1,
        |save| save.tag += 1,
        |save| save.turn = Side::Computer,
        |save| save.level = Level::Easy,
        |save| save.convention = Convention::Misere,
    ];
    let mut save = game(1);
    for (writes, change) in (1..).zip(changes) {
        change(&mut save);
        (0..3).for_each(|_| flash.store().save(&save).unwrap());
        assert_eq!((flash.writes, flash.store().load(save.tag, &Nim::<1>)), (writes, Ok(save)));
    }
}

#[test]
fn games_of_any_size_share_a_store() {
    let mut flash = Flash::<1, 32, 512>::new(ERASED[0]);
    for number in 0..20 {
        let (short, long) = (with_position((number, 3)), with_position([number; 31]));
        flash.store().save(&short).unwrap();
        assert_eq!(flash.store().load(TAG, &Wythoff), Ok(short));
        flash.store().save(&long).unwrap();
        assert_eq!(flash.store().load(TAG, &Nim::<31>), Ok(long));
        assert_eq!(flash.store().load(TAG, &Wythoff), Err(SaveError::OtherGame));
        assert_eq!(flash.store().load(TAG + 1, &Nim::<31>), Err(SaveError::OtherGame));
        flash.store().save(&with_position([number as u8; 253])).unwrap();
    }
}

#[test]
fn a_position_that_spells_a_save_is_not_taken_for_one() {
    let (mut flash, mut position) = (Common::new(ERASED[0]), [0; 32]);
    game(7).write(1, &mut position[3..]).unwrap();
    flash.store().save(&with_position(position)).unwrap();
    assert_eq!(flash.loaded(), Err(SaveError::OtherGame));
}

#[test]
fn damage_hides_no_other_save() {
    let mut flash = Common::new(ERASED[0]);
    (1..=3).for_each(|number| flash.store().save(&game(number)).unwrap());
    for (save, byte, bit) in (0..3 * 17 * 8).map(|n| (n / (17 * 8), n / 8 % 17, n % 8)) {
        let mut damaged = flash.clone();
        damaged.bytes[1024 + 20 * save + byte] ^= 1 << bit;
        assert_eq!(damaged.loaded(), Ok(if save == 2 { 2 } else { 3 }));
        assert!(!damaged.save_and_restart(4));
    }
}

#[test]
fn it_takes_over_from_two_slots() {
    for saves in [1, 2, 3, 256, 257] {
        let mut flash = Common::new(ERASED[0]);
        for number in 1..=saves {
            let (slot, sequence) = save::next_slot([&flash.bytes[1024..], &flash.bytes[2048..]]);
            let (page, mut padded) = (1024 * (1 + slot as u32), [0; 20]);
            game(number).write(sequence, &mut padded).unwrap();
            flash.erase(page, page + 1024).and_then(|()| flash.write(page, &padded)).unwrap();
        }
        assert_eq!(flash.loaded(), Ok(saves));
        (1000..1120).for_each(|number| assert!(!flash.save_and_restart(number)));
    }
}

#[test]
fn erased_foreign_and_newer_flash_are_told_apart() {
    for erased in ERASED {
        let mut flash = Common::new(erased);
        assert_eq!(flash.loaded(), Err(SaveError::Empty));

        let mut noise = [0; 2048];
        SplitMix64::seed_from_u64(1).fill_bytes(&mut noise);
        flash.write(1024, &noise).unwrap();
        assert_eq!(flash.loaded(), Err(SaveError::Damaged));
        assert!(!flash.save_and_restart(1));

        let newer = include_bytes!("../stored/saves/newer.bin");
        let mut flash = Common::new(erased);
        flash.bytes[2048..][..newer.len()].copy_from_slice(newer);
        assert_eq!(flash.loaded(), Err(SaveError::NewerVersion));
        assert!(!flash.save_and_restart(1));
    }
}

#[test]
fn a_failed_save_says_why_and_keeps_the_previous_one() {
    let mut flash = Flash::<1, 4, 64>::new(ERASED[0]);
    flash.store().save(&game(1)).unwrap();
    assert_eq!(flash.store().save(&with_position([0_u8; 52])), Err(StoreError::TooSmall));
    flash.is_locked = true;
    assert_eq!(flash.store().save(&game(2)), Err(StoreError::NotWritten));
    flash.cut_after(0, Tear::Untouched);
    assert_eq!(flash.store().save(&game(2)), Err(StoreError::Flash(NorFlashErrorKind::Other)));
    assert_eq!(flash.store().save(&game(2)), Err(StoreError::Unreadable));
    assert_eq!(flash.loaded(), Err(SaveError::Unreadable));
    flash.switch_on();
    assert_eq!(flash.loaded(), Ok(1));
}

#[test]
fn a_range_must_be_an_even_number_of_pages() {
    let ranges = [(0, 0), (0, 1024), (0, 3072), (4, 2052), (3072, 5120), (2048, 0), (0, u32::MAX)];
    for (start, end) in ranges {
        let store = Store::new(Common::new(ERASED[0]), start..end);
        assert_eq!(store.err(), Some(StoreError::BadRange), "{start}..{end}");
    }
    assert!(Store::new(Common::new(ERASED[0]), 0..4096).is_ok());
}
