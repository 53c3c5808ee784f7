//! Fills a blueprint with pipes whose streams all end together.
//!
//! Giving each cell its number of joins is a matching between the two colours. Taking one join
//! away and matching again gives a neighbouring network, and annealing walks among those.

use super::blueprint::{Blueprint, ways};
use crate::rules::{Board, Cell, Dice, Pipe, Side};

/// For each open cell, how many neighbours are tried in vain before the walk gives up.
const STEPS_PER_CELL: usize = 50;
/// What a piece that the water never enters counts for.
const STRAY_PIECE: usize = 4;
/// What an end that the water never reaches counts for, against 1 for two ticks out of time.
const STRAY_END: usize = 20;

/// Cells are numbered as by [`Board::index`], and each has masks of sides.
pub struct Network<'a> {
    blueprint: &'a Blueprint,
    wanted: Vec<u32>,
    /// The sides that may be joined or parted. The ring's own joins are not among them.
    ways: Vec<u8>,
    joins: Vec<u8>,
}

impl Network<'_> {
    /// A board that wets every open cell and delivers, if one is found soon.
    pub fn fill(blueprint: &Blueprint, dice: &mut Dice) -> Option<Board> {
        let mut network = Network::of_ring(blueprint)?;
        for cell in 0..network.joins.len() {
            network.give_joins(cell, dice)?;
        }
        network.anneal(dice)?;
        network.board()
    }

    fn of_ring(blueprint: &Blueprint) -> Option<Network<'_>> {
        let board = &blueprint.board;
        let mut network = Network {
            blueprint,
            wanted: board.positions().map(|at| blueprint.joins_wanted(at)).collect(),
            ways: board.positions().map(|at| ways(board, at)).collect(),
            joins: vec![0; board.codes().len()],
        };
        for (&at, &next) in blueprint.ring.iter().zip(blueprint.ring.iter().cycle().skip(1)) {
            let (cell, side) = (board.index(at), at.toward(next)?);
            network.toggle(cell, side);
            network.toggle_way(cell, side);
        }
        Some(network)
    }

    fn step(&self, cell: usize, side: Side) -> usize {
        self.blueprint.board.step(cell, side)
    }

    fn toggle(&mut self, cell: usize, side: Side) {
        let next = self.step(cell, side);
        self.joins[cell] ^= side.bit();
        self.joins[next] ^= side.opposite().bit();
    }

    fn toggle_way(&mut self, cell: usize, side: Side) {
        let next = self.step(cell, side);
        self.ways[cell] ^= side.bit();
        self.ways[next] ^= side.opposite().bit();
    }

    fn lacks_join(&self, cell: usize) -> bool {
        self.joins[cell].count_ones() < self.wanted[cell]
    }

    fn give_joins(&mut self, cell: usize, dice: &mut Dice) -> Option<()> {
        while self.lacks_join(cell) {
            self.add_join(cell, dice)?;
        }
        Some(())
    }

    /// Finds a path from `first` to another cell that lacks a join, by turns across a gap and along
    /// a join, and swaps the two.
    fn add_join(&mut self, first: usize, dice: &mut Dice) -> Option<()> {
        let mut way_back: Vec<Option<Side>> = vec![None; self.joins.len()];
        let (mut waiting, mut done, mut sides) = (Vec::with_capacity(way_back.len()), 0, Side::ALL);
        waiting.push((first, true));
        dice.shuffle(&mut sides);
        let mut cell = loop {
            let &(cell, wants_gap) = waiting.get(done)?;
            if !wants_gap && self.lacks_join(cell) {
                break cell;
            }
            let onward =
                self.ways[cell] & if wants_gap { !self.joins[cell] } else { self.joins[cell] };
            for side in sides.into_iter().filter(|side| onward & side.bit() != 0) {
                let next = self.step(cell, side);
                if next != first && way_back[next].is_none() {
                    way_back[next] = Some(side.opposite());
                    waiting.push((next, !wants_gap));
                }
            }
            done += 1;
        };
        while let Some(side) = way_back[cell] {
            self.toggle(cell, side);
            cell = self.step(cell, side);
        }
        Some(())
    }

    fn anneal(&mut self, dice: &mut Dice) -> Option<()> {
        let mut faults = self.faults();
        let patience = STEPS_PER_CELL * self.blueprint.board.open_cells();
        let (mut fewest, mut steps_left) = (faults, patience);
        while faults > 0 {
            steps_left = if faults < fewest { patience } else { steps_left.checked_sub(1)? };
            fewest = fewest.min(faults);
            let before = (self.joins.clone(), self.wanted.clone());
            let moved =
                if dice.below(3) == 0 { self.move_oddity(dice) } else { self.move_join(dice) };
            let after = moved.map(|()| self.faults());
            // Each fault more halves the chance.
            match after.filter(|&after| (faults..after).all(|_| dice.below(2) == 0)) {
                Some(after) => faults = after,
                None => (self.joins, self.wanted) = before,
            }
        }
        Some(())
    }

    fn move_join(&mut self, dice: &mut Dice) -> Option<()> {
        let cell = dice.below(self.joins.len());
        let side = Side::in_mask(self.joins[cell] & self.ways[cell]).nth(dice.below(2))?;
        self.toggle(cell, side);
        self.toggle_way(cell, side);
        let moved = self.add_join(cell, dice);
        self.toggle_way(cell, side);
        moved
    }

    /// Moves a cross or a leak two cells, so that it keeps its colour. The ring stays as it is.
    fn move_oddity(&mut self, dice: &mut Dice) -> Option<()> {
        let Blueprint { board, ring, .. } = self.blueprint;
        let is_movable = |at| self.ways[board.index(at)].count_ones() > 1 && !ring.contains(&at);
        let odd: Vec<usize> = (0..self.ways.len())
            .filter(|&cell| matches!(self.wanted[cell], 1 | 4) && is_movable(board.pos(cell)))
            .collect();
        let from = *odd.get(dice.below(odd.len()))?;
        let at = board.neighbour(
            board.neighbour(board.pos(from), dice.pick(&Side::ALL))?,
            dice.pick(&Side::ALL),
        )?;
        let to = board.index(at);
        let is_hub = |cell| self.ways[cell] == Cell::OPENINGS;
        (is_movable(at) && self.wanted[to] == 2 && is_hub(to) == is_hub(from)).then_some(())?;
        self.wanted.swap(from, to);
        for cell in [from, to] {
            while self.joins[cell].count_ones() > self.wanted[cell] {
                let joins = self.joins[cell];
                self.toggle(
                    cell,
                    Side::in_mask(joins).nth(dice.below(joins.count_ones() as usize))?,
                );
            }
        }
        [from, to].into_iter().try_for_each(|cell| self.give_joins(cell, dice))
    }

    /// How far this is from a network that is all one piece, and in which no stream ends early or
    /// runs on after the outlet.
    fn faults(&self) -> usize {
        let board = &self.blueprint.board;
        let mut ticks = vec![None; self.joins.len()];
        let last = self.flood(board.index(board.inlet()), &mut ticks);
        let finish = ticks[board.index(board.outlet())];
        let end_fault = |cell: usize| match ticks[cell].zip(finish) {
            Some((tick, finish)) if tick <= finish => (finish - tick) / 2,
            Some((tick, finish)) => (tick - finish).div_ceil(2),
            None => STRAY_END,
        };
        let is_tip =
            |&cell: &usize| self.wanted[cell] == 1 && board.codes()[cell] == Cell::Empty.code();
        let ends: usize = (0..ticks.len()).filter(is_tip).map(end_fault).sum();
        // The root keeps the walk moving while far out of time, and makes it careful when near.
        let mut faults =
            (8 * ends).isqrt() + finish.map_or(STRAY_END, |finish| usize::from(last > finish));
        for cell in 0..ticks.len() {
            if ticks[cell].is_none() && self.joins[cell] != 0 {
                self.flood(cell, &mut ticks);
                faults += STRAY_PIECE;
            }
        }
        faults
    }

    /// Gives a tick to each cell of the piece of `first`, and returns the last.
    fn flood(&self, first: usize, ticks: &mut [Option<usize>]) -> usize {
        let mut waiting = Vec::with_capacity(ticks.len());
        waiting.push((first, 0));
        ticks[first] = Some(0);
        let mut done = 0;
        while let Some(&(cell, tick)) = waiting.get(done) {
            for next in Side::in_mask(self.joins[cell]).map(|side| self.step(cell, side)) {
                if ticks[next].is_none() {
                    ticks[next] = Some(tick + 1);
                    waiting.push((next, tick + 1));
                }
            }
            done += 1;
        }
        waiting[done - 1].1
    }

    fn board(&self) -> Option<Board> {
        let mut board = self.blueprint.board.clone();
        for (at, _) in self.blueprint.board.cells().filter(|&(_, cell)| cell == Cell::Empty) {
            let joins = self.joins[board.index(at)];
            // A tip leaks at a rock or the edge, so that as a clue it is plainly one.
            let mut walls: Vec<Side> = Side::in_mask(!ways(&self.blueprint.board, at)).collect();
            walls.sort_by_key(|&side| {
                board.neighbour(at, side).is_some_and(|next| board.get(next).is_end())
            });
            let leaks = walls.into_iter().map(|side| joins | side.bit());
            board.set(
                at,
                Cell::Pipe([joins].into_iter().chain(leaks).find_map(Pipe::with_openings)?),
            );
        }
        Some(board)
    }
}
