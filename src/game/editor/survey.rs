//! What a level's author wants to know once par is proven: whether the idea holds.

use std::collections::BTreeSet;

use crate::game::argue;
use crate::reasoner::{self, Grade};
use crate::rules::{Board, Cell, Decoys, Flow, Level, Pipe, PipeKind, Pos, Solution};
use crate::solver::{self, Census, SearchResult};
use crate::words::counted;

const MOST_SOLUTIONS: usize = 100;
const MOST_DECOYS: usize = 50;
/// In cells looked at: about a second.
const DECOY_POLLS: usize = 100_000_000;

/// Each part is found by a call of its own, which can be given its own time.
#[derive(Clone, Debug)]
pub struct Survey {
    /// The author's own solution comes first.
    pub census: Census,
    pub decoys: Decoys,
    pub without_crosses: Option<SearchResult>,
    /// `None` unless the reasoner finishes without a choice.
    pub grade: Option<Grade>,
    /// Under limits, fixing a pipe would change what the others cost, so no clue is offered.
    is_limited: bool,
}

/// A pipe of the author's solution that would rule out others if it were fixed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Clue {
    pub at: Pos,
    pub pipe: Pipe,
    /// How many of the other solutions that are listed would still hold.
    pub others_left: usize,
}

impl Survey {
    pub fn count(level: &Level, own: &Solution, stop: &dyn Fn() -> bool) -> Survey {
        Survey {
            census: solver::census(level, own, MOST_SOLUTIONS, stop),
            decoys: Decoys::default(),
            without_crosses: None,
            grade: None,
            is_limited: !level.limits.is_free(),
        }
    }

    pub fn count_decoys(&mut self, level: &Level, stop: &dyn Fn() -> bool) {
        self.decoys = Decoys::of(
            &level.board,
            self.own().board(),
            MOST_DECOYS,
            &solver::after_polls(DECOY_POLLS / level.board.codes().len(), stop),
        );
    }

    /// A repair or a turn puzzle comes with its crosses, so it is not tried.
    pub fn try_without_crosses(&mut self, level: &Level, stop: &dyn Fn() -> bool) {
        if !level.limits.is_free() {
            return;
        }
        let mut level =
            Level { solution: Some(self.own().board().clone()), start: None, ..level.clone() };
        level.stock[PipeKind::Cross] = Some(0);
        self.without_crosses = Some(solver::solve(&level, stop, &mut |_| {}));
    }

    pub fn reason(&mut self, level: &Level, stop: &dyn Fn() -> bool) {
        if self.census.solutions.len() == 1 && level.board.open_cells() <= reasoner::MOST_CELLS {
            self.grade = argue(level, self.own(), 1.0, stop).grade();
            self.census.is_complete |= self.grade.is_some();
        }
    }

    pub fn own(&self) -> &Solution {
        &self.census.solutions[0]
    }

    /// Its findings so far, a few words each.
    pub fn summary(&self) -> Vec<String> {
        let at_least = if self.census.is_complete { "" } else { "at least " };
        let plain = self.without_crosses.as_ref().map(|plain| {
            match (plain.best.as_ref().map(Solution::score), plain.proven) {
                (Some(score), true) => format!("par {score} without crosses"),
                (Some(score), false) => format!("{score}+ without crosses"),
                (None, true) => "no route without crosses".to_owned(),
                (None, false) => "unknown without crosses".to_owned(),
            }
        });
        let solutions = format!("{at_least}{}", counted(self.census.solutions.len(), "solution"));
        let decoys = match (self.decoys.found.len(), self.decoys.is_complete) {
            (0, false) => None,
            (count, is_all) => Some(format!(
                "{}{}",
                if is_all { "" } else { "at least " },
                counted(count, "decoy")
            )),
        };
        [Some(solutions), decoys, plain, self.grade.map(|grade| format!("grade {grade}"))]
            .into_iter()
            .flatten()
            .collect()
    }

    /// The cells at which one of the solutions is not the author's.
    pub fn differences(&self, other: &Solution) -> BTreeSet<Pos> {
        let one_way = |from: &Solution, to| solver::differences(from.board(), to);
        one_way(self.own(), other).into_iter().chain(one_way(other, self.own())).collect()
    }

    /// The clue that leaves the fewest other solutions, if any rules one out.
    pub fn best_clue(&self) -> Option<Clue> {
        const MOST_TRIED: usize = 200;
        let (own, others) = self.census.solutions.split_first().filter(|_| !self.is_limited)?;
        let disputed: BTreeSet<Pos> =
            others.iter().flat_map(|other| solver::differences(other.board(), own)).collect();
        let clues = disputed.into_iter().take(MOST_TRIED).filter_map(|at| {
            let pipe = own.board().get(at).pipe()?;
            let survives = |other: &&Solution| {
                let mut board: Board = other.board().clone();
                board.set(at, Cell::Pipe(pipe));
                let flow = Flow::run(&board);
                flow.delivered() && flow.score() >= own.score()
            };
            Some(Clue { at, pipe, others_left: others.iter().filter(survives).count() })
        });
        // A fixed cross would give the idea away.
        clues
            .filter(|clue| clue.others_left < others.len())
            .min_by_key(|clue| (clue.others_left, clue.pipe == Pipe::Cross))
    }
}
