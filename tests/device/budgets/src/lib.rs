//! The frame of each firmware whose flash is measured.

#![no_std]

mod fibonacci;
pub mod meter;

pub use fibonacci::Fibonacci;

/// A firmware that does nothing but this.
#[macro_export]
macro_rules! firmware {
    ($($body:tt)*) => {
        #[cortex_m_rt::entry]
        fn main() -> ! {
            $($body)*
            loop {
                $crate::output(&0);
            }
        }

        #[panic_handler]
        fn panic(_: &core::panic::PanicInfo<'_>) -> ! {
            $crate::panic_is_linked()
        }
    };
}

/// Has a symbol in a firmware exactly if that can panic.
#[inline(never)]
pub fn panic_is_linked() -> ! {
    loop {
        output(&0xDEAD);
    }
}

/// A value that the compiler cannot know, as if from the buttons.
#[inline(always)]
pub fn input<T>(mut value: T) -> T {
    core::hint::black_box(&mut value);
    value
}

/// Uses a value, as if to show it.
#[inline(always)]
pub fn output<T>(value: &T) {
    core::hint::black_box(value);
}

/// A firmware that finds a winning move of any position of this game, in either convention, in
/// slices.
#[macro_export]
macro_rules! solving {
    ($game:expr, $position:expr) => {
        $crate::firmware! {
            static mut MEMORY: [u8; 1024] = [0; 1024];
            let mut solver = grundy::Solver::new($game, $crate::input(&mut MEMORY[..]));
            let position = $crate::input($position);
            let convention = $crate::input(grundy::Convention::Normal);
            solver.start(position, grundy::Question::WinningMove(convention));
            loop {
                match solver.step($crate::input(32)) {
                    Ok(core::task::Poll::Pending) => {}
                    Ok(core::task::Poll::Ready(answer)) => break $crate::output(&answer.mv()),
                    Err(error) => break $crate::output(&error),
                }
            }
        }
    };
}
