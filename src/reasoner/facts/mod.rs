//! What is known so far to hold in every solution.

mod graph;
mod windows;

use std::cell::{Cell as Counter, OnceCell};
use std::rc::Rc;

pub use self::graph::{Pieces, Walk};
pub use self::windows::{Bound, Count, Windows};
use super::Named;
use crate::rules::{
    Board, Cell, Edge, Flow, Level, Limits, Pipe, PipeKind, Pos, Shapes, Side, Stock,
};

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
    /// How many cells the techniques have looked at, which is the same on any machine.
    pub work: Counter<usize>,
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

    /// What a cell can be if it is left as it started.
    pub fn unchanged(&self, cell: usize) -> Shapes {
        Shapes::holding(self.start.get(self.pos(cell)).pipe())
    }

    /// Counts so many looks at every cell as work.
    pub fn spend(&self, looks: usize) {
        self.work.set(self.work.get() + looks * self.cells.len());
    }

    pub fn name(&self, cell: usize) -> Named<'_> {
        Named(self.pos(cell), &self.board)
    }

    pub fn pos(&self, cell: usize) -> Pos {
        self.board.pos(cell)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fact {
    /// The cell is one of these shapes.
    Is(usize, Shapes),
    /// Whether the cell joins its neighbour on this side.
    Edge(usize, Side, bool),
}

impl Fact {
    pub fn cell(self) -> usize {
        let (Fact::Is(cell, _) | Fact::Edge(cell, ..)) = self;
        cell
    }

    pub fn edge(self, board: &Board) -> Option<Edge> {
        let Fact::Edge(cell, side, _) = self else { return None };
        Some((board.pos(cell), side))
    }

    pub fn opposite(self) -> Fact {
        match self {
            Fact::Is(cell, shapes) => Fact::Is(cell, !shapes),
            Fact::Edge(cell, side, is_join) => Fact::Edge(cell, side, !is_join),
        }
    }

    /// Whether it is true of `board`, on which `flow` was run.
    pub fn holds_on(self, board: &Board, flow: &Flow) -> bool {
        let at = board.pos(self.cell());
        match self {
            Fact::Edge(_, side, is_join) => flow.joins(board, at, side) == is_join,
            Fact::Is(_, shapes) if flow.wetted_on(at).is_none() => shapes.may_be(Shapes::DRY),
            Fact::Is(_, shapes) => {
                let joining = |side| match flow.joins(board, at, side) {
                    true => Shapes::joining(side),
                    false => !Shapes::joining(side),
                };
                let pipe = shapes & Shapes::opening(board.get(at).openings());
                !Side::ALL.into_iter().fold(pipe, |left, side| left & joining(side)).is_empty()
            }
        }
    }
}

#[derive(Clone)]
pub struct Facts {
    pub grid: Rc<Grid>,
    shapes: Vec<Shapes>,
    /// For each cell, the masks of the sides that are known to join, and that are still undecided.
    joins: Vec<u8>,
    undecided: Vec<u8>,
    /// The first cell that was left with no shape.
    broken: Option<usize>,
    /// Several techniques count ticks, so that is done once, and forgotten with each new fact.
    windows: OnceCell<Rc<Windows>>,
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
        let ways = |at| Side::mask(|side| may_join(at, side));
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
            work: Counter::new(0),
            parities: board.positions().map(|at| (at.distance(board.outlet()) % 2) as u8).collect(),
        };
        let broken = shapes.iter().position(|shapes| shapes.is_empty());
        let (joins, windows) = (vec![0; shapes.len()], OnceCell::new());
        Facts { grid: Rc::new(grid), shapes, joins, undecided, broken, windows }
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

    /// The mask of the sides that are joined, or still could be.
    pub fn open_sides(&self, cell: usize) -> u8 {
        self.joins[cell] | self.undecided[cell]
    }

    pub fn is_sealed(&self, cell: usize) -> bool {
        !self.shapes[cell].may_be(Shapes::LOOSE)
    }

    pub fn is_end(&self, cell: usize) -> bool {
        cell == self.grid.inlet || cell == self.grid.outlet
    }

    /// Whether it is known to be wet, with every one of its joins.
    pub fn is_settled(&self, cell: usize) -> bool {
        self.is_wet(cell) && self.undecided[cell] == 0
    }

    /// The pipes that `cell` could still hold while it is wet.
    pub fn pipes(&self, cell: usize) -> impl Iterator<Item = Pipe> {
        let fits = move |pipe: &Pipe| self.shapes[cell].may_be(Shapes::opening(pipe.openings()));
        Pipe::ALL.into_iter().filter(fits)
    }

    pub fn windows(&self) -> &Windows {
        self.windows.get_or_init(|| Rc::new(Windows::of(self)))
    }

    pub fn broken(&self) -> Option<usize> {
        self.broken
    }

    /// How much is left to find out: undecided sides, and then shapes.
    pub fn openness(&self) -> (u32, u32) {
        let sides = self.undecided.iter().map(|sides| sides.count_ones()).sum();
        (sides, self.shapes.iter().map(|shapes| shapes.count()).sum())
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
        self.across(cell, self.open_sides(cell))
    }

    /// Each undecided edge once, with the cells on both sides of it.
    pub fn undecided_edges(&self) -> impl Iterator<Item = (usize, Side, usize)> {
        let onward = Side::East.bit() | Side::South.bit();
        self.cells().flat_map(move |cell| {
            self.across(cell, self.undecided[cell] & onward)
                .map(move |(side, next)| (cell, side, next))
        })
    }

    /// Every side between two cells that is known to be a join or a wall, once.
    pub fn decided_edges(&self) -> Vec<Fact> {
        let board = &self.grid.board;
        let sides =
            self.cells().flat_map(|cell| [Side::East, Side::South].map(|side| (cell, side)));
        sides
            .filter(|&(cell, side)| {
                self.undecided[cell] & side.bit() == 0
                    && board.neighbour(board.pos(cell), side).is_some()
            })
            .map(|(cell, side)| Fact::Edge(cell, side, self.joins[cell] & side.bit() != 0))
            .collect()
    }

    pub fn has(&self, fact: Fact) -> bool {
        match fact {
            Fact::Is(cell, shapes) => self.shapes[cell].must_be(shapes),
            Fact::Edge(cell, side, true) => self.joins[cell] & side.bit() != 0,
            Fact::Edge(cell, side, false) => self.open_sides(cell) & side.bit() == 0,
        }
    }

    /// Whether adding `given` would make `wanted` known.
    pub fn follows(&self, wanted: Fact, given: Fact) -> bool {
        match (wanted, given) {
            (Fact::Is(cell, shapes), Fact::Is(same, to)) => {
                cell == same && (self.shapes[cell] & to).must_be(shapes)
            }
            (_, Fact::Edge(cell, side, is_join)) => {
                let reversed = Fact::Edge(self.grid.step(cell, side), side.opposite(), is_join);
                wanted == given || wanted == reversed
            }
            _ => false,
        }
    }

    /// Whether adding `fact` would show on the board, as a join, a wall or a dry cell.
    pub fn is_marked_by(&self, fact: Fact) -> bool {
        matches!(fact, Fact::Edge(..)) || self.follows(Fact::Is(fact.cell(), Shapes::DRY), fact)
    }

    /// A fact that is at odds with the others leaves a cell [broken](Facts::broken).
    pub fn add(&mut self, fact: Fact) {
        self.windows.take();
        match fact {
            Fact::Is(cell, shapes) => self.narrow(cell, shapes),
            Fact::Edge(cell, side, is_join) => self.decide(cell, side, is_join),
        }
    }

    pub fn with(&self, more: impl IntoIterator<Item = Fact>) -> Facts {
        let mut facts = self.clone();
        more.into_iter().for_each(|fact| facts.add(fact));
        facts
    }

    fn narrow(&mut self, cell: usize, to: Shapes) {
        self.shapes[cell] = self.shapes[cell] & to;
        if self.shapes[cell].is_empty() {
            self.broken.get_or_insert(cell);
        } else if self.is_dry(cell) {
            Side::in_mask(self.undecided[cell]).for_each(|side| self.decide(cell, side, false));
        }
    }

    fn decide(&mut self, cell: usize, side: Side, is_join: bool) {
        let ends = [(cell, side), (self.grid.step(cell, side), side.opposite())];
        for (cell, side) in ends {
            self.undecided[cell] &= !side.bit();
            self.joins[cell] |= side.bit() * u8::from(is_join);
        }
        for (cell, side) in ends {
            let joining = Shapes::joining(side);
            self.narrow(cell, if is_join { joining } else { !joining });
        }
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
