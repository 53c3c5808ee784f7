//! Things that arrive one by one, where the wait for the next is part of the meaning.

use std::time::Duration;

/// Nothing comes after this patience only if the terminal has closed.
pub const FOREVER: Duration = Duration::MAX;

pub struct Stream<T> {
    wait: Box<dyn FnMut(Duration) -> Option<T> + Send>,
    put_back: Vec<T>,
}

impl<T> Stream<T> {
    /// `wait` gives the next thing, if it comes within the patience that it is given.
    pub fn new(wait: impl FnMut(Duration) -> Option<T> + Send + 'static) -> Stream<T> {
        Stream { wait: Box::new(wait), put_back: Vec::new() }
    }

    pub fn next(&mut self, patience: Duration) -> Option<T> {
        self.put_back.pop().or_else(|| (self.wait)(patience))
    }

    /// Anything else is left for later.
    pub fn next_if(&mut self, patience: Duration, is_wanted: impl FnOnce(&T) -> bool) -> Option<T> {
        let next = self.next(patience)?;
        if is_wanted(&next) {
            return Some(next);
        }
        self.put_back(next);
        None
    }

    pub fn put_back(&mut self, thing: T) {
        self.put_back.push(thing);
    }
}
