//! What each round asks: its pace, its length and its board.

use std::time::Duration;

use crate::rules::{Board, Cell, Dice, Pipe, Pos, Side};

const WIDTH: usize = 8;
const HEIGHT: usize = 7;

/// The curve. The tests in `bot` hold it to what a player at three keys a second can do.
#[derive(Clone, Copy, Debug)]
pub struct RoundRules {
    /// The fewest pipes that a delivery must wet.
    pub goal: usize,
    pub countdown: Duration,
    pub tick: Duration,
    rocks: usize,
    fixed_pipes: usize,
}

impl RoundRules {
    pub fn of_round(number: usize) -> RoundRules {
        let step = number - 1;
        RoundRules {
            goal: (6 + step).min(24),
            countdown: Duration::from_secs(20_usize.saturating_sub(step).max(8) as u64),
            tick: Duration::from_millis((28_000 / (7 + 2 * step)).max(400) as u64),
            rocks: step.min(7),
            fixed_pipes: (step / 2).min(4),
        }
    }

    /// A board on which some route is long enough.
    pub fn board(&self, dice: &mut Dice) -> Board {
        loop {
            let mut cells =
                vec![Cell::Inlet(dice.pick(&Side::ALL)), Cell::Outlet(dice.pick(&Side::ALL))];
            cells.extend((0..self.rocks).map(|_| Cell::Rock));
            // Not crosses, whose spare arms would leak.
            cells.extend((0..self.fixed_pipes).map(|_| Cell::Pipe(dice.pick(&Pipe::ALL[..6]))));
            cells.resize(WIDTH * HEIGHT, Cell::Empty);
            dice.shuffle(&mut cells);
            if let Ok(board) = Board::new(WIDTH, cells)
                && route(&board, self.goal, dice).is_some()
            {
                return board;
            }
        }
    }
}

/// A single line from inlet to outlet of `goal` pipes, or one more, if a short search finds one.
pub fn route(board: &Board, goal: usize, dice: &mut Dice) -> Option<Vec<(Pos, Pipe)>> {
    let exit = Side::in_mask(board.get(board.inlet()).openings()).next()?;
    let mut walk = Walk { board, goal, dice, pipes: Vec::new(), patience: 20_000 };
    walk.leave(board.inlet(), exit).then_some(walk.pipes)
}

struct Walk<'a> {
    board: &'a Board,
    goal: usize,
    dice: &'a mut Dice,
    pipes: Vec<(Pos, Pipe)>,
    patience: usize,
}

impl Walk<'_> {
    /// Whether the line can be finished by leaving `from` through `exit`.
    fn leave(&mut self, from: Pos, exit: Side) -> bool {
        let Some(at) = self.board.neighbour(from, exit) else { return false };
        let (cell, entry) = (self.board.get(at), exit.opposite());
        if cell == Cell::Outlet(entry) {
            return self.pipes.len() >= self.goal;
        }
        let too_long = self.pipes.len() + at.distance(self.board.outlet()) > self.goal + 1;
        if too_long || self.patience == 0 || self.pipes.iter().any(|&(used, _)| used == at) {
            return false;
        }
        self.patience -= 1;
        let mut exits = Side::ALL;
        self.dice.shuffle(&mut exits);
        for exit in exits {
            let pipe = Pipe::with_openings(entry.bit() | exit.bit());
            if let Some(pipe) = pipe.filter(|&pipe| cell == Cell::Empty || cell == Cell::Pipe(pipe))
            {
                self.pipes.push((at, pipe));
                if self.leave(at, exit) {
                    return true;
                }
                self.pipes.pop();
            }
        }
        false
    }
}
