//! The annealer on a second core. It works in step with the caller, so the answer never depends on
//! which of them is faster.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread::{self, Scope};

use super::Annealer;
use crate::rules::{Level, Solution};
use crate::solver::graph::LevelGraph;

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
