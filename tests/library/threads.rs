//! Runs a test on a number of threads.

/// Without the feature `threads` there is only ever one.
pub fn on_threads(_count: usize, test: impl FnOnce() + Send) {
    #[cfg(feature = "threads")]
    rayon_core::ThreadPoolBuilder::new().num_threads(_count).build().unwrap().install(test);
    #[cfg(not(feature = "threads"))]
    test();
}
