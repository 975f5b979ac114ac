//! Pictures of nimbers, as SVG whose size does not grow with the number of heaps.

mod canvas;
pub mod growth;
mod heat_map;
mod scatter;

use crate::failure::Failure;
use crate::nimbers::Nimbers;
use std::io::Write;

pub fn write(nimbers: &mut Nimbers<'_>) -> Result<(), Failure> {
    if nimbers.is_grid() { heat_map::write(nimbers) } else { scatter::write(nimbers) }?;
    Ok(writeln!(nimbers.clock.out, "</svg>")?)
}
