//! How much reasoning a generated puzzle takes, by a list of techniques that never changes.
//!
//! It is given only levels that have a solution which wets every open cell, so it never meets a
//! contradiction. It says nothing, and hints owe nothing to it.

mod counts;
mod known;
mod regions;
mod timing;
mod trace;

use self::known::Known;
pub use self::trace::{Deduction, Stretch, Trace};
use super::Difficulty::{self, Easy, Hard, Medium};
use crate::rules::{Level, Pipe, Pos, Shapes};

/// Cells, each with the shapes that it is left with.
type Findings = Vec<(usize, Shapes)>;
type Technique = fn(&Known) -> Findings;

/// In the order that they are tried, once no cell settles a side by itself.
const TECHNIQUES: [(Difficulty, Technique); 8] = [
    (Easy, counts::nothing_is_dry),
    (Easy, counts::crosses_are_placed),
    (Easy, counts::no_cross_no_leak),
    (Easy, regions::closed_pieces),
    (Medium, counts::loose_ends),
    (Medium, regions::only_doors),
    (Medium, counts::checkerboard),
    (Hard, timing::ticks),
];

#[derive(Clone)]
pub struct Grader(Known);

impl Grader {
    pub fn new(level: &Level) -> Grader {
        Grader(Known::new(level))
    }

    /// Goes as far as the techniques up to `hardest` can. Says how often it needed one of that very
    /// grade.
    pub fn run(&mut self, hardest: Difficulty) -> usize {
        let (known, mut depth) = (&mut self.0, 0);
        loop {
            known.settle_sides();
            let mut allowed =
                TECHNIQUES.iter().filter(|(grade, _)| *grade <= hardest && !known.is_complete());
            let found = allowed.find_map(|(grade, technique)| {
                let mut findings = technique(known);
                findings.retain(|&(cell, to)| !known.shapes[cell].must_be(to));
                (!findings.is_empty()).then_some((*grade, findings))
            });
            let Some((grade, findings)) = found else { return depth };
            depth += usize::from(grade == hardest);
            findings.into_iter().for_each(|(cell, to)| known.narrow(cell, to));
        }
    }

    pub fn take_as_given(&mut self, at: Pos, pipe: Pipe) {
        self.0.narrow(self.0.board.index(at), Shapes::opening(pipe.openings()));
    }

    pub fn is_complete(&self) -> bool {
        self.0.is_complete()
    }

    pub fn undecided_sides(&self, at: Pos) -> u32 {
        self.0.undecided[self.0.board.index(at)].count_ones()
    }
}

/// How often the techniques of `grade` itself are needed. `None` if they don't finish the level.
pub fn depth(level: &Level, grade: Difficulty) -> Option<usize> {
    let mut grader = Grader::new(level);
    Some(grader.run(grade)).filter(|_| grader.is_complete())
}

/// As [`depth`], and `None` too if the techniques of the grade below finish it.
pub fn own_depth(level: &Level, grade: Difficulty) -> Option<usize> {
    let below = Difficulty::ALL.into_iter().rfind(|&below| below < grade);
    depth(level, grade).filter(|_| below.is_none_or(|below| depth(level, below).is_none()))
}
