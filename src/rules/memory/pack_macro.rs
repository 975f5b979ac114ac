//! The macro that makes a struct or a plain enum [`Pack`](crate::Pack).

/// Implements [`Pack`](crate::Pack) for a struct or a plain enum that is `Copy` and `Eq`.
///
/// List every field with its type, or every variant. A struct packs as its fields, one after the
/// other, and an enum as one byte: its variant's place in the list. So the list's order is the
/// format of saves and tables, whatever the order in the type.
///
/// ```
/// use grundy::{Pack, impl_pack};
///
/// #[derive(Clone, Copy, Debug, PartialEq, Eq)]
/// enum End { Left, Right }
/// impl_pack!(enum End { Left, Right });
///
/// #[derive(Clone, Copy, Debug, PartialEq, Eq)]
/// struct Coins(u16);
/// impl_pack!(Coins(u16));
///
/// #[derive(Clone, Copy, Debug, PartialEq, Eq)]
/// struct Row { coins: Coins, last: Option<End> }
/// impl_pack!(Row { coins: Coins, last: Option<End> });
///
/// let row = Row { coins: Coins(300), last: Some(End::Right) };
/// assert_eq!(Row::unpack(row.pack()), Some(row));
/// assert_eq!(End::unpack(2), None);
/// ```
///
/// A list that leaves out a field or a variant does not compile:
///
/// ```compile_fail,E0004
/// #[derive(Clone, Copy, PartialEq, Eq)]
/// enum End { Left, Right }
/// grundy::impl_pack!(enum End { Left });
/// ```
#[macro_export]
macro_rules! impl_pack {
    // Pairs items up into one tuple, as a type, a value or a pattern. Each round halves them, so
    // no number of fields reaches the compiler's limit on depth.
    (@pairs $only:tt) => { $only };
    (@pairs $($left:tt $right:tt)+) => { $crate::impl_pack!(@pairs $(($left, $right))+) };
    (@pairs $first:tt $($left:tt $right:tt)+) => {
        $crate::impl_pack!(@pairs $first $(($left, $right))+)
    };

    // Names a tuple struct's fields. Each `field` is another variable, being from another round.
    (@name $name:ty [$($named:tt)*] $kind:ty, $($rest:ty,)*) => {
        $crate::impl_pack!(@name $name [$($named)* field: $kind,] $($rest,)*);
    };
    (@name $name:ty [$($field:ident: $kind:ty,)+]) => {
        $crate::impl_pack!(@struct $name [($($field),+)] $($field: $kind),+);
    };

    (@struct $name:ty [$shape:tt] $($field:ident: $kind:ty),+) => {
        impl $crate::Pack for $name {
            type Bytes = <$crate::impl_pack!(@pairs $($kind)+) as $crate::Pack>::Bytes;

            #[inline(always)]
            fn pack(self) -> Self::Bytes {
                let Self $shape = self;
                $crate::Pack::pack($crate::impl_pack!(@pairs $($field)+))
            }

            #[inline(always)]
            fn unpack(bytes: Self::Bytes) -> ::core::option::Option<Self> {
                let $crate::impl_pack!(@pairs $($field)+) =
                    <$crate::impl_pack!(@pairs $($kind)+) as $crate::Pack>::unpack(bytes)?;
                ::core::option::Option::Some(Self $shape)
            }
        }
    };

    (enum $name:ty { $($variant:ident),+ $(,)? }) => {
        impl $crate::Pack for $name {
            type Bytes = u8;

            #[inline]
            fn pack(self) -> u8 {
                #[repr(u8)]
                #[allow(non_camel_case_types, clippy::all)]
                enum Place { $($variant),+ }
                match self { $(Self::$variant => Place::$variant as u8),+ }
            }

            #[inline]
            fn unpack(place: u8) -> ::core::option::Option<Self> {
                [$(Self::$variant),+].get(place as usize).copied()
            }
        }
    };
    ($name:ident($($kind:ty),+ $(,)?)) => {
        $crate::impl_pack!(@name $name [] $($kind,)+);
    };
    ($name:ty { $($field:ident: $kind:ty),+ $(,)? }) => {
        $crate::impl_pack!(@struct $name [{ $($field),+ }] $($field: $kind),+);
    };
    ($name:ty $({})?) => {
        impl $crate::Pack for $name {
            type Bytes = [u8; 0];

            fn pack(self) -> [u8; 0] {
                []
            }

            fn unpack(_: [u8; 0]) -> ::core::option::Option<Self> {
                ::core::option::Option::Some(Self {})
            }
        }
    };
}

pub(crate) use impl_pack;
