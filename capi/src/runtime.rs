//! What a static library without `std` has to bring.

/// No input is known to lead here. A fault is easier to find, and to recover from, than a hang.
#[panic_handler]
fn halt(_: &core::panic::PanicInfo<'_>) -> ! {
    #[cfg(not(target_os = "none"))]
    {
        // SAFETY: every hosted C library has this function, and it asks nothing of its caller.
        unsafe extern "C" {
            safe fn abort() -> !;
        }
        abort()
    }
    // The `abort` of a firmware's C library would link its signals and its allocator.
    #[cfg(target_os = "none")]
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
