//! How far a board may depart from its level's start, which makes a repair or a turn puzzle.

use std::fmt;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Limits {
    /// The most cells that may differ from the start.
    pub changes: Option<usize>,
    /// Whether pipes may only be rotated, with none added or removed.
    pub turn_only: bool,
}

impl Limits {
    pub const NONE: Limits = Limits { changes: None, turn_only: false };
    pub const TURN: Limits = Limits { changes: None, turn_only: true };

    pub const fn repair(changes: usize) -> Limits {
        Limits { changes: Some(changes), turn_only: false }
    }

    pub fn any(self) -> bool {
        self != Limits::NONE
    }
}

impl fmt::Display for Limits {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Limits { turn_only: true, .. } => "turn",
            Limits { changes: Some(_), .. } => "repair",
            _ => "free",
        })?;
        match self.changes {
            None => Ok(()),
            Some(1) => f.write_str(", 1 change"),
            Some(most) => write!(f, ", {most} changes"),
        }
    }
}
