//! Whether the race decides a level.
//!
//! A *decoy* joins the same cells to the inlet as a solution does, with the same fixed pipes, as
//! many crosses and its leaks in the same cells, but some stream in it is early or late. With no
//! decoy, whoever joins everything up has won. Limits and the stock of plain pipes are left aside.

use super::{Board, Cell, Flow, Pipe, Side};

/// For each cell, the mask of the sides on which it is joined.
pub type Joins = Vec<u8>;

#[derive(Clone, Debug, Default)]
pub struct Decoys {
    /// Those that are like the solution tend to come first.
    pub found: Vec<Joins>,
    pub is_complete: bool,
}

impl Decoys {
    /// Up to `enough` of them, for the level whose own board is `fixed`.
    pub fn of(fixed: &Board, solution: &Board, enough: usize, stop: &dyn Fn() -> bool) -> Decoys {
        let (flow, own) = (Flow::run(solution), joins_of(solution));
        let is_wet = |at| flow.wetted_on(at).is_some();
        let wet: Vec<usize> =
            solution.positions().filter(|&at| is_wet(at)).map(|at| solution.index(at)).collect();
        let is_free = |cell: usize| fixed.codes()[cell] == Cell::Empty.code();
        let mut network = Network {
            joins: vec![0; own.len()],
            open: vec![0; own.len()],
            wanted: vec![0; own.len()],
        };
        let mut loose = vec![0; own.len()];
        for &cell in &wet {
            let at = solution.pos(cell);
            loose[cell] = (solution.get(at).openings() & !own[cell]).count_ones() as i8;
            network.wanted[cell] =
                if is_free(cell) { 2 - loose[cell] } else { own[cell].count_ones() as i8 };
            for side in Side::ALL {
                match solution.neighbour(at, side).filter(|&next| is_wet(next)) {
                    Some(next) if is_free(cell) && is_free(solution.index(next)) => {
                        network.open[cell] |= side.bit()
                    }
                    _ => network.joins[cell] |= own[cell] & side.bit(),
                }
            }
        }
        let is_cross = |cell: usize| solution.codes()[cell] == Pipe::Cross.openings();
        let has_room = |cell: usize| {
            (network.joins[cell] | network.open[cell]).count_ones() as i8 >= 4 - loose[cell]
        };
        let mut hubs: Vec<usize> =
            wet.iter().copied().filter(|&cell| is_free(cell) && has_room(cell)).collect();
        hubs.sort_by_cached_key(|&cell| !is_cross(cell));
        // Every join has an end on each colour, so each colour keeps its number of crosses.
        let colour = |cell: usize| usize::from(solution.is_odd(solution.pos(cell)));
        let crosses = [0, 1]
            .map(|odd| hubs.iter().filter(|&&cell| is_cross(cell) && colour(cell) == odd).count());
        let hubs: Vec<_> = hubs.into_iter().map(|cell| (cell, colour(cell))).collect();
        let mut search =
            Search { board: solution, own, wet, loose, enough, stop, found: Vec::new() };
        let is_complete = search.place_crosses(&mut network, &hubs, crosses).is_some();
        Decoys { found: search.found, is_complete }
    }
}

/// Those of the run of `board`.
pub fn joins_of(board: &Board) -> Joins {
    let flow = Flow::run(board);
    let joins = |at| Side::mask(|side| flow.joins(board, at, side));
    board.positions().map(joins).collect()
}

#[derive(Clone)]
struct Network {
    joins: Joins,
    /// The sides that are still undecided.
    open: Vec<u8>,
    /// How many joins each cell is to have.
    wanted: Vec<i8>,
}

impl Network {
    fn decide(&mut self, board: &Board, cell: usize, side: Side, is_join: bool) -> usize {
        let next = board.step(cell, side);
        for (cell, side) in [(cell, side), (next, side.opposite())] {
            self.open[cell] &= !side.bit();
            self.joins[cell] |= side.bit() * u8::from(is_join);
        }
        next
    }

    /// Decides all that follows from the `waiting` cells, unless one can't have its joins.
    fn settle(&mut self, board: &Board, mut waiting: Vec<usize>) -> Option<()> {
        while let Some(cell) = waiting.pop() {
            let lacks = self.wanted[cell] - self.joins[cell].count_ones() as i8;
            let ways = self.open[cell].count_ones() as i8;
            (0..=ways).contains(&lacks).then_some(())?;
            if lacks == 0 || lacks == ways {
                let sides = Side::in_mask(self.open[cell]);
                waiting.extend(sides.map(|side| self.decide(board, cell, side, lacks > 0)));
            }
        }
        Some(())
    }
}

/// Its methods give `None` once there are enough decoys, or it is stopped.
struct Search<'a> {
    board: &'a Board,
    own: Joins,
    wet: Vec<usize>,
    /// For each cell, how many of its openings leak.
    loose: Vec<i8>,
    enough: usize,
    stop: &'a dyn Fn() -> bool,
    found: Vec<Joins>,
}

/// The search takes stack for each cross and each side that it decides.
const DEEPEST: usize = 2000;

impl Search<'_> {
    fn place_crosses(
        &mut self,
        network: &mut Network,
        hubs: &[(usize, usize)],
        left: [usize; 2],
    ) -> Option<()> {
        if left == [0, 0] {
            return self.complete(network.clone(), self.wet.clone(), 0);
        }
        (left[0] + left[1] < DEEPEST && !(self.stop)()).then_some(())?;
        for (place, &(cell, colour)) in hubs.iter().enumerate().filter(|(_, hub)| left[hub.1] > 0) {
            let mut left = left;
            left[colour] -= 1;
            network.wanted[cell] += 2;
            self.place_crosses(network, &hubs[place + 1..], left)?;
            network.wanted[cell] -= 2;
        }
        Some(())
    }

    fn complete(&mut self, mut network: Network, changed: Vec<usize>, depth: usize) -> Option<()> {
        (depth < DEEPEST && !(self.stop)()).then_some(())?;
        let settled = network.settle(self.board, changed);
        let Some(ticks) = settled.and_then(|()| self.soonest_ticks(&network)) else {
            return Some(());
        };
        let open = self.wet.iter().copied().filter(|&cell| network.open[cell] != 0);
        // Early cells first, so that backtracking begins among the late ones, where the race is.
        let Some(cell) = open.min_by_key(|&cell| (network.open[cell].count_ones(), ticks[cell]))
        else {
            let end = ticks[self.board.index(self.board.outlet())];
            let is_mistimed =
                |&cell: &usize| ticks[cell] > end || self.loose[cell] > 0 && ticks[cell] + 1 < end;
            self.found.extend(self.wet.iter().any(is_mistimed).then_some(network.joins));
            return (self.found.len() < self.enough).then_some(());
        };
        let side = Side::in_mask(network.open[cell]).next()?;
        let as_own = self.own[cell] & side.bit() != 0;
        [as_own, !as_own].into_iter().try_for_each(|is_join| {
            let mut network = network.clone();
            let next = network.decide(self.board, cell, side, is_join);
            self.complete(network, vec![cell, next], depth + 1)
        })
    }

    /// By every side that may yet be joined, unless some cell is cut off.
    fn soonest_ticks(&self, network: &Network) -> Option<Vec<usize>> {
        let inlet = self.board.index(self.board.inlet());
        let (mut ticks, mut order) = (vec![usize::MAX; self.own.len()], vec![inlet]);
        ticks[inlet] = 0;
        for done in 0..self.wet.len() {
            let cell = *order.get(done)?;
            for side in Side::in_mask(network.joins[cell] | network.open[cell]) {
                let next = self.board.step(cell, side);
                if ticks[next] == usize::MAX {
                    ticks[next] = ticks[cell] + 1;
                    order.push(next);
                }
            }
        }
        Some(ticks)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::testing::board;

    /// The counts are those of a CP-SAT model of the same definition.
    #[test]
    fn each_network_that_joins_up_and_loses_is_found_once() {
        let solution = board("# ┌ ┐ ┌ < / # │ └ ┼ ┐ / E ┘ ┌ ┘ │ / # ┌ ┘ ┌ ┘ / # │ # │ #");
        let fixed = board("# . . . < / # . . . . / E . . . . / # ┌ . . . / # . # . #");
        let count = |fixed, enough| {
            let decoys = Decoys::of(fixed, &solution, enough, &|| false);
            (decoys.found.len(), decoys.is_complete)
        };
        assert_eq!(
            [count(&fixed, 50), count(&fixed, 2), count(&solution, 50)],
            [(3, true), (2, false), (0, true)]
        );
    }
}
