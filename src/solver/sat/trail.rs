//! Literals, and the record of which are true, and why.

use std::ops::Not;

/// Literals that are all false, though one of them must hold. One became so on the current level.
pub type Conflict = Vec<Lit>;

/// Names a clause, to whatever keeps the clauses.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct ClauseId(pub u32);

/// Why a literal is true.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Antecedent {
    Choice,
    /// A clause of two literals, of which this is the other.
    Pair(Lit),
    Clause(ClauseId),
    Theory,
}

/// The true literals, in the order that they became so. Each choice opens a new level.
#[derive(Clone, Default)]
pub struct Trail {
    pub(super) lits: Vec<Lit>,
    /// Where each level after level 0 starts in `lits`.
    pub(super) level_starts: Vec<usize>,
    /// By literal.
    pub(super) truth: Vec<bool>,
    /// By variable.
    pub(super) levels: Vec<u32>,
    pub(super) antecedents: Vec<Antecedent>,
}

impl Trail {
    pub fn holds(&self, lit: Lit) -> bool {
        self.truth[lit.index()]
    }

    /// Makes `lit`, which must not be false, true on a theory's word.
    pub fn imply(&mut self, lit: Lit) {
        if !self.holds(lit) {
            self.assign(lit, Antecedent::Theory);
        }
    }

    pub(super) fn level(&self) -> usize {
        self.level_starts.len()
    }

    pub(super) fn level_of(&self, lit: Lit) -> usize {
        self.levels[lit.var()] as usize
    }

    pub(super) fn assign(&mut self, lit: Lit, cause: Antecedent) {
        self.truth[lit.index()] = true;
        self.levels[lit.var()] = self.level() as u32;
        self.antecedents[lit.var()] = cause;
        self.lits.push(lit);
    }

    pub(super) fn add_variable(&mut self) -> Lit {
        self.truth.extend([false; 2]);
        self.levels.push(0);
        self.antecedents.push(Antecedent::Choice);
        Lit::positive(self.levels.len() - 1)
    }
}

/// A variable or its negation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Lit(pub(super) u32);

impl Lit {
    /// Variable 0 is always true, so that constants need no type of their own.
    pub const TRUE: Lit = Lit(0);
    pub const FALSE: Lit = Lit(1);

    pub(super) fn positive(var: usize) -> Lit {
        Lit(2 * var as u32)
    }

    pub(super) fn var(self) -> usize {
        self.index() / 2
    }

    /// This literal if `value` is true, and its negation if not.
    pub fn is(self, value: bool) -> Lit {
        if value { self } else { !self }
    }

    /// A small number that no other literal has.
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

impl Not for Lit {
    type Output = Lit;

    fn not(self) -> Lit {
        Lit(self.0 ^ 1)
    }
}

impl From<bool> for Lit {
    fn from(value: bool) -> Lit {
        Lit::TRUE.is(value)
    }
}
