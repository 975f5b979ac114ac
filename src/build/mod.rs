//! For build scripts and host tests. It needs the feature `build`, and uses `std`.
