//! Why no table was built.

use super::limits::IS_OPTIMISED;
use crate::build::quotient::Unfinished;
use crate::rules::{Error, Pack};
use core::fmt;
use std::{boxed::Box, io, string::String, vec::Vec};

/// Why no table was built. `Debug` prints the message too, so a build script can return it.
pub struct BuildError(pub(super) Cause);

pub(super) enum Cause {
    NoStart,
    MisereNimbers,
    NormalQuotient,
    StrategyOfValues,
    /// With the number of all parts, and the packed part that has no element.
    NoQuotient {
        got: Unfinished,
        parts: usize,
        next: Vec<u8>,
    },
    /// With a packed position that its parts give the wrong misère outcome for.
    NoSum(Vec<u8>),
    /// A method that the plain rules prove wrong.
    Slip {
        method: &'static str,
        position: Vec<u8>,
        fault: String,
    },
    /// Values disagree at a position, and one of these methods is to blame.
    Disagreement {
        methods: Vec<&'static str>,
        position: Vec<u8>,
    },
    /// The walk came back to a key, where the plain rules showed no cycle.
    LongerGame {
        methods: Vec<&'static str>,
        key: Vec<u8>,
    },
    /// With a packed sum, past the starts, whose nimber does not follow from its options'.
    WrongSum(Vec<u8>),
    /// With the packed position.
    WrongSearch(Vec<u8>),
    /// Why no table of positions was built, and why no quotient was before that.
    Neither(Box<[BuildError; 2]>),
    PositionTooLarge,
    /// With the packed position.
    Rules(Error, Vec<u8>),
    EndlessMoves(Vec<u8>),
    TooManyPositions(u64),
    TooMuchMemory {
        positions: usize,
        limit: u64,
    },
    TooManyMoves(u64),
    TooManySteps,
    PastFormat,
    /// With calls of the builder that would make it fit, and the size that they give.
    TooLarge {
        bytes: usize,
        limit: usize,
        remedies: Vec<(String, usize)>,
        is_strategy: bool,
    },
    BadName(String),
    NoOutDir,
    Write(std::path::PathBuf, io::Error),
}

pub(super) fn packed(position: impl Pack) -> Vec<u8> {
    bytemuck::bytes_of(&position.pack()).into()
}

impl BuildError {
    pub(super) fn rules(error: Error, position: impl Pack) -> Self {
        Self(Cause::Rules(error, packed(position)))
    }

    pub(super) fn endless_moves(position: impl Pack) -> Self {
        Self(Cause::EndlessMoves(packed(position)))
    }

    pub(super) fn slip(
        method: &'static str,
        position: impl Pack,
        fault: impl Into<String>,
    ) -> Self {
        Self(Cause::Slip { method, position: packed(position), fault: fault.into() })
    }
}

#[cfg(feature = "desktop")]
impl BuildError {
    /// The limit that the game is past, if that is the cause.
    pub(crate) fn limit(&self) -> Option<String> {
        Some(match &self.0 {
            Cause::Neither(errors) => return errors[0].limit(),
            Cause::TooManyPositions(limit) => std::format!("{limit} positions"),
            Cause::TooMuchMemory { limit, .. } => std::format!("{} MiB", limit >> 20),
            Cause::TooManyMoves(limit) => std::format!("{limit} moves"),
            _ => return None,
        })
    }
}

impl From<Cause> for BuildError {
    fn from(cause: Cause) -> Self {
        Self(cause)
    }
}

impl fmt::Display for BuildError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let optimise = if IS_OPTIMISED {
            ""
        } else {
            ", or set `opt-level = 3` under `[profile.dev.build-override]` and \
             `[profile.release.build-override]`, which raises the limit"
        };
        match &self.0 {
            Cause::NoStart => f.write_str("the table has no start: call `start` at least once"),
            Cause::MisereNimbers => f.write_str("a table for misère play cannot keep nimbers"),
            Cause::NormalQuotient => {
                f.write_str("a quotient is for misère play: call `convention`")
            }
            Cause::StrategyOfValues => {
                f.write_str("a strategy keeps lost positions or remoteness: leave `keep` out")
            }
            Cause::NoQuotient { got: Unfinished { limit, parts: done, order }, parts, next } => {
                write!(
                    f,
                    "the misère quotient has order {order} for the {done} shortest of {parts} \
                     parts; at the part that packs as {next:?}, {limit}. With a table from smaller \
                     starts, the solver searches the rest"
                )
            }
            Cause::NoSum(position) => write!(
                f,
                "a quotient needs `split` to give a true sum, and near the position that packs as \
                 {position:?} it does not: equal nimbers are not enough in misère play"
            ),
            Cause::Slip { method, position, fault } => {
                write!(f, "{method} is wrong at the position that packs as {position:?}: {fault}")
            }
            Cause::Disagreement { methods, position } => write!(
                f,
                "{} is wrong at or after the position that packs as {position:?}: the table would \
                 contradict the rules there",
                methods.join(" or ")
            ),
            Cause::LongerGame { methods, key } => write!(
                f,
                "{} makes the game longer, or the rules have a cycle: play returns to the position \
                 that packs as {key:?}. If that is meant, call `keep(Contents::Remoteness)`",
                methods.join(" or ")
            ),
            Cause::WrongSum(position) => write!(
                f,
                "`split` or `canonical` is wrong near the position that packs as {position:?}. The \
                 table would answer for that sum of its parts, whether or not play reaches it; if \
                 it is no position of the game, let `check` refuse it"
            ),
            Cause::WrongSearch(position) => write!(
                f,
                "the device's search gives a wrong answer at the position that packs as \
                 {position:?}, so an optional method such as `next_candidate` is wrong: \
                 `build::check` names it"
            ),
            Cause::Neither(errors) => {
                write!(
                    f,
                    "{}. `keep(Contents::Quotient)` seeks a quotient for longer; so far {}",
                    errors[0], errors[1]
                )
            }
            Cause::PositionTooLarge => f.write_str("a table's positions pack to 1 to 65,535 bytes"),
            Cause::Rules(Error::Cycle, position) => write!(
                f,
                "the rules have a cycle: play returns to the position that packs as {position:?}. \
                 Such a game needs `Contents::Remoteness`: leave `keep` out"
            ),
            Cause::Rules(error, position) => {
                write!(f, "{error}, at the position that packs as {position:?}")
            }
            Cause::EndlessMoves(position) => write!(
                f,
                "`next_move` gives a move twice at the position that packs as {position:?}: it \
                 must give the one that follows `after`"
            ),
            Cause::TooManyPositions(limit) => write!(
                f,
                "play reaches more positions than the limit of {limit}: start smaller, give the \
                 game a `canonical` that gives alike positions one form, or raise \
                 `max_positions`{optimise}"
            ),
            Cause::TooMuchMemory { positions, limit } => write!(
                f,
                "play reaches more positions than fit the limit of {} MiB, which {positions} fill: \
                 make sure that the game ends, start smaller, or set `max_positions` in its place",
                limit >> 20
            ),
            Cause::TooManyMoves(limit) => write!(
                f,
                "the positions that play reaches have more moves than the limit of {limit}: start \
                 smaller, or raise `max_moves`{optimise}"
            ),
            Cause::TooManySteps => write!(
                f,
                "trying the device's search on every position takes more steps than the limit, \
                 which is 4 times `max_moves`: give `device` fewer steps, or raise that{optimise}"
            ),
            Cause::PastFormat => f.write_str("the table would be past the limit of 512 MiB"),
            Cause::TooLarge { bytes, limit, remedies, is_strategy } => {
                write!(f, "the table takes {bytes} bytes, and `max_bytes` is {limit}. ")?;
                write!(f, "It would fit in `.max_bytes({bytes})`")?;
                for (calls, bytes) in remedies {
                    write!(f, "; with `{calls}` it takes {bytes} bytes")?;
                }
                f.write_str(match remedies.iter().any(|(calls, _)| calls.contains("strategy")) {
                    true => "",
                    false if *is_strategy => ". `.device(..)` leaves the end of the game to a search",
                    false => ". `.strategy(..)` keeps only what the toy's own play needs, and combines with `.device(..)`",
                })
            }
            Cause::BadName(name) => {
                write!(f, "{name:?} cannot name a table: use letters, digits, `_`, `-` and `.`")
            }
            Cause::NoOutDir => f.write_str(
                "OUT_DIR is not set: `write` is for a build script; elsewhere use `build`",
            ),
            Cause::Write(path, error) => write!(f, "cannot write {}: {error}", path.display()),
        }
    }
}

impl fmt::Debug for BuildError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl core::error::Error for BuildError {}
