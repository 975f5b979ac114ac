//! Seeded games of Chomp and Fibonacci Nim go as they do on the host.

#![no_std]
#![no_main]

board::main!(same_games_by_thought);

fn same_games_by_thought() {
    cases::replay(cases::seeded::by_thought, &cases::expected::BY_THOUGHT);
}
