//! The techniques. Each looks at the facts and finds all that it can deduce from them at once.

mod colours;
mod counts;
mod forced;
mod regions;
mod timing;

pub use self::timing::corridor;
use super::Technique;
use super::facts::{Fact, Facts};
use super::reason::{Flaw, Reason};

#[derive(Clone, Copy, Debug)]
pub struct Finding {
    pub reason: Reason,
    pub fact: Fact,
}

/// A function that finds things. Some serve several named techniques.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, strum::VariantArray)]
pub enum Finder {
    Forced,
    NoCross,
    DryCells,
    Stock,
    ClosedPieces,
    LooseEnds,
    Doors,
    Colours,
    Leaks,
    Corridors,
    Feeders,
    Arms,
}

impl Finder {
    pub const SIMPLEST_FIRST: &[Finder] = <Finder as strum::VariantArray>::VARIANTS;

    /// The simplest that it serves.
    pub fn technique(self) -> Technique {
        match self {
            Finder::Forced | Finder::NoCross => Technique::ForcedOpening,
            Finder::DryCells => Technique::DryCount,
            Finder::Stock => Technique::Stock,
            Finder::ClosedPieces => Technique::ClosedPiece,
            Finder::LooseEnds => Technique::LooseEnds,
            Finder::Doors => Technique::OnlyDoor,
            Finder::Colours => Technique::Checkerboard,
            Finder::Leaks => Technique::TooEarly,
            Finder::Corridors => Technique::MistimedEnd,
            Finder::Feeders => Technique::CountingBack,
            Finder::Arms => Technique::EqualArms,
        }
    }

    /// What is news, or else how the facts break the rules.
    pub fn find(self, facts: &Facts) -> Result<Vec<Finding>, Flaw> {
        facts.broken().map_or(Ok(()), |cell| Err(Flaw::NoPipeFits(cell)))?;
        let mut found = Found { facts, findings: Vec::new() };
        let (find, cost): (fn(&Facts, &mut Found) -> _, _) = match self {
            Finder::Forced => (forced::openings, 1),
            Finder::NoCross => (counts::no_crosses, 1),
            Finder::DryCells => (counts::dry_cells, 1),
            Finder::Stock => (counts::stock, 1),
            Finder::ClosedPieces => (regions::closed_pieces, 4),
            Finder::LooseEnds => (counts::loose_ends, 2),
            Finder::Doors => (regions::doors, 4),
            Finder::Colours => (colours::checkerboard, 4),
            Finder::Leaks => (timing::leaks, 1),
            Finder::Corridors => (timing::corridors, 1),
            Finder::Feeders => (timing::feeders, 1),
            Finder::Arms => (timing::arms, 1),
        };
        facts.grid.spend(cost);
        find(facts, &mut found).map(|()| found.findings)
    }
}

struct Found<'a> {
    facts: &'a Facts,
    findings: Vec<Finding>,
}

impl Found<'_> {
    fn add(&mut self, reason: Reason, facts: impl IntoIterator<Item = Fact>) {
        let news = facts.into_iter().filter(|&fact| !self.facts.has(fact));
        self.findings.extend(news.map(|fact| Finding { reason, fact }));
    }
}
