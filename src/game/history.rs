//! Undo and redo, for any edit whose application gives back its opposite.

use std::collections::VecDeque;

use crate::game::Refusal;

/// The most memory that a history takes. Past it, the oldest edits are forgotten.
pub const MOST_BYTES: usize = 16 << 20;

pub trait Edit {
    /// The memory that it holds beyond its own size.
    fn heap_bytes(&self) -> usize;
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct History<E> {
    /// The edits that lead back, the next one last.
    pub undo: VecDeque<E>,
    /// The edits that lead forward again, the next one last.
    pub redo: Vec<E>,
}

impl<E> Default for History<E> {
    fn default() -> Self {
        History { undo: VecDeque::new(), redo: Vec::new() }
    }
}

impl<E: Edit> History<E> {
    /// Notes a new edit by its opposite. What was undone before it can't be redone after it.
    pub fn record(&mut self, opposite: E) {
        self.undo.push_back(opposite);
        self.redo.clear();
        let size = |edit: &E| size_of::<E>() + edit.heap_bytes();
        let mut bytes: usize = self.undo.iter().map(size).sum();
        while bytes > MOST_BYTES && self.undo.len() > 1 {
            bytes -= self.undo.pop_front().as_ref().map_or(0, size);
        }
    }

    pub fn undo(&mut self, apply: impl FnOnce(E) -> E) -> Result<(), Refusal> {
        self.undo.pop_back().map(|edit| self.redo.push(apply(edit))).ok_or(Refusal::NothingToUndo)
    }

    pub fn redo(&mut self, apply: impl FnOnce(E) -> E) -> Result<(), Refusal> {
        self.redo.pop().map(|edit| self.undo.push_back(apply(edit))).ok_or(Refusal::NothingToRedo)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    impl Edit for usize {
        fn heap_bytes(&self) -> usize {
            *self
        }
    }

    #[test]
    fn the_oldest_edits_make_way_and_the_newest_always_stays() {
        let mut history = History::default();
        let third = MOST_BYTES / 3;
        [1, third, third + 1, third + 2].into_iter().for_each(|edit| history.record(edit));
        assert_eq!(history.undo, [third + 1, third + 2]);
        history.record(2 * MOST_BYTES);
        assert_eq!(history.undo, [2 * MOST_BYTES]);
    }
}
