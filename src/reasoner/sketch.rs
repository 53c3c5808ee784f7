//! Joins, walls and dry cells, cell by cell, for drawing on a board.

use std::collections::{BTreeMap, BTreeSet};

use super::Marks;
use crate::rules::{Board, Cell, Pos, Side};

/// Masks of a cell's sides.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct KnownSides {
    pub joins: u8,
    pub walls: u8,
}

impl KnownSides {
    /// Whether `side` is a join, if that is known.
    pub fn get(self, side: Side) -> Option<bool> {
        ((self.joins | self.walls) & side.bit() != 0).then_some(self.joins & side.bit() != 0)
    }

    pub fn set(&mut self, side: Side, is_join: Option<bool>) {
        let with = |mask: u8, is_set| if is_set { mask | side.bit() } else { mask & !side.bit() };
        self.joins = with(self.joins, is_join == Some(true));
        self.walls = with(self.walls, is_join == Some(false));
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Sketch {
    sides: BTreeMap<Pos, KnownSides>,
    dry: BTreeSet<Pos>,
}

impl Sketch {
    pub fn of<'a>(marks: impl IntoIterator<Item = &'a Marks>, board: &Board) -> Sketch {
        let mut sketch = Sketch::default();
        for marks in marks {
            for (edges, is_join) in [(&marks.joins, true), (&marks.walls, false)] {
                for &(at, side) in edges {
                    let across = board.neighbour(at, side).map(|next| (next, side.opposite()));
                    for (at, side) in across.into_iter().chain([(at, side)]) {
                        sketch.sides.entry(at).or_default().set(side, Some(is_join));
                    }
                }
            }
            sketch.dry.extend(&marks.dry);
        }
        sketch
    }

    /// Without what the pipes and rocks of `sure` show already.
    pub fn beside(mut self, sure: &Board) -> Sketch {
        let is_shut = |at, side| sure.get(at) != Cell::Empty && !sure.get(at).opens(side);
        for (&at, known) in &mut self.sides {
            known.joins &= !sure.get(at).openings();
            for side in Side::in_mask(known.walls) {
                let across = sure.neighbour(at, side);
                if is_shut(at, side) || across.is_none_or(|next| is_shut(next, side.opposite())) {
                    known.set(side, None);
                }
            }
        }
        self
    }

    pub fn has_joins(&self) -> bool {
        self.sides.values().any(|known| known.joins != 0)
    }

    pub fn has_walls(&self) -> bool {
        self.sides.values().any(|known| known.walls != 0)
    }

    pub fn sides(&self, at: Pos) -> KnownSides {
        self.sides.get(&at).copied().unwrap_or_default()
    }

    pub fn is_dry(&self, at: Pos) -> bool {
        self.dry.contains(&at)
    }
}
