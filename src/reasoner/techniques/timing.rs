//! The race. Each cell gets a window: how many ticks before the outlet it can fill, if it does.
//!
//! Joined cells are one tick apart, a loose end fills on the outlet's tick or the one before, and
//! every cell is fed by a neighbour that filled a tick sooner.

use std::collections::VecDeque;

use super::Found;
use crate::reasoner::deduction::Deduction;
use crate::reasoner::facts::{Facts, Pieces};
use crate::reasoner::reason::{Flaw, Reason};
use crate::rules::Shapes;
use crate::rules::Side;

pub fn ticks(facts: &Facts, found: &mut Found) -> Result<(), Flaw> {
    let (windows, pieces) = (Windows::of(facts)?, Pieces::of(facts));
    let least = |cell: usize| windows.least[cell] as usize;
    let mut early: Vec<usize> = facts
        .cells_that_may_be(Shapes::LOOSE)
        .filter(|&cell| least(cell) > 1 && !windows.is_shut(cell))
        .collect();
    early.sort_by_key(|&cell| (pieces.name(cell), least(cell)));
    for cells in early.chunk_by(|&one, &other| pieces.name(one) == pieces.name(other)) {
        let reason =
            Reason::TooEarly { cell: cells[0], ticks: least(cells[0]), others: cells.len() - 1 };
        found.push(
            Deduction::narrowing(reason, cells.to_vec(), !Shapes::LOOSE)
                .resting_on(pieces.around(&cells[..1])),
        );
    }
    for cell in facts.cells().filter(|&cell| !facts.is_dry(cell)) {
        if windows.is_shut(cell) {
            found.push(
                Deduction::narrowing(Reason::TooLate(cell), [cell], Shapes::DRY).resting_on([cell]),
            );
        } else if let Some((side, feeder)) =
            windows.only_feeder(cell).filter(|&(side, _)| facts.undecided(cell) & side.bit() != 0)
        {
            let mut others = facts.across(cell, facts.undecided(cell) ^ side.bit());
            let rival = others.next().filter(|_| others.next().is_none()).map(|(_, rival)| rival);
            let join = Deduction::deciding(
                Reason::OnlyFeeder { cell, ticks: least(cell), feeder, rival },
                [(cell, side, true)],
            );
            let near: Vec<usize> = facts.ways(cell).map(|(_, next)| next).chain([cell]).collect();
            found.push(join.resting_on(pieces.around(&near)));
        }
    }
    for (cell, side, next) in facts
        .undecided_edges()
        .filter(|&(cell, _, next)| !windows.is_shut(cell) && !windows.is_shut(next))
    {
        let [early, late] = if least(cell) > least(next) { [cell, next] } else { [next, cell] };
        if windows.least[early] > windows.most[late] + 1 {
            let reason =
                Reason::OutOfStep([(early, least(early)), (late, windows.most[late] as usize)]);
            found.push(
                Deduction::deciding(reason, [(cell, side, false)])
                    .resting_on(pieces.around(&[cell, next])),
            );
        }
    }
    Ok(())
}

/// The wet cells that can fill on only one tick, each with how long before the outlet's that is.
pub fn known_ticks(facts: &Facts) -> Vec<(usize, usize)> {
    let Ok(Windows { least, most, .. }) = Windows::of(facts) else { return Vec::new() };
    let known = facts.cells().filter(|&cell| facts.is_wet(cell) && least[cell] == most[cell]);
    known.map(|cell| (cell, least[cell] as usize)).collect()
}

#[derive(Clone)]
struct Windows<'a> {
    facts: &'a Facts,
    least: Vec<i32>,
    most: Vec<i32>,
    /// The neighbour that is known to be a cell's only source of water.
    fed_by: Vec<Option<usize>>,
}

impl<'a> Windows<'a> {
    fn of(facts: &'a Facts) -> Result<Windows<'a>, Flaw> {
        let grid = &facts.grid;
        let least: Vec<i32> = (0..facts.area()).map(|cell| grid.parity(cell) as i32).collect();
        // No run has more ticks than cells, and a cell's colour fixes whether its count is even.
        let most =
            least.iter().map(|parity| 2 * grid.cells.len().div_ceil(2) as i32 + parity).collect();
        let mut windows = Windows { facts, least, most, fed_by: vec![None; facts.area()] };
        for end in facts.cells_that_must_be(Shapes::LOOSE).chain([grid.outlet]) {
            windows.most[end] = windows.least[end];
        }
        let soonest = soonest_ticks(facts);
        loop {
            let before = windows.clone();
            windows.follow_joins();
            windows.follow_supply();
            windows.follow_demand(&soonest);
            if let Some(cell) =
                facts.cells().find(|&cell| facts.is_wet(cell) && windows.is_shut(cell))
            {
                let leak =
                    facts.cells_that_must_be(Shapes::LOOSE).find(|&leak| windows.least[leak] > 1);
                return Err(leak.map_or(Flaw::OutOfTime(cell), Flaw::LeaksEarly));
            }
            if (&before.least, &before.most, &before.fed_by)
                == (&windows.least, &windows.most, &windows.fed_by)
            {
                return Ok(windows);
            }
        }
    }

    fn is_shut(&self, cell: usize) -> bool {
        self.most[cell] < self.least[cell]
    }

    fn follow_joins(&mut self) {
        let mut waiting: Vec<usize> =
            self.facts.cells().filter(|&cell| self.facts.joins(cell) != 0).collect();
        while let Some(cell) = waiting.pop() {
            for next in self.facts.joined(cell) {
                let (least, most) = (self.least[cell] - 1, self.most[cell] + 1);
                if least > self.least[next] || most < self.most[next] {
                    (self.least[next], self.most[next]) =
                        (least.max(self.least[next]), most.min(self.most[next]));
                    waiting.push(next);
                }
            }
        }
    }

    fn can_feed(&self, from: usize, to: usize) -> bool {
        from != self.facts.grid.outlet
            && self.fed_by[from] != Some(to)
            && self.least[from].max(self.least[to] + 1) <= self.most[from].min(self.most[to] + 1)
    }

    /// Water is a tick later with each cell, by whichever way it comes.
    fn follow_supply(&mut self) {
        let inlet = self.facts.grid.inlet;
        let mut supplied = vec![-1; self.most.len()];
        supplied[inlet] = self.most[inlet];
        let mut waiting = VecDeque::from([inlet]);
        while let Some(cell) = waiting.pop_front() {
            for (_, next) in self.facts.ways(cell) {
                let ticks = (supplied[cell] - 1).min(self.most[next]);
                if ticks > supplied[next] && ticks >= self.least[next] && self.can_feed(cell, next)
                {
                    supplied[next] = ticks;
                    waiting.push_back(next);
                }
            }
        }
        self.most = supplied;
    }

    /// A cell's only feeder fills a tick before it, and the inlet soon enough to reach it.
    fn follow_demand(&mut self, soonest: &[i32]) {
        let inlet = self.facts.grid.inlet;
        for first in self.facts.cells().filter(|&cell| self.facts.is_wet(cell)) {
            let mut cell = first;
            while let Some((side, feeder)) = self.only_feeder(cell)
                && self.facts.joins(cell) & side.bit() != 0
                && (self.fed_by[cell].replace(feeder).is_none()
                    || self.least[feeder] <= self.least[cell])
            {
                self.least[feeder] = self.least[feeder].max(self.least[cell] + 1);
                cell = feeder;
            }
            self.least[inlet] = self.least[inlet].max(self.least[first] + soonest[first]);
        }
    }

    fn only_feeder(&self, cell: usize) -> Option<(Side, usize)> {
        let mut feeders = self.facts.ways(cell).filter(|&(_, next)| self.can_feed(next, cell));
        let needs_water = self.facts.is_wet(cell) && cell != self.facts.grid.inlet;
        feeders.next().filter(|_| needs_water && feeders.next().is_none())
    }
}

/// For each cell, the first tick on which water could get there. 0 if it never could.
fn soonest_ticks(facts: &Facts) -> Vec<i32> {
    let inlet = facts.grid.inlet;
    let (mut ticks, mut waiting) = (vec![0; facts.area()], VecDeque::from([inlet]));
    while let Some(cell) = waiting.pop_front() {
        for (_, next) in facts.ways(cell) {
            if ticks[next] == 0 && next != inlet {
                ticks[next] = ticks[cell] + 1;
                waiting.push_back(next);
            }
        }
    }
    ticks
}
