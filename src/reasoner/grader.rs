//! How far the techniques get with nothing supposed or chosen, and nothing told.

use super::Technique;
use super::facts::{Fact, Facts};
use super::suppose::saturated_by;
use super::techniques::Finder;
use crate::rules::{Level, Pipe, Pos, Shapes};

#[derive(Clone)]
pub struct Grader {
    facts: Facts,
    finders: &'static [Finder],
}

impl Grader {
    /// All that follows by the techniques up to `hardest`.
    pub fn new(level: &Level, par: usize, hardest: Technique, stop: &dyn Fn() -> bool) -> Grader {
        let known = Finder::SIMPLEST_FIRST.partition_point(|finder| finder.technique() <= hardest);
        let finders = &Finder::SIMPLEST_FIRST[..known];
        Grader { facts: saturated_by(finders, Facts::new(level, par, &level.board), stop), finders }
    }

    pub fn given(&self, at: Pos, pipe: Pipe) -> Grader {
        let fact = Fact::Is(self.facts.grid.board.index(at), Shapes::opening(pipe.openings()));
        Grader { facts: saturated_by(self.finders, self.facts.with([fact]), &|| false), ..*self }
    }

    /// With none left, there is one way to score par.
    pub fn unknown_sides(&self) -> u32 {
        self.facts.openness().0
    }

    pub fn is_settled(&self, at: Pos) -> bool {
        self.facts.undecided(self.facts.grid.board.index(at)) == 0
    }
}

/// The techniques that get further in a level than all the simpler ones do, the simplest first.
pub fn ideas(level: &Level, par: usize) -> Vec<Technique> {
    let (mut facts, mut ideas) = (Facts::new(level, par, &level.board), Vec::new());
    for (place, finder) in Finder::SIMPLEST_FIRST.iter().enumerate() {
        let sides = facts.openness().0;
        facts = saturated_by(&Finder::SIMPLEST_FIRST[..=place], facts, &|| false);
        ideas.extend((facts.openness().0 < sides).then(|| finder.technique()));
    }
    ideas
}
