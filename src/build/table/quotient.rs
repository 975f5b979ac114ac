//! A table of the misère quotient of a game that splits, and of each part's element.

use super::audit::RealPlay;
use super::blame;
use super::claims::{Scale, contradicting_formula, follows};
use super::dice::Dice;
use super::error::{BuildError, Cause, packed};
use super::solution::Solution;
use super::store::Store;
use super::sums::wrong_sum;
use crate::answers::tables::entry::Entry;
use crate::build::quotient::quotient_of;
use crate::rules::value::quotient::{Element, Quotient};
use crate::rules::{Convention, Game, Outcome};
use std::vec::Vec;

/// Where no quotient was asked for, it is sought for this long: about a second, optimised.
const UNASKED_ROUNDS: usize = 10_000;

/// Past this, the parts are kept only in the map.
const MOST_LISTED_BYTES: usize = 1024;

/// Whether the game splits in any of a few thousand positions of random play.
pub(super) fn splits<G: Game>(game: &G, starts: &[G::Position]) -> bool {
    const MOVES: usize = 1 << 13;
    let (mut dice, mut moves_left, mut next) = (Dice::new(), MOVES, None);
    while let Some(position) = next.or_else(|| starts.get(dice.roll(starts.len())).copied()) {
        if moves_left == 0 || game.check(position).is_err() {
            return false;
        }
        let options = game.moves(position).take(moves_left).map(|mv| game.play(position, mv));
        let options = options.filter(|&option| game.check(option).is_ok());
        let (mut has_split, mut listed) = (game.split(position).is_some(), 1);
        next = dice.pick(options.inspect(|&option| {
            (has_split, listed) = (has_split || game.split(option).is_some(), listed + 1);
        }));
        if has_split {
            return true;
        }
        moves_left = moves_left.saturating_sub(listed);
    }
    false
}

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
    let mut goes_on = || {
        solution.progress.show(format_args!("seeking the quotient of {} parts", parts.len()));
        rounds.next().is_some()
    };
    let finder = quotient_of(parts.len(), moves, &mut goes_on).map_err(|got| {
        let next = parts.get(got.parts).or(parts.last()).copied();
        Cause::NoQuotient { got, parts: parts.len(), next: next.map_or(Vec::new(), packed) }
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

/// Checks the quotient's outcomes where the nimbers were checked.
///
/// The proof takes each position for the sum of its parts. But normal play is served by a `split`
/// that only keeps the nimber, as one into single coins does, and such a game must not get a
/// quotient.
pub(super) fn check<G: Game>(
    solution: &Solution<'_, G>,
    real: &RealPlay<G::Position>,
    quotient: &[u8],
    entries: &Store<G::Position>,
) -> Result<(), BuildError> {
    let (game, misere, scale) = (solution.game, Convention::Misere, Scale::MisereOutcome);
    let (quotient, _) = Quotient::read(quotient).ok_or(Cause::PastFormat)?;
    let value_of = |position| {
        let times =
            |product, key| Some(quotient.product(product, Entry(entries.get(key)?).element()));
        let product = solution.keys(position).try_fold(Element::IDENTITY, times)?;
        Some(u32::from(quotient.outcome(product) == Outcome::N))
    };
    let mut values = Store::new();
    for position in real.positions().chain(entries.positions().map(|(part, _)| part)) {
        value_of(position).map(|value| values.set(position, value));
    }
    let answer = |position| values.get(position).or_else(|| value_of(position)).ok_or(());
    let moves = |&position: &G::Position| game.moves(position).count();

    let wrong = real.checked.iter().filter(|&&it| follows(game, it, scale, answer) == Ok(false));
    if let Some(position) = wrong.copied().min_by_key(moves) {
        let slip = blame::slip_from(solution, misere, [position]);
        return Err(slip.unwrap_or_else(|| Cause::NoSum(packed(position)).into()));
    }
    let contradicted = values.positions().filter_map(|(position, value)| {
        Some((position, contradicting_formula(game, position, misere, value)?))
    });
    if let Some((position, formula)) = contradicted.min_by_key(|(position, _)| moves(position)) {
        let slip = blame::slip_from(solution, misere, [position]);
        let fault = "it contradicts the quotient";
        return Err(slip.unwrap_or_else(|| BuildError::slip(formula, position, fault)));
    }
    let wrong = wrong_sum(solution, real.positions(), scale, value_of);
    wrong.map_or(Ok(()), |sum| Err(Cause::NoSum(packed(sum)).into()))
}
