//! What is known so far to hold in every solution.

use std::rc::Rc;

use crate::rules::Shapes;
use crate::rules::{Board, Cell, Level, Limits, PipeKind, Pos, Side, Stock};

/// What never changes while a level is reasoned about. Cells are numbered as by [`Board::index`].
pub struct Grid {
    pub board: Board,
    pub start: Board,
    pub stock: Stock,
    pub limits: Limits,
    /// The least score that counts as a solution.
    pub par: usize,
    pub inlet: usize,
    pub outlet: usize,
    /// Every cell but the rocks.
    pub cells: Vec<usize>,
    /// How many cells par leaves dry.
    pub most_dry: usize,
    /// For each cell, 0 if it has the outlet's colour and otherwise 1.
    parities: Vec<u8>,
}

impl Grid {
    pub fn is_free(&self, cell: usize) -> bool {
        self.board.codes()[cell] == Cell::Empty.code()
    }

    pub fn parity(&self, cell: usize) -> usize {
        self.parities[cell].into()
    }

    /// The cell through `side`, which must not be the edge.
    pub fn step(&self, cell: usize, side: Side) -> usize {
        self.board.step(cell, side)
    }

    pub fn pos(&self, cell: usize) -> Pos {
        self.board.pos(cell)
    }
}

/// No shape is left for this cell.
#[derive(Clone, Copy, Debug)]
pub struct NoShape(pub usize);

#[derive(Clone)]
pub struct Facts {
    pub grid: Rc<Grid>,
    shapes: Vec<Shapes>,
    /// For each cell, the masks of the sides that are known to join, and that are still undecided.
    joins: Vec<u8>,
    undecided: Vec<u8>,
}

impl Facts {
    /// What can be seen at a glance. Each pipe that `laid` adds to the level stays as it is, unless
    /// its cell stays dry.
    pub fn new(level: &Level, par: usize, laid: &Board) -> Facts {
        let board = &level.board;
        // A cross with two joins or fewer can give way to a plain pipe, unless those are short.
        let has_plenty =
            [PipeKind::Straight, PipeKind::Elbow].iter().all(|&kind| level.stock[kind].is_none());
        let idle_crosses = Shapes::CROSS & (Shapes::with_joins(1) | Shapes::with_joins(2));
        let in_stock = PipeKind::ALL.into_iter().filter(|&kind| level.stock[kind] != Some(0));
        let free = in_stock.fold(Shapes::DRY, |all, kind| all | Shapes::of_kind(kind));
        let free = if has_plenty { free & !idle_crosses } else { free };
        let shapes = laid.cells().map(|(at, cell)| match cell {
            Cell::Empty if !level.limits.is_free() => {
                match (level.start().get(at).pipe(), level.limits.is_turn()) {
                    (None, true) => Shapes::DRY,
                    (Some(pipe), true) => Shapes::DRY | Shapes::of_kind(pipe.kind()),
                    (pipe, false) => free | Shapes::holding(pipe),
                }
            }
            Cell::Empty => free,
            Cell::Rock => Shapes::DRY,
            Cell::Pipe(pipe) => Shapes::holding(Some(pipe)),
            end => Shapes::opening(end.openings()),
        });
        let mut shapes: Vec<Shapes> = shapes.collect();
        let may_join = |at: Pos, side: Side| {
            let faces = |next| shapes[board.index(next)].may_be(Shapes::joining(side.opposite()));
            shapes[board.index(at)].may_be(Shapes::joining(side))
                && board.neighbour(at, side).is_some_and(faces)
        };
        let ways = |at| {
            Side::ALL.into_iter().filter(|&side| may_join(at, side)).map(Side::bit).sum::<u8>()
        };
        let undecided: Vec<u8> = board.positions().map(ways).collect();
        for (shapes, ways) in shapes.iter_mut().zip(&undecided) {
            *shapes = *shapes & !Shapes::joining_any(Cell::OPENINGS ^ ways);
        }
        let grid = Grid {
            board: board.clone(),
            start: level.start().clone(),
            stock: level.stock,
            limits: level.limits,
            par,
            inlet: board.index(board.inlet()),
            outlet: board.index(board.outlet()),
            cells: (0..shapes.len()).filter(|&cell| board.codes()[cell] != Cell::ROCK).collect(),
            most_dry: board.open_cells().saturating_sub(par),
            parities: board.positions().map(|at| (at.distance(board.outlet()) % 2) as u8).collect(),
        };
        Facts { grid: Rc::new(grid), joins: vec![0; shapes.len()], shapes, undecided }
    }

    pub fn area(&self) -> usize {
        self.shapes.len()
    }

    pub fn cells(&self) -> impl Iterator<Item = usize> + Clone {
        self.grid.cells.iter().copied()
    }

    /// The cells that could be one of `shapes`, and those that must.
    pub fn cells_that_may_be(&self, shapes: Shapes) -> impl Iterator<Item = usize> + Clone {
        self.cells().filter(move |&cell| self.shapes[cell].may_be(shapes))
    }

    pub fn cells_that_must_be(&self, shapes: Shapes) -> impl Iterator<Item = usize> + Clone {
        self.cells().filter(move |&cell| self.shapes[cell].must_be(shapes))
    }

    pub fn shapes(&self, cell: usize) -> Shapes {
        self.shapes[cell]
    }

    pub fn is_wet(&self, cell: usize) -> bool {
        !self.shapes[cell].may_be(Shapes::DRY)
    }

    pub fn is_dry(&self, cell: usize) -> bool {
        self.shapes[cell] == Shapes::DRY
    }

    pub fn joins(&self, cell: usize) -> u8 {
        self.joins[cell]
    }

    pub fn undecided(&self, cell: usize) -> u8 {
        self.undecided[cell]
    }

    pub fn is_complete(&self) -> bool {
        self.undecided.iter().all(|&sides| sides == 0)
    }

    /// The neighbours through the mask `sides`.
    pub fn across(&self, cell: usize, sides: u8) -> impl Iterator<Item = (Side, usize)> {
        Side::in_mask(sides).map(move |side| (side, self.grid.step(cell, side)))
    }

    pub fn joined(&self, cell: usize) -> impl Iterator<Item = usize> {
        self.across(cell, self.joins[cell]).map(|(_, next)| next)
    }

    /// The neighbours that are joined to `cell`, or still could be.
    pub fn ways(&self, cell: usize) -> impl Iterator<Item = (Side, usize)> {
        self.across(cell, self.joins[cell] | self.undecided[cell])
    }

    /// Each undecided edge once, with the cells on both sides of it.
    pub fn undecided_edges(&self) -> impl Iterator<Item = (usize, Side, usize)> {
        let onward = Side::East.bit() | Side::South.bit();
        self.cells().flat_map(move |cell| {
            self.across(cell, self.undecided[cell] & onward)
                .map(move |(side, next)| (cell, side, next))
        })
    }

    /// Says whether that was news.
    pub fn narrow(&mut self, cell: usize, to: Shapes) -> Result<bool, NoShape> {
        let (before, after) = (self.shapes[cell], self.shapes[cell] & to);
        self.shapes[cell] = after;
        if after.is_empty() { Err(NoShape(cell)) } else { Ok(after != before) }
    }

    /// Makes an edge a join or a wall, and says whether that was news.
    pub fn decide(&mut self, cell: usize, side: Side, is_join: bool) -> Result<bool, NoShape> {
        let is_news = self.undecided[cell] & side.bit() != 0;
        for (cell, side) in [(cell, side), (self.grid.step(cell, side), side.opposite())] {
            self.narrow(
                cell,
                if is_join { Shapes::joining(side) } else { !Shapes::joining(side) },
            )?;
            self.undecided[cell] &= !side.bit();
            self.joins[cell] |= side.bit() * u8::from(is_join);
        }
        Ok(is_news)
    }

    /// The sides of `cell` that its shapes leave no choice about, as the masks of joins and walls.
    pub fn implied_edges(&self, cell: usize) -> (u8, u8) {
        let (shapes, undecided) = (self.shapes[cell], self.undecided[cell]);
        if undecided == 0 {
            return (0, 0);
        }
        (undecided & shapes.certain_joins(), undecided & !shapes.possible_joins())
    }
}

/// The pieces that the known joins make.
pub struct Pieces {
    /// For each cell, the first cell of its piece.
    of: Vec<usize>,
    pub loops: usize,
}

impl Pieces {
    pub fn of(facts: &Facts) -> Pieces {
        let (mut of, mut stack) = (vec![usize::MAX; facts.area()], Vec::new());
        let (mut count, mut join_ends) = (0, 0);
        for first in facts.cells() {
            join_ends += facts.joins(first).count_ones() as usize;
            if of[first] == usize::MAX {
                (count, of[first]) = (count + 1, first);
                stack.push(first);
            }
            while let Some(cell) = stack.pop() {
                for next in facts.joined(cell) {
                    if std::mem::replace(&mut of[next], first) == usize::MAX {
                        stack.push(next);
                    }
                }
            }
        }
        Pieces { of, loops: join_ends / 2 + count - facts.grid.cells.len() }
    }

    pub fn name(&self, cell: usize) -> usize {
        self.of[cell]
    }

    /// The cells of the pieces that hold any of `cells`.
    pub fn around(&self, cells: &[usize]) -> Vec<usize> {
        let is_in = |&other: &usize| cells.iter().any(|&cell| self.of[cell] == self.of[other]);
        (0..self.of.len()).filter(is_in).collect()
    }
}
