//! The next change of a repair puzzle, with the dry pipes that it brings in.

use std::collections::BTreeSet;

use super::{Hint, Position};
use crate::game::play::Slide;
use crate::reasoner::Named;
use crate::rules::{Cell, Flow, Pos, Race, Side, Solution};
use crate::solver::{self};
use crate::words::counted;

impl Position<'_> {
    pub(super) fn next_change(&self, plan: &Solution) -> Option<Hint> {
        let (level, laid, planned) = (self.work.level(), self.work.board(), plan.board());
        let due = solver::differences(laid, plan);
        let is_in_stock = |&at: &Pos| {
            let mut after = laid.clone();
            after.set(at, planned.get(at));
            level.check(&after).is_ok()
        };
        let Some(at) = due.iter().copied().find(is_in_stock) else {
            let at = laid
                .positions()
                .find(|&at| laid.get(at) != planned.get(at) && laid.get(at) != Cell::Empty)?;
            return Some(self.lifting(at, plan));
        };
        let (flow, gained) = (Flow::run(laid), self.brought_in(at, plan));
        let is_at_leak = flow
            .spills()
            .iter()
            .any(|spill| spill.at == at || laid.neighbour(spill.at, spill.side) == Some(at));
        let idea = match flow.wetted_on(at) {
            _ if is_at_leak && !flow.delivered() => {
                "Start at the leak, but ask which way leads furthest"
            }
            Some(tick) if tick + 2 >= flow.tick() && flow.delivered() => {
                "The last ticks can leak, and still score"
            }
            Some(_) => "The water can turn off along the wet pipes",
            None => "One change can bring dry pipes in",
        };
        let (pipe, name) = (planned.get(at).glyph(), Named(at, laid));
        let why = match gained.len() {
            0 => format!(
                "With {pipe} at {name}, the water takes the way that the next change needs."
            ),
            count => format!(
                "With {pipe} at {name}, water can go into {}, tinted here.",
                counted(count, "dry pipe")
            ),
        };
        let why = Slide {
            lit: gained.into_iter().chain([at]).collect(),
            ..Slide::about(at, "A change", &why)
        };
        Some(self.one_cell((at, planned.get(at).pipe()), idea, why, plan))
    }

    /// The pipes, now dry, that the water of `plan` runs through from `at` to its next change.
    fn brought_in(&self, at: Pos, plan: &Solution) -> BTreeSet<Pos> {
        let (board, now, then) =
            (plan.board(), Race::of(self.work.board()), Flow::run(plan.board()));
        let (mut gained, mut waiting) = (BTreeSet::new(), vec![at]);
        while let Some(from) = waiting.pop() {
            let onward = Side::in_mask(board.get(from).openings())
                .filter_map(|side| board.neighbour_facing(from, side));
            for next in onward.filter(|&next| then.wetted_on(next) > then.wetted_on(from)) {
                let is_ready = board.get(next).pipe().is_some()
                    && board.get(next) == self.work.board().get(next);
                if is_ready && now.tick(next).is_none() && gained.insert(next) {
                    waiting.push(next);
                }
            }
        }
        gained
    }
}
