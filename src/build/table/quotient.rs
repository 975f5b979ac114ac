//! A table of the misère quotient of a game that splits, and of each part's element.

use super::error::{BuildError, Cause};
use super::solution::Solution;
use super::store::Store;
use crate::build::quotient::quotient_of;
use crate::misere::{Element, Quotient};
use crate::tables::table::Entry;
use crate::{Game, Outcome, Pack};
use std::vec::Vec;

/// Where no quotient was asked for, it is sought for this long: about a second, optimised.
const UNASKED_ROUNDS: usize = 10_000;
/// The moves of whole positions that a quotient is tried on.
const TRIED_MOVES: usize = 1 << 18;

/// Past this, the parts are kept only in the map.
const MOST_LISTED_BYTES: usize = 1024;

/// The quotient's table with any list of parts, and each part's entry. `solution` must have kept
/// the order of its parts.
pub(super) fn find<G: Game>(
    solution: &Solution<'_, G>,
    is_asked_for: bool,
) -> Result<(Vec<u8>, Store<G::Position>), BuildError> {
    let (game, mut parts) = (solution.game, solution.order.clone().unwrap_or_default());
    let options = |part| game.moves(part).map(move |mv| solution.keys(game.play(part, mv)));
    let walked = |store: &Store<_>, part| store.get(part).expect("options come before their part");

    // The shortest games first, since a quotient grows only within its first parts.
    let mut lengths = Store::new();
    for &part in &parts {
        let length =
            |left| Iterator::fold(left, 1u32, |sum, key| sum.saturating_add(walked(&lengths, key)));
        lengths.set(part, options(part).map(length).max().unwrap_or(0).min(u32::MAX - 1));
    }
    parts.sort_by_key(|&part| walked(&lengths, part));

    let mut numbers = Store::new();
    for (number, &part) in (0..).zip(&parts) {
        numbers.set(part, number);
    }
    let number = |part| walked(&numbers, part) as usize;
    let moves = |part: usize| options(parts[part]).map(|left| left.map(number).collect()).collect();
    let mut rounds = 0..if is_asked_for { usize::MAX } else { UNASKED_ROUNDS };
    let finder =
        quotient_of(parts.len(), moves, &mut || rounds.next().is_some()).map_err(|got| {
            let next = parts.get(got.parts).or(parts.last()).copied();
            let next = next.map_or(Vec::new(), |part| bytemuck::bytes_of(&part.pack()).into());
            Cause::NoQuotient { got, parts: parts.len(), next }
        })?;
    let (quotient, _) = Quotient::read(finder.table()).ok_or(Cause::PastFormat)?;
    for (number, &part) in parts.iter().enumerate() {
        let element = finder.element(number);
        numbers.set(part, Entry::new(element, quotient.outcome(element)).0);
    }
    let listed =
        |(key, entry): (&[u8], u32)| [key, &Entry(entry).element().0.to_le_bytes()].concat();
    let mut list = Vec::from_iter(numbers.iter().map(listed));
    list.sort_unstable();
    let list =
        Some(list.concat()).filter(|list| list.len() <= MOST_LISTED_BYTES).unwrap_or_default();
    Ok(([finder.table(), &list].concat(), numbers))
}

/// Tries the quotient on whole positions of real play, against their own options.
///
/// The proof takes each position for the sum of its parts. But normal play is served by a `split`
/// that only keeps the nimber, as one into single coins does, and such a game must not get a
/// quotient.
pub(super) fn try_on_wholes<G: Game>(
    solution: &Solution<'_, G>,
    wholes: &[G::Position],
    quotient: &[u8],
    entries: &Store<G::Position>,
) -> Result<(), BuildError> {
    let (game, mut moves) = (solution.game, 0);
    let (quotient, _) = Quotient::read(quotient).ok_or(Cause::PastFormat)?;
    let is_lost = |position| {
        let times =
            |product, key| Some(quotient.product(product, Entry(entries.get(key)?).element()));
        let product = solution.keys(position).try_fold(Element::IDENTITY, times)?;
        Some(quotient.outcome(product) == Outcome::P)
    };
    for &whole in wholes {
        let options = game.moves(whole).map(|mv| is_lost(game.play(whole, mv)));
        let Some(options) = options.collect::<Option<Vec<_>>>() else { continue };
        if is_lost(whole) == Some(options.is_empty() || options.contains(&true)) {
            return Err(Cause::NoSum(bytemuck::bytes_of(&whole.pack()).into()).into());
        }
        moves += options.len();
        if moves > TRIED_MOVES {
            break;
        }
    }
    Ok(())
}
