//! The rules of a delivered run, as clauses.
//!
//! Two cells are *linked* when water runs from one into the other. A cell is *late* when it is
//! wetted on the last tick or the one before, and only then may it have an opening that is not a
//! link. Every wet cell is fed by a link and [`Ticks`] keeps the timing consistent, so the links
//! lead back to the inlet and each cell is wetted on just the tick that the flow would give it.

use super::sat::{Lit, Sat, Verdict};
use super::site::Site;
use super::ticks::Ticks;
use crate::rules::{Board, Kind, Pipe, Side, Solution};

/// The most reachable cells that a model is built for.
pub const MAX_CELLS: usize = 1024;

/// What is to be decided about one cell. Arrays go by [`Side`] or by [`Kind`].
#[derive(Clone, Copy)]
struct Unknowns {
    wet: Lit,
    late: Lit,
    kinds: [Lit; 3],
    links: [Lit; 4],
    ins: [Lit; 4],
    outs: [Lit; 4],
}

impl Unknowns {
    const DRY: Unknowns = Unknowns {
        wet: Lit::FALSE,
        late: Lit::FALSE,
        kinds: [Lit::FALSE; 3],
        links: [Lit::FALSE; 4],
        ins: [Lit::FALSE; 4],
        outs: [Lit::FALSE; 4],
    };
}

pub struct Model<'a> {
    site: &'a Site<'a>,
    pub sat: Sat<Ticks>,
    cells: Vec<Unknowns>,
    /// `dry_over[n]` holds if more than `n` reachable cells stay dry.
    dry_over: Vec<Lit>,
}

impl<'a> Model<'a> {
    /// The boards that deliver at least `least_score`.
    pub fn new(site: &'a Site<'a>, least_score: usize) -> Model<'a> {
        let sat = Sat::new(Ticks::new(site.area()));
        let mut model =
            Model { site, sat, cells: vec![Unknowns::DRY; site.area()], dry_over: Vec::new() };
        for &cell in &site.cells {
            model.add_links(cell);
        }
        for end in [site.inlet, site.outlet] {
            let Unknowns { ins, outs, .. } = model.cells[end];
            model.sat.require(if end == site.inlet { outs } else { ins });
        }
        model.cells[site.outlet].late = Lit::TRUE;
        site.pipe_cells().for_each(|cell| model.add_pipe(cell));
        site.pipe_cells().for_each(|cell| model.add_timing(cell));
        for kind in Kind::ALL {
            if let Some(most) = site.level.stock[kind] {
                let free = (0..site.area()).filter(|&cell| site.is_free(cell));
                let laid: Vec<Lit> =
                    free.map(|cell| model.cells[cell].kinds[kind as usize]).collect();
                if most < laid.len() {
                    let over = model.count(&laid, most + 1);
                    model.sat.require([!over[most]]);
                }
            }
        }
        let mut cells: Vec<usize> = site.pipe_cells().collect();
        cells.sort_unstable();
        let dry: Vec<Lit> = cells.iter().map(|&cell| !model.cells[cell].wet).collect();
        model.dry_over = model.count(&dry, dry.len().saturating_sub(least_score) + 1);
        let enough = model.scores(least_score);
        model.sat.require([enough]);
        model
    }

    fn add_links(&mut self, cell: usize) {
        for (side, next) in self.site.ways(cell).filter(|&(_, next)| next > cell) {
            let [link, forth, back] = [(); 3].map(|()| self.sat.variable());
            self.sat.require([!link, forth, back]);
            self.sat.require([!forth, !back]);
            for (from, side, to, runs) in
                [(cell, side, next, forth), (next, side.opposite(), cell, back)]
            {
                self.sat.require([!runs, link]);
                self.sat.theory.add_step(runs, from, to);
                self.cells[from].links[side as usize] = link;
                self.cells[from].outs[side as usize] = runs;
                self.cells[to].ins[side.opposite() as usize] = runs;
            }
        }
    }

    fn add_pipe(&mut self, cell: usize) {
        let Unknowns { links, ins, .. } = self.cells[cell];
        let sat = &mut self.sat;
        let (wet, late) = (sat.variable(), sat.variable());
        let kinds = Kind::ALL.map(|kind| match self.site.given(cell).pipe() {
            Some(pipe) if pipe.kind() == kind => wet,
            Some(_) => Lit::FALSE,
            None => sat.variable(),
        });
        let [straight, elbow, cross] = kinds;
        sat.prefer(wet);
        sat.require([!wet, straight, elbow, cross]);
        for kind in 0..3 {
            sat.require([!kinds[kind], !kinds[(kind + 1) % 3]]);
        }
        if self.site.is_free(cell) {
            kinds.into_iter().for_each(|kind| sat.require([!kind, wet]));
        }
        sat.require([!late, wet]);
        sat.require(ins.into_iter().chain([!wet]));
        for side in 0..4 {
            let [link, right, opposite, left] = [0, 1, 2, 3].map(|turn| links[(side + turn) % 4]);
            sat.require([!link, wet]);
            sat.require([!straight, !link, !right]);
            sat.require([!elbow, !link, !opposite]);
            sat.require([cross, !link, !right, !opposite]);
            sat.require([late, !cross, link]);
            sat.require([late, !straight, !link, opposite]);
            sat.require([late, !elbow, link, opposite]);
            sat.require([late, !wet, right, opposite, left]);
        }
        self.cells[cell] = Unknowns { wet, late, kinds, ..self.cells[cell] };
    }

    fn add_timing(&mut self, cell: usize) {
        let Unknowns { late, ins, outs, .. } = self.cells[cell];
        let lead = self.site.lead(cell);
        self.sat.theory.add_deadline(late, cell, self.site.outlet, lead as i32);
        for (side, next) in self.site.ways(cell) {
            let (out, next_late) = (outs[side as usize], self.cells[next].late);
            if lead == 0 {
                self.sat.require([!late, !out]);
            } else {
                self.sat.require([!out, !late, next_late]);
                self.sat.require([!out, late, !next_late]);
            }
        }
        if lead == 0 {
            // One feeder is enough on the last tick, when any other may as well count as a leak.
            for side in 0..4 {
                for other in 0..side {
                    self.sat.require([!late, !ins[side], !ins[other]]);
                }
            }
        }
    }

    /// Literals of which the `n`th holds if more than `n` of `lits` do, up to `cap` of them.
    fn count(&mut self, lits: &[Lit], cap: usize) -> Vec<Lit> {
        if lits.len() <= 1 {
            return lits.to_vec();
        }
        let (left, right) = lits.split_at(lits.len() / 2);
        let (left, right) = (self.count(left, cap), self.count(right, cap));
        let over: Vec<Lit> = (0..cap.min(lits.len())).map(|_| self.sat.variable()).collect();
        for (i, &a) in [Lit::TRUE].iter().chain(&left).enumerate() {
            for (j, &b) in [Lit::TRUE].iter().chain(&right).enumerate() {
                if let Some(&sum) = (i + j).checked_sub(1).and_then(|n| over.get(n)) {
                    self.sat.require([!a, !b, sum]);
                }
            }
        }
        over
    }

    /// A literal that holds only of boards that score `score` or more.
    pub fn scores(&self, score: usize) -> Lit {
        let spare = self.site.pipe_cells().count().checked_sub(score);
        spare.map_or(Lit::FALSE, |spare| self.dry_over.get(spare).map_or(Lit::TRUE, |&over| !over))
    }

    /// A literal that holds only of boards on which `cell` is wet and can hold `pipe`.
    pub fn holds(&mut self, cell: usize, pipe: Pipe) -> Lit {
        let (holds, Unknowns { kinds, links, .. }) = (self.sat.variable(), self.cells[cell]);
        self.sat.require([!holds, kinds[pipe.kind() as usize]]);
        for side in Side::in_mask(!pipe.openings()) {
            self.sat.require([!holds, !links[side as usize]]);
        }
        holds
    }

    pub fn solve(
        &mut self,
        assumptions: &[Lit],
        conflicts: u64,
        stop: &dyn Fn() -> bool,
    ) -> Verdict {
        self.sat.solve(assumptions, conflicts, stop)
    }

    /// The board that was just found. Where a late pipe can turn either way, it follows `liked`.
    pub fn solution(&self, liked: &Board) -> Option<Solution> {
        let mut board = self.site.level.board.clone();
        for cell in self.site.pipe_cells().filter(|&cell| self.site.is_free(cell)) {
            let (at, Unknowns { kinds, links, .. }) = (board.pos(cell), self.cells[cell]);
            let fits = |pipe: &Pipe| {
                self.sat.holds(kinds[pipe.kind() as usize])
                    && Side::in_mask(!pipe.openings())
                        .all(|side| !self.sat.holds(links[side as usize]))
            };
            board.set(at, liked.get(at).pipe().into_iter().chain(Pipe::ALL).find(fits).into());
        }
        self.site.level.verify(board)
    }
}
