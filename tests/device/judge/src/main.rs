//! `judge GAME BOARD ELF` checks every reply of a toy, and prints its RAM, its worst reply in
//! instructions, and the number of replies. `toys/src/lib.rs` has the form of the toy's report.
//!
//! With `any` as the game there is no oracle, and it checks only that `Perfect` proves its replies.

mod games;
mod l_game;
mod masks;

use games::Reply;
use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};

/// As `Verdict` numbers them.
const WINNING: u8 = 0;
const LOST: u8 = 1;
const DRAWN: u8 = 3;

/// Ends the emulator also when a check fails.
struct Emulator(Child);

impl Drop for Emulator {
    fn drop(&mut self) {
        // `timeout` passes this signal on, which it cannot do with that of `Child::kill`.
        let _ = Command::new("kill").arg(self.0.id().to_string()).status();
        let _ = self.0.wait();
    }
}

/// The bytes of each line that the toy sends.
fn report(board: &str, elf: &str) -> (Emulator, impl Iterator<Item = Vec<u8>>) {
    // With -icount, emulated time counts instructions.
    const QEMU: &str = "-display none -monitor none -serial stdio -icount shift=6 -kernel";
    let emulator = match board {
        "microbit" => format!("qemu-system-arm -M microbit {QEMU}"),
        "riscv" => format!("qemu-system-riscv32 -M virt -bios none {QEMU}"),
        "avr" => "simavr -m atmega1284p -f 16000000".into(),
        _ => panic!("no board is called {board}"),
    };
    let (lines, uart) = std::io::pipe().expect("a pipe opens");
    let mut command = Command::new("timeout");
    command.arg("600").args(emulator.split(' ')).arg(elf).stdin(Stdio::null());
    let others = Stdio::null;
    if board == "avr" {
        command.stdout(others()).stderr(uart)
    } else {
        command.stdout(uart).stderr(others())
    };
    let emulator = Emulator(command.spawn().expect("the emulator starts"));
    let bytes = |line: String| {
        // simavr adds colours and dots, but no capitals.
        let digits = Vec::from_iter(line.bytes().filter(u8::is_ascii_uppercase).map(|c| c - b'A'));
        digits.chunks_exact(2).map(|pair| pair[0] << 4 | pair[1]).collect()
    };
    (emulator, BufReader::new(lines).lines().map_while(Result::ok).map(bytes))
}

fn main() {
    let arguments = Vec::from_iter(std::env::args().skip(1));
    let [game, board, elf] = &arguments[..] else { panic!("usage: judge GAME BOARD ELF") };
    let mut referee = (game != "any").then(|| games::referee(game));
    let (_emulator, lines) = report(board, elf);
    let (mut worst, mut replies, mut lost_replies) = (0, 0, 0);
    for line in lines {
        if let Ok(ram) = line[..].try_into().map(u32::from_le_bytes) {
            assert!(ram > 0, "the toy panicked, or had no legal reply");
            assert!(0 < lost_replies && lost_replies < replies, "{lost_replies} of {replies} lost");
            return println!("{ram} {worst} {replies}");
        }
        let Some((positions, &[misere, perfect, verdict, ref instructions @ ..])) =
            line.split_last_chunk::<7>()
        else {
            panic!("the toy's reply was cut short: {line:?}")
        };
        assert!(
            perfect == 0 || [WINNING, LOST, DRAWN].contains(&verdict),
            "an unproved reply: {line:?}"
        );
        worst = worst.max(u32::from_le_bytes(*instructions));
        (replies, lost_replies) = (replies + 1, lost_replies + u32::from(verdict == LOST));
        let Some(referee) = &mut referee else { continue };
        let (before, after) = positions.split_at(positions.len() / 2);
        let (is_legal, is_right) =
            referee(&Reply { before, after, is_misere: misere == 1, verdict });
        let context = format!("from {before:?} to {after:?}, with verdict {verdict}");
        assert!(is_legal, "an illegal move {context}");
        assert!(is_right, "a wrong reply {context}");
    }
    panic!("the toy did not finish");
}
