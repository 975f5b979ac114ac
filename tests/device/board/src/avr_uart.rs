//! The ATmega1284P's first UART, whose lines simavr prints.

const STATUS: *mut u8 = 0xC0 as _;
const CONTROL: *mut u8 = 0xC1 as _;
const DATA: *mut u8 = 0xC6 as _;
const IS_READY: u8 = 1 << 5;
const TRANSMIT: u8 = 1 << 3;

pub fn send(byte: u8) {
    // SAFETY: these are the registers of USART0, which nothing else uses.
    unsafe {
        CONTROL.write_volatile(TRANSMIT);
        while STATUS.read_volatile() & IS_READY == 0 {}
        DATA.write_volatile(byte);
    }
}
