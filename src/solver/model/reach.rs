//! That water can still get to every wet cell, as a theory for the SAT solver.
//!
//! The timing alone would refuse a walled-off region only by refusing each way to fill it. This
//! refuses it once, with the wall as the reason.

use crate::rules::Side;
use crate::solver::sat::{Conflict, Lit, Trail};

/// Water running between a cell and its neighbour `cell`, if `lit` holds.
#[derive(Clone, Copy)]
struct Step {
    lit: Lit,
    cell: u32,
}

const NO_STEP: Step = Step { lit: Lit::FALSE, cell: 0 };

#[derive(Clone)]
pub struct Reach {
    inlet: usize,
    /// For each cell, by side.
    outs: Vec<[Step; 4]>,
    ins: Vec<[Step; 4]>,
    /// The cells, each with the literal that says it is wet.
    wet: Vec<(usize, Lit)>,
    /// The literals that would spoil the last survey: it stands until one of them holds.
    alarms: Vec<bool>,
    is_stale: bool,
    seen: Vec<bool>,
    queue: Vec<usize>,
}

impl Reach {
    pub fn new(cells: usize, inlet: usize) -> Reach {
        Reach {
            inlet,
            outs: vec![[NO_STEP; 4]; cells],
            ins: vec![[NO_STEP; 4]; cells],
            wet: Vec::new(),
            alarms: Vec::new(),
            is_stale: true,
            seen: vec![false; cells],
            queue: Vec::new(),
        }
    }

    pub fn add_step(&mut self, lit: Lit, from: usize, side: Side, to: usize) {
        self.outs[from][side as usize] = Step { lit, cell: to as u32 };
        self.ins[to][side as usize] = Step { lit, cell: from as u32 };
        self.make_room(lit);
    }

    pub fn add_cell(&mut self, wet: Lit, cell: usize) {
        self.wet.push((cell, wet));
        self.make_room(wet);
    }

    fn make_room(&mut self, lit: Lit) {
        self.alarms.resize(self.alarms.len().max(lit.index() + 2), false);
    }

    fn start_at(&mut self, cell: usize) {
        self.seen.fill(false);
        self.seen[cell] = true;
        self.queue.clear();
        self.queue.push(cell);
    }

    /// The steps, all false, that lead into the region from which `cell` could be fed.
    fn wall_around(&mut self, cell: usize, trail: &Trail) -> Vec<Lit> {
        self.start_at(cell);
        let mut wall = Vec::new();
        while let Some(cell) = self.queue.pop() {
            for step in self.ins[cell] {
                if trail.holds(!step.lit) {
                    wall.push(step);
                } else if !std::mem::replace(&mut self.seen[step.cell as usize], true) {
                    self.queue.push(step.cell as usize);
                }
            }
        }
        wall.iter().filter(|step| !self.seen[step.cell as usize]).map(|step| step.lit).collect()
    }

    pub fn notice(&mut self, lit: Lit) {
        self.is_stale |= self.alarms.get(lit.index()) == Some(&true);
    }

    pub fn check(&mut self, trail: &Trail) -> Result<(), Conflict> {
        if !self.is_stale {
            return Ok(());
        }
        self.alarms.fill(false);
        self.start_at(self.inlet);
        let mut done = 0;
        while let Some(&cell) = self.queue.get(done) {
            done += 1;
            for step in self.outs[cell] {
                if !trail.holds(!step.lit)
                    && !std::mem::replace(&mut self.seen[step.cell as usize], true)
                {
                    self.alarms[(!step.lit).index()] = true;
                    self.queue.push(step.cell as usize);
                }
            }
        }
        for &(cell, wet) in self.wet.iter().filter(|&&(cell, _)| !self.seen[cell]) {
            if trail.holds(wet) {
                return Err([self.wall_around(cell, trail), vec![!wet]].concat());
            }
            self.alarms[wet.index()] = true;
        }
        self.is_stale = false;
        Ok(())
    }
}
