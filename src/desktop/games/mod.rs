//! How each game is read, printed and drawn, and any search that only a desktop has room for.

pub(super) mod braces;
pub(super) mod breaking;
pub(super) mod chomp;
pub(super) mod coins;
pub(super) mod cram;
pub(super) mod dag;
pub(super) mod fibonacci_nim;
pub(super) mod hackenbush;
pub(super) mod heaps;
pub(super) mod nim;
pub(super) mod node_kayles;
pub(super) mod notakto;
pub(super) mod treblecross;
pub(super) mod turning_corners;
pub(super) mod wythoff;
