//! A move: changes to cells that are made together and undone together.

use std::sync::Arc;

use crate::game::history::Edit;
use crate::reasoner::KnownSides;
use crate::rules::{Pipe, Side};

/// The signs for a note on each of [`Side::ALL`]: first for a join, and then for a wall.
const NOTE_SIGNS: [u8; 8] = *b">_<^]=[~";

/// What the player has put on a cell.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Piece {
    pub pipe: Option<Pipe>,
    /// A pencil mark: the pipe is certain, or the cell stays dry.
    pub marked: bool,
    /// The joins and walls that are noted on its sides.
    pub notes: KnownSides,
}

impl From<Option<Pipe>> for Piece {
    fn from(pipe: Option<Pipe>) -> Piece {
        Piece { pipe, ..Piece::default() }
    }
}

impl Piece {
    fn pack(self, packed: &mut String) {
        for (mask, signs) in
            [self.notes.joins, self.notes.walls].into_iter().zip(NOTE_SIGNS.chunks(4))
        {
            packed.extend(Side::in_mask(mask).map(|side| char::from(signs[side as usize])));
        }
        let first = if self.marked { b'A' } else { b'a' };
        packed.push(char::from(first + self.pipe.map_or(0, Pipe::openings)));
    }

    fn from_letter(letter: u8) -> Option<Piece> {
        let pipe = match letter.to_ascii_lowercase().checked_sub(b'a')? {
            0 => None,
            openings => Some(Pipe::with_openings(openings)?),
        };
        Some(Piece { marked: letter.is_ascii_uppercase(), ..Piece::from(pipe) })
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Move {
    /// A letter for each changed cell, row by row, after the number of cells passed over and the
    /// signs of its notes, if any. Clearing the largest board takes a byte a cell.
    packed: Arc<str>,
    /// The board that it leads back to had had help.
    pub was_helped: bool,
}

impl Move {
    /// From cells by their index, in any order. Of two pieces for one cell, the later holds.
    pub fn new(cells: impl IntoIterator<Item = (usize, Piece)>) -> Move {
        Move::packing(cells.into_iter().collect())
    }

    fn packing(mut cells: Vec<(usize, Piece)>) -> Move {
        cells.sort_by_key(|&(index, _)| index);
        let (mut packed, mut next) = (String::new(), 0);
        for &(index, piece) in cells.chunk_by(|a, b| a.0 == b.0).filter_map(<[_]>::last) {
            if index > next {
                packed += &(index - next).to_string();
            }
            piece.pack(&mut packed);
            next = index + 1;
        }
        Move { packed: packed.into(), was_helped: false }
    }

    /// Reads what [`Move::packed`] gave.
    pub fn unpack(packed: &str) -> Option<Move> {
        let is_known = |byte: u8| {
            byte.is_ascii_digit()
                || NOTE_SIGNS.contains(&byte)
                || Piece::from_letter(byte).is_some()
        };
        packed.bytes().all(is_known).then(|| Move { packed: packed.into(), was_helped: false })
    }

    pub fn packed(&self) -> &str {
        &self.packed
    }

    pub fn is_empty(&self) -> bool {
        self.packed.is_empty()
    }

    pub fn cells(&self) -> impl Iterator<Item = (usize, Piece)> {
        let (mut next, mut passed_over) = (0_usize, 0_usize);
        let mut notes = KnownSides::default();
        self.packed.bytes().filter_map(move |byte| {
            if byte.is_ascii_digit() {
                passed_over = passed_over.saturating_mul(10).saturating_add((byte - b'0').into());
                return None;
            }
            if let Some(sign) = NOTE_SIGNS.iter().position(|&sign| sign == byte) {
                notes.set(Side::ALL[sign % 4], Some(sign < 4));
                return None;
            }
            let index = next.saturating_add(std::mem::take(&mut passed_over));
            next = index.saturating_add(1);
            Some((index, Piece { notes: std::mem::take(&mut notes), ..Piece::from_letter(byte)? }))
        })
    }
}

impl Edit for Move {
    fn heap_bytes(&self) -> usize {
        self.packed.len()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn cells_are_packed_in_order_and_the_later_piece_holds() {
        let (cross, dry) =
            (Piece::from(Some(Pipe::Cross)), Piece { marked: true, ..Piece::default() });
        let cross = Piece { notes: KnownSides { joins: 1, walls: 10 }, ..cross };
        let packed = Move::new([(120, cross), (0, dry), (1, dry), (0, cross)]);
        assert_eq!(packed.packed(), ">=~pA118>=~p");
        assert_eq!(packed.cells().collect::<Vec<_>>(), [(0, cross), (1, dry), (120, cross)]);
        assert_eq!((Move::unpack(">=~pA118>=~p"), Move::unpack("b")), (Some(packed), None));
    }
}
