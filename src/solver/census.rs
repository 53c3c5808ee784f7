//! A level's other solutions. Two are the same if they wet the same cells on the same ticks.

use super::graph::LevelGraph;
use super::model::Model;
use super::repair;
use super::sat::Satisfiability;
use crate::rules::{Edge, Flow, Level, Rival, Solution};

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
            match model.solve(u64::MAX / 2) {
                Satisfiability::Possible if solutions.len() < most => {
                    solutions.push(model.solution(first.board())?)
                }
                Satisfiability::Impossible => return Some(()),
                _ => return None,
            }
        }
    };
    let is_complete = list_all().is_some();
    Census { solutions, is_complete }
}

/// A run that scores as much as `own`, is like it at each edge of `kept`, and is unlike it at one
/// of `changed`.
pub fn rival(
    level: &Level,
    own: &Solution,
    kept: &[Edge],
    changed: &[Edge],
    stop: &dyn Fn() -> bool,
) -> Rival {
    let (board, flow) = (own.board(), Flow::run(own.board()));
    let search = || {
        let graph = LevelGraph::new(level, stop).filter(|_| !stop())?;
        let mut model = Model::of_all_runs(&graph, own.score())?;
        let as_own = |&(at, side): &Edge| (board.index(at), side, flow.joins(board, at, side));
        kept.iter().for_each(|edge| model.require_any_edge([as_own(edge)]));
        model.require_any_edge(
            changed.iter().map(as_own).map(|(cell, side, is_join)| (cell, side, !is_join)),
        );
        model.follow(board, |_| false);
        loop {
            match model.solve(u64::MAX / 2) {
                Satisfiability::Possible => {}
                Satisfiability::Impossible => return Some(Rival::None),
                _ => return None,
            }
            // Two loose ends that face each other are a join on the board, though not in the model.
            let is_rival = |other: &Solution| {
                let theirs = Flow::run(other.board());
                let is_alike = |&(at, side): &Edge| {
                    theirs.joins(other.board(), at, side) == flow.joins(board, at, side)
                };
                kept.iter().all(is_alike) && !changed.iter().all(is_alike)
            };
            match model.solution_apart().filter(is_rival) {
                Some(other) => return Some(Rival::Found(other)),
                None => model.rule_out_last(),
            }
        }
    };
    search().unwrap_or(Rival::Unknown)
}
