//! The fast way to read a board, for rows that are plain ASCII, one to a line.
//!
//! It explains nothing. At anything unusual it uses up no input, and the careful way starts over.
//! Its inner loops have no branches, which lets the compiler work on many bytes at once.

use std::io::{self, Read};

use super::buffer::Buffer;
use crate::rules::Board;

/// The byte after a number is marked with its value, and every other byte with this.
const NOTHING: u8 = 255;
/// Marks any number from here up, and is no cell's code.
const LARGE: u8 = 100;
/// Added to the mark of a number that is the last on its line.
const LAST: u8 = 128;

/// Bytes are marked this many at a time.
const BATCH: usize = 2048;

/// The board in the next `side` lines, if they are plain and make one.
pub fn board(buffer: &mut Buffer<impl Read>, side: usize) -> io::Result<Option<Board>> {
    let cells = side * side;
    let mut marks = Vec::with_capacity(cells);
    let mut batch = Batch::new();
    let mut done = 0;
    while marks.len() < cells {
        let bytes = buffer.unused();
        // A byte's mark can depend on the next byte, which only a line end can do without.
        let ready = bytes.len().saturating_sub(usize::from(bytes.last() != Some(&b'\n')));
        // A number and its gap take two bytes, so this cannot run into the next board.
        let count = (ready - done).min(2 * (cells - marks.len()) - 1).min(BATCH);
        marks.extend_from_slice(batch.marks(bytes, done, count));
        done += count;
        let misshapen = marks.get(side - 1).is_some_and(|&mark| mark < LAST);
        if misshapen || done > 8 * cells || count == 0 && !buffer.fill()? {
            return Ok(None);
        }
    }
    // The last number was marked at or just before the end of its line.
    let rest = buffer.unused()[done - 1..].iter().take(3).position(|&byte| byte == b'\n');
    let Some(rest) = rest else { return Ok(None) };
    let rows = &buffer.unused()[..done + rest];

    // A number that is last on its line, and not in its row, keeps its flag and so is no code.
    marks.iter_mut().skip(side - 1).step_by(side).for_each(|mark| *mark ^= LAST);
    let valid = marks.iter().fold(true, |valid, &code| valid & is_code(code));
    if !valid || plain_lines(rows) != Some(side) {
        return Ok(None);
    }
    Ok(Board::from_codes(side, marks).ok().inspect(|_| buffer.consume(done + rest, side)))
}

/// Room to mark a batch of bytes in, made once because clearing it costs as much as using it.
struct Batch {
    /// The bytes, with the three before them and the one after.
    padded: [u8; BATCH + 4],
    all: [u8; BATCH + 1],
    pairs: [u8; BATCH / 2],
    kept: [u8; BATCH / 2],
}

impl Batch {
    fn new() -> Batch {
        Batch { padded: [0; _], all: [0; _], pairs: [0; _], kept: [0; _] }
    }

    /// The marks of `count` bytes from `start`, leaving out each [`NOTHING`].
    fn marks(&mut self, bytes: &[u8], start: usize, count: usize) -> &[u8] {
        let Batch { padded, all, pairs, kept } = self;
        let around = &bytes[start.saturating_sub(3)..bytes.len().min(start + count + 1)];
        padded[..3].fill(b' ');
        padded[3 - start.min(3)..][..around.len()].copy_from_slice(around);

        let rounded = count.next_multiple_of(32).min(BATCH);
        for at in 0..rounded {
            all[at] =
                mark([padded[at], padded[at + 1], padded[at + 2]], padded[at + 3], padded[at + 4]);
        }
        all[count] = NOTHING;
        // Of two bytes in a row only one can follow a number, which halves the slow loop below.
        for (pair, &two) in pairs.iter_mut().zip(all[..rounded].as_chunks().0) {
            let two = u16::from_le_bytes(two);
            *pair = (two & two >> 8) as u8;
        }
        let mut length = 0;
        for &mark in &pairs[..count.div_ceil(2)] {
            kept[length % kept.len()] = mark;
            length += usize::from(mark != NOTHING);
        }
        &kept[..length]
    }
}

fn mark(before: [u8; 3], byte: u8, next: u8) -> u8 {
    let [hundreds, tens, units] = before.map(|byte| byte.wrapping_sub(b'0'));
    let long = if hundreds < 10 { LARGE } else { tens.wrapping_mul(10).wrapping_add(units) };
    let number = if tens < 10 { long } else { units };
    let is_last = (byte == b'\n') | (next == b'\n') | (next == b'\r');
    let mark = number | if is_last { LAST } else { 0 };
    if (units < 10) & !byte.is_ascii_digit() { mark } else { NOTHING }
}

/// How many lines `rows` has, if it has only digits, gaps, LF and CRLF.
fn plain_lines(rows: &[u8]) -> Option<usize> {
    // Few enough that a byte can count their line ends.
    const BLOCK: usize = 224;
    let (mut lines, mut plain) = (1, true);
    for (block, nexts) in rows.chunks(BLOCK).zip(rows[1..].chunks(BLOCK)) {
        let mut ends = 0_u8;
        for (&byte, &next) in block.iter().zip(nexts) {
            let gap = (byte == b' ') | (byte == b'\t') | (byte == b',');
            ends += u8::from(byte == b'\n');
            plain &=
                byte.is_ascii_digit() | gap | (byte == b'\n') | (byte == b'\r') & (next == b'\n');
        }
        lines += usize::from(ends);
    }
    plain.then_some(lines)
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
