//! The water: one breadth-first layer a tick, until it reaches the outlet or spills.

use std::fmt;

use super::{Board, Cell, Pos, Side};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    Delivered,
    Spilled,
}

/// What a spilling opening met.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    Edge,
    /// A cell with no opening on that side.
    Blocked(Cell),
}

/// Water leaving the cell `at` through `side` with nowhere to go.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Spill {
    pub at: Pos,
    pub side: Side,
    pub cause: Cause,
}

impl fmt::Display for Spill {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let met = match self.cause {
            Cause::Edge => "over the edge",
            Cause::Blocked(Cell::Empty) => "into an empty cell",
            Cause::Blocked(Cell::Rock) => "onto a rock",
            Cause::Blocked(Cell::Pipe(_)) => "against a closed side of a pipe",
            Cause::Blocked(Cell::Inlet(_)) => "against a closed side of the inlet",
            Cause::Blocked(Cell::Outlet(_)) => "against a closed side of the outlet",
        };
        write!(f, "{} pours {} {met}", self.at, self.side)
    }
}

const DRY: u32 = u32::MAX;

/// A run of the water, which remembers every tick so far.
///
/// It does not hold the board, so the dry cells may change between ticks.
#[derive(Clone, Debug)]
pub struct Flow {
    width: usize,
    /// For each cell, the tick that wetted it.
    wetted: Vec<u32>,
    /// The inlet and then the wet pipes, as indices, in the order that they were wetted.
    order: Vec<u32>,
    /// For each tick, how much of `order` was wet when it ended.
    layer_ends: Vec<u32>,
    spills: Vec<Spill>,
    delivered: bool,
}

impl Flow {
    /// Tick 0: only the inlet is wet.
    pub fn start(board: &Board) -> Flow {
        let inlet = board.index(board.inlet());
        let mut wetted = vec![DRY; board.codes().len()];
        wetted[inlet] = 0;
        Flow {
            width: board.width(),
            wetted,
            order: vec![inlet as u32],
            layer_ends: vec![1],
            spills: Vec::new(),
            delivered: false,
        }
    }

    /// The whole run on a board that stays as it is.
    pub fn run(board: &Board) -> Flow {
        let mut flow = Flow::start(board);
        // This ends: a pipe has an even number of openings, so the inlet's one leads out somewhere.
        while flow.outcome().is_none() {
            flow.advance(board);
        }
        flow
    }

    /// One more tick, unless the run is over. A tick that ends the run finishes for every front.
    pub fn advance(&mut self, board: &Board) {
        if self.outcome().is_some() {
            return;
        }
        let tick = self.tick() as u32 + 1;
        for place in self.layer_range(self.tick()) {
            let at = board.pos(self.order[place] as usize);
            for side in Side::in_mask(board.get(at).openings()) {
                let Some(next) = board.neighbour_facing(at, side) else {
                    let met = board.neighbour(at, side).map(|next| board.get(next));
                    self.spills.push(Spill {
                        at,
                        side,
                        cause: met.map_or(Cause::Edge, Cause::Blocked),
                    });
                    continue;
                };
                let index = board.index(next);
                if self.wetted[index] == DRY {
                    self.wetted[index] = tick;
                    if next == board.outlet() {
                        self.delivered = true;
                    } else {
                        self.order.push(index as u32);
                    }
                }
            }
        }
        self.layer_ends.push(self.order.len() as u32);
    }

    /// The last tick that has run.
    pub fn tick(&self) -> usize {
        self.layer_ends.len() - 1
    }

    /// How the run ended, once it has.
    pub fn outcome(&self) -> Option<Outcome> {
        if self.delivered {
            Some(Outcome::Delivered)
        } else {
            (!self.spills.is_empty()).then_some(Outcome::Spilled)
        }
    }

    pub fn delivered(&self) -> bool {
        self.delivered
    }

    /// The number of wet pipes.
    pub fn score(&self) -> usize {
        self.order.len() - 1
    }

    /// The number of pipes that were wet after `tick`, which must have run.
    pub fn score_at(&self, tick: usize) -> usize {
        self.layer_ends[tick] as usize - 1
    }

    /// The spills, all of which are on the last tick.
    pub fn spills(&self) -> &[Spill] {
        &self.spills
    }

    /// The tick that wetted a pipe, the inlet or the outlet.
    pub fn wetted_on(&self, at: Pos) -> Option<usize> {
        let tick = self.wetted[at.row * self.width + at.col];
        (tick != DRY).then_some(tick as usize)
    }

    /// The pipes wetted on `tick`, which must have run. Tick 0 has the inlet alone.
    pub fn layer(&self, tick: usize) -> impl ExactSizeIterator<Item = Pos> {
        self.order[self.layer_range(tick)].iter().map(|&index| self.pos(index))
    }

    /// The wet pipes in the order that the water reached them.
    pub fn pipes(&self) -> impl DoubleEndedIterator<Item = Pos> + ExactSizeIterator {
        self.order[1..].iter().map(|&index| self.pos(index))
    }

    fn layer_range(&self, tick: usize) -> std::ops::Range<usize> {
        let start = tick.checked_sub(1).map_or(0, |before| self.layer_ends[before]);
        start as usize..self.layer_ends[tick] as usize
    }

    fn pos(&self, index: u32) -> Pos {
        Pos::new(index as usize / self.width, index as usize % self.width)
    }
}
