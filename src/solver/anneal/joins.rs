//! A board as bare joins between cells, which may break the rules. It is quick to change and run.

use super::arrivals::Arrivals;
use super::moves::Switch;
use crate::rules::{Cell, Flow, Pipe, PipeKind, Solution};
use crate::solver::graph::LevelGraph;

/// Counts of cells, 16 bits each, so that one addition moves them all: those with each [`PipeKind`]
/// of pipe laid, then [`EITHER`] and [`JOINED`].
type Tally = u128;
/// The free cells with one join, which could hold a straight or an elbow.
const EITHER: usize = 3;
/// All cells with a join.
const JOINED: usize = 4;

pub struct JoinedBoard<'a> {
    graph: &'a LevelGraph<'a>,
    /// For each cell, the mask of its joins, and the openings that it has whatever the player does.
    joins: Vec<u8>,
    fixed: Vec<u8>,
    /// What a free cell and a fixed one add to the tally, for each mask of joins.
    shares: [[Tally; 16]; 2],
    tally: Tally,
    kept_tally: Tally,
    stock: Option<[i64; 3]>,
    arrivals: Arrivals,
    /// As of the last run: the tick that wetted the outlet, and the cells with an opening that is
    /// no join.
    finish: usize,
    leaks: Vec<usize>,
    /// As of the last run that was kept: those cells, and the ones not wetted in time.
    pub kept_leaks: Vec<usize>,
    pub kept_dry: Vec<usize>,
    /// The work of all runs so far, in words of [`Arrivals`].
    pub work: u64,
}

/// A run in which no leak stops the water.
pub struct Run {
    /// The tick that wets the outlet, and how many cells are wet by then, the ends too.
    pub finish: usize,
    pub wet: usize,
}

impl<'a> JoinedBoard<'a> {
    /// With no joins. `None` if the board is too large.
    pub fn new(graph: &'a LevelGraph<'a>) -> Option<JoinedBoard<'a>> {
        let limits = PipeKind::ALL.map(|kind| graph.limit(kind));
        let stock = limits.map(|most| most.unwrap_or(graph.cells.len()) as i64);
        let shares = |is_fixed| std::array::from_fn(|joins| share(joins as u8, is_fixed));
        Some(JoinedBoard {
            graph,
            arrivals: Arrivals::new(graph)?,
            joins: vec![0; graph.area()],
            fixed: graph.level.board.codes().iter().map(|code| code & Cell::OPENINGS).collect(),
            shares: [false, true].map(shares),
            tally: 0,
            kept_tally: 0,
            stock: limits.iter().any(Option::is_some).then_some(stock),
            finish: 0,
            leaks: Vec::new(),
            kept_leaks: Vec::new(),
            kept_dry: Vec::new(),
            work: 0,
        })
    }

    /// What would give it the joins between the wet cells of `solution`.
    pub fn switches_to(&self, solution: &Solution) -> Vec<Switch> {
        let (graph, board, flow) = (self.graph, solution.board(), Flow::run(solution.board()));
        let switch = |&cell: &usize| {
            let due =
                graph.ways(cell).filter(|&(side, _)| flow.joins(board, board.pos(cell), side));
            (cell, due.fold(self.joins[cell], |mask, (side, _)| mask ^ side.bit()))
        };
        graph.cells.iter().map(switch).collect()
    }

    /// Makes a change, to be followed by [`JoinedBoard::keep`] or [`JoinedBoard::take_back`].
    pub fn switch(&mut self, switches: &[Switch]) {
        let mut tally = self.tally;
        for &(cell, mask) in switches {
            let (before, after) = (self.joins[cell], self.joins[cell] ^ mask);
            let shares = &self.shares[usize::from(self.fixed[cell] != 0)];
            tally = tally - shares[usize::from(before)] + shares[usize::from(after)];
            self.joins[cell] = after;
        }
        self.tally = tally;
    }

    pub fn take_back(&mut self, switched: &[Switch]) {
        for &(cell, mask) in switched {
            self.joins[cell] ^= mask;
        }
        self.tally = self.kept_tally;
    }

    fn count(&self, place: usize) -> i64 {
        (self.tally >> (16 * place)) as u16 as i64
    }

    /// How many cells have a join.
    pub fn joined(&self) -> i64 {
        self.count(JOINED)
    }

    pub fn crosses(&self) -> i64 {
        self.count(PipeKind::Cross as usize)
    }

    /// How many more pipes it needs than there are.
    #[inline]
    pub fn over_stock(&self) -> i64 {
        let Some(stock) = self.stock else { return 0 };
        let left = |kind: PipeKind| stock[kind as usize] - self.count(kind as usize);
        let (straights, elbows) = (left(PipeKind::Straight), left(PipeKind::Elbow));
        let either = straights.max(0) + elbows.max(0) - self.count(EITHER);
        -(straights.min(0) + elbows.min(0) + left(PipeKind::Cross).min(0) + either.min(0))
    }

    /// Runs the water, given all that has been `switched` since the last run that was kept.
    /// `None` unless it gets to the outlet, and in the end to every join.
    pub fn run(&mut self, switched: &[Switch]) -> Option<Run> {
        let ticks = self.arrivals.run(switched);
        let last_tick = ticks.end;
        self.work += (ticks.len() * self.arrivals.words()) as u64;
        if self.arrivals.count_wet_after(last_tick) as i64 != self.joined() {
            return None;
        }
        self.finish = self.arrivals.tick_of(self.graph.outlet, last_tick)?;
        self.leaks.clear();
        for &cell in &self.kept_leaks {
            if self.is_leak(cell) {
                self.leaks.push(cell);
            }
        }
        for &(cell, _) in switched {
            if self.is_leak(cell) && !self.leaks.contains(&cell) {
                self.leaks.push(cell);
            }
        }
        Some(Run { finish: self.finish, wet: self.arrivals.count_wet_after(self.finish) })
    }

    fn is_leak(&self, cell: usize) -> bool {
        /// A bit for each mask of joins that is odd.
        const ODD: u16 = 0x6996;
        let (joins, fixed) = (self.joins[cell], self.fixed[cell]);
        // With no short cuts, which would be mispredicted.
        (joins != 0) & (fixed & !joins != 0) | (fixed == 0) & (ODD >> (joins & 15) & 1 == 1)
    }

    /// Keeps the last run, and what was `switched` for it.
    pub fn keep(&mut self, switched: &[Switch]) {
        self.arrivals.keep(switched);
        self.kept_leaks.clone_from(&self.leaks);
        self.kept_tally = self.tally;
        self.kept_dry.clear();
        self.arrivals.list_dry_after(self.finish, &mut self.kept_dry);
    }

    /// How many leaks would have ended the last run.
    pub fn count_early_leaks(&self) -> usize {
        let is_early = |&&cell: &&usize| self.arrivals.is_wet_after(self.last_early_tick(), cell);
        self.leaks.iter().filter(is_early).count()
    }

    /// For each of those, how many ticks before the outlet it was wetted.
    #[inline]
    pub fn early_leaks(&self) -> impl Iterator<Item = usize> {
        let tick = |&cell: &usize| self.arrivals.tick_of(cell, self.last_early_tick());
        self.leaks.iter().filter_map(tick).map(|tick| self.finish - tick)
    }

    fn last_early_tick(&self) -> usize {
        self.finish.saturating_sub(2)
    }

    /// The pipes that the last run wetted in time, if they are within the stock and deliver.
    pub fn solution(&self) -> Option<Solution> {
        (self.over_stock() == 0).then_some(())?;
        let straight = PipeKind::Straight as usize;
        let spare = std::cell::Cell::new(
            self.stock.map_or(i64::MAX, |stock| stock[straight] - self.count(straight)),
        );
        self.graph.solution(|cell| {
            let joins = self.arrivals.is_wet_after(self.finish, cell).then(|| self.joins[cell])?;
            let must_bend = joins.count_ones() == 1 && spare.replace(spare.get() - 1) <= 0;
            Pipe::ALL.into_iter().find(|pipe| {
                pipe.openings() & joins == joins
                    && !(must_bend && pipe.kind() == PipeKind::Straight)
            })
        })
    }
}

/// What a cell with this mask of `joins` adds to a [`Tally`].
fn share(joins: u8, is_fixed: bool) -> Tally {
    let one = |place: usize| 1 << (16 * place);
    let pipe = Pipe::ALL.into_iter().find(|pipe| pipe.openings() == joins);
    match joins.count_ones() {
        0 => 0,
        _ if is_fixed => one(JOINED),
        1 => one(JOINED) + one(EITHER),
        _ => one(JOINED) + one(pipe.map_or(PipeKind::Cross, Pipe::kind) as usize),
    }
}
