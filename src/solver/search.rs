//! One line of enquiry with the SAT solver, which goes on in short turns.

use super::graph::LevelGraph;
use super::model::Model;
use super::sat::Satisfiability;
use crate::rules::{Board, Edge, Pos, Solution};

/// The effort in one turn of one search: a few milliseconds' worth.
pub const TURN: u64 = 30_000;
/// The beats before the end at which a neck is tried.
const NECKS: std::ops::RangeInclusive<usize> = 2..=9;
/// The effort for each neck at first. It doubles whenever all have been tried.
const FIRST_PATIENCE: u64 = 1_000_000;
/// The most reachable cells on which necks are tried, as each beat takes memory.
const MAX_CELLS_FOR_NECKS: usize = 1300;

/// Which runs a search looks at.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Scope {
    /// All of them, so that finding none is a proof.
    AllRuns,
    /// Those with a neck, ever further from the end. They are few, and rich in high scores.
    Necks,
}

/// What a player stands by.
pub struct Kept {
    pub laid: Board,
    /// Each holds its pipe of `laid`, unless it stays dry.
    pub cells: Vec<Pos>,
    /// Each with whether it is a join.
    pub edges: Vec<(Edge, bool)>,
}

/// What a turn came to.
pub enum Finding {
    Found(Solution),
    Impossible,
    Undecided,
    /// The level is too large for this search.
    Unable,
}

pub struct Search<'a> {
    graph: &'a LevelGraph<'a>,
    scope: Scope,
    model: Option<Model<'a>>,
    /// The score last asked for, and whether a model that demands it would be too large.
    score: Option<usize>,
    is_unable: bool,
    kept: Option<&'a Kept>,
    /// Where the neck is, and how much effort that may take before the next is tried.
    neck: usize,
    patience: u64,
    /// What the last turn took, which is less than it was given if it came to an answer.
    pub last_effort: u64,
}

impl<'a> Search<'a> {
    pub fn new(graph: &'a LevelGraph<'a>, scope: Scope) -> Search<'a> {
        Search {
            graph,
            scope,
            model: None,
            score: None,
            kept: None,
            neck: *NECKS.start(),
            patience: FIRST_PATIENCE,
            is_unable: false,
            last_effort: 0,
        }
    }

    pub fn keeping(self, kept: &'a Kept) -> Search<'a> {
        Search { kept: Some(kept), ..self }
    }

    /// Looks for a board that scores `score` or more, with about so much `effort`. A search that
    /// has to start afresh starts from `guide`.
    pub fn take_turn(&mut self, score: usize, guide: Option<&Solution>, effort: u64) -> Finding {
        let Some(mut model) = self.model_for(score, guide) else { return Finding::Unable };
        let laid = self.kept.map_or(self.graph.level.start(), |kept| &kept.laid);
        let before = model.effort_spent();
        let found = model.solve(effort);
        self.last_effort = model.effort_spent() - before;
        let is_spent = found == Satisfiability::Unknown && model.effort_spent() > self.patience;
        let finding = match found {
            Satisfiability::Possible => {
                model.solution(laid).map_or(Finding::Unable, Finding::Found)
            }
            Satisfiability::Impossible if self.scope == Scope::AllRuns => Finding::Impossible,
            _ => Finding::Undecided,
        };
        if self.scope == Scope::Necks && (is_spent || found == Satisfiability::Impossible) {
            self.move_neck();
        } else {
            self.model = Some(model);
        }
        finding
    }

    fn model_for(&mut self, score: usize, guide: Option<&Solution>) -> Option<Model<'a>> {
        let previous = self.score.replace(score);
        if previous == Some(score) && (self.model.is_some() || self.is_unable) {
            return self.model.take();
        } else if previous > Some(score) {
            // What was learnt about a higher score does not hold for a lower one.
            (self.model, self.neck) = (None, *NECKS.start());
        }
        let model = self.model.take().or_else(|| self.fresh_model(guide));
        let model = model.and_then(|mut model| model.demand(score).map(|()| model));
        self.is_unable = model.is_none();
        model
    }

    fn fresh_model(&mut self, guide: Option<&Solution>) -> Option<Model<'a>> {
        if self.scope == Scope::Necks && self.graph.cells.len() > MAX_CELLS_FOR_NECKS {
            return None;
        }
        let mut model = Model::new(self.graph)?;
        match self.scope {
            Scope::AllRuns => model.add_countdown(1)?,
            Scope::Necks => model.require_neck(self.neck)?,
        }
        if let Some(Kept { laid, cells, edges }) = self.kept {
            for (cell, pipe) in
                cells.iter().filter_map(|&at| Some((laid.index(at), laid.get(at).pipe()?)))
            {
                model.require_pipe(cell, pipe);
            }
            for &((at, side), is_join) in edges {
                model.require_any_edge([(laid.index(at), side, is_join)]);
            }
        }
        if let Some(guide) = guide {
            model.follow(guide.board(), |_| false);
        }
        Some(model)
    }

    fn move_neck(&mut self) {
        self.neck += 1;
        if !NECKS.contains(&self.neck) {
            (self.neck, self.patience) = (*NECKS.start(), self.patience.saturating_mul(2));
        }
    }
}
