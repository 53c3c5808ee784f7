//! Reading boards one at a time.

use std::io::Read;

use super::MIN_SIDE;
use crate::formats::{Error, encoding};
use crate::rules::{Board, Cell, MAX_SIDE};

pub struct Reader<R> {
    input: R,
    numbers: Option<std::vec::IntoIter<usize>>,
}

impl<R: Read> Reader<R> {
    pub fn new(input: R) -> Reader<R> {
        Reader { input, numbers: None }
    }

    pub fn next_board(&mut self) -> Result<Option<Board>, Error> {
        let first = self.numbers.is_none();
        if first {
            let mut bytes = Vec::new();
            self.input.read_to_end(&mut bytes)?;
            let text = encoding::decode(&bytes);
            let numbers: Result<Vec<_>, _> =
                text.split_whitespace().skip(1).map(str::parse).collect();
            self.numbers = Some(numbers.map_err(Error::new)?.into_iter());
        }
        let numbers = self.numbers.get_or_insert_default();
        let Some(side) = numbers.next() else {
            return if first { Err(Error::new("no board")) } else { Ok(None) };
        };
        if !(MIN_SIDE..=MAX_SIDE).contains(&side) {
            return Err(Error::new("a side is out of range"));
        }
        let cells = numbers.take(side * side).map(|code| Cell::from_code(code.try_into().ok()?));
        let cells: Vec<_> = cells.collect::<Option<_>>().ok_or_else(|| Error::new("a bad code"))?;
        Board::new(side, cells).map(Some).map_err(Error::new)
    }

    pub fn warnings(&self) -> Vec<String> {
        Vec::new()
    }
}
