//! Classic levels: fill every open cell, any way that you can.
//!
//! On a large board the race takes one corner, and one long line leads to it through the rest.

use super::rocks::Pattern;
use super::{Plan, solved_by};
use crate::rules::{Board, Cell, Dice, Level, Pipe, PipeKind, Pos, Side};
use crate::solver;

/// By difficulty, one open cell in so many is tried for a fixed pipe, as a landmark.
const CELLS_A_LANDMARK: [usize; 3] = [3, 10, 16];

/// How many lines are tried to one race.
const LEAD_INS: usize = 8;

pub fn pose(race: Board, plan: &Plan, dice: &mut Dice) -> Option<Level> {
    let mut fixed = with_landmarks(&race, CELLS_A_LANDMARK[plan.difficulty as usize], dice);
    (fixed.positions().filter(|&at| fixed.is_dead_end(at)).count() >= plan.least_dead_ends)
        .then_some(())?;
    plan.decoys(&fixed, &race, 1)?;
    let mut solution = race;
    if plan.side > plan.race_side {
        [fixed, solution] =
            (0..LEAD_INS).find_map(|_| with_lead_in([&fixed, &solution], plan, dice))?;
    }
    let mut level = Level { board: fixed, ..solved_by(solution) };
    level.stock[PipeKind::Cross] = Some(plan.crosses);
    level.verified_solution().filter(|run| Some(run.score()) == level.par).map(|_| level)
}

/// A fixed cross would give the idea away, and so would a leak, or pipes in a run.
fn with_landmarks(solution: &Board, cells_each: usize, dice: &mut Dice) -> Board {
    let mut board = solution.without_pipes();
    for _ in 0..solution.open_cells() / cells_each + 1 {
        let at = board.pos(dice.below(board.codes().len()));
        let mut sides = Side::in_mask(solution.get(at).openings());
        let is_alone =
            |side| board.neighbour(at, side).is_none_or(|next| board.get(next).openings() == 0);
        let is_plain = solution.get(at).pipe().is_some_and(|pipe| pipe != Pipe::Cross);
        if is_plain
            && sides.all(|side| solution.is_joined(at, side))
            && Side::ALL.into_iter().all(is_alone)
        {
            board.set(at, solution.get(at));
        }
    }
    board
}

/// A level's own board and its solution, set in a corner of larger ones.
fn with_lead_in([fixed, race]: [&Board; 2], plan: &Plan, dice: &mut Dice) -> Option<[Board; 2]> {
    let images = fixed.symmetries().zip(race.symmetries());
    let (fixed, race) = images
        .filter(|(it, _)| it.get(it.inlet()) == Cell::Inlet(Side::West))
        .nth(dice.below(2))?;
    let (side, door) = (plan.side, race.inlet());
    let mut cells = dice.pick(&Pattern::ALL).draw(side, dice);
    for at in race.positions() {
        cells[at.row * side + at.col] = Cell::Rock;
        // A dead end at the edge of the corner has to stay one.
        if fixed.is_dead_end(at) {
            cells[at.row * side + at.col + 1] = Cell::Rock;
            cells[(at.row + 1) * side + at.col] = Cell::Rock;
        }
    }
    cells[door.row * side + door.col] = Cell::Outlet(Side::East);
    cells[side * side - 1 - dice.below(side)] = Cell::Inlet(Side::North);
    let line = solver::long_route(&Level::new("", Board::new(side, cells).ok()?))?;
    (10 * line.score() > 6 * (side * side - race.codes().len())).then_some(())?;
    let (line, landmarks) = (line.board(), with_landmarks(line.board(), CELLS_A_LANDMARK[2], dice));
    let joined = |corner: &Board, rest: &Board, at_door: Cell| {
        let cell = |at: Pos| match at {
            _ if at == door => at_door,
            _ if corner.contains(at) => corner.get(at),
            // What the line leaves out becomes rock.
            _ if line.get(at) == Cell::Empty => Cell::Rock,
            _ => rest.get(at),
        };
        Board::new(side, line.positions().map(cell)).ok()
    };
    let both = [
        joined(&fixed, &landmarks, Cell::Empty)?,
        joined(&race, line, Cell::Pipe(Pipe::Horizontal))?,
    ];

    let image = dice.below(8);
    let [fixed, solution] = both.map(|board| board.symmetries().nth(image));
    Some([fixed?, solution?])
}
