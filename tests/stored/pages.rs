//! The pages of a `Store`, after it saved Nim heaps of 1, 2, 3 and so on.

#[expect(dead_code, reason = "no power is lost here")]
#[path = "../store/flash.rs"]
mod flash;

use flash::Flash;
use grundy::Convention;
use grundy::games::nim::Nim;
use grundy::play::{Level, Side};
use grundy::save::{Save, Store};

/// The latest save loads, and so does each later one until both pages have been erased.
fn opens_whole<const READ: usize, const WRITE: usize, const PAGE: usize>(
    pages: &[u8],
    erased: [u8; 2],
    latest: u64,
) {
    let game = |heap| Save::new(1, [heap], Convention::Normal, Level::Hard, Side::Human);
    let mut flash = Flash::<READ, WRITE, PAGE>::new(erased);
    flash.bytes[PAGE..3 * PAGE].copy_from_slice(pages);
    let mut store = Store::new(&mut flash, Flash::<READ, WRITE, PAGE>::RANGE).unwrap();
    for heap in latest..latest + 150 {
        assert_eq!(store.load(1, &Nim::<1>), Ok(game(heap)));
        store.save(&game(heap + 1)).unwrap();
    }
}

#[test]
fn words_of_each_size_and_each_erased_pattern() {
    opens_whole::<1, 4, 1024>(include_bytes!("pages/words-of-4-after-130.bin"), [0xFF; 2], 130);
    let sequence_has_wrapped = include_bytes!("pages/words-of-8-erased-to-0-after-2565.bin");
    opens_whole::<8, 8, 256>(sequence_has_wrapped, [0; 2], 2565);
    let one_page_used = include_bytes!("pages/words-of-32-erased-to-e339-after-7.bin");
    opens_whole::<1, 32, 512>(one_page_used, [0x39, 0xE3], 7);
}

#[test]
fn a_save_that_was_cut_short() {
    let pages = include_bytes!("pages/words-of-4-after-60-and-a-cut.bin");
    opens_whole::<1, 4, 1024>(pages, [0xFF; 2], 60);
}
