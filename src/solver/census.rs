//! Lists a level's solutions. Two are the same if they wet the same cells on the same ticks.

use super::graph::LevelGraph;
use super::model::Model;
use super::repair;
use super::sat::Satisfiability;
use crate::rules::{Level, Solution};

#[derive(Clone, Debug)]
pub struct Census {
    pub solutions: Vec<Solution>,
    pub is_complete: bool,
}

/// `first`, and then other runs that score as much or more, up to `most` in all.
pub fn census(level: &Level, first: &Solution, most: usize, stop: &dyn Fn() -> bool) -> Census {
    if let Some(census) = repair::census(level, first, most, stop) {
        return census;
    }
    let mut solutions = vec![first.clone()];
    let mut list_all = || {
        let graph = LevelGraph::new(level, stop)?;
        let mut model = Model::of_all_runs(&graph, first.score())?;
        model.follow(first.board(), |_| false);
        loop {
            model.rule_out(solutions.last()?.board());
            match model.solve(&[], u64::MAX / 2) {
                Satisfiability::Possible if solutions.len() < most => {
                    solutions.push(model.solution(first.board())?)
                }
                Satisfiability::Impossible(_) => return Some(()),
                _ => return None,
            }
        }
    };
    let is_complete = list_all().is_some();
    Census { solutions, is_complete }
}
