//! Counts work without asking the library: the compiler calls a hook in each basic block that is
//! run, and the linker routes the C library's copying and filling through here. `.ci/work` has the
//! flags.

use std::ffi::{c_int, c_void};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

/// Copying, filling or comparing this many bytes counts as a block.
const BYTES_A_BLOCK: usize = 32;

static BLOCKS: AtomicU64 = AtomicU64::new(0);

#[inline(always)]
fn add(blocks: usize) {
    BLOCKS.store(BLOCKS.load(Relaxed) + blocks as u64, Relaxed);
}

/// The result of `work`, and the blocks that it ran.
pub fn count<T>(work: impl FnOnce() -> T) -> (T, u64) {
    let start = BLOCKS.load(Relaxed);
    let result = std::hint::black_box(work());
    (result, BLOCKS.load(Relaxed) - start)
}

#[unsafe(no_mangle)]
extern "C" fn __sanitizer_cov_trace_pc() {
    add(1);
}

macro_rules! wrap {
    ($wrapper:ident, $real:ident($first:ty, $second:ty) -> $result:ty) => {
        #[unsafe(no_mangle)]
        unsafe extern "C" fn $wrapper(first: $first, second: $second, bytes: usize) -> $result {
            unsafe extern "C" {
                fn $real(first: $first, second: $second, bytes: usize) -> $result;
            }
            add(bytes / BYTES_A_BLOCK);
            // SAFETY: the arguments are those of a call that was meant for this function.
            unsafe { $real(first, second, bytes) }
        }
    };
}

wrap!(__wrap_memset, __real_memset(*mut c_void, c_int) -> *mut c_void);
wrap!(__wrap_memcpy, __real_memcpy(*mut c_void, *const c_void) -> *mut c_void);
wrap!(__wrap_memmove, __real_memmove(*mut c_void, *const c_void) -> *mut c_void);
wrap!(__wrap_memcmp, __real_memcmp(*const c_void, *const c_void) -> c_int);
wrap!(__wrap_bcmp, __real_bcmp(*const c_void, *const c_void) -> c_int);
