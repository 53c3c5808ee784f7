//! The fast way to read a board, for rows that are plain ASCII, one to a line.
//!
//! It explains nothing. At anything unusual it uses up no input, and the careful way starts over.
//! Its loops have no branches, which lets the compiler work on many bytes at once.

use std::io::{self, Read};

use super::buffer::Buffer;
use crate::rules::Board;

/// Each byte is marked with the number that it ends, or else with one of these.
const NOTHING: u8 = 255;
const LINE_END: u8 = 254;
const UNUSUAL: u8 = 253;

/// Bytes are marked this many at a time.
const BATCH: usize = 1024;

/// The board in the next `side` lines, if they are plain and make one.
pub fn board(buffer: &mut Buffer<impl Read>, side: usize) -> io::Result<Option<Board>> {
    let wanted = side * (side + 1);
    let most_bytes = 6 * wanted;
    let mut marks = Vec::with_capacity(wanted);
    let mut batch = Batch { padded: [0; BATCH + 3], all: [0; BATCH], kept: [0; BATCH] };
    let mut done = 0;
    while marks.len() < wanted {
        let bytes = buffer.unused();
        // What a byte is can depend on the next, which only a line end can do without.
        let ready = bytes.len().saturating_sub(usize::from(bytes.last() != Some(&b'\n')));
        // No byte gives more than one mark, so this cannot run into the next board.
        let count = (ready - done).min(wanted - marks.len()).min(BATCH);
        marks.extend_from_slice(batch.marks(bytes, done, count));
        done += count;
        let misshapen = marks.get(side).is_some_and(|&mark| mark != LINE_END);
        if misshapen || done > most_bytes || count == 0 && !buffer.fill()? {
            return Ok(None);
        }
    }

    let mut codes = Vec::with_capacity(side * side);
    for row in marks.chunks_exact(side + 1) {
        if row[side] != LINE_END {
            return Ok(None);
        }
        codes.extend_from_slice(&row[..side]);
    }
    let valid = codes.iter().fold(true, |valid, &code| valid & is_code(code));
    let board = valid.then(|| Board::from_codes(side, codes).ok()).flatten();
    Ok(board.inspect(|_| buffer.consume(done, side)))
}

/// Room to mark a batch of bytes in, made once because clearing it costs as much as using it.
struct Batch {
    /// The bytes, with the two before them and the one after.
    padded: [u8; BATCH + 3],
    all: [u8; BATCH],
    kept: [u8; BATCH],
}

impl Batch {
    /// The marks of `count` bytes from `start`, leaving out each [`NOTHING`].
    fn marks(&mut self, bytes: &[u8], start: usize, count: usize) -> &[u8] {
        let Batch { padded, all, kept } = self;
        let around = &bytes[start.saturating_sub(2)..bytes.len().min(start + count + 1)];
        padded[..2].fill(b' ');
        padded[2 - start.min(2)..][..around.len()].copy_from_slice(around);
        for at in 0..count.next_multiple_of(32).min(BATCH) {
            all[at] = mark(padded[at], padded[at + 1], padded[at + 2], padded[at + 3]);
        }
        let mut length = 0;
        for &mark in &all[..count] {
            kept[length % BATCH] = mark;
            length += usize::from(mark != NOTHING);
        }
        &kept[..length]
    }
}

fn mark(second_last: u8, last: u8, byte: u8, next: u8) -> u8 {
    let [hundreds, tens, units, after] =
        [second_last, last, byte, next].map(|byte| byte.wrapping_sub(b'0'));
    let gap = (byte == b' ') | (byte == b'\t') | (byte == b',') | (byte == b'\r') & (next == b'\n');
    let long = if hundreds < 10 { UNUSUAL } else { tens.wrapping_mul(10).wrapping_add(units) };
    let number = if tens < 10 { long } else { units };
    let digit = if after < 10 { NOTHING } else { number };
    let other = if byte == b'\n' { LINE_END } else { UNUSUAL };
    let other = if gap { NOTHING } else { other };
    if units < 10 { digit } else { other }
}

/// Whether a judge file may hold `code`.
pub fn is_code(code: u8) -> bool {
    let openings = code & 15;
    let pairs = openings ^ (openings >> 2);
    let even = (pairs ^ (pairs >> 1)) & 1 == 0;
    let single = (openings & openings.wrapping_sub(1) == 0) & !even;
    (code < 16) & even | (16..48).contains(&code) & single
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::Cell;

    #[test]
    fn the_codes_are_those_of_every_cell_but_a_rock() {
        for code in 0..=255 {
            assert_eq!(is_code(code), Cell::from_code(code).is_some_and(|cell| cell != Cell::Rock));
        }
    }

    #[test]
    fn only_plain_rows_are_taken() {
        let read = |rows: &str| {
            let mut buffer = Buffer::new(rows.as_bytes());
            let board = board(&mut buffer, 2).unwrap();
            assert!(board.is_some() || buffer.unused() == rows.as_bytes());
            board.map(|board| board.codes().to_vec())
        };
        for rows in ["17 36\n0 5\n", " 17\t36 \r\n00,5,\r\n2\n"] {
            assert_eq!(read(rows), Some(vec![17, 36, 0, 5]), "{rows:?}");
        }
        for rows in
            ["17 36\n0 105\n", "17 36\n0 -5\n", "17 36 0\n5\n", "17 36\n0\r5\n", "17 36\n0 7\n"]
        {
            assert_eq!(read(rows), None, "{rows:?}");
        }
    }
}
