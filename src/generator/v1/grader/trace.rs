//! The way that the grader takes through a finished puzzle. No generator depends on it.

use super::{Findings, Known, Technique, counts, regions, timing};
use crate::rules::{Level, Shapes};

/// A level's caption says as much as these do, so nobody is stuck for want of them.
const GIVEN: [Technique; 3] =
    [counts::nothing_is_dry, counts::crosses_are_placed, counts::no_cross_no_leak];

/// The grader's other techniques, the simplest first, with its timing taken apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Deduction {
    ClosedPiece,
    LooseEnds,
    OnlyDoor,
    Checkerboard,
    TooEarly,
    CountingBack,
    EqualArms,
}

impl Deduction {
    pub const ALL: [Deduction; 7] = {
        use Deduction::*;
        [ClosedPiece, LooseEnds, OnlyDoor, Checkerboard, TooEarly, CountingBack, EqualArms]
    };

    fn findings(self, known: &Known) -> Findings {
        let timed = |part: usize| std::mem::take(&mut timing::arguments(known)[part]);
        match self {
            Deduction::ClosedPiece => regions::closed_pieces(known),
            Deduction::LooseEnds => counts::loose_ends(known),
            Deduction::OnlyDoor => regions::only_doors(known),
            Deduction::Checkerboard => counts::checkerboard(known),
            Deduction::TooEarly => timed(0),
            Deduction::CountingBack => timed(1),
            Deduction::EqualArms => timed(2),
        }
    }
}

/// From one place where a solver is stuck to the next.
#[derive(Clone, Debug, Default)]
pub struct Stretch {
    /// The hardest that it takes to get going. The opening may take none.
    pub deduction: Option<Deduction>,
    /// How many sides are then plain at once, time after time.
    pub waves: Vec<usize>,
}

impl Stretch {
    pub fn sides(&self) -> usize {
        self.waves.iter().sum()
    }
}

#[derive(Clone, Debug, Default)]
pub struct Trace {
    /// What the level can't be done without, where a simpler deduction is preferred to a harder.
    pub needs: Vec<Deduction>,
    pub stretches: Vec<Stretch>,
    /// How many of the solution's leaks are still to be found when a solver is first stuck.
    pub hidden_leaks: usize,
}

impl Trace {
    /// `None` if the grader can't finish the level, as it can every logic and turn puzzle.
    pub fn of(level: &Level) -> Option<Trace> {
        let mut needs = Deduction::ALL.to_vec();
        for spared in Deduction::ALL.into_iter().rev() {
            let fewer: Vec<_> = needs.iter().copied().filter(|&kept| kept != spared).collect();
            if Trace::by(&fewer, level).is_some() {
                needs = fewer;
            }
        }
        // Nobody goes the long way round the simplest ones.
        let is_used = |next: &Deduction| *next <= Deduction::LooseEnds || needs.contains(next);
        let used: Vec<_> = Deduction::ALL.into_iter().filter(is_used).collect();
        Trace::by(&used, level).map(|trace| Trace { needs, ..trace })
    }

    fn by(allowed: &[Deduction], level: &Level) -> Option<Trace> {
        let (mut known, mut stretches) = (Known::new(level), Vec::new());
        let (mut stretch, mut plain_leaks) = (Stretch::default(), None);
        let leaks = |known: &Known| known.must_be(Shapes::LOOSE).count();
        while !known.is_complete() {
            for given in GIVEN {
                narrow(given(&known), &mut known);
            }
            let sides = known.settle_once();
            if sides > 0 {
                stretch.waves.push(sides);
                continue;
            }
            plain_leaks.get_or_insert_with(|| leaks(&known));
            if !stretch.waves.is_empty() {
                stretches.push(std::mem::take(&mut stretch));
            }
            let used = allowed.iter().find(|next| narrow(next.findings(&known), &mut known))?;
            stretch.deduction = stretch.deduction.max(Some(*used));
        }
        stretches.push(stretch);
        let hidden_leaks = plain_leaks.map_or(0, |plain| leaks(&known) - plain);
        Some(Trace { needs: allowed.to_vec(), stretches, hidden_leaks })
    }

    /// How often a solver is stuck until they find a deduction.
    pub fn stops(&self) -> usize {
        self.stretches.iter().filter(|stretch| stretch.deduction.is_some()).count()
    }
}

/// Says whether any of the findings was news.
fn narrow(findings: Findings, known: &mut Known) -> bool {
    let is_news = findings.iter().any(|&(cell, to)| !known.shapes[cell].must_be(to));
    findings.into_iter().for_each(|(cell, to)| known.narrow(cell, to));
    is_news
}
