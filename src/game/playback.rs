//! A finished run, and a playhead that moves through its ticks.

use std::borrow::Cow;
use std::time::Duration;

use crate::rules::{Board, Cell, Flow, Level, Pipe, Pos, Race};

const SPEEDS: [f64; 7] = [0.125, 0.25, 0.5, 1.0, 2.0, 4.0, 8.0];
const TICKS_A_SECOND: f64 = 6.0;

#[derive(Clone, Debug)]
pub struct Playback {
    length: usize,
    /// In ticks, with the fraction of the next one that has run.
    position: f64,
    /// The tick that the playhead rests on or glides to. `None` while it plays.
    rest: Option<usize>,
    speed: f64,
    /// How long the playhead has been at the end.
    since_end: Duration,
}

impl Playback {
    /// Paused on tick 0. `speed` is a multiple of the usual pace.
    pub fn new(length: usize, speed: f64) -> Playback {
        Playback { length, position: 0.0, rest: Some(0), speed, since_end: Duration::ZERO }
    }

    pub fn length(&self) -> usize {
        self.length
    }

    pub fn position(&self) -> f64 {
        self.position
    }

    pub fn tick(&self) -> usize {
        self.rest.unwrap_or(self.position as usize)
    }

    pub fn speed(&self) -> f64 {
        self.speed
    }

    pub fn is_playing(&self) -> bool {
        self.rest.is_none()
    }

    pub fn is_moving(&self) -> bool {
        self.rest.is_none_or(|rest| self.position < rest as f64)
    }

    pub fn is_at_end(&self) -> bool {
        self.tick() == self.length
    }

    pub fn since_end(&self) -> Duration {
        self.since_end
    }

    pub fn advance(&mut self, elapsed: Duration) {
        if self.position >= self.length as f64 {
            self.since_end += elapsed;
            return;
        }
        let rate = if self.is_playing() { self.rate() } else { TICKS_A_SECOND };
        let limit = self.rest.unwrap_or(self.length) as f64;
        self.position = (self.position + rate * elapsed.as_secs_f64()).min(limit);
        if self.position >= self.length as f64 {
            self.rest = Some(self.length);
        }
    }

    /// Plays or pauses. At the end, plays again from the start.
    pub fn toggle(&mut self) {
        if self.is_playing() {
            self.pause();
        } else {
            if self.is_at_end() {
                self.seek(0);
            }
            self.rest = None;
        }
    }

    pub fn pause(&mut self) {
        self.rest.get_or_insert(self.position.ceil() as usize);
    }

    /// Pauses, and glides through the next tick.
    pub fn step_forward(&mut self) {
        let tick = self.tick();
        self.position = tick as f64;
        self.rest = Some((tick + 1).min(self.length));
    }

    pub fn step_back(&mut self) {
        self.seek(self.tick().saturating_sub(1));
    }

    /// Pauses on `tick`, or on the last one.
    pub fn seek(&mut self, tick: usize) {
        let tick = tick.min(self.length);
        (self.position, self.rest, self.since_end) = (tick as f64, Some(tick), Duration::ZERO);
    }

    pub fn faster(&mut self) {
        self.speed = SPEEDS.into_iter().find(|&speed| speed > self.speed).unwrap_or(self.speed);
    }

    pub fn slower(&mut self) {
        self.speed = SPEEDS.into_iter().rfind(|&speed| speed < self.speed).unwrap_or(self.speed);
    }

    /// Ticks a second. Long runs go faster, so that none takes more than a few breaths.
    fn rate(&self) -> f64 {
        const UNHURRIED_TICKS: f64 = 15.0;
        const LONGEST_SECONDS: f64 = 12.0;
        let length = self.length as f64;
        let hurry = (length / UNHURRIED_TICKS).max(1.0).powf(2.0 / 3.0);
        self.speed * (TICKS_A_SECOND * hurry).max(length / LONGEST_SECONDS)
    }
}

/// A pipe laid while the clock ran.
#[derive(Clone, Copy, Debug)]
pub(super) struct Lay {
    /// In ticks from the start of the recording.
    pub when: f64,
    pub at: Pos,
    pub pipe: Pipe,
}

#[derive(Clone, Debug)]
pub struct Recording {
    pub fixed: Board,
    /// The board that changes are counted from, in a repair puzzle.
    pub before_changes: Option<Board>,
    pub flow: Flow,
    pub race: Race,
    /// The ticks that pass before the valve opens.
    pub lead_in: usize,
    pub(super) start: Board,
    pub(super) lays: Vec<Lay>,
}

impl Recording {
    /// The run of a board that was finished before the valve opened.
    pub fn new(fixed: Board, laid: Board) -> Recording {
        Recording {
            fixed,
            before_changes: None,
            flow: Flow::run(&laid),
            race: Race::of(&laid),
            lead_in: 0,
            start: laid,
            lays: Vec::new(),
        }
    }

    pub fn of_level(level: &Level, laid: Board) -> Recording {
        Recording {
            before_changes: level.before_changes().cloned(),
            ..Recording::new(level.board.clone(), laid)
        }
    }

    /// In ticks, with the lead-in.
    pub fn length(&self) -> usize {
        self.lead_in + self.flow.tick()
    }

    /// The board as the recording begins.
    pub fn board(&self) -> &Board {
        &self.start
    }

    pub fn board_at(&self, position: f64) -> Cow<'_, Board> {
        let mut board = Cow::Borrowed(&self.start);
        for lay in self.lays_until(position) {
            board.to_mut().set(lay.at, Cell::Pipe(lay.pipe));
        }
        board
    }

    /// Where the player had last laid a pipe.
    pub fn hand_at(&self, position: f64) -> Option<Pos> {
        self.lays_until(position).last().map(|lay| lay.at)
    }

    fn lays_until(&self, position: f64) -> impl Iterator<Item = &Lay> {
        self.lays.iter().take_while(move |lay| lay.when <= position)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn tenths_to_play(length: usize) -> usize {
        let mut playback = Playback::new(length, 1.0);
        playback.toggle();
        (1..)
            .find(|_| {
                playback.advance(Duration::from_millis(100));
                playback.is_at_end()
            })
            .unwrap()
    }

    #[test]
    fn short_runs_are_brisk_and_long_ones_no_ordeal() {
        assert!((20..=30).contains(&tenths_to_play(15)));
        assert!(tenths_to_play(1000) <= 105);
        assert!(tenths_to_play(1_000_000) <= 121);
    }

    #[test]
    fn a_step_counts_at_once_and_glides_to_rest() {
        let mut playback = Playback::new(2, 1.0);
        playback.step_back();
        playback.step_forward();
        assert!(playback.tick() == 1 && playback.is_moving());
        playback.advance(Duration::from_secs(9));
        assert!(playback.position() == 1.0 && !playback.is_moving());
        playback.step_forward();
        playback.step_forward();
        assert_eq!(playback.tick(), 2);
        playback.toggle();
        assert!(playback.tick() == 0 && playback.is_playing());
    }
}
