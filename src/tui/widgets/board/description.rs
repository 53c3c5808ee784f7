//! A cell in words, for those who can't see the board.

use itertools::Itertools;

use super::{Scene, Water};
use crate::rules::{Cell, PipeKind, Pos, Side};

pub fn describe(scene: &Scene, at: Pos) -> String {
    let (cell, leaks) = (scene.board.get(at), scene.leaks(at));
    let sides = |mask| Side::in_mask(mask).map(|side| side.to_string()).join(" and ");
    let held = match cell {
        Cell::Empty => "empty".to_owned(),
        Cell::Rock => "rock".to_owned(),
        Cell::Inlet(side) => format!("inlet, {side}"),
        Cell::Outlet(side) => format!("outlet, {side}"),
        Cell::Pipe(pipe) if pipe.kind() == PipeKind::Cross => "cross".to_owned(),
        Cell::Pipe(pipe) => format!("{}, {}", pipe.kind(), sides(pipe.openings())),
    };
    let is_dry = cell.pipe().is_some() && !matches!(scene.water, Water::Off);
    let facts = [
        Some(held),
        scene.is_fixed(at).then(|| "fixed".to_owned()),
        scene.is_changed(at).then(|| "changed".to_owned()),
        scene.is_marked(at).then(|| "marked".to_owned()),
        scene
            .tick(at)
            .map(|tick| format!("tick {tick}"))
            .or_else(|| is_dry.then(|| "dry".to_owned())),
        (scene.foreseen_arm(at).is_some() && scene.liquid(at, None).is_none())
            .then(|| "after the run ends".to_owned()),
        scene.end(at).and_then(|end| end.letter()).map(|letter| format!("end of stream {letter}")),
        (leaks != 0).then(|| format!("open {}", sides(leaks))),
    ];
    format!(
        "Row {}, column {}: {}.",
        at.row + 1,
        at.col + 1,
        facts.into_iter().flatten().join(", ")
    )
}
