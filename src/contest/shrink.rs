//! Makes a failing input smaller for as long as it still fails.

use super::SIDES;
use crate::rules::{Board, Cell, Flow, Pipe, Pos, Side};

/// More boards than this fail by their number, and not by what is on them.
pub const FEW_BOARDS: usize = 3;
/// On a larger board there are too many rows and columns to try taking out each pair.
const MOST_SQUEEZED: usize = 9;

/// Leaves the fewest and simplest `boards` found on which `fails` holds, as it does at first. If
/// that gives `None`, for want of time, so does this.
pub fn shrink(
    boards: &mut Vec<Board>,
    fails: &mut dyn FnMut(&[Board]) -> Option<bool>,
) -> Option<()> {
    keep_first_boards(boards, fails)?;
    drop_boards(boards, fails)?;
    if boards.len() > FEW_BOARDS {
        return Some(());
    }
    (0..boards.len()).rev().try_for_each(|index| simplify(boards, index, fails))
}

/// Most faults show early, and a run that passes is quicker than one that hangs.
fn keep_first_boards(
    boards: &mut Vec<Board>,
    fails: &mut dyn FnMut(&[Board]) -> Option<bool>,
) -> Option<()> {
    let mut count = 4;
    while count < boards.len() && !fails(&boards[..count])? {
        count *= 4;
    }
    boards.truncate(count);
    Some(())
}

fn drop_boards(
    boards: &mut Vec<Board>,
    fails: &mut dyn FnMut(&[Board]) -> Option<bool>,
) -> Option<()> {
    let mut size = boards.len();
    while size > 1 {
        size = size.div_ceil(2);
        for start in (0..boards.len()).step_by(size).rev() {
            let rest = [&boards[..start], &boards[boards.len().min(start + size)..]].concat();
            if !rest.is_empty() && fails(&rest)? {
                *boards = rest;
            }
        }
    }
    Some(())
}

fn simplify(
    boards: &mut [Board],
    index: usize,
    fails: &mut dyn FnMut(&[Board]) -> Option<bool>,
) -> Option<()> {
    let ways = [cropped, thinned, with_inlet_further_on, squeezed, with_plain_pipes];
    let mut tried = std::collections::HashSet::new();
    let mut has_shrunk = true;
    while std::mem::take(&mut has_shrunk) {
        for simpler in ways {
            let mut waiting = simpler(&boards[index]).into_iter();
            while let Some(candidate) = waiting.next() {
                if size(&candidate) >= size(&boards[index])
                    || !tried.insert(candidate.codes().to_vec())
                {
                    continue;
                }
                let mut trial = boards.to_vec();
                trial[index] = candidate;
                if fails(&trial)? {
                    boards[index] = trial.swap_remove(index);
                    (waiting, has_shrunk) = (simpler(&boards[index]).into_iter(), true);
                }
            }
        }
    }
    Some(())
}

fn pipes(board: &Board) -> Vec<Pos> {
    board.positions().filter(|&at| board.get(at).pipe().is_some()).collect()
}

fn size(board: &Board) -> (usize, usize, usize) {
    let crosses = board.cells().filter(|&(_, cell)| cell == Cell::Pipe(Pipe::Cross));
    (board.width(), pipes(board).len(), crosses.count())
}

fn changed(board: &Board, cells: impl IntoIterator<Item = Pos>, to: Cell) -> Board {
    let mut board = board.clone();
    cells.into_iter().for_each(|at| board.set(at, to));
    board
}

/// The board of these rows and columns. An outlet that is cut away goes to an empty cell.
fn part(board: &Board, rows: &[usize], cols: &[usize]) -> Option<Board> {
    let places = rows.iter().flat_map(|&row| cols.iter().map(move |&col| Pos::new(row, col)));
    let mut cells: Vec<Cell> = places.map(|at| board.get(at)).collect();
    if !cells.iter().any(|cell| matches!(cell, Cell::Outlet(_))) {
        *cells.iter_mut().rfind(|cell| **cell == Cell::Empty)? = board.get(board.outlet());
    }
    Board::new(cols.len(), cells).ok().filter(|_| cols.len() >= *SIDES.start())
}

/// Squares in each corner, and round the inlet.
fn cropped(board: &Board) -> Vec<Board> {
    let (whole, Pos { row, col }) = (board.width(), board.inlet());
    let squares = [*SIDES.start(), whole / 2, whole - 1]
        .into_iter()
        .filter(|&side| side < whole)
        .flat_map(|side| {
            let starts = move |inlet: usize| {
                [inlet.saturating_sub(side / 2).min(whole - side), 0, whole - side]
            };
            let lines = move |start: usize| (start..start + side).collect::<Vec<_>>();
            starts(row)
                .into_iter()
                .flat_map(move |top| starts(col).map(|left| part(board, &lines(top), &lines(left))))
        });
    squares.flatten().collect()
}

/// With one row and one column taken out.
fn squeezed(board: &Board) -> Vec<Board> {
    let lines = 0..if board.width() <= MOST_SQUEEZED { board.width() } else { 0 };
    let all_but = |gone| (0..board.width()).filter(|&line| line != gone).collect::<Vec<_>>();
    let pairs = lines.clone().flat_map(|row| lines.clone().map(move |col| (row, col)));
    pairs.filter_map(|(row, col)| part(board, &all_but(row), &all_but(col))).collect()
}

/// Without its dry pipes, or without ever smaller shares of them all.
fn thinned(board: &Board) -> Vec<Board> {
    const MOST_SHARES: usize = 64;
    let (pipes, flow) = (pipes(board), Flow::run(board));
    let dry = pipes.iter().copied().filter(|&at| flow.wetted_on(at).is_none());
    let sizes = [1, 2, 8, MOST_SHARES].map(|shares| pipes.len().div_ceil(shares).max(1));
    let shares = sizes.into_iter().flat_map(|size| pipes.chunks(size).map(<[Pos]>::to_vec));
    [dry.collect()]
        .into_iter()
        .chain(shares)
        .map(|gone| changed(board, gone, Cell::Empty))
        .collect()
}

/// With the inlet in place of a wet pipe, the latest first.
fn with_inlet_further_on(board: &Board) -> Vec<Board> {
    const MOST_PLACES: usize = 24;
    let flow = Flow::run(board);
    let places = flow.pipes().rev().step_by(flow.score().div_ceil(MOST_PLACES).max(1));
    places
        .flat_map(|at| {
            Side::in_mask(board.get(at).openings())
                .map(move |side| changed(board, [at], Cell::Inlet(side)))
        })
        .collect()
}

fn with_plain_pipes(board: &Board) -> Vec<Board> {
    const MOST_CROSSES: usize = 8;
    let crosses = pipes(board).into_iter().filter(|&at| board.get(at) == Cell::Pipe(Pipe::Cross));
    crosses
        .take(MOST_CROSSES)
        .flat_map(|at| Pipe::ALL.map(|pipe| changed(board, [at], Cell::Pipe(pipe))))
        .collect()
}
