//! The one list of games. The parser, the run-time solver and [`games`](super::games) follow it.

/// Calls the macro `$then` with its `$arguments` and a line for each game: a name for its enum
/// variants, and its [`Notation`](super::Notation). Games are listed to users in this order.
macro_rules! each_game {
    ($($then:ident)::+ { $($arguments:tt)* }) => {
        $($then)::+! {
            { $($arguments)* }
            Nim: crate::desktop::games::nim::NimNotation,
            Wythoff: crate::desktop::games::wythoff::WythoffNotation,
            Chomp: crate::desktop::games::chomp::ChompNotation,
            Heaps: crate::desktop::games::heaps::HeapsNotation,
            Breaking: crate::desktop::games::breaking::BreakingNotation<true>,
            BreakingByHeapNames: crate::desktop::games::breaking::BreakingNotation<false>,
            Cram: crate::desktop::games::cram::CramNotation,
            CramShape: crate::desktop::games::cram::ShapeNotation,
            NodeKayles: crate::desktop::games::node_kayles::NodeKaylesNotation,
            FibonacciNim: crate::desktop::games::fibonacci_nim::FibonacciNimNotation,
            Notakto: crate::desktop::games::notakto::NotaktoNotation,
            Coins: crate::desktop::games::coins::CoinsNotation,
            TurningCorners: crate::desktop::games::turning_corners::TurningCornersNotation,
            Hackenbush: crate::desktop::games::hackenbush::HackenbushNotation,
            Strip: crate::desktop::games::treblecross::StripNotation,
            Dag: crate::desktop::games::dag::DagNotation,
            Braces: crate::desktop::games::braces::BracesNotation,
        }
    };
}

pub(crate) use each_game;
