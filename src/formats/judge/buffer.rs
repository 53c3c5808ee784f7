//! The bytes that have been read and not yet used: cutting them into lines, and the fast way
//! through those that have nothing but numbers below 100 and plain gaps.

use std::borrow::Cow;
use std::io::{self, Read};

use multiversion::multiversion;

use crate::formats::Error;

/// A longer line is given out in pieces, so that a whole file on one line still streams.
const LONGEST_PIECE: usize = 1 << 16;

pub struct Buffer<R> {
    input: R,
    bytes: Vec<u8>,
    start: usize,
    end: usize,
    ended: bool,
    /// Whether any line so far was not UTF-8.
    pub is_damaged: bool,
}

impl<R: Read> Buffer<R> {
    pub fn new(input: R) -> Buffer<R> {
        Buffer { input, bytes: Vec::new(), start: 0, end: 0, ended: false, is_damaged: false }
    }

    pub fn unused(&self) -> &[u8] {
        &self.bytes[self.start..self.end]
    }

    pub fn consume(&mut self, bytes: usize) {
        self.start += bytes;
    }

    /// Reads more, and says whether there was any.
    pub fn fill(&mut self) -> io::Result<bool> {
        const READ_SIZE: usize = 1 << 16;
        if self.start > 0 {
            self.bytes.copy_within(self.start..self.end, 0);
            (self.start, self.end) = (0, self.end - self.start);
        }
        self.bytes.resize(self.bytes.len().max(self.end + READ_SIZE), 0);
        while !self.ended {
            match self.input.read(&mut self.bytes[self.end..self.end + READ_SIZE]) {
                Ok(0) => self.ended = true,
                Ok(count) => {
                    self.end += count;
                    break;
                }
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Err(error) => return Err(error),
            }
        }
        Ok(!self.ended)
    }

    /// The next line without its end (LF, CRLF or CR), and whether it had one.
    pub fn next_line(&mut self) -> Result<Option<(Cow<'_, str>, bool)>, Error> {
        let mut searched = 0;
        let (length, ending) = loop {
            let unused = self.unused();
            let piece = &unused[..unused.len().min(LONGEST_PIECE)];
            let found = piece[searched..].iter().position(|byte| matches!(byte, b'\n' | b'\r'));
            searched = found.map_or(piece.len(), |offset| searched + offset);
            match (found, &unused[searched..]) {
                (Some(_), [b'\r', b'\n', ..]) => break (searched, 2),
                (Some(_), [b'\r']) if !self.ended => {}
                (Some(_), _) => break (searched, 1),
                (None, _) if searched == LONGEST_PIECE => break (last_gap(piece)?, 0),
                (None, _) if self.ended && searched == 0 => return Ok(None),
                (None, _) if self.ended => break (searched, 0),
                (None, _) => {}
            }
            self.fill()?;
        };
        let start = self.start;
        self.consume(length + ending);
        let line = String::from_utf8_lossy(&self.bytes[start..start + length]);
        self.is_damaged |=
            matches!(line, Cow::Owned(_)) || line.trim_end_matches('\0').contains('\0');
        Ok(Some((line, ending > 0)))
    }
}

/// Where `piece` can be cut without cutting a number.
fn last_gap(piece: &[u8]) -> Result<usize, Error> {
    let plain = piece.iter().rposition(|byte| b" \t,;>|".contains(byte));
    let wide = || piece.windows(2).rposition(|two| !two[0].is_ascii() && two[1].is_ascii_digit());
    let too_long =
        || Error::new(format_args!("a word goes on past the limit of {} KiB", LONGEST_PIECE >> 10));
    plain.or_else(wide).map(|gap| gap + 1).ok_or_else(too_long)
}

/// Added to a number that is the last on its line.
pub const LAST: u8 = 128;
/// The byte after a number is marked with its value, a byte that is not plain with `FOREIGN`, and
/// every other byte with `NOTHING`.
const NOTHING: u8 = 255;
const FOREIGN: u8 = 254;
/// Bytes are marked a block at a time, up to a batch.
const BLOCK: usize = 128;
pub const BATCH: usize = 4096;

/// Room for one batch, made once because clearing it costs as much as using it.
pub struct Scanner {
    /// The bytes, with three before them and one after.
    padded: [u8; BATCH + 4],
    marks: [u8; BATCH],
    /// For each four bytes, their numbers side by side and how many those are.
    quads: [[u16; BATCH / 4]; 2],
    numbers: [u8; BATCH / 2 + 2],
}

impl Scanner {
    pub fn new() -> Scanner {
        Scanner { padded: [b'\n'; _], marks: [0; _], quads: [[0; _]; 2], numbers: [0; _] }
    }

    /// The numbers of the plain lines that `bytes` starts with, and how many bytes those take. Of
    /// a plain line that is longer than a batch, it takes a part.
    pub fn scan(&mut self, bytes: &[u8]) -> (&[u8], usize) {
        let plain = &bytes[..mark_all(self, bytes)];
        let after_line =
            plain.contains(&b'\n').then(|| plain.iter().rposition(|&byte| byte == b'\n')).flatten();
        let between_numbers =
            || plain.windows(2).rposition(|two| !is_digit(two[0]) && is_digit(two[1]));
        let length = after_line
            .or_else(|| between_numbers().filter(|_| plain.len() == BATCH))
            .map_or(0, |last| last + 1);
        (gather(self, length), length)
    }
}

/// Marks bytes as far as they are plain, and says how far that is.
#[multiversion(targets("x86_64+avx2"))]
fn mark_all(scanner: &mut Scanner, bytes: &[u8]) -> usize {
    let (length, copied) = (bytes.len().min(BATCH), bytes.len().min(BATCH + 1));
    scanner.padded[3..][..copied].copy_from_slice(&bytes[..copied]);
    for (start, marks) in (0..length).step_by(BLOCK).zip(scanner.marks.as_chunks_mut::<BLOCK>().0) {
        let (around, mut is_foreign) = (&scanner.padded[start..][..BLOCK + 4], false);
        for at in 0..BLOCK {
            marks[at] =
                mark([around[at], around[at + 1], around[at + 2]], around[at + 3], around[at + 4]);
            is_foreign |= marks[at] == FOREIGN;
        }
        if is_foreign {
            return length.min(start + marks.iter().take_while(|&&mark| mark != FOREIGN).count());
        }
    }
    length
}

/// The numbers among the first `length` marks. Four bytes have two at most, so they are packed
/// first, and the slow loop takes a quarter of the steps.
#[multiversion(targets("x86_64+avx2"))]
fn gather(scanner: &mut Scanner, length: usize) -> &[u8] {
    let Scanner { marks, quads: [packed, counts], numbers, .. } = scanner;
    let rounded = length.next_multiple_of(BLOCK).min(BATCH);
    marks[length..rounded].fill(NOTHING);
    for ((packed, count), &four) in
        packed.iter_mut().zip(&mut *counts).zip(marks[..rounded].as_chunks().0)
    {
        let both = u32::from_le_bytes(four) & u32::from_le_bytes(four) >> 8;
        let (first, second) = (both as u16 & 255, (both >> 16) as u16 & 255);
        *packed = if first == u16::from(NOTHING) { second } else { first | second << 8 };
        *count = u16::from(first != u16::from(NOTHING)) + u16::from(second != u16::from(NOTHING));
    }
    let mut total = 0;
    for (packed, &count) in packed.iter().zip(&counts[..rounded / 4]) {
        let at = total % (BATCH / 2);
        [numbers[at], numbers[at + 1]] = packed.to_le_bytes();
        total += usize::from(count);
    }
    &numbers[..total]
}

/// Among plain bytes. One signed comparison is the cheapest test that there is.
fn is_digit(byte: u8) -> bool {
    byte as i8 >= b'0' as i8
}

#[inline(always)]
fn mark([third, second, first]: [u8; 3], byte: u8, next: u8) -> u8 {
    let is_gap =
        (byte == b' ') | (byte == b'\t') | (byte == b',') | (byte == b'\r') & (next == b'\n');
    // A line end is plain only where a number's mark shows it, so that lines can be counted.
    let is_near_number = is_digit(first)
        | is_digit(second) & (first != b'\n')
        | is_digit(third) & (second == b' ') & (first == b'\r');
    let is_plain =
        is_digit(byte) & (byte as i8 <= b'9' as i8) & !(is_digit(first) & is_digit(second))
            | is_gap
            | (byte == b'\n') & is_near_number;
    let tens = if is_digit(second) { second.wrapping_sub(b'0') } else { 0 };
    let is_last = (byte == b'\n') | (next == b'\n') | (next == b'\r');
    let number = tens.wrapping_mul(10).wrapping_add(first.wrapping_sub(b'0'))
        | if is_last { LAST } else { 0 };
    let mark = if is_digit(first) & !is_digit(byte) { number } else { NOTHING };
    if is_plain { mark } else { FOREIGN }
}
