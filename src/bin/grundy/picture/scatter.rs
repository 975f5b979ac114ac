//! Nimber against heap size. Where heaps outnumber the pixels, darker means more of them.

use super::canvas::{Axis, LOSING, dot, dots, label, open};
use crate::failure::Failure;
use crate::nimbers::Nimbers;
use std::io::Write;

const WIDTH: f64 = 900.0;
const HEIGHT: f64 = 440.0;
/// At most one dot is drawn in each bin, which bounds the picture's size.
const COLUMNS: usize = 400;
const ROWS: usize = 200;
const SHADES: [Shade; 3] = [
    Shade { colour: "#8fb8de", name: "one heap", least: 1 },
    Shade { colour: "#3b7dbb", name: "2 to 9 heaps", least: 2 },
    Shade { colour: "#0b3566", name: "10 or more", least: 10 },
];
/// For a picture in which no two heaps share a bin.
const ONLY_SHADE: Shade = Shade { colour: SHADES[1].colour, name: "winning heap", least: 1 };
const RECORD: &str = "#777";
/// The most of the game's name that the title shows.
const TITLE_BYTES: usize = 60;

/// How a bin with at least so many heaps is drawn.
struct Shade {
    colour: &'static str,
    name: &'static str,
    least: u32,
}

pub fn write(nimbers: &mut Nimbers<'_>) -> Result<(), Failure> {
    let largest = nimbers.largest()?;
    let across = Axis { name: "heap size", values: nimbers.heaps.clone(), length: WIDTH };
    let up = Axis { name: nimbers.noun(), values: 0..=largest, length: HEIGHT };
    let (columns, rows) =
        (across.count().min(COLUMNS as u128) as usize, up.count().min(ROWS as u128) as usize);

    let (mut counts, mut losing, mut records) =
        (vec![0u32; columns * rows], vec![false; columns], vec![0; columns]);
    for heap in nimbers.heaps.clone() {
        let (nimber, column) = (nimbers.get(0, heap)?, across.bin(heap, columns));
        records[column] = records[column].max(nimber);
        if nimber == 0 {
            losing[column] = true;
        } else {
            counts[column * rows + up.bin(nimber, rows)] += 1;
        }
    }

    let mut game = nimbers.game_cut_to(TITLE_BYTES + 1);
    if game.len() > TITLE_BYTES {
        game.pop();
        game.push('…');
    }
    let title = format!(
        "{} of {game}, heaps {} to {}",
        nimbers.heading(),
        across.values.start(),
        across.values.end()
    );
    let out = &mut nimbers.clock.out;
    open(out, &title, &across, &up, 190.0)?;
    let x = |column: usize| (column as f64 + 0.5) / columns as f64 * WIDTH;
    let y = |row: usize| HEIGHT - (row as f64 + 0.5) / rows as f64 * HEIGHT;
    let diameter = (WIDTH / columns as f64).min(HEIGHT / rows as f64).clamp(2.6, 8.0);

    let (mut record, mut steps) = (records[0], format!("M0 {:.1}", HEIGHT - up.place(records[0])));
    for (column, &nimber) in records.iter().enumerate() {
        if nimber > record {
            (record, steps) =
                (nimber, steps + &format!("H{:.1}V{:.1}", x(column), HEIGHT - up.place(nimber)));
        }
    }
    let legend = WIDTH + 28.0;
    write!(out, r#"<path d="{steps}H{WIDTH}M{} 10h16" "#, legend - 8.0)?;
    writeln!(out, r#"fill="none" stroke="{RECORD}" stroke-dasharray="4 3"/>"#)?;
    label(out, legend + 16.0, 10.0, "largest so far")?;

    let is_crowded = counts.iter().any(|&count| count > 1);
    let shades = if is_crowded { &SHADES[..] } else { &[ONLY_SHADE] };
    for (index, &Shade { colour, name, least }) in shades.iter().enumerate() {
        let range = least..shades.get(index + 1).map_or(u32::MAX, |shade| shade.least);
        let bins = counts.iter().enumerate().filter(|(_, count)| range.contains(count));
        let path: String = bins.map(|(bin, _)| dot(x(bin / rows), y(bin % rows))).collect();
        dots(out, &path, colour, diameter)?;
        dots(out, &dot(legend, 58.0 + 24.0 * index as f64), colour, 8.0)?;
        label(out, legend + 16.0, 58.0 + 24.0 * index as f64, name)?;
    }

    let cross = |x: f64, y: f64| format!("M{:.1} {:.1}l6 6m0-6l-6 6", x - 3.0, y - 3.0);
    let crosses = (0..columns)
        .filter(|&column| losing[column])
        .map(|column| cross(x(column), HEIGHT - up.place(0)));
    let path: String = crosses.chain([cross(legend, 34.0)]).collect();
    writeln!(out, r#"<path d="{path}" stroke="{LOSING}" stroke-width="1.6"/>"#)?;
    label(out, legend + 16.0, 34.0, "losing heap")?;
    Ok(writeln!(out, "</g>")?)
}
