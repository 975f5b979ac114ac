//! The machine that runs the compiler.

pub extern crate std;

pub use core::assert_eq as expect;

#[macro_export]
macro_rules! entry {
    ($($body:tt)*) => {
        #[unsafe(no_mangle)]
        extern "C" fn main() -> core::ffi::c_int {
            $($body)*
            0
        }
    };
}

#[macro_export]
macro_rules! passed {
    ($case:ident) => {
        $crate::std::println!("ok {}", stringify!($case))
    };
}
