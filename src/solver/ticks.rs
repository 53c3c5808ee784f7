//! The timing of the water, as a theory for the SAT solver.
//!
//! Water that runs from one cell to the next puts the second one tick after the first, and a late
//! cell is a known number of ticks before the outlet. Such facts tie cells into groups, in which
//! each cell's tick is known relative to the others'. Within a group every other fact about
//! timing is then either true or false, and the ties between its two cells are the reason.

use super::sat::{Lit, Theory, Trail};

/// What a literal says: cell `to` is wetted `gap` ticks after cell `from`.
#[derive(Clone, Copy)]
struct Tie {
    lit: Lit,
    from: usize,
    to: usize,
    gap: i32,
    /// Whether a wider gap is ruled out and this very gap makes the literal true.
    is_limit: bool,
}

/// Two groups made one, with what it takes to part them.
struct Merge {
    place: usize,
    tie: Tie,
    /// The smaller group, and by how much its ticks were moved.
    absorbed: usize,
    shift: i32,
}

pub struct Ticks {
    /// For each cell, the ties from and to it.
    ties_at: Vec<Vec<Tie>>,
    /// For each literal, the tie that it makes.
    ties_by_lit: Vec<Option<Tie>>,
    /// For each cell, the cell that names its group, and its tick by that group's clock.
    group: Vec<usize>,
    tick: Vec<i32>,
    /// The members of a group form a ring.
    next: Vec<usize>,
    size: Vec<usize>,
    /// The ties that merged groups form a forest, whose paths explain implications.
    parent: Vec<Option<(usize, Lit)>>,
    merges: Vec<Merge>,
    is_ancestor: Vec<bool>,
    /// The limit that was last found to be overrun.
    overrun: Option<Tie>,
}

impl Ticks {
    pub fn new(cells: usize) -> Ticks {
        Ticks {
            ties_at: vec![Vec::new(); cells],
            ties_by_lit: Vec::new(),
            group: (0..cells).collect(),
            tick: vec![0; cells],
            next: (0..cells).collect(),
            size: vec![1; cells],
            parent: vec![None; cells],
            merges: Vec::new(),
            is_ancestor: vec![false; cells],
            overrun: None,
        }
    }

    /// Has `lit` mean that water runs from one cell into the other.
    pub fn add_step(&mut self, lit: Lit, from: usize, to: usize) {
        self.add(Tie { lit, from, to, gap: 1, is_limit: false });
    }

    /// Has `lit` mean that `cell` is wetted `lead` ticks before the outlet, the latest it can be.
    pub fn add_deadline(&mut self, lit: Lit, cell: usize, outlet: usize, lead: i32) {
        self.add(Tie { lit, from: outlet, to: cell, gap: -lead, is_limit: true });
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

    /// Settles the ties between the group `small` and the group `large`, once they share a clock.
    fn settle(&mut self, small: usize, large: usize, trail: &mut Trail) -> Result<(), Lit> {
        let mut cell = small;
        loop {
            for tie in &self.ties_at[cell] {
                if self.group[tie.from + tie.to - cell] != large {
                    continue;
                }
                let gap = self.tick[tie.to] - self.tick[tie.from];
                if tie.is_limit && gap > tie.gap {
                    self.overrun = Some(*tie);
                    return Err(Lit::FALSE);
                } else if gap != tie.gap {
                    trail.imply(!tie.lit)?;
                } else if tie.is_limit {
                    trail.imply(tie.lit)?;
                }
            }
            cell = self.next[cell];
            if cell == small {
                return Ok(());
            }
        }
    }

    fn for_each_member(&mut self, first: usize, mut change: impl FnMut(&mut Ticks, usize)) {
        let mut cell = first;
        loop {
            change(self, cell);
            cell = self.next[cell];
            if cell == first {
                return;
            }
        }
    }

    /// Makes `cell` the root of its tree, and hangs that tree from `parent`.
    fn hang(&mut self, mut cell: usize, mut parent: (usize, Lit)) {
        while let Some((above, lit)) = self.parent[cell].replace(parent) {
            (cell, parent) = (above, (cell, lit));
        }
    }

    fn mark_ancestors(&mut self, mut cell: usize, mark: bool) {
        self.is_ancestor[cell] = mark;
        while let Some((above, _)) = self.parent[cell] {
            self.is_ancestor[above] = mark;
            cell = above;
        }
    }

    /// Climbs from `cell` until it has `arrived`, adding the ties on the way to `reasons`.
    fn climb(
        &self,
        mut cell: usize,
        arrived: impl Fn(usize) -> bool,
        reasons: &mut Vec<Lit>,
    ) -> usize {
        while let Some((above, lit)) = self.parent[cell].filter(|_| !arrived(cell)) {
            reasons.push(!lit);
            cell = above;
        }
        cell
    }
}

impl Theory for Ticks {
    fn assert(&mut self, lit: Lit, place: usize, trail: &mut Trail) -> Result<(), Lit> {
        // A tie within a group was settled when the group formed.
        let Some(tie) = self.tie_of(lit).filter(|tie| self.group[tie.from] != self.group[tie.to])
        else {
            return Ok(());
        };
        let (mut moved, mut kept) = (tie.to, tie.from);
        let mut shift = self.tick[tie.from] + tie.gap - self.tick[tie.to];
        if self.size[self.group[moved]] > self.size[self.group[kept]] {
            (moved, kept, shift) = (kept, moved, -shift);
        }
        let (small, large) = (self.group[moved], self.group[kept]);
        self.hang(moved, (kept, lit));
        self.for_each_member(small, |ticks, cell| ticks.tick[cell] += shift);
        let settled = self.settle(small, large, trail);
        self.for_each_member(small, |ticks, cell| ticks.group[cell] = large);
        self.next.swap(small, large);
        self.size[large] += self.size[small];
        self.merges.push(Merge { place, tie, absorbed: small, shift });
        settled
    }

    fn retract(&mut self, place: usize) {
        while let Some(merge) = self.merges.pop_if(|merge| merge.place >= place) {
            let Merge { tie, absorbed: small, shift, .. } = merge;
            let large = self.group[small];
            self.next.swap(small, large);
            self.size[large] -= self.size[small];
            self.for_each_member(small, |ticks, cell| {
                ticks.group[cell] = small;
                ticks.tick[cell] -= shift;
            });
            let from_hangs = self.parent[tie.from] == Some((tie.to, tie.lit));
            self.parent[if from_hangs { tie.from } else { tie.to }] = None;
        }
    }

    fn explain(&mut self, lit: Lit, reasons: &mut Vec<Lit>) {
        let Some(tie) = self.tie_of(lit).or(self.tie_of(!lit)).or(self.overrun) else { return };
        self.mark_ancestors(tie.from, true);
        let fork = self.climb(tie.to, |cell| self.is_ancestor[cell], reasons);
        self.climb(tie.from, |cell| cell == fork, reasons);
        self.mark_ancestors(tie.from, false);
    }
}
