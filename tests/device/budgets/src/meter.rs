//! Counts instructions and RAM on QEMU's micro:bit. The meters are always inlined, so that they
//! add no call or frame to what they measure.

use core::hint::black_box;
use cortex_m_rt::STACK_PAINT_VALUE;

const TIMER0: *mut u32 = 0x4000_8000 as _;
const START: usize = 0x000;
const CLEAR: usize = 0x00C;
const CAPTURE: usize = 0x040;
const BITMODE: usize = 0x508;
const PRESCALER: usize = 0x510;
const CAPTURED: usize = 0x540;
const BITS_32: u32 = 3;

fn set(register: usize, value: u32) {
    // SAFETY: a register of TIMER0, which nothing else uses.
    unsafe { TIMER0.byte_add(register).write_volatile(value) }
}

/// The result of `work` and the instructions that it took. It must take its data through
/// `input`.
#[inline(always)]
pub fn count<T>(work: impl FnOnce() -> T) -> (T, u32) {
    start_counting();
    let result = black_box(work());
    (result, instructions())
}

#[inline(always)]
pub fn start_counting() {
    set(BITMODE, BITS_32);
    set(PRESCALER, 0);
    set(START, 1);
    set(CLEAR, 1);
}

/// Since [`start_counting`].
#[inline(always)]
pub fn instructions() -> u32 {
    set(CAPTURE, 1);
    // SAFETY: as in `set`.
    let ticks = unsafe { TIMER0.byte_add(CAPTURED).read_volatile() };
    // With `-icount shift=6` an instruction takes 64 ns, which is 128/125 of a tick at 16 MHz.
    ticks - ticks / 128 * 3
}

/// The bytes of RAM that were ever used: all but the stack's paint that is still whole.
#[inline(always)]
pub fn ram_used() -> usize {
    unsafe extern "C" {
        static _ram_start: u32;
        static _stack_end: u32;
        static _stack_start: u32;
    }
    let mut unused = &raw const _stack_end;
    // SAFETY: the scan stops at the stack in use, at the latest.
    while unsafe { unused.read_volatile() } == STACK_PAINT_VALUE {
        unused = unused.wrapping_add(1);
    }
    let statics = (&raw const _stack_end).addr() - (&raw const _ram_start).addr();
    statics + (&raw const _stack_start).addr() - unused.addr()
}
