//! The named ways of reasoning, and how hard each is.

use strum::{EnumMessage, IntoStaticStr, VariantArray};

/// The simplest first. Each has the idea and the title that a hint shows.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    EnumMessage,
    IntoStaticStr,
    VariantArray,
)]
#[strum(serialize_all = "snake_case")]
pub enum Technique {
    /// One cell with no choice left can force its neighbours
    #[strum(message = "Forced openings")]
    ForcedOpening,
    /// Only a stream that ends there can wet a dead end
    #[strum(message = "Dead ends")]
    DeadEnd,
    /// Par says how many cells may stay dry
    #[strum(message = "Dry cells")]
    DryCount,
    /// Stock that is used in one place is gone for the rest
    #[strum(message = "Stock")]
    Stock,
    /// No group of cells may close itself off
    #[strum(message = "Closed-off piece")]
    ClosedPiece,
    /// Each cross pays for two leaks or one loop
    #[strum(message = "Loose ends")]
    LooseEnds,
    /// Water must go through the only door to a region
    #[strum(message = "Only doors")]
    OnlyDoor,
    /// It takes a cross at its door to wet a pocket
    #[strum(message = "Pockets")]
    Pocket,
    /// Water takes dark and light cells by turns
    #[strum(message = "Checkerboard")]
    Checkerboard,
    /// Only a pipe that fills in the last two ticks may leak
    #[strum(message = "Too early to leak")]
    TooEarly,
    /// Corridors run on where a dead end would fill at the wrong time
    #[strum(message = "No stopping")]
    MistimedEnd,
    /// Leaks fill last, so count back from them
    #[strum(message = "Counting back")]
    CountingBack,
    /// Neighbours that fill far apart in time can't join
    #[strum(message = "Equal arms")]
    EqualArms,
    /// Wherever a leak is, every other cell must fill in time for it
    #[strum(message = "Last in line")]
    LastInLine,
    /// One join can make a way too short, or just short enough
    #[strum(message = "Short cuts")]
    ShortCut,
    /// Suppose one thing, and see whether it breaks
    #[strum(message = "Suppose")]
    Suppose,
    /// No short reason goes on from here, so it is time to choose
    #[strum(message = "A choice")]
    Choice,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum Grade {
    Easy,
    Medium,
    Hard,
    Expert,
}

impl Technique {
    /// Those that prove something, the simplest first.
    pub const PROVING: &[Technique] = Technique::VARIANTS.split_at(Technique::Choice as usize).0;

    /// Its name in JSON and in saves.
    pub fn key(self) -> &'static str {
        self.into()
    }

    pub fn title(self) -> &'static str {
        self.get_message().unwrap_or_default()
    }

    pub fn idea(self) -> &'static str {
        self.get_documentation().unwrap_or_default()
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
