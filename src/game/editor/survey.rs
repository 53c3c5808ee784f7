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
    /// Each part has until the test that `timer` gives for it says to stop, and is then reported.
    pub fn of<S: Fn() -> bool>(
        level: &Level,
        own: &Solution,
        timer: impl Fn(&'static str) -> S,
        report: impl Fn(&Survey),
    ) -> Survey {
        let census = solver::census(level, own, MOST_SOLUTIONS, &timer("counting solutions"));
        let (decoys, is_limited) = (Decoys::default(), !level.limits.is_free());
        let mut survey = Survey { census, decoys, without_crosses: None, grade: None, is_limited };
        report(&survey);
        let (polls, is_late) = (DECOY_POLLS / level.board.codes().len(), timer("counting decoys"));
        let stop = solver::after_polls(polls, &is_late);
        survey.decoys = Decoys::of(&level.board, own.board(), MOST_DECOYS, &stop);
        // A repair or a turn puzzle comes with its crosses.
        if !is_limited {
            let mut plain =
                Level { solution: Some(own.board().clone()), start: None, ..level.clone() };
            plain.stock[PipeKind::Cross] = Some(0);
            let stop = timer("trying without crosses");
            survey.without_crosses = Some(solver::solve(&plain, &stop, &mut |_| {}));
        }
        report(&survey);
        if survey.census.solutions.len() == 1 && level.board.open_cells() <= reasoner::MOST_CELLS {
            survey.grade = argue(level, own, 1.0, &timer("reasoning")).grade();
            survey.census.is_complete |= survey.grade.is_some();
        }
        survey
    }

    fn own(&self) -> &Solution {
        &self.census.solutions[0]
    }

    /// Its findings so far, a few words each.
    pub fn summary(&self) -> Vec<String> {
        let count = |count, noun, is_all| {
            if is_all { "" } else { "at least " }.to_owned() + &counted(count, noun)
        };
        let plain = self.without_crosses.as_ref().map(|plain| {
            match (plain.best.as_ref().map(Solution::score), plain.proven) {
                (Some(score), true) => format!("par {score} without crosses"),
                (Some(score), false) => format!("{score}+ without crosses"),
                (None, true) => "no route without crosses".to_owned(),
                (None, false) => "unknown without crosses".to_owned(),
            }
        });
        let solutions = count(self.census.solutions.len(), "solution", self.census.is_complete);
        let Decoys { found, is_complete } = &self.decoys;
        let decoys =
            (*is_complete || !found.is_empty()).then(|| count(found.len(), "decoy", *is_complete));
        let grade = self.grade.map(|grade| format!("grade {grade}"));
        [Some(solutions), decoys, plain, grade].into_iter().flatten().collect()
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
