//! What the grader knows of a level's solution. Cells are numbered as by [`Board::index`].

use std::rc::Rc;

use crate::rules::{Board, Cell, Level, PipeKind, Shapes, Side};

#[derive(Clone)]
pub struct Known {
    pub board: Rc<Board>,
    /// Every cell but the rocks.
    pub cells: Rc<[usize]>,
    pub cross_stock: Option<usize>,
    pub shapes: Vec<Shapes>,
    /// For each cell, the masks of the sides that join, and that are undecided.
    pub joins: Vec<u8>,
    pub undecided: Vec<u8>,
}

impl Known {
    pub fn new(level: &Level) -> Known {
        let (board, cross_stock) = (&level.board, level.stock[PipeKind::Cross]);
        let full_crosses = Shapes::with_joins(3) | Shapes::with_joins(4);
        let plain = Shapes::of_kind(PipeKind::Straight) | Shapes::of_kind(PipeKind::Elbow);
        let free = if cross_stock == Some(0) { plain } else { plain | full_crosses };
        let at_a_glance = |(at, cell)| match (cell, level.start().get(at).pipe()) {
            (Cell::Empty, Some(turned)) => Shapes::DRY | Shapes::of_kind(turned.kind()),
            (Cell::Empty, None) => Shapes::DRY | free,
            (Cell::Rock | Cell::Pipe(_), pipe) => Shapes::holding(pipe),
            (end, _) => Shapes::opening(end.openings()),
        };
        let mut shapes: Vec<Shapes> = board.cells().map(at_a_glance).collect();
        let opens = |at, side| shapes[board.index(at)].may_be(Shapes::joining(side));
        let ways = |at| {
            let is_way = |&side: &Side| {
                opens(at, side)
                    && board.neighbour(at, side).is_some_and(|next| opens(next, side.opposite()))
            };
            Side::ALL.into_iter().filter(is_way).map(Side::bit).sum::<u8>()
        };
        let undecided: Vec<u8> = board.positions().map(ways).collect();
        for (shapes, ways) in shapes.iter_mut().zip(&undecided) {
            *shapes = *shapes & !Shapes::joining_any(Cell::OPENINGS ^ ways);
        }
        Known {
            cells: (0..shapes.len()).filter(|&cell| board.codes()[cell] != Cell::ROCK).collect(),
            board: Rc::new(board.clone()),
            cross_stock,
            joins: vec![0; shapes.len()],
            shapes,
            undecided,
        }
    }

    pub fn cells(&self) -> impl Iterator<Item = usize> + Clone {
        self.cells.iter().copied()
    }

    pub fn may_be(&self, shapes: Shapes) -> impl Iterator<Item = usize> + Clone {
        self.cells().filter(move |&cell| self.shapes[cell].may_be(shapes))
    }

    pub fn must_be(&self, shapes: Shapes) -> impl Iterator<Item = usize> + Clone {
        self.cells().filter(move |&cell| self.shapes[cell].must_be(shapes))
    }

    pub fn inlet(&self) -> usize {
        self.board.index(self.board.inlet())
    }

    pub fn outlet(&self) -> usize {
        self.board.index(self.board.outlet())
    }

    pub fn is_free(&self, cell: usize) -> bool {
        self.board.codes()[cell] == Cell::Empty.code()
    }

    /// 0 for the outlet's colour, and otherwise 1.
    pub fn colour(&self, cell: usize) -> usize {
        self.board.pos(cell).distance(self.board.outlet()) % 2
    }

    pub fn is_complete(&self) -> bool {
        self.undecided.iter().all(|&sides| sides == 0)
    }

    /// The neighbours through the mask `sides`.
    pub fn across(&self, cell: usize, sides: u8) -> impl Iterator<Item = (Side, usize)> {
        Side::in_mask(sides).map(move |side| (side, self.board.step(cell, side)))
    }

    /// The neighbours that are joined to `cell`, or still could be.
    pub fn ways(&self, cell: usize) -> impl Iterator<Item = (Side, usize)> {
        self.across(cell, self.joins[cell] | self.undecided[cell])
    }

    /// Each undecided side once, with the cells that share it.
    pub fn undecided_sides(&self) -> impl Iterator<Item = (usize, Side, usize)> {
        self.cells().flat_map(move |cell| {
            let onward = self.undecided[cell] & (Side::East.bit() | Side::South.bit());
            self.across(cell, onward).map(move |(side, next)| (cell, side, next))
        })
    }

    /// For each cell, the first cell of the piece that its joins make. Then how many loops they
    /// make.
    pub fn pieces(&self) -> (Vec<usize>, usize) {
        let (mut firsts, mut count) = (vec![usize::MAX; self.shapes.len()], 0);
        for first in self.cells() {
            count += usize::from(firsts[first] == usize::MAX);
            let mut waiting = vec![first];
            while let Some(cell) = waiting.pop() {
                if firsts[cell] == usize::MAX {
                    firsts[cell] = first;
                    waiting.extend(self.across(cell, self.joins[cell]).map(|(_, next)| next));
                }
            }
        }
        let join_ends: u32 = self.joins.iter().map(|sides| sides.count_ones()).sum();
        (firsts, join_ends as usize / 2 + count - self.cells.len())
    }

    pub fn narrow(&mut self, cell: usize, to: Shapes) {
        self.shapes[cell] = self.shapes[cell] & to;
    }

    /// Decides every side that one cell leaves no choice about, or two pipes that face each other.
    pub fn settle_sides(&mut self) {
        while self.settle_once() > 0 {}
    }

    /// Decides the sides that are plain just now, and says how many.
    pub fn settle_once(&mut self) -> usize {
        let mut decided = Vec::new();
        for (cell, side, next) in self.undecided_sides() {
            let both = [(cell, side), (next, side.opposite())];
            let either_must = |shapes: fn(Side) -> Shapes| {
                both.iter().any(|&(cell, side)| self.shapes[cell].must_be(shapes(side)))
            };
            if either_must(Shapes::joining) || self.face_each_other(both) {
                decided.push((both, true));
            } else if either_must(|side| !Shapes::joining(side)) {
                decided.push((both, false));
            }
        }
        for &(both, is_join) in &decided {
            for (cell, side) in both {
                let joining = Shapes::joining(side);
                self.narrow(cell, if is_join { joining } else { !joining });
                self.undecided[cell] &= !side.bit();
                self.joins[cell] |= side.bit() * u8::from(is_join);
            }
        }
        decided.len()
    }

    /// A wet cell off the outlet's colour fills before the last tick, so it wets what it opens to.
    fn face_each_other(&self, both: [(usize, Side); 2]) -> bool {
        let is_wet = |cell: usize| !self.shapes[cell].may_be(Shapes::DRY);
        let opens = |&(cell, side): &(usize, Side)| {
            self.shapes[cell].must_be(Shapes::open_to(side) | Shapes::DRY)
        };
        let pours = |from, into| {
            is_wet(from) && self.colour(from) == 1 && (!self.is_free(into) || is_wet(into))
        };
        let [(one, _), (other, _)] = both;
        both.iter().all(opens) && (pours(one, other) || pours(other, one))
    }
}
