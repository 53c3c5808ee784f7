//! The forms that a board can be written in.

use std::io::Read;

use multiversion::multiversion;

use super::numbers::{Numbers, gap};
use super::{SIDES, is_code};
use crate::rules::{Board, BoardError};

/// The most numbers that are read ahead before any of them is checked.
const MOST_AT_ONCE: usize = 4096;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    /// The judge's own: the side, and then the cells, wherever the lines break. Above rows, the
    /// side may be given twice.
    Sided,
    /// As many rows as each has numbers.
    Rows,
    /// The same, with a number that counts up before each row.
    IndexedRows,
    /// All the cells in one row.
    Flat,
}

/// Where a board would lie among the numbers ahead.
#[derive(Clone, Copy, Debug)]
pub struct Span {
    pub form: Form,
    pub start: usize,
    pub first_cell: usize,
    pub side: usize,
    /// Whether its rows have lines of their own, which they must then fill. To the judge a line
    /// end is a space, but a short row would borrow from the next and shift the whole board.
    pub has_rows: bool,
}

#[derive(Clone, Debug)]
pub enum Flaw {
    Side,
    /// The number here is no cell's code.
    Code(usize),
    /// A row, from 0, that starts here and has the wrong length.
    Row {
        row: usize,
        at: usize,
    },
    /// The cells stop here.
    CutShort(usize),
    Ends(BoardError),
}

impl Form {
    pub const ALL: [Form; 4] = [Form::Sided, Form::Rows, Form::IndexedRows, Form::Flat];

    /// `None` unless the numbers from `start` begin as this form does.
    pub fn span(self, numbers: &mut Numbers<impl Read>, start: usize) -> Option<Span> {
        let first = numbers.value(start)? as usize;
        let span = Span { form: self, start, first_cell: start, side: first, has_rows: false };
        if self == Form::Sided {
            let span = Span { first_cell: start + 1, ..span };
            let size = Span { first_cell: start + 2, has_rows: true, ..span };
            let is_size = numbers.follows(start, gap::ROW)
                && numbers.value(start + 1) == Some(first as u32)
                && numbers.follows(start + 2, gap::ROW)
                && !numbers.follows(start + 1, gap::ROW);
            if is_size && size.looks_like_rows(numbers) {
                return Some(size);
            }
            let starts_line = numbers.follows(start, gap::ROW)
                || start > 0 && numbers.follows(start - 1, gap::ROW);
            let is_apart = starts_line
                && (numbers.follows(start + 1, gap::ROW)
                    || first > 2 && numbers.row_length(start + 1) == first);
            return Some(Span { has_rows: is_apart && span.looks_like_rows(numbers), ..span });
        }
        let length = numbers
            .follows(start, gap::ROW)
            .then(|| numbers.row_length(start))
            .filter(|&length| length > 1)?;
        let side = match self {
            Form::Flat => Some(length.isqrt()).filter(|side| side * side == length)?,
            Form::IndexedRows => {
                (numbers.value(start + length)? as usize == first + 1).then_some(length - 1)?
            }
            _ => length,
        };
        Some(Span { side, has_rows: self != Form::Flat, ..span })
    }
}

impl Span {
    pub fn row_length(self) -> usize {
        self.side + usize::from(self.form == Form::IndexedRows)
    }

    pub fn end(self) -> usize {
        self.first_cell + self.side * self.row_length()
    }

    /// Whether half of its first few lines are as long as its rows.
    pub fn looks_like_rows(self, numbers: &mut Numbers<impl Read>) -> bool {
        let (sample, mut at, mut rows) = (self.side.min(6), self.first_cell, 0);
        for _ in 0..sample {
            let length = numbers.row_length(at);
            (at, rows) = (at + length, rows + usize::from(length == self.row_length()));
            if 2 * rows >= sample {
                return self.side > 1;
            }
        }
        false
    }

    pub fn read(self, numbers: &mut Numbers<impl Read>) -> Result<Board, Flaw> {
        if !SIDES.contains(&self.side) {
            return Err(Flaw::Side);
        }
        if let Some(cells) = self.plain_rows(numbers) {
            return Board::from_codes(self.side, cells).map_err(Flaw::Ends);
        }
        let mut cells = Vec::with_capacity(self.side * self.side);
        // A row at a time where it must be, and otherwise in parts that bound the look ahead.
        let (skipped, step) = if self.has_rows {
            (self.row_length() - self.side, self.row_length())
        } else {
            (0, MOST_AT_ONCE)
        };
        for (row, at) in (self.first_cell..self.end()).step_by(step).enumerate() {
            let range = at + skipped..self.end().min(at + step);
            let count = numbers.codes(range.clone()).len();
            if self.has_rows && !(count == self.side && is_whole_row(numbers, at, step)) {
                return Err(Flaw::Row { row, at });
            }
            cells.extend_from_slice(numbers.codes(range.clone()));
            if count < range.len() {
                return Err(self.bad_code(&cells).unwrap_or(Flaw::CutShort(range.start + count)));
            }
            if !self.has_rows && !are_codes(&cells[cells.len() - count..]) {
                break;
            }
        }
        if let Some(flaw) = self.bad_code(&cells) {
            return Err(flaw);
        }
        let inner = numbers.gaps(self.first_cell + 1..self.end());
        if !self.has_rows && any_gap(inner, gap::TEXT) {
            // What comes after text is the board's only if it starts a row and is no answer.
            let is_stop = |&(gap, cell): &(&u8, usize)| {
                gap & gap::ANSWERS != 0 || gap & gap::TEXT != 0 && cell % self.side != 0
            };
            if let Some((_, cell)) = inner.iter().zip(1..).find(is_stop) {
                return Err(Flaw::CutShort(self.first_cell + cell));
            }
        }
        Board::from_codes(self.side, cells).map_err(Flaw::Ends)
    }

    /// A short cut: the cells, if they are whole rows of codes and are all checked at once.
    fn plain_rows(self, numbers: &mut Numbers<impl Read>) -> Option<Vec<u8>> {
        let (range, area) = (self.first_cell..self.end(), self.side * self.side);
        let is_quick = self.has_rows && self.form == Form::Sided && area <= MOST_AT_ONCE;
        let codes = is_quick.then(|| numbers.codes(range.clone()))?;
        let cells = (codes.len() == area && are_codes(codes)).then(|| codes.to_vec())?;
        let gaps = numbers.gaps(range.start + 1..range.end + 1);
        let row_ends =
            gaps.iter().fold(0, |count: u16, gap| count.wrapping_add((gap / gap::ROW).into()));
        let are_in_place =
            gaps.chunks_exact(self.side).all(|row| row[self.side - 1] & gap::ROW != 0);
        (are_in_place && usize::from(row_ends) == self.side).then_some(cells)
    }

    /// Whether it is rows, one row, or wrapped with room left on its last line. Then no number
    /// after it can be one of its own.
    pub fn fills_lines(self, numbers: &mut Numbers<impl Read>) -> bool {
        self.has_rows
            || numbers.follows(self.end(), gap::ROW) && {
                let mut lines = numbers
                    .gaps(self.first_cell + 1..self.end())
                    .rsplit(|gap| gap & gap::ROW != 0)
                    .map(<[u8]>::len);
                let (last, before) = (lines.next().unwrap_or(0), lines.next());
                before.is_none_or(|before| last > 0 && last + 1 < before)
            }
    }

    fn bad_code(self, cells: &[u8]) -> Option<Flaw> {
        let cell = (!are_codes(cells)).then(|| cells.iter().position(|&code| !is_code(code)))??;
        let indices = (self.row_length() - self.side) * (cell / self.side + 1);
        Some(Flaw::Code(self.first_cell + cell + indices))
    }
}

#[multiversion(targets("x86_64+avx2"))]
fn are_codes(cells: &[u8]) -> bool {
    let mut all = true;
    for &code in cells {
        all &= is_code(code);
    }
    all
}

pub fn any_gap(gaps: &[u8], flag: u8) -> bool {
    gaps.iter().fold(0, |any, gap| any | gap) & flag != 0
}

/// Whether a row starts at `at` and has `length` numbers, all of which have been read.
fn is_whole_row(numbers: &mut Numbers<impl Read>, at: usize, length: usize) -> bool {
    !any_gap(numbers.gaps(at + 1..at + length), gap::ROW)
        && (any_gap(numbers.gaps(at + length..at + length + 1), gap::ROW)
            || numbers.follows(at + length, gap::ROW))
}
