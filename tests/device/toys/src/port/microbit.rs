//! QEMU's micro:bit, the board that the budgets are for.

#[path = "../../../budgets/src/meter.rs"]
#[allow(dead_code, reason = "a toy counts across a loop, not a closure")]
mod meter;

pub use cortex_m_rt::entry;
pub use meter::{instructions, start_counting};

pub const GAMES: u16 = 256;

const UART: *mut u32 = 0x4000_2000 as _;
const START_SENDING: usize = 0x008;
const HAS_SENT: usize = 0x11C;
const ENABLE: usize = 0x500;
const DATA: usize = 0x51C;

#[inline(never)]
pub fn send(byte: u8) {
    // SAFETY: these are the registers of UART0, which nothing else uses.
    unsafe {
        let set = |register, value| UART.byte_add(register).write_volatile(value);
        set(ENABLE, 4);
        set(START_SENDING, 1);
        set(HAS_SENT, 0);
        set(DATA, byte.into());
        while UART.byte_add(HAS_SENT).read_volatile() == 0 {}
    }
}

#[inline(always)]
pub fn ram_used() -> u32 {
    meter::ram_used() as u32
}
