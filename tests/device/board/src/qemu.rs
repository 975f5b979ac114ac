//! The micro:bit and RISC-V under QEMU, which carries the reports and the exit status by
//! semihosting.

pub use defmt::assert_eq as expect;
pub use semihosting::process::exit;

#[cfg(target_arch = "arm")]
pub use cortex_m_rt::entry as reset;
#[cfg(target_arch = "riscv32")]
pub use riscv_rt::entry as reset;

use defmt_semihosting as _;

// These give the logger its critical section.
#[cfg(target_arch = "arm")]
use cortex_m as _;
#[cfg(target_arch = "riscv32")]
use riscv as _;

#[macro_export]
macro_rules! entry {
    ($($body:tt)*) => {
        #[$crate::reset]
        fn main() -> ! {
            $($body)*
            $crate::exit(0)
        }
    };
}

#[macro_export]
macro_rules! passed {
    ($case:ident) => {
        defmt::println!("ok {=str}", stringify!($case))
    };
}

#[panic_handler]
fn panic(info: &core::panic::PanicInfo<'_>) -> ! {
    defmt::error!("{}", info);
    exit(1)
}

#[defmt::panic_handler]
fn failed() -> ! {
    exit(1)
}
