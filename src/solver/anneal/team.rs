//! Who anneals, and from where. The second core works in step with the caller, so the answer never
//! depends on which is faster.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread::{self, Scope};

use super::Annealer;
use crate::rules::{Level, Solution};
use crate::solver::graph::LevelGraph;

/// The effort of annealing that takes about as long as one of the SAT solver's.
const PACE: u64 = 150;
/// With more reachable cells, the first core gives two thirds of its time to annealing.
const LARGE: usize = 150;
/// For each cell, the moves before the first fresh start. Each later one waits half as long again.
const FIRST_PATIENCE: u64 = 3000;

pub struct Team<'a> {
    helper: Option<Helper>,
    explorer: Option<Explorer<'a>>,
}

impl<'a> Team<'a> {
    /// Fresh starts are from `first`. `None` if the level can't be annealed.
    pub fn new<'scope>(
        graph: &'a LevelGraph<'a>,
        first: &Solution,
        scope: &'scope Scope<'scope, '_>,
    ) -> Option<Team<'a>>
    where
        'a: 'scope,
    {
        let annealer = Annealer::new(graph, 1)?;
        let explorer = (graph.cells.len() > LARGE).then(|| Explorer {
            annealer,
            first: first.clone(),
            next_start: 0,
            patience: FIRST_PATIENCE * graph.cells.len() as u64,
        });
        Some(Team { helper: Helper::start(graph.level, scope), explorer })
    }

    /// Gives the best board found that may beat `best`. The helper goes on meanwhile, for as long
    /// as it takes the caller to spend `effort` on the SAT solver and come back.
    pub fn take_turn(&mut self, best: &Solution, effort: u64) -> Option<Solution> {
        let own_effort = if self.explorer.is_some() { 2 * PACE * effort } else { 0 };
        let helped = self
            .helper
            .as_mut()
            .and_then(|helper| helper.swap_turn(best, PACE * effort + own_effort));
        let explored = self.explorer.as_mut().and_then(|own| own.take_turn(best, own_effort));
        helped.into_iter().chain(explored).max_by_key(Solution::score)
    }
}

struct Explorer<'a> {
    annealer: Annealer<'a>,
    first: Solution,
    /// In moves tried.
    next_start: u64,
    patience: u64,
}

impl Explorer<'_> {
    fn take_turn(&mut self, best: &Solution, effort: u64) -> Option<Solution> {
        if self.annealer.moves_tried >= self.next_start {
            self.annealer.start_from(&self.first);
            self.next_start = self.annealer.moves_tried + self.patience;
            self.patience += self.patience / 2;
        }
        self.annealer.beat(best.score(), effort)
    }
}

pub struct Helper {
    turns: Sender<(Solution, u64)>,
    findings: Receiver<Option<Solution>>,
    is_in_turn: bool,
    is_dismissed: Arc<AtomicBool>,
}

impl Helper {
    /// `None` if no thread can be had.
    pub fn start<'scope>(level: &'scope Level, scope: &'scope Scope<'scope, '_>) -> Option<Helper> {
        let ((turns, asked), (found, findings)) = (mpsc::channel(), mpsc::channel());
        let helper = Helper { turns, findings, is_in_turn: false, is_dismissed: Arc::default() };
        let is_dismissed = Arc::clone(&helper.is_dismissed);
        let work = move || {
            let stop = || is_dismissed.load(Ordering::Relaxed);
            let graph = LevelGraph::new(level, &stop)?;
            let mut annealer = Annealer::new(&graph, 0)?;
            asked.iter().try_for_each(|(best, effort): (Solution, u64)| {
                if Some(best.score()) > annealer.score {
                    annealer.start_from(&best);
                }
                found.send(annealer.beat(best.score(), effort)).ok()
            })
        };
        thread::Builder::new().spawn_scoped(scope, work).ok().map(|_| helper)
    }

    /// Starts a turn from `best`, and gives what the turn before has found.
    pub fn swap_turn(&mut self, best: &Solution, effort: u64) -> Option<Solution> {
        self.turns.send((best.clone(), effort)).ok()?;
        std::mem::replace(&mut self.is_in_turn, true).then(|| self.findings.recv().ok()?)?
    }
}

impl Drop for Helper {
    fn drop(&mut self) {
        self.is_dismissed.store(true, Ordering::Relaxed);
    }
}
