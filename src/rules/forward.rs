//! For games that wrap another, and change only some of its methods.

/// Writes the named methods of `Game`, each as a call of the same method on one of `self`'s fields.
///
/// Deny `clippy::missing_trait_methods` on the `impl`: a default would hide the game's own method.
macro_rules! forward {
    ($field:tt: $($name:ident),* $(,)?) => { $(forward!(@$name $field);)* };

    // What no wrapper changes.
    (@rules $field:tt) => {
        forward!(@ $field.next_move(position: Self::Position, after: Option<Self::Move>)
            -> Option<Self::Move>);
        forward!(@ $field.play(position: Self::Position, mv: Self::Move) -> Self::Position);
        forward!(@ $field.moves(position: Self::Position) -> impl Iterator<Item = Self::Move>);
        forward!(@ $field.is_legal(position: Self::Position, mv: Self::Move) -> bool);
        forward!(@ $field.split(position: Self::Position)
            -> Option<(Self::Position, Self::Position)>);
        forward!(@ $field.canonical(position: Self::Position) -> Self::Position);
        forward!(@ $field.part_cost(part: Self::Position) -> u32);
        forward!(@ $field.move_cost(position: Self::Position, mv: Self::Move) -> u32);
        forward!(@ $field.is_fickle_part(part: Self::Position, nimber: $crate::Nimber) -> bool);
    };
    (@check $field:tt) => {
        forward!(@ $field.check(position: Self::Position) -> Result<(), $crate::Error>);
    };
    (@known_nimber $field:tt) => {
        forward!(@ $field.known_nimber(position: Self::Position) -> Option<$crate::Nimber>);
    };
    (@known_outcome $field:tt) => {
        forward!(@ $field.known_outcome(position: Self::Position, convention: $crate::Convention)
            -> Option<$crate::Outcome>);
    };
    (@next_candidate $field:tt) => {
        forward!(@ $field.next_candidate(
            position: Self::Position, after: Option<Self::Move>, goal: $crate::Goal, table: &[u8]
        ) -> Option<Self::Move>);
    };
    (@memory_to_lend $field:tt) => {
        forward!(@ $field.memory_to_lend(
            position: Self::Position, need: $crate::Need, machine: $crate::Machine
        ) -> Option<$crate::MemoryNeeded>);
    };

    (@ $field:tt.$name:ident($($argument:ident: $type:ty),*) -> $result:ty) => {
        #[inline]
        fn $name(&self, $($argument: $type),*) -> $result {
            self.$field.$name($($argument),*)
        }
    };
}

pub(crate) use forward;
