//! The store of clauses, and unit propagation by two watched literals.

use super::trail::{Antecedent, ClauseId, Conflict, Lit, Trail};

/// A clause of two literals lives in its watches alone.
const PAIR: ClauseId = ClauseId(u32::MAX);

#[derive(Clone, Copy)]
struct Clause {
    start: u32,
    len: u32,
    /// How many levels a learnt clause spanned: the fewer, the more useful. 0 if it was given.
    glue: u16,
    /// Whether it has taken part in a conflict since the last clean-up.
    used: bool,
}

impl Clause {
    fn range(self) -> std::ops::Range<usize> {
        self.start as usize..(self.start + self.len) as usize
    }
}

#[derive(Clone, Copy)]
struct Watch {
    /// Another of the clause's literals. While it holds, the clause need not be read.
    blocker: Lit,
    clause: ClauseId,
}

#[derive(Clone, Default)]
pub struct Clauses {
    lits: Vec<Lit>,
    clauses: Vec<Clause>,
    /// For each literal, the clauses to look at when it becomes false.
    watches: Vec<Vec<Watch>>,
    /// How many learnt clauses there are, pairs apart, and how many literals they hold.
    pub learnt: usize,
    pub learnt_lits: usize,
}

impl Clauses {
    pub fn add_variable(&mut self) {
        self.watches.extend([Vec::new(), Vec::new()]);
    }

    /// Adds a clause of two literals or more, and returns it as a cause of its first.
    pub fn add(&mut self, lits: &[Lit], glue: u16) -> Antecedent {
        let clause = if lits.len() == 2 { PAIR } else { self.store(lits, glue) };
        self.watches[lits[0].index()].push(Watch { blocker: lits[1], clause });
        self.watches[lits[1].index()].push(Watch { blocker: lits[0], clause });
        if lits.len() == 2 { Antecedent::Pair(lits[1]) } else { Antecedent::Clause(clause) }
    }

    fn store(&mut self, lits: &[Lit], glue: u16) -> ClauseId {
        let (start, len) = (self.lits.len() as u32, lits.len() as u32);
        self.lits.extend(lits);
        self.clauses.push(Clause { start, len, glue, used: false });
        if glue > 0 {
            self.learnt += 1;
            self.learnt_lits += lits.len();
        }
        ClauseId(self.clauses.len() as u32 - 1)
    }

    /// A clause's literals. One that it has made true comes first.
    pub fn get(&self, id: ClauseId) -> &[Lit] {
        &self.lits[self.clauses[id.0 as usize].range()]
    }

    pub fn mark_used(&mut self, id: ClauseId) {
        self.clauses[id.0 as usize].used = true;
    }

    /// Draws the consequences of `falsified`.
    pub fn propagate(&mut self, falsified: Lit, trail: &mut Trail) -> Result<(), Conflict> {
        let mut watches = std::mem::take(&mut self.watches[falsified.index()]);
        let mut result = Ok(());
        let mut place = 0;
        while let Some(watch) = watches.get_mut(place) {
            place += 1;
            if trail.holds(watch.blocker) {
                continue;
            }
            let mut cause = Antecedent::Pair(falsified);
            if watch.clause != PAIR {
                let lits = &mut self.lits[self.clauses[watch.clause.0 as usize].range()];
                if lits[0] == falsified {
                    lits.swap(0, 1);
                }
                watch.blocker = lits[0];
                if trail.holds(lits[0]) {
                    continue;
                }
                if let Some(spare) = lits[2..].iter().position(|&lit| !trail.holds(!lit)) {
                    lits.swap(1, spare + 2);
                    place -= 1;
                    self.watches[lits[1].index()].push(watches.swap_remove(place));
                    continue;
                }
                cause = Antecedent::Clause(watch.clause);
            }
            if trail.holds(!watch.blocker) {
                result = Err(match cause {
                    Antecedent::Clause(id) => {
                        self.mark_used(id);
                        self.get(id).to_vec()
                    }
                    _ => vec![watch.blocker, falsified],
                });
                break;
            }
            trail.assign(watch.blocker, cause);
        }
        self.watches[falsified.index()] = watches;
        result
    }

    /// Forgets the less useful half of the learnt clauses, and all that level 0 has settled.
    /// The trail must be at level 0 and fully propagated.
    pub fn clean_up(&mut self, trail: &Trail) {
        let (lits, mut clauses) =
            (std::mem::take(&mut self.lits), std::mem::take(&mut self.clauses));
        clauses
            .sort_by_key(|clause| (clause.glue > 3, clause.glue > 3 && !clause.used, clause.glue));
        clauses.truncate(clauses.len() - self.learnt / 2);
        (self.learnt, self.learnt_lits) = (0, 0);
        for watches in &mut self.watches {
            watches.retain(|watch| watch.clause == PAIR && !trail.holds(watch.blocker));
            watches.shrink_to(2 * watches.len() + 16);
        }
        let mut open = Vec::new();
        for clause in clauses {
            let lits = &lits[clause.range()];
            if !lits.iter().any(|&lit| trail.holds(lit)) {
                open.clear();
                open.extend(lits.iter().filter(|&&lit| !trail.holds(!lit)));
                self.add(&open, clause.glue);
            }
        }
    }
}
