//! What some steps have shown, cell by cell, for drawing on a board.

use std::collections::{BTreeMap, BTreeSet};

use super::Step;
use crate::rules::{Board, Pos};

/// Masks of a cell's sides.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct KnownSides {
    pub joins: u8,
    pub walls: u8,
}

#[derive(Clone, Debug, Default)]
pub struct Sketch {
    sides: BTreeMap<Pos, KnownSides>,
    dry: BTreeSet<Pos>,
    ticks: BTreeMap<Pos, usize>,
}

impl Sketch {
    pub fn of(steps: &[Step], board: &Board) -> Sketch {
        let mut sketch = Sketch::default();
        for step in steps {
            for (edges, is_join) in [(&step.joins, true), (&step.walls, false)] {
                for &(at, side) in edges {
                    let across = board.neighbour(at, side).map(|next| (next, side.opposite()));
                    for (at, side) in across.into_iter().chain([(at, side)]) {
                        let known = sketch.sides.entry(at).or_default();
                        *(if is_join { &mut known.joins } else { &mut known.walls }) |= side.bit();
                    }
                }
            }
            sketch.dry.extend(&step.dry);
        }
        sketch
    }

    /// With the ticks that `step` counts.
    pub fn counting(self, step: Option<&Step>) -> Sketch {
        Sketch { ticks: step.iter().flat_map(|step| step.ticks.iter().copied()).collect(), ..self }
    }

    pub fn ticks_before_outlet(&self, at: Pos) -> Option<usize> {
        self.ticks.get(&at).copied()
    }

    pub fn sides(&self, at: Pos) -> KnownSides {
        self.sides.get(&at).copied().unwrap_or_default()
    }

    pub fn is_dry(&self, at: Pos) -> bool {
        self.dry.contains(&at)
    }
}

/// `start`, with the pipes of `solution` that `steps` have settled.
pub fn settled_by(steps: &[Step], start: &Board, solution: &Board) -> Board {
    let mut board = start.clone();
    steps.iter().flat_map(|step| &step.settled).for_each(|&at| board.set(at, solution.get(at)));
    board
}
