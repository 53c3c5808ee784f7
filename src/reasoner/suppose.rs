//! Suppose one thing, and see whether a short chain of plain steps breaks it.

use super::facts::{Fact, Facts};
use super::reason::{Flaw, Force, Reason};
use super::techniques::Finder;
use super::trail::{Entry, Move, Reach, Trail, retell};
use super::{Allowance, Technique};
use crate::rules::{Cell, Shapes};

/// A longer chain is not one that a person would follow.
pub const MOST_STEPS: usize = 6;
/// Each supposition costs a look at the whole board, and there are several for every cell.
const MOST_CELLS: usize = 400;

/// A supposition that breaks, and the facts that lead there.
#[derive(Clone, Debug)]
pub struct Refutation {
    pub supposed: Fact,
    entries: Vec<Entry>,
    /// What sees the flaw.
    finder: Finder,
    pub steps: usize,
    /// It has a name of its own if one count of the ticks breaks it.
    pub technique: Technique,
}

impl Refutation {
    /// The same supposition from other facts, and no deeper.
    pub fn again(&self, facts: &Facts) -> Option<Refutation> {
        let same = || self.chain(facts).map(|_| self.clone());
        let anew = |depth: Depth| depth.follow(self.supposed, facts)?.shortened(facts);
        same()
            .or_else(|| anew(Depth::Glance))
            .or_else(|| (self.technique == Technique::Suppose).then(|| anew(Depth::Chain))?)
    }

    /// The moves from the supposition to the flaw, if they are few enough, given only `facts`.
    pub fn chain(&self, facts: &Facts) -> Option<(Vec<Move>, Flaw)> {
        let mut facts = facts.with([self.supposed]);
        let moves = retell(&mut facts, &self.entries, Reach::Needed)?;
        let flaw = self.finder.find(&facts).err()?;
        (length(&moves, flaw) <= MOST_STEPS).then_some((moves, flaw))
    }
}

/// A cell that no pipe fits is seen in the move that leaves it so. Any other flaw is a step.
fn length(moves: &[Move], flaw: Flaw) -> usize {
    (moves.len() + usize::from(!matches!(flaw, Flaw::NoPipeFits(_)))).max(1)
}

/// How far a supposition is followed.
#[derive(Clone, Copy, PartialEq)]
pub enum Depth {
    /// It is drawn in, and the ticks are counted once.
    Glance,
    Chain,
}

/// A supposition that has broken, with all that was found on the way.
struct Trial {
    supposed: Fact,
    depth: Depth,
    trail: Trail,
    finder: Finder,
}

impl Depth {
    fn follow(self, supposed: Fact, facts: &Facts) -> Option<Trial> {
        let (trail, finder) = match self {
            Depth::Glance => glance(supposed, facts)?,
            Depth::Chain => rounds(supposed, facts)?,
        };
        Some(Trial { supposed, depth: self, trail, finder })
    }
}

impl Trial {
    /// With only the steps that lead to the flaw, if those are few enough.
    fn shortened(&self, facts: &Facts) -> Option<Refutation> {
        let Trial { supposed, finder, .. } = *self;
        let entries = self.trail.needed_for(&|facts| finder.find(facts).is_err(), MOST_STEPS)?;
        let technique = match supposed {
            _ if self.depth == Depth::Chain => Technique::Suppose,
            Fact::Is(_, Shapes::LOOSE) => Technique::LastInLine,
            _ => Technique::ShortCut,
        };
        let unmeasured = Refutation { supposed, entries, finder, steps: 0, technique };
        let (moves, flaw) = unmeasured.chain(facts)?;
        Some(Refutation { steps: length(&moves, flaw), ..unmeasured })
    }
}

/// Counts the ticks with a leak, a cross, a join or a wall where `supposed` has it.
fn glance(supposed: Fact, facts: &Facts) -> Option<(Trail, Finder)> {
    let mut trail = Trail::new(facts.with([supposed]));
    match supposed {
        Fact::Is(cell, Shapes::CROSS) => {
            let mut joins = Finder::Forced.find(&trail.facts).ok()?;
            joins.retain(|finding| finding.reason == Reason::Forced(cell, Force::MustBeCross));
            trail.extend(Finder::Forced, &joins);
        }
        Fact::Is(_, Shapes::LOOSE) | Fact::Edge(..) => {}
        Fact::Is(..) => return None,
    }
    let is_broken = trail.facts.broken().is_none() && trail.facts.windows().shut.is_some();
    is_broken.then_some((trail, Finder::Leaks))
}

/// Follows `supposed` in rounds until a technique sees a flaw.
fn rounds(supposed: Fact, facts: &Facts) -> Option<(Trail, Finder)> {
    let mut trail = Trail::new(facts.with([supposed]));
    for _ in 0..MOST_STEPS {
        loop {
            match Finder::Forced.find(&trail.facts) {
                Err(_) => return Some((trail, Finder::Forced)),
                Ok(findings) if findings.is_empty() => break,
                Ok(findings) => trail.extend(Finder::Forced, &findings),
            }
        }
        let mut round = Vec::new();
        for &finder in &Finder::SIMPLEST_FIRST[1..] {
            match finder.find(&trail.facts) {
                Err(_) => return Some((trail, finder)),
                Ok(findings) if findings.is_empty() => {}
                Ok(findings) => round.push((finder, findings)),
            }
        }
        if round.is_empty() {
            return None;
        }
        round.iter().for_each(|(finder, findings)| trail.extend(*finder, findings));
    }
    None
}

/// `facts`, with all that follows short of supposing.
pub fn saturated(facts: Facts) -> Facts {
    saturated_by(Finder::SIMPLEST_FIRST, facts, &|| false)
}

pub fn saturated_by(finders: &[Finder], mut facts: Facts, stop: &dyn Fn() -> bool) -> Facts {
    let news = |facts: &Facts| {
        let mut found = finders.iter().map_while(|finder| finder.find(facts).ok());
        found.find(|findings| !findings.is_empty())
    };
    while let Some(findings) = news(&facts).filter(|_| !stop()) {
        findings.iter().for_each(|finding| facts.add(finding.fact));
    }
    facts
}

/// Everything that could be supposed.
pub fn candidates(facts: &Facts) -> Vec<Fact> {
    if facts.grid.cells.len() > MOST_CELLS {
        return Vec::new();
    }
    let edges = facts
        .undecided_edges()
        .flat_map(|(cell, side, _)| [false, true].map(|is_join| Fact::Edge(cell, side, is_join)));
    let roles = facts.cells().filter(|&cell| facts.undecided(cell) != 0).flat_map(|cell| {
        // With fewer than four ways, a cross is only one way to leak.
        let cross = (facts.open_sides(cell) == Cell::OPENINGS).then_some(Shapes::CROSS);
        let roles =
            [Shapes::DRY, Shapes::LOOSE].into_iter().chain(cross).flat_map(|role| [role, !role]);
        roles.map(move |role| Fact::Is(cell, role))
    });
    edges.chain(roles).filter(|&fact| !facts.has(fact) && !facts.has(fact.opposite())).collect()
}

/// Of the `candidates` that break, the one whose opposite settles most. `facts` is saturated.
pub fn most_useful(
    candidates: &[Fact],
    depth: Depth,
    facts: &Facts,
    allowance: &Allowance,
) -> Option<Refutation> {
    let tried = candidates.iter().take_while(|_| !allowance.is_spent(facts));
    let left =
        |trial: Trial| (saturated(facts.with([trial.supposed.opposite()])).openness(), trial);
    let mut broken: Vec<_> =
        tried.filter_map(|&supposed| depth.follow(supposed, facts)).map(left).collect();
    broken.sort_by_cached_key(|&(left, _)| left);
    broken.chunk_by(|one, other| one.0 == other.0).find_map(|equals| {
        let trials = equals.iter().take_while(|_| !allowance.is_overspent(facts));
        trials
            .filter_map(|(_, trial)| trial.shortened(facts))
            .min_by_key(|refutation| refutation.steps)
    })
}
