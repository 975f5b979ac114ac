//! Plays examples/own-game by its keys, and checks each frame with the oracle. It writes one frame
//! as SVG, and prints the most RAM that the firmware used.

mod display;
mod hands;

use hands::{BUTTON, DOWN, Hands, LEFT, RIGHT, UP};
use oracle::Rules::NoRepeats;
use player::Pages;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let [_, elf, picture] = &Vec::from_iter(std::env::args())[..] else {
        return Err("usage: handheld ELF SVG".into());
    };
    let hands = &mut Hands::new(elf)?;
    the_cursor_skips_a_banned_move_and_undo_takes_two_back(hands);
    hints_win_and_the_score_and_the_level_outlast_the_power(hands);
    perfect_wins_a_won_start(hands);
    a_save_of_format_1_resumes(hands);
    std::fs::write(picture, hands.frame.svg())?;
    println!("{}", hands.board.most_ram());
    Ok(())
}

fn is_won(position: &[u8]) -> bool {
    oracle::solve(NoRepeats, position)[position].wins(false)
}

/// A ban on more counters than are left is not shown.
fn as_shown(position: &[u8]) -> Vec<u8> {
    position.chunks(2).flat_map(|it| [it[0], if it[1] > it[0] { 0 } else { it[1] }]).collect()
}

/// Plays the selected move. The next frame must show a legal reply, with dots where it took counters.
/// Gives what the human's move left.
fn play_selected(hands: &mut Hands) -> Vec<u8> {
    let (mut left, (row, count)) = (hands.position(), hands.selected());
    let options = NoRepeats.options(&left);
    (left[2 * row], left[2 * row + 1]) = (left[2 * row] - count, count);
    assert!(options.contains(&left), "{left:?} is no option");
    hands.press(&[BUTTON]);
    let replies = NoRepeats.options(&left);
    if !replies.is_empty() {
        assert!(replies.iter().any(|reply| as_shown(reply) == hands.position()), "{left:?}");
        let lengths = hands.rows().map(|row| row.len() as u8);
        assert_eq!(lengths, [left[0], left[2], left[4]], "the dots of the last move");
    }
    left
}

fn the_cursor_skips_a_banned_move_and_undo_takes_two_back(hands: &mut Hands) {
    assert_eq!([hands.status(), hands.score(), hands.level()], ["Your move", "0:0", "easy"]);
    assert_eq!(hands.rows(), ["###oooo", "###########", "#############"]);
    hands.press(&[RIGHT, DOWN, RIGHT, DOWN, DOWN, UP]);
    assert_eq!(hands.rows(), ["#######", "#########oo", "#############"]);
    play_selected(hands);
    // Each board's moves, from left to right, are those that its ban allows.
    let position = hands.position();
    hands.press(&[LEFT, LEFT]);
    let mut counts = Vec::from_iter((0..3).map(|_| {
        let selected = hands.selected();
        hands.press(&[RIGHT]);
        selected
    }));
    counts.dedup();
    let allowed = [4, 3, 2, 1].into_iter().filter(|&count| count != position[3]);
    assert_eq!(counts, Vec::from_iter(allowed.map(|count| (1, count))));
    hands.choose("Undo");
    assert_eq!(hands.position(), [7, 0, 11, 0, 13, 0]);
}

fn hints_win_and_the_score_and_the_level_outlast_the_power(hands: &mut Hands) {
    hands.mark("Level");
    hands.press(&[RIGHT, BUTTON]);
    while hands.status() == "Your move" {
        hands.choose("Hint");
        assert_eq!(hands.status(), "Hint: this wins");
        assert!(!is_won(&play_selected(hands)), "the hint does not win");
    }
    let saves = hands.board.saves();
    hands.restart(&saves);
    assert_eq!([hands.status(), hands.score(), hands.level()], ["You win!", "1:0", "5"]);
}

fn perfect_wins_a_won_start(hands: &mut Hands) {
    hands.mark("Level");
    hands.press(&[RIGHT; 6]);
    hands.choose("New game, I start");
    hands.choose("Hint");
    assert_eq!([hands.status(), hands.level()], ["Hint: this holds out", "perfect"]);
    while hands.status() != "I win." {
        assert!(!is_won(&hands.position()), "the toy let a win go");
        play_selected(hands);
        let (position, saves) = (hands.position(), hands.board.saves());
        hands.restart(&saves);
        assert_eq!(hands.position(), position);
    }
    assert_eq!(hands.score(), "1:1");
}

/// The toy is to move, at the perfect level, and has one winning move.
fn a_save_of_format_1_resumes(hands: &mut Hands) {
    let position = [5, 2, 9, 2, 10, 3];
    let mut save = [&[1, 8, 0, 1, 0b1110], &position[..]].concat();
    save.extend(crc::Crc::<u32>::new(&crc::CRC_32_ISO_HDLC).checksum(&save).to_le_bytes());
    let mut pages: Pages = [[[0xFF; _]; _]; _];
    pages[0][0][..save.len()].copy_from_slice(&save);
    hands.restart(&pages);
    let wins = NoRepeats.options(&position).into_iter().filter(|option| !is_won(option));
    assert_eq!(Vec::from_iter(wins.map(|option| as_shown(&option))), [hands.position()]);
    assert_eq!([hands.score(), hands.level()], ["0:0", "perfect"]);
    hands.press(&[RIGHT]);
}
