//! Rust's allocator, on the C library's. Only the text calls link it.

use core::alloc::{GlobalAlloc, Layout};

unsafe extern "C" {
    safe fn malloc(size: usize) -> *mut u8;
    safe fn calloc(count: usize, size: usize) -> *mut u8;
    fn free(block: *mut u8);
}

/// Some chips' `malloc` aligns to only 4 bytes. So each block is larger than was asked for, and its
/// own address is kept just before the aligned part.
struct Malloc;

#[global_allocator]
static ALLOCATOR: Malloc = Malloc;

const ADDRESS_BYTES: usize = size_of::<*mut u8>();

fn aligned(layout: Layout, allocate: impl FnOnce(usize) -> *mut u8) -> *mut u8 {
    let block = allocate(layout.size().saturating_add(layout.align() + ADDRESS_BYTES));
    if block.is_null() {
        return block;
    }
    let padding = (block.addr() + ADDRESS_BYTES).wrapping_neg() & (layout.align() - 1);
    // SAFETY: the block has room for the padding, the address and the layout's size.
    unsafe {
        block.add(padding).cast::<*mut u8>().write_unaligned(block);
        block.add(padding + ADDRESS_BYTES)
    }
}

// SAFETY: `aligned` gives null, or a part of a new block that fits the layout.
unsafe impl GlobalAlloc for Malloc {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        aligned(layout, |bytes| malloc(bytes))
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        aligned(layout, |bytes| calloc(bytes, 1))
    }

    unsafe fn dealloc(&self, start: *mut u8, _: Layout) {
        // SAFETY: `aligned` put the block's address there.
        unsafe { free(start.sub(ADDRESS_BYTES).cast::<*mut u8>().read_unaligned()) }
    }
}
