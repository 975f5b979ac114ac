//! Plays against the toy's ELF in QEMU. It panics at the first fault, and prints the most RAM that
//! was used.

mod table;

use oracle::Position;
use player::{Microbit, Pages};
use table::{Screen, Table};

const BLANK: [u8; 16] = [0xFF; 16];
const ERASED: Pages = [[BLANK; 64]; 2];
const FIRST_SCREEN: &str = "Game: Nim";
const BUTTON_A: u8 = 17;
const BUTTON_B: u8 = 26;

/// The row and the column of the matrix that each LED is wired to, from the top left.
const WIRING: &str =
    "11 24 12 25 13  34 35 36 37 38  22 19 23 39 21  18 17 16 15 14  33 27 31 26 32";

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let elf = std::env::args().nth(1).ok_or("usage: toy ELF")?;
    let board = &mut Microbit::new(&elf)?;
    buttons_and_leds(board);
    wear(board);
    for table in Table::all() {
        whole_games(board, &table);
        hint_and_undo(board, &table);
        resumes(board, &table);
        let won = perfect_wins_everywhere(board, &table);
        let convention = if table.is_misere { "misère" } else { "normal" };
        eprintln!(
            "ok {:?}, {convention}: 8 games, and the perfect move in {won} won positions",
            table.rules
        );
    }
    println!("{}", board.most_ram());
    Ok(())
}

fn switch_on(board: &mut Microbit, saves: Pages) -> Screen {
    board.restart(&saves);
    while !board.line().starts_with("Keys:") {}
    Screen::read(board)
}

/// Flash as release 0.1.0 left it, which kept one save at the start of each page.
fn released(first: [u8; 16], second: [u8; 16]) -> Pages {
    let mut pages = ERASED;
    (pages[0][0], pages[1][0]) = (first, second);
    pages
}

fn buttons_and_leds(board: &mut Microbit) {
    let mut screen = switch_on(board, ERASED);
    for (pins, caption) in [
        (&[BUTTON_A][..], "Game: Wythoff"),
        (&[BUTTON_A], "Game: Chomp"),
        (&[BUTTON_B], "Level: easy"),
        (&[BUTTON_B], "Last move: wins"),
        (&[BUTTON_B], "First: you"),
        (&[BUTTON_B], "Your move"),
        (&[BUTTON_A, BUTTON_B], "Menu: hint"),
    ] {
        let mut wanted = [0; 3];
        for (_, wires) in
            screen.leds.chars().zip(WIRING.split_whitespace()).filter(|(led, _)| *led != '.')
        {
            wanted[usize::from(wires.as_bytes()[0] - b'1')] |= 1 << (wires.as_bytes()[1] - b'1');
        }
        assert!((0..20).any(|_| board.watch_leds() == wanted), "the LEDs do not show {screen:?}");
        board.press(pins);
        screen = Screen::expect(board, caption);
    }
    assert!(board.is_rx_pulled_up());
    board.type_keys("\0x7\u{e9}\u{1b}?");
    assert_eq!(Screen::after(board, "a").caption, "Menu: undo");
    eprintln!("ok buttons, LEDs and stray keys");
}

/// Reads the toy's move and waits until it is played. Returns the new position and the next screen.
fn toy_move(board: &mut Microbit, table: &Table, thinking: &Screen) -> (Position, Screen) {
    assert_eq!(thinking.caption, "Thinking");
    let (before, after) = table.positions(&Screen::expect(board, "The toy's move"));
    assert_eq!(before, table.positions(thinking).0);
    assert_ne!(before, after);
    (after, Screen::read(board))
}

/// The human plays perfectly, so must win when first. When second, they must lose to `perfect`.
fn whole_games(board: &mut Microbit, table: &Table) {
    let mut screen = switch_on(board, ERASED);
    for (level, first) in
        ["easy", "medium", "hard", "perfect"].into_iter().flat_map(|l| [(l, "you"), (l, "toy")])
    {
        screen = table.set_up(board, screen, level, first);
        let (mut position, mut is_human_to_move) = (table.positions(&screen).0, first == "you");
        assert!(table.is_won(&position), "the first player cannot win {position:?}");
        while let options @ [.., last] = &table.rules.options(&position)[..] {
            assert_eq!(table.positions(&screen).0, position);
            if is_human_to_move {
                table.check_moves(board, &screen);
                let longest =
                    options.iter().max_by_key(|option| option.iter().sum::<u8>()).unwrap_or(last);
                position =
                    options.iter().find(|option| !table.is_won(option)).unwrap_or(longest).clone();
                screen = table.play(board, screen, &position);
            } else {
                (position, screen) = toy_move(board, table, &screen);
            }
            is_human_to_move = !is_human_to_move;
        }
        let has_human_won = is_human_to_move == table.is_misere;
        assert_eq!(screen.caption, if has_human_won { "You win" } else { "The toy wins" });
        assert!(if first == "you" { has_human_won } else { !has_human_won || level != "perfect" });
        screen = Screen::after(board, "b");
    }
}

/// Starts from the longest game that the human can win, and plays the hint and the toy's reply.
/// Returns the three positions, and the screen of the human's next turn.
fn one_round(board: &mut Microbit, table: &Table) -> ([Position; 3], Screen) {
    let lasts = |position: &Position| {
        let mut wins = table
            .rules
            .options(position)
            .into_iter()
            .filter(|option| !table.is_won(option))
            .peekable();
        wins.peek().is_some() && wins.all(|option| option.iter().sum::<u8>() > 6)
    };
    let start = table
        .values
        .keys()
        .rev()
        .find(|position| lasts(position))
        .expect("some game is long")
        .clone();
    let screen = switch_on(board, released(table.save(&start, false, 0), BLANK));
    assert_eq!((screen.caption.as_str(), &table.positions(&screen).0), ("Your move", &start));

    assert_eq!(Screen::after(board, "m").choose(board, "Menu: hint").caption, "Thinking");
    let hinted = table.positions(&Screen::expect(board, "Your move")).1;
    assert!(!table.is_won(&hinted), "the hint from {start:?} to {hinted:?} loses");
    let thinking = Screen::after(board, "b");
    let (replied, screen) = toy_move(board, table, &thinking);
    ([start, hinted, replied], screen)
}

fn hint_and_undo(board: &mut Microbit, table: &Table) {
    let ([start, _, replied], _) = one_round(board, table);
    for (item, position) in
        [("Menu: back", &replied), ("Menu: undo", &start), ("Menu: undo", &start)]
    {
        let screen = Screen::after(board, "m").choose(board, item);
        assert_eq!((screen.caption.as_str(), &table.positions(&screen).0), ("Your move", position));
    }
    assert_eq!(Screen::after(board, "m").choose(board, "Menu: new game").caption, FIRST_SCREEN);
}

fn resumes(board: &mut Microbit, table: &Table) {
    let ([start, hinted, _], screen) = one_round(board, table);
    let mut saves = board.saves();
    assert_eq!(switch_on(board, saves), screen);
    assert_eq!(board.saves(), saves, "resuming wrote to the flash");

    // The latest of the three saves is cut short, as by a loss of power: the game is one move back.
    saves[0][2][8..].fill(0xFF);
    let screen = switch_on(board, saves);
    assert_eq!((screen.caption.as_str(), &table.positions(&screen).0), ("Thinking", &hinted));

    saves[0][0][5] ^= 1;
    saves[0][1][5] ^= 1;
    assert_eq!(switch_on(board, saves).caption, FIRST_SCREEN);
    let impossible = table.save(&vec![1, 200], true, 0);
    assert_eq!(switch_on(board, released(impossible, BLANK)).caption, FIRST_SCREEN);

    let (older, newer) = (table.save(&hinted, true, 255), table.save(&start, false, 0));
    for saves in [released(older, newer), released(newer, older)] {
        let screen = switch_on(board, saves);
        assert_eq!((screen.caption.as_str(), &table.positions(&screen).0), ("Your move", &start));
    }
}

/// Goes round the pages several times. Each erase must follow at least 50 saves.
fn wear(board: &mut Microbit) {
    let table = Table::all().next().expect("there is a game");
    let (_, mut screen) = one_round(board, &table);
    let (mut saves, mut erases) = (board.saves(), 0);
    let count = |page: &[[u8; 16]]| page.iter().filter(|&&save| save != BLANK).count();
    for _ in 0..200 {
        // Each undo, move and reply is saved.
        Screen::after(board, "m").choose(board, "Menu: undo");
        let thinking = Screen::after(board, "b");
        screen = toy_move(board, &table, &thinking).1;
        let before = std::mem::replace(&mut saves, board.saves());
        for page in (0..2).filter(|&page| saves[page][0] != before[page][0]) {
            assert!(count(&saves[1 - page]) >= 50, "an erase came early");
            erases += 1;
        }
    }
    assert!(erases >= 4, "the saves never went round the pages");
    assert_eq!(switch_on(board, saves), screen);
    eprintln!("ok 600 saves with {erases} erases");
}

/// From every won position `perfect` moves to a lost one, so it wins every won start against any
/// defence.
fn perfect_wins_everywhere(board: &mut Microbit, table: &Table) -> usize {
    let is_on = |position: &Position| !table.rules.options(position).is_empty();
    let won: Vec<_> =
        table.values.keys().filter(|position| table.is_won(position) && is_on(position)).collect();
    for &position in &won {
        assert_eq!(
            switch_on(board, released(BLANK, table.save(position, true, 0))).caption,
            "Thinking"
        );
        let (before, after) = table.positions(&Screen::expect(board, "The toy's move"));
        assert!(
            before == *position && !table.is_won(&after),
            "from {position:?}: {before:?} to {after:?}"
        );
    }
    won.len()
}
