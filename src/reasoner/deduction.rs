//! What a technique finds: some new facts, the cells that they rest on, and the reason.

use super::facts::{Facts, NoShape};
use super::reason::{Flaw, Reason};
use crate::rules::Shapes;
use crate::rules::Side;

/// An edge, and whether it is a join.
pub type Decided = (usize, Side, bool);

#[derive(Clone, Debug)]
pub struct Deduction {
    pub reason: Reason,
    pub rests_on: Vec<usize>,
    pub narrowed: Vec<(usize, Shapes)>,
    pub decided: Vec<Decided>,
}

impl Deduction {
    pub fn narrowing(
        reason: Reason,
        cells: impl IntoIterator<Item = usize>,
        to: Shapes,
    ) -> Deduction {
        let narrowed = cells.into_iter().map(|cell| (cell, to)).collect();
        Deduction { reason, rests_on: Vec::new(), narrowed, decided: Vec::new() }
    }

    pub fn deciding(reason: Reason, decided: impl IntoIterator<Item = Decided>) -> Deduction {
        Deduction {
            reason,
            rests_on: Vec::new(),
            narrowed: Vec::new(),
            decided: decided.into_iter().collect(),
        }
    }

    pub fn resting_on(self, cells: impl IntoIterator<Item = usize>) -> Deduction {
        Deduction { rests_on: cells.into_iter().collect(), ..self }
    }

    /// Leaves out the cells that it tells nothing new of.
    pub fn if_news(mut self, facts: &Facts) -> Option<Deduction> {
        self.narrowed.retain(|&(cell, to)| !facts.shapes(cell).must_be(to));
        (!self.narrowed.is_empty() || !self.decided.is_empty()).then_some(self)
    }

    /// The cells that it tells something of.
    pub fn subjects(&self, facts: &Facts) -> impl Iterator<Item = usize> {
        let edges =
            self.decided.iter().flat_map(|&(cell, side, _)| [cell, facts.grid.step(cell, side)]);
        edges.chain(self.narrowed.iter().map(|&(cell, _)| cell))
    }

    /// Returns the edges that this decided. What it says of a single cell, or of a dry one, is
    /// carried through to that cell's edges at once.
    pub fn apply(&self, facts: &mut Facts) -> Result<Vec<Decided>, Flaw> {
        self.try_apply(facts).map_err(|NoShape(cell)| self.reason.flaw_at(cell))
    }

    fn try_apply(&self, facts: &mut Facts) -> Result<Vec<Decided>, NoShape> {
        let mut edges = self.decided.clone();
        for &(cell, to) in &self.narrowed {
            if facts.narrow(cell, to)? && (self.narrowed.len() == 1 || facts.is_dry(cell)) {
                edges.extend(implied_edges(facts, cell));
            }
        }
        let mut decided = Vec::new();
        for (cell, side, is_join) in edges {
            if facts.decide(cell, side, is_join)? {
                decided.push((cell, side, is_join));
            }
        }
        Ok(decided)
    }
}

pub fn implied_edges(facts: &Facts, cell: usize) -> impl Iterator<Item = Decided> + use<> {
    let (joins, walls) = facts.implied_edges(cell);
    Side::in_mask(joins | walls).map(move |side| (cell, side, joins & side.bit() != 0))
}
