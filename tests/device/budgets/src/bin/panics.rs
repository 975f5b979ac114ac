//! A firmware that formats a panic, to show that the checks for those can fail.

#![no_std]
#![no_main]

budgets::firmware! {
    let overflow = u8::try_from(budgets::input(256u32));
    budgets::output(&overflow.map_err(|error| budgets::output(&format_args!("{error}"))).unwrap());
}
