//! Tiny repair and turn puzzles, and all their runs, found by trying every board that is allowed.

use super::{every_delivery, tiny_level};
use crate::rules::{
    Board, Cell, Dice, Level, Limits, Pipe, PipeKind, Pos, Solution, Stock, scrambled,
};

/// Its start is a board that delivers, spoilt. Some have a stock that the start uses up.
pub fn limited_level(dice: &mut Dice) -> Level {
    let (level, mut start) = loop {
        let level = Level { stock: Stock::default(), ..tiny_level(dice) };
        let runs = if level.board.open_cells() <= 10 {
            every_delivery(&level, &level.board)
        } else {
            Vec::new()
        };
        if let Some(run) = runs.get(dice.below(runs.len())) {
            break (level, run.board().clone());
        }
    };
    for at in level.board.positions().filter(|&at| level.is_free(at)) {
        if dice.below(if start.get(at) == Cell::Empty { 2 } else { 6 }) == 0 {
            start.set(at, Pipe::ALL.get(dice.below(8)).copied().into());
        }
    }
    let changes = Some(dice.below(4));
    let limits = dice.pick(&[
        Limits::Turn(None),
        Limits::new(changes, true),
        Limits::new(changes, false),
        Limits::Repair(2),
    ]);
    if limits == Limits::Turn(None) {
        start = scrambled(&level.board, &start, dice);
    }
    let tally = level.check(&start).unwrap();
    let mut level = level.starting_from(Some(start), limits);
    for kind in PipeKind::ALL {
        level.stock[kind] = (dice.below(6) == 0).then_some(tally[kind]);
    }
    level
}

/// Every board within the limits that delivers.
pub fn every_limited_delivery(level: &Level) -> Vec<Solution> {
    fn vary(
        level: &Level,
        board: &mut Board,
        cells: &[Pos],
        left: usize,
        found: &mut Vec<Solution>,
    ) {
        found.extend(level.verify(board.clone()));
        for (place, &at) in cells.iter().enumerate().filter(|_| left > 0) {
            let old = board.get(at);
            for pipe in Pipe::ALL.map(Some).into_iter().chain([None]) {
                if pipe != old.pipe() && level.allows(at, pipe) {
                    board.set(at, pipe.into());
                    vary(level, board, &cells[place + 1..], left - 1, found);
                }
            }
            board.set(at, old);
        }
    }
    let cells: Vec<Pos> = level.board.positions().filter(|&at| level.is_free(at)).collect();
    let mut found = Vec::new();
    vary(
        level,
        &mut level.start().clone(),
        &cells,
        level.limits.changes().unwrap_or(cells.len()),
        &mut found,
    );
    found
}
