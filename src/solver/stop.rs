//! The caller's wish to stop, made cheap to ask about.

use std::cell::Cell;

/// How many small steps of work go by between two questions to the caller.
const STEPS_PER_POLL: u32 = 128;

pub struct StopSignal<'a> {
    should_stop: &'a dyn Fn() -> bool,
    steps: Cell<u32>,
    is_set: Cell<bool>,
}

impl<'a> StopSignal<'a> {
    pub fn new(should_stop: &'a dyn Fn() -> bool) -> StopSignal<'a> {
        StopSignal { should_stop, steps: Cell::new(0), is_set: Cell::new(false) }
    }

    /// Whether to stop. Once it is so, it stays so, which lets half-done work be left behind.
    pub fn is_set(&self) -> bool {
        self.is_set.set(self.is_set.get() || (self.should_stop)());
        self.is_set.get()
    }

    /// As [`StopSignal::is_set`], for an inner loop: the caller is asked only now and then.
    #[inline]
    pub fn is_set_after_step(&self) -> bool {
        self.steps.set((self.steps.get() + 1) % STEPS_PER_POLL);
        if self.steps.get() == 0 { self.is_set() } else { self.is_set.get() }
    }
}

/// A wish to stop after so many questions. Unlike a clock, it stops at the same point on any
/// machine.
pub fn after_polls(most: usize, stop: &dyn Fn() -> bool) -> impl Fn() -> bool {
    let polls = Cell::new(0);
    move || polls.replace(polls.get() + 1) >= most || stop()
}
