//! A small rectangle of a level before it has pipes: its rocks, its ends and its leaks.

use std::ops::Range;

use super::Difficulty;
use super::mesh::{CELLS, Masks, STRIDE, join, step, ticks};
use crate::rules::{Cell, Dice, Pipe, Pos, Side};

/// The shapes that rocks come in, as rows and columns.
const BOULDERS: [&[(usize, usize)]; 9] = [
    &[(0, 0)],
    &[(0, 0)],
    &[(0, 0)],
    &[(0, 0), (0, 1)],
    &[(0, 0), (1, 0)],
    &[(0, 0), (0, 1), (0, 2)],
    &[(0, 0), (1, 0), (2, 0)],
    &[(0, 0), (0, 1), (1, 0)],
    &[(0, 1), (1, 0), (1, 1)],
];

/// Water leaving the board's cell `at` through `side`, from one plot into the next.
#[derive(Clone, Copy)]
pub struct Gate {
    at: Pos,
    side: Side,
}

/// What a plot must be.
#[derive(Clone)]
pub struct PlotSpec {
    pub board_side: usize,
    pub rows: Range<usize>,
    pub cols: Range<usize>,
    /// Where the water comes in, unless the inlet is here.
    pub entry: Option<Gate>,
    /// The side that the water leaves by, unless the outlet is here.
    pub exit: Option<Side>,
    pub difficulty: Difficulty,
}

pub struct Plot {
    spec: PlotSpec,
    /// For each cell, the sides on which a pipe could join another.
    pub ways: Masks,
    /// The cells that must get a pipe.
    pub open: Vec<usize>,
    /// The inlet and the outlet, or else the cells of the margin that stand for them.
    pub source: usize,
    pub sink: usize,
    /// The cells whose pipes will have a loose end, and so must be wetted last.
    pub leaks: Vec<usize>,
    pub onward: Option<Gate>,
}

impl Plot {
    /// A plot at random, unless it turns out not to suit `spec`.
    pub fn draw(spec: &PlotSpec, dice: &mut Dice) -> Option<Plot> {
        let mut free = strew_rocks(spec, dice)?;
        let (source, pours) = match spec.entry {
            Some(gate) => (spec.cell(gate.at), gate.side),
            None => spec.pick_end(&free, dice)?,
        };
        let (sink, opens) = match spec.exit {
            Some(side) => (step(spec.pick_on_edge(side, dice), side), side.opposite()),
            None => spec.pick_end(&free, dice)?,
        };
        let ends = [(source, pours), (sink, opens)];
        (free[source], free[sink]) = (false, false);
        let apart =
            (source / STRIDE).abs_diff(sink / STRIDE) + (source % STRIDE).abs_diff(sink % STRIDE);
        if apart < 3 || ends.iter().any(|&(end, side)| !free[step(end, side)]) {
            return None;
        }

        let open: Vec<usize> = (0..CELLS).filter(|&cell| free[cell]).collect();
        let mut ways = [0; CELLS];
        for &cell in &open {
            let sides = Side::ALL.into_iter().filter(|&side| free[step(cell, side)]);
            ways[cell] = sides.map(Side::bit).sum();
        }
        for (end, side) in ends {
            join(&mut ways, end, side);
        }
        let leaks = open.iter().copied().filter(|&cell| ways[cell].count_ones() < 2).collect();
        let onward = spec.exit.map(|side| Gate { at: spec.pos(step(sink, opens)), side });
        let mut plot = Plot { spec: spec.clone(), ways, open, source, sink, leaks, onward };
        plot.has_the_right_race().then_some(())?;
        // Openings come in pairs, so loose ends do too.
        if plot.leaks.len() % 2 == 1 {
            let spare = dice.pick(&plot.open);
            (!plot.leaks.contains(&spare)).then(|| plot.leaks.push(spare))?;
        }
        plot.may_be_filled().then_some(plot)
    }

    pub fn allows_crosses(&self) -> bool {
        self.spec.difficulty != Difficulty::Easy
    }

    /// The plot's cells and their places on the board, with its pipes joined as in `joins`.
    pub fn cells(&self, joins: &Masks) -> impl Iterator<Item = (Pos, Cell)> {
        let spec = &self.spec;
        let places =
            spec.rows.clone().flat_map(|row| spec.cols.clone().map(move |col| Pos::new(row, col)));
        places.map(|at| {
            let cell = spec.cell(at);
            let sides: Vec<Side> = Side::in_mask(joins[cell]).collect();
            let content = match sides[..] {
                [] => Cell::Rock,
                [side] if cell == self.source => Cell::Inlet(side),
                [side] if cell == self.sink => Cell::Outlet(side),
                [side] => Pipe::with_openings(side.bit() | side.opposite().bit()).into(),
                [_, _] => Pipe::with_openings(joins[cell]).into(),
                _ => Cell::Pipe(Pipe::Cross),
            };
            (at, content)
        })
    }

    /// Whether its dead ends are about what the grade needs, which saves filling it in vain.
    fn has_the_right_race(&self) -> bool {
        let PlotSpec { rows, cols, board_side, .. } = &self.spec;
        let (dead_ends, race) = match (self.spec.exit, self.spec.difficulty) {
            (Some(_), _) | (_, Difficulty::Easy) => return self.leaks.is_empty(),
            (_, Difficulty::Medium) => (1..=2, 4..=9),
            (_, Difficulty::Hard) => {
                (2..=4, 3 * rows.len().min(cols.len()).min(8) - 4..=usize::MAX)
            }
        };
        // Beside another plot, a cell would have a second way in.
        let is_shut_in = |&leak: &usize| {
            let at = self.spec.pos(leak);
            [(rows, at.row), (cols, at.col)].into_iter().all(|(span, at)| {
                (at > span.start || at == 0) && (at + 1 < span.end || span.end == *board_side)
            })
        };
        dead_ends.contains(&self.leaks.len()) && self.leaks.iter().all(is_shut_in) && {
            let steps = ticks(self.sink, &self.ways);
            race.contains(&self.leaks.iter().map(|&leak| usize::from(steps[leak])).sum())
        }
    }

    /// Whether nothing plainly stops every cell from getting a pipe.
    fn may_be_filled(&self) -> bool {
        // A cell with two ways needs them both, and no pipe could join three such cells.
        let is_tight = |cell: usize| match self.ways[cell].count_ones() {
            2 => !self.leaks.contains(&cell),
            ways => ways == 1,
        };
        let needs_a_tee = |&cell: &usize| {
            let tight = Side::in_mask(self.ways[cell]).filter(|&side| is_tight(step(cell, side)));
            tight.count() > 2 && !(self.ways[cell] == Cell::OPENINGS && self.allows_crosses())
        };
        // A single pipe alternates between the colours of a chessboard.
        let colour =
            |cell: usize| if (cell / STRIDE + cell % STRIDE).is_multiple_of(2) { 1 } else { -1 };
        let surplus: i32 = self.open.iter().map(|&cell| colour(cell)).sum();
        let snake_fits = 2 * surplus + colour(self.source) + colour(self.sink) == 0;
        (snake_fits || self.allows_crosses()) && !self.open.iter().any(needs_a_tee)
    }
}

impl PlotSpec {
    /// The plot's cell for a place on the board, which may be in its margin.
    fn cell(&self, at: Pos) -> usize {
        (at.row + 1 - self.rows.start) * STRIDE + at.col + 1 - self.cols.start
    }

    fn pos(&self, cell: usize) -> Pos {
        Pos::new(self.rows.start + cell / STRIDE - 1, self.cols.start + cell % STRIDE - 1)
    }

    fn pick_inside(&self, dice: &mut Dice) -> (usize, usize) {
        (1 + dice.below(self.rows.len()), 1 + dice.below(self.cols.len()))
    }

    fn pick_on_edge(&self, side: Side, dice: &mut Dice) -> usize {
        let (row, col) = self.pick_inside(dice);
        match side {
            Side::East => row * STRIDE + self.cols.len(),
            Side::South => self.rows.len() * STRIDE + col,
            Side::West => row * STRIDE + 1,
            Side::North => STRIDE + col,
        }
    }

    /// A place for the inlet or the outlet and the way that it faces: mostly in from an edge.
    fn pick_end(&self, free: &[bool; CELLS], dice: &mut Dice) -> Option<(usize, Side)> {
        let side = dice.pick(&Side::ALL);
        let (row, col) = self.pick_inside(dice);
        let on_edge = self.pick_on_edge(side.opposite(), dice);
        let cell = if dice.below(4) == 0 { row * STRIDE + col } else { on_edge };
        free[cell].then_some((cell, side))
    }
}

/// Which cells are free of a symmetric pattern of rocks, unless it has too many.
fn strew_rocks(spec: &PlotSpec, dice: &mut Dice) -> Option<[bool; CELLS]> {
    let (height, width) = (spec.rows.len(), spec.cols.len());
    // A small plot has too few symmetric patterns, and would repeat itself.
    let is_loose = height * width <= 36 && dice.below(2) == 0;
    let symmetry = dice.below(if height == width { 7 } else { 4 });
    let images = |row: usize, col: usize| {
        let (up, back) = (height + 1 - row, width + 1 - col);
        match symmetry {
            _ if is_loose => vec![],
            0 => vec![(row, back)],
            1 => vec![(up, col)],
            2 => vec![(up, back)],
            3 => vec![(row, back), (up, col), (up, back)],
            4 => vec![(col, row)],
            5 => vec![(back, up)],
            _ => vec![(col, up), (up, back), (back, row)],
        }
    };
    let percent = [7, 9, 11][spec.difficulty as usize] + dice.below(5);
    let is_inside = |row, col| (1..=height).contains(&row) && (1..=width).contains(&col);
    let mut free = std::array::from_fn(|cell| is_inside(cell / STRIDE, cell % STRIDE));
    let mut rocks = 0;
    while rocks * 100 < height * width * percent {
        let (top, left) = spec.pick_inside(dice);
        let boulder = dice.pick(&BOULDERS).iter().map(|(down, right)| (top + down, left + right));
        for (row, col) in boulder.filter(|&(row, col)| is_inside(row, col)) {
            for (row, col) in images(row, col).into_iter().chain([(row, col)]) {
                rocks += usize::from(std::mem::take(&mut free[row * STRIDE + col]));
            }
        }
    }
    (rocks <= height * width / 5 + 1).then_some(free)
}
