//! The facts that were found on the way to something, and which of them it rests on.
//!
//! No technique says what it used. A fact rests on whatever it can't be found again without.

use std::ops::Range;
use std::rc::Rc;

use super::facts::{Fact, Facts};
use super::reason::Reason;
use super::techniques::{Finder, Finding};

/// A fact, and what finds it.
#[derive(Clone, Copy, Debug)]
pub struct Entry {
    pub finder: Finder,
    pub fact: Fact,
}

impl Entry {
    pub fn is_found_from(self, facts: &Facts) -> bool {
        self.finder
            .find(facts)
            .is_ok_and(|findings| finding_of(self.fact, &findings, facts).is_some())
    }
}

#[derive(Clone)]
pub struct Trail {
    start: Facts,
    entries: Vec<Entry>,
    /// The entries that were found together.
    batches: Vec<Range<usize>>,
    /// The start, with every entry.
    pub facts: Facts,
}

impl Trail {
    pub fn new(start: Facts) -> Trail {
        Trail { facts: start.clone(), start, entries: Vec::new(), batches: Vec::new() }
    }

    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    pub fn extend(&mut self, finder: Finder, findings: &[Finding]) {
        let first = self.entries.len();
        for &Finding { fact, .. } in findings {
            if self.facts.broken().is_none() && !self.facts.has(fact) {
                self.facts.add(fact);
                self.entries.push(Entry { finder, fact });
            }
        }
        self.batches.push(first..self.entries.len());
    }

    /// Entries that are enough for `goal`, with those that they rest on and no others. `None` if
    /// that takes more than `most` uses of a technique other than forced openings.
    pub fn needed_for(&self, goal: &dyn Fn(&Facts) -> bool, most: usize) -> Option<Vec<Entry>> {
        let mut is_needed = vec![false; self.entries.len()];
        self.keep_enough(&mut is_needed, goal);
        let mut ideas = 0;
        for batch in self.batches.iter().rev() {
            let wanted: Vec<Entry> =
                batch.clone().filter(|&at| is_needed[at]).map(|at| self.entries[at]).collect();
            let Some(&Entry { finder, .. }) = wanted.first() else { continue };
            ideas += usize::from(finder != Finder::Forced);
            if ideas > most {
                return None;
            }
            self.keep_enough(&mut is_needed[..batch.start], &|facts| {
                let findings = finder.find(facts).unwrap_or_default();
                wanted.iter().all(|entry| {
                    facts.has(entry.fact) || finding_of(entry.fact, &findings, facts).is_some()
                })
            });
        }
        Some(
            self.entries
                .iter()
                .zip(is_needed)
                .filter_map(|(&entry, is_needed)| is_needed.then_some(entry))
                .collect(),
        )
    }

    /// Marks as few more of the first entries as will do for `goal`. It drops the latest first.
    fn keep_enough(&self, is_needed: &mut [bool], goal: &dyn Fn(&Facts) -> bool) {
        let (needed, others): (Vec<usize>, Vec<usize>) =
            (0..is_needed.len()).partition(|&at| is_needed[at]);
        let fact = |&at: &usize| self.entries[at].fact;
        let mut base = self.start.with(needed.iter().map(fact));
        let mut left = &others[..];
        while !left.is_empty() && !goal(&base) {
            // The entry that first makes it so is needed, and none after it is.
            let (mut too_few, mut enough) = (0, left.len());
            while enough - too_few > 1 {
                let middle = (too_few + enough) / 2;
                self.start.grid.spend(1);
                *(if goal(&base.with(left[..middle].iter().map(fact))) {
                    &mut enough
                } else {
                    &mut too_few
                }) = middle;
            }
            is_needed[left[too_few]] = true;
            base.add(fact(&left[too_few]));
            left = &left[..too_few];
        }
    }
}

fn finding_of(fact: Fact, findings: &[Finding], facts: &Facts) -> Option<Finding> {
    findings.iter().copied().find(|finding| facts.follows(fact, finding.fact))
}

/// One reason, and what follows from it.
#[derive(Clone, Debug)]
pub struct Part {
    pub reason: Reason,
    pub facts: Vec<Fact>,
}

/// What is told as one step: a first part, and the line of forced cells that it starts.
pub type Move = Vec<Part>;

/// How far a move follows the forced cells that it leads to.
#[derive(Clone, Copy, PartialEq)]
pub enum Reach {
    /// Only as the entries need.
    Needed,
    /// To the end of the line.
    Whole,
}

/// Finds `entries` again as moves, from what `facts` has by then, and adds them to it.
pub fn retell(facts: &mut Facts, entries: &[Entry], reach: Reach) -> Option<Vec<Move>> {
    let mut moves = Vec::new();
    for entry in entries {
        if facts.has(entry.fact) || facts.broken().is_some() {
            continue;
        }
        let findings = entry.finder.find(facts).ok()?;
        let reason = finding_of(entry.fact, &findings, facts)?.reason;
        let is_needed = |facts: &Facts, finding: &Finding| {
            reach == Reach::Whole
                || entries
                    .iter()
                    .any(|entry| !facts.has(entry.fact) && facts.follows(entry.fact, finding.fact))
        };
        let is_told = |finding: &&Finding| {
            !matches!(reason, Reason::TooEarly { .. }) || is_needed(facts, finding)
        };
        let told: Vec<Finding> = findings.iter().filter(is_told).copied().collect();
        let mut parts = vec![take(facts, reason, &told)];
        follow_line(facts, &mut parts, &is_needed);
        moves.push(parts);
    }
    Some(moves)
}

fn take(facts: &mut Facts, reason: Reason, findings: &[Finding]) -> Part {
    let mut part = Part { reason, facts: Vec::new() };
    for finding in findings.iter().filter(|finding| finding.reason == reason) {
        if !facts.has(finding.fact) {
            facts.add(finding.fact);
            part.facts.push(finding.fact);
        }
    }
    part
}

/// Adds the cells that `parts` leave no choice, one after another along a line.
pub fn follow_line(
    facts: &mut Facts,
    parts: &mut Move,
    is_needed: &dyn Fn(&Facts, &Finding) -> bool,
) {
    let (first, grid) = (parts[0].clone(), Rc::clone(&facts.grid));
    let joined = |part: &Part| -> Vec<usize> {
        let ends = |&fact: &Fact| match fact {
            Fact::Edge(cell, side, true) => vec![cell, grid.step(cell, side)],
            Fact::Edge(cell, side, false) if part.reason.forced_cell().is_none() => {
                vec![cell, grid.step(cell, side)]
            }
            _ => vec![fact.cell()],
        };
        part.facts.iter().flat_map(ends).collect()
    };
    let is_line = first.reason.forced_cell().is_some();
    if first.reason.is_about_every_cell() {
        return;
    }
    let is_door = matches!(first.reason, Reason::OnlyDoor { .. });
    let mut ahead = joined(&first);
    loop {
        let next = [Finder::Forced].into_iter().chain(is_door.then_some(Finder::Doors)).find_map(
            |finder| {
                let findings = finder.find(facts).ok()?;
                let goes_on = |&cell: &usize| {
                    findings.iter().find(|finding| {
                        finding.reason.forced_cell() == Some(cell) && is_needed(facts, finding)
                    })
                };
                Some((ahead.iter().rev().find_map(goes_on)?.reason, findings))
            },
        );
        let Some((reason, findings)) = next else { return };
        let part = take(facts, reason, &findings);
        if !is_line && parts.len() == 1 {
            ahead.clear();
        }
        ahead.extend(joined(&part));
        parts.push(part);
    }
}
