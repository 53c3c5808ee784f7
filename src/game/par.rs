//! What is known of a level's par, as its file, the solver and the player's best run add to it.

use super::Puzzle;
use crate::rules::{Board, Level, Solution, stars};
use crate::solver::SearchResult;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Par {
    Unknown,
    BestKnown(usize),
    /// A file says so, and no run or search has reached it.
    Claimed(usize),
    Proven(usize),
    NoRoute,
}

impl Par {
    /// Par as it stands before any search, with what was known when `saved` was.
    pub fn of(puzzle: &Puzzle, saved: Option<&Best>) -> Par {
        Evidence::new(puzzle, saved).par()
    }

    /// The score that three stars ask for.
    pub fn score(self) -> Option<usize> {
        match self {
            Par::BestKnown(score) | Par::Claimed(score) | Par::Proven(score) => Some(score),
            Par::Unknown | Par::NoRoute => None,
        }
    }

    pub fn proven(self) -> Option<usize> {
        if let Par::Proven(score) = self { Some(score) } else { None }
    }

    /// What a file or a code of the level says: a claim is passed on until it is disproved.
    pub fn stated(self) -> Option<usize> {
        if let Par::Claimed(score) = self { Some(score) } else { self.proven() }
    }

    /// The stars that a delivery of `score` earns.
    pub fn stars(self, score: usize) -> u8 {
        stars(score, self.score().unwrap_or(score))
    }
}

#[derive(Clone, Copy, Debug, Default)]
struct Evidence {
    /// The level file's word, which holds until something disproves it.
    claimed: Option<usize>,
    /// What par was taken for when the player's best was saved, which may have been a claim.
    remembered: Option<usize>,
    /// The score of the best run that is known.
    reached: Option<usize>,
    /// What the solver proved when the player's best was saved.
    confirmed: Option<usize>,
    /// No delivered run scores more.
    bound: usize,
    no_route: bool,
}

impl Evidence {
    fn new(puzzle: &Puzzle, saved: Option<&Best>) -> Evidence {
        let proven = saved.filter(|best| best.par_is_proven).map(|best| best.par);
        let given = puzzle.best_given.as_ref().map(Solution::score);
        Evidence {
            claimed: puzzle.level.par,
            remembered: saved.map(|best| best.par),
            reached: given.max(saved.map(|best| best.score)),
            confirmed: proven,
            bound: proven.unwrap_or_else(|| puzzle.level.board.open_cells()),
            no_route: false,
        }
    }

    fn par(self) -> Par {
        let least = self.reached.max(self.remembered.filter(|&par| par <= self.bound));
        let claimed = self.claimed.filter(|&par| least <= Some(par) && par <= self.bound);
        match (claimed, least) {
            _ if self.no_route => Par::NoRoute,
            (Some(par), _) if self.reached.max(self.confirmed) < Some(par) => Par::Claimed(par),
            (Some(par), _) => Par::Proven(par),
            (None, Some(least)) if least >= self.bound => Par::Proven(least),
            (None, Some(least)) => Par::BestKnown(least),
            (None, None) => Par::Unknown,
        }
    }
}

/// The score to reach, and the best board known.
#[derive(Clone, Debug)]
pub struct KnownPar {
    evidence: Evidence,
    best: Option<Solution>,
}

impl KnownPar {
    pub fn new(puzzle: &Puzzle, saved: Option<&Best>) -> KnownPar {
        KnownPar { evidence: Evidence::new(puzzle, saved), best: puzzle.best_given.clone() }
    }

    /// For a level that is being edited, of which only its own solution has been run.
    pub fn claimed_by(level: &Level) -> KnownPar {
        let (claimed, bound) = (level.par, level.board.open_cells());
        let own = level.verified_solution().map(|solution| solution.score());
        let reached = own.filter(|_| own == claimed);
        KnownPar {
            evidence: Evidence { claimed, reached, bound, ..Evidence::default() },
            best: None,
        }
    }

    /// Takes the level's par as proven, as the tests prove those that are built in.
    pub(super) fn trust_claim(&mut self) {
        self.evidence.bound = self.evidence.claimed.unwrap_or(self.evidence.bound);
    }

    pub fn best(&self) -> Option<&Solution> {
        self.best.as_ref()
    }

    pub fn par(&self) -> Par {
        self.evidence.par()
    }

    /// Whether a search could add nothing.
    pub fn is_settled(&self) -> bool {
        self.evidence.no_route || self.best().map(Solution::score) >= Some(self.evidence.bound)
    }

    /// Keeps `found` if it is the best so far.
    pub fn offer(&mut self, found: Solution) {
        self.evidence.reached = self.evidence.reached.max(Some(found.score()));
        if self.best().is_none_or(|best| found.score() > best.score()) {
            self.best = Some(found);
        }
    }

    pub fn learn(&mut self, result: SearchResult) {
        self.evidence.bound = self.evidence.bound.min(result.bound);
        match result.best {
            Some(found) => self.offer(found),
            None => self.evidence.no_route = result.proven,
        }
    }

    /// The level to search, if that could tell more, with the best run that is known as its
    /// solution. `head_start` is a board that may deliver.
    pub fn to_search(&self, level: &Level, head_start: Option<&Board>) -> Option<Level> {
        (!self.is_settled()).then_some(())?;
        // The level's own is last, so that it wins a tie.
        let boards = [head_start, self.best().map(Solution::board), level.solution.as_ref()];
        let runs = boards.into_iter().flatten().filter_map(|board| level.verify(board.clone()));
        let solution = runs.max_by_key(Solution::score).map(|best| best.board().clone());
        Some(Level { solution, ..level.clone() })
    }
}

/// Why the par that `level` claims is wrong, if a search has shown that it is.
pub fn wrong_par(level: &Level, result: &SearchResult) -> Option<String> {
    let (claimed, found) = (level.par?, result.best.as_ref().map(Solution::score));
    let truth = match found {
        Some(par) if result.proven && par != claimed => format!("it is {par}"),
        Some(best) if best > claimed => format!("a run scores {best}"),
        None if result.proven => "there is no route".to_owned(),
        _ if result.bound < claimed => format!("no run scores more than {}", result.bound),
        _ => return None,
    };
    Some(format!("the file's par of {claimed} is wrong: {truth}"))
}

/// Says so if a search has neither reached nor disproved the par that `level` claims.
pub fn unconfirmed_par(level: &Level, result: &SearchResult) -> Option<String> {
    let found = result.best.as_ref().map(Solution::score);
    let par = level.par.filter(|&par| found < Some(par) && wrong_par(level, result).is_none())?;
    Some(format!("the file's par of {par} is unconfirmed"))
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Best {
    pub score: usize,
    /// Par as far as it was known, so that a list of levels needs no search.
    pub par: usize,
    /// By the solver, and not on the word of the level's file.
    pub par_is_proven: bool,
    pub helped: bool,
    pub board: Board,
}

impl Best {
    /// The better of two runs, with the better knowledge of par. At the same score, a run without
    /// help is better.
    pub fn merged_with(&self, earlier: &Best) -> Best {
        let rank = |best: &Best| (best.score, !best.helped);
        let better = if rank(self) > rank(earlier) { self } else { earlier };
        let (par_is_proven, par) =
            (self.par_is_proven, self.par).max((earlier.par_is_proven, earlier.par));
        Best { par, par_is_proven, ..better.clone() }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::testing::board;

    fn level(par: Option<usize>) -> Level {
        Level { par, ..Level::new("", board("> . W / . . .")) }
    }

    #[test]
    fn par_is_best_known_until_the_bound_meets_it() {
        let mut known = KnownPar::claimed_by(&level(None));
        assert_eq!(known.par(), Par::Unknown);
        known.offer(level(None).verify(board("> ─ W / . . .")).unwrap());
        assert_eq!(known.par(), Par::BestKnown(1));
        known.learn(SearchResult { best: known.best().cloned(), bound: 1, proven: true });
        assert_eq!(known.par(), Par::Proven(1));
    }

    #[test]
    fn a_files_par_gives_way_to_a_better_run() {
        let mut known = KnownPar::claimed_by(&level(Some(1)));
        assert!(known.par() == Par::Claimed(1) && !known.is_settled());
        known.offer(level(None).verify(board("> ┼ W / . │ .")).unwrap());
        assert_eq!(known.par(), Par::BestKnown(2));
    }
}
