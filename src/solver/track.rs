//! Whether a half-built board can still reach the goal.

use super::model::{self, Model};
use super::sat::{Lit, Verdict};
use super::site::Site;
use crate::rules::{Board, Flow, Level, Pos, Solution};

#[derive(Clone, Debug)]
pub enum Track {
    /// The goal's score is within reach, as this board shows.
    OnTrack(Solution),
    /// It is not, and this is the first pipe, in the water's order, that gave it away.
    Lost(Pos),
    Unknown,
}

/// Whether `goal`'s score can be reached keeping the pipes that water now runs through in `laid`.
pub fn assess(level: &Level, laid: &Board, goal: &Solution, stop: &dyn Fn() -> bool) -> Track {
    let wet = wet_work(level, laid);
    if kept_prefix(&wet, laid, goal) == wet.len() {
        return Track::OnTrack(goal.clone());
    }
    let Some(site) = Site::new(level, stop) else { return Track::Unknown };
    let Some(mut planner) = Planner::new(&site, laid, goal) else { return Track::Unknown };
    planner.keep_wet_pipes(stop)
}

/// The player's pipes that water now runs through, in the water's order.
fn wet_work(level: &Level, laid: &Board) -> Vec<Pos> {
    Flow::run(laid).pipes().filter(|&at| level.is_free(at)).collect()
}

/// How many of `pipes` are the same in `plan` as in `laid`, before the first that is not.
fn kept_prefix(pipes: &[Pos], laid: &Board, plan: &Solution) -> usize {
    pipes.iter().take_while(|&&at| plan.board().get(at) == laid.get(at)).count()
}

/// A search for boards that reach a goal's score and keep the player's pipes.
pub struct Planner<'a> {
    site: &'a Site<'a>,
    laid: &'a Board,
    model: Model<'a>,
    /// The board found so far that keeps the most.
    pub plan: Solution,
}

impl<'a> Planner<'a> {
    /// A planner, unless the level is too large for one.
    pub fn new(site: &'a Site<'a>, laid: &'a Board, goal: &Solution) -> Option<Planner<'a>> {
        let model =
            (site.cells.len() <= model::MAX_CELLS).then(|| Model::new(site, goal.score()))?;
        Some(Planner { site, laid, model, plan: goal.clone() })
    }

    /// Keeps as long a stretch as it can of the wet pipes, from the inlet on.
    pub fn keep_wet_pipes(&mut self, stop: &dyn Fn() -> bool) -> Track {
        let wet = wet_work(self.site.level, self.laid);
        let keeps: Vec<Lit> = wet.iter().map(|&at| self.keeps(at)).collect();
        let mut at_most = wet.len();
        while kept_prefix(&wet, self.laid, &self.plan) < at_most {
            match self.attempt(&keeps[..at_most], u64::MAX, stop) {
                Verdict::Possible => {}
                Verdict::Impossible(count) => at_most = count.saturating_sub(1),
                Verdict::Unknown => return Track::Unknown,
            }
        }
        wet.get(at_most).map_or_else(|| Track::OnTrack(self.plan.clone()), |&at| Track::Lost(at))
    }

    fn keeps(&mut self, at: Pos) -> Lit {
        let pipe = self.laid.get(at).pipe();
        pipe.map_or(Lit::TRUE, |pipe| self.model.holds(self.laid.index(at), pipe))
    }

    fn attempt(&mut self, keeps: &[Lit], conflicts: u64, stop: &dyn Fn() -> bool) -> Verdict {
        let verdict = self.model.solve(keeps, conflicts, stop);
        if verdict == Verdict::Possible {
            let Some(plan) = self.model.solution(self.laid) else { return Verdict::Unknown };
            self.plan = plan;
        }
        verdict
    }
}
