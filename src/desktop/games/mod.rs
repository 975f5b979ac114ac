//! How each game is read, printed and drawn, and any engine that only a desktop has room for.

pub(super) mod braces;
mod chomp;
mod coins;
mod cram;
pub(super) mod dag;
mod fibonacci_nim;
mod hackenbush;
pub(super) mod heaps;
mod nim;
mod node_kayles;
mod notakto;
mod take_range;
mod treblecross;
mod turning_corners;
mod wythoff;

/// The one list of games, in the order in which users are shown them.
pub(super) const LISTINGS: &[&[super::notation::Listing]] = &[
    nim::LISTINGS,
    wythoff::LISTINGS,
    chomp::LISTINGS,
    heaps::LISTINGS,
    treblecross::LISTINGS,
    cram::LISTINGS,
    node_kayles::LISTINGS,
    fibonacci_nim::LISTINGS,
    notakto::LISTINGS,
    coins::LISTINGS,
    turning_corners::LISTINGS,
    hackenbush::LISTINGS,
    dag::LISTINGS,
    braces::LISTINGS,
];
