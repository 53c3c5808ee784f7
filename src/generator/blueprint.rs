//! A bare board, and how many joins each of its cells is to have.

use super::Plan;
use super::rocks::Pattern;
use crate::rules::{Board, Cell, Dice, Pos, Side};

/// The least of a board that is to be open, in percent.
const LEAST_OPEN: usize = 62;

/// How many boards are drawn with one pattern of rocks, before the next has its turn.
const DRAWS_A_PATTERN: usize = 1500;
/// How often the crosses and tips are placed on one board, before it is given up.
const PLACINGS: usize = 6;

pub struct Blueprint {
    pub board: Board,
    /// For each cell: 1 at the tip of an arm, and 4 at a cross.
    pub joins: Vec<u8>,
}

impl Blueprint {
    /// `None` if this throw of the dice gives nothing that pipes could fill.
    pub fn draw(plan: &Plan, tried: usize, dice: &mut Dice) -> Option<Blueprint> {
        let pattern = Pattern::ALL[(plan.pattern + tried / DRAWS_A_PATTERN) % Pattern::ALL.len()];
        let (side, tips) = (plan.race_side, 2 * plan.crosses);
        let mut board = with_ends(side, pattern.draw(side, dice), dice)?;
        let dead_ends = plan.least_dead_ends.max(dice.below(tips + 1));
        let dead_ends = carve_dead_ends(&mut board, dead_ends, dice)?;
        (100 * board.open_cells() >= LEAST_OPEN * board.codes().len()).then_some(())?;
        let [.., corners, edges, mut hubs] = cells_by_ways(&board);
        let mut rim = [corners, edges].concat();
        let plain = |(_, cell): (Pos, Cell)| match cell {
            Cell::Rock => 0,
            Cell::Empty => 2,
            _ => 1,
        };
        let joins = (0..PLACINGS).find_map(|_| {
            let mut joins: Vec<u8> = board.cells().map(plain).collect();
            dice.shuffle(&mut hubs);
            dice.shuffle(&mut rim);
            hubs.get(..plan.crosses)?.iter().for_each(|&at| joins[board.index(at)] = 4);
            // The arms that have no dead end leak at a rock or the edge.
            let leaks = rim.get(..tips - dead_ends.len())?;
            dead_ends.iter().chain(leaks).for_each(|&at| joins[board.index(at)] = 1);
            // Every join has one end on each colour.
            let signed = |(at, &joins)| i32::from(joins) * if board.is_odd(at) { 1 } else { -1 };
            (board.positions().zip(&joins).map(signed).sum::<i32>() == 0).then_some(joins)
        })?;
        Some(Blueprint { board, joins })
    }
}

/// The open cells, by how many ways they have.
fn cells_by_ways(board: &Board) -> [Vec<Pos>; 5] {
    let mut cells = <[Vec<Pos>; 5]>::default();
    for at in board.positions().filter(|&at| board.get(at) == Cell::Empty) {
        cells[board.ways(at).count_ones() as usize].push(at);
    }
    cells
}

/// Puts each end on the edge, facing inwards. The smallest boards would repeat themselves, so there
/// it may be anywhere.
fn with_ends(side: usize, mut cells: Vec<Cell>, dice: &mut Dice) -> Option<Board> {
    for end in [Cell::Inlet, Cell::Outlet] {
        let (facing, along) = (dice.pick(&Side::ALL), dice.below(side));
        let (row, col) =
            [(along, 0), (0, along), (along, side - 1), (side - 1, along)][facing as usize];
        let is_anywhere = side == 5 && dice.below(3) > 0;
        cells[if is_anywhere { dice.below(side * side) } else { row * side + col }] = end(facing);
    }
    let board = Board::new(side, cells).ok()?;
    let is_apart = board.inlet().distance(board.outlet()) > side / 3;
    (is_apart && board.ways(board.inlet()) != 0 && board.ways(board.outlet()) != 0).then_some(board)
}

/// Adds rocks until the board has just so many dead ends.
fn carve_dead_ends(board: &mut Board, wanted: usize, dice: &mut Dice) -> Option<Vec<Pos>> {
    for _ in 0..2 * board.width() {
        let [shut_in, dead_ends, corners, ..] = cells_by_ways(board);
        shut_in.into_iter().for_each(|at| board.set(at, Cell::Rock));
        let rock = if dead_ends.len() == wanted {
            return Some(dead_ends);
        } else if dead_ends.len() > wanted {
            dice.pick(&dead_ends)
        } else {
            let corner = *corners.get(dice.below(corners.len()))?;
            board.neighbour(corner, Side::in_mask(board.ways(corner)).nth(dice.below(2))?)?
        };
        if board.get(rock) == Cell::Empty {
            board.set(rock, Cell::Rock);
        }
    }
    None
}
