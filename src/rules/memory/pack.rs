//! Positions and moves as plain bytes, which is how the stack, the cache and saves hold them.
//!
//! `#[inline(always)]` lets nested arrays and tuples fold into plain loads and stores.

use bytemuck::{Pod, Zeroable};

/// A value with an exact, fixed-size form in bytes, the same on every target.
///
/// Fixed-width integers, `bool`, and arrays, tuples and `Option`s of such types have it already.
/// [`impl_pack!`](crate::impl_pack) gives it to a struct or a plain enum. Write it yourself where
/// some bytes must be refused, or an enum has fields. It can borrow a tuple's:
///
/// ```
/// use grundy::Pack;
///
/// #[derive(Clone, Copy, PartialEq, Eq)]
/// struct Pile { coins: u16, limit: u8 }
///
/// impl Pack for Pile {
///     type Bytes = <(u16, u8) as Pack>::Bytes;
///
///     fn pack(self) -> Self::Bytes {
///         (self.coins, self.limit).pack()
///     }
///
///     fn unpack(bytes: Self::Bytes) -> Option<Self> {
///         let (coins, limit) = Pack::unpack(bytes)?;
///         (limit > 0).then_some(Self { coins, limit })
///     }
/// }
/// ```
pub trait Pack: Copy + Eq {
    /// `[u8; N]`, or the `Bytes` of another type.
    type Bytes: Bytes;

    /// The bytes. Different values must give different bytes.
    fn pack(self) -> Self::Bytes;

    /// The value that packs to `bytes`, or `None` if there is none.
    fn unpack(bytes: Self::Bytes) -> Option<Self>;
}

/// A packed form: `u8`, an array of packed forms, or the packed form of a tuple. Sealed.
pub trait Bytes: sealed::Unaligned {}

impl<T: sealed::Unaligned> Bytes for T {}

mod sealed {
    use super::{Pod, Zeroable};

    pub trait Unaligned: Pod {}

    #[allow(missing_debug_implementations, reason = "opaque bytes")]
    #[derive(Clone, Copy, Pod, Zeroable)]
    #[repr(C, packed)]
    pub struct Pair<A, B>(pub(super) A, pub(super) B);

    impl Unaligned for u8 {}
    impl<T: Unaligned, const N: usize> Unaligned for [T; N] {}
    impl<A: Unaligned, B: Unaligned> Unaligned for Pair<A, B> {}
}

use sealed::Pair;

pub(crate) const fn size<T: Pack>() -> usize {
    size_of::<T::Bytes>()
}

/// Unpacks from a slice, which must have exactly the packed size.
#[inline(always)]
pub(crate) fn read<T: Pack>(bytes: &[u8]) -> Option<T> {
    T::unpack(*bytemuck::try_from_bytes(bytes).ok()?)
}

/// Packs into a slice, which must have exactly the packed size.
#[inline(always)]
pub(crate) fn write<T: Pack>(bytes: &mut [u8], value: T) -> Option<()> {
    *bytemuck::try_from_bytes_mut(bytes).ok()? = value.pack();
    Some(())
}

macro_rules! little_endian {
    ($($integer:ty)*) => {$(
        impl Pack for $integer {
            type Bytes = [u8; size_of::<Self>()];

            #[inline(always)]
            fn pack(self) -> Self::Bytes {
                self.to_le_bytes()
            }

            #[inline(always)]
            fn unpack(bytes: Self::Bytes) -> Option<Self> {
                Some(Self::from_le_bytes(bytes))
            }
        }
    )*};
}

little_endian!(u8 u16 u32 u64 u128 i8 i16 i32 i64 i128);

impl Pack for () {
    type Bytes = [u8; 0];

    fn pack(self) -> [u8; 0] {
        []
    }

    fn unpack([]: [u8; 0]) -> Option<()> {
        Some(())
    }
}

impl Pack for bool {
    type Bytes = u8;

    #[inline(always)]
    fn pack(self) -> u8 {
        self.into()
    }

    #[inline(always)]
    fn unpack(byte: u8) -> Option<Self> {
        (byte < 2).then_some(byte == 1)
    }
}

impl<T: Pack> Pack for Option<T> {
    type Bytes = Pair<u8, T::Bytes>;

    #[inline(always)]
    fn pack(self) -> Self::Bytes {
        self.map_or(Zeroable::zeroed(), |value| Pair(1, value.pack()))
    }

    #[inline(always)]
    fn unpack(Pair(present, bytes): Self::Bytes) -> Option<Self> {
        if bool::unpack(present)? { T::unpack(bytes).map(Some) } else { Some(None) }
    }
}

impl<T: Pack, const N: usize> Pack for [T; N] {
    type Bytes = [T::Bytes; N];

    #[inline(always)]
    fn pack(self) -> Self::Bytes {
        let mut bytes: Self::Bytes = Zeroable::zeroed();
        for (slot, item) in bytes.iter_mut().zip(&self) {
            *slot = item.pack();
        }
        bytes
    }

    #[inline(always)]
    fn unpack(bytes: Self::Bytes) -> Option<Self> {
        const { assert!(N > 0, "an empty array cannot be packed") };
        let mut items = [T::unpack(bytes[0])?; N];
        for (slot, item) in items.iter_mut().zip(&bytes) {
            *slot = T::unpack(*item)?;
        }
        Some(items)
    }
}

impl<A: Pack, B: Pack> Pack for (A, B) {
    type Bytes = Pair<A::Bytes, B::Bytes>;

    #[inline(always)]
    fn pack(self) -> Self::Bytes {
        Pair(self.0.pack(), self.1.pack())
    }

    #[inline(always)]
    fn unpack(Pair(first, second): Self::Bytes) -> Option<Self> {
        Some((A::unpack(first)?, B::unpack(second)?))
    }
}

macro_rules! longer_tuple {
    ($($name:ident: $kind:ident),*) => {
        impl<A: Pack, $($kind: Pack),*> Pack for (A, $($kind),*) {
            type Bytes = <(A, ($($kind),*)) as Pack>::Bytes;

            #[inline(always)]
            fn pack(self) -> Self::Bytes {
                let (first, $($name),*) = self;
                (first, ($($name),*)).pack()
            }

            #[inline(always)]
            fn unpack(bytes: Self::Bytes) -> Option<Self> {
                let (first, ($($name),*)) = <(A, ($($kind),*))>::unpack(bytes)?;
                Some((first, $($name),*))
            }
        }
    };
}

longer_tuple!(b: B, c: C);
longer_tuple!(b: B, c: C, d: D);
longer_tuple!(b: B, c: C, d: D, e: E);
longer_tuple!(b: B, c: C, d: D, e: E, f: F);
