//! The nimbers of all the stalks that a cycle can be cut into.

use alloc::{vec, vec::Vec};

#[derive(Clone, Copy)]
enum Event {
    /// The stalk of so many beads starts, as 0.
    Start(u32),
    /// This bead has been added to every stalk that has started, and the edge below it adds 1.
    AddOne(u32),
}

/// For each `n` from 0, the nimber of a stalk whose edges have the first `n` of these nimbers at
/// their upper ends.
///
/// From its top down, a stalk takes each bead by XOR and then adds 1. To do so for each stalk would
/// take quadratic time, so all go down together, and a bit at a time. Stalks that agree in the low
/// bits always will, so they form a group, and an addition carries in just one group.
pub(super) fn stalks(beads: &[u32]) -> Vec<u32> {
    let mut above = vec![0; beads.len() + 1];
    for (index, bead) in beads.iter().enumerate().rev() {
        above[index] = above[index + 1] ^ bead;
    }
    let top = beads.len() as u32;
    let events = (0..top).rev().flat_map(|bead| [Event::AddOne(bead), Event::Start(bead)]);
    let mut open = vec![(0, Vec::from_iter([Event::Start(top)].into_iter().chain(events)))];
    let mut nimbers = vec![0; above.len()];
    while let Some((bit, events)) = open.pop() {
        // A stalk's bit is its group's number, changed by the additions and by the beads so far.
        let (mut groups, mut additions) = ([Vec::new(), Vec::new()], 0);
        let change = |bead: u32, additions: u32| (above[bead as usize] >> bit ^ additions) & 1;
        for event in events {
            match event {
                Event::Start(bead) => groups[change(bead, additions) as usize].push(event),
                Event::AddOne(bead) => {
                    let carrying = &mut groups[1 ^ change(bead, additions) as usize];
                    carrying.extend((!carrying.is_empty()).then_some(event));
                    additions += 1;
                }
            }
        }
        for (number, group) in (0..).zip(groups) {
            let carries = group.iter().any(|event| matches!(event, Event::AddOne(_)));
            for &event in &group {
                let Event::Start(length) = event else { continue };
                let higher =
                    if carries { 0 } else { (above[length as usize] ^ above[0]) >> bit & !1 };
                nimbers[length as usize] |= (higher | (number ^ change(0, additions))) << bit;
            }
            open.extend(carries.then_some((bit + 1, group)));
        }
    }
    nimbers
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_stalk_is_what_the_colon_principle_gives() {
        for modulus in [1, 2, 7, 1000] {
            let beads = Vec::from_iter((0..200u32).map(|bead| (bead * bead * 31 + 5) % modulus));
            let plain = |length| beads[..length].iter().rfold(0, |stalk, bead| (stalk ^ bead) + 1);
            assert_eq!(stalks(&beads), Vec::from_iter((0..=200).map(plain)));
        }
    }
}
