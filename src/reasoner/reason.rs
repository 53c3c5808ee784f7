//! Why something holds, and why something can't. Cells are given by their index.

use super::Technique;
use super::facts::{Fact, Facts};
use crate::rules::{PipeKind, Side};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reason {
    Forced(usize, Force),
    /// Two pipes that open to each other, one of them with water to pass on.
    PipesFace(usize, usize),
    /// So many cells may stay dry, and are known.
    RestIsWet(usize),
    StockUsed(PipeKind),
    StockNeeded(PipeKind),
    ChangesSpent,
    /// No cell can hold a cross, though there may be one in stock.
    NoCross {
        is_in_stock: bool,
    },
    /// What the crosses pay for is spent, or all but one loose end is.
    BudgetSpent(Budget),
    CrossesNeeded(Budget),
    NoLoop(usize, usize, Budget),
    CutOff,
    WouldCloseOff {
        cells: [usize; 2],
        closed: Closed,
    },
    /// A region is named by its first cell.
    OnlyDoor {
        door: usize,
        region: usize,
        need: Need,
    },
    /// Water must go from the door into two regions, of which this one lacks the outlet.
    Pocket {
        door: usize,
        region: usize,
    },
    /// The cells of this parity, or the only one named, can't have so many joins.
    Colours {
        count: ColourCount,
        parity: usize,
        joins: usize,
        only: Option<usize>,
    },
    /// The ticks are counted back from this cell.
    TooEarly {
        from: usize,
    },
    /// Water from `door` can't stop in the corridor that starts on this side of it.
    MistimedEnd {
        door: usize,
        side: Side,
        is_early: bool,
    },
    /// It can't be fed at the right time.
    NeverFilled(usize),
    OnlyFeeder {
        cell: usize,
        feeder: usize,
    },
    /// The first cell fills too long before the second.
    OutOfStep([usize; 2]),
    Suppose(Fact),
    /// Whether the other way leads to par too, if that is known.
    Choice(Choice, Option<bool>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Choice {
    /// A join or a wall.
    Edge(Fact),
    /// Every side of a cell, as the mask of its joins.
    Cell(usize, u8),
}

impl Choice {
    /// What it adds to `facts`.
    pub fn facts(self, facts: &Facts) -> Vec<Fact> {
        match self {
            Choice::Edge(fact) => Vec::from_iter(Some(fact).filter(|&fact| !facts.has(fact))),
            Choice::Cell(cell, joins) => {
                let edge = |side: Side| Fact::Edge(cell, side, joins & side.bit() != 0);
                Side::in_mask(facts.undecided(cell)).map(edge).collect()
            }
        }
    }
}

/// What leaves one cell no choice about some of its sides.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Force {
    EndOpens,
    /// The water comes here in one stream, which has not yet reached the outlet.
    OnlyStream(Side),
    PipeJoins,
    TwoWays,
    OneWayOn(Side),
    MustBeCross,
    HasItsJoins {
        has_room_for_four: bool,
    },
    /// Three of its sides join, or must.
    ThreeJoins,
    DeadEnd(Side),
    /// Every pipe that still fits agrees on these masks of joins and walls.
    AllThatFit(u8, u8),
}

/// The most crosses that there can be, and what is known to need them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Budget {
    pub crosses: usize,
    pub loose_ends: usize,
    pub loops: usize,
}

/// What a piece with no way out would be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Closed {
    /// One that water can't enter.
    Island,
    /// One that holds the inlet, and not the outlet.
    ShortOfOutlet,
    /// The whole run, with too few pipes.
    ShortOfPar,
}

/// Why water must enter a region.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Need {
    Outlet,
    WetCell(usize),
    /// Too many cells to leave dry.
    Cells(usize),
}

/// The cells that may be wet, apart from the two ends, by parity.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ColourCount {
    pub cells: [usize; 2],
    /// How many more joins end on parity 0 than on parity 1, if every cell that is not known to
    /// be otherwise is a plain pipe.
    pub lead: isize,
    /// Whether a known cross or dead end is part of that.
    pub has_odd_cells: bool,
    /// Whether one stream must wet it all.
    pub is_one_stream: bool,
}

/// How some facts break the rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flaw {
    NoPipeFits(usize),
    CutOff(usize),
    LeaksEarly(usize),
    /// The outlet is reached before this wet cell can be.
    EndsTooSoon(usize),
    /// No tick suits this wet cell.
    NeverFilled(usize),
    TooManyDry(usize),
    TooManyChanges,
    StockExceeded(PipeKind),
    StockTooSmall(PipeKind),
    TooFewCrosses(Budget),
    Colours(ColourCount),
}

impl Flaw {
    pub fn cell(self) -> Option<usize> {
        use Flaw::{CutOff, EndsTooSoon, LeaksEarly, NeverFilled, NoPipeFits};
        match self {
            NoPipeFits(cell) | CutOff(cell) | LeaksEarly(cell) | EndsTooSoon(cell)
            | NeverFilled(cell) => Some(cell),
            _ => None,
        }
    }

    pub fn technique(self) -> Technique {
        match self {
            Flaw::NoPipeFits(_) => Technique::ForcedOpening,
            Flaw::CutOff(_) => Technique::ClosedPiece,
            Flaw::LeaksEarly(_) => Technique::TooEarly,
            Flaw::EndsTooSoon(_) | Flaw::NeverFilled(_) => Technique::CountingBack,
            Flaw::TooManyDry(_) => Technique::DryCount,
            Flaw::TooManyChanges | Flaw::StockExceeded(_) | Flaw::StockTooSmall(_) => {
                Technique::Stock
            }
            Flaw::TooFewCrosses(_) => Technique::LooseEnds,
            Flaw::Colours(_) => Technique::Checkerboard,
        }
    }
}

impl Reason {
    /// The one cell that it leaves no choice.
    pub fn forced_cell(self) -> Option<usize> {
        match self {
            Reason::Forced(_, Force::DeadEnd(_)) => None,
            Reason::Forced(cell, _) | Reason::OnlyDoor { door: cell, .. } => Some(cell),
            _ => None,
        }
    }

    pub fn is_about_every_cell(self) -> bool {
        matches!(self, Reason::RestIsWet(_) | Reason::NoCross { .. })
    }

    pub fn technique(self) -> Technique {
        match self {
            Reason::Forced(_, Force::DeadEnd(_)) => Technique::DeadEnd,
            Reason::Forced(..) | Reason::PipesFace(..) | Reason::NoCross { .. } => {
                Technique::ForcedOpening
            }
            Reason::RestIsWet(_) => Technique::DryCount,
            Reason::StockUsed(_) | Reason::StockNeeded(_) | Reason::ChangesSpent => {
                Technique::Stock
            }
            Reason::BudgetSpent(_) | Reason::CrossesNeeded(_) | Reason::NoLoop(..) => {
                Technique::LooseEnds
            }
            Reason::CutOff | Reason::WouldCloseOff { .. } => Technique::ClosedPiece,
            Reason::OnlyDoor { .. } => Technique::OnlyDoor,
            Reason::Pocket { .. } => Technique::Pocket,
            Reason::Colours { .. } => Technique::Checkerboard,
            Reason::TooEarly { .. } => Technique::TooEarly,
            Reason::MistimedEnd { .. } => Technique::MistimedEnd,
            Reason::NeverFilled(_) | Reason::OnlyFeeder { .. } => Technique::CountingBack,
            Reason::OutOfStep(_) => Technique::EqualArms,
            Reason::Suppose(_) => Technique::Suppose,
            Reason::Choice(..) => Technique::Choice,
        }
    }
}
