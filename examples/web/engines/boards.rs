//! The engine of the boards, which comes with the page.

/// Takes up the request in the buffer.
#[unsafe(no_mangle)]
extern "C" fn begin() {
    grundy_web::begin_play();
}
