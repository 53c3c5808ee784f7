//! The grader's race. Each cell gets a window: how many ticks before the outlet it can fill.

use std::collections::VecDeque;

use super::{Findings, Known};
use crate::rules::{Shapes, Side};

pub fn ticks(known: &Known) -> Findings {
    arguments(known).concat()
}

/// An early cell is sealed, a cell joins its only feeder, and cells that are out of step don't
/// join.
pub fn arguments(known: &Known) -> [Findings; 3] {
    let windows = Windows::of(known);
    let Windows { least, most, .. } = &windows;
    let sealed = known.cells().filter(|&cell| least[cell] > 1).map(|cell| (cell, !Shapes::LOOSE));
    let fed = |cell| windows.only_feeder(cell).map(|(side, _)| (cell, Shapes::joining(side)));
    let out_of_step = known.undecided_sides().filter(|&(cell, _, next)| {
        let [early, late] = if least[cell] > least[next] { [cell, next] } else { [next, cell] };
        least[early] > most[late] + 1
    });
    let walls = out_of_step.map(|(cell, side, _)| (cell, !Shapes::joining(side)));
    [sealed.collect(), known.cells().filter_map(fed).collect(), walls.collect()]
}

#[derive(Clone)]
struct Windows<'a> {
    known: &'a Known,
    least: Vec<i32>,
    most: Vec<i32>,
    /// The neighbour that is known to be a cell's only source of water.
    fed_by: Vec<Option<usize>>,
}

impl<'a> Windows<'a> {
    fn of(known: &'a Known) -> Windows<'a> {
        let least: Vec<i32> =
            (0..known.shapes.len()).map(|cell| known.colour(cell) as i32).collect();
        // No run has more ticks than cells, and a cell's colour fixes whether its count is even.
        let most =
            least.iter().map(|colour| 2 * known.cells.len().div_ceil(2) as i32 + colour).collect();
        let mut windows = Windows { known, least, most, fed_by: vec![None; known.shapes.len()] };
        for end in known.must_be(Shapes::LOOSE).chain([known.outlet()]) {
            windows.most[end] = windows.least[end];
        }
        let soonest = soonest_ticks(known);
        loop {
            let before = windows.clone();
            windows.follow_joins();
            windows.follow_supply();
            windows.follow_demand(&soonest);
            if (&before.least, &before.most, &before.fed_by)
                == (&windows.least, &windows.most, &windows.fed_by)
            {
                return windows;
            }
        }
    }

    fn follow_joins(&mut self) {
        let mut waiting: Vec<usize> =
            self.known.cells().filter(|&cell| self.known.joins[cell] != 0).collect();
        while let Some(cell) = waiting.pop() {
            for (_, next) in self.known.across(cell, self.known.joins[cell]) {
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
        from != self.known.outlet()
            && self.fed_by[from] != Some(to)
            && self.least[from].max(self.least[to] + 1) <= self.most[from].min(self.most[to] + 1)
    }

    /// Water is a tick later with each cell, by whichever way it comes.
    fn follow_supply(&mut self) {
        let inlet = self.known.inlet();
        let mut supplied = vec![-1; self.most.len()];
        supplied[inlet] = self.most[inlet];
        let mut waiting = VecDeque::from([inlet]);
        while let Some(cell) = waiting.pop_front() {
            for (_, next) in self.known.ways(cell) {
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
        let inlet = self.known.inlet();
        for first in self.known.cells() {
            let mut cell = first;
            while let Some((side, feeder)) = self.only_feeder(cell)
                && self.known.joins[cell] & side.bit() != 0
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
        let mut feeders = self.known.ways(cell).filter(|&(_, next)| self.can_feed(next, cell));
        let needs_water = cell != self.known.inlet();
        feeders.next().filter(|_| needs_water && feeders.next().is_none())
    }
}

/// For each cell, the first tick on which water could get there. 0 if it never could.
fn soonest_ticks(known: &Known) -> Vec<i32> {
    let inlet = known.inlet();
    let (mut ticks, mut waiting) = (vec![0; known.shapes.len()], VecDeque::from([inlet]));
    while let Some(cell) = waiting.pop_front() {
        for (_, next) in known.ways(cell) {
            if ticks[next] == 0 && next != inlet {
                ticks[next] = ticks[cell] + 1;
                waiting.push_back(next);
            }
        }
    }
    ticks
}
