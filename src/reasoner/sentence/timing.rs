//! The sentences that count ticks. They count forwards, as the water goes: from the filling of a
//! cell, the run has so many ticks to go.

use super::Claim;
use super::counts::shade;
use crate::reasoner::Named;
use crate::reasoner::evidence::{Evidence, barred_ways};
use crate::reasoner::facts::{Bound, Count, Facts, Walk};
use crate::words::counted;

/// Puts the counts of some evidence into words.
pub struct Times<'a> {
    pub evidence: &'a Evidence,
    pub facts: &'a Facts,
}

impl Times<'_> {
    fn name(&self, cell: usize) -> Named<'_> {
        self.facts.grid.name(cell)
    }

    /// A claim for each count that is more than the rules say of every cell.
    pub fn backing(&self) -> Vec<Claim> {
        let claim = |count: &Count| {
            let route = count.way.iter().map(|&(cell, _)| self.facts.grid.pos(cell)).collect();
            Some(Claim { text: self.counted(count)?, route })
        };
        let mut claims: Vec<Claim> = Vec::new();
        for claim in self.evidence.counts.iter().filter_map(claim) {
            claims.extend((!claims.contains(&claim)).then_some(claim));
        }
        claims
    }

    fn counted(&self, count: &Count) -> Option<String> {
        let ((origin, extra), outlet) = (count.origin(), self.facts.grid.outlet);
        let (cell, end) = (self.name(count.cell()), self.name(origin));
        let (own, other) = (shade(0, self.facts), shade(1, self.facts));
        let colour = match (count.bound, extra) {
            (Bound::Least, 1) => format!("{end} is {other} and OUT is {own}, so OUT fills later. "),
            (Bound::Most, 0) if origin != outlet => {
                format!("{end} is {own} like OUT, so it fills last. ")
            }
            _ => String::new(),
        };
        let way = match (count.way.len(), count.bound) {
            (1, Bound::Most) if origin != outlet => format!("{cell} leaks. "),
            (1, _) if colour.is_empty() => return None,
            (1, _) => String::new(),
            _ => self.way(count),
        };
        let so = match (count.bound, count.ticks()) {
            (Bound::Least, 1..) if count.cell() == outlet => "comes too soon".to_owned(),
            (Bound::Least, ..=0) => return None,
            (Bound::Most, ..0) => "would fill after the run has ended".to_owned(),
            (Bound::Most, 0) => "fills on the last tick".to_owned(),
            (bound, ticks) => {
                let bound = if bound == Bound::Least { "least" } else { "most" };
                format!("fills with at {bound} {} to go", counted(ticks as usize, "tick"))
            }
        };
        Some(format!("{way}{colour}So {cell} {so}."))
    }

    /// A count goes against the water to a fork, and then with it to where it is anchored.
    fn way(&self, count: &Count) -> String {
        let (way, origin) = (&count.way, count.origin().0);
        let is_rising = |pair: &[(usize, i32)]| pair[0].1 < pair[1].1;
        let back = way.windows(2).take_while(|pair| is_rising(pair)).count();
        let [cell, fork, end] = [way[0].0, way[back].0, origin].map(|cell| self.name(cell));
        let (before, on) = (counted(back, "tick"), counted(way.len() - 1 - back, "tick"));
        let goal = if origin == self.facts.grid.outlet {
            end.to_string()
        } else {
            format!("the leak at {end}")
        };
        let walk = Walk::from_inlet(self.facts);
        let is_door = |(door, region)| door == way[back].0 && walk.region(region).contains(&origin);
        match count.bound {
            _ if way[back..].windows(2).any(is_rising) || way[back].0 == origin => {
                format!("Count along the drawn way from {cell} to {end}. ")
            }
            Bound::Most if back == 0 => format!("From {cell}, {goal} is only {on} away. "),
            Bound::Most => {
                format!("From {fork}, water takes {before} to {cell}, and only {on} to {goal}. ")
            }
            _ if back > 0 => format!(
                "From {fork}, water takes {before} to {cell}, and needs {on} to wet {end}. "
            ),
            _ if walk.doors().any(is_door) => {
                format!("Water must pass {cell}, and go on for {on} to wet {end}. ")
            }
            _ => {
                format!("Only the drawn way from {cell} can wet {end} in time, and it takes {on}. ")
            }
        }
    }

    /// `others` are too early as well.
    pub fn too_early(&self, others: usize) -> String {
        let count = self.evidence.count(Bound::Least, self.evidence.subject);
        let company = if others == 0 { "" } else { ", and so are the other tinted cells" };
        let why = count.and_then(|count| self.counted(count)).unwrap_or_default();
        format!("{why} That is too early to leak{company}.")
    }

    pub fn mistimed_end(&self, door: usize, has_company: bool, is_early: bool) -> String {
        let fate = if is_early { "leak too early" } else { "fill too late" };
        let (door, end) = (self.name(door), self.name(self.evidence.subject));
        let place = if has_company { "any tinted cell".to_owned() } else { end.to_string() };
        format!("If the corridor from {door} stopped at {place}, it would {fate}. So it runs on.")
    }

    pub fn never_filled(&self, cell: usize) -> String {
        let (windows, name) = (self.facts.windows(), self.name(cell));
        if windows.is_unfed(cell) {
            format!("No neighbour can feed {name} in time.{}", self.rivals(cell, None))
        } else if windows.most(cell) < 0 {
            format!(
                "Even by its quickest way, {name} would fill too late.{}",
                self.barred(cell, None)
            )
        } else {
            format!("{name} would have to fill both early and late.{}", self.barred(cell, None))
        }
    }

    pub fn only_feeder(&self, cell: usize, feeder: usize) -> String {
        format!(
            "Only {} can feed {}.{}",
            self.name(feeder),
            self.name(cell),
            self.rivals(cell, Some(feeder))
        )
    }

    fn barred(&self, cell: usize, feeder: Option<usize>) -> String {
        let sentence = |counts: [Count; 2]| {
            let [early, late] = counts.map(|count| self.name(count.cell()));
            format!(" {early} fills too early to join {late}.")
        };
        barred_ways(cell, feeder, self.facts).into_iter().map(sentence).collect()
    }

    /// Why each neighbour but `feeder` can't feed `cell`.
    fn rivals(&self, cell: usize, feeder: Option<usize>) -> String {
        let windows = self.facts.windows();
        let why = |rival| {
            let why = match windows.mismatch(rival, cell) {
                Some([_, Bound::Least]) => "fills too early".to_owned(),
                Some(_) => "fills too late".to_owned(),
                None if windows.is_downstream(rival, cell) => {
                    format!("gets its water from {}", self.name(cell))
                }
                None => "gets no water in time".to_owned(),
            };
            format!(" {} {why}.", self.name(rival))
        };
        let rivals = self.facts.ways(cell).map(|(_, next)| next);
        let whys: String = rivals
            .filter(|&next| Some(next) != feeder && next != self.facts.grid.outlet)
            .map(why)
            .collect();
        whys + &self.barred(cell, feeder)
    }
}
