//! Places on a board, and the four sides of a cell.

use std::fmt;

/// A side of a cell, or the direction that leads through it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum Side {
    East,
    South,
    West,
    North,
}

impl Side {
    /// Clockwise, in the order of their bits.
    pub const ALL: [Side; 4] = [Side::East, Side::South, Side::West, Side::North];

    /// This side in a mask of openings.
    pub const fn bit(self) -> u8 {
        1 << self as u8
    }

    pub const fn clockwise(self) -> Side {
        Side::ALL[(self as usize + 1) % 4]
    }

    pub const fn opposite(self) -> Side {
        Side::ALL[(self as usize + 2) % 4]
    }

    /// The mask of the sides that pass a test.
    #[inline]
    pub fn mask(test: impl Fn(Side) -> bool) -> u8 {
        Side::ALL.into_iter().filter(|&side| test(side)).map(Side::bit).sum()
    }

    /// The sides in a mask of openings.
    #[inline]
    pub fn in_mask(mask: u8) -> impl Iterator<Item = Side> {
        // Bit by bit, since a test of each side would be mispredicted in the solver's inner loops.
        let mut left = mask;
        std::iter::from_fn(move || {
            let side = *Side::ALL.get(left.trailing_zeros() as usize)?;
            left &= left - 1;
            Some(side)
        })
    }
}

/// A cell's place, counted from 0. It is shown to people counted from 1.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Pos {
    pub row: usize,
    pub col: usize,
}

/// A side of a cell.
pub type Edge = (Pos, Side);

impl Pos {
    /// As a line of reasoning names it: (row,column).
    pub fn brief(self) -> String {
        format!("({},{})", self.row + 1, self.col + 1)
    }

    pub const fn new(row: usize, col: usize) -> Pos {
        Pos { row, col }
    }

    /// The fewest steps between two cells.
    pub fn distance(self, other: Pos) -> usize {
        self.row.abs_diff(other.row) + self.col.abs_diff(other.col)
    }

    /// The direction that gets most of the way to `goal`, unless this is it.
    pub fn toward(self, goal: Pos) -> Option<Side> {
        if self == goal {
            None
        } else if self.col.abs_diff(goal.col) >= self.row.abs_diff(goal.row) {
            Some(if goal.col > self.col { Side::East } else { Side::West })
        } else {
            Some(if goal.row > self.row { Side::South } else { Side::North })
        }
    }
}

impl fmt::Display for Pos {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "row {}, column {}", self.row + 1, self.col + 1)
    }
}
