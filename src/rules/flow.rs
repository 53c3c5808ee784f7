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

/// A wet cell, kept small since a board may have a million.
#[derive(Clone, Copy, Debug)]
struct Wet {
    row: u16,
    col: u16,
    /// The mask of its openings but the one that the water came in by, where nothing can happen.
    exits: u8,
}

impl Wet {
    fn new(board: &Board, at: Pos, entry: u8) -> Wet {
        let exits = board.codes()[board.index(at)] & Cell::OPENINGS & !entry;
        Wet { row: at.row as u16, col: at.col as u16, exits }
    }

    fn pos(self) -> Pos {
        Pos::new(self.row.into(), self.col.into())
    }
}

/// A run of the water, which remembers every tick so far.
///
/// It does not hold the board, so the dry cells may change between ticks.
#[derive(Clone, Debug)]
pub struct Flow {
    width: usize,
    /// For each cell, the tick that wetted it.
    wetted: Vec<u32>,
    /// The inlet and then the wet pipes, in the order that they were wetted.
    order: Vec<Wet>,
    /// For each tick, how much of `order` was wet when it ended.
    layer_ends: Vec<u32>,
    spills: Vec<Spill>,
    delivered: bool,
}

impl Flow {
    /// Tick 0: only the inlet is wet.
    pub fn start(board: &Board) -> Flow {
        Flow::start_at(board, board.inlet())
    }

    fn start_at(board: &Board, source: Pos) -> Flow {
        let mut wetted = vec![DRY; board.codes().len()];
        wetted[board.index(source)] = 0;
        Flow {
            width: board.width(),
            wetted,
            order: vec![Wet::new(board, source, 0)],
            layer_ends: vec![1],
            spills: Vec::new(),
            delivered: false,
        }
    }

    /// Water from `source` that nothing stops: every stream runs to its end, and all their spills
    /// are kept.
    pub fn unstopped(board: &Board, source: Pos) -> Flow {
        let mut flow = Flow::start_at(board, source);
        while flow.layer(flow.tick()).len() > 0 {
            flow.spread(board);
        }
        flow
    }

    /// The whole run on a board that stays as it is.
    pub fn run(board: &Board) -> Flow {
        let mut flow = Flow::start(board);
        flow.order.reserve(board.codes().len());
        // This ends: a pipe has an even number of openings, so the inlet's one leads out somewhere.
        while flow.outcome().is_none() {
            flow.advance(board);
        }
        flow
    }

    /// One more tick, unless the run is over. A tick that ends the run finishes for every front.
    pub fn advance(&mut self, board: &Board) {
        if self.outcome().is_none() {
            self.spread(board);
        }
    }

    #[inline]
    fn spread(&mut self, board: &Board) {
        let tick = self.tick() as u32 + 1;
        for place in self.layer_range(self.tick()) {
            let (at, mut exits) = (self.order[place].pos(), self.order[place].exits);
            while exits != 0 {
                let side = match exits.trailing_zeros() {
                    0 => Side::East,
                    1 => Side::South,
                    2 => Side::West,
                    _ => Side::North,
                };
                exits &= exits - 1;
                match board.neighbour_facing(at, side) {
                    Some(next) => self.wet(next, side.opposite(), tick, board),
                    None => {
                        let met = board.neighbour(at, side).map(|next| board.get(next));
                        self.spills.push(Spill {
                            at,
                            side,
                            cause: met.map_or(Cause::Edge, Cause::Blocked),
                        });
                    }
                }
            }
        }
        self.layer_ends.push(self.order.len() as u32);
    }

    fn wet(&mut self, at: Pos, entry: Side, tick: u32, board: &Board) {
        let wetted = &mut self.wetted[board.index(at)];
        if *wetted == DRY {
            *wetted = tick;
            if at == board.outlet() {
                self.delivered = true;
            } else {
                self.order.push(Wet::new(board, at, entry.bit()));
            }
        }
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

    /// The percentage of the wet pipes that fill while two or more streams run.
    pub fn race_share(&self) -> usize {
        let layers = (1..=self.tick()).map(|tick| self.layer(tick).len());
        100 * layers.filter(|&streams| streams > 1).sum::<usize>() / self.score().max(1)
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

    pub fn is_wet_by(&self, at: Pos, tick: usize) -> bool {
        self.wetted_on(at).is_some_and(|wetted| wetted <= tick)
    }

    /// Whether `at` is wet so late that a leak from it does no harm.
    pub fn is_late(&self, at: Pos) -> bool {
        self.wetted_on(at).is_some_and(|wetted| wetted + 1 >= self.tick())
    }

    /// Whether `at` and its neighbour through `side` are both wet, and open to each other.
    pub fn joins(&self, board: &Board, at: Pos, side: Side) -> bool {
        let is_wet = |at| self.wetted_on(at).is_some();
        board.is_joined(at, side) && is_wet(at) && board.neighbour(at, side).is_some_and(is_wet)
    }

    /// The pipes wetted on `tick`, which must have run. Tick 0 has the inlet alone.
    pub fn layer(&self, tick: usize) -> impl ExactSizeIterator<Item = Pos> {
        self.order[self.layer_range(tick)].iter().map(|wet| wet.pos())
    }

    /// The wet pipes in the order that the water reached them.
    pub fn pipes(&self) -> impl DoubleEndedIterator<Item = Pos> + ExactSizeIterator {
        self.order[1..].iter().map(|wet| wet.pos())
    }

    fn layer_range(&self, tick: usize) -> std::ops::Range<usize> {
        let start = tick.checked_sub(1).map_or(0, |before| self.layer_ends[before]);
        start as usize..self.layer_ends[tick] as usize
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::rules::Pipe;
    use crate::rules::testing::{board, boards, seeded};

    fn summary(board: &Board) -> (usize, usize, bool, usize) {
        let flow = Flow::run(board);
        (flow.score(), flow.tick(), flow.delivered(), flow.spills().len())
    }

    #[test]
    fn a_spill_says_where_and_why() {
        for (text, spill) in [
            ("< W", "row 1, column 1 pours west over the edge"),
            ("> ┘ / . W", "row 1, column 2 pours north over the edge"),
            ("> ─ / ─ W", "row 1, column 2 pours east over the edge"),
            ("v W", "row 1, column 1 pours south over the edge"),
            ("> . W", "row 1, column 1 pours east into an empty cell"),
            ("> # W", "row 1, column 1 pours east onto a rock"),
            ("> │ W", "row 1, column 1 pours east against a closed side of a pipe"),
            ("> ─ N", "row 1, column 2 pours east against a closed side of the outlet"),
            ("> ┐ W / └ ┘ .", "row 2, column 1 pours north against a closed side of the inlet"),
        ] {
            let flow = Flow::run(&board(text));
            assert_eq!(flow.outcome(), Some(Outcome::Spilled));
            assert_eq!(flow.spills().iter().map(Spill::to_string).collect::<Vec<_>>(), [spill]);
        }
    }

    #[test]
    fn the_last_tick_finishes_for_every_front() {
        assert_eq!(summary(&board("> ┼ W / . │ .")), (2, 2, true, 1));
        assert_eq!(summary(&board("> ┼ ─ W / . │ . .")), (3, 2, false, 1));
    }

    #[test]
    fn fronts_that_meet_wet_a_pipe_once() {
        let looped = board(". ┌ ┐ . . . . / > ┼ ┘ . . . . / . └ ─ ─ ─ ─ W");
        assert_eq!(summary(&looped), (9, 7, true, 0));
        let flow = Flow::run(&looped);
        assert_eq!(flow.layer(3).collect::<Vec<_>>(), [Pos::new(0, 2), Pos::new(2, 2)]);
    }

    #[test]
    fn dry_cells_may_change_between_ticks() {
        let mut changing = board("> ─ . │ W");
        let mut flow = Flow::start(&changing);
        for col in [2, 3] {
            flow.advance(&changing);
            changing.set(Pos::new(0, col), Cell::Pipe(Pipe::Horizontal));
        }
        flow.advance(&changing);
        assert_eq!(flow.outcome(), None);
        flow.advance(&changing);
        flow.advance(&changing);
        assert_eq!((flow.score(), flow.tick(), flow.outcome()), (3, 4, Some(Outcome::Delivered)));
    }

    proptest! {
        #![proptest_config(seeded(500))]

        #[test]
        fn turning_or_mirroring_a_board_keeps_its_run(board in boards(10)) {
            let runs: Vec<_> = board.symmetries().map(|image| summary(&image)).collect();
            prop_assert_eq!(runs, [summary(&board); 8]);
        }

        #[test]
        fn the_layers_add_up_to_the_run(board in boards(10)) {
            let flow = Flow::run(&board);
            let mut wet = Vec::new();
            for tick in 1..=flow.tick() {
                prop_assert!(flow.layer(tick).all(|at| flow.wetted_on(at) == Some(tick)));
                wet.extend(flow.layer(tick));
                prop_assert_eq!(flow.score_at(tick), wet.len());
            }
            prop_assert_eq!(flow.pipes().collect::<Vec<_>>(), wet);
            prop_assert_eq!(flow.wetted_on(board.outlet()).is_some(), flow.delivered());
        }
    }
}
