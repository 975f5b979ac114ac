//! What both pictures are made of: axes, dots and labels.

use crate::letters::visible;
use std::io::{self, Write};
use std::ops::RangeInclusive;

const LEFT: f64 = 90.0;
const TOP: f64 = 56.0;
/// The colour of a losing position.
pub const LOSING: &str = "#d95f02";

/// Whole numbers along a side of the plot, each in the middle of an equal share of it.
pub struct Axis {
    pub name: &'static str,
    pub values: RangeInclusive<u64>,
    pub length: f64,
}

impl Axis {
    pub fn count(&self) -> u128 {
        u128::from(self.values.end() - self.values.start()) + 1
    }

    pub fn place(&self, value: u64) -> f64 {
        ((value - self.values.start()) as f64 + 0.5) / self.count() as f64 * self.length
    }

    /// Which of `bins` equal stretches a value lies in.
    pub fn bin(&self, value: u64, bins: usize) -> usize {
        (u128::from(value - self.values.start()) * bins as u128 / self.count()) as usize
    }

    /// Round values, few enough for their labels to fit side by side.
    pub fn ticks(&self) -> impl Iterator<Item = u64> {
        let label = 30 + 8 * self.values.end().to_string().len() as u128;
        let most = (self.length as u128 / label).clamp(2, 10);
        let mut steps = (0..20).flat_map(|power| [1, 2, 5].map(|digit| digit * 10u128.pow(power)));
        let step = steps.find(|step| self.count() / step <= most).unwrap_or(u128::MAX);
        let first = u128::from(*self.values.start()).next_multiple_of(step);
        (0..=most)
            .filter_map(move |index| u64::try_from(first + index * step).ok())
            .filter(|tick| self.values.contains(tick))
    }
}

/// Opens the picture with its title and axes, and moves the origin to the plot's top left.
pub fn open(
    out: &mut impl Write,
    title: &str,
    across: &Axis,
    up: &Axis,
    legend_width: f64,
) -> io::Result<()> {
    let title = String::from_iter(title.chars().map(visible));
    let title = title.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
    let left = LEFT.max(50.0 + 8.0 * up.values.end().to_string().len() as f64);
    let (width, height, plot_width, plot_height) =
        (left + across.length + legend_width, TOP + up.length + 60.0, across.length, up.length);
    write!(out, r#"<svg xmlns="http://www.w3.org/2000/svg" "#)?;
    write!(out, r#"width="{width}" height="{height}" viewBox="0 0 {width} {height}" "#)?;
    writeln!(
        out,
        r##"font-family="sans-serif" font-size="13" fill="#222" role="img">
<title>{title}</title>
<rect width="{width}" height="{height}" fill="#fff"/>
<text x="{left}" y="32" font-size="18">{title}</text>
<g transform="translate({left} {TOP})">
<rect x="-4" y="-4" width="{}" height="{}" fill="none" stroke="#999"/>"##,
        plot_width + 8.0,
        plot_height + 8.0
    )?;
    let below = plot_height + 4.0;
    for (tick, x) in across.ticks().map(|tick| (tick, across.place(tick))) {
        write!(out, r##"<path d="M{x:.1} {below}v5" stroke="#999"/>"##)?;
        let y = below + 20.0;
        writeln!(out, r#"<text x="{x:.1}" y="{y}" text-anchor="middle">{tick}</text>"#)?;
    }
    for (tick, y) in up.ticks().map(|tick| (tick, plot_height - up.place(tick))) {
        write!(out, r##"<path d="M-4 {y:.1}h-5" stroke="#999"/>"##)?;
        writeln!(out, r#"<text x="-13" y="{:.1}" text-anchor="end">{tick}</text>"#, y + 4.5)?;
    }
    writeln!(
        out,
        r#"<text x="{}" y="{}" text-anchor="middle">{}</text>"#,
        plot_width / 2.0,
        below + 44.0,
        across.name
    )?;
    let (x, y) = (26.0 - left, plot_height / 2.0);
    writeln!(
        out,
        r#"<text transform="translate({x} {y}) rotate(-90)" text-anchor="middle">{}</text>"#,
        up.name
    )
}

/// Draws round dots, each given as `M{x} {y}h0`.
pub fn dots(out: &mut impl Write, path: &str, colour: &str, diameter: f64) -> io::Result<()> {
    write!(out, r#"<path d="{path}" stroke="{colour}" "#)?;
    writeln!(out, r#"stroke-width="{diameter:.1}" stroke-linecap="round"/>"#)
}

pub fn dot(x: f64, y: f64) -> String {
    format!("M{x:.1} {y:.1}h0")
}

pub fn label(out: &mut impl Write, x: f64, y: f64, text: &str) -> io::Result<()> {
    writeln!(out, r#"<text x="{x}" y="{}">{text}</text>"#, y + 4.5)
}
