//! The bytes that have been read and not yet used, and cutting them into lines.

use std::borrow::Cow;
use std::io::{self, Read};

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
