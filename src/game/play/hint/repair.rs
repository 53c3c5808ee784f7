//! Hints for a level that counts changes. Where no short chain gives the reason, trying every other
//! way does.

use std::collections::BTreeSet;

use super::{Hint, Position};
use crate::game::play::Slide;
use crate::reasoner::Technique;
use crate::rules::{Cell, Flow, Pos, Race, Side, Solution};
use crate::solver::{self, Track, after_polls};
use crate::words::counted;

/// For each search, which has no shorter reason to fall back on.
const POLLS: usize = 400;

impl Position<'_> {
    pub(super) fn repair_hint(&self, stop: &dyn Fn() -> bool) -> Option<Hint> {
        let (level, laid, goal) = (self.work.level(), self.work.board(), self.goal);
        // A pipe may have to be lifted before its stock can go elsewhere.
        let is_astray = |&at: &Pos| {
            let planned = goal.board().get(at);
            laid.get(at) != planned
                && (laid.get(at) != Cell::Empty || planned == level.start().get(at))
        };
        let Some(astray) = solver::laid_in_order(level, laid).into_iter().find(is_astray) else {
            return self.next_change(goal.clone(), stop);
        };
        let (at, idea, fault) = match solver::assess(level, laid, goal, &after_polls(POLLS, stop)) {
            Track::OnTrack(plan) => return self.next_change(plan, stop),
            Track::Lost(at) => (at, "One of your changes is a mistake", "leaves no way to par"),
            Track::Unknown => {
                (astray, "One of your changes is in doubt", "is not in the solution that is known")
            }
        };
        let reason = format!("Your change at {} {fault}.", at.brief());
        let chain = self.why_it_must_change(at, &level.board);
        let slides = chain.unwrap_or_else(|| vec![Slide::about(at, reason)]);
        Some(self.one_cell((at, level.start().get(at).pipe()), idea, slides, goal))
    }

    fn next_change(&self, plan: Solution, stop: &dyn Fn() -> bool) -> Option<Hint> {
        let (level, laid, planned) = (self.work.level(), self.work.board(), plan.board());
        let due = solver::differences(laid, &plan);
        let is_in_stock = |&at: &Pos| {
            let mut after = laid.clone();
            after.set(at, planned.get(at));
            level.check(&after).is_ok()
        };
        let Some(at) = due.iter().copied().find(is_in_stock) else {
            let at = laid
                .positions()
                .find(|&at| laid.get(at) != planned.get(at) && laid.get(at) != Cell::Empty)?;
            let reason =
                format!("The pipe at {} holds stock that is needed elsewhere.", at.brief());
            let slides = vec![Slide::about(at, reason)];
            return Some(self.one_cell((at, None), Technique::Stock.idea(), slides, &plan));
        };
        let chosen = level.chosen_in(laid);
        let with_reason = |&at: &Pos| Some((at, self.why_it_must_change(at, &chosen)?));
        let reasoned = due
            .iter()
            .filter(|&at| is_in_stock(at) && level.is_free(*at) && chosen.get(*at) == Cell::Empty)
            .filter_map(with_reason);
        if let Some((at, slides)) = reasoned.min_by_key(|(_, slides)| slides.len()) {
            let idea = "Look for a cell that can't stay as it is";
            return Some(self.one_cell((at, planned.get(at).pipe()), idea, slides, &plan));
        }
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
                    "With {} at {name}, water can go into {}, lit up here. ",
                    planned.get(at).glyph(),
                    counted(count, "dry pipe")
                ),
                "that cell".to_owned(),
            ),
        };
        let reason = opening
            + &match solver::best_leaving(level, laid, at, &after_polls(POLLS, stop)) {
                Some(None) => {
                    format!("The solver finds no way to deliver unless {cell} changes.")
                }
                Some(Some(best)) if best < par => format!(
                    "The solver finds that {best} is the most, and not {par}, unless {cell} changes."
                ),
                _ => format!("The solver's way to {par} changes {cell}."),
            };
        let slide =
            Slide { lit: gained.into_iter().chain([at]).collect(), ..Slide::about(at, reason) };
        Some(self.one_cell((at, planned.get(at).pipe()), idea, vec![slide], &plan))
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
