//! The engine of the box, which knows every game. It is fetched when the box is first used.

/// Takes up the request in the buffer.
#[unsafe(no_mangle)]
extern "C" fn begin() {
    grundy_web::begin_study();
}
