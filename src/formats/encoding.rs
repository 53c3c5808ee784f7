//! From bytes to text, whichever way an editor or a shell saved them.
//!
//! Wide encodings show in a file's first bytes and are turned into UTF-8 as they stream. The
//! others agree on ASCII, so they pass untouched and are told apart only where it matters.

use std::borrow::Cow;
use std::io::{self, BufReader, Cursor, Read};

use encoding_rs::{Encoding, GB18030, UTF_8, WINDOWS_1252};

use super::Error;

/// Files that are mistaken for text, by how they start.
const SIGNATURES: [(&[u8], &str); 9] = [
    (b"PK\x03\x04", "a zip archive or an Office document"),
    (b"\xd0\xcf\x11\xe0", "an Office document"),
    (b"{\\rtf", "a rich text document"),
    (b"%PDF-", "a PDF document"),
    (b"\x1f\x8b", "a gzip archive"),
    (b"Rar!\x1a", "a RAR archive"),
    (b"7z\xbc\xaf", "a 7-Zip archive"),
    (b"\x89PNG", "a picture"),
    (b"\xff\xd8\xff", "a picture"),
];

/// `input` in an encoding that agrees with ASCII, unless it is not text.
pub fn ascii_compatible<'a>(mut input: impl Read + 'a) -> Result<Box<dyn Read + 'a>, Error> {
    // Enough to get past a heading, and no more is waited for on a slow pipe.
    const ENOUGH: usize = 32;
    let mut head = Vec::new();
    while head.len() < ENOUGH && read_more(&mut input, &mut head)? > 0 {}

    if let Some((_, kind)) = SIGNATURES.iter().find(|(start, _)| head.starts_with(start)) {
        return Err(Error::new(format_args!("is {kind}, not a plain text file")));
    }
    let width = Width::of(&head);
    if width.is_none() && is_binary(&head) {
        return Err(Error::new("is a binary file, not text"));
    }
    let whole = Cursor::new(head).chain(input);
    Ok(match width {
        Some(width) => Box::new(Wide { input: BufReader::new(whole), width, ready: Vec::new() }),
        None => Box::new(whole),
    })
}

/// Adds to `bytes` what `input` has ready, and says how much that was: 0 at the end.
pub fn read_more(input: &mut impl Read, bytes: &mut Vec<u8>) -> io::Result<usize> {
    let mut chunk = [0; 1 << 14];
    loop {
        match input.read(&mut chunk) {
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            read => return read.inspect(|&count| bytes.extend(&chunk[..count])),
        }
    }
}

/// The text of what [`ascii_compatible`] gave.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    str::from_utf8(bytes)
        .map_or_else(|_| guess(bytes).decode_without_bom_handling(bytes).0, Cow::Borrowed)
}

/// UTF-8 if `bytes` can be, or else the Chinese or the Western Windows encoding.
pub fn guess(bytes: &[u8]) -> &'static Encoding {
    if str::from_utf8(bytes).is_ok() {
        return UTF_8;
    }
    // Much Western text is valid GB18030 by chance, but its high bytes seldom come in pairs, and
    // when they do they are no-break spaces.
    let high = |byte: &u8| *byte > 0xa0;
    let paired: usize = bytes.split(|byte| !high(byte)).map(|run| run.len() / 2 * 2).sum();
    let chinese = paired * 2 > bytes.iter().filter(|byte| high(byte)).count()
        || bytes.windows(3).any(|start| matches!(start, [0x81 | 0x84, b'0'..=b'9', 0x81..=0xfe]));
    let valid = || GB18030.decode_without_bom_handling_and_without_replacement(bytes).is_some();
    if chinese && valid() { GB18030 } else { WINDOWS_1252 }
}

/// A file's text with plain line ends, and how to save other text the way that it was saved.
pub struct SavedText {
    pub text: String,
    width: Option<Width>,
    encoding: &'static Encoding,
    mark: &'static str,
    line_end: &'static str,
}

impl SavedText {
    pub fn read(bytes: &[u8]) -> Result<SavedText, Error> {
        let mut narrowed = Vec::new();
        ascii_compatible(bytes)?.read_to_end(&mut narrowed)?;
        let (width, text) = (Width::of(&bytes[..bytes.len().min(1 << 14)]), decode(&narrowed));
        let mark = if text.starts_with('\u{feff}') { "\u{feff}" } else { "" };
        let line_end = match ["\r\n", "\n", "\r"].map(|end| text.matches(end).count()) {
            [both, feeds, _] if both > 0 && both == feeds => "\r\n",
            [_, 0, returns] if returns > 0 => "\r",
            // Mixed ends are left in the text.
            _ => "\n",
        };
        let text = text[mark.len()..].replace(line_end, "\n");
        Ok(SavedText { text, width, encoding: guess(&narrowed), mark, line_end })
    }

    /// In UTF-8 if the file's own encoding can't hold `text`.
    pub fn encode(&self, text: &str) -> Vec<u8> {
        let text = self.mark.to_owned() + &text.replace('\n', self.line_end);
        match (self.width, self.encoding.encode(&text)) {
            (Some(width), _) => width.encode(&text),
            (None, (bytes, _, false)) if decode(&bytes) == text => bytes.into_owned(),
            (None, _) => text.as_bytes().to_vec(),
        }
    }
}

fn is_binary(head: &[u8]) -> bool {
    // Some tools pad the end of a text file with zeros.
    let Some(last) = head.iter().rposition(|&byte| byte != 0) else { return !head.is_empty() };
    let text = &head[..=last];
    let controls = text.iter().filter(|byte| matches!(byte, 1..=6 | 14..=25 | 28..=31)).count();
    (controls > 1 && controls * 50 > text.len()) || text.windows(4).any(|run| run == [0; 4])
}

/// The shape of a code unit of UTF-16 or UTF-32.
#[derive(Clone, Copy)]
struct Width {
    bytes: usize,
    big_endian: bool,
}

impl Width {
    /// The shape that starts `head` with a byte order mark, or else makes much of it ASCII.
    fn of(head: &[u8]) -> Option<Width> {
        let shapes = [(2, false), (2, true), (4, false), (4, true)]
            .map(|(bytes, big_endian)| Width { bytes, big_endian });
        let units =
            |width: Width| head.chunks_exact(width.bytes).map(move |unit| width.value(unit));
        let ascii_bytes = |width: &Width| {
            width.bytes * units(*width).filter(|unit| matches!(unit, 9..=13 | 32..=126)).count()
        };
        let marked = shapes.into_iter().rfind(|&width| units(width).next() == Some(0xfeff));
        marked.or_else(|| {
            let narrow = head.iter().take_while(|&&byte| byte != 0).filter(|&&byte| byte == b'\n');
            // Two lines without a zero are narrow, whatever a shell has appended to them.
            let best = shapes.into_iter().max_by_key(ascii_bytes).filter(|_| narrow.count() < 2);
            best.filter(|width| ascii_bytes(width) * 3 > head.len())
        })
    }

    fn encode(self, text: &str) -> Vec<u8> {
        let units: Vec<u32> = match self.bytes {
            2 => text.encode_utf16().map(u32::from).collect(),
            _ => text.chars().map(u32::from).collect(),
        };
        let place = |byte| if self.big_endian { self.bytes - 1 - byte } else { byte };
        let bytes = |unit: u32| (0..self.bytes).map(move |byte| unit.to_le_bytes()[place(byte)]);
        units.into_iter().flat_map(bytes).collect()
    }

    fn value(self, unit: &[u8]) -> u32 {
        let append = |value: u32, &byte: &u8| value << 8 | u32::from(byte);
        if self.big_endian { unit.iter().fold(0, append) } else { unit.iter().rfold(0, append) }
    }
}

/// UTF-16 or UTF-32, read as UTF-8.
struct Wide<R> {
    input: BufReader<R>,
    width: Width,
    ready: Vec<u8>,
}

impl<R: Read> Wide<R> {
    fn next_unit(&mut self) -> io::Result<Option<u32>> {
        let unit = &mut [0; 4][..self.width.bytes];
        match self.input.read_exact(unit) {
            Err(error) if error.kind() == io::ErrorKind::UnexpectedEof => Ok(None),
            read => read.map(|()| Some(self.width.value(unit))),
        }
    }

    fn next_char(&mut self) -> io::Result<Option<char>> {
        let Some(unit) = self.next_unit()? else { return Ok(None) };
        let c = if (0xd800..0xdc00).contains(&unit) {
            let pair = [unit, self.next_unit()?.unwrap_or(0)].map(|half| half as u16);
            char::decode_utf16(pair).next().and_then(Result::ok)
        } else {
            char::from_u32(unit)
        };
        Ok(Some(c.unwrap_or(char::REPLACEMENT_CHARACTER)))
    }
}

impl<R: Read> Read for Wide<R> {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        while self.ready.is_empty()
            || self.input.buffer().len() >= 8 && self.ready.len() < out.len()
        {
            let Some(c) = self.next_char()? else { break };
            self.ready.extend(c.encode_utf8(&mut [0; 4]).as_bytes());
        }
        let count = self.ready.as_slice().read(out)?;
        self.ready.drain(..count);
        Ok(count)
    }
}
