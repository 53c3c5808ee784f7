//! Why a deduction holds.

use super::Technique;
use crate::rules::{PipeKind, Side};

/// Cells are given by their index.
#[derive(Clone, Debug)]
pub enum Reason {
    EndOpens(usize),
    PipeJoins(usize),
    PipesFace(usize, usize),
    TwoWays(usize),
    OneWayOn(usize, Side),
    MustBeCross(usize),
    HasItsJoins {
        cell: usize,
        has_room_for_four: bool,
    },
    StaysDry(usize),
    /// Every pipe that still fits agrees on these masks of joins and walls.
    AllThatFit(usize, u8, u8),
    DeadEnd(usize, Side),
    /// So many cells may stay dry, and are known.
    RestIsWet(usize),
    StockUsed(PipeKind),
    StockNeeded(PipeKind),
    ChangesSpent,
    NoCross,
    /// What the crosses pay for is spent, or all but one loose end is.
    BudgetSpent {
        crosses: usize,
        loose_ends: usize,
        loops: usize,
    },
    CrossesNeeded(usize),
    NoLoop(usize, usize),
    CutOff(usize),
    WouldCloseOff {
        cells: [usize; 2],
        has_inlet: bool,
    },
    OnlyDoor {
        door: usize,
        cells_behind: usize,
        has_outlet: bool,
    },
    /// No cell of this parity among those narrowed can have so many joins.
    Colours {
        parity: usize,
        joins: usize,
        only: Option<usize>,
        /// By how many ends OUT's colour is ahead, if every undecided cell is a plain pipe.
        ahead: isize,
    },
    TooEarly {
        cell: usize,
        ticks: usize,
        others: usize,
    },
    TooLate(usize),
    OnlyFeeder {
        cell: usize,
        ticks: usize,
        feeder: usize,
        /// A neighbour that might have been thought to feed it.
        rival: Option<usize>,
    },
    /// The first cell fills at least so many ticks before the outlet, and the second at most so many.
    OutOfStep([(usize, usize); 2]),
    Suppose {
        supposed: Supposition,
        rounds: usize,
        flaw: Flaw,
    },
    Choice(usize),
}

#[derive(Clone, Copy, Debug)]
pub enum Supposition {
    Edge(usize, usize, bool),
    Loose(usize),
    Cross(usize),
    Dry(usize),
}

/// How some facts break the rules.
#[derive(Clone, Copy, Debug)]
pub enum Flaw {
    NoPipeFits(usize),
    CutOff(usize),
    LeaksEarly(usize),
    OutOfTime(usize),
    TooManyDry,
    TooManyChanges,
    Stock(PipeKind),
    TooFewCrosses,
    Colours,
}

impl Flaw {
    pub fn cell(self) -> Option<usize> {
        use Flaw::{CutOff, LeaksEarly, NoPipeFits, OutOfTime};
        if let NoPipeFits(cell) | CutOff(cell) | LeaksEarly(cell) | OutOfTime(cell) = self {
            Some(cell)
        } else {
            None
        }
    }
}

impl Reason {
    pub fn technique(&self) -> Technique {
        match self {
            Reason::DeadEnd(..) => Technique::DeadEnd,
            Reason::RestIsWet(_) => Technique::DryCount,
            Reason::StockUsed(_)
            | Reason::StockNeeded(_)
            | Reason::ChangesSpent
            | Reason::NoCross => Technique::Stock,
            Reason::BudgetSpent { .. } | Reason::CrossesNeeded(_) | Reason::NoLoop(..) => {
                Technique::LooseEnds
            }
            Reason::CutOff(_) | Reason::WouldCloseOff { .. } => Technique::ClosedPiece,
            Reason::OnlyDoor { .. } => Technique::OnlyDoor,
            Reason::Colours { .. } => Technique::Checkerboard,
            Reason::TooEarly { .. } => Technique::TooEarly,
            Reason::TooLate(_) | Reason::OnlyFeeder { .. } => Technique::CountingBack,
            Reason::OutOfStep(_) => Technique::EqualArms,
            Reason::Suppose { .. } => Technique::Suppose,
            Reason::Choice(_) => Technique::Choice,
            Reason::EndOpens(..)
            | Reason::PipeJoins(..)
            | Reason::PipesFace(..)
            | Reason::TwoWays(..)
            | Reason::OneWayOn(..)
            | Reason::MustBeCross(..)
            | Reason::HasItsJoins { .. }
            | Reason::StaysDry(..)
            | Reason::AllThatFit(..) => Technique::ForcedOpening,
        }
    }

    /// What it means that this leaves no shape for `cell`.
    pub fn flaw_at(&self, cell: usize) -> Flaw {
        match self.technique() {
            Technique::ClosedPiece | Technique::OnlyDoor => Flaw::CutOff(cell),
            Technique::Checkerboard => Flaw::Colours,
            Technique::TooEarly => Flaw::LeaksEarly(cell),
            Technique::CountingBack | Technique::EqualArms => Flaw::OutOfTime(cell),
            _ => Flaw::NoPipeFits(cell),
        }
    }
}
