//! The rules that count: the stock, the score, and what follows from having few crosses.

use super::{Model, Unknowns};
use crate::rules::PipeKind;
use crate::solver::sat::Lit;

/// The most clauses, roughly, that one counter may take.
const MAX_COUNTER_SIZE: usize = 200_000;
/// With more crosses than this, what they imply about fronts and colours is too weak to help.
const FEW_CROSSES: usize = 4;

/// How many of some literals hold, in unary, up to a cap.
#[derive(Clone)]
pub struct Counter {
    /// How many held before the search.
    settled: usize,
    /// `over[n]` holds if more than `n` of the others do.
    over: Vec<Lit>,
}

impl Model<'_> {
    /// Rules out every board that breaks the stock or scores less than `score`. A later call may
    /// demand more. It gives `None` if it is stopped or the counting would take too much memory.
    pub fn demand(&mut self, score: usize) -> Option<()> {
        let graph = self.graph;
        let Some(spare) = graph.pipe_cells().count().checked_sub(score) else {
            self.sat.require([]);
            return Some(());
        };
        if !self.has_limits {
            self.add_limits()?;
        }
        if score > 0 {
            self.limit_dry(None, spare)?;
        }
        if graph.most_crosses() <= FEW_CROSSES {
            self.balance_colours(spare)?;
        }
        Some(())
    }

    fn add_limits(&mut self) -> Option<()> {
        let graph = self.graph;
        for kind in PipeKind::ALL {
            if let Some(most) = graph.limit(kind) {
                let free = graph.pipe_cells().filter(|&cell| graph.is_free(cell));
                self.at_most(most, free.map(|cell| self.at(cell).kinds[kind as usize]).collect())?;
            }
        }
        if let Some(most) = graph.level.limits.changes().filter(|&most| most < graph.cells.len()) {
            self.limit_changes(graph.level.start(), most)?;
        }
        if graph.most_crosses() <= FEW_CROSSES {
            // A cross adds at most two fronts, and each late pipe that feeds nothing uses one up.
            let tips = graph.pipe_cells().map(|cell| self.tip(cell)).collect();
            self.at_most(2 * graph.most_crosses(), tips)?;
        }
        self.has_limits = true;
        Some(())
    }

    fn tip(&mut self, cell: usize) -> Lit {
        let Unknowns { late, outs, .. } = self.at(cell);
        if self.graph.parity(cell) == 0 {
            return late;
        }
        let tip = self.sat.variable();
        self.sat.require(outs.into_iter().chain([!late, tip]));
        tip
    }

    /// A single front wets the two colours by turns, and each cross can put one colour at most
    /// two further ahead. So neither colour can have much more than its share of `spare` dry cells.
    fn balance_colours(&mut self, spare: usize) -> Option<()> {
        let graph = self.graph;
        for parity in 0..2 {
            let own = graph.pipe_cells().filter(|&cell| graph.parity(cell) == parity).count();
            let other = graph.pipe_cells().count() - own;
            // With both ends on colour 0, a single front wets one more pipe of colour 1.
            let odd_one = 1 - graph.parity(graph.inlet);
            let (ahead, behind) = if parity == 1 { (odd_one, 0) } else { (0, odd_one) };
            match (spare + own + behind + 2 * graph.most_crosses()).checked_sub(other + ahead) {
                Some(twice) => self.limit_dry(Some(parity), twice / 2)?,
                None => self.sat.require([]),
            }
        }
        Some(())
    }

    /// Allows no more than `most` dry cells of one colour, or of both.
    fn limit_dry(&mut self, parity: Option<usize>, most: usize) -> Option<()> {
        let (graph, slot) = (self.graph, parity.unwrap_or(2));
        if let Some(counter) = self.dry[slot].take() {
            self.limit(&counter, most);
            self.dry[slot] = Some(counter);
        } else {
            let cells = graph
                .pipe_cells()
                .filter(|&cell| parity.is_none_or(|parity| graph.parity(cell) == parity));
            let dry: Vec<Lit> = cells.map(|cell| !self.at(cell).wet).collect();
            if most < dry.len() {
                self.dry[slot] = Some(self.at_most(most, dry)?);
            }
        }
        Some(())
    }

    /// Lets no more than `most` of `lits` hold.
    pub(super) fn at_most(&mut self, most: usize, mut lits: Vec<Lit>) -> Option<Counter> {
        self.sat.settle();
        let settled = lits.iter().filter(|&&lit| self.sat.holds(lit)).count();
        lits.retain(|&lit| !self.sat.holds(lit) && !self.sat.holds(!lit));
        let cap = lits.len().min(most.saturating_sub(settled)) + 1;
        if lits.len() * cap > MAX_COUNTER_SIZE {
            return None;
        }
        let counter = Counter { settled, over: self.add_up(&lits, cap)? };
        self.limit(&counter, most);
        Some(counter)
    }

    fn limit(&mut self, counter: &Counter, most: usize) {
        match most.checked_sub(counter.settled) {
            Some(most) => {
                self.sat.require([counter.over.get(most).map_or(Lit::TRUE, |&over| !over)])
            }
            None => self.sat.require([]),
        }
    }

    /// Sums by halves. The cells come row by row, so each partial sum is that of a region, about
    /// which the solver can learn such things as that it must leave two cells dry.
    fn add_up(&mut self, lits: &[Lit], cap: usize) -> Option<Vec<Lit>> {
        if lits.len() <= 1 {
            return Some(lits.to_vec());
        }
        let (left, right) = lits.split_at(lits.len() / 2);
        let (left, right) = (self.add_up(left, cap)?, self.add_up(right, cap)?);
        let over: Vec<Lit> = (0..cap.min(lits.len())).map(|_| self.sat.variable()).collect();
        for (i, &at_least_i) in [Lit::TRUE].iter().chain(&left).enumerate() {
            if self.graph.stop.is_set_after_step() {
                return None;
            }
            for (j, &at_least_j) in [Lit::TRUE].iter().chain(&right).enumerate() {
                if let Some(&sum) = (i + j).checked_sub(1).and_then(|n| over.get(n)) {
                    self.sat.require([!at_least_i, !at_least_j, sum]);
                }
            }
        }
        Some(over)
    }
}
