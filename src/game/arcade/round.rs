//! One round: a board, a queue of pipes and a clock.

use std::collections::VecDeque;
use std::time::Duration;

use super::course::RoundRules;
use crate::game::playback::Lay;
use crate::game::{Fingerprint, Recording, Refusal};
use crate::rules::{Board, Cell, Dice, Flow, Outcome, Pipe, Pos, Race};

const SHOWN_PIPES: usize = 5;
const REPLACING: Duration = Duration::from_millis(600);
const RUSHED_TICK: Duration = Duration::from_millis(120);
const PIPE_POINTS: usize = 10;
const ROUND_POINTS: usize = 50;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RoundResult {
    Won,
    TooShort,
    Spilled,
}

#[derive(Clone, Debug)]
pub struct Round {
    number: usize,
    rules: RoundRules,
    fixed: Board,
    board: Board,
    flow: Flow,
    dice: Dice,
    queue: VecDeque<Pipe>,
    countdown: Duration,
    /// How long the newest layer has been filling.
    filling: Duration,
    /// What is left of the wait after replacing a pipe.
    busy: Duration,
    /// The score when the player sent the water rushing.
    rushed_from: Option<usize>,
    lays: Vec<Lay>,
}

impl Round {
    /// Round `number`, from 1. It depends on the seed alone, and not on how earlier rounds went.
    pub fn new(seed: u64, number: usize) -> Round {
        let mut dice =
            Dice::new(Fingerprint::of([seed, number as u64].map(u64::to_le_bytes).concat()).0);
        let rules = RoundRules::of_round(number);
        let board = rules.board(&mut dice);
        let mut round = Round {
            number,
            rules,
            fixed: board.clone(),
            flow: Flow::start(&board),
            board,
            dice,
            queue: VecDeque::new(),
            countdown: rules.countdown,
            // The inlet is full already, so the first pipe is due as the countdown ends.
            filling: rules.tick,
            busy: Duration::ZERO,
            rushed_from: None,
            lays: Vec::new(),
        };
        round.deal();
        round
    }

    pub fn number(&self) -> usize {
        self.number
    }

    pub fn goal(&self) -> usize {
        self.rules.goal
    }

    pub fn fixed(&self) -> &Board {
        &self.fixed
    }

    pub fn board(&self) -> &Board {
        &self.board
    }

    pub fn flow(&self) -> &Flow {
        &self.flow
    }

    /// The pipes to come, the next one first.
    pub fn queue(&self) -> impl Iterator<Item = Pipe> {
        self.queue.iter().copied().take(SHOWN_PIPES)
    }

    pub fn countdown(&self) -> Duration {
        self.countdown
    }

    pub fn is_busy(&self) -> bool {
        !self.busy.is_zero()
    }

    pub fn is_rushing(&self) -> bool {
        self.rushed_from.is_some()
    }

    /// How far the water has come, in ticks.
    pub fn position(&self) -> f64 {
        let unfilled = 1.0 - self.filling.div_duration_f64(self.tick_length());
        self.flow.tick() as f64 - if self.result().is_some() { 0.0 } else { unfilled }
    }

    pub fn result(&self) -> Option<RoundResult> {
        Some(match self.flow.outcome()? {
            Outcome::Delivered if self.flow.score() >= self.goal() => RoundResult::Won,
            Outcome::Delivered => RoundResult::TooShort,
            Outcome::Spilled => RoundResult::Spilled,
        })
    }

    pub fn points(&self) -> usize {
        let won = self.result() == Some(RoundResult::Won);
        self.flow.score() * PIPE_POINTS
            + self.rush_bonus()
            + usize::from(won) * self.number * ROUND_POINTS
    }

    /// Pipes wetted in a rush count twice, in a round that is won.
    pub fn rush_bonus(&self) -> usize {
        let from = self.rushed_from.filter(|_| self.result() == Some(RoundResult::Won));
        from.map_or(0, |from| (self.flow.score() - from) * PIPE_POINTS)
    }

    /// Lays the next pipe of the queue.
    pub fn lay(&mut self, at: Pos) -> Result<(), Refusal> {
        Refusal::unless_free(self.fixed.get(at))?;
        if self.flow.wetted_on(at).is_some() || self.result().is_some() {
            return Err(Refusal::Wet);
        }
        if self.is_busy() {
            return Err(Refusal::Busy);
        }
        if self.board.get(at) != Cell::Empty {
            self.busy = REPLACING;
        }
        if let Some(pipe) = self.queue.pop_front() {
            self.board.set(at, Cell::Pipe(pipe));
            let waiting = self.countdown.div_duration_f64(self.rules.tick);
            self.lays.push(Lay {
                when: self.lead_in() as f64 - waiting + self.position(),
                at,
                pipe,
            });
        }
        self.deal();
        Ok(())
    }

    /// Ends the countdown and speeds the water up for the rest of the round.
    pub fn rush(&mut self) {
        if !self.is_rushing() {
            self.filling = RUSHED_TICK.mul_f64(self.filling.div_duration_f64(self.rules.tick));
            self.countdown = Duration::ZERO;
            self.rushed_from = Some(self.flow.score());
        }
    }

    pub fn advance(&mut self, elapsed: Duration) {
        self.busy = self.busy.saturating_sub(elapsed);
        self.filling += elapsed.saturating_sub(self.countdown);
        self.countdown = self.countdown.saturating_sub(elapsed);
        while self.countdown.is_zero()
            && self.filling >= self.tick_length()
            && self.result().is_none()
        {
            self.filling -= self.tick_length();
            self.flow.advance(&self.board);
        }
    }

    /// The round as it was played. Wet pipes are final, so the last flow is true of every moment.
    pub fn recording(&self) -> Recording {
        Recording {
            before_changes: None,
            fixed: self.fixed.clone(),
            flow: self.flow.clone(),
            race: Race::of(&self.board),
            lead_in: self.lead_in(),
            start: self.fixed.clone(),
            lays: self.lays.clone(),
        }
    }

    fn lead_in(&self) -> usize {
        self.rules.countdown.div_duration_f64(self.rules.tick) as usize + 1
    }

    fn tick_length(&self) -> Duration {
        if self.is_rushing() { RUSHED_TICK } else { self.rules.tick }
    }

    /// A bag has two of each pipe but only one cross, so no pipe is ever long in coming.
    fn deal(&mut self) {
        if self.queue.len() < SHOWN_PIPES {
            let mut bag = [&Pipe::ALL[..], &Pipe::ALL[..6]].concat();
            self.dice.shuffle(&mut bag);
            self.queue.extend(bag);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::arcade::course::route;

    /// A round with a winning route laid, whatever the queue held.
    fn won_on_paper(seed: u64, number: usize) -> Round {
        let mut round = Round::new(seed, number);
        let mut dice = Dice::new(0);
        let pipes = (0..500).find_map(|_| route(&round.fixed, round.goal(), &mut dice)).unwrap();
        for (at, pipe) in pipes {
            round.board.set(at, Cell::Pipe(pipe));
        }
        round
    }

    #[test]
    fn every_round_has_a_route_that_wins() {
        for (seed, number) in (0..8).flat_map(|seed| (1..=25).map(move |number| (seed, number))) {
            let mut round = won_on_paper(seed, number);
            round.advance(Duration::from_secs(600));
            assert_eq!(round.result(), Some(RoundResult::Won), "seed {seed}, round {number}");
        }
    }

    #[test]
    fn the_water_waits_for_the_countdown_and_no_longer() {
        let mut round = Round::new(1, 1);
        round.advance(round.countdown() - Duration::from_millis(1));
        assert_eq!((round.result(), round.position()), (None, 0.0));
        round.advance(Duration::from_millis(1));
        assert_eq!(round.result(), Some(RoundResult::Spilled));
    }

    #[test]
    fn pipes_come_in_order_and_replacing_one_costs_a_moment() {
        let mut round = Round::new(1, 1);
        let (at, queue) = (round.board.mouth().unwrap(), round.queue().collect::<Vec<_>>());
        round.lay(at).unwrap();
        round.lay(at).unwrap();
        assert_eq!(round.lay(at), Err(Refusal::Busy));
        round.advance(REPLACING);
        round.lay(at).unwrap();
        assert_eq!(round.board.get(at), Cell::Pipe(queue[2]));
    }

    #[test]
    fn a_wet_pipe_is_final() {
        let mut round = won_on_paper(1, 1);
        round.advance(round.countdown());
        assert_eq!(round.lay(round.board.mouth().unwrap()), Err(Refusal::Wet));
    }

    #[test]
    fn a_rush_doubles_the_pipes_still_to_come() {
        let mut round = won_on_paper(1, 1);
        round.advance(round.countdown());
        round.rush();
        round.advance(RUSHED_TICK * 9);
        let pipes = round.flow.score();
        assert_eq!(round.points(), (2 * pipes - 1) * PIPE_POINTS + ROUND_POINTS);
    }
}
