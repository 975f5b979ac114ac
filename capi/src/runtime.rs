//! What a static library has to bring where there is no operating system.

/// No input is known to lead here. A fault is easier to find, and to recover from, than a hang.
#[panic_handler]
fn halt(_: &core::panic::PanicInfo<'_>) -> ! {
    // The `abort` of a firmware's C library would link its signals and its allocator.
    loop {
        // SAFETY: the instruction only raises the processor's fault.
        #[cfg(target_arch = "arm")]
        unsafe {
            core::arch::asm!("udf #0", options(nomem, nostack));
        }
        // SAFETY: the instruction only raises the processor's fault.
        #[cfg(any(target_arch = "riscv32", target_arch = "riscv64"))]
        unsafe {
            core::arch::asm!("unimp", options(nomem, nostack));
        }
    }
}
