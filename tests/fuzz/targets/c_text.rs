//! The C text calls, in any order and any workspace, stay inside it and keep their promises.
//!
//! The input is a position, a NUL, and bytes that choose the workspace and the calls.

#![no_main]

use capi::Code::*;
use capi::*;
use core::ffi::CStr;
use core::ptr::null_mut;

const GUARD: usize = 64;
const JUNK: u8 = 0xA7;
/// For an input that is only a position: room enough, and each call in turn.
const DEFAULT_SCRIPT: &[u8] = &[0, 255, 248, 249, 250, 251, 252, 253, 254, 248, 251, 255];

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let input = [input, &[0], DEFAULT_SCRIPT].concat();
    let text = CStr::from_bytes_until_nul(&input).expect("a NUL was added");
    let [flags, size, ref script @ ..] = input[text.count_bytes() + 1..] else { return };
    guarded(usize::from(size).pow(2) / 4, usize::from(flags >> 5), |workspace| {
        // SAFETY: the text and the workspace outlast the call.
        unsafe { run(text, u32::from(flags & 1), workspace, script) }
    });
});

/// Lends bytes, and checks those around them even where no sanitizer does.
fn guarded<T>(size: usize, skew: usize, work: impl FnOnce(&mut [u8]) -> T) -> T {
    let mut bytes = vec![JUNK; GUARD + skew + size + GUARD];
    let (before, rest) = bytes.split_at_mut(GUARD + skew);
    let (lent, after) = rest.split_at_mut(size);
    let result = work(lent);
    assert!(
        before.iter().chain(&*after).all(|&byte| byte == JUNK),
        "a write outside the lent bytes"
    );
    result
}

fn is_ok(status: Status) -> bool {
    for impossible in [
        GRUNDY_INTERNAL_ERROR,
        GRUNDY_BAD_POINTER,
        GRUNDY_NOT_OPEN,
        GRUNDY_ILLEGAL_MOVE,
        GRUNDY_CYCLE,
    ] {
        assert_ne!(status, impossible as Status);
    }
    status == GRUNDY_OK
}

/// The part with its NUL, if it is there and fits.
unsafe fn write(solver: *mut TextSolver, part: Part, size: usize) -> Option<Vec<u8>> {
    guarded(size, 1, |buffer| {
        let mut length = 0;
        let status = unsafe {
            grundy_text_write(solver, part, buffer.as_mut_ptr().cast(), size, &mut length)
        };
        if size > 0 && (is_ok(status) || status == GRUNDY_BUFFER_TOO_SHORT as Status) {
            let text =
                CStr::from_bytes_until_nul(buffer).expect("it ends").to_str().expect("it is UTF-8");
            assert_eq!(text.len() == length, is_ok(status));
        }
        is_ok(status).then(|| buffer[..=length].to_vec())
    })
}

unsafe fn run(text: &CStr, convention: Convention, workspace: &mut [u8], script: &[u8]) {
    let (start, size) = (workspace.as_mut_ptr().cast(), workspace.len());
    let (mut solver, mut fault, mut nimber) = (null_mut(), 0, 0);
    unsafe {
        is_ok(grundy_text_bytes_needed(text.as_ptr(), convention, &mut 0));
        if !is_ok(grundy_text_open(convention, start, size, &mut solver)) {
            return;
        }
        let loaded = grundy_text_load(solver, text.as_ptr(), &mut fault);
        let message = write(solver, GRUNDY_TEXT_FAULT, 512).expect("a message is short");
        assert!(fault <= text.count_bytes() && is_ok(loaded) == (message == [0]));
        let valued = grundy_text_value(solver, 200, &mut nimber);

        for &call in script.iter().take(24) {
            let amount = u32::from(call >> 3);
            match call & 7 {
                0 => is_ok(grundy_text_value(solver, 8 * amount, &mut 0)),
                1 => is_ok(grundy_text_outcome(solver, 8 * amount, &mut 0)),
                2 => is_ok(grundy_text_winning_move(solver, 8 * amount)),
                3 => is_ok(grundy_text_reply(solver, amount % 4, amount, 8 * amount, &mut 0)),
                4 => is_ok(grundy_text_next_move(solver)),
                5 => write(solver, amount % 4, amount as usize).is_some(),
                6 => write(solver, GRUNDY_TEXT_AFTER, 4096).is_some_and(|after| {
                    let status = grundy_text_load(solver, after.as_ptr().cast(), null_mut());
                    assert_ne!(status, GRUNDY_BAD_TEXT as Status);
                    is_ok(status)
                }),
                _ => is_ok(grundy_text_load(solver, text.as_ptr(), null_mut())),
            };
        }

        assert!(is_ok(grundy_text_close(solver)));

        // The one call that takes no budget is made only where the work is known to be short.
        if !is_ok(loaded) || is_ok(valued) {
            let mut again = 0;
            assert_eq!(
                (grundy_value(text.as_ptr(), start, size, &mut again), again),
                (loaded, nimber)
            );
        }
    }
}
