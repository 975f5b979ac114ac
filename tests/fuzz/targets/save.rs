//! Any bytes are refused, or open as a playable game that writes back as the same game.

#![no_main]

use core::mem::MaybeUninit;
use engine::Game;
use engine::games::chomp::Chomp;
use engine::games::heaps::{HeapGame, HeapRules};
use engine::games::{cram::Cram, nim::Nim, wythoff::Wythoff};
use engine::save::{self, Record, Save};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let (first, second) = bytes.split_at(bytes.len() / 2);
    check(bytes);
    check(&sealed(bytes));
    check_slots([first, second]);
    check_slots([&sealed(first), &sealed(second)]);
});

/// With the right length and CRC, which mutation alone would hardly find.
fn sealed(bytes: &[u8]) -> Vec<u8> {
    let mut body = bytes[..bytes.len().min(3 + 255)].to_vec();
    if let [_, length, _, contents @ ..] = &mut body[..] {
        *length = contents.len() as u8;
    }
    body.extend(crc::Crc::<u32>::new(&crc::CRC_32_ISO_HDLC).checksum(&body).to_le_bytes());
    body
}

fn check_slots(slots: [&[u8]; 2]) {
    if let Ok(latest) = save::latest(slots) {
        assert_eq!(
            Record::read(slots[1 - save::next_slot(slots).0]),
            Ok(latest),
            "the latest would be erased"
        );
    }
}

fn opens<G: Game>(bytes: &[u8], game: &G) -> bool {
    let Ok(saved) = Record::read(bytes).and_then(|record| record.open(record.tag(), game)) else {
        return false;
    };
    let mut written = vec![0; Save::<G::Position>::BYTES];
    saved.write(bytes[2], &mut written).expect("the buffer has the right size");
    // Format 2 may have extra bytes, or be used where format 1 would do.
    assert!(bytes[0] == 2 || bytes.starts_with(&written));
    assert!(Record::read(&written).and_then(|it| it.open(saved.tag, game)) == Ok(saved));
    for mv in game.moves(saved.position).take(8) {
        assert!(
            game.is_legal(saved.position, mv) && game.play(saved.position, mv) != saved.position
        );
    }
    true
}

fn opens_in_c(bytes: &[u8], game: capi::Game) -> bool {
    let (tag, mut save) = (bytes.get(3).copied().unwrap_or(0), MaybeUninit::uninit());
    // SAFETY: the pointers are valid for their sizes.
    let status = unsafe {
        capi::grundy_save_read(
            game,
            tag,
            bytes.as_ptr().cast(),
            core::ptr::null(),
            bytes.len(),
            save.as_mut_ptr(),
        )
    };
    status == capi::GRUNDY_OK
}

fn check(bytes: &[u8]) {
    let kayles = HeapGame::<4>::new(HeapRules::KAYLES);
    assert_eq!(opens(bytes, &Nim::<3>), opens_in_c(bytes, capi::grundy_nim(3)));
    assert_eq!(opens(bytes, &Wythoff), opens_in_c(bytes, capi::grundy_wythoff()));
    assert_eq!(opens(bytes, &Chomp), opens_in_c(bytes, capi::grundy_chomp()));
    assert_eq!(opens(bytes, &kayles), opens_in_c(bytes, capi::grundy_octal(c"0.77".as_ptr(), 4)));
    opens(bytes, &Cram::new(5, 7).expect("the board is small"));
}
