//! Literals.

use std::ops::Not;

/// A variable or its negation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Lit(pub(super) u32);

impl Lit {
    /// Variable 0 is always true, so that constants need no type of their own.
    pub const TRUE: Lit = Lit(0);
    pub const FALSE: Lit = Lit(1);

    pub(super) fn positive(var: usize) -> Lit {
        Lit(2 * var as u32)
    }

    pub(super) fn var(self) -> usize {
        self.index() / 2
    }

    /// This literal if `value` is true, and its negation if not.
    pub fn is(self, value: bool) -> Lit {
        if value { self } else { !self }
    }

    /// A small number that no other literal has.
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

impl Not for Lit {
    type Output = Lit;

    fn not(self) -> Lit {
        Lit(self.0 ^ 1)
    }
}

impl From<bool> for Lit {
    fn from(value: bool) -> Lit {
        Lit::TRUE.is(value)
    }
}
