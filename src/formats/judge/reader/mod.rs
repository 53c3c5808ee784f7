//! Finding the boards of a judge file, one at a time.
//!
//! The count and the sides may each be missing, and there may be other numbers around the data.
//! So at each board the reader tries the [`Shape`]s that the numbers ahead could have.

mod strays;

use std::io::Read;

use super::queue::{Line, Queue};
use super::shape::{self, Shape};
use super::words::NOT_A_NUMBER;
use crate::formats::{Error, text};
use crate::rules::Board;

/// The most times that stray numbers are passed over on the way to one board.
const MOST_SKIPS: usize = 1000;

pub struct Reader<R> {
    queue: Queue<R>,
    found: usize,
    /// The side of the last board.
    side: usize,
    /// The sum of the counts, since files may have been joined.
    promised: Option<usize>,
    /// The first line with numbers that were passed over and might have mattered.
    ignored: Option<usize>,
    /// Why the first numbers were no board, in case no others are.
    first_fault: Option<Error>,
}

impl<R: Read> Reader<R> {
    /// `input` must be in an encoding that agrees with ASCII.
    pub fn new(input: R) -> Reader<R> {
        Reader {
            queue: Queue::new(input),
            found: 0,
            side: 0,
            promised: None,
            ignored: None,
            first_fault: None,
        }
    }

    /// The next board. A file without any is an error.
    pub fn next_board(&mut self) -> Result<Option<Board>, Error> {
        let mut patience = MOST_SKIPS;
        loop {
            // Only the first board may have the count before its side.
            for index in 0..=usize::from(self.found == 0) {
                if let Some(board) = self.queue.scan_board(index)? {
                    return self.accept(board, index == 1, index + 1).map(Some);
                }
            }
            let Some(line) = self.queue.line(0) else { return self.end() };
            let are_answers = line.heading().is_some_and(|heading| heading.announces_answers);
            if are_answers && self.found > 0 && self.skip_while(|_| true) {
                continue;
            }
            match self.choose() {
                Ok((shape, board)) => {
                    return self.accept(board, shape.counted, shape.end()).map(Some);
                }
                Err(_) if self.found == 0 && self.queue.drop_line_numbers() => {}
                Err(fault) if patience > 0 && self.skip_strays() => {
                    patience -= 1;
                    self.first_fault.get_or_insert(fault);
                }
                Err(fault) => return Err(self.root_cause().unwrap_or(fault)),
            }
        }
    }

    /// Whether the next board has yet to arrive, so that it is time to show what is known.
    pub fn may_wait(&self) -> bool {
        self.queue.is_drained()
    }

    /// What was odd about a file that has been read to its end.
    pub fn warnings(&self) -> Vec<String> {
        let miscount = self.promised.filter(|&promised| promised != self.found).map(|promised| {
            let (promised, found) = (text::counted(promised, "board"), self.found);
            format!("the count says {promised}, but the file has {found}")
        });
        let ignored =
            self.ignored.map(|line| format!("line {line}: ignored numbers that make no board"));
        miscount.into_iter().chain(ignored).collect()
    }

    fn end(&mut self) -> Result<Option<Board>, Error> {
        if let Some(failure) = self.queue.failure() {
            return Err(failure);
        }
        if self.found > 0 {
            return Ok(None);
        }
        Err(self.first_fault.take().unwrap_or_else(|| match self.queue.last_text() {
            Some(text) => {
                Error::new("no board: there are no rows of numbers, and no `board =` line")
                    .on_line(text.line)
                    .quoting(&text.quote)
            }
            None => Error::new("no board: there is nothing in it"),
        }))
    }

    /// What is wrong, if that is plainer than why the likeliest shape failed.
    fn root_cause(&mut self) -> Option<Error> {
        self.queue.failure().or_else(|| shape::run_together(&mut self.queue)).or_else(|| {
            let (number, side) = (self.found, self.side);
            let is_alone =
                self.queue.line(1).is_none_or(|next| next.is_lone() || next.heading().is_some());
            let row = self
                .queue
                .line(0)
                .filter(|line| is_alone && line.length == side && !line.is_begun())?;
            Some(row.fault(format!("this row is one more than the {side} of board {number}")))
        })
    }

    /// Uses up the `numbers` that gave `board`, the first of which is a count if it is `counted`.
    fn accept(&mut self, board: Board, counted: bool, numbers: usize) -> Result<Board, Error> {
        if let Some(count) = self.queue.value(0).filter(|_| counted) {
            if let Some(line) = self.queue.line(0).filter(|_| count == NOT_A_NUMBER) {
                let word = line.odd().unwrap_or_default();
                return Err(line.fault(format!("`{word}` cannot be the count of boards")));
            }
            self.promised =
                Some(self.promised.unwrap_or(self.found).saturating_add(count as usize));
        }
        self.queue.consume(numbers);
        (self.found, self.side) = (self.found + 1, board.width());
        Ok(board)
    }

    /// The shapes that the numbers ahead could have, likeliest first.
    fn shapes(&mut self) -> Vec<Shape> {
        let queue = &mut self.queue;
        let starts_line = queue.line(0).is_some_and(|line| !line.is_begun());
        let is_lone = queue.line(0).is_some_and(Line::is_lone);
        let counted = |shape| Shape { counted: true, ..shape };
        let mut shapes = Vec::new();
        // A second count starts a file that was joined on.
        let joined = starts_line && self.promised == Some(self.found);
        let with_count = (self.found == 0 || joined).then(|| Shape::sided_at(queue, 1)).flatten();
        shapes.extend(with_count.filter(|_| self.found == 0).map(counted));
        shapes.extend(Shape::sided_at(queue, 0));
        shapes.extend(with_count.filter(|shape| joined && shape.has_rows(queue)).map(counted));

        if starts_line && (!is_lone || self.found == 0) {
            let start = usize::from(is_lone);
            let bare = |side| Shape { counted: is_lone, sided: false, side, start };
            // The second row stands in for a first that is spoilt.
            let lengths =
                [start, start + 1].map(|index| queue.line(index).map_or(0, |line| line.length));
            shapes.extend(
                lengths
                    .map(bare)
                    .into_iter()
                    .filter(|shape| lengths[0] > 1 && shape.has_rows(queue)),
            );
            let side = lengths[0].isqrt();
            shapes.extend((side > 1 && side * side == lengths[0]).then(|| bare(side)));
        }
        shapes
    }

    /// The board ahead, or else the fault in the shape that it most looks like.
    fn choose(&mut self) -> Result<(Shape, Board), Error> {
        let number = self.found + 1;
        let shapes = self.shapes();
        let (in_rows, loose): (Vec<_>, Vec<_>) =
            shapes.into_iter().partition(|shape| shape.has_rows(&mut self.queue));
        let mut fault = None;
        for shape in in_rows {
            match shape.read(&mut self.queue, number) {
                Ok(board) => return Ok((shape, board)),
                Err(_) if !shape.sided && self.only_seem_rows(shape) => {}
                Err(error) => _ = fault.get_or_insert(error),
            }
        }

        // A shape without rows can fit by chance, so against a rival it needs a board to follow.
        let is_rivalled = fault.is_some();
        let mut unconfirmed = None;
        for &shape in &loose {
            match shape.read(&mut self.queue, number) {
                Ok(board) if loose.len() == 1 && !is_rivalled || self.is_followed(shape) => {
                    return Ok((shape, board));
                }
                Ok(board) if !is_rivalled => _ = unconfirmed.get_or_insert((shape, board)),
                Ok(_) => {}
                Err(error) => _ = fault.get_or_insert(error),
            }
        }
        unconfirmed.ok_or_else(|| fault.unwrap_or_else(|| Error::new("no board")))
    }

    /// Whether the rows of a bare grid are really a board each, or the pieces of one long line.
    fn only_seem_rows(&mut self, grid: Shape) -> bool {
        let [first, second] =
            [0, 1].map(|row| self.queue.line(grid.start + row).map(|line| line.number));
        let side = self.queue.value(grid.start).map_or(0, u64::from);
        side * side + 1 == grid.side as u64 || first == second
    }

    /// Whether the data ends after `shape`, or goes on with a board.
    fn is_followed(&mut self, shape: Shape) -> bool {
        let Some(next) = Shape::sided_at(&mut self.queue, shape.end()) else { return true };
        let next = if shape.sided { next } else { Shape { start: shape.end(), ..shape } };
        let (line, column) = self.queue.locate(shape.end());
        column == 0 && self.queue.line(line).and_then(Line::heading).is_some()
            || next.read(&mut self.queue, 0).is_ok()
    }
}
