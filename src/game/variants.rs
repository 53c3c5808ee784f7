//! The puzzles that one judge board makes, and what each of them can reach.

use crate::rules::{Board, Level, Limits, Solution};
use crate::solver::{self, FewestChanges};

/// Repair is offered with up to so many changes, and with the fewest that deliver.
const USUAL_CHANGES: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Attainable {
    Par(usize),
    /// The best score found, and one that no board beats.
    Between(usize, usize),
    NoDelivery,
    Unknown,
}

#[derive(Clone, Debug)]
pub struct Variants {
    /// Each is `None` until it has been looked for.
    pub fewest_changes: Option<FewestChanges>,
    /// Free, each repair, and turn.
    pub rows: Vec<(Limits, Option<Attainable>)>,
}

impl Default for Variants {
    fn default() -> Variants {
        let repairs = (1..=USUAL_CHANGES).map(Limits::Repair);
        let all = [Limits::Free].into_iter().chain(repairs).chain([Limits::Turn(None)]);
        Variants { fewest_changes: None, rows: all.map(|limits| (limits, None)).collect() }
    }
}

impl Variants {
    /// Works out one more thing about `given`, the quickest first. Says whether there was any left.
    pub fn solve_next(&mut self, given: &Board, stop: &dyn Fn() -> bool) -> bool {
        let level = |limits| {
            Level::new("", given.without_pipes()).starting_from(Some(given.clone()), limits)
        };
        if self.fewest_changes.is_none() {
            let fewest = solver::fewest_changes(&level(Limits::Free), stop);
            if let FewestChanges::Exactly(changes) = fewest
                && changes > USUAL_CHANGES
            {
                self.rows.insert(USUAL_CHANGES + 1, (Limits::Repair(changes), None));
            }
            self.fewest_changes = Some(fewest);
            return true;
        }
        let open = self.rows.iter_mut().filter(|(_, attainable)| attainable.is_none());
        let Some((limits, attainable)) =
            open.min_by_key(|(limits, _)| limits.changes().is_none_or(|changes| changes > 2))
        else {
            return false;
        };
        let result = solver::solve(&level(*limits), stop, &mut |_| {});
        *attainable = Some(match (result.best.as_ref().map(Solution::score), result.proven) {
            (Some(par), true) => Attainable::Par(par),
            (Some(best), false) => Attainable::Between(best, result.bound),
            (None, true) => Attainable::NoDelivery,
            (None, false) => Attainable::Unknown,
        });
        true
    }
}
