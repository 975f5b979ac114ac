//! A text solver's session is on the heap, and its workspace holds only a pointer to it.
//!
//! C may reuse a workspace with no word to the library, and by then it may hold anything. So the
//! sessions are kept in a list, and a new one frees those that were opened in the same bytes.

use super::session::Session;
use crate::status::Code::GRUNDY_OUT_OF_MEMORY;
use crate::status::Result;
use crate::workspace::{Sealed, TEXT_BRAND, Workspace};
use alloc::alloc::{Layout, alloc};
use alloc::boxed::Box;
use core::ptr;
use core::sync::atomic::{AtomicPtr, Ordering};
use engine::Convention;

/// A solver for positions in the notation. It holds one position, and the move that was last chosen
/// in it. It keeps its tables from position to position. Budgets are as for grundy_solver.
pub struct TextSolver;

/// What a `grundy_text_solver *` points to.
type Handle = Sealed<*mut Entry, TEXT_BRAND>;

pub(super) const HANDLE_BYTES: usize = Workspace::bytes_for::<Handle>();

struct Entry {
    session: Session,
    handle: *mut Handle,
    next: *mut Entry,
}

/// The list's first entry, or [`IN_USE`].
static FIRST: AtomicPtr<Entry> = AtomicPtr::new(ptr::null_mut());
#[cfg(target_has_atomic = "ptr")]
const IN_USE: *mut Entry = ptr::dangling_mut();

fn with_list<R>(work: impl FnOnce(&mut *mut Entry) -> R) -> R {
    #[cfg(target_has_atomic = "ptr")]
    let mut first = loop {
        match FIRST.swap(IN_USE, Ordering::Acquire) {
            first if first != IN_USE => break first,
            _ => core::hint::spin_loop(),
        }
    };
    // Such a processor has no lock to offer, so the header asks for one thread at a time.
    #[cfg(not(target_has_atomic = "ptr"))]
    let mut first = FIRST.load(Ordering::Acquire);
    let result = work(&mut first);
    FIRST.store(first, Ordering::Release);
    result
}

/// Closes every solver whose handle is in these bytes, which the caller must own.
unsafe fn close_all_in(bytes: core::ops::Range<usize>) {
    let starts = bytes.start..(bytes.end + 1).saturating_sub(size_of::<Handle>());
    // SAFETY: an entry of the list is valid until it is taken out here, and no call is using one
    // whose handle the caller owns.
    while let Some(entry) = with_list(|mut link| unsafe {
        while !link.is_null() && !starts.contains(&(**link).handle.addr()) {
            link = &mut (**link).next;
        }
        (!link.is_null()).then(|| Box::from_raw(core::mem::replace(link, (**link).next)))
    }) {
        // SAFETY: the handle is among the caller's bytes.
        unsafe { Handle::unseal(entry.handle) };
    }
}

/// The session's tables may take as much as is left of the workspace.
pub(super) fn open(convention: Convention, workspace: Workspace) -> Result<*mut TextSolver> {
    // SAFETY: a workspace is ours.
    unsafe { close_all_in(workspace.addresses()) };
    let mut entry = ptr::null_mut::<Entry>();
    let handle = Handle::open(workspace, |rest| {
        // SAFETY: an entry has a size. It is written before it is used.
        unsafe {
            entry = alloc(Layout::new::<Entry>()).cast();
            if entry.is_null() {
                return Err(GRUNDY_OUT_OF_MEMORY);
            }
            let session = Session::new(convention, rest.rest().len());
            entry.write(Entry { session, handle: ptr::null_mut(), next: ptr::null_mut() });
        }
        Ok(entry)
    })?;
    // SAFETY: the entry has just been written, and nothing else points to it yet.
    with_list(|first| unsafe {
        ((*entry).handle, (*entry).next) = (handle, core::mem::replace(first, entry));
    });
    Ok(handle.cast())
}

/// The pointer must be as [`pointers`](crate::pointers) says.
pub(super) unsafe fn with_session<R>(
    solver: *mut TextSolver,
    work: impl FnOnce(&mut Session) -> Result<R>,
) -> Result<R> {
    // SAFETY: the caller's promise. An entry is freed only with its handle's seal broken.
    unsafe { Handle::with(solver.cast(), |entry| work(&mut (**entry).session)) }
}

/// The pointer must be as [`pointers`](crate::pointers) says.
pub(super) unsafe fn close(solver: *mut TextSolver) -> Result {
    // SAFETY: the caller's promise. The seal shows that the handle's bytes are a solver's.
    unsafe {
        with_session(solver, |_| Ok(()))?;
        close_all_in(solver.addr()..solver.addr() + size_of::<Handle>());
    }
    Ok(())
}
