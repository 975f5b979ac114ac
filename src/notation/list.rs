//! The one list of games. The parser, the run-time solver and [`games`](super::games) follow it.

/// Calls the macro `$then` with its `$arguments` and a line for each game: a name for its enum
/// variants, and its [`Notation`](super::Notation). Games are listed to users in this order.
macro_rules! each_game {
    ($($then:ident)::+ { $($arguments:tt)* }) => {
        $($then)::+! {
            { $($arguments)* }
            Nim: crate::games::nim::notation::NimNotation,
            Wythoff: crate::games::wythoff::notation::WythoffNotation,
            Chomp: crate::games::chomp::notation::ChompNotation,
            Heaps: crate::games::heaps::notation::HeapsNotation,
            Breaking: crate::games::breaking::notation::BreakingNotation<true>,
            BreakingByHeapNames: crate::games::breaking::notation::BreakingNotation<false>,
            Cram: crate::games::cram::notation::CramNotation,
            CramShape: crate::games::cram::notation::ShapeNotation,
            NodeKayles: crate::games::node_kayles::notation::NodeKaylesNotation,
            FibonacciNim: crate::games::fibonacci_nim::notation::FibonacciNimNotation,
            Notakto: crate::games::notakto::notation::NotaktoNotation,
            Coins: crate::games::coins::notation::CoinsNotation,
            TurningCorners: crate::games::turning_corners::notation::TurningCornersNotation,
            Hackenbush: crate::games::hackenbush::notation::HackenbushNotation,
            Strip: crate::games::treblecross::notation::StripNotation,
            Dag: crate::games::dag::notation::DagNotation,
            Braces: crate::games::braces::notation::BracesNotation,
        }
    };
}

pub(crate) use each_game;
