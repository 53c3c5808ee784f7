//! The arcade: pipes come in a fixed order, and the water does not wait.

#[cfg(test)]
mod bot;
mod course;
mod round;

pub use round::{Round, RoundResult};

/// Rounds played one after another until one is lost.
#[derive(Clone, Debug)]
pub struct Arcade {
    /// Tells this game from others in the high scores.
    pub id: u64,
    seed: u64,
    /// The points from the rounds before this one.
    banked: usize,
    pub round: Round,
}

impl Arcade {
    pub fn new(id: u64, seed: u64) -> Arcade {
        Arcade { id, seed, banked: 0, round: Round::new(seed, 1) }
    }

    pub fn seed(&self) -> u64 {
        self.seed
    }

    pub fn points(&self) -> usize {
        self.banked + self.round.points()
    }

    pub fn is_lost(&self) -> bool {
        self.round.result().is_some_and(|result| result != RoundResult::Won)
    }

    /// Moves on, if the round has been won.
    pub fn next_round(&mut self) {
        if self.round.result() == Some(RoundResult::Won) {
            self.banked = self.points();
            self.round = Round::new(self.seed, self.round.number() + 1);
        }
    }
}
