//! The numbers ahead, with the lines that they are on. Lines are read as they are looked at.

use std::collections::VecDeque;
use std::io::Read;

use super::buffer::Buffer;
use super::scan;
use super::words::{self, Content, Numbers};
use crate::formats::{Error, encoding, text};
use crate::rules::Board;

/// The most text and blank space that may come with no number in it.
const MOST_TEXT: usize = 1 << 20;

/// A line that has numbers.
pub struct Line {
    /// Its place in the file, from 1.
    pub number: usize,
    /// How many of its numbers are still ahead.
    pub length: usize,
    /// Boxed and optional, since a file may have a line for every cell.
    notes: Option<Box<Notes>>,
}

#[derive(Default)]
struct Notes {
    quote: String,
    odd: Option<String>,
    label: Option<String>,
    heading: Option<Heading>,
    /// Whether some of its numbers have been used.
    begun: bool,
}

/// The text between two lines of numbers.
pub struct Heading {
    pub line: usize,
    pub quote: String,
    pub announces_answers: bool,
}

impl Line {
    pub fn is_lone(&self) -> bool {
        self.length == 1 && !self.is_begun()
    }

    pub fn is_begun(&self) -> bool {
        self.notes.as_ref().is_some_and(|notes| notes.begun)
    }

    pub fn heading(&self) -> Option<&Heading> {
        self.notes.as_ref()?.heading.as_ref()
    }

    /// See [`Numbers::odd`].
    pub fn odd(&self) -> Option<&str> {
        self.notes.as_ref()?.odd.as_deref()
    }

    /// See [`Numbers::label`].
    pub fn label(&self) -> Option<&str> {
        self.notes.as_ref()?.label.as_deref()
    }

    pub fn fault(&self, cause: String) -> Error {
        let quote = self.notes.as_ref().filter(|_| self.length > 1 && !self.is_begun());
        Error::new(cause).on_line(self.number).quoting(quote.map_or("", |notes| &notes.quote))
    }
}

pub struct Queue<R> {
    buffer: Buffer<R>,
    values: VecDeque<u32>,
    lines: VecDeque<Line>,
    /// Waiting for the next line of numbers.
    heading: Option<Heading>,
    /// What stopped the reading. Until it is taken, it passes for the end of the file.
    failure: Option<Error>,
    /// Whether each line starts with its own number.
    numbered: bool,
}

impl<R: Read> Queue<R> {
    pub fn new(input: R) -> Queue<R> {
        let buffer = Buffer::new(input);
        Queue {
            buffer,
            values: VecDeque::new(),
            lines: VecDeque::new(),
            heading: None,
            failure: None,
            numbered: false,
        }
    }

    pub fn value(&mut self, index: usize) -> Option<u32> {
        while index >= self.values.len() && self.read_on() {}
        self.values.get(index).copied()
    }

    pub fn line(&mut self, index: usize) -> Option<&Line> {
        while index >= self.lines.len() && self.read_on() {}
        self.lines.get(index)
    }

    /// The index of the line that a value is on, and how many come before it there. The value
    /// need not have been read if it is the next to be.
    pub fn locate(&self, mut value: usize) -> (usize, usize) {
        for (index, line) in self.lines.iter().enumerate() {
            if value < line.length {
                return (index, value);
            }
            value -= line.length;
        }
        (self.lines.len(), value)
    }

    /// Text that no number has followed so far.
    pub fn last_text(&self) -> Option<&Heading> {
        self.heading.as_ref()
    }

    pub fn failure(&self) -> Option<Error> {
        self.failure.clone()
    }

    /// Whether all that has been read has been used, so that the next read may have to wait.
    pub fn is_drained(&self) -> bool {
        self.values.is_empty() && self.buffer.unused().trim_ascii_start().is_empty()
    }

    pub fn consume(&mut self, count: usize) {
        let (whole_lines, part) = self.locate(count);
        self.values.drain(..count);
        self.lines.drain(..whole_lines);
        if let Some(line) = self.lines.front_mut().filter(|_| part > 0) {
            line.length -= part;
            let notes = line.notes.get_or_insert_default();
            (notes.begun, notes.heading) = (true, None);
        }
    }

    /// If the lines ahead are numbered, as in a listing, drops those numbers for good and says so.
    pub fn drop_line_numbers(&mut self) -> bool {
        const SAMPLE: usize = 4;
        self.line(SAMPLE - 1);
        let mut start = 0;
        let sample = self.lines.iter().take(SAMPLE).map(|line| {
            start += line.length;
            line.number.wrapping_sub(self.values[start - line.length] as usize)
        });
        let offsets: Vec<usize> = sample.collect();
        let has_data = self.lines.iter().take(SAMPLE).any(|line| line.length > 2);
        if self.numbered || !has_data || offsets != [offsets[0]; SAMPLE] {
            return false;
        }
        self.numbered = true;
        let mut values = std::mem::take(&mut self.values).into_iter();
        self.lines.retain_mut(|line| {
            self.values.extend(values.by_ref().take(line.length).skip(1));
            line.length -= 1;
            line.length > 0
        });
        true
    }

    /// Reads a board the fast way, if its side is the value at `index` and nothing later has been
    /// read. The values up to the side are left to be consumed.
    pub fn scan_board(&mut self, index: usize) -> Result<Option<Board>, Error> {
        let side = self.value(index).map_or(0, |side| side as usize);
        let is_next = self.values.len() == index + 1 && self.lines.len() == index + 1;
        if !is_next || self.numbered || !super::SIDES.contains(&side) {
            return Ok(None);
        }
        Ok(scan::board(&mut self.buffer, side)?)
    }

    /// Reads on to a line of numbers, and says whether there was one.
    fn read_on(&mut self) -> bool {
        let before = self.lines.len();
        let mut passed = 0;
        while self.lines.len() == before && self.failure.is_none() {
            match self.buffer.next_line() {
                Ok(None) => break,
                Ok(Some((number, _))) if passed > MOST_TEXT => {
                    let cause = format!("no number has come in {} MiB, the limit", MOST_TEXT >> 20);
                    self.failure = Some(Error::new(cause).on_line(number));
                }
                Ok(Some((number, bytes))) => {
                    passed += bytes.len() + 1;
                    // A list of lists is rows, whether or not it has line breaks.
                    let text = encoding::decode(bytes).replace("],", "]\n");
                    text.split(text::is_line_end).for_each(|text| self.push(number, text));
                }
                Err(error) => self.failure = Some(error),
            }
        }
        self.lines.len() > before
    }

    fn push(&mut self, number: usize, text: &str) {
        // More than any message shows, so that it can mark the cut.
        let quote = || text.trim().chars().take(80).collect::<String>();
        match words::read(text) {
            Content::Blank => {}
            Content::Text => {
                // A rule or a code fence under a heading does not replace it.
                let above = self.heading.as_ref().is_some_and(|above| above.announces_answers);
                let is_decoration = text.contains("```") || !text.contains(char::is_alphabetic);
                let announces_answers = words::announces_answers(text) || above && is_decoration;
                self.heading = Some(Heading { line: number, quote: quote(), announces_answers });
            }
            Content::Numbers(numbers) if self.numbered && numbers.values.len() == 1 => {}
            Content::Numbers(Numbers { mut values, odd, label, answers_follow }) => {
                values.drain(..usize::from(self.numbered));
                let next = answers_follow.then(|| Heading {
                    line: number,
                    quote: quote(),
                    announces_answers: true,
                });
                let heading = std::mem::replace(&mut self.heading, next);
                let notable = values.len() > 1 || odd.is_some() || heading.is_some();
                let notes =
                    notable.then(|| Notes { quote: quote(), odd, label, heading, begun: false });
                self.lines.push_back(Line {
                    number,
                    length: values.len(),
                    notes: notes.map(Box::new),
                });
                self.values.extend(values);
            }
        }
    }
}
