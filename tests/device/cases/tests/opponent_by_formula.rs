//! Seeded games of Nim and Wythoff's game go as they do on the host.

#![no_std]
#![no_main]

board::main!(same_games_by_formula);

fn same_games_by_formula() {
    cases::replay(cases::seeded::by_formula, &cases::expected::BY_FORMULA);
}
