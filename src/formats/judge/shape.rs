//! One way to read the numbers ahead as a board, and what is wrong if it fails.
//!
//! To the judge a line end is a space. But a row that is a number short would then borrow from
//! the next and shift the whole board, so where rows have lines of their own they must fill them.

use std::io::Read;

use super::SIDES;
use super::queue::{Line, Queue};
use super::scan::is_code;
use super::words::NOT_A_NUMBER;
use crate::formats::{Error, text};
use crate::rules::{Board, Cell, MAX_SIDE};

#[derive(Clone, Copy)]
pub struct Shape {
    /// Whether the numbers start with a count of boards.
    pub counted: bool,
    /// Whether the side is given, and not taken from the length of a line.
    pub sided: bool,
    pub side: usize,
    /// How many numbers come before the first cell.
    pub start: usize,
}

impl Shape {
    /// A board whose side is the number at `index`.
    pub fn sided_at(queue: &mut Queue<impl Read>, index: usize) -> Option<Shape> {
        let side = queue.value(index)? as usize;
        Some(Shape { counted: false, sided: true, side, start: index + 1 })
    }

    /// How many numbers this takes. It must have been read.
    pub fn end(self) -> usize {
        self.start + self.side * self.side
    }

    /// Whether the first lines mostly look like this board's rows.
    pub fn has_rows(self, queue: &mut Queue<impl Read>) -> bool {
        const SAMPLE: usize = 8;
        let (first, 0) = queue.locate(self.start) else { return false };
        let lines = first..first + self.side.min(SAMPLE);
        let lengths: Vec<_> = lines.map_while(|index| Some(queue.line(index)?.length)).collect();
        let rows = lengths.iter().filter(|&&length| length == self.side).count();
        // One line of the right length is chance, unless a side is given and the file ends there.
        let least = if self.sided && lengths.len() == 1 { 1 } else { 2 };
        self.side > 1 && rows >= least && rows * 2 >= lengths.len()
    }

    /// The board, which messages call board `number`.
    pub fn read(self, queue: &mut Queue<impl Read>, number: usize) -> Result<Board, Error> {
        let (side_line, _) = queue.locate(self.start - usize::from(self.sided));
        if !SIDES.contains(&self.side) {
            return Err(fault(queue, side_line, |line| self.bad_side(line, number)));
        }
        let cells = (self.start..self.end()).map_while(|index| code(queue.value(index)?));
        let codes: Vec<u8> = cells.collect();
        let next = self.start + codes.len();
        let stopper = (next < self.end()).then(|| queue.value(next)).flatten();
        let (stopper_line, _) = queue.locate(next);
        let lengths = self.lengths(queue, next + usize::from(stopper.is_some()));

        let side_is_lone = self.sided && queue.line(side_line).is_some_and(Line::is_lone);
        let in_rows = self.has_rows(queue);
        let is_column = !lengths.is_empty() && lengths.iter().all(|&length| length == 1);
        let is_ruled = in_rows || !self.sided || side_is_lone && !is_column;
        // A number alone on its line is more likely the next board's side than a bad cell.
        let is_next_side = is_ruled && lengths.last() == Some(&1);
        if let Some(value) = stopper.filter(|_| !is_next_side) {
            return Err(fault(queue, stopper_line, |line| bad_code(value, line)));
        }
        let complete = next == self.end();
        if is_ruled && !(complete && self.fills(&lengths, in_rows)) {
            return Err(self.misshapen(queue, &lengths, number));
        }
        if !complete {
            let cause =
                format!("board {number} ends after {} of {} cells", codes.len(), self.side.pow(2));
            return Err(fault(queue, queue.locate(next - 1).0, |_| cause));
        }
        Board::from_codes(self.side, codes)
            .map_err(|error| fault(queue, side_line, |_| format!("board {number} has {error}")))
    }

    /// The lengths of the lines that hold the cells up to `end`.
    fn lengths(self, queue: &mut Queue<impl Read>, end: usize) -> Vec<usize> {
        if end == self.start {
            return Vec::new();
        }
        let lines = queue.locate(self.start).0..=queue.locate(end - 1).0;
        lines.filter_map(|index| Some(queue.line(index)?.length)).collect()
    }

    /// Whether lines of these `lengths` are a whole board, in rows or wrapped.
    fn fills(self, lengths: &[usize], in_rows: bool) -> bool {
        let Some((&last, others)) = lengths.split_last() else { return false };
        let mut column = 0;
        let rows_end_with_lines = lengths.iter().all(|&length| {
            let fits = column + length <= self.side;
            column = (column + length) % self.side;
            fits
        });
        // A lone number may be the next board's side, which would make up for a lost cell.
        let is_whole = lengths.iter().sum::<usize>() == self.side * self.side;
        is_whole
            && if in_rows {
                rows_end_with_lines && last > 1
            } else {
                rows_end_with_lines || !others.contains(&1)
            }
    }

    fn misshapen(self, queue: &mut Queue<impl Read>, lengths: &[usize], number: usize) -> Error {
        let (first, _) = queue.locate(self.start);
        let side = self.side;
        let rows = lengths.iter().take_while(|&&length| length == side).count();
        if let Some(&length) = lengths.get(rows).filter(|&&length| length > 1) {
            return fault(queue, first + rows, |line| match line.label() {
                Some(word) if length + 1 == side => format!("`{word}` is not a number"),
                _ => format!(
                    "row {} of board {number} has {length} numbers where {side} are due",
                    rows + 1
                ),
            });
        }
        let cause = format!("board {number} ends after {rows} of {side} rows");
        // Text among the rows is likely the missing one, spoilt.
        for index in first + usize::from(!self.sided)..first + rows {
            if let Some(text) = queue.line(index).and_then(Line::heading) {
                let cause = format!("this is not a row of numbers, so {cause}");
                return Error::new(cause).on_line(text.line).quoting(&text.quote);
            }
        }
        let last = queue.line((first + rows).saturating_sub(1));
        Error::new(cause).on_line(last.map_or(1, |line| line.number))
    }

    fn bad_side(self, line: &Line, number: usize) -> String {
        let side = line.odd().filter(|_| self.sided).map_or(self.side.to_string(), str::to_owned);
        if self.side == NOT_A_NUMBER as usize {
            format!("`{side}` cannot be the side of board {number}")
        } else if self.side > MAX_SIDE {
            format!("board {number} has a side of {side}, past the limit of {MAX_SIDE}")
        } else {
            format!("board {number} has a side of {side}, and the least is {}", SIDES.start())
        }
    }
}

/// The fault if the first line has several numbers that are each two codes, end to end.
pub fn run_together(queue: &mut Queue<impl Read>) -> Option<Error> {
    let length = queue.line(0)?.length;
    let is_pair = |value: &u32| {
        let splits = |unit: u32| code(value / unit).is_some() && code(value % unit).is_some();
        *value > 40 && (splits(10) || splits(100))
    };
    let values: Vec<_> = (0..length).filter_map(|index| queue.value(index)).collect();
    let pairs: Vec<_> = values.iter().copied().filter(is_pair).collect();
    // The side of each board on a long line may look like a pair, but they are all alike.
    let example = pairs.last().filter(|&last| pairs.iter().skip(1).any(|pair| pair != last))?;
    let cause =
        format!("numbers such as {example} have run together, as when line breaks are lost");
    Some(fault(queue, 0, |_| cause))
}

fn fault(queue: &mut Queue<impl Read>, line: usize, cause: impl FnOnce(&Line) -> String) -> Error {
    queue.line(line).map_or_else(|| Error::new("no board"), |line| line.fault(cause(line)))
}

fn code(value: u32) -> Option<u8> {
    u8::try_from(value).ok().filter(|&code| is_code(code))
}

fn bad_code(value: u32, line: &Line) -> String {
    let openings =
        text::counted((value & u32::from(Cell::OPENINGS)).count_ones() as usize, "opening");
    match (value, line.odd()) {
        (0..16, _) => format!("{value} is none of the seven pipes: it would have {openings}"),
        (16..32, _) => {
            format!("{value} would be an inlet with {openings}, and an inlet has one opening")
        }
        (32..48, _) => {
            format!("{value} would be an outlet with {openings}, and an outlet has one opening")
        }
        (NOT_A_NUMBER, Some(word)) => format!("`{word}` is not a whole number from 0 up"),
        (_, Some(word)) if value > u32::MAX / 2 => {
            format!("`{word}` is no cell's code: the highest is 40")
        }
        _ => format!("{value} is no cell's code: the highest is 40"),
    }
}
