//! Notakto, typed and as text.

use crate::desktop::games::check_all;
use crate::oracle::Part;
use crate::typed_rules::{agrees_with_oracle, has_the_oracles_options};
use grundy::games::notakto::{Board, Notakto};
use grundy::{Game, Pack, notation};
use std::collections::BTreeSet;

fn board(marks: u16) -> Board {
    Board::unpack(marks.to_le_bytes()).unwrap()
}

fn plain<const N: usize>(boards: [Board; N]) -> Part {
    let cells =
        |board: Board| [0, 1, 2, 3, 4, 5, 6, 7, 8].map(|at| board.is_marked(at / 3, at % 3));
    Part::Notakto(boards.map(cells).to_vec())
}

#[test]
fn every_board_and_some_sums_agree_with_the_oracle() {
    check_all((0..512).map(|marks| plain([board(marks)])));
    let triples =
        (0..60).map(|n| [n * 37 % 512, (n * 101 % 512) | 0o021, (n * 7) | 0o102].map(board));
    triples.clone().for_each(|boards| has_the_oracles_options(&Notakto, boards, plain));
    agrees_with_oracle(Notakto, triples.clone().skip(1).step_by(5), plain);
    check_all(triples.map(|[_, second, third]| plain([second, third])));
}

/// Up to symmetry, 46 boards have no line.
#[test]
fn images_and_dead_boards_share_a_form() {
    let forms: BTreeSet<_> = (0..512).map(|marks| Notakto.canonical([board(marks)])).collect();
    assert_eq!(forms.len(), 46 + 1);
    let [corner, edge] = [0o001, 0o002].map(board);
    assert_eq!(Notakto.canonical([edge, corner]), Notakto.canonical([board(0o400), edge]));
    assert_eq!(Board::unpack(512u16.to_le_bytes()), None);
}

#[test]
fn boards_and_moves_as_people_type_them() {
    let mut solver = notation::Solver::new(4096);
    solver.load("Notakto: …|.X.|…, x../.../...; # two").unwrap();
    let position = solver.position();
    assert_eq!(position.to_string(), "notakto .../.x./... x../.../...");
    for words in ["2 1 3", "put x on board 2, column 3, row 1", "r1 c3 b2"] {
        let after = position.after(position.parse_move(words).unwrap()).unwrap();
        assert_eq!(after.to_string(), "notakto .../.x./... x.x/.../...");
    }
    for words in ["1 3", "1 2 2", "3 1 1", "1 4 1"] {
        assert!(position.parse_move(words).is_err(), "{words}");
    }
    for bad in ["", ".../...", "..../.../...", ".../.../.../...", ".../.o./...", "3"] {
        assert!(solver.load(&format!("notakto {bad}")).is_err(), "{bad}");
    }
}
