//! Finds the best delivered board of a level, and advises a player on the way to it.

mod hint;
mod model;
mod sat;
mod site;
#[cfg(test)]
mod tests;
mod ticks;
mod track;

pub use hint::{Hint, Reason, hint};
use model::Model;
use sat::Verdict;
use site::Site;
pub use track::{Track, assess};

use crate::rules::{Level, Solution};

/// What is known of a level's par. It has no route if this is `proven` and there is no `best`.
#[derive(Clone, Debug)]
pub struct Answer {
    pub best: Option<Solution>,
    /// No delivered run scores more.
    pub bound: usize,
    pub proven: bool,
}

/// Searches until par is proven or `stop` says so, calling `progress` whenever the answer improves.
pub fn solve(level: &Level, stop: &dyn Fn() -> bool, progress: &mut dyn FnMut(&Answer)) -> Answer {
    let mut answer =
        Answer { best: level.verified_solution(), bound: level.board.open_cells(), proven: false };
    let Some(site) = Site::new(level, stop) else { return answer };
    if !site.reaches_outlet() {
        return Answer { best: None, bound: 0, proven: true };
    }
    answer.bound = site.bound();
    if site.cells.len() > model::MAX_CELLS {
        return answer;
    }
    let mut model = Model::new(&site, 0);
    loop {
        let wanted = answer.best.as_ref().map_or(0, |best| best.score() + 1);
        let better = model.scores(wanted);
        model.sat.require([better, (wanted > answer.bound).into()]);
        model.sat.require([(wanted <= answer.bound).into()]);
        match model.solve(&[], u64::MAX, stop) {
            Verdict::Possible => answer.best = model.solution(&level.board),
            Verdict::Impossible(_) => {
                (answer.bound, answer.proven) = (wanted.saturating_sub(1), true)
            }
            Verdict::Unknown => return answer,
        }
        progress(&answer);
        if answer.proven {
            return answer;
        }
    }
}
