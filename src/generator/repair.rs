//! Repair puzzles: a solution that is spoilt in more places than the player may mend.
//!
//! The *obvious mend* is one change at the leak. It must deliver, and fall well short of par. The
//! grade is the number of changes, and how many of them are made where nothing leaks.

use super::{Difficulty, LEAST_RACE, Plan, solved_by};
use crate::rules::{Board, Cell, Dice, Flow, Level, Limits, Pipe, PipeKind, Pos, Side, Solution};
use crate::solver;

/// How many ways one solution is spoilt, and how many tries each gets for each fault.
const SPOILINGS: usize = 200;
const TRIES_PER_FAULT: usize = 30;
/// The most of par that the obvious mend wets, in percent.
pub const MOST_OBVIOUS: usize = 66;

pub fn pose(solution: Board, plan: &Plan, dice: &mut Dice) -> Option<Level> {
    plan.decoys(&solution.without_pipes(), &solution, 1)?;
    (0..SPOILINGS).find_map(|_| spoil(&solution, plan.difficulty, dice))
}

fn spoil(solution: &Board, difficulty: Difficulty, dice: &mut Dice) -> Option<Level> {
    let (changes, least_unprompted) = [(2, 1), (3, 2), (4, 2)][difficulty as usize];
    let faults = changes + 2 + dice.below(3);
    let start = spoilt(solution, faults, dice)?;
    let obvious = obvious_mend(&start)
        .filter(|&score| score > 2 && 100 * score <= MOST_OBVIOUS * start.open_cells())?;
    let level = solved_by(solution.clone()).starting_from(Some(start), Limits::Repair(changes));
    let best = solver::solve(&level, &|| false, &mut |_| {}).best?;
    let par = best.score();
    // In percent. A fault cuts off more of a longer pipe.
    let least_par = 75 - 2 * level.board.width();
    let is_good = 100 * par >= least_par * level.board.open_cells()
        && 100 * obvious <= MOST_OBVIOUS * par
        && Flow::run(best.board()).race_share() >= LEAST_RACE
        && level.changes_in(best.board()) == changes
        && unprompted_changes(level.start(), &best) >= least_unprompted
        && solver::census(&level, &best, 1, &|| false).is_complete;
    is_good.then(|| Level { par: Some(par), solution: Some(best.board().clone()), ..level })
}

/// `solution` with so many faults, which leave it spilling and one mend from a delivery.
fn spoilt(solution: &Board, faults: usize, dice: &mut Dice) -> Option<Board> {
    let mut board = solution.clone();
    for fault in 1..=faults {
        board = (0..TRIES_PER_FAULT).find_map(|_| {
            let next = with_fault(&board, dice)?;
            let is_usable = if Flow::run(&next).delivered() {
                fault < faults
            } else {
                obvious_mend(&next).is_some()
            };
            is_usable.then_some(next)
        })?;
    }
    Some(board)
}

/// `board` with another pipe in one cell, or with a short cut between two.
fn with_fault(board: &Board, dice: &mut Dice) -> Option<Board> {
    let (at, mut spoilt) = (board.pos(dice.below(board.codes().len())), board.clone());
    let old = board.get(at).pipe()?;
    if dice.below(3) == 0 {
        spoilt.set(at, Cell::Pipe(Some(dice.pick(&Pipe::ALL)).filter(|&new| new != old)?));
        return Some(spoilt);
    }
    let side = dice.pick(&Side::ALL);
    for (at, side) in [(at, side), (board.neighbour(at, side)?, side.opposite())] {
        let old = board
            .get(at)
            .pipe()
            .filter(|old| old.kind() != PipeKind::Cross && old.openings() & side.bit() == 0)?;
        let kept = Side::in_mask(old.openings()).nth(dice.below(2))?;
        spoilt.set(at, Cell::Pipe(Pipe::with_openings(kept.bit() | side.bit())?));
    }
    Some(spoilt)
}

/// The pipes that spill, and those that they pour against. None if `board` delivers.
fn at_the_leak(board: &Board) -> Vec<Pos> {
    let flow = Flow::run(board);
    let spills = flow.spills().iter().filter(|_| !flow.delivered());
    let cells = spills.flat_map(|spill| [Some(spill.at), board.neighbour(spill.at, spill.side)]);
    cells.flatten().filter(|&at| board.get(at).pipe().is_some()).collect()
}

/// The best score that one change at the leak delivers.
pub fn obvious_mend(board: &Board) -> Option<usize> {
    let mends = at_the_leak(board).into_iter().flat_map(|at| {
        Pipe::ALL.map(|pipe| {
            let mut mended = board.clone();
            mended.set(at, Cell::Pipe(pipe));
            Flow::run(&mended)
        })
    });
    mends.filter(Flow::delivered).map(|flow| flow.score()).max()
}

/// How many of the solution's changes, made in the water's order, are not at a leak.
fn unprompted_changes(start: &Board, solution: &Solution) -> usize {
    let mut board = start.clone();
    let is_unprompted = |&at: &Pos| {
        let is_prompted = at_the_leak(&board).contains(&at);
        board.set(at, solution.board().get(at));
        !is_prompted
    };
    solver::differences(start, solution).into_iter().filter(is_unprompted).count()
}
