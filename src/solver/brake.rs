//! The caller's wish to stop, made cheap to ask about.

use std::cell::Cell;

/// How many small steps of work go by between two questions to the caller.
const STEPS_PER_POLL: u32 = 128;

pub struct Brake<'a> {
    stop: &'a dyn Fn() -> bool,
    steps: Cell<u32>,
    is_on: Cell<bool>,
}

impl<'a> Brake<'a> {
    pub fn new(stop: &'a dyn Fn() -> bool) -> Brake<'a> {
        Brake { stop, steps: Cell::new(0), is_on: Cell::new(false) }
    }

    /// Whether to stop. Once it is so, it stays so, which lets half-done work be left behind.
    pub fn is_on(&self) -> bool {
        self.is_on.set(self.is_on.get() || (self.stop)());
        self.is_on.get()
    }

    /// As [`Brake::is_on`], for an inner loop: the caller is asked only now and then.
    pub fn is_on_after_step(&self) -> bool {
        self.steps.set((self.steps.get() + 1) % STEPS_PER_POLL);
        if self.steps.get() == 0 { self.is_on() } else { self.is_on.get() }
    }
}
