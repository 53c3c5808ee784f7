//! Chance that falls the same way for a seed on every machine. Saves of a scrambled board rely on
//! that from release to release.
//!
//! Only the generator's raw output is promised to be stable by its crate, so ranges and shuffles
//! are made here.

use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng;

#[derive(Clone, Debug)]
pub struct Dice(Pcg32);

impl Dice {
    pub fn new(seed: u64) -> Dice {
        const STREAM: u64 = 1892;
        Dice(Pcg32::new(seed, STREAM))
    }

    /// A number from 0 up to, and not including, `limit`, which must fit in 32 bits.
    pub fn below(&mut self, limit: usize) -> usize {
        ((u64::from(self.0.next_u32()) * limit as u64) >> 32) as usize
    }

    pub fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.below(items.len())]
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }
}
