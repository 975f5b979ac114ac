//! Saved games of formats 1 and 2. The samples were made from the documented layout alone.

use grundy::games::chomp::{Board, Chomp};
use grundy::games::cram::Cram;
use grundy::games::heaps::{HeapGame, HeapRules, Heaps};
use grundy::games::node_kayles::{Graph, NodeKayles};
use grundy::games::{nim::Nim, wythoff::Wythoff};
use grundy::play::{Level, Side};
use grundy::save::{Record, Save};
use grundy::{Convention, Game, Parts, Sum};
use std::fmt::Debug;

const NIM: &[u8] = include_bytes!("saves/v1-nim.bin");

fn check_sample<G: Game<Position: Debug>>(bytes: &[u8], game: &G, expected: Save<G::Position>) {
    assert_eq!(Record::read(bytes).unwrap().open(expected.tag, game), Ok(expected));
    let mut written = vec![0; Save::<G::Position>::BYTES];
    expected.write(bytes[2], &mut written).unwrap();
    assert_eq!(written, bytes);
}

#[test]
fn version_1_samples_open() {
    use {Convention::*, Level::*, Side::*};
    check_sample(NIM, &Nim::<3>, Save::new(1, [3, 5, 1 << 40], Normal, Easy, Human));
    check_sample(
        include_bytes!("saves/v1-wythoff.bin"),
        &Wythoff,
        Save::new(2, (9, 300), Misere, Medium, Human),
    );
    let bar = Board::from_rows(&[5, 5, 3]).unwrap();
    check_sample(
        include_bytes!("saves/v1-chomp.bin"),
        &Chomp,
        Save::new(3, bar, Normal, Hard, Computer),
    );
    let (kayles, pins) = (HeapGame::<3>::new(HeapRules::KAYLES), Heaps::new(&[7, 2]).unwrap());
    check_sample(
        include_bytes!("saves/v1-kayles.bin"),
        &kayles,
        Save::new(4, pins, Misere, Perfect, Computer),
    );
    for (bytes, columns) in
        [(include_bytes!("saves/v1-cram-2x3.bin"), 3), (include_bytes!("saves/v1-cram-2x9.bin"), 9)]
    {
        let cram = Cram::new(2, columns).unwrap();
        check_sample(
            bytes,
            &cram,
            Save::new(5, cram.cover(cram.empty(), 1, 0).unwrap(), Normal, Perfect, Human),
        );
    }
    let graph = Graph::from_edges(&[(0, 1), (1, 63)]).unwrap();
    let whole_graph = Save::new(6, graph.vertices(), Normal, Perfect, Human);
    check_sample(include_bytes!("saves/v1-node-kayles.bin"), &NodeKayles::new(&graph), whole_graph);
    let sum = Save::new(7, Parts::new([4], bar), Normal, Perfect, Human);
    check_sample(include_bytes!("saves/v1-sum.bin"), &Sum(Nim::<1>, Chomp), sum);
}

#[test]
fn version_2_samples_open() {
    use {Convention::*, Level::*, Side::*};
    let gentle = Save::new(2, (9, 300), Misere, Beginner, Human);
    check_sample(include_bytes!("saves/v2-wythoff-beginner.bin"), &Wythoff, gentle);

    let bytes = include_bytes!("saves/v2-nim-strength-8-and-a-score.bin");
    let (record, game) =
        (Record::read(bytes).unwrap(), Save::new(1, [7], Normal, Strength8, Computer));
    let mut written = [0; Save::<[u64; 1], (u16, bool)>::BYTES];
    game.with_extra((1200u16, true)).write(bytes[2], &mut written).unwrap();
    assert_eq!(written, *bytes);
    assert_eq!(record.open_with_extra(1, &Nim::<1>), Ok(game.with_extra(Some((1200u16, true)))));
    // Firmware that keeps no such data, or other data, still has the game.
    assert_eq!(record.open(1, &Nim::<1>), Ok(game));
    assert_eq!(record.open_with_extra(1, &Nim::<1>), Ok(game.with_extra(None::<u32>)));
    let first_format = Record::read(NIM).unwrap().open_with_extra::<_, u16>(1, &Nim::<3>).unwrap();
    assert_eq!((first_format.position, first_format.extra), ([3, 5, 1 << 40], None));
}
