//! The named ways of reasoning, and how hard each is.

use std::fmt;

/// The simplest first, which is the order that they are tried in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Technique {
    ForcedOpening,
    DeadEnd,
    DryCount,
    Stock,
    ClosedPiece,
    LooseEnds,
    OnlyDoor,
    Checkerboard,
    TooEarly,
    CountingBack,
    EqualArms,
    Suppose,
    /// No proof at all.
    Choice,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Grade {
    Easy,
    Medium,
    Hard,
    Expert,
}

impl Technique {
    /// Its key in JSON, its title, and the idea that the first press of a hint gives.
    const WORDS: [[&str; 3]; 13] = [
        ["forced_opening", "Forced openings", "Look for a cell that has no choice left"],
        ["dead_end", "Dead ends", "Look for a dead end"],
        ["dry_count", "Dry cells", "Compare par with the number of open cells"],
        ["stock", "Stock", "Look at what the stock allows"],
        ["closed_piece", "Closed-off piece", "No group of cells may close itself off"],
        ["loose_ends", "Loose ends", "Count the loose ends"],
        ["only_door", "Only doors", "Look for a region with only one door"],
        ["checkerboard", "Checkerboard", "Count the two colours of the checkerboard"],
        ["too_early", "Too early to leak", "Ask where it is too early for a leak"],
        ["counting_back", "Counting back", "Count ticks back from the ends"],
        ["equal_arms", "Equal arms", "Streams that join must keep the same time"],
        ["suppose", "Suppose", "Suppose a join, and see where it breaks"],
        ["choice", "A choice", "No short reason settles the next pipe, so it is a choice"],
    ];

    /// Those that prove something, the simplest first.
    pub const PROVING: [Technique; 12] = {
        use Technique::*;
        [
            ForcedOpening,
            DeadEnd,
            DryCount,
            Stock,
            ClosedPiece,
            LooseEnds,
            OnlyDoor,
            Checkerboard,
            TooEarly,
            CountingBack,
            EqualArms,
            Suppose,
        ]
    };

    pub fn key(self) -> &'static str {
        Technique::WORDS[self as usize][0]
    }

    pub fn title(self) -> &'static str {
        Technique::WORDS[self as usize][1]
    }

    pub fn idea(self) -> &'static str {
        Technique::WORDS[self as usize][2]
    }

    /// `None` for a choice.
    pub fn grade(self) -> Option<Grade> {
        Some(match self {
            Technique::ForcedOpening
            | Technique::DeadEnd
            | Technique::DryCount
            | Technique::Stock
            | Technique::ClosedPiece => Grade::Easy,
            Technique::LooseEnds | Technique::OnlyDoor | Technique::Checkerboard => Grade::Medium,
            Technique::TooEarly | Technique::CountingBack | Technique::EqualArms => Grade::Hard,
            Technique::Suppose => Grade::Expert,
            Technique::Choice => return None,
        })
    }
}

impl fmt::Display for Grade {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["easy", "medium", "hard", "expert"][*self as usize])
    }
}
