//! Enums that lie in lent bytes.

/// Defines an enum, and a form of it that can lie in lent bytes. Zeros are the first variant.
macro_rules! stored_enum {
    (
        $(#[$doc:meta])*
        $visibility:vis enum $name:ident in $stored:ident($integer:ty) {
            $(#[$first_doc:meta])* $first:ident, $($(#[$variant_doc:meta])* $variant:ident,)*
        }
    ) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        $visibility enum $name {
            $(#[$first_doc])* $first,
            $($(#[$variant_doc])* $variant,)*
        }

        #[derive(Clone, Copy, PartialEq, Eq, bytemuck::Pod, bytemuck::Zeroable)]
        #[repr(transparent)]
        $visibility struct $stored($integer);

        impl $name {
            #[inline]
            pub const fn stored(self) -> $stored {
                $stored(self as $integer)
            }
        }

        impl $stored {
            #[inline]
            pub const fn get(self) -> $name {
                $(if self.0 == $name::$variant as $integer {
                    return $name::$variant;
                })*
                $name::$first
            }
        }
    };
}

pub(crate) use stored_enum;
