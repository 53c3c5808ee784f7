//! How hard a finished level is. `docs/generator.md` explains the measure.

use std::collections::VecDeque;

use super::Difficulty;
use crate::rules::{Board, Cell, Dice, Level, Pos, Side};

/// What makes a level hard, found from its board and par alone.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Measure {
    /// The percentage of par that the best try of the simple strategies misses.
    pub shortfall: usize,
    /// The steps from the outlet to each dead end, summed. A dead end is an open cell with one way
    /// in: it needs a cross, and a leak that is timed against the outlet over all those steps.
    pub race: usize,
}

impl Measure {
    pub fn of(level: &Level) -> Measure {
        const TRIES: usize = 6;
        let board = &level.board;
        let par = level.par.unwrap_or(board.open_cells()).max(1);
        let steps = steps_from_outlet(board);

        let dice = &mut Dice::new(0);
        let tries = [Route::Shortest, Route::Roundabout].repeat(TRIES).into_iter();
        let best = tries.map(|route| bulge(board, route.lay(board, &steps, dice), dice)).max();

        let is_dead_end = |&at: &Pos| board.get(at) == Cell::Empty && ways(board, at).count() == 1;
        Measure {
            shortfall: (par.saturating_sub(best.unwrap_or(0)) * 100).div_ceil(par),
            race: board
                .positions()
                .filter(is_dead_end)
                .filter_map(|at| steps[board.index(at)])
                .sum(),
        }
    }

    pub fn points(self) -> usize {
        self.shortfall + 3 * self.race
    }

    /// The grade, unless the level falls between two.
    pub fn grade(self) -> Option<Difficulty> {
        match (self.race, self.points()) {
            (0, ..=10) => Some(Difficulty::Easy),
            (1.., 20..=40) => Some(Difficulty::Medium),
            (10.., 50..) => Some(Difficulty::Hard),
            _ => None,
        }
    }
}

/// A cell, one of its sides, and the cell that a pipe leads on to there.
type Join = (Pos, Side, Pos);

/// The sides through which the cell `at` could be joined to a neighbour.
fn ways(board: &Board, at: Pos) -> impl Iterator<Item = (Side, Pos)> {
    let could_open = |at, side| board.get(at) == Cell::Empty || board.get(at).opens(side);
    Side::ALL.into_iter().filter_map(move |side| {
        let next = board.neighbour(at, side)?;
        (could_open(at, side) && could_open(next, side.opposite())).then_some((side, next))
    })
}

fn steps_from_outlet(board: &Board) -> Vec<Option<usize>> {
    let mut steps = vec![None; board.codes().len()];
    steps[board.index(board.outlet())] = Some(0);
    let mut queue = VecDeque::from([(board.outlet(), 0)]);
    while let Some((at, so_far)) = queue.pop_front() {
        for (_, next) in ways(board, at) {
            if steps[board.index(next)].is_none() {
                steps[board.index(next)] = Some(so_far + 1);
                queue.push_back((next, so_far + 1));
            }
        }
    }
    steps
}

/// The ways that a beginner first gets one pipe to the outlet.
#[derive(Clone, Copy)]
enum Route {
    Shortest,
    /// Keeping as far from the outlet as it can, and backing out of corners.
    Roundabout,
}

impl Route {
    fn lay(self, board: &Board, steps: &[Option<usize>], dice: &mut Dice) -> Vec<Join> {
        let mut seen = vec![false; steps.len()];
        let mut joins: Vec<Join> = Vec::new();
        let mut at = board.inlet();
        while at != board.outlet() {
            seen[board.index(at)] = true;
            let mut choices: Vec<_> =
                ways(board, at).filter(|way| !seen[board.index(way.1)]).collect();
            dice.shuffle(&mut choices);
            let distance = |way: &(Side, Pos)| steps[board.index(way.1)];
            let choice = match self {
                Route::Shortest => choices.into_iter().min_by_key(distance),
                Route::Roundabout => choices.into_iter().max_by_key(distance),
            };
            if let Some((side, next)) = choice {
                joins.push((at, side, next));
                at = next;
            } else {
                let Some((back, ..)) = joins.pop() else { break };
                at = back;
            }
        }
        joins
    }
}

/// The score of a route once it has been pushed sideways into every pair of unused cells.
fn bulge(board: &Board, mut joins: Vec<Join>, dice: &mut Dice) -> usize {
    let mut used = vec![false; board.codes().len()];
    joins.iter().for_each(|&(_, _, next)| used[board.index(next)] = true);
    let mut score = joins.len().saturating_sub(1);
    while !joins.is_empty() {
        let (from, along, to) = joins.swap_remove(dice.below(joins.len()));
        let mut sideways = [along.clockwise(), along.clockwise().opposite()];
        dice.shuffle(&mut sideways);
        let way = |at, side| ways(board, at).find(|way| way.0 == side).map(|way| way.1);
        let detour = sideways.into_iter().find_map(|out| {
            let (first, second) = (way(from, out)?, way(to, out)?);
            let is_unused = |at| !used[board.index(at)] && at != board.inlet();
            let fits = is_unused(first) && is_unused(second) && way(first, along).is_some();
            fits.then_some([
                (from, out, first),
                (first, along, second),
                (second, out.opposite(), to),
            ])
        });
        if let Some(detour) = detour {
            detour.iter().for_each(|&(_, _, next)| used[board.index(next)] = true);
            joins.extend(detour);
            score += 2;
        }
    }
    score
}
