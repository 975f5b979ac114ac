//! The largest nimber against the length of the game.

use super::canvas::{Axis, dot, dots, open};
use std::io::{self, Write};

const WIDTH: f64 = 900.0;
const HEIGHT: f64 = 440.0;
const COLOUR: &str = "#3b7dbb";
/// Longer games share a dot, which bounds the picture's size.
const COLUMNS: usize = 450;
const TITLE_LETTERS: usize = 60;

pub fn write(out: &mut impl Write, position: &str, growth: &[usize]) -> io::Result<()> {
    let (longest, largest) = (growth.len() - 1, growth.iter().copied().max().unwrap_or(0));
    let across =
        Axis { name: "moves of the longest game", values: 0..=longest as u64, length: WIDTH };
    let up = Axis { name: "largest nimber", values: 0..=largest as u64, length: HEIGHT };
    let mut shown: String = position.chars().take(TITLE_LETTERS).collect();
    if shown.len() < position.len() {
        shown.push('…');
    }
    open(out, &format!("Growth of nimbers from {shown}"), &across, &up, 30.0)?;

    let together = growth.len().div_ceil(COLUMNS);
    let points = growth.chunks(together).enumerate().map(|(column, nimbers)| {
        let nimber = nimbers.iter().copied().max().unwrap_or(0);
        (across.place((column * together) as u64), HEIGHT - up.place(nimber as u64))
    });
    let line: String = points.clone().map(|(x, y)| format!("{x:.1},{y:.1} ")).collect();
    writeln!(out, r#"<polyline points="{line}" fill="none" stroke="{COLOUR}"/>"#)?;
    let diameter = (WIDTH / growth.len() as f64).clamp(2.6, 8.0);
    dots(out, &points.map(|(x, y)| dot(x, y)).collect::<String>(), COLOUR, diameter)?;
    writeln!(out, "</g>\n</svg>")
}
