//! Counting pipes by kind, and the limits that a level sets on them.

use std::ops::{Index, IndexMut};

use super::Kind;

/// One value for each [`Kind`] of pipe.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct ByKind<T>([T; 3]);

/// How many pipes of each kind there are.
pub type Tally = ByKind<usize>;

/// The most pipes of each kind that the player may lay. `None`, the default, is unlimited.
pub type Stock = ByKind<Option<usize>>;

impl<T> Index<Kind> for ByKind<T> {
    type Output = T;

    fn index(&self, kind: Kind) -> &T {
        &self.0[kind as usize]
    }
}

impl<T> IndexMut<Kind> for ByKind<T> {
    fn index_mut(&mut self, kind: Kind) -> &mut T {
        &mut self.0[kind as usize]
    }
}

impl Stock {
    pub fn is_unlimited(&self) -> bool {
        *self == Stock::default()
    }

    /// A kind of which `laid` has more than is allowed.
    pub fn exceeded_by(&self, laid: &Tally) -> Option<Kind> {
        Kind::ALL.into_iter().find(|&kind| self[kind].is_some_and(|most| laid[kind] > most))
    }
}
