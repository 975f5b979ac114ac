//! An ATmega1284P in simavr, which has no exit status: the runner reads the last line on the UART.

#[path = "avr_uart.rs"]
mod uart;

use uart::send;

/// Compares two values. Formatting them would not fit the flash, so a failure gives only its place.
#[macro_export]
macro_rules! expect {
    ($got:expr, $wanted:expr) => {
        if !PartialEq::eq(&$got, &$wanted) {
            panic!()
        }
    };
}

#[macro_export]
macro_rules! entry {
    ($($body:tt)*) => {
        #[unsafe(no_mangle)]
        extern "C" fn main() -> ! {
            $($body)*
            $crate::finish("passed\n")
        }
    };
}

#[macro_export]
macro_rules! passed {
    ($case:ident) => {
        $crate::print(concat!("ok ", stringify!($case), "\n"))
    };
}

pub fn print(text: &str) {
    text.bytes().for_each(send);
}

/// Whether the stack has run into the statics. simavr starts the RAM between them at zero.
fn has_stack_overflowed() -> bool {
    unsafe extern "C" {
        static __heap_start: [u8; 64];
    }
    // SAFETY: the linker puts this symbol in RAM, just after the statics.
    unsafe { (&raw const __heap_start).read_volatile() != [0; 64] }
}

pub fn finish(verdict: &str) -> ! {
    // Stable Rust has no inline assembly for AVR, so these are `cli` and `sleep` as data. They end
    // simavr.
    #[unsafe(link_section = ".progmem.halt")]
    static HALT: [u16; 2] = [0x94F8, 0x9588];
    print(verdict);
    if has_stack_overflowed() {
        print("the stack overflowed\n");
    }
    // SAFETY: `HALT` is code in flash that never returns. AVR's function pointers count words.
    unsafe { core::mem::transmute::<usize, extern "C" fn() -> !>((&raw const HALT).addr() / 2)() }
}

#[panic_handler]
fn panic(info: &core::panic::PanicInfo<'_>) -> ! {
    if let Some(place) = info.location() {
        print(place.file());
        print(":");
        [100, 10, 1].into_iter().for_each(|unit| send(b'0' + (place.line() / unit % 10) as u8));
    }
    finish(" failed\n")
}
