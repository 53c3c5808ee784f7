//! Turning a conflict into a clause that rules out its cause.

use super::trail::Antecedent;
use super::{Conflict, Lit, Sat, Theory};

/// What one analysis has found out about a variable.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Coverage {
    Unseen,
    /// Its value is in the clause, or follows from those that are.
    Covered,
    Uncovered,
}

/// How far back to look for a proof that a literal is redundant.
const MAX_DEPTH: usize = 30;

impl<T: Theory> Sat<T> {
    /// Learns from a conflict, and jumps back to the first
    /// level at which the lesson bites.
    pub(super) fn learn(&mut self, conflict: Conflict) {
        let mut clause = self.first_cut(conflict);
        let asserted = clause[0];
        clause.retain(|&lit| lit == asserted || !self.follows_from_marked(lit, 0));
        for var in self.marked.drain(..) {
            self.coverage[var] = Coverage::Unseen;
        }
        clause.sort_unstable_by_key(|&lit| std::cmp::Reverse(self.trail.level_of(lit)));
        let glue =
            clause.chunk_by(|&a, &b| self.trail.level_of(a) == self.trail.level_of(b)).count();
        self.backtrack(clause.get(1).map_or(0, |&lit| self.trail.level_of(lit)));
        let cause = match clause.len() {
            1 => Antecedent::Choice,
            _ => self.clauses.add(&clause, glue.try_into().unwrap_or(u16::MAX)),
        };
        self.trail.assign(asserted, cause);
        self.order.age();
    }

    /// Resolves the conflict until one literal of the current level is left, and puts that first.
    fn first_cut(&mut self, mut reasons: Conflict) -> Vec<Lit> {
        let mut clause = vec![Lit::FALSE];
        let mut unresolved = 0;
        for place in (0..self.trail.lits.len()).rev() {
            for reason in reasons.drain(..) {
                let level = self.trail.level_of(reason);
                if level > 0 && self.coverage[reason.var()] == Coverage::Unseen {
                    self.mark(reason, Coverage::Covered);
                    self.order.bump(reason.var());
                    if level == self.trail.level() {
                        unresolved += 1;
                    } else {
                        clause.push(reason);
                    }
                }
            }
            let latest = self.trail.lits[place];
            if self.coverage[latest.var()] == Coverage::Covered {
                unresolved -= 1;
                if unresolved == 0 {
                    clause[0] = !latest;
                    break;
                }
                self.explain(latest, self.trail.antecedents[latest.var()], &mut reasons);
            }
        }
        clause
    }

    /// Adds the false literals that leave `cause` no choice but `lit`.
    fn explain(&mut self, lit: Lit, cause: Antecedent, reasons: &mut Vec<Lit>) {
        match cause {
            Antecedent::Choice => {}
            Antecedent::Pair(other) => reasons.push(other),
            Antecedent::Clause(id) => {
                self.clauses.mark_used(id);
                reasons.extend(&self.clauses.get(id)[1..]);
            }
            Antecedent::Theory => self.theory.explain(lit, reasons),
        }
    }

    fn follows_from_marked(&mut self, lit: Lit, depth: usize) -> bool {
        match self.trail.antecedents[lit.var()] {
            Antecedent::Pair(other) => self.is_covered(other, depth + 1),
            Antecedent::Clause(id) => (1..self.clauses.get(id).len())
                .all(|place| self.is_covered(self.clauses.get(id)[place], depth + 1)),
            Antecedent::Choice | Antecedent::Theory => false,
        }
    }

    fn is_covered(&mut self, lit: Lit, depth: usize) -> bool {
        if self.coverage[lit.var()] == Coverage::Unseen {
            let covered = self.trail.level_of(lit) == 0
                || depth < MAX_DEPTH && self.follows_from_marked(lit, depth);
            self.mark(lit, if covered { Coverage::Covered } else { Coverage::Uncovered });
        }
        self.coverage[lit.var()] == Coverage::Covered
    }

    fn mark(&mut self, lit: Lit, coverage: Coverage) {
        self.coverage[lit.var()] = coverage;
        self.marked.push(lit.var());
    }
}
