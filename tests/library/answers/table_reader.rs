//! A table's header, and tables that are read through a function.

use crate::arcs::Arcs;
use grundy::build::{TableBuilder, ToyMoves};
use grundy::games::chomp::{Board, Chomp};
use grundy::games::pins::{PinGame, PinRules};
use grundy::play::hint;
use grundy::tables::{Contents, Table, TableError, Tabled};
use grundy::{Convention, Error, Game};
use std::cell::Cell;

fn reader(bytes: &[u8]) -> impl Fn(u32, &mut [u8]) -> bool + Copy {
    |offset, out| {
        bytes
            .get(offset as usize..)
            .and_then(|it| it.get(..out.len()))
            .map(|it| out.copy_from_slice(it))
            .is_some()
    }
}

fn plays_alike<G: Game<Move: std::fmt::Debug> + Copy>(
    game: G,
    builder: &TableBuilder<G>,
    positions: &[G::Position],
) {
    let bytes = &*builder.build().unwrap().0.leak();
    let mut near = Tabled::new(game, Table::from_bytes(bytes).unwrap());
    let mut far = Tabled::new(game, Table::from_reader(reader(bytes)).unwrap());
    assert!(hint(&mut far, positions[0], Convention::Normal).is_ok());
    for &position in positions {
        assert_eq!(
            hint(&mut far, position, Convention::Normal),
            hint(&mut near, position, Convention::Normal)
        );
        assert_eq!(far.remoteness(position), near.remoteness(position));
    }
}

fn chomp() -> TableBuilder<Chomp> {
    TableBuilder::new(Chomp).start(Board::rectangle(5, 7).unwrap())
}

#[test]
fn each_kind_reads_as_it_does_in_memory() {
    let boards =
        crate::oracle::chomp_boards(5, 8).into_iter().map(|rows| Board::from_rows(&rows).unwrap());
    let boards = Vec::from_iter([Board::rectangle(5, 7).unwrap()].into_iter().chain(boards));
    for contents in
        [Contents::LostPositions, Contents::Outcomes, Contents::Nimbers, Contents::Remoteness]
    {
        plays_alike(Chomp, &chomp().keep(contents), &boards);
    }
    plays_alike(Chomp, &chomp().strategy(ToyMoves::Either), &boards);
    let arcs = &Arcs(vec![vec![1], vec![0, 2], vec![3], vec![], vec![0, 3]]);
    plays_alike(arcs, &TableBuilder::new(arcs).start(4), &[0, 1, 2, 3, 4, 5]);
}

#[test]
fn a_failed_read_is_an_error_and_never_a_wrong_move() {
    let (bytes, reads_left) = (chomp().build().unwrap().0, Cell::new(0));
    let read = |offset, out: &mut [u8]| {
        out.fill(0xFF);
        reads_left.replace(reads_left.get() - 1) != 0 && reader(&bytes)(offset, out)
    };
    assert_eq!(Table::<Board, _>::from_reader(&read).err(), Some(TableError::Unreadable));
    let (mut tabled, bar) =
        (Tabled::new(Chomp, Table::from_reader(&read).unwrap()), Board::rectangle(5, 7).unwrap());
    let right = hint(&mut tabled, bar, Convention::Normal);
    let replies = Vec::from_iter((0..200).map(|failing| {
        reads_left.set(failing);
        hint(&mut tabled, bar, Convention::Normal)
    }));
    assert!(replies.contains(&Err(Error::NotCovered)));
    assert!(replies.iter().all(|reply| *reply == right || *reply == Err(Error::NotCovered)));
}

#[test]
fn what_is_unknown_or_out_of_place_is_refused() {
    let bytes = chomp().build().unwrap().0;
    let refusals = |bytes: Vec<u8>| {
        let far = Table::<Board, _>::from_reader(reader(&bytes)).err();
        [Table::<Board>::from_bytes(bytes.leak()).err(), far]
    };
    use TableError::{Damaged, OtherVersion};
    // The version, contents, convention, flags and spare byte; the witnesses, length and offsets.
    let unknown =
        [(4, 3), (5, 5), (6, 2), (14, 16), (14, 4), (15, 1)].map(|edit| (edit, OtherVersion));
    let misplaced = [(7, 200), (16, 0), (20, 33), (27, 1), (31, 1)].map(|edit| (edit, Damaged));
    for ((place, byte), error) in unknown.into_iter().chain(misplaced) {
        let mut edited = bytes[..bytes.len() - 4].to_vec();
        edited[place] = byte;
        edited.extend(crc::Crc::<u32>::new(&crc::CRC_32_ISO_HDLC).checksum(&edited).to_le_bytes());
        assert_eq!(refusals(edited), [Some(error); 2], "byte {place}");
    }
    assert_eq!(refusals([&bytes[..], &[0xFF; 100]].concat()), [None; 2]);
    assert_eq!(
        refusals(bytes[..bytes.len() - 1].to_vec()),
        [Some(Damaged), Some(TableError::Unreadable)]
    );

    let kayles = TableBuilder::new(PinGame::new(&PinRules::KAYLES))
        .start(0xFF)
        .convention(Convention::Misere);
    let quotient = kayles.keep(Contents::Quotient).build().unwrap().0;
    assert_eq!(
        Table::<u32, _>::from_reader(reader(&quotient)).err(),
        Some(TableError::NeedsMemory)
    );
}
