//! The shape of what is known: the pieces that joins make, the doors, and the shortest ways.

use std::collections::VecDeque;

use super::Facts;

const NONE: usize = usize::MAX;

/// The pieces that the known joins make.
pub struct Pieces {
    /// For each cell, the first cell of its piece.
    of: Vec<usize>,
    pub loops: usize,
}

impl Pieces {
    pub fn of(facts: &Facts) -> Pieces {
        let (mut of, mut stack) = (vec![NONE; facts.area()], Vec::new());
        let (mut count, mut join_ends) = (0, 0);
        for first in facts.cells() {
            join_ends += facts.joins(first).count_ones() as usize;
            if of[first] == NONE {
                (count, of[first]) = (count + 1, first);
                stack.push(first);
            }
            while let Some(cell) = stack.pop() {
                for next in facts.joined(cell) {
                    if std::mem::replace(&mut of[next], first) == NONE {
                        stack.push(next);
                    }
                }
            }
        }
        Pieces { of, loops: join_ends / 2 + count - facts.grid.cells.len() }
    }

    pub fn name(&self, cell: usize) -> usize {
        self.of[cell]
    }

    /// The cells of the pieces that hold any of `cells`.
    pub fn around(&self, cells: &[usize]) -> Vec<usize> {
        let is_in = |&other: &usize| cells.iter().any(|&cell| self.of[cell] == self.of[other]);
        (0..self.of.len()).filter(is_in).collect()
    }
}

/// A depth-first walk from the inlet over every edge that could be a join.
pub struct Walk {
    order: Vec<usize>,
    /// For each cell: its place in `order`, the cell that it was reached from, how many cells were
    /// reached from it, and the earliest place that those have a way to.
    place: Vec<usize>,
    parent: Vec<usize>,
    size: Vec<usize>,
    earliest_reached: Vec<usize>,
}

impl Walk {
    pub fn from_inlet(facts: &Facts) -> Walk {
        let (area, inlet) = (facts.area(), facts.grid.inlet);
        let (mut order, mut place) = (Vec::with_capacity(area), vec![NONE; area]);
        let (mut parent, mut stack) = (vec![inlet; area], vec![(inlet, inlet)]);
        while let Some((cell, from)) = stack.pop() {
            if place[cell] == NONE {
                (place[cell], parent[cell]) = (order.len(), from);
                order.push(cell);
                let onward = facts.ways(cell).filter(|&(_, next)| place[next] == NONE);
                stack.extend(onward.map(|(_, next)| (next, cell)));
            }
        }
        let (mut size, mut earliest_reached) = (vec![1; area], place.clone());
        for &cell in order[1..].iter().rev() {
            let places = facts.ways(cell).map(|(_, next)| place[next]);
            let own = places.fold(earliest_reached[cell], usize::min);
            earliest_reached[cell] = own;
            earliest_reached[parent[cell]] = earliest_reached[parent[cell]].min(own);
            size[parent[cell]] += size[cell];
        }
        Walk { order, place, parent, size, earliest_reached }
    }

    pub fn reaches(&self, cell: usize) -> bool {
        self.place[cell] != NONE
    }

    /// Each region that the water can enter by one cell alone, as that door and the region's first
    /// cell. Those nearer the inlet come first.
    pub fn doors(&self) -> impl DoubleEndedIterator<Item = (usize, usize)> {
        let pairs = self.order[1..].iter().map(|&first| (self.parent[first], first));
        pairs.filter(|&(door, first)| self.earliest_reached[first] >= self.place[door])
    }

    /// For the first cell of each region, the highest `value` in it, and the cell that has it.
    pub fn best_in_regions(
        &self,
        value: impl Fn(usize) -> Option<i32>,
    ) -> Vec<Option<(i32, usize)>> {
        let mut best = vec![None; self.place.len()];
        for &cell in self.order[1..].iter().rev() {
            best[cell] = best[cell].max(value(cell).map(|value| (value, cell)));
            best[self.parent[cell]] = best[self.parent[cell]].max(best[cell]);
        }
        best
    }

    pub fn region(&self, first: usize) -> &[usize] {
        &self.order[self.place[first]..][..self.size[first]]
    }

    pub fn is_in_region(&self, first: usize, cell: usize) -> bool {
        (self.place[first]..self.place[first] + self.size[first]).contains(&self.place[cell])
    }
}

/// The shortest ways from the inlet, over every edge that could be a join.
pub struct ShortestWays {
    /// For each cell, how far it is, and the cell before it.
    ways: Vec<(i32, usize)>,
}

impl ShortestWays {
    pub fn of(facts: &Facts) -> ShortestWays {
        let inlet = facts.grid.inlet;
        let (mut ways, mut waiting) = (vec![(0, NONE); facts.area()], VecDeque::from([inlet]));
        ways[inlet].1 = inlet;
        while let Some(cell) = waiting.pop_front() {
            for (_, next) in facts.ways(cell) {
                if ways[next].1 == NONE {
                    ways[next] = (ways[cell].0 + 1, cell);
                    waiting.push_back(next);
                }
            }
        }
        ShortestWays { ways }
    }

    pub fn length(&self, to: usize) -> i32 {
        self.ways[to].0
    }

    pub fn before(&self, cell: usize) -> usize {
        self.ways[cell].1
    }
}
