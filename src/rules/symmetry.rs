//! A board turned and mirrored.

use super::{Board, Cell, Pos, Side};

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
