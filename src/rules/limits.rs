//! What a level allows: so many pipes of each kind, and so much change from its start.

use std::fmt;
use std::ops::{Index, IndexMut};

use super::PipeKind;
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

/// One value for each [`PipeKind`] of pipe.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct ByKind<T>([T; 3]);

/// How many pipes of each kind there are.
pub type Tally = ByKind<usize>;

/// The most pipes of each kind that the player may lay. `None`, the default, is unlimited.
pub type Stock = ByKind<Option<usize>>;

impl<T> Index<PipeKind> for ByKind<T> {
    type Output = T;

    fn index(&self, kind: PipeKind) -> &T {
        &self.0[kind as usize]
    }
}

impl<T> IndexMut<PipeKind> for ByKind<T> {
    fn index_mut(&mut self, kind: PipeKind) -> &mut T {
        &mut self.0[kind as usize]
    }
}

impl Stock {
    pub fn is_unlimited(&self) -> bool {
        *self == Stock::default()
    }

    /// A kind of which `laid` has more than is allowed.
    pub fn exceeded_by(&self, laid: &Tally) -> Option<PipeKind> {
        PipeKind::ALL.into_iter().find(|&kind| self[kind].is_some_and(|most| laid[kind] > most))
    }
}
