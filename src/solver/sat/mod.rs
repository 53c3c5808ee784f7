//! A small clause-learning SAT solver that knows nothing of pipes.
//!
//! It takes a [`Theory`] for what clauses say badly, works in short turns that keep what they
//! have learnt, and holds its memory to a fixed size however long it runs.

mod clauses;
mod learn;
mod order;
#[cfg(test)]
mod tests;
mod trail;

use clauses::Clauses;
use learn::Coverage;
use order::Order;
use trail::Antecedent;
pub use trail::{Conflict, Lit, Trail};

/// Constraints that are checked by code, and written as clauses only when they bite.
pub trait Theory {
    /// Takes in that `lit`, at `place` on the trail, is true, and implies what follows.
    fn assert(&mut self, lit: Lit, place: usize, trail: &mut Trail) -> Result<(), Conflict>;
    /// Makes its slower checks, when nothing more follows and a choice is due.
    fn check(&mut self, trail: &Trail) -> Result<(), Conflict>;
    /// Forgets the literals from `place` on.
    fn retract(&mut self, place: usize);
    /// Adds the negations of the literals from which `lit` was implied.
    fn explain(&self, lit: Lit, reasons: &mut Vec<Lit>);
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Satisfiability {
    /// [`Sat::holds`] now reads an assignment that meets every constraint.
    Possible,
    Impossible,
    /// The turn ran out, or was stopped.
    Unknown,
}

const RESTART_UNIT: u64 = 128;
const FIRST_CLEAN_UP: usize = 2000;
const MAX_LEARNT: usize = 40_000;
const MAX_LEARNT_LITS: usize = 1 << 20;

#[derive(Clone)]
pub struct Sat<T> {
    pub theory: T,
    trail: Trail,
    clauses: Clauses,
    order: Order,
    /// For each variable, the literal to try first: the one that last held.
    phases: Vec<Lit>,
    /// How much of the trail has had its consequences drawn.
    propagated: usize,
    contradictory: bool,
    restarts: u64,
    next_clean_up: usize,
    coverage: Vec<Coverage>,
    marked: Vec<usize>,
    conflicts: u64,
    /// How many literals have been propagated: a measure of time that is the same everywhere.
    pub effort: u64,
}

impl<T: Theory> Sat<T> {
    pub fn new(theory: T) -> Sat<T> {
        let mut sat = Sat {
            theory,
            trail: Trail::default(),
            clauses: Clauses::default(),
            order: Order::new(),
            phases: Vec::new(),
            propagated: 0,
            contradictory: false,
            restarts: 0,
            next_clean_up: FIRST_CLEAN_UP,
            coverage: Vec::new(),
            marked: Vec::new(),
            conflicts: 0,
            effort: 0,
        };
        let truth = sat.variable();
        sat.require([truth]);
        sat
    }

    pub fn variable(&mut self) -> Lit {
        let lit = self.trail.add_variable();
        self.clauses.add_variable();
        self.order.add_variable();
        self.phases.push(!lit);
        self.coverage.push(Coverage::Unseen);
        lit
    }

    /// Requires one of `lits` to hold.
    pub fn require(&mut self, lits: impl IntoIterator<Item = Lit>) {
        self.backtrack(0);
        let mut clause = Vec::new();
        for lit in lits {
            if self.holds(lit) {
                return;
            }
            if !self.holds(!lit) && !clause.contains(&lit) {
                clause.push(lit);
            }
        }
        match clause[..] {
            [] => self.contradictory = true,
            [lit] => self.trail.assign(lit, Antecedent::Choice),
            _ => {
                self.clauses.add(&clause, 0);
            }
        }
    }

    /// Has the search try `lit` before its negation.
    pub fn prefer(&mut self, lit: Lit) {
        self.backtrack(0);
        self.phases[lit.var()] = lit;
    }

    pub fn holds(&self, lit: Lit) -> bool {
        self.trail.holds(lit)
    }

    /// Draws the plain consequences of what is required, so that [`Sat::holds`] shows them.
    pub fn settle(&mut self) {
        self.backtrack(0);
        self.contradictory = self.contradictory || self.propagate().is_err();
    }

    /// Looks for an assignment, with about so much `effort`.
    pub fn solve(&mut self, effort: u64, stop: &dyn Fn() -> bool) -> Satisfiability {
        let end = self.effort + effort;
        let mut next_restart = self.restart();
        while !self.contradictory {
            if stop() {
                return Satisfiability::Unknown;
            } else if let Err(conflict) = self.propagate() {
                if self.trail.level() == 0 {
                    self.contradictory = true;
                    break;
                }
                self.learn(conflict);
                self.conflicts += 1;
                if self.effort >= end {
                    return Satisfiability::Unknown;
                }
            } else if self.trail.level() == 0 && self.is_cluttered() {
                self.clauses.clean_up(&self.trail);
                self.next_clean_up = MAX_LEARNT.min(self.next_clean_up + 200);
            } else if self.conflicts >= next_restart || self.is_cluttered() {
                next_restart = self.restart();
            } else if let Some(lit) = self.next_choice() {
                self.choose(lit);
            } else {
                return Satisfiability::Possible;
            }
        }
        Satisfiability::Impossible
    }

    fn is_cluttered(&self) -> bool {
        self.clauses.learnt > self.next_clean_up || self.clauses.learnt_lits > MAX_LEARNT_LITS
    }

    /// Takes back every choice, and returns the count of conflicts at which to do so again.
    fn restart(&mut self) -> u64 {
        self.backtrack(0);
        self.restarts += 1;
        self.conflicts + RESTART_UNIT * luby(self.restarts)
    }

    fn next_choice(&mut self) -> Option<Lit> {
        loop {
            let lit = self.phases[self.order.pop()?];
            if !self.holds(lit) && !self.holds(!lit) {
                return Some(lit);
            }
        }
    }

    fn choose(&mut self, lit: Lit) {
        self.trail.level_starts.push(self.trail.lits.len());
        self.trail.assign(lit, Antecedent::Choice);
    }

    fn propagate(&mut self) -> Result<(), Conflict> {
        while let Some(&lit) = self.trail.lits.get(self.propagated) {
            self.effort += 1;
            self.clauses.propagate(!lit, &mut self.trail)?;
            self.theory.assert(lit, self.propagated, &mut self.trail)?;
            self.propagated += 1;
        }
        self.theory.check(&self.trail)
    }

    fn backtrack(&mut self, level: usize) {
        let Some(&start) = self.trail.level_starts.get(level) else { return };
        for lit in self.trail.lits.drain(start..) {
            self.trail.truth[lit.index()] = false;
            self.phases[lit.var()] = lit;
            self.order.insert(lit.var());
        }
        self.trail.level_starts.truncate(level);
        self.propagated = start;
        self.theory.retract(start);
    }
}

/// The `n`th of 1, 1, 2, 1, 1, 2, 4, 1, ...: lengths for runs whose best length is unknown.
fn luby(n: u64) -> u64 {
    let top = 1 << n.ilog2();
    if n == 2 * top - 1 { top } else { luby(n - top + 1) }
}
