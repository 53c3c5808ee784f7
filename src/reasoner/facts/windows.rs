//! The race. Each cell gets a window: how many ticks before the outlet it can fill, if it does.
//!
//! Joined cells are one tick apart, a loose end fills on the outlet's tick or the one before, and
//! every cell is fed by a neighbour that filled a tick sooner. Each limit of a window remembers the
//! one that it was counted from, so the count can be shown.

use std::collections::VecDeque;

use super::Facts;
use super::graph::{ShortestWays, Walk};
use crate::rules::{Shapes, Side};

/// For a cell that nothing keeps from filling as early as it likes.
const UNLIMITED: i32 = i32::MAX / 2;
/// What is offered to a cell that no neighbour can feed.
const UNFED: i32 = i32::MIN / 2;

/// One end of a cell's window.
#[derive(Clone, Copy)]
struct Limit {
    ticks: i32,
    /// Its place among [`Windows::links`], unless it is plain from the cell itself.
    link: Option<u32>,
}

/// Whether a number of ticks before the outlet is the least that there can be, or the most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Bound {
    Least,
    Most,
}

/// One end of a cell's window, with the way along which it was counted.
#[derive(Clone)]
pub struct Count {
    pub bound: Bound,
    /// Neighbouring cells, each with its number, from that cell to where the count began.
    pub way: Vec<(usize, i32)>,
}

impl Count {
    /// The most ticks that `cell` can have, by its joins alone to a leak or the outlet.
    pub fn along_joins(cell: usize, facts: &Facts) -> Option<Count> {
        let (mut ways, mut done) = (vec![vec![cell]], 0);
        while let Some(way) = ways.get(done).cloned() {
            let last = *way.last()?;
            if last == facts.grid.outlet || facts.shapes(last).must_be(Shapes::LOOSE) {
                let most = (way.len() - 1 + facts.grid.parity(last)) as i32;
                return Some(Count {
                    bound: Bound::Most,
                    way: way.into_iter().zip((0..=most).rev()).collect(),
                });
            }
            for next in facts.joined(last) {
                if ways.iter().all(|other| other.last() != Some(&next)) {
                    ways.push([&way[..], &[next]].concat());
                }
            }
            done += 1;
        }
        None
    }

    pub fn cell(&self) -> usize {
        self.way[0].0
    }

    pub fn ticks(&self) -> i32 {
        self.way[0].1
    }

    pub fn origin(&self) -> (usize, i32) {
        self.way[self.way.len() - 1]
    }

    /// The same count without the tick that the colour of its origin adds, which is simpler to
    /// follow, if there are so many ticks to `spare`.
    pub fn simplified(mut self, spare: i32) -> Count {
        if spare > 0 && self.bound == Bound::Least && self.origin().1 == 1 {
            self.way.iter_mut().for_each(|(_, ticks)| *ticks -= 1);
        }
        self
    }
}

pub struct Windows {
    least: Vec<Limit>,
    most: Vec<Limit>,
    /// The cells from which limits were counted, each with its own limit at the time.
    links: Vec<(usize, Limit)>,
    /// The neighbour that is known to be a cell's only source of water.
    fed_by: Vec<Option<usize>>,
    is_unfed: Vec<bool>,
    ways: ShortestWays,
    outlet: usize,
    /// A wet cell that no tick suits. The counting stops there.
    pub shut: Option<usize>,
}

impl Windows {
    pub fn of(facts: &Facts) -> Windows {
        let (grid, plain) = (&facts.grid, |ticks| Limit { ticks, link: None });
        let mut windows = Windows {
            // A cell's colour says whether its count is even.
            least: (0..facts.area()).map(|cell| plain(grid.parity(cell) as i32)).collect(),
            most: vec![plain(UNLIMITED); facts.area()],
            links: Vec::with_capacity(4 * facts.area()),
            fed_by: vec![None; facts.area()],
            is_unfed: vec![false; facts.area()],
            ways: ShortestWays::of(facts),
            outlet: grid.outlet,
            shut: None,
        };
        for end in facts.cells_that_must_be(Shapes::LOOSE).chain([grid.outlet]) {
            windows.most[end] = windows.least[end];
        }
        let walk = Walk::from_inlet(facts);
        grid.spend(4);
        // The plainest ways of counting come first, so that theirs is the count that is shown.
        loop {
            grid.spend(4);
            windows.follow_doors(facts, &walk);
            windows.follow_joins(facts);
            let is_news = windows.find_shut(facts).is_none()
                && (windows.follow_feeders(facts) | windows.follow_supply(facts));
            if windows.find_shut(facts).is_some() || !is_news && windows.doors_hold(facts, &walk) {
                return windows;
            }
        }
    }

    pub fn least(&self, cell: usize) -> i32 {
        self.least[cell].ticks
    }

    /// It is below zero if the cell can't fill before the run ends.
    pub fn most(&self, cell: usize) -> i32 {
        self.most[cell].ticks
    }

    pub fn has_most(&self, cell: usize) -> bool {
        self.most(cell) != UNLIMITED
    }

    pub fn is_unfed(&self, cell: usize) -> bool {
        self.is_unfed[cell]
    }

    pub fn is_shut(&self, cell: usize) -> bool {
        self.most(cell) < self.least(cell) || self.is_unfed[cell]
    }

    fn find_shut(&mut self, facts: &Facts) -> Option<usize> {
        // No run has more ticks than cells.
        let is_shut = |&cell: &usize| {
            facts.is_wet(cell) && (self.is_shut(cell) || self.least(cell) > facts.area() as i32)
        };
        let plainest = |&cell: &usize| {
            let is_early = self.least(cell) > 1 && facts.shapes(cell).must_be(Shapes::LOOSE);
            let is_outlet_early = cell == self.outlet && self.least(cell) > 0;
            let is_fed_by_shut = facts
                .ways(cell)
                .any(|(_, next)| self.is_unfed(next) && !self.is_downstream(next, cell));
            (
                !is_early,
                !is_outlet_early,
                self.is_unfed(cell),
                self.most(cell) >= 0,
                is_fed_by_shut,
                self.ways.length(cell),
            )
        };
        self.shut = facts.cells().filter(is_shut).min_by_key(plainest);
        self.shut
    }

    /// Moves a limit of `cell` to that of `from` plus so many ticks, if that tightens it.
    fn tighten(&mut self, bound: Bound, cell: usize, from: usize, ticks: i32) -> bool {
        let limits = if bound == Bound::Least { &mut self.least } else { &mut self.most };
        let (ticks, old) = (limits[from].ticks + ticks, limits[cell].ticks);
        let is_tighter = match bound {
            Bound::Least => ticks > old,
            Bound::Most => ticks < old && limits[from].ticks != UNLIMITED,
        };
        if is_tighter {
            self.links.push((from, limits[from]));
            limits[cell] = Limit { ticks, link: Some(self.links.len() as u32 - 1) };
        }
        is_tighter
    }

    /// For each door, the wet cell behind it that needs water through it soonest.
    fn demands(&self, facts: &Facts, walk: &Walk) -> Vec<(usize, usize, i32)> {
        let urgency = |&cell: &usize| self.least(cell) + self.ways.length(cell);
        let most_urgent = walk.best_in_regions(|cell| facts.is_wet(cell).then(|| urgency(&cell)));
        let demand = |(door, region): (usize, usize)| {
            let (_, far) = most_urgent[region]?;
            Some((door, far, self.ways.length(far) - self.ways.length(door)))
        };
        walk.doors().filter_map(demand).collect()
    }

    /// Water passes a door in time to reach every wet cell behind it.
    fn follow_doors(&mut self, facts: &Facts, walk: &Walk) {
        for (door, far, ticks) in self.demands(facts, walk) {
            self.tighten(Bound::Least, door, far, ticks);
        }
    }

    fn doors_hold(&self, facts: &Facts, walk: &Walk) -> bool {
        let holds = |&(door, far, ticks): &_| self.least(door) >= self.least(far) + ticks;
        self.demands(facts, walk).iter().all(holds)
    }

    fn follow_joins(&mut self, facts: &Facts) {
        let mut waiting: VecDeque<_> =
            facts.cells().filter(|&cell| facts.joins(cell) != 0).collect();
        while let Some(cell) = waiting.pop_front() {
            for next in facts.joined(cell) {
                if self.tighten(Bound::Least, next, cell, -1)
                    | self.tighten(Bound::Most, next, cell, 1)
                {
                    waiting.push_back(next);
                }
            }
        }
    }

    pub fn is_downstream(&self, cell: usize, of: usize) -> bool {
        cell == self.outlet || self.fed_by[cell] == Some(of)
    }

    /// If `from` is out of time to feed `to`, the end of the window of `to` that shows it, and
    /// that of `from`.
    pub fn mismatch(&self, from: usize, to: usize) -> Option<[Bound; 2]> {
        match () {
            _ if self.is_downstream(from, to) || self.is_unfed(from) => None,
            _ if self.most(from) <= self.least(to) => Some([Bound::Least, Bound::Most]),
            _ => Some([Bound::Most, Bound::Least]).filter(|_| !self.is_shut(from)),
        }
    }

    fn can_feed(&self, from: usize, to: usize) -> bool {
        !self.is_downstream(from, to)
            && !self.is_unfed[from]
            && self.least(from).max(self.least(to) + 1) <= self.most(from).min(self.most(to) + 1)
    }

    /// A cell's only feeder fills a tick before it.
    fn follow_feeders(&mut self, facts: &Facts) -> bool {
        let mut is_news = false;
        for mut cell in facts.cells() {
            while let Some((side, feeder)) = self.only_feeder(facts, cell)
                && facts.joins(cell) & side.bit() != 0
                && self.fed_by[cell].replace(feeder).is_none()
                    | self.tighten(Bound::Least, feeder, cell, 1)
            {
                (cell, is_news) = (feeder, true);
                if self.least(cell) > facts.area() as i32 {
                    return true;
                }
            }
        }
        is_news
    }

    /// Water is a tick later with each cell, by whichever way it comes.
    fn follow_supply(&mut self, facts: &Facts) -> bool {
        let inlet = facts.grid.inlet;
        let mut best = vec![(UNFED, inlet); facts.area()];
        best[inlet].0 = self.most(inlet);
        let mut waiting = VecDeque::from([inlet]);
        while let Some(cell) = waiting.pop_front() {
            let offered = best[cell].0 - i32::from(best[cell].0 != UNLIMITED);
            for (_, next) in facts.ways(cell) {
                let ticks = offered.min(self.most(next));
                let is_too_early = self.least(cell) > self.most(next) + 1;
                if ticks > best[next].0 && !is_too_early && !self.is_downstream(cell, next) {
                    best[next] = (ticks, cell);
                    waiting.extend(
                        (ticks >= self.least(next) && !self.is_unfed[next]).then_some(next),
                    );
                }
            }
        }
        let is_tighter = |&cell: &usize| !self.is_shut(cell) && best[cell].0 < self.most(cell);
        let mut tighter: Vec<usize> = facts.cells().filter(is_tighter).collect();
        tighter.sort_by_key(|&cell| -best[cell].0);
        for &cell in &tighter {
            match best[cell] {
                (UNFED, _) => self.is_unfed[cell] = true,
                (_, feeder) => drop(self.tighten(Bound::Most, cell, feeder, -1)),
            }
        }
        tighter.iter().any(|&cell| !facts.is_dry(cell))
    }

    pub fn only_feeder(&self, facts: &Facts, cell: usize) -> Option<(Side, usize)> {
        let needs_water = facts.is_wet(cell) && cell != facts.grid.inlet;
        let mut feeders =
            facts.ways(cell).filter(|&(_, next)| needs_water && self.can_feed(next, cell));
        feeders.next().filter(|_| feeders.next().is_none())
    }

    pub fn count(&self, bound: Bound, mut cell: usize) -> Count {
        let mut limit = if bound == Bound::Least { self.least[cell] } else { self.most[cell] };
        let mut way = vec![(cell, limit.ticks)];
        while let Some(link) = limit.link.map(|link| self.links[link as usize]) {
            let ticks = limit.ticks;
            (cell, limit) = link;
            // Only a count through a door skips cells, and it takes the shortest way.
            let back = std::iter::successors(Some(cell), |&cell| Some(self.ways.before(cell)));
            let leg: Vec<_> =
                back.take(ticks.abs_diff(limit.ticks) as usize).zip(limit.ticks..).collect();
            way.extend(leg.into_iter().rev());
        }
        Count { bound, way }
    }

    /// The cell at which the count of the least ticks of `cell` began.
    pub fn origin(&self, mut cell: usize) -> usize {
        let mut limit = self.least[cell];
        while let Some(link) = limit.link {
            (cell, limit) = self.links[link as usize];
        }
        cell
    }
}
