//! Hints for a level that counts changes. Their reasons come from trying every other way.

use std::collections::BTreeSet;

use super::{Hint, Position};
use crate::rules::{Cell, Flow, Pos, Side, Solution, Timing};
use crate::solver::{self, Track};
use crate::words::counted;

impl Position<'_> {
    pub(super) fn repair_hint(&self, stop: &dyn Fn() -> bool) -> Option<Hint> {
        let Position { level, laid, goal, .. } = *self;
        // A pipe may have to be lifted before its stock can go elsewhere.
        let is_astray = |&at: &Pos| {
            let planned = goal.board().get(at);
            laid.get(at) != planned
                && (laid.get(at) != Cell::Empty || planned == level.start().get(at))
        };
        let Some(astray) = solver::laid_in_order(level, laid).into_iter().find(is_astray) else {
            return self.next_change(goal.clone(), stop);
        };
        let (at, idea, fault) = match solver::assess(level, laid, goal, stop) {
            Track::OnTrack(plan) => return self.next_change(plan, stop),
            Track::Lost(at) => (at, "One of your changes is a mistake", "leaves no way to par"),
            Track::Unknown => {
                (astray, "One of your changes is in doubt", "is not in the solution that is known")
            }
        };
        let reason = format!("Your change at {} {fault}.", at.brief());
        Some(Hint { pipe: level.start().get(at).pipe(), ..self.plain(at, idea, reason) })
    }

    fn next_change(&self, plan: Solution, stop: &dyn Fn() -> bool) -> Option<Hint> {
        let (laid, planned) = (self.laid, plan.board());
        let due = solver::differences(laid, &plan);
        let is_in_stock = |&at: &Pos| {
            let mut after = laid.clone();
            after.set(at, planned.get(at));
            self.level.check(&after).is_ok()
        };
        let Some(at) = due.iter().copied().find(is_in_stock) else {
            let at = laid
                .positions()
                .find(|&at| laid.get(at) != planned.get(at) && laid.get(at) != Cell::Empty)?;
            let reason =
                format!("The pipe at {} holds stock that is needed elsewhere.", at.brief());
            return Some(Hint { plan, ..self.plain(at, "Look at what the stock allows", reason) });
        };
        let (flow, gained) = (Flow::run(laid), self.brought_in(at, &plan));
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
            Some(_) => "Look along the wet pipes for a place to turn off",
            None => "Look for dry pipes that one change would bring in",
        };
        let (name, par) = (at.brief(), plan.score());
        let (opening, cell) = match gained.len() {
            0 => (String::new(), name),
            count => (
                format!(
                    "A change at {name} can send the water into {}, lit up here. ",
                    counted(count, "dry pipe")
                ),
                "that cell".to_owned(),
            ),
        };
        let reason = opening
            + &match solver::best_leaving(self.level, laid, at, stop) {
                Some(None) => {
                    format!("Unless {cell} changes, the changes that you have left can't deliver.")
                }
                Some(Some(best)) if best < par => format!(
                    "Unless {cell} changes, the most that you can wet is {best}, and not {par}."
                ),
                _ => format!("One way to {par} changes {cell}."),
            };
        let cells = gained.into_iter().chain([at]).collect();
        Some(Hint { pipe: planned.get(at).pipe(), cells, plan, ..self.plain(at, idea, reason) })
    }

    /// The pipes, now dry, that the water of `plan` runs through from `at` to its next change.
    fn brought_in(&self, at: Pos, plan: &Solution) -> BTreeSet<Pos> {
        let (board, now, then) = (plan.board(), Timing::of(self.laid), Flow::run(plan.board()));
        let (mut gained, mut waiting) = (BTreeSet::new(), vec![at]);
        while let Some(from) = waiting.pop() {
            let onward = Side::in_mask(board.get(from).openings())
                .filter_map(|side| board.neighbour_facing(from, side));
            for next in onward.filter(|&next| then.wetted_on(next) > then.wetted_on(from)) {
                let is_ready =
                    board.get(next).pipe().is_some() && board.get(next) == self.laid.get(next);
                if is_ready && now.tick(next).is_none() && gained.insert(next) {
                    waiting.push(next);
                }
            }
        }
        gained
    }
}
