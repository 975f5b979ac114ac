//! Wythoff's nimbers as colours, with the losing positions marked.

use super::canvas::{Axis, LOSING, dot, dots, label, open};
use crate::failure::Failure;
use crate::nimbers::Nimbers;
use std::collections::BTreeSet;
use std::io::Write;

const SIDE: f64 = 720.0;
/// A larger board is sampled at this many places each way.
const MOST_TILES: u128 = 240;
/// Up to this side, each cell shows its number.
const NUMBERED: u128 = 30;
const COLOURS: usize = 48;
const LEGEND_HEIGHT: f64 = 288.0;

pub fn write(nimbers: &mut Nimbers<'_>) -> Result<(), Failure> {
    let scale =
        Axis { name: nimbers.noun(), values: 0..=nimbers.largest()?, length: LEGEND_HEIGHT };
    let [across, up] = ["first heap", "second heap"].map(|name| Axis {
        name,
        values: nimbers.heaps.clone(),
        length: SIDE,
    });
    let tiles = across.count().min(MOST_TILES);
    let middle =
        |tile: u128| across.values.start() + ((2 * tile + 1) * across.count() / (2 * tiles)) as u64;

    let (mut paths, mut numbers) = (vec![String::new(); COLOURS], String::new());
    for (column, row) in (0..tiles).flat_map(|column| (0..tiles).map(move |row| (column, row))) {
        let nimber = nimbers.get(middle(column), middle(row))?;
        let colour = (scale.place(nimber) / LEGEND_HEIGHT * COLOURS as f64) as usize;
        paths[colour] += &format!("M{column} {}h1v1h-1z", tiles - 1 - row);
        if tiles <= NUMBERED && nimber > 0 {
            let (x, y, ink) = (
                across.place(middle(column)),
                SIDE - up.place(middle(row)) + 4.0,
                if colour < COLOURS * 3 / 5 { "#fff" } else { "#000" },
            );
            numbers += &format!(r#"<text x="{x:.1}" y="{y:.1}" fill="{ink}">{nimber}</text>"#);
        }
    }
    let mut losing = BTreeSet::new();
    for (a, b) in nimbers.heaps.clone().flat_map(|a| up.values.clone().map(move |b| (a, b))) {
        if nimbers.get(a, b)? == 0 {
            losing.insert((across.bin(a, tiles as usize), up.bin(b, tiles as usize)));
        }
    }

    let heading = nimbers.heading();
    let out = &mut nimbers.clock.out;
    open(
        out,
        &format!("{heading} of wythoff, heaps {} to {}", up.values.start(), up.values.end()),
        &across,
        &up,
        190.0,
    )?;
    let (tile, legend) = (SIDE / tiles as f64, SIDE + 28.0);
    writeln!(out, r#"<g shape-rendering="crispEdges">"#)?;
    for (index, path) in paths.iter().enumerate() {
        let (colour, step) =
            (colorous::VIRIDIS.eval_rational(index, COLOURS), LEGEND_HEIGHT / COLOURS as f64);
        writeln!(out, r##"<path transform="scale({tile})" d="{path}" fill="#{colour:x}"/>"##)?;
        let y = 70.0 + LEGEND_HEIGHT - step * (index + 1) as f64;
        writeln!(
            out,
            r##"<rect x="{}" y="{y}" width="18" height="{step}" fill="#{colour:x}"/>"##,
            legend - 8.0
        )?;
    }
    writeln!(out, r#"</g><g text-anchor="middle" font-size="12">{numbers}</g>"#)?;
    label(out, legend - 8.0, 52.0, scale.name)?;
    for tick in scale.ticks() {
        label(out, legend + 16.0, 70.0 + LEGEND_HEIGHT - scale.place(tick), &tick.to_string())?;
    }

    let marks: String = losing
        .iter()
        .map(|&(a, b)| dot((a as f64 + 0.5) * tile, SIDE - (b as f64 + 0.5) * tile))
        .collect();
    for (path, diameter) in [(marks, (0.7 * tile).clamp(4.0, 24.0)), (dot(legend, 10.0), 11.0)] {
        dots(out, &path, LOSING, diameter)?;
        dots(out, &path, "#fff", diameter / 2.0)?;
    }
    label(out, legend + 16.0, 10.0, "losing position")?;
    Ok(writeln!(out, "</g>")?)
}
