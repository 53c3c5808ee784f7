//! Fills a blueprint with pipes whose streams all end together.
//!
//! Giving each cell its number of joins is a matching between the two colours. Taking one join
//! away and matching again gives a neighbouring network, and annealing walks among those.

use super::blueprint::Blueprint;
use crate::rules::{Board, Cell, Dice, Pipe, Side};

/// For each open cell, how many neighbours are tried in vain before the walk gives up.
const STEPS_PER_CELL: usize = 25;
/// What a piece that the water never enters counts for.
const STRAY_PIECE: usize = 4;
/// What an end that the water never reaches counts for, against 1 for two ticks out of time.
const STRAY_END: usize = 20;

/// How many networks are taken from one blueprint. The first is by far the slowest to find.
const NETWORKS: usize = 12;
const UNREACHED: u8 = u8::MAX;

/// A byte for each cell of the largest race, numbered as by [`Board::index`].
type Cells = [u8; 12 * 12];

#[derive(Clone, Copy)]
pub struct Network<'a> {
    board: &'a Board,
    /// How many joins each cell is to have.
    wanted: Cells,
    /// The masks of the sides that may be joined or parted, and of those that are joined.
    ways: Cells,
    joins: Cells,
}

impl Network<'_> {
    /// What `pose` first makes of a board that wets every open cell and delivers.
    pub fn fill<T>(
        blueprint: &Blueprint,
        dice: &mut Dice,
        pose: impl Fn(Board, &mut Dice) -> Option<T>,
    ) -> Option<T> {
        let (board, none) = (&blueprint.board, [0; _]);
        let mut network = Network { board, wanted: none, ways: none, joins: none };
        for (cell, &joins) in blueprint.joins.iter().enumerate() {
            (network.wanted[cell], network.ways[cell]) = (joins, board.ways(board.pos(cell)));
        }
        (0..network.area()).try_for_each(|cell| network.give_joins(cell, dice))?;
        for _ in 0..NETWORKS {
            network.anneal(dice)?;
            if let Some(posed) = network.laid().and_then(|laid| pose(laid, dice)) {
                return Some(posed);
            }
            (0..network.area()).for_each(|_| {
                network =
                    network.moved(dice).filter(|it| it.faults() <= STRAY_PIECE).unwrap_or(network)
            });
        }
        None
    }

    fn area(&self) -> usize {
        self.board.codes().len()
    }

    fn step(&self, cell: usize, side: Side) -> usize {
        self.board.step(cell, side)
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
        self.joins[cell].count_ones() < self.wanted[cell].into()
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
        let mut way_back = [None::<Side>; size_of::<Cells>()];
        let (mut waiting, mut sides) = ([(first as u8, true); size_of::<Cells>()], Side::ALL);
        let (mut done, mut count) = (0, 1);
        dice.shuffle(&mut sides);
        let mut cell = loop {
            let &(cell, wants_gap) = waiting[..count].get(done)?;
            let cell = usize::from(cell);
            if !wants_gap && self.lacks_join(cell) {
                break cell;
            }
            let onward =
                self.ways[cell] & if wants_gap { !self.joins[cell] } else { self.joins[cell] };
            for side in sides.into_iter().filter(|side| onward & side.bit() != 0) {
                let next = self.step(cell, side);
                if next != first && way_back[next].is_none() {
                    way_back[next] = Some(side.opposite());
                    waiting[count] = (next as u8, !wants_gap);
                    count += 1;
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
        let patience = STEPS_PER_CELL * self.board.open_cells();
        let (mut fewest, mut steps_left) = (faults, patience);
        while faults > 0 {
            steps_left = if faults < fewest { patience } else { steps_left.checked_sub(1)? };
            fewest = fewest.min(faults);
            let Some(next) = self.moved(dice) else { continue };
            let after = next.faults();
            // Each fault more halves the chance.
            if (faults..after).all(|_| dice.below(2) == 0) {
                (*self, faults) = (next, after);
            }
        }
        Some(())
    }

    fn moved(mut self, dice: &mut Dice) -> Option<Self> {
        if dice.below(3) == 0 { self.move_oddity(dice) } else { self.move_join(dice) }
            .map(|()| self)
    }

    fn move_join(&mut self, dice: &mut Dice) -> Option<()> {
        let cell = dice.below(self.area());
        let side = Side::in_mask(self.joins[cell] & self.ways[cell]).nth(dice.below(2))?;
        self.toggle(cell, side);
        self.toggle_way(cell, side);
        let moved = self.add_join(cell, dice);
        self.toggle_way(cell, side);
        moved
    }

    /// Moves a cross or a leak two cells, so that it keeps its colour.
    fn move_oddity(&mut self, dice: &mut Dice) -> Option<()> {
        let board = self.board;
        let is_movable = |at| self.ways[board.index(at)].count_ones() > 1;
        let is_odd =
            |&cell: &usize| matches!(self.wanted[cell], 1 | 4) && self.ways[cell].count_ones() > 1;
        let mut odd = (0..self.area()).filter(is_odd);
        let from = odd.nth(dice.below(odd.clone().count()))?;
        let at = board.neighbour(
            board.neighbour(board.pos(from), dice.pick(&Side::ALL))?,
            dice.pick(&Side::ALL),
        )?;
        let to = board.index(at);
        let is_hub = |cell| self.ways[cell] == Cell::OPENINGS;
        (is_movable(at) && self.wanted[to] == 2 && is_hub(to) == is_hub(from)).then_some(())?;
        self.wanted.swap(from, to);
        for cell in [from, to] {
            while self.joins[cell].count_ones() > self.wanted[cell].into() {
                let joins = self.joins[cell];
                self.toggle(
                    cell,
                    Side::in_mask(joins).nth(dice.below(joins.count_ones() as usize))?,
                );
            }
        }
        [from, to].into_iter().try_for_each(|cell| self.give_joins(cell, dice))
    }

    /// How far this is from a network that is all one piece, and in which no arm ends early or
    /// runs on for long after the outlet.
    fn faults(&self) -> usize {
        let (board, mut ticks) = (self.board, [UNREACHED; _]);
        self.flood(board.index(board.inlet()), &mut ticks);
        let finish = ticks[board.index(board.outlet())];
        let end_fault = |cell: usize| match ticks[cell] {
            tick if tick.max(finish) == UNREACHED => STRAY_END,
            tick if tick <= finish => usize::from(finish - tick) / 2,
            tick => usize::from(tick - finish).saturating_sub(board.width() / 2 - 1).div_ceil(2),
        };
        let is_tip =
            |&cell: &usize| self.wanted[cell] == 1 && board.codes()[cell] == Cell::Empty.code();
        let ends: usize = (0..self.area()).filter(is_tip).map(end_fault).sum();
        // The root keeps the walk moving while far out of time, and makes it careful when near.
        let mut faults = (8 * ends).isqrt();
        for cell in 0..self.area() {
            if ticks[cell] == UNREACHED && self.joins[cell] != 0 {
                self.flood(cell, &mut ticks);
                faults += STRAY_PIECE;
            }
        }
        faults
    }

    /// Gives a tick to each cell of the piece of `first`.
    fn flood(&self, first: usize, ticks: &mut Cells) {
        let (mut waiting, mut done, mut count) = ([first as u8; size_of::<Cells>() + 1], 0, 1);
        ticks[first] = 0;
        while done < count {
            let cell = usize::from(waiting[done]);
            for next in Side::in_mask(self.joins[cell]).map(|side| self.step(cell, side)) {
                // Without a branch, which would be mispredicted half the time.
                waiting[count] = next as u8;
                count += usize::from(ticks[next] == UNREACHED);
                ticks[next] = ticks[next].min(ticks[cell] + 1);
            }
            done += 1;
        }
    }

    /// An arm that runs on after the outlet is cut short, and the rest of it turns to rock.
    fn laid(&self) -> Option<Board> {
        let (mut board, mut ticks) = (self.board.clone(), [UNREACHED; _]);
        self.flood(board.index(board.inlet()), &mut ticks);
        let finish = ticks[board.index(board.outlet())];
        (0..self.area()).all(|cell| self.wanted[cell] < 4 || ticks[cell] < finish).then_some(())?;
        for (at, _) in self.board.cells().filter(|&(_, cell)| cell == Cell::Empty) {
            let joins = self.joins[board.index(at)];
            // A tip leaks at a rock or the edge, so that as a clue it is plainly one.
            let mut walls: Vec<Side> = Side::in_mask(!self.board.ways(at)).collect();
            walls.sort_by_key(|&side| {
                board.neighbour(at, side).is_some_and(|next| board.get(next).is_end())
            });
            let leaks = walls.into_iter().map(|side| joins | side.bit());
            let pipe = [joins].into_iter().chain(leaks).find_map(Pipe::with_openings)?;
            board.set(
                at,
                if ticks[board.index(at)] > finish { Cell::Rock } else { Cell::Pipe(pipe) },
            );
        }
        Some(board)
    }
}
