//! Every run that a few changes allow, found by following the water.
//!
//! Only the pipes that water reaches matter, so each is kept or changed as the water gets there.
//! Most changes spill within a tick or two, which keeps the tree small.
//!
//! **Repair puzzles are frozen, and keep the first best board that this finds.** The order in which
//! it tries pipes must stay as it is; the golden tests of the generator hold it to that.

use super::distance::Distances;
use crate::rules::{Board, Cell, Level, Pipe, Pos, Side, Solution};
use crate::solver::graph::within_stock;
use crate::solver::stop::StopSignal;

/// Is handed each run that scores enough. It returns the least score that is of use from then on,
/// or `None` to end the search.
pub type Visit<'a> = &'a mut dyn FnMut(Solution) -> Option<usize>;

const UNREACHED: u32 = u32::MAX;

/// A cell that water is poured into, with the mask of the sides that it comes from.
#[derive(Clone, Copy)]
struct Poured {
    cell: usize,
    from: u8,
}

/// How far one run has got.
#[derive(Clone, Copy)]
struct Run {
    /// Places in [`RepairSearch::reached`]: the first of this tick, and the next to be decided.
    tick_start: usize,
    next: usize,
    /// Whether this tick reaches the outlet, so that nothing can spill any more.
    is_last_tick: bool,
    score: usize,
    changes_left: usize,
}

pub struct RepairSearch<'a> {
    level: &'a Level,
    stop: &'a StopSignal<'a>,
    /// The board before any change, and its codes as they are being tried.
    board: &'a Board,
    codes: Vec<u8>,
    can_change: Vec<bool>,
    /// For each cell, the mask of the sides that are not the edge.
    inner_sides: Vec<u8>,
    distances: Distances,
    /// In the order of the water, and for each cell its place in that.
    reached: Vec<Poured>,
    places: Vec<u32>,
    wanted: usize,
    effort_left: u64,
}

impl<'a> RepairSearch<'a> {
    /// A search for changes to `board` that leave the cells `kept` alone.
    pub fn new(
        level: &'a Level,
        board: &'a Board,
        kept: &[Pos],
        stop: &'a StopSignal<'a>,
    ) -> Option<RepairSearch<'a>> {
        let mut can_change: Vec<bool> = board.positions().map(|at| level.can_change(at)).collect();
        kept.iter().for_each(|&at| can_change[board.index(at)] = false);
        let inner_sides = |at| Side::mask(|side| board.neighbour(at, side).is_some());
        let inlet = board.index(board.inlet());
        let mut places = vec![UNREACHED; can_change.len()];
        places[inlet] = 0;
        Some(RepairSearch {
            level,
            stop,
            board,
            codes: board.codes().to_vec(),
            inner_sides: board.positions().map(inner_sides).collect(),
            distances: Distances::new(board, &can_change, &|| stop.is_set_after_step())?,
            can_change,
            reached: vec![Poured { cell: inlet, from: 0 }],
            places,
            wanted: 0,
            effort_left: 0,
        })
    }

    /// Fewer changes than this don't deliver.
    pub fn least_changes(&self) -> usize {
        let board = self.board;
        let way = board.mouth().and_then(|mouth| Some((mouth, mouth.toward(board.inlet())?)));
        way.map_or(Distances::FAR, |(mouth, side)| {
            self.distances.entering(board.index(mouth), side)
        })
    }

    /// Visits the runs that take no more than `changes` and score `least` or more, with about so
    /// much `effort`, which counts cells. Says whether it got through them all.
    pub fn run(&mut self, changes: usize, least: usize, effort: u64, visit: Visit) -> bool {
        (self.wanted, self.effort_left) = (least, effort);
        let run =
            Run { tick_start: 0, next: 1, is_last_tick: false, score: 0, changes_left: changes };
        self.follow(run, visit);
        self.effort_left > 0
    }

    /// Follows `run` to its end as the board is, and on the way tries each change that it could
    /// make.
    fn follow(&mut self, mut run: Run, visit: Visit) {
        let reached_before = self.reached.len();
        while self.spend_effort() {
            let Some(&poured) = self.reached.get(run.next) else {
                if run.is_last_tick {
                    self.deliver(run.score, visit);
                } else if let Some(is_last_tick) = self.pour(run) {
                    run = Run { tick_start: run.next, is_last_tick, ..run };
                    continue;
                }
                break;
            };
            if run.is_last_tick && run.score + self.reached.len() - run.next < self.wanted {
                break;
            }
            run.next += 1;
            if run.changes_left > 0 && self.can_change[poured.cell] {
                self.try_changes(poured, run, visit);
            }
            let Some(kept) = run.through(self.codes[poured.cell], poured) else { break };
            run = kept;
        }
        for poured in self.reached.drain(reached_before..) {
            self.places[poured.cell] = UNREACHED;
        }
    }

    fn try_changes(&mut self, poured: Poured, run: Run, visit: Visit) {
        let (level, own) = (self.level, self.codes[poured.cell]);
        // On the last tick one pipe that gets wet is as good as another, unless stock is short.
        let one_will_do = run.is_last_tick && level.stock.is_unlimited();
        if one_will_do && own & poured.from != 0 {
            return;
        }
        for pipe in Pipe::ALL.map(Some).into_iter().chain([None]) {
            let code = Cell::from(pipe).code();
            let Some(changed) = run.through(code, poured) else { continue };
            if code == own
                || one_will_do && changed.score == run.score
                || level.limits.is_turn() && !level.allows(self.board.pos(poured.cell), pipe)
            {
                continue;
            }
            self.codes[poured.cell] = code;
            self.follow(Run { changes_left: run.changes_left - 1, ..changed }, visit);
            if one_will_do {
                break;
            }
        }
        self.codes[poured.cell] = own;
    }

    /// Adds the cells that the next tick pours into, and says whether it is the last. `None` if it
    /// spills, or if the outlet is out of reach.
    fn pour(&mut self, run: Run) -> Option<bool> {
        let (mut spills, mut delivers, mut nearest) = (false, false, Distances::FAR);
        for place in run.tick_start..run.next {
            let Poured { cell, from } = self.reached[place];
            let exits = self.codes[cell] & Cell::OPENINGS & !from;
            spills |= exits & !self.inner_sides[cell] != 0;
            for side in Side::in_mask(exits & self.inner_sides[cell]) {
                let (next, entry) = (self.board.step(cell, side), side.opposite());
                let (code, place) = (self.codes[next], self.places[next] as usize);
                let faces = code & entry.bit() != 0;
                if place < run.next || !(faces || self.can_change[next]) {
                    spills |= !faces;
                } else if code & Cell::OUTLET != 0 {
                    delivers = true;
                } else {
                    nearest = nearest.min(self.distances.entering(next, entry));
                    if let Some(poured) = self.reached.get_mut(place) {
                        poured.from |= entry.bit();
                    } else {
                        self.places[next] = self.reached.len() as u32;
                        self.reached.push(Poured { cell: next, from: entry.bit() });
                    }
                }
            }
        }
        (delivers || !spills && nearest <= run.changes_left).then_some(delivers)
    }

    fn deliver(&mut self, score: usize, visit: Visit) {
        if score < self.wanted {
            return;
        }
        self.effort_left = self.effort_left.saturating_sub(self.codes.len() as u64);
        let board = Board::from_codes(self.board.width(), self.codes.clone()).ok();
        let found =
            board.and_then(|board| within_stock(self.level, board, |cell| self.can_change[cell]));
        match found.map_or(Some(self.wanted), visit) {
            Some(wanted) => self.wanted = wanted,
            None => self.effort_left = 0,
        }
    }

    fn spend_effort(&mut self) -> bool {
        self.effort_left =
            if self.stop.is_set_after_step() { 0 } else { self.effort_left.saturating_sub(1) };
        self.effort_left > 0
    }
}

impl Run {
    /// The run once `poured` holds the cell with this `code`, unless that spills.
    fn through(self, code: u8, poured: Poured) -> Option<Run> {
        let taken = code & poured.from;
        (self.is_last_tick || taken == poured.from)
            .then_some(Run { score: self.score + usize::from(taken != 0), ..self })
    }
}
