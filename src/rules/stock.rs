//! Counting pipes by kind, and the limits that a level sets on them.

use std::ops::{Index, IndexMut};

use super::PipeKind;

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
