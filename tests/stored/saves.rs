//! Saved games of format 1. The samples were made from the documented layout alone.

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
