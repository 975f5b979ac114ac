//! Saved games: what is refused, and why.

use grundy::games::cram::{Cram, Domino};
use grundy::games::nim::Nim;
use grundy::play::{Level, Side};
use grundy::save::{self, Record, Save, SaveError};
use grundy::{Convention, Error, Solver, TryPlay};

const NIM: &[u8] = include_bytes!("../../stored/saves/v1-nim.bin");

#[test]
fn erased_cut_flipped_newer_and_foreign_data_are_errors() {
    assert_eq!([Record::read(&[0xFF; 64]), Record::read(&[0; 64])], [Err(SaveError::Empty); 2]);
    (0..NIM.len())
        .for_each(|length| assert_eq!(Record::read(&NIM[..length]), Err(SaveError::TooShort)));
    for (first, second) in
        (0..8 * NIM.len()).flat_map(|first| (0..=first).map(move |second| (first, second)))
    {
        let mut bytes = [NIM, &[0xFF; 256]].concat();
        bytes[first / 8] ^= 1 << (first % 8);
        bytes[second / 8] ^= u8::from(second < first) << (second % 8);
        assert_eq!(Record::read(&bytes), Err(SaveError::Damaged), "bits {first} and {second}");
    }
    let newer = include_bytes!("../../stored/saves/newer.bin");
    assert_eq!(
        [Record::read(newer), save::latest([NIM, newer])],
        [Err(SaveError::NewerVersion); 2]
    );
    let record = Record::read(NIM).unwrap();
    assert_eq!(record.open(2, &Nim::<3>), Err(SaveError::OtherGame));
    assert_eq!(record.open(1, &Nim::<2>), Err(SaveError::OtherGame));
    assert_eq!(record.open(1, &Nim::<3>).unwrap().write(0, &mut [0; 32]), Err(SaveError::TooShort));
}

#[test]
fn power_lost_at_any_byte_leaves_the_previous_save_or_the_new_one() {
    const BYTES: usize = Save::<[u64; 1]>::BYTES;
    let open = |flash: &[[u8; BYTES]; 2]| {
        save::latest([&flash[0], &flash[1]])
            .map(|record| record.open(1, &Nim::<1>).unwrap().position)
    };
    // Flash is erased before it is written; an EEPROM is overwritten.
    for erases in [true, false] {
        let mut flash = [[0xFF; BYTES]; 2];
        for heap in 0..600 {
            let (previous, (slot, sequence)) =
                (open(&flash).ok(), save::next_slot([&flash[0], &flash[1]]));
            let mut bytes = [0; BYTES];
            Save::new(1, [heap], Convention::Normal, Level::Easy, Side::Human)
                .write(sequence, &mut bytes)
                .unwrap();
            let erasing = (0..BYTES).map(|place| (place, 0xFF)).filter(|_| erases);
            for (place, byte) in erasing.chain(bytes.into_iter().enumerate()) {
                flash[slot][place] = byte;
                assert!([previous, Some([heap])].contains(&open(&flash).ok()));
            }
            assert_eq!(open(&flash), Ok([heap]));
        }
    }
}

#[test]
fn a_cram_board_with_a_cell_off_the_rules_is_refused() {
    let sizes = [
        (4, 4),
        (2, 3),
        (3, 2),
        (1, 1),
        (8, 8),
        (8, 7),
        (1, 8),
        (8, 1),
        (2, 9),
        (9, 2),
        (3, 20),
        (1, 64),
    ];
    // The documented layout of a packed board.
    let cells = |(rows, columns): (u8, u8)| -> Vec<u8> {
        let stride = if rows <= 8 && columns <= 8 { 8 } else { columns };
        (0..rows).flat_map(|row| (0..columns).map(move |column| row * stride + column)).collect()
    };
    for (saved, opened) in sizes.into_iter().flat_map(|saved| sizes.map(|opened| (saved, opened))) {
        let (board, rules) =
            (Cram::new(saved.0, saved.1).unwrap().empty(), Cram::new(opened.0, opened.1).unwrap());
        let (save, mut bytes) =
            (Save::new(1, board, Convention::Normal, Level::Easy, Side::Human), [0; 32]);
        save.write(0, &mut bytes).unwrap();
        let found = Record::read(&bytes).unwrap().open(1, &rules);
        if cells(saved).iter().all(|cell| cells(opened).contains(cell)) {
            assert_eq!(found, Ok(save), "{saved:?} under {opened:?}");
        } else {
            assert_eq!(found, Err(SaveError::OtherGame), "{saved:?} under {opened:?}");
            let corner = Domino { row: 0, column: 0, vertical: false };
            assert_eq!(rules.try_play(board, corner), Err(Error::InvalidPosition));
            assert_eq!(
                Solver::new(rules, &mut [0; 1024]).nimber(board),
                Err(Error::InvalidPosition)
            );
        }
    }
}

#[test]
fn every_level_is_saved() {
    for level in Level::DIAL {
        let (save, mut bytes) =
            (Save::new(1, [4], Convention::Misere, level, Side::Computer), [0; 32]);
        save.with_extra([0xFFu8; 5]).write(0, &mut bytes).unwrap();
        assert_eq!(Record::read(&bytes).unwrap().open(1, &Nim::<1>), Ok(save));
    }
}
