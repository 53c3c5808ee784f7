//! A bare board, and how many joins each of its cells is to have.

use super::rocks::Pattern;
use crate::rules::{Board, Cell, Dice, Pos, Side};

/// The least of a board that is to be open, in percent.
const LEAST_OPEN: usize = 62;

/// How often the crosses and tips are placed on one board, before it is given up.
const PLACINGS: usize = 6;

pub struct BlueprintSpec {
    pub side: usize,
    pub pattern: Pattern,
    pub crosses: usize,
    /// Whether one of the crosses pays for a loop, and not for two loose ends.
    pub has_loop: bool,
    /// How many of the streams end in a dead end. The others end in a pipe that leaks.
    pub dead_ends: usize,
}

pub struct Blueprint {
    pub board: Board,
    /// Where streams end: the dead ends, and cells beside a rock or the edge for the rest.
    tips: Vec<Pos>,
    crosses: Vec<Pos>,
    /// The cells of the loop, in order round it.
    pub ring: Vec<Pos>,
}

impl Blueprint {
    /// `None` if this throw of the dice gives nothing that pipes could fill.
    pub fn draw(spec: &BlueprintSpec, dice: &mut Dice) -> Option<Blueprint> {
        let mut board = with_ends(spec.side, spec.pattern.draw(spec.side, dice), dice)?;
        let dead_ends = carve_dead_ends(&mut board, spec.dead_ends, dice)?;
        if board.open_cells() * 100 < board.codes().len() * LEAST_OPEN {
            return None;
        }
        let (mut hubs, mut rim) =
            (cells_with_ways(&board, 4), [2, 3].map(|ways| cells_with_ways(&board, ways)).concat());
        let leaks = 2 * (spec.crosses - usize::from(spec.has_loop)) - dead_ends.len();
        let mut blueprint =
            Blueprint { board, tips: Vec::new(), crosses: Vec::new(), ring: Vec::new() };
        for _ in 0..PLACINGS {
            dice.shuffle(&mut hubs);
            dice.shuffle(&mut rim);
            blueprint.crosses = hubs.get(..spec.crosses)?.to_vec();
            blueprint.tips = [&dead_ends, rim.get(..leaks)?].concat();
            if spec.has_loop {
                let ring = ring_from(&blueprint.board, blueprint.crosses[0], dice);
                let Some(ring) =
                    ring.filter(|ring| !ring.iter().any(|at| blueprint.tips.contains(at)))
                else {
                    continue;
                };
                blueprint.ring = ring;
            }
            if blueprint.is_balanced() {
                return Some(blueprint);
            }
        }
        None
    }

    pub fn joins_wanted(&self, at: Pos) -> u32 {
        match self.board.get(at) {
            Cell::Rock => 0,
            cell if cell.is_end() || self.tips.contains(&at) => 1,
            _ if self.crosses.contains(&at) => 4,
            _ => 2,
        }
    }

    /// Every join has one end on each colour.
    fn is_balanced(&self) -> bool {
        let sign = |at| if self.board.is_odd(at) { 1 } else { -1 };
        self.board.positions().map(|at| sign(at) * i64::from(self.joins_wanted(at))).sum::<i64>()
            == 0
    }
}

/// The mask of the sides through which a cell could be joined.
pub fn ways(board: &Board, at: Pos) -> u8 {
    let may_open = |at, side| board.get(at) == Cell::Empty || board.get(at).opens(side);
    let is_way = |&side: &Side| {
        may_open(at, side)
            && board.neighbour(at, side).is_some_and(|next| may_open(next, side.opposite()))
    };
    Side::ALL.into_iter().filter(is_way).map(Side::bit).sum()
}

fn cells_with_ways(board: &Board, count: u32) -> Vec<Pos> {
    board
        .positions()
        .filter(|&at| board.get(at) == Cell::Empty && ways(board, at).count_ones() == count)
        .collect()
}

/// Puts each end on the edge, facing inwards.
fn with_ends(side: usize, mut cells: Vec<Cell>, dice: &mut Dice) -> Option<Board> {
    for end in [Cell::Inlet, Cell::Outlet] {
        let (facing, along) = (dice.pick(&Side::ALL), dice.below(side));
        let (row, col) =
            [(along, 0), (0, along), (along, side - 1), (side - 1, along)][facing as usize];
        cells[row * side + col] = end(facing);
    }
    let board = Board::new(side, cells).ok()?;
    let is_apart = board.inlet().distance(board.outlet()) > 2;
    (is_apart && ways(&board, board.inlet()) != 0 && ways(&board, board.outlet()) != 0)
        .then_some(board)
}

/// Adds rocks until the board has just so many dead ends.
fn carve_dead_ends(board: &mut Board, wanted: usize, dice: &mut Dice) -> Option<Vec<Pos>> {
    for _ in 0..2 * board.width() {
        cells_with_ways(board, 0).into_iter().for_each(|at| board.set(at, Cell::Rock));
        let (dead_ends, corners) = (cells_with_ways(board, 1), cells_with_ways(board, 2));
        let rock = if dead_ends.len() == wanted {
            return Some(dead_ends);
        } else if dead_ends.len() > wanted {
            dice.pick(&dead_ends)
        } else {
            let corner = *corners.get(dice.below(corners.len()))?;
            board.neighbour(corner, Side::in_mask(ways(board, corner)).nth(dice.below(2))?)?
        };
        if board.get(rock) == Cell::Empty {
            board.set(rock, Cell::Rock);
        }
    }
    None
}

/// A small rectangle of open cells with a corner at `corner`.
fn ring_from(board: &Board, corner: Pos, dice: &mut Dice) -> Option<Vec<Pos>> {
    let (first, lengths) = (dice.below(4), [1 + dice.below(2), 1 + dice.below(2)]);
    let (mut ring, mut at) = (Vec::new(), corner);
    for turn in 0..4 {
        for _ in 0..lengths[turn % 2] {
            at = board
                .neighbour(at, Side::ALL[(first + turn) % 4])
                .filter(|&next| board.get(next) == Cell::Empty)?;
            ring.push(at);
        }
    }
    Some(ring)
}
