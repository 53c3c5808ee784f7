//! A level as the solver sees it: the cells that water can reach, and the ways between them.

use crate::rules::{Cell, Kind, Level, Side};

/// Cells are numbered as by [`crate::rules::Board::index`].
pub struct Site<'a> {
    pub level: &'a Level,
    pub inlet: usize,
    pub outlet: usize,
    /// For each cell, the mask of sides through which it could be joined to a neighbour.
    ways: Vec<u8>,
    /// The cells that water could reach, the ends too, the nearest to the inlet first.
    pub cells: Vec<usize>,
}

impl<'a> Site<'a> {
    /// Surveys the level, unless it is stopped first.
    pub fn new(level: &'a Level, stop: &dyn Fn() -> bool) -> Option<Site<'a>> {
        let board = &level.board;
        let (inlet, outlet) = (board.index(board.inlet()), board.index(board.outlet()));
        let ways = vec![0; board.codes().len()];
        let mut site = Site { level, inlet, outlet, ways, cells: vec![inlet] };
        let may_open = |at, side| level.is_free(at) || board.get(at).opens(side);
        let mut done = 0;
        while let Some(&cell) = site.cells.get(done) {
            if done % 4096 == 4095 && stop() {
                return None;
            }
            done += 1;
            let at = board.pos(cell);
            for side in Side::ALL.into_iter().filter(|&side| may_open(at, side)) {
                let next =
                    board.neighbour(at, side).filter(|&next| may_open(next, side.opposite()));
                let Some(next) = next.map(|next| board.index(next)) else { continue };
                if site.ways[next] == 0 {
                    site.cells.push(next);
                }
                site.ways[cell] |= side.bit();
                site.ways[next] |= side.opposite().bit();
            }
        }
        Some(site)
    }

    /// How many cells the board has, reachable or not.
    pub fn area(&self) -> usize {
        self.ways.len()
    }

    pub fn reaches_outlet(&self) -> bool {
        self.ways[self.outlet] != 0
    }

    pub fn given(&self, cell: usize) -> Cell {
        Cell::from_code(self.level.board.codes()[cell]).unwrap_or(Cell::Rock)
    }

    pub fn is_free(&self, cell: usize) -> bool {
        self.given(cell) == Cell::Empty
    }

    /// The reachable cells that hold a pipe or could.
    pub fn pipe_cells(&self) -> impl Iterator<Item = usize> {
        self.cells.iter().copied().filter(|&cell| cell != self.inlet && cell != self.outlet)
    }

    /// The cell through `side`, which must not be the edge.
    pub fn step(&self, cell: usize, side: Side) -> usize {
        let width = self.level.board.width();
        match side {
            Side::East => cell + 1,
            Side::South => cell + width,
            Side::West => cell - 1,
            Side::North => cell - width,
        }
    }

    /// The neighbours that `cell` could be joined to.
    pub fn ways(&self, cell: usize) -> impl Iterator<Item = (Side, usize)> {
        Side::in_mask(self.ways[cell]).map(move |side| (side, self.step(cell, side)))
    }

    /// The cell's colour on a checkerboard, as the fewest ticks that it can be ahead of the
    /// outlet: 0 or 1. Water changes colour on every tick.
    pub fn lead(&self, cell: usize) -> usize {
        let board = &self.level.board;
        board.pos(cell).distance(board.outlet()) % 2
    }

    /// A score that no board can beat.
    pub fn bound(&self) -> usize {
        let free = self.pipe_cells().filter(|&cell| self.is_free(cell)).count();
        let stock = Kind::ALL.map(|kind| self.level.stock[kind].unwrap_or(free).min(free));
        self.pipe_cells().count() - free + free.min(stock.iter().sum())
    }
}
