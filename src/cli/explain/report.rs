//! What `riser explain` prints with `--json`. Cells are counted from 1.

use serde_json::{Map, Value, json};

use super::Explained;
use crate::game::review::{Fault, Finding};
use crate::reasoner::{Letters, Step, Technique};
use crate::rules::{Board, Edge, Pos};

fn place(at: Pos) -> [usize; 2] {
    [at.row + 1, at.col + 1]
}

fn places(cells: &[Pos]) -> Vec<[usize; 2]> {
    cells.iter().copied().map(place).collect()
}

/// `object`, with those of the `optional` keys that hold anything.
fn with<const N: usize>(mut object: Value, optional: [(&str, Value); N]) -> Value {
    let empty = [Value::Null, json!([]), json!({})];
    for (key, value) in optional.into_iter().filter(|(_, value)| !empty.contains(value)) {
        object[key] = value;
    }
    object
}

/// `object`, with a sentence and the cells that its letters stand for.
fn saying(sentence: &str, object: Value) -> Value {
    let (text, Letters(letters)) = Letters::in_print(sentence);
    let letters = letters.into_iter().map(|(at, letter)| (letter.into(), json!(place(at))));
    with(object, [("text", text.into()), ("letters", Map::from_iter(letters).into())])
}

pub fn of_finding(finding: &Finding, board: &Board) -> Value {
    let (kind, lane) = match finding.fault {
        Fault::Early(lane) => ("early", Some(lane)),
        Fault::Late(lane) => ("late", Some(lane)),
        Fault::Stuck { .. } => ("stuck", None),
        Fault::OutletShutOff | Fault::Unjoined => ("unjoined", None),
        Fault::IdleCross => ("idle_cross", None),
        _ => ("dry", None),
    };
    let object = json!({"kind": kind, "cells": places(&finding.cells)});
    let cross = json!(lane.map(|lane| place(lane.cross)));
    let arms = json!(lane.map(|lane| [lane.to_end, lane.to_outlet]));
    saying(&finding.text(board), with(object, [("cross", cross), ("arms", arms)]))
}

pub(super) fn of_level(explained: Option<&Explained>, review: Value) -> Value {
    let grade = explained.and_then(|explained| explained.argument.grade());
    let steps = explained.iter().flat_map(|explained| &explained.argument.steps);
    let object = json!({
        "solved": grade.is_some(),
        "par": explained.map(|explained| explained.solution.score()),
        "proven": explained.is_none_or(|explained| explained.is_par),
        "grade": grade.map(|grade| grade.to_string()),
        "finished": explained.is_none_or(|explained| explained.argument.is_finished()),
        "unique": explained.and_then(|explained| explained.is_unique),
        "steps": Value::from_iter(steps.map(of_step)),
    });
    with(object, [("review", review)])
}

fn of_step(step: &Step) -> Value {
    let edge = |(at, side): &Edge| json!([at.row + 1, at.col + 1, side.to_string()]);
    let object = json!({
        "technique": step.technique.key(),
        "joins": Value::from_iter(step.marks.joins.iter().map(edge)),
        "walls": Value::from_iter(step.marks.walls.iter().map(edge)),
        "cells": places(&step.cells),
        "dry": places(&step.marks.dry),
    });
    let ticks =
        step.ticks.iter().map(|it| json!([it.at.row + 1, it.at.col + 1, it.least, it.most]));
    let optional = [
        ("more", step.more.iter().map(|claim| saying(&claim.text, json!({}))).collect()),
        ("ticks", ticks.collect()),
        ("routes", step.routes.iter().map(|route| json!(places(route))).collect()),
        ("chain", step.links().iter().map(of_step).collect()),
        ("free", json!((step.technique == Technique::Choice).then_some(step.free == Some(true)))),
    ];
    saying(&step.text, with(object, optional))
}
