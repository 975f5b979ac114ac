//! The genus of a position, which tells how it plays beside Nim heaps when the last mover loses.
//!
//! The tame rule or a quotient gives it where one covers the position, and else a `search`.

mod search;
mod values;

use super::quotient::Covering;
use super::{Asked, Solver};
use crate::answers::{Answer, Question};
use crate::desktop::notation::layout::join;
use crate::rules::value::quotient::Element;
use crate::rules::{Error, Nimber};
use alloc::vec::Vec;
use core::fmt::{self, Display, Formatter};
use core::task::Poll;
use search::{Meter, Search};
use values::Values;

/// A nimber, and the misère values of G, G + `*2`, G + `*2` + `*2` and so on. It displays as `4^146`,
/// with commas if a value has two digits.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Genus {
    /// The nimber in normal play.
    pub nimber: Nimber,
    /// The fewest misère values, and at least two, after which the last two repeat for ever.
    pub values: Vec<u64>,
}

impl Display for Genus {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "{}^", self.nimber)?;
        let between = if self.values.iter().all(|&value| value < 10) { "" } else { "," };
        join(f, between, &self.values)
    }
}

/// Finds the [`Genus`] of positions. What it learns serves later ones of the same games.
///
/// ```
/// use grundy::notation::{GenusFinder, Solver};
///
/// let mut solver = Solver::new(1 << 20);
/// solver.load("kayles 5")?;
/// let genus = GenusFinder::new(1 << 20).find(&mut solver, &mut || true)?;
/// assert_eq!(genus.to_string(), "4^146");
/// # Ok::<(), Box<dyn core::error::Error>>(())
/// ```
pub struct GenusFinder {
    most_bytes: usize,
    search: Search,
}

impl GenusFinder {
    /// A finder that may take so many bytes.
    pub fn new(most_bytes: usize) -> Self {
        Self { most_bytes, search: Search::default() }
    }

    /// The genus of the solver's position, by any quotient that the solver has. `goes_on` is asked
    /// now and then, and stops the work if it gives false. The next call goes on from there.
    ///
    /// # Errors
    /// As for [`Solver::misere_value`]; or [`Error::Stopped`].
    pub fn find(
        &mut self,
        solver: &mut Solver,
        goes_on: &mut dyn FnMut() -> bool,
    ) -> Result<Genus, Error> {
        if solver.position.has_cycles() {
            return Err(Error::Cycle);
        }
        let nimber = solver.value_while(Asked::Position(Question::Nimber), goes_on)?;
        let position = solver.position.clone();
        let by_quotient = |covering: Covering<'_>| {
            let mut pieces = position.live.iter().map(|&place| position.piece(place));
            let times = |product, piece| covering.times(product, piece, 1);
            Values::by_quotient(covering, pieces.try_fold(Element::IDENTITY, times)?)
        };
        let ready_made =
            position.hardest.and_then(|at| Covering::ready_made(position.piece(at).rules));
        let coverings = [solver.given.as_ref().and_then(Covering::given), ready_made];
        let known = coverings.into_iter().flatten().find_map(by_quotient);
        let Values(mut values) = if position.is_tame {
            Values::of_tame(nimber.get(), solver.value_while(Asked::MisereValue, goes_on)?.get())
        } else if let Some(values) = known {
            values
        } else {
            let meter = &mut Meter { goes_on, most_bytes: self.most_bytes, steps: 0 };
            self.search.values_of(&position, meter).map_err(|error| position.explain(error))?
        };
        values.extend(values.last().map(|last| last ^ 2));
        Ok(Genus { nimber, values })
    }
}

impl Solver {
    fn value_while(
        &mut self,
        asked: Asked,
        goes_on: &mut dyn FnMut() -> bool,
    ) -> Result<Nimber, Error> {
        self.open(asked);
        loop {
            match self.step(1 << 12)?.map(Answer::nimber) {
                Poll::Ready(nimber) => return nimber.ok_or(Error::Idle),
                Poll::Pending => goes_on().then_some(()).ok_or(Error::Stopped)?,
            }
        }
    }
}

impl fmt::Debug for GenusFinder {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.debug_struct("GenusFinder").field("most_bytes", &self.most_bytes).finish_non_exhaustive()
    }
}
