//! How far a board may depart from its level's start, which makes a level free, repair or turn.

use std::fmt;

use crate::words::counted;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Limits {
    /// Any pipe may go on any free cell.
    #[default]
    Free,
    /// At most so many cells may differ from the start.
    Repair(usize),
    /// Pipes may only be rotated: any number of them, or at most so many.
    Turn(Option<usize>),
}

impl Limits {
    /// From the two values that files and forms hold.
    pub fn new(changes: Option<usize>, turn_only: bool) -> Limits {
        if turn_only { Limits::Turn(changes) } else { changes.map_or(Limits::Free, Limits::Repair) }
    }

    /// The most cells that may differ from the start.
    pub fn changes(self) -> Option<usize> {
        match self {
            Limits::Free => None,
            Limits::Repair(most) => Some(most),
            Limits::Turn(most) => most,
        }
    }

    pub fn is_free(self) -> bool {
        self == Limits::Free
    }

    pub fn is_turn(self) -> bool {
        matches!(self, Limits::Turn(_))
    }
}

impl fmt::Display for Limits {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Limits::Free => "free",
            Limits::Repair(_) => "repair",
            Limits::Turn(_) => "turn",
        })?;
        self.changes().map_or(Ok(()), |most| write!(f, ", {}", counted(most, "change")))
    }
}
