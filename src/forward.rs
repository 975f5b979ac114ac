//! For games that wrap another, and change only some of its methods.

/// Writes the named methods of `Game`, each as a call of the same method on one of `self`'s fields.
///
/// Deny `clippy::missing_trait_methods` on the `impl`: a default would hide the game's own method.
macro_rules! forward {
    ($field:tt: $($name:ident),* $(,)?) => { $($crate::forward::forward!(@$name $field);)* };

    // What `Game`'s contract makes the same in any wrapper.
    (@rules $field:tt) => {
        $crate::forward::forward!($field: play_and_split, next_candidate, is_proved_tame);
    };
    (@play_and_split $field:tt) => {
        $crate::forward::forward!($field: next_move, play, moves, is_legal, split, canonical);
        $crate::forward::forward!($field: part_cost, move_cost, search_key, check_in_search);
        $crate::forward::forward!($field: is_fickle_part, split_for_tame_rule, next_tame_candidate);
    };

    (@next_move $field:tt) => { $crate::forward::method!($field.next_move(
        position: Self::Position, after: Option<Self::Move>) -> Option<Self::Move>); };
    (@play $field:tt) => { $crate::forward::method!($field.play(
        position: Self::Position, mv: Self::Move) -> Self::Position); };
    (@moves $field:tt) => { $crate::forward::method!($field.moves(
        position: Self::Position) -> impl Iterator<Item = Self::Move>); };
    (@is_legal $field:tt) => { $crate::forward::method!($field.is_legal(
        position: Self::Position, mv: Self::Move) -> bool); };
    (@check $field:tt) => { $crate::forward::method!($field.check(
        position: Self::Position) -> Result<(), $crate::Error>); };
    (@try_play $field:tt) => { $crate::forward::method!($field.try_play(
        position: Self::Position, mv: Self::Move) -> Result<Self::Position, $crate::Error>); };
    (@split $field:tt) => { $crate::forward::method!($field.split(
        position: Self::Position) -> Option<(Self::Position, Self::Position)>); };
    (@canonical $field:tt) => { $crate::forward::method!($field.canonical(
        position: Self::Position) -> Self::Position); };
    (@known_nimber $field:tt) => { $crate::forward::method!($field.known_nimber(
        position: Self::Position) -> Option<$crate::Nimber>); };
    (@known_outcome $field:tt) => { $crate::forward::method!($field.known_outcome(
        position: Self::Position, convention: $crate::Convention) -> Option<$crate::Outcome>); };
    (@is_fickle_part $field:tt) => { $crate::forward::method!($field.is_fickle_part(
        part: Self::Position, nimber: $crate::Nimber) -> bool); };
    (@is_proved_tame $field:tt) => { $crate::forward::method!($field.is_proved_tame(
        position: Self::Position) -> Option<bool>); };
    (@split_for_tame_rule $field:tt) => { $crate::forward::method!($field.split_for_tame_rule(
        position: Self::Position) -> Option<(Self::Position, Self::Position)>); };
    (@next_tame_candidate $field:tt) => { $crate::forward::method!($field.next_tame_candidate(
        position: Self::Position, after: Option<Self::Move>, change: $crate::Nimber
    ) -> Option<Self::Move>); };
    (@part_cost $field:tt) => { $crate::forward::method!($field.part_cost(
        part: Self::Position) -> u32); };
    (@move_cost $field:tt) => { $crate::forward::method!($field.move_cost(
        position: Self::Position, mv: Self::Move) -> u32); };
    (@search_key $field:tt) => { $crate::forward::method!($field.search_key(
        position: Self::Position) -> Self::Position); };
    (@check_in_search $field:tt) => { $crate::forward::method!($field.check_in_search(
        position: Self::Position) -> Result<(), $crate::Error>); };
    (@next_batch $field:tt) => { $crate::forward::method!($field.next_batch(
        position: Self::Position, after: Option<Self::Move>
    ) -> Option<$crate::solver::batch::Batch<Self::Position, Self::Move>>); };
    (@next_candidate $field:tt) => { $crate::forward::method!($field.next_candidate(
        position: Self::Position, after: Option<Self::Move>, goal: $crate::Goal, table: &[u8]
    ) -> Option<Self::Move>); };
    (@memory_to_lend $field:tt) => { $crate::forward::method!($field.memory_to_lend(
        position: Self::Position, need: $crate::Need, machine: $crate::Machine
    ) -> Option<$crate::MemoryNeeded>); };
    (@sweep $field:tt) => { $crate::forward::method!($field.sweep(
        machine: $crate::Machine, position: Self::Position, need: $crate::Need, table: &mut [u8],
        budget: &mut u32
    ) -> Result<$crate::Swept, $crate::Error>); };
}

macro_rules! method {
    ($field:tt.$name:ident($($argument:ident: $type:ty),*) -> $result:ty) => {
        #[inline]
        fn $name(&self, $($argument: $type),*) -> $result {
            self.$field.$name($($argument),*)
        }
    };
}

pub(crate) use {forward, method};
