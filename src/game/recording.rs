//! A finished run, to be watched from any moment.

use std::borrow::Cow;

use crate::rules::{Board, Cell, Flow, Level, Pipe, Pos, Race};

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
