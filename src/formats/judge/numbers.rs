//! The numbers ahead, with what lies between them. Lines are read as they are looked at.
//!
//! A number takes two bytes, however the file is laid out.

use std::collections::BTreeMap;
use std::io::Read;
use std::ops::Range;

use multiversion::multiversion;

use super::BOTH_ENDS;
use super::buffer::{self, Buffer, Scanner};
use super::words::{self, NOT_A_NUMBER, Part};
use crate::formats::{Error, text};
use crate::rules::MAX_SIDE;

/// The most text and blank space that may come with no number in it.
const MOST_TEXT: usize = 1 << 20;
/// Only so many lines ahead are kept to be quoted.
const MOST_QUOTES: usize = 4096;
const BEFORE_LINE_NUMBER: [char; 2] = [' ', '['];

/// What lies before a number: these flags, and in the low bits a count of line ends.
pub mod gap {
    pub const ROW: u8 = 128;
    pub const LABELLED: u8 = 64;
    pub const TEXT: u8 = 32;
    /// The last of the text announces answers.
    pub const ANSWERS: u8 = 16;
    pub const LINES: u8 = 15;
}

/// Stands for a number that is kept in [`Numbers::odd`].
const ODD: u8 = u8::MAX;

/// Numbers are counted from the first that has not been used up.
pub struct Numbers<R> {
    buffer: Buffer<R>,
    scanner: Box<Scanner>,
    values: Vec<u8>,
    /// One more than `values`: the last is before the number that has yet to come.
    gaps: Vec<u8>,
    /// How many of those have been used up, and how many before them have been dropped.
    used: usize,
    dropped: usize,
    /// The line of the last number that was used up, and the line being read.
    line: usize,
    reading_line: usize,
    // These are filed under a number's place in the whole file.
    odd: BTreeMap<usize, (u32, String)>,
    more_lines: BTreeMap<usize, usize>,
    /// A row that has words, and the text before a row, with their lines.
    quotes: BTreeMap<(usize, Quoted), (usize, String)>,
    /// The ends in the text since the last number.
    ends_in_text: u8,
    /// Whether each line starts with its own number, once that is known.
    is_listing: Option<bool>,
    /// What stopped the reading. It passes for the end of the file.
    pub failure: Option<Error>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Quoted {
    TextBefore,
    Row,
}

impl<R: Read> Numbers<R> {
    pub fn new(input: R) -> Numbers<R> {
        Numbers {
            buffer: Buffer::new(input),
            scanner: Box::new(Scanner::new()),
            values: Vec::new(),
            gaps: vec![gap::ROW],
            used: 0,
            dropped: 0,
            line: 1,
            reading_line: 1,
            odd: BTreeMap::new(),
            more_lines: BTreeMap::new(),
            quotes: BTreeMap::new(),
            ends_in_text: 0,
            is_listing: None,
            failure: None,
        }
    }

    /// Those of the numbers in `range` that the file has. A large or spoilt one is no cell's code.
    #[inline]
    pub fn codes(&mut self, range: Range<usize>) -> &[u8] {
        while self.used + range.end > self.values.len() && self.read_on() {}
        let end = self.values.len().min(self.used + range.end);
        &self.values[end.min(self.used + range.start)..end]
    }

    /// For numbers that have been read, and for the one after those.
    pub fn gaps(&self, range: Range<usize>) -> &[u8] {
        &self.gaps[self.used + range.start..self.used + range.end]
    }

    pub fn value(&mut self, at: usize) -> Option<u32> {
        let code = *self.codes(at..at + 1).first()?;
        Some(if code == ODD { self.odd[&self.place(at)].0 } else { code.into() })
    }

    /// Whether the gap before a number has `flag`. The end of the file is text.
    pub fn follows(&mut self, at: usize, flag: u8) -> bool {
        let end_of_file = if self.value(at).is_none() { gap::ROW | gap::TEXT } else { 0 };
        (self.gaps.get(self.used + at).unwrap_or(&0) | end_of_file) & flag != 0
    }

    /// How many numbers there are from `at` to the end of its row, up to more than any board has.
    pub fn row_length(&mut self, at: usize) -> usize {
        const LONGEST: usize = MAX_SIDE * MAX_SIDE + 3;
        let mut length = usize::from(self.value(at).is_some());
        while length > 0 && length < LONGEST {
            let read = &self.gaps[self.used + at + length..self.values.len()];
            length += read.iter().position(|gap| gap & gap::ROW != 0).unwrap_or(read.len());
            // The row's end may be known before the next number has come.
            if self.gaps[self.used + at + length] & gap::ROW != 0
                || self.follows(at + length, gap::ROW)
            {
                break;
            }
        }
        length.min(LONGEST)
    }

    pub fn is_lone(&mut self, at: usize) -> bool {
        self.value(at).is_some() && self.follows(at, gap::ROW) && self.follows(at + 1, gap::ROW)
    }

    /// Whether looking at the number `at` may mean waiting for input.
    pub fn would_wait(&self, at: usize) -> bool {
        self.used + at >= self.values.len() && self.buffer.unused().trim_ascii_start().is_empty()
    }

    pub fn use_up(&mut self, count: usize) {
        self.line = self.line_of(count - 1);
        self.used += count;
        if 2 * self.used > self.values.len() {
            let used = std::mem::take(&mut self.used);
            self.values.drain(..used);
            self.gaps.drain(..used);
            self.dropped += used;
            self.odd = self.odd.split_off(&self.dropped);
            self.more_lines = self.more_lines.split_off(&self.dropped);
            self.quotes = self.quotes.split_off(&(self.dropped, Quoted::TextBefore));
        }
    }

    pub fn line_of(&self, at: usize) -> usize {
        // Small sums, since many of those are worked out at once.
        let sum = |gaps: &[u8]| gaps.iter().map(|gap| u16::from(gap & gap::LINES)).sum::<u16>();
        let counted: usize =
            self.gaps(0..at + 1).chunks(4096).map(|gaps| usize::from(sum(gaps))).sum();
        self.line
            + counted
            + self
                .more_lines
                .range(self.place(0)..=self.place(at))
                .map(|(_, more)| more)
                .sum::<usize>()
    }

    /// A number that has been read, as the file has it.
    pub fn word(&self, at: usize) -> String {
        self.odd
            .get(&self.place(at))
            .map_or_else(|| self.values[self.used + at].to_string(), |(_, word)| word.clone())
    }

    pub fn quote(&self, at: usize, which: Quoted) -> Option<&(usize, String)> {
        self.quotes.get(&(self.place(at), which))
    }

    pub fn is_damaged(&self) -> bool {
        self.buffer.is_damaged
    }

    fn place(&self, at: usize) -> usize {
        self.dropped + self.used + at
    }

    /// Reads on to another number, and says whether there was one.
    fn read_on(&mut self) -> bool {
        let (before, mut passed) = (self.values.len(), 0);
        while self.values.len() == before && self.failure.is_none() {
            match self.read_some() {
                Ok(0) => break,
                Ok(_) if passed > MOST_TEXT => self.fail(Error::new(format_args!(
                    "no number has come in {} MiB, the limit",
                    MOST_TEXT >> 20
                ))),
                Ok(bytes) => passed += bytes,
                Err(error) => self.fail(error),
            }
        }
        self.values.len() > before
    }

    fn fail(&mut self, error: Error) {
        self.failure.get_or_insert(error.on_line(self.reading_line));
    }

    /// Says about how many bytes it took: 0 at the end.
    fn read_some(&mut self) -> Result<usize, Error> {
        while self.buffer.unused().len() <= buffer::BATCH
            && !self.buffer.unused().iter().any(|byte| b"\r\n".contains(byte))
            && self.buffer.fill()?
        {}
        let is_listing = *self.is_listing.get_or_insert_with(|| is_listing(self.buffer.unused()));
        let (marks, bytes) = self.scanner.scan(if is_listing { &[] } else { self.buffer.unused() });
        if !marks.is_empty() {
            self.reading_line += unpack(marks, &mut self.values, &mut self.gaps);
            self.buffer.consume(bytes);
            self.ends_in_text = 0;
            return Ok(bytes);
        }
        let Some((line, has_end)) = self.buffer.next_line()? else { return Ok(0) };
        let (length, line) = (line.len() + 1, words::clean(&line));
        let starts_line = self.gaps[self.values.len()] & gap::ROW != 0;
        let line = if is_listing && starts_line {
            line.trim_start_matches(BEFORE_LINE_NUMBER)
                .trim_start_matches(|c: char| c.is_ascii_digit())
        } else {
            &line
        };
        for (index, row) in line.split('\n').enumerate() {
            self.note_gap(if index > 0 { gap::ROW } else { 0 });
            words::split(row, &mut |part| self.add(part, row));
        }
        if has_end {
            self.end_line();
        }
        Ok(length)
    }

    fn add(&mut self, part: Part, line: &str) {
        match part {
            Part::Text { announces_answers, ends } => {
                self.gaps[self.values.len()] &= !gap::ANSWERS;
                self.note_gap(
                    gap::ROW | gap::TEXT | if announces_answers { gap::ANSWERS } else { 0 },
                );
                self.keep_quote(Quoted::TextBefore, line);
                self.ends_in_text |= ends;
                if self.ends_in_text == BOTH_ENDS {
                    self.fail(
                        Error::new(
                            "this text holds an inlet and an outlet, but no board that can be read",
                        )
                        .quoting(line),
                    );
                }
            }
            Part::Row { .. } if self.failure.is_some() => {}
            Part::Row { words, is_labelled } => {
                self.note_gap(if is_labelled { gap::LABELLED } else { 0 });
                if is_labelled || words.iter().any(|word| word.1.is_none()) {
                    self.keep_quote(Quoted::Row, line);
                }
                for &(word, value) in words {
                    let (value, place) =
                        (value.unwrap_or(NOT_A_NUMBER), self.dropped + self.values.len());
                    self.odd.extend(
                        (value >= ODD.into()).then(|| (place, (value, text::excerpt(word)))),
                    );
                    self.values.push(value.try_into().unwrap_or(ODD));
                    self.gaps.push(0);
                }
                self.ends_in_text = 0;
            }
        }
    }

    fn note_gap(&mut self, flags: u8) {
        self.gaps[self.values.len()] |= flags;
    }

    fn end_line(&mut self) {
        self.reading_line += 1;
        self.note_gap(gap::ROW);
        match &mut self.gaps[self.values.len()] {
            gap if *gap & gap::LINES < gap::LINES => *gap += 1,
            _ => *self.more_lines.entry(self.dropped + self.values.len()).or_default() += 1,
        }
    }

    fn keep_quote(&mut self, which: Quoted, line: &str) {
        if self.quotes.len() < MOST_QUOTES {
            // More than any message shows, so that it can mark the cut.
            let quote = line.trim().chars().take(80).collect();
            self.quotes
                .insert((self.dropped + self.values.len(), which), (self.reading_line, quote));
        }
    }
}

/// Adds the numbers that a scan has found, and says how many lines they end.
#[multiversion(targets("x86_64+avx2"))]
fn unpack(marks: &[u8], values: &mut Vec<u8>, gaps: &mut Vec<u8>) -> usize {
    values.extend_from_slice(marks);
    gaps.extend_from_slice(marks);
    let (start, mut lines) = (values.len() - marks.len(), 0_u16);
    for (value, gap) in values[start..].iter_mut().zip(&mut gaps[start + 1..]) {
        let is_last = *value >= buffer::LAST;
        (*value, *gap) = (*value & !buffer::LAST, if is_last { gap::ROW | 1 } else { 0 });
        lines += u16::from(is_last);
    }
    lines.into()
}

/// Whether the lines of `head` are numbered. No three codes count up by one, so rows can't seem to
/// be.
fn is_listing(head: &[u8]) -> bool {
    const SAMPLE: usize = 4;
    let head = String::from_utf8_lossy(&head[..head.len().min(1 << 14)]);
    let lines = head.lines().map(words::clean).filter(|line| {
        line.trim_start_matches(BEFORE_LINE_NUMBER).starts_with(|c: char| c.is_ascii_digit())
    });
    let lines: Vec<String> = lines.take(SAMPLE).collect();
    let numbered = lines.iter().filter_map(|line| {
        Some((u64::from(words::words(line).next()?.1?), words::words(line).count() as u64))
    });
    let sample: Vec<_> = numbered.collect();
    let is_whole_board = |&(side, words): &(u64, u64)| side > 1 && words == side * side + 1;
    sample.len() == SAMPLE
        && (lines[0].trim().contains(' ') || sample[0].1 > 1)
        && sample.is_sorted_by(|a, b| a.0 + 1 == b.0)
        && !sample[1..].iter().all(is_whole_board)
}
