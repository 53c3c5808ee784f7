//! The named ways of reasoning, and how hard each is.

use std::fmt;

/// The simplest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Technique {
    ForcedOpening,
    DeadEnd,
    DryCount,
    Stock,
    ClosedPiece,
    LooseEnds,
    OnlyDoor,
    Pocket,
    Checkerboard,
    TooEarly,
    MistimedEnd,
    CountingBack,
    EqualArms,
    LastInLine,
    ShortCut,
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
    /// Those that prove something, the simplest first.
    pub const PROVING: [Technique; 16] = {
        use Technique::*;
        [
            ForcedOpening,
            DeadEnd,
            DryCount,
            Stock,
            ClosedPiece,
            LooseEnds,
            OnlyDoor,
            Pocket,
            Checkerboard,
            TooEarly,
            MistimedEnd,
            CountingBack,
            EqualArms,
            LastInLine,
            ShortCut,
            Suppose,
        ]
    };

    /// Its key in JSON and in saves, its title, and what to look for.
    fn words(self) -> [&'static str; 3] {
        use Technique::*;
        match self {
            ForcedOpening => {
                ["forced_opening", "Forced openings", "Look for a cell that has no choice left"]
            }
            DeadEnd => ["dead_end", "Dead ends", "Look for a dead end"],
            DryCount => ["dry_count", "Dry cells", "Compare par with the number of open cells"],
            Stock => ["stock", "Stock", "Look at what the stock allows"],
            ClosedPiece => {
                ["closed_piece", "Closed-off piece", "No group of cells may close itself off"]
            }
            LooseEnds => [
                "loose_ends",
                "Loose ends",
                "Count the loose ends and the loops against the crosses",
            ],
            OnlyDoor => ["only_door", "Only doors", "Look for a region with only one door"],
            Pocket => ["pocket", "Pockets", "Look for a pocket beside the way, with one door"],
            Checkerboard => {
                ["checkerboard", "Checkerboard", "Count the dark cells and the light ones"]
            }
            TooEarly => ["too_early", "Too early to leak", "Ask where it is too early for a leak"],
            MistimedEnd => [
                "mistimed_end",
                "No stopping",
                "Look for a corridor where a dead end would fill at the wrong time",
            ],
            CountingBack => [
                "counting_back",
                "Counting back",
                "Count ticks back from the ends, to see what feeds each cell",
            ],
            EqualArms => {
                ["equal_arms", "Equal arms", "Look for neighbours that fill too far apart to join"]
            }
            LastInLine => ["last_in_line", "Last in line", "Ask where a leak could go at all"],
            ShortCut => [
                "short_cut",
                "Short cuts",
                "Look for a join that makes a way too short, or just short enough",
            ],
            Suppose => ["suppose", "Suppose", "Suppose one thing, and see whether it breaks"],
            Choice => {
                ["choice", "A choice", "No short reason goes on from here, so it is time to choose"]
            }
        }
    }

    pub fn key(self) -> &'static str {
        self.words()[0]
    }

    pub fn title(self) -> &'static str {
        self.words()[1]
    }

    pub fn idea(self) -> &'static str {
        self.words()[2]
    }

    /// `None` for a choice.
    pub fn grade(self) -> Option<Grade> {
        match self {
            Technique::Choice => None,
            Technique::Suppose => Some(Grade::Expert),
            _ if self >= Technique::TooEarly => Some(Grade::Hard),
            _ if self >= Technique::LooseEnds => Some(Grade::Medium),
            _ => Some(Grade::Easy),
        }
    }
}

impl fmt::Display for Grade {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["easy", "medium", "hard", "expert"][*self as usize])
    }
}
