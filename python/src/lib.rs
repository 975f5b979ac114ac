//! The native half of the Python package, whose public face is in `grundy/`.

mod errors;
mod export;
mod graph;
mod nimbers;
mod notation;
mod pace;
mod positions;
mod sum;
mod whole;

#[pyo3::pymodule]
mod _core {
    #[pymodule_export]
    use crate::{
        export::{export_for_function, export_for_integers, export_position},
        graph::Graph,
        notation::{Position, analyze, games, heap_nimbers, quotient},
        sum::Sum,
    };
}
