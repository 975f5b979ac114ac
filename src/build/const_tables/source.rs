//! What the games share to write their const tables as Rust source.

use crate::rules::sweep::Swept;
use std::env;

/// Gives `table` the value of an environment variable. Fails if `table` refuses it.
pub fn from_setting(
    name: &str,
    default: &str,
    expected: &str,
    table: fn(&str) -> Option<String>,
) -> Result<String, String> {
    println!("cargo::rerun-if-env-changed={name}");
    let value =
        env::var_os(name).map_or(default.into(), |value| value.to_string_lossy().into_owned());
    table(value.trim()).ok_or_else(|| format!("{name} is {value:?}; expected {expected}"))
}

/// The narrowest type that holds the values.
pub fn cell(values: &[u64]) -> &'static str {
    match values.iter().max() {
        None | Some(..=0xFF) => "u8",
        Some(..=0xFFFF) => "u16",
        _ => "u32",
    }
}

pub fn array(name: &str, values: &[u64]) -> String {
    format!("pub static {name}: [{}; {}] = {values:?};\n", cell(values), values.len())
}

pub fn byte_array(name: &str, bytes: &[u8]) -> String {
    array(name, &bytes.iter().map(|&byte| byte.into()).collect::<Vec<_>>())
}

/// The nimber that a sweep finds, given all the steps that it wants.
pub fn finished<E: std::fmt::Debug>(sweep: impl FnOnce(&mut u32) -> Result<Swept, E>) -> u64 {
    match sweep(&mut { u32::MAX }) {
        Ok(Swept::Nimber(nimber)) => nimber.get(),
        other => panic!("a sweep with memory to spare gave {other:?}"),
    }
}
