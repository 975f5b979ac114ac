//! The enums that follow from the list of games, and the way from them back to a game's types.

use crate::Pack;
use crate::desktop::notation::{Notation, each_game};
use crate::memory::pack;

/// An entry of the list of games.
pub(crate) trait Listed: Notation {
    const KIND: Kind;

    fn as_any(rules: Self::Rules<'_>) -> Rules<'_>;
}

pub(super) const fn packed_words<T: Pack>() -> usize {
    pack::size::<T>().div_ceil(size_of::<u64>())
}

const fn largest(numbers: &[usize]) -> usize {
    let [first, rest @ ..] = numbers else { return 0 };
    let later = largest(rest);
    if *first > later { *first } else { later }
}

macro_rules! define_kinds {
    ({} $($kind:ident: $notation:ty,)*) => {
        /// Which entry of the list of games.
        #[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
        pub(crate) enum Kind {
            $($kind,)*
        }

        impl Kind {
            pub const ALL: &[Self] = &[$(Self::$kind,)*];
        }

        /// The rules of a part, of whichever game.
        #[derive(Clone, Copy, PartialEq)]
        pub(crate) enum Rules<'a> {
            $($kind(<$notation as Notation>::Rules<'a>),)*
        }

        $(impl Listed for $notation {
            const KIND: Kind = Kind::$kind;

            fn as_any(rules: Self::Rules<'_>) -> Rules<'_> {
                Rules::$kind(rules)
            }
        })*

        /// The words of the longest packed position, and of the longest packed move.
        pub(super) const STATE_WORDS: usize =
            largest(&[$(packed_words::<<$notation as Notation>::Position>(),)*]);
        pub(super) const STEP_WORDS: usize =
            largest(&[$(packed_words::<<$notation as Notation>::Move>(),)*]);
    };
}

each_game!(define_kinds {});

/// `with_kind!(kind, N => body)` evaluates `body` with the type `N` as that kind's [`Notation`].
macro_rules! with_kind {
    ($($arguments:tt)*) => {
        crate::desktop::notation::each_game!(crate::desktop::any::match_kind { $($arguments)* })
    };
}

macro_rules! match_kind {
    ({ $value:expr, $alias:ident => $body:expr } $($kind:ident: $notation:ty,)*) => {
        match $value {
            $(crate::desktop::any::Kind::$kind => {
                type $alias = $notation;
                $body
            })*
        }
    };
}

/// `with_rules!(rules, N, typed => body)` is like [`with_kind`], and binds that game's own rules.
macro_rules! with_rules {
    ($($arguments:tt)*) => {
        crate::desktop::notation::each_game!(crate::desktop::any::match_rules { $($arguments)* })
    };
}

macro_rules! match_rules {
    ({ $value:expr, $alias:ident, $typed:pat => $body:expr } $($kind:ident: $notation:ty,)*) => {
        match $value {
            $(crate::desktop::any::Rules::$kind($typed) => {
                type $alias = $notation;
                $body
            })*
        }
    };
}

pub(crate) use {match_kind, match_rules, with_kind, with_rules};
