//! `graph`: a small game's positions and moves, for Graphviz or as JSON.

use crate::clock::Clock;
use crate::draft::print;
use crate::failure::Failure;
use crate::json;
use crate::solving::Solving;
use crate::value::Value;
use grundy::Error;
use grundy::analysis::Node;
use std::collections::BTreeSet;
use std::io::{self, Write};

/// Nobody could read a larger graph.
const PICTURE: Limits = Limits { positions: 500, moves: 5000 };
/// To route more arrows takes Graphviz minutes, so their nodes are placed here.
const ROUTED_ARCS: usize = 300;
/// A label is broken after about so many letters.
const LABEL_LINE: usize = 24;

pub struct Limits {
    pub positions: usize,
    pub moves: usize,
}

/// All that play reaches from the loaded position.
pub fn nodes(limits: &Limits, solving: &Solving, clock: &Clock) -> Result<Vec<Node>, Failure> {
    /// Each move writes out a position.
    const MOST_TEXT_BYTES: usize = 128 << 20;
    let position = solving.position();
    let most_moves = limits.moves.min(MOST_TEXT_BYTES / crate::listing::text_of(position)?.len());
    let nodes = position.graph(&mut |positions, moves| {
        positions <= limits.positions && moves <= most_moves && clock.check().is_ok()
    });
    nodes.map_err(|error| match (error, clock.check()) {
        (Error::Stopped, Err(late)) => late,
        (Error::Stopped | Error::TooLargeToSearch, _) => Failure::out_of_reach(format!(
            "out of reach: the game's graph is past the limit of {} positions or {most_moves} moves; \
             `analyze` counts those of a larger game",
            limits.positions
        )),
        _ => error.into(),
    })
}

pub fn write(
    graph: &crate::args::Graph,
    json: bool,
    solving: &mut Solving,
    clock: &mut Clock,
) -> Result<(), Failure> {
    solving.load(&graph.position.join(" "), clock)?;
    let convention = crate::args::convention(graph.misere);
    let nodes = nodes(&PICTURE, solving, clock)?;
    let mut values = Vec::new();
    for node in &nodes {
        solving.load(&node.position, clock)?;
        values.push(solving.value_in(convention, clock)?);
    }
    print(clock, |out| {
        Ok(if json { write_json(out, &nodes, &values) } else { write_dot(out, &nodes, &values) }?)
    })
}

fn arcs(nodes: &[Node]) -> impl Iterator<Item = [usize; 2]> {
    nodes.iter().enumerate().flat_map(|(from, node)| node.options.iter().map(move |&to| [from, to]))
}

fn write_json(out: &mut impl Write, nodes: &[Node], values: &[Value]) -> io::Result<()> {
    write!(out, r#"{{"position":"#)?;
    json::write_text(out, &nodes[0].position)?;
    write!(out, r#","nodes":["#)?;
    for (index, (node, value)) in nodes.iter().zip(values).enumerate() {
        write!(out, r#"{}{{"position":"#, if index > 0 { "," } else { "" })?;
        json::write_text(out, &node.position)?;
        value.write_fields(out)?;
        write!(out, "}}")?;
    }
    write!(out, r#"],"arcs":"#)?;
    serde_json::to_writer(&mut *out, &Vec::from_iter(arcs(nodes)))?;
    writeln!(out, "}}")
}

/// A lost position is filled, and a winning move is drawn bold.
fn write_dot(out: &mut impl Write, nodes: &[Node], values: &[Value]) -> io::Result<()> {
    writeln!(out, "digraph game {{")?;
    writeln!(
        out,
        r#"  node [shape=box, style="rounded,filled", fillcolor=white, fontname=Helvetica];"#
    )?;
    let mut places = vec![String::new(); nodes.len()];
    if arcs(nodes).count() > ROUTED_ARCS {
        writeln!(out, "  graph [layout=neato, outputorder=edgesfirst];")?;
        let inches_apart = 1.0 + nodes[0].position.len().min(2 * LABEL_LINE) as f32 / 8.0;
        for (row, indices) in rows(nodes).iter().enumerate() {
            for (column, &index) in indices.iter().enumerate() {
                let across = (column as f32 - indices.len() as f32 / 2.0) * inches_apart;
                places[index] = format!(r#", pos="{across},-{}!""#, 2 * row);
            }
        }
    }
    writeln!(out, "  edge [color=gray60];")?;
    for (index, (node, value)) in nodes.iter().zip(values).enumerate() {
        let place = &places[index];
        let fill = if value.is_lost() { ", fillcolor=gold" } else { "" };
        writeln!(
            out,
            r#"  n{index} [label="{}\n{}"{fill}{place}];"#,
            label(&node.position),
            value.named()
        )?;
    }
    for [from, to] in arcs(nodes) {
        let style = if values[to].is_lost() { " [color=black, penwidth=2]" } else { "" };
        writeln!(out, "  n{from} -> n{to}{style};")?;
    }
    writeln!(out, "}}")
}

/// The nodes in rows, so that each arrow leads down, unless it closes a cycle.
fn rows(nodes: &[Node]) -> Vec<Vec<usize>> {
    let (mut rows, mut unplaced) = (Vec::new(), BTreeSet::from_iter(0..nodes.len()));
    while let Some(&first) = unplaced.first() {
        let later =
            BTreeSet::from_iter(unplaced.iter().flat_map(|&it| &nodes[it].options).copied());
        let mut row = Vec::from_iter(unplaced.difference(&later).copied());
        row.extend(row.is_empty().then_some(first));
        unplaced.retain(|index| !row.contains(index));
        rows.push(row);
    }
    rows
}

/// A position as the text of a label. A long one is broken into lines, and a very long one is cut.
fn label(position: &str) -> String {
    const MOST_LETTERS: usize = 400;
    let (mut label, mut line) = (String::new(), 0);
    for letter in position.chars().take(MOST_LETTERS) {
        match letter {
            '"' | '\\' => label.extend(['\\', letter]),
            // Graphviz reads entities in any label.
            '&' => label += "&amp;",
            _ => label.push(crate::letters::visible(letter)),
        }
        line += 1;
        if line > LABEL_LINE && matches!(letter, ',' | ' ' | '/') {
            (label, line) = (label + "\\n", 0);
        }
    }
    label + position.chars().nth(MOST_LETTERS).map_or("", |_| "…")
}
