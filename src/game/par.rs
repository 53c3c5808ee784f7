//! What is known of a level's par, as the solver and the player add to it.

use crate::rules::{Level, Solution};
use crate::solver::SearchResult;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Par {
    Unknown,
    BestKnown(usize),
    Proven(usize),
    NoRoute,
}

impl Par {
    /// The score that three stars ask for.
    pub fn score(self) -> Option<usize> {
        match self {
            Par::BestKnown(score) | Par::Proven(score) => Some(score),
            Par::Unknown | Par::NoRoute => None,
        }
    }
}

/// The score to reach, and the best board known.
#[derive(Clone, Debug)]
pub struct KnownPar {
    /// The level file's word, which holds until something disproves it.
    claimed: Option<usize>,
    /// No delivered run scores more.
    bound: usize,
    no_route: bool,
    best: Option<Solution>,
}

impl KnownPar {
    pub fn new(level: &Level) -> KnownPar {
        let (bound, best) = (level.board.open_cells(), level.verified_solution());
        KnownPar { claimed: level.par, bound, no_route: false, best }
    }

    pub fn best(&self) -> Option<&Solution> {
        self.best.as_ref()
    }

    pub fn par(&self) -> Par {
        let best = self.best().map(Solution::score);
        let claimed = self.claimed.filter(|&par| best <= Some(par) && par <= self.bound);
        match (claimed, best) {
            _ if self.no_route => Par::NoRoute,
            (Some(par), _) => Par::Proven(par),
            (None, Some(best)) if best >= self.bound => Par::Proven(best),
            (None, Some(best)) => Par::BestKnown(best),
            (None, None) => Par::Unknown,
        }
    }

    /// `level` with the best board as its solution, and with a par only if that is proven.
    pub fn applied_to(&self, level: &Level) -> Level {
        let par = if let Par::Proven(par) = self.par() { Some(par) } else { None };
        Level { par, solution: self.best().map(|best| best.board().clone()), ..level.clone() }
    }

    /// Whether a search could add nothing.
    pub fn is_settled(&self) -> bool {
        self.no_route || self.best().is_some_and(|best| self.par() == Par::Proven(best.score()))
    }

    /// Keeps `found` if it is the best so far.
    pub fn offer(&mut self, found: Solution) {
        if self.best().is_none_or(|best| found.score() > best.score()) {
            self.best = Some(found);
        }
    }

    pub fn learn(&mut self, result: SearchResult) {
        self.bound = self.bound.min(result.bound);
        match result.best {
            Some(found) => self.offer(found),
            None => self.no_route = result.proven,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::testing::board;

    #[test]
    fn par_is_best_known_until_the_bound_meets_it() {
        let level = Level::new("", board("> . W / . . ."));
        let mut known_par = KnownPar::new(&level);
        assert_eq!(known_par.par(), Par::Unknown);
        known_par.offer(level.verify(board("> ─ W / . . .")).unwrap());
        assert_eq!(known_par.par(), Par::BestKnown(1));
        known_par.learn(SearchResult { best: known_par.best().cloned(), bound: 1, proven: true });
        assert_eq!(known_par.par(), Par::Proven(1));
    }

    #[test]
    fn a_files_par_gives_way_to_a_better_run() {
        let level = Level { par: Some(1), ..Level::new("", board("> . W / . . .")) };
        let mut known_par = KnownPar::new(&level);
        assert!(known_par.par() == Par::Proven(1) && !known_par.is_settled());
        known_par.offer(level.verify(board("> ┼ W / . │ .")).unwrap());
        assert_eq!(known_par.par(), Par::BestKnown(2));
    }
}
