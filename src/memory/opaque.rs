//! `Debug` and `defmt::Format` for types that hold lent memory, which is too much to print.

/// Shows only the named fields.
macro_rules! opaque {
    ($name:ident { $($field:ident),* }) => {
        impl core::fmt::Debug for $name<'_> {
            fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
                f.debug_struct(stringify!($name))
                    $(.field(stringify!($field), &self.$field))*
                    .finish_non_exhaustive()
            }
        }

        #[cfg(feature = "defmt")]
        impl defmt::Format for $name<'_> {
            fn format(&self, f: defmt::Formatter<'_>) {
                defmt::write!(f, "{=str}", stringify!($name));
                $(defmt::write!(f, " {=str}: {}", stringify!($field), self.$field);)*
            }
        }
    };
}

pub(crate) use opaque;
