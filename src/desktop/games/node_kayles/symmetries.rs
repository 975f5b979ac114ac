//! Finds some symmetries of a graph, so that the search solves a set's images only once.

use super::vertices;
use crate::rules::games::bits::Bits;
use alloc::vec::Vec;

/// A smaller graph is solved sooner than its symmetries are found.
const LEAST_VERTICES: usize = 32;
const MOST_SYMMETRIES: usize = 31;
/// The search for them gives up after so many vertices are placed.
const MOST_PLACINGS: u32 = 4096;

fn only<S: Bits>(vertex: u8) -> S {
    S::FIRST.raised(vertex.into())
}

/// Where each vertex goes in each that is found, apart from the one that moves none.
pub fn find<S: Bits>(neighbours: &[S]) -> Vec<Vec<u8>> {
    let (count, mut found) = (neighbours.len(), Vec::new());
    let all = S::below(count as u32);
    let alike = |own: &S| {
        let others =
            vertices(all, None).filter(|&it| neighbours[usize::from(it)].count() == own.count());
        others.fold(S::NONE, |set, vertex| set | only(vertex))
    };
    // Each entry has, for every vertex, where it may still go; and the vertices that are not placed.
    let mut open = Vec::from_iter(
        (count >= LEAST_VERTICES).then(|| (Vec::from_iter(neighbours.iter().map(alike)), all)),
    );
    for _ in 0..MOST_PLACINGS {
        let Some((mut targets, unplaced)) = open.pop().filter(|_| found.len() < MOST_SYMMETRIES)
        else {
            break;
        };
        let Some(vertex) =
            vertices(unplaced, None).min_by_key(|&it| targets[usize::from(it)].count())
        else {
            let map = Vec::from_iter(targets.iter().map(|target| target.least()));
            found.extend((0..=u8::MAX).zip(&map).any(|(from, &to)| from != to).then_some(map));
            continue;
        };
        let choices = targets[usize::from(vertex)];
        let Some(to) = choices.next_member(None) else { continue };
        if choices != only(to) {
            targets[usize::from(vertex)] = choices ^ only(to);
            open.push((targets.clone(), unplaced));
        }
        // Its neighbours must go to those of its target, and no other vertex may.
        for other in vertices(unplaced, None) {
            let is_beside = neighbours[usize::from(vertex)] & only(other) != S::NONE;
            let beside = neighbours[usize::from(to)];
            let target = &mut targets[usize::from(other)];
            *target = *target & !only::<S>(to) & if is_beside { beside } else { !beside };
        }
        targets[usize::from(vertex)] = only(to);
        open.push((targets, unplaced ^ only(vertex)));
    }
    found
}

/// Of a set and its images, the one that has the first vertex in which two differ.
pub fn least_image<S: Bits>(set: S, symmetries: &[Vec<u8>]) -> S {
    let (mut images, mut rest) = ([S::NONE; MOST_SYMMETRIES], set);
    while rest != S::NONE {
        for (image, map) in images.iter_mut().zip(symmetries) {
            *image = *image | only(map[usize::from(rest.least())]);
        }
        rest = rest.without_first();
    }
    images[..symmetries.len()].iter().fold(set, |least, &image| {
        let is_less = image != least && image & only((image ^ least).least()) != S::NONE;
        if is_less { image } else { least }
    })
}
