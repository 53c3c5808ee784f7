//! Classic levels.
//!
//! A level is built around its solution, which wets every open cell and so proves its own par.
//! The board is cut into plots of at most ten cells a side. Each gets a symmetric pattern of rocks
//! (`plot`) and is then filled with pipes (`weave`), and the water crosses them in turn. The last
//! plot has the dead ends that make a race. What comes out is measured (`grade`), and tried again
//! until it is as hard as was asked.

mod grade;
mod mesh;
mod plot;
#[cfg(test)]
mod tests;
mod weave;

use std::ops::{Range, RangeInclusive};

pub use self::grade::Measure;
use self::plot::{Plot, PlotSpec};
use super::{Difficulty, names};
use crate::rules::{Board, Cell, Dice, Level, Pipe, PipeKind, Pos, Side};

/// The sides that a level can be asked for with.
pub const SIDES: RangeInclusive<usize> = 5..=50;

/// A board with a longer side than this is cut into plots.
const LARGEST_PLOT: usize = mesh::STRIDE - 2;

pub fn generate(side: usize, difficulty: Difficulty, seed: u64) -> Level {
    /// How many endings are tried before the rest of a board is given up too.
    const ENDINGS: usize = 12;
    let side = side.clamp(*SIDES.start(), *SIDES.end());
    // So that one seed's levels of different sizes and grades are unrelated.
    let salt = (side as u64 * 3 + difficulty as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    let dice = &mut Dice::new(seed ^ salt);
    loop {
        let mut cells = vec![Cell::Rock; side * side];
        let Some(last) = lay_approach(&mut cells, side, difficulty, dice) else { continue };
        for _ in 0..ENDINGS {
            if lay(&mut cells, &last, dice).is_none() {
                break;
            }
            let level =
                Board::new(side, cells.clone()).ok().and_then(|laid| pose(laid, difficulty, dice));
            if let Some(level) =
                level.filter(|level| Measure::of(level).grade() == Some(difficulty))
            {
                return level;
            }
        }
    }
}

/// Fills every plot but the last, and says what that one must be.
fn lay_approach(
    cells: &mut [Cell],
    side: usize,
    difficulty: Difficulty,
    dice: &mut Dice,
) -> Option<PlotSpec> {
    let mut spec =
        PlotSpec { board_side: side, rows: 0..0, cols: 0..0, entry: None, exit: None, difficulty };
    let mut tour = tour(side, dice).into_iter().peekable();
    while let Some((rows, cols)) = tour.next() {
        let corner = Pos::new(rows.start, cols.start);
        let exit =
            tour.peek().and_then(|(rows, cols)| corner.toward(Pos::new(rows.start, cols.start)));
        spec = PlotSpec { rows, cols, exit, ..spec };
        if exit.is_some() {
            spec.entry = lay(cells, &spec, dice)?.onward;
        }
    }
    Some(spec)
}

/// The rows and columns of each plot, in the order that the water crosses them.
fn tour(side: usize, dice: &mut Dice) -> Vec<(Range<usize>, Range<usize>)> {
    let count = if side <= LARGEST_PLOT { 1 } else { side.div_ceil(LARGEST_PLOT - 1) };
    let [outer, mut inner] = [(); 2].map(|()| {
        let mut bands: Vec<_> =
            (0..count).map(|band| band * side / count..(band + 1) * side / count).collect();
        if dice.below(2) == 0 {
            bands.reverse();
        }
        bands
    });
    let by_rows = dice.below(2) == 0;
    let mut tour = Vec::new();
    for band in outer {
        for across in inner.iter().cloned() {
            tour.push(if by_rows { (band.clone(), across) } else { (across, band.clone()) });
        }
        inner.reverse();
    }
    tour
}

/// Fills one plot of `cells`, unless the water comes in where no plot seems to suit it.
fn lay(cells: &mut [Cell], spec: &PlotSpec, dice: &mut Dice) -> Option<Plot> {
    const DRAWS: usize = 20_000;
    (0..DRAWS).find_map(|_| {
        let plot = Plot::draw(spec, dice)?;
        for (at, cell) in plot.cells(&weave::fill(&plot, dice)?) {
            cells[at.row * spec.board_side + at.col] = cell;
        }
        Some(plot)
    })
}

/// The level that `solution` solves, with a few of its pipes left as landmarks.
fn pose(solution: Board, difficulty: Difficulty, dice: &mut Dice) -> Option<Level> {
    let mut board = solution.without_pipes();
    let mut places: Vec<Pos> = board.positions().collect();
    dice.shuffle(&mut places);
    let mut wanted = board.open_cells() / 20 + dice.below(2);
    for at in places {
        // A fixed cross would give the idea away, and so would pipes in a run.
        let cell = solution.get(at);
        let is_plain = cell.pipe().is_some_and(|pipe| pipe != Pipe::Cross);
        let joined =
            |side| board.neighbour(at, side).is_some_and(|next| board.get(next).openings() != 0);
        let is_sealed = Side::in_mask(cell.openings())
            .all(|side| solution.neighbour_facing(at, side).is_some());
        if wanted > 0 && is_plain && is_sealed && !Side::ALL.into_iter().any(joined) {
            board.set(at, cell);
            wanted -= 1;
        }
    }

    let mut level = Level::new(names::pick(dice), board);
    level.about = names::about(difficulty).to_owned();
    if difficulty == Difficulty::Hard && level.board.width() <= LARGEST_PLOT {
        level.stock[PipeKind::Cross] = Some(level.check(&solution).ok()?[PipeKind::Cross]);
    }
    let par = level.board.open_cells();
    let solution = level.verify(solution).filter(|solution| solution.score() == par)?;
    Some(Level { par: Some(par), solution: Some(solution.board().clone()), ..level })
}
