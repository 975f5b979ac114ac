//! What nimbers do as a game grows: [`Analysis`] for a heap game, and [`Spectrum`] for any.
//!
//! With a [`period`](Report::period), the largest nimber and the records are those of all heaps.
//! Without one, nothing is claimed past the last heap.
//!
//! ```
//! use grundy::analysis::Analysis;
//! use grundy::games::heaps::HeapRules;
//!
//! let report = Analysis::new(HeapRules::KAYLES, 1_000_000, 1 << 20).finish()?;
//! let period = report.period().unwrap();
//! assert_eq!((period.preperiod(), period.length()), (71, 12));
//! assert_eq!(report.records().last().map(|(heap, nimber)| (heap, nimber.get())), Some((27, 8)));
//! # Ok::<(), grundy::Error>(())
//! ```

mod graph;
mod heaps;
mod lost;
mod pieces;
mod reached;
mod spectrum;
mod sum_spectrum;

pub use super::games::dag::graph_nimbers;
pub use graph::Node;
pub use heaps::{Analysis, Report, SparseSpace, nimber_bound};
pub use spectrum::{Solved, Spectrum, SpectrumReport};
pub use sum_spectrum::SumSpectrum;
