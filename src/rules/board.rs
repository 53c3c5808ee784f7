//! A rectangle of cells with one inlet and one outlet.

use std::fmt;

use super::{Cell, Pos, Side};

/// The most rows, and the most columns, that a board may have.
pub const MAX_SIDE: usize = 1000;

/// Why some cells are not a board.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum BoardError {
    #[error("the cells do not make a rectangle with sides from 1 to {MAX_SIDE}")]
    Shape,
    #[error("no inlet")]
    NoInlet,
    #[error("no outlet")]
    NoOutlet,
    #[error("two inlets, at {0} and at {1}")]
    TwoInlets(Pos, Pos),
    #[error("two outlets, at {0} and at {1}")]
    TwoOutlets(Pos, Pos),
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Board {
    width: usize,
    height: usize,
    /// Row by row, as [`Cell::code`]: bytes keep reading and flowing fast.
    codes: Vec<u8>,
    inlet: Pos,
    outlet: Pos,
}

impl Board {
    /// A board from its cells, row by row.
    pub fn new(width: usize, cells: impl IntoIterator<Item = Cell>) -> Result<Board, BoardError> {
        Board::from_codes(width, cells.into_iter().map(Cell::code).collect())
    }

    /// As [`Board::new`], from bytes that the caller knows to be [`Cell::code`]s.
    pub fn from_codes(width: usize, codes: Vec<u8>) -> Result<Board, BoardError> {
        let height = codes.len().checked_div(width).unwrap_or(0);
        let sides = 1..=MAX_SIDE;
        if !sides.contains(&width) || !sides.contains(&height) || width * height != codes.len() {
            return Err(BoardError::Shape);
        }
        let ends = ends_in(&codes);
        let only = |flag: u8, none: BoardError, two: fn(Pos, Pos) -> BoardError| {
            let mut found = ends
                .iter()
                .filter(|&&index| codes[index] & flag != 0)
                .map(|index| Pos::new(index / width, index % width));
            let first = found.next().ok_or(none)?;
            found.next().map_or(Ok(first), |second| Err(two(first, second)))
        };
        let inlet = only(Cell::INLET, BoardError::NoInlet, BoardError::TwoInlets)?;
        let outlet = only(Cell::OUTLET, BoardError::NoOutlet, BoardError::TwoOutlets)?;
        Ok(Board { width, height, codes, inlet, outlet })
    }

    pub fn width(&self) -> usize {
        self.width
    }

    pub fn height(&self) -> usize {
        self.height
    }

    pub fn inlet(&self) -> Pos {
        self.inlet
    }

    pub fn outlet(&self) -> Pos {
        self.outlet
    }

    /// Every [`Cell::code`], row by row.
    pub fn codes(&self) -> &[u8] {
        &self.codes
    }

    /// Where a cell comes in row-by-row order.
    pub fn index(&self, at: Pos) -> usize {
        at.row * self.width + at.col
    }

    pub fn pos(&self, index: usize) -> Pos {
        Pos::new(index / self.width, index % self.width)
    }

    /// The index of the cell through `side`, which must not be the edge.
    #[inline]
    pub fn step(&self, index: usize, side: Side) -> usize {
        let width = self.width();
        [index + 1, index + width, index.wrapping_sub(1), index.wrapping_sub(width)][side as usize]
    }

    pub fn contains(&self, at: Pos) -> bool {
        at.row < self.height && at.col < self.width
    }

    pub fn get(&self, at: Pos) -> Cell {
        Cell::from_code(self.codes[self.index(at)]).unwrap_or(Cell::Empty)
    }

    /// Puts `cell` at `at`, keeping one inlet and one outlet: an end that is put down leaves its
    /// old place, and nothing but itself replaces an end.
    pub fn set(&mut self, at: Pos, cell: Cell) {
        let vacated = match cell {
            Cell::Inlet(_) if at != self.outlet => std::mem::replace(&mut self.inlet, at),
            Cell::Outlet(_) if at != self.inlet => std::mem::replace(&mut self.outlet, at),
            _ if at == self.inlet || at == self.outlet => return,
            _ => at,
        };
        for (at, cell) in [(vacated, Cell::Empty), (at, cell)] {
            let index = self.index(at);
            self.codes[index] = cell.code();
        }
    }

    /// The next cell through `side`, unless that is the edge.
    #[inline]
    pub fn neighbour(&self, at: Pos, side: Side) -> Option<Pos> {
        // A table and not a match, which the flow would mispredict at every bend.
        let (down, right) = [(0, 1), (1, 0), (0, -1), (-1, 0)][side as usize];
        let next = Pos::new(at.row.wrapping_add_signed(down), at.col.wrapping_add_signed(right));
        self.contains(next).then_some(next)
    }

    /// The neighbour through `side`, if it has an opening that faces `at`.
    #[inline]
    pub fn neighbour_facing(&self, at: Pos, side: Side) -> Option<Pos> {
        let facing = side.opposite().bit();
        self.neighbour(at, side).filter(|&next| self.codes[self.index(next)] & facing != 0)
    }

    /// The cell that the inlet pours into, unless it pours over the edge.
    pub fn mouth(&self) -> Option<Pos> {
        let side = Side::in_mask(self.get(self.inlet).openings()).next()?;
        self.neighbour(self.inlet, side)
    }

    /// Whether `at` and its neighbour through `side` open to each other.
    pub fn is_joined(&self, at: Pos, side: Side) -> bool {
        self.get(at).opens(side) && self.neighbour_facing(at, side).is_some()
    }

    /// The mask of the sides on which `at` is joined, or could be by pipes on empty cells.
    pub fn ways(&self, at: Pos) -> u8 {
        let may_open = |at, side: Side| {
            let code = self.codes[self.index(at)];
            code == Cell::Empty.code() || code & side.bit() != 0
        };
        Side::mask(|side| {
            may_open(at, side)
                && self.neighbour(at, side).is_some_and(|next| may_open(next, side.opposite()))
        })
    }

    /// On a level's own board: whether `at` is free, and has just one side that could be joined.
    pub fn is_dead_end(&self, at: Pos) -> bool {
        self.get(at) == Cell::Empty && self.ways(at).count_ones() == 1
    }

    /// Whether water can reach `at` only on odd ticks. It changes checkerboard colour on each one.
    pub fn is_odd(&self, at: Pos) -> bool {
        at.distance(self.inlet) % 2 == 1
    }

    /// Every place, row by row.
    pub fn positions(&self) -> impl Iterator<Item = Pos> + use<> {
        let width = self.width;
        (0..self.height).flat_map(move |row| (0..width).map(move |col| Pos::new(row, col)))
    }

    /// Every place with its contents, row by row.
    pub fn cells(&self) -> impl Iterator<Item = (Pos, Cell)> {
        self.positions().map(|at| (at, self.get(at)))
    }

    /// The cells that hold a pipe or could: no score is higher than this.
    pub fn open_cells(&self) -> usize {
        self.codes.iter().filter(|&&code| code <= Cell::OPENINGS).count()
    }

    pub fn without_pipes(&self) -> Board {
        let codes = self.codes.iter().map(|&code| if code <= Cell::OPENINGS { 0 } else { code });
        Board { codes: codes.collect(), ..*self }
    }
}

/// Where the inlets and outlets are. Whole blocks are ruled out at once, which is far faster.
fn ends_in(codes: &[u8]) -> Vec<usize> {
    const BLOCK: usize = 64;
    let is_end = |code: u8| code & (Cell::INLET | Cell::OUTLET) != 0;
    let mut ends = Vec::new();
    for (block, start) in codes.chunks(BLOCK).zip((0..).step_by(BLOCK)) {
        let whole = block.as_array::<BLOCK>();
        if whole.is_none_or(|whole| is_end(whole.iter().fold(0, |any, code| any | code))) {
            for (index, &code) in (start..).zip(block) {
                if is_end(code) {
                    ends.push(index);
                }
            }
        }
    }
    ends
}

/// The board as a level file writes it: glyphs with spaces between, and a line end after each row.
impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.cells().try_for_each(|(at, cell)| {
            write!(f, "{}{}", cell.glyph(), if at.col + 1 == self.width { '\n' } else { ' ' })
        })
    }
}

impl fmt::Debug for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "\n{self}")
    }
}

impl Board {
    /// Its four turns, each as it is and in a mirror.
    pub fn symmetries(&self) -> impl Iterator<Item = Board> {
        let turns = std::iter::successors(Some(self.clone()), Board::turned).take(4);
        turns.flat_map(|board| [board.mirrored(), Some(board)]).flatten()
    }

    fn turned(&self) -> Option<Board> {
        let columns = (0..self.width())
            .flat_map(|col| (0..self.height()).rev().map(move |row| Pos::new(row, col)));
        Board::new(self.height(), columns.map(|at| self.get(at).clockwise())).ok()
    }

    fn mirrored(&self) -> Option<Board> {
        let reversed =
            self.positions().map(|at| self.get(Pos::new(at.row, self.width() - 1 - at.col)));
        let mirrored = |cell: Cell| {
            let is_lopsided = cell.opens(Side::East) != cell.opens(Side::West);
            cell.code() ^ if is_lopsided { Side::East.bit() | Side::West.bit() } else { 0 }
        };
        Board::from_codes(self.width(), reversed.map(mirrored).collect()).ok()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::testing::board;

    #[test]
    fn an_end_moves_and_is_never_replaced() {
        let mut edited = board("> . W");
        edited.set(Pos::new(0, 0), Cell::Rock);
        edited.set(Pos::new(0, 2), Cell::Inlet(Side::West));
        assert_eq!(edited, board("> . W"));
        edited.set(Pos::new(0, 1), Cell::Inlet(Side::East));
        assert_eq!(edited, board(". > W"));
    }

    #[test]
    fn a_board_has_one_of_each_end() {
        let new = |text: &str| Board::new(3, text.chars().filter_map(Cell::from_glyph));
        assert_eq!(new("..W"), Err(BoardError::NoInlet));
        assert_eq!(new(">WW"), Err(BoardError::TwoOutlets(Pos::new(0, 1), Pos::new(0, 2))));
        assert_eq!(new(">W"), Err(BoardError::Shape));
    }
}
