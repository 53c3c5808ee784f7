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

    /// Its key in JSON and in saves, its title, and its idea.
    fn words(self) -> [&'static str; 3] {
        use Technique::*;
        match self {
            ForcedOpening => [
                "forced_opening",
                "Forced openings",
                "One cell with no choice left can force its neighbours",
            ],
            DeadEnd => {
                ["dead_end", "Dead ends", "Only a stream that ends there can wet a dead end"]
            }
            DryCount => ["dry_count", "Dry cells", "Par says how many cells may stay dry"],
            Stock => ["stock", "Stock", "Stock that is used in one place is gone for the rest"],
            ClosedPiece => {
                ["closed_piece", "Closed-off piece", "No group of cells may close itself off"]
            }
            LooseEnds => ["loose_ends", "Loose ends", "Each cross pays for two leaks or one loop"],
            OnlyDoor => {
                ["only_door", "Only doors", "Water must go through the only door to a region"]
            }
            Pocket => ["pocket", "Pockets", "It takes a cross at its door to wet a pocket"],
            Checkerboard => {
                ["checkerboard", "Checkerboard", "Water takes dark and light cells by turns"]
            }
            TooEarly => [
                "too_early",
                "Too early to leak",
                "Only a pipe that fills in the last two ticks may leak",
            ],
            MistimedEnd => [
                "mistimed_end",
                "No stopping",
                "Corridors run on where a dead end would fill at the wrong time",
            ],
            CountingBack => {
                ["counting_back", "Counting back", "Leaks fill last, so count back from them"]
            }
            EqualArms => {
                ["equal_arms", "Equal arms", "Neighbours that fill far apart in time can't join"]
            }
            LastInLine => [
                "last_in_line",
                "Last in line",
                "Wherever a leak is, every other cell must fill in time for it",
            ],
            ShortCut => [
                "short_cut",
                "Short cuts",
                "One join can make a way too short, or just short enough",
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

    /// How much thought one use of it takes. `None` for a choice.
    pub fn effort(self) -> Option<usize> {
        match self {
            Technique::Choice => None,
            _ if self >= Technique::LastInLine => Some(3),
            _ if self >= Technique::Checkerboard => Some(2),
            _ => Some(usize::from(self >= Technique::ClosedPiece)),
        }
    }
}

impl fmt::Display for Grade {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["easy", "medium", "hard", "expert"][*self as usize])
    }
}
