//! Whether a half-built board can still reach the goal, and plans that keep the player's work.

use super::TURN;
use super::graph::LevelGraph;
use super::search::{Finding, Scope, Search};
use crate::rules::{Board, Flow, Level, Pos, Solution};

#[derive(Clone, Debug)]
#[expect(clippy::enum_variant_names, reason = "\"on track\" is what the player is told")]
pub enum Track {
    /// The goal's score is within reach, as this board shows.
    OnTrack(Solution),
    /// It is not, and this is the first pipe, in the water's order, that gave it away.
    Lost(Pos),
    Unknown,
}

/// Whether `goal`'s score can be reached keeping the pipes that water now runs through in `laid`.
pub fn assess(level: &Level, laid: &Board, goal: &Solution, stop: &dyn Fn() -> bool) -> Track {
    if Flow::run(laid).pipes().all(|at| goal.board().get(at) == laid.get(at)) {
        return Track::OnTrack(goal.clone());
    }
    let graph = LevelGraph::new(level, stop);
    graph.map_or(Track::Unknown, |graph| Planner::new(&graph, laid, goal).keep_wet_pipes())
}

/// A search for boards that reach a goal's score and keep the player's pipes.
pub struct Planner<'a> {
    graph: &'a LevelGraph<'a>,
    laid: &'a Board,
    score: usize,
    searches: [Search<'a>; 2],
    /// The player's pipes that water now runs through, in the water's order.
    wet: Vec<Pos>,
    /// The board found so far that keeps the most.
    pub plan: Solution,
}

impl<'a> Planner<'a> {
    pub fn new(graph: &'a LevelGraph<'a>, laid: &'a Board, goal: &Solution) -> Planner<'a> {
        Planner {
            graph,
            laid,
            score: goal.score(),
            searches: [Scope::AllRuns, Scope::Necks].map(|scope| Search::new(graph, scope)),
            wet: Flow::run(laid).pipes().filter(|&at| graph.level.is_free(at)).collect(),
            plan: goal.clone(),
        }
    }

    /// Keeps as long a stretch as it can of the wet pipes, from the inlet on.
    pub fn keep_wet_pipes(&mut self) -> Track {
        let wet = self.wet.clone();
        let mut at_most = wet.len();
        for turn in 0.. {
            let at_least = self.kept_stretch().len();
            if at_least >= at_most {
                break;
            }
            // Each end of the range is tried by turns, as either may be the hard one.
            let tried = [at_most, at_least + 1, (at_least + at_most).div_ceil(2)][turn % 3];
            match self.attempt(&wet[..tried]) {
                Finding::Found(plan) => self.plan = plan,
                Finding::Impossible(count) => at_most = count.saturating_sub(1),
                Finding::Undecided if !self.graph.stop.is_set() => {}
                _ => return Track::Unknown,
            }
        }
        wet.get(at_most).map_or_else(|| Track::OnTrack(self.plan.clone()), |&at| Track::Lost(at))
    }

    /// Then makes a brief try to keep each other pipe as well, the nearest to the inlet first.
    pub fn keep_other_pipes(&mut self) {
        let (graph, laid) = (self.graph, self.laid);
        let planned = Flow::run(self.plan.board());
        let free =
            graph.cells.iter().filter(|&&cell| graph.is_free(cell)).map(|&cell| laid.pos(cell));
        let (mut kept, unused): (Vec<Pos>, Vec<Pos>) = free
            .take_while(|_| !graph.stop.is_set_after_step())
            .filter(|&at| laid.get(at).pipe().is_some())
            .partition(|&at| self.is_kept(at) && planned.wetted_on(at).is_some());
        for at in unused {
            kept.push(at);
            match self.attempt(&kept) {
                Finding::Found(plan) => self.plan = plan,
                Finding::Impossible(_) | Finding::Undecided if !graph.stop.is_set() => {
                    kept.truncate(kept.len() - 1)
                }
                _ => return,
            }
        }
    }

    fn is_kept(&self, at: Pos) -> bool {
        self.plan.board().get(at) == self.laid.get(at)
    }

    /// The wet pipes before the first that the plan changes.
    fn kept_stretch(&self) -> &[Pos] {
        &self.wet[..self.wet.iter().take_while(|&&at| self.is_kept(at)).count()]
    }

    fn attempt(&mut self, kept: &[Pos]) -> Finding {
        let [all_runs, necks] = &mut self.searches;
        let take_turn = |search: &mut Search| {
            search.take_turn(self.score, (self.laid, kept), Some(&self.plan), 2 * TURN)
        };
        match take_turn(all_runs) {
            Finding::Undecided => match take_turn(necks) {
                Finding::Found(plan) => Finding::Found(plan),
                _ => Finding::Undecided,
            },
            finding => finding,
        }
    }
}
