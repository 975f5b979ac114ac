//! QEMU's RISC-V machine `virt`.

mod unmetered;

pub use riscv_rt::entry;
pub use unmetered::*;

const DATA: *mut u8 = 0x1000_0000 as _;
const STATUS: *mut u8 = 0x1000_0005 as _;
const IS_READY: u8 = 1 << 5;

pub fn send(byte: u8) {
    // SAFETY: these are the registers of the UART, which nothing else uses.
    unsafe {
        while STATUS.read_volatile() & IS_READY == 0 {}
        DATA.write_volatile(byte);
    }
}
