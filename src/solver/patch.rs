//! Improving a board by solving a patch of it afresh, with the rest left as it is.

use super::graph::LevelGraph;
use super::model::Model;
use super::sat::Satisfiability;
use crate::rules::{Dice, Flow, Solution};

/// How much effort one patch may take once it is set up.
const EFFORT_PER_PATCH: u64 = 30_000;
/// The effort that it is worth to copy the model.
const SET_UP_PER_CELL: u64 = 20;
const SMALLEST_PATCH: usize = 12;

pub struct PatchSearch<'a> {
    graph: &'a LevelGraph<'a>,
    /// The rules, to be copied for each patch.
    blank: Model<'a>,
    dice: Dice,
    /// The cells in a patch. It grows while patches are soon settled, and shrinks when not.
    size: usize,
    spent: u64,
    /// A board that only ties is worth keeping, as it moves the dry cells about.
    latest: Option<Solution>,
}

impl<'a> PatchSearch<'a> {
    pub fn new(graph: &'a LevelGraph<'a>) -> Option<PatchSearch<'a>> {
        Some(PatchSearch {
            graph,
            blank: Model::new(graph)?,
            dice: Dice::new(0),
            size: 2 * SMALLEST_PATCH,
            spent: 0,
            latest: None,
        })
    }

    /// Solves patch after patch with about so much `effort`, and gives the board as it then is.
    pub fn take_turn(&mut self, best: &Solution, effort: u64) -> Solution {
        let latest = self.latest.take().filter(|latest| latest.score() >= best.score());
        let mut latest = latest.unwrap_or_else(|| best.clone());
        let end = self.spent + effort;
        while self.spent < end && !self.graph.stop.is_set() {
            latest = self.wet_a_hole(&latest).unwrap_or(latest);
        }
        self.latest.insert(latest).clone()
    }

    /// Tries to wet one of the dry cells of `best` without scoring less.
    fn wet_a_hole(&mut self, best: &Solution) -> Option<Solution> {
        let (graph, board) = (self.graph, best.board());
        self.spent += SET_UP_PER_CELL * graph.cells.len() as u64;
        let flow = Flow::run(board);
        let is_dry = |cell| flow.wetted_on(board.pos(cell)).is_none();
        // A patch can't bring water to a dry cell that is far from any.
        let is_by_water = |cell| graph.ways(cell).any(|(_, next)| !is_dry(next));
        let dry: Vec<usize> =
            graph.pipe_cells().filter(|&cell| is_dry(cell) && is_by_water(cell)).collect();
        let hole = *dry.get(self.dice.below(dry.len()))?;
        let patch = self.patch(hole, &dry);
        let mut model = self.blank.clone();
        model.follow(board, |cell| !patch[cell]);
        model.require_wet(hole);
        model.demand(best.score())?;
        let found = model.solve(EFFORT_PER_PATCH);
        self.spent += model.effort_spent();
        match found {
            Satisfiability::Possible => return model.solution(board),
            Satisfiability::Impossible => self.size = graph.cells.len().min(self.size + 1),
            Satisfiability::Unknown => self.size = SMALLEST_PATCH.max(self.size - 1),
        }
        None
    }

    /// The cells around `hole`, and by chance those around the outlet and other places.
    fn patch(&mut self, hole: usize, dry: &[usize]) -> Vec<bool> {
        let graph = self.graph;
        let mut fringe = vec![graph.outlet, self.dice.pick(dry), self.dice.pick(&graph.cells)];
        fringe.retain(|_| self.dice.below(2) == 0);
        fringe.insert(0, hole);
        let (mut patch, mut size) = (vec![false; graph.area()], 0);
        while size < self.size && !fringe.is_empty() {
            let cell = fringe.remove(self.dice.below(fringe.len().min(4)));
            if !std::mem::replace(&mut patch[cell], true) {
                size += 1;
                fringe.extend(graph.ways(cell).map(|(_, next)| next));
            }
        }
        patch
    }
}
