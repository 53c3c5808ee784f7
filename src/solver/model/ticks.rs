//! The timing of the water, as a theory for the SAT solver.
//!
//! Water that runs from one cell to the next puts the second one tick after the first, and a late
//! cell is a known number of ticks before the outlet. Such facts tie cells into groups, in which
//! each cell's tick is known relative to the others'. Within a group every other fact about
//! timing is then either true or false, and the ties between its two cells are the reason.

use std::iter::successors;

use crate::solver::sat::{Conflict, Lit, Trail};

/// What a literal says: cell `to` is wetted `gap` ticks after cell `from`.
#[derive(Clone, Copy)]
struct Tie {
    lit: Lit,
    from: usize,
    to: usize,
    gap: i32,
    /// Whether a wider gap is ruled out, and this very gap makes the literal true.
    is_deadline: bool,
}

/// Two groups made one, with what it takes to part them.
#[derive(Clone)]
struct Merge {
    place: usize,
    tie: Tie,
    /// The smaller group, and by how much its ticks were moved.
    absorbed: usize,
    shift: i32,
}

#[derive(Clone)]
pub struct Ticks {
    inlet: usize,
    outlet: usize,
    /// For each cell, the ties from and to it.
    ties_at: Vec<Vec<Tie>>,
    /// For each literal, the tie that it makes.
    ties_by_lit: Vec<Option<Tie>>,
    /// Literals that need the run to last so many ticks, the longest last.
    durations: Vec<(Lit, i32)>,
    /// For each cell, the cell that names its group, and its tick by that group's clock.
    group: Vec<usize>,
    tick: Vec<i32>,
    /// The members of a group form a ring.
    next: Vec<usize>,
    size: Vec<usize>,
    /// The ties that merged groups form a forest, whose paths explain implications.
    parent: Vec<Option<(usize, Lit)>>,
    merges: Vec<Merge>,
}

impl Ticks {
    pub fn new(cells: usize, inlet: usize, outlet: usize) -> Ticks {
        Ticks {
            inlet,
            outlet,
            ties_at: vec![Vec::new(); cells],
            ties_by_lit: Vec::new(),
            durations: Vec::new(),
            group: (0..cells).collect(),
            tick: vec![0; cells],
            next: (0..cells).collect(),
            size: vec![1; cells],
            parent: vec![None; cells],
            merges: Vec::new(),
        }
    }

    /// Has `lit` mean that water runs from one cell into the other.
    pub fn add_step(&mut self, lit: Lit, from: usize, to: usize) {
        self.add(Tie { lit, from, to, gap: 1, is_deadline: false });
    }

    /// Has `lit` mean that `cell` is wetted `parity` ticks before the outlet, the latest it can be.
    pub fn add_deadline(&mut self, lit: Lit, cell: usize, parity: usize) {
        self.add(Tie {
            lit,
            from: self.outlet,
            to: cell,
            gap: -(parity as i32),
            is_deadline: true,
        });
    }

    /// Has `lit` need a run of at least so many `ticks`. The shortest must be added first.
    pub fn add_duration(&mut self, lit: Lit, ticks: u32) {
        self.durations.push((lit, ticks as i32));
    }

    fn add(&mut self, tie: Tie) {
        self.ties_at[tie.from].push(tie);
        self.ties_at[tie.to].push(tie);
        self.ties_by_lit.resize(self.ties_by_lit.len().max(tie.lit.index() + 1), None);
        self.ties_by_lit[tie.lit.index()] = Some(tie);
    }

    fn tie_of(&self, lit: Lit) -> Option<Tie> {
        *self.ties_by_lit.get(lit.index())?
    }

    pub fn assert(&mut self, lit: Lit, place: usize, trail: &mut Trail) -> Result<(), Conflict> {
        // A tie within a group was settled when the group formed.
        let tie = self.tie_of(lit).filter(|tie| self.group[tie.from] != self.group[tie.to]);
        let Some(tie) = tie else { return Ok(()) };
        let (mut moved, mut kept) = (tie.to, tie.from);
        let mut shift = self.tick[tie.from] + tie.gap - self.tick[tie.to];
        if self.size[self.group[moved]] > self.size[self.group[kept]] {
            (moved, kept, shift) = (kept, moved, -shift);
        }
        let (small, large) = (self.group[moved], self.group[kept]);
        self.hang(moved, (kept, lit));
        ring(&self.next, small).for_each(|cell| self.tick[cell] += shift);
        let settled = self.settle(small, large, trail);
        ring(&self.next, small).for_each(|cell| self.group[cell] = large);
        self.next.swap(small, large);
        self.size[large] += self.size[small];
        self.merges.push(Merge { place, tie, absorbed: small, shift });
        settled
    }

    /// Makes `cell` the root of its tree, and hangs that tree from `parent`.
    fn hang(&mut self, mut cell: usize, mut parent: (usize, Lit)) {
        while let Some((above, lit)) = self.parent[cell].replace(parent) {
            (cell, parent) = (above, (cell, lit));
        }
    }

    /// Settles what depends on both the group `small` and the group `large`, which share a clock.
    fn settle(&self, small: usize, large: usize, trail: &mut Trail) -> Result<(), Conflict> {
        for cell in ring(&self.next, small) {
            let ties = self.ties_at[cell].iter();
            for tie in ties.filter(|tie| self.group[tie.from + tie.to - cell] == large) {
                let gap = self.tick[tie.to] - self.tick[tie.from];
                if tie.is_deadline && gap > tie.gap {
                    let mut conflict = Vec::new();
                    self.add_path(tie.from, tie.to, &mut conflict);
                    return Err(conflict);
                } else if tie.is_deadline || gap != tie.gap {
                    self.imply(tie.lit.is(gap == tie.gap), trail)?;
                }
            }
        }
        let ends = [self.group[self.inlet], self.group[self.outlet]];
        if ends == [small, large] || ends == [large, small] {
            let last_tick = self.tick[self.outlet] - self.tick[self.inlet];
            for &(lit, _) in
                self.durations.iter().rev().take_while(|&&(_, ticks)| ticks > last_tick)
            {
                self.imply(!lit, trail)?;
            }
        }
        Ok(())
    }

    fn imply(&self, lit: Lit, trail: &mut Trail) -> Result<(), Conflict> {
        if trail.holds(!lit) {
            let mut conflict = vec![lit];
            self.explain(lit, &mut conflict);
            return Err(conflict);
        }
        trail.imply(lit);
        Ok(())
    }

    pub fn retract(&mut self, place: usize) {
        while let Some(merge) = self.merges.pop_if(|merge| merge.place >= place) {
            let Merge { tie, absorbed: small, shift, .. } = merge;
            let large = self.group[small];
            self.next.swap(small, large);
            self.size[large] -= self.size[small];
            for cell in ring(&self.next, small) {
                self.group[cell] = small;
                self.tick[cell] -= shift;
            }
            let from_hangs = self.parent[tie.from] == Some((tie.to, tie.lit));
            self.parent[if from_hangs { tie.from } else { tie.to }] = None;
        }
    }

    pub fn explain(&self, lit: Lit, reasons: &mut Vec<Lit>) {
        match self.tie_of(lit).or(self.tie_of(!lit)) {
            Some(tie) => self.add_path(tie.from, tie.to, reasons),
            None => self.add_path(self.inlet, self.outlet, reasons),
        }
    }

    /// Adds the negations of the ties that lead from one cell to another of its group.
    fn add_path(&self, from: usize, to: usize, reasons: &mut Vec<Lit>) {
        let to_root = |cell: usize| successors(self.parent[cell], |&(above, _)| self.parent[above]);
        let (mut deep, mut shallow) = ((to_root(from).count(), from), (to_root(to).count(), to));
        while deep.1 != shallow.1 {
            if deep.0 < shallow.0 {
                (deep, shallow) = (shallow, deep);
            }
            let Some((above, lit)) = self.parent[deep.1] else { return };
            reasons.push(!lit);
            deep = (deep.0 - 1, above);
        }
    }
}

/// The members of a group.
fn ring(next: &[usize], first: usize) -> impl Iterator<Item = usize> {
    successors(Some(first), move |&cell| Some(next[cell]).filter(|&cell| cell != first))
}
