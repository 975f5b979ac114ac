//! What a toy needs around the solver: an opponent, a game in progress, and fair starts.
//!
//! ```
//! use grundy::games::nim::{Nim, Take};
//! use grundy::play::{Level, Match, Opponent, Side};
//! use grundy::{Convention, Solver};
//! # use rand_core::SeedableRng;
//! # let mut rng = rand_xoshiro::Xoshiro128PlusPlus::seed_from_u64(1);
//!
//! let mut solver = Solver::new(Nim::<3>, &mut []);
//! let mut opponent = Opponent::new(Level::Perfect, Convention::Normal);
//! let mut game = Match::<_, 8>::new([3, 5, 6], Convention::Normal, Side::Human);
//!
//! game.play(&Nim, Take { heap: 0, count: 3 })?;
//! let reply = opponent.reply(&mut solver, game.position(), &mut rng).unwrap();
//! game.play(&Nim, reply.mv)?;
//! assert_eq!(game.position(), [0, 5, 5]);
//! # Ok::<(), grundy::Error>(())
//! ```

mod asking;
pub(crate) mod choice;
mod fair_start;
mod generators;
mod level;
mod opponent;
mod reply;
mod state;
pub(crate) mod view;

pub use fair_start::fair_start;
pub use generators::{FnRng, SeededRng};
pub use level::Level;
pub use opponent::{Opponent, hint};
pub use reply::{Reply, Verdict};
pub use state::{Match, Side};

static_assertions::assert_impl_all!(Opponent<crate::games::chomp::Chomp>: Send);
static_assertions::assert_impl_all!(Match<crate::games::chomp::Board, 8>: Send);
