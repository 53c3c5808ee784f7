//! Judge files: a count, and then each square board as its side and its rows of codes.
//!
//! Reading goes `buffer` (bytes to lines), `words` (a line to rows of numbers), `numbers` (the
//! rows ahead), `grammar` (numbers to a board) and `reader` (boards, and what lies between them).
//! `json` turns JSON into such lines first, and `scan` is a short cut through plain ones.
//! `docs/formats.md` states the grammar.

mod buffer;
mod fault;
mod grammar;
mod json;
mod numbers;
mod reader;
#[cfg(test)]
mod tests;
mod update;
mod words;

use std::ops::RangeInclusive;

pub use self::reader::Reader;
pub use self::update::update;
use super::{Error, encoding};
use crate::rules::{Board, Cell, Level, MAX_SIDE};

/// The sides that a judge board may have.
const SIDES: RangeInclusive<usize> = 2..=MAX_SIDE;

pub fn read_all(file: &[u8]) -> Result<Vec<Board>, Error> {
    let mut reader = Reader::new(encoding::decoded(file)?);
    std::iter::from_fn(|| reader.next_board().transpose()).collect()
}

/// Each board of `file`, with `None` in the place of a bad one.
pub fn read_each(file: &[u8]) -> Result<Vec<Option<Board>>, Error> {
    let boards = Reader::new(encoding::decoded(file)?).read_each()?;
    Ok(boards.into_iter().map(Result::ok).collect())
}

/// A cell's code as a judge file has it, which knows no rocks.
pub(super) fn code_of(code: u8) -> u8 {
    code & !Cell::ROCK
}

/// A judge file of `boards`, in which rocks are empty cells.
pub fn write(boards: &[Board]) -> Result<String, Error> {
    let mut file = format!("{}\n", boards.len());
    for board in boards {
        check_shape(board)?;
        let width = board.width();
        file += &format!("{width}\n");
        for row in board.codes().chunks(width) {
            let codes: Vec<_> = row.iter().map(|&code| code_of(code).to_string()).collect();
            file += &(codes.join(" ") + "\n");
        }
    }
    Ok(file)
}

/// Refuses a board that a judge file cannot hold.
pub fn check_shape(board: &Board) -> Result<(), Error> {
    let (width, height) = (board.width(), board.height());
    if width != height || !SIDES.contains(&width) {
        return Err(Error::new(format_args!(
            "a judge file holds only square boards, and this one is {width} wide and {height} high"
        )));
    }
    Ok(())
}

/// What `level` has that a judge file cannot hold.
pub fn losses(level: &Level) -> Vec<&'static str> {
    let has = |wanted: fn(Cell) -> bool| level.board.cells().any(|(_, cell)| wanted(cell));
    let parts = [
        ("rocks", has(|cell| cell == Cell::Rock)),
        ("which pipes are fixed", has(|cell| cell.pipe().is_some())),
        ("stock", !level.stock.is_unlimited()),
        ("limits", !level.limits.is_free()),
        ("par", level.par.is_some()),
        ("name", !level.name.is_empty()),
        ("text", !level.about.is_empty()),
        ("hint", !level.hint.is_empty()),
    ];
    parts.into_iter().filter_map(|(part, present)| present.then_some(part)).collect()
}

/// Whether `line` marks its file as a judge file. A 7 does not, as it is also an elbow's glyph.
pub fn identifies_file(line: &str) -> bool {
    let numbers = line.split([' ', '\t', ',', ';']).filter_map(|word| word.parse::<u8>().ok());
    numbers.filter(|&number| number != 7).count() > 1
        && !line.contains(|c: char| c.is_alphabetic() || c == '#')
}

/// Whether a judge file may hold `code`. It has no branch, so that many are checked at once.
#[inline]
fn is_code(code: u8) -> bool {
    let openings = code & 15;
    let pairs = openings ^ (openings >> 2);
    let even = (pairs ^ (pairs >> 1)) & 1 == 0;
    let single = (openings & openings.wrapping_sub(1) == 0) & !even;
    (code < 16) & even | (16..48).contains(&code) & single
}

/// [`Cell::INLET`] or [`Cell::OUTLET`] if `number` is the code of one, and otherwise 0.
fn end_in(number: u32) -> u8 {
    u8::try_from(number).ok().filter(|&code| is_code(code)).map_or(0, |code| code & !Cell::OPENINGS)
}

const BOTH_ENDS: u8 = Cell::INLET | Cell::OUTLET;
