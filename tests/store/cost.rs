//! How much a call reads. `--nocapture` shows the figures.

use crate::flash::Flash;
use crate::{ERASED, TAG, with_position};
use grundy::games::nim::Nim;

#[test]
fn a_call_takes_few_reads() {
    // 13 bytes are padded to 16, so a page takes 255.
    let states = [("empty", 0), ("one page full", 255), ("one and a half", 383), ("full", 510)];
    for erased in ERASED {
        let (mut flash, mut saved) = (Flash::<1, 4, 4096>::new(erased), 0_u32);
        for (state, saves) in states {
            (saved..saves).for_each(|number| flash.store().save(&with_position(number)).unwrap());
            saved = saves;
            (flash.reads, flash.bytes_read) = (0, 0);
            let (mut loading, mut saving) = (flash.clone(), flash.clone());
            let _ = loading.store().load(TAG, &Nim::<1>);
            saving.store().save(&with_position(u32::MAX)).unwrap();
            for (call, flash) in [("load", loading), ("save", saving)] {
                let (reads, bytes) = (flash.reads, flash.bytes_read);
                println!("{erased:02X?}, {state}: {call} reads {reads} times, {bytes} bytes");
                let (most_reads, most_bytes) =
                    if call == "load" { (64, 17_500) } else { (96, 26_000) };
                assert!(reads <= most_reads && bytes <= most_bytes);
            }
        }
    }
}
