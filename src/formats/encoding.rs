//! From bytes to text: UTF-8, and UTF-16 with its byte order mark.
//!
//! No other encoding is guessed at. What such a file has in ASCII is read, and the rest becomes
//! [`UNREADABLE`].

use std::io::{self, Cursor, Read};

use encoding_rs_io::DecodeReaderBytesBuilder;

use super::Error;
use super::text::{NOT_UTF_8, UNREADABLE};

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

/// `input` without a byte order mark, and as UTF-8 if it was UTF-16, unless it is not text.
pub fn decoded(input: impl Read) -> Result<impl Read, Error> {
    let mut input =
        DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(input);
    let mut head = Vec::new();
    input.by_ref().take(8).read_to_end(&mut head)?;
    if let Some((_, kind)) = SIGNATURES.iter().find(|(start, _)| head.starts_with(start)) {
        return Err(Error::new(format_args!("is {kind}, not a plain text file")));
    }
    read_more(&mut input, &mut head)?;
    if is_binary(&head) {
        return Err(Error::new("is a binary file, not text"));
    }
    Ok(Cursor::new(head).chain(input))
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

fn is_binary(head: &[u8]) -> bool {
    // Some tools pad the end of a text file with zeros.
    let Some(last) = head.iter().rposition(|&byte| byte != 0) else { return !head.is_empty() };
    let text = &head[..=last];
    let controls = text.iter().filter(|byte| matches!(byte, 1..=6 | 14..=25 | 28..=31)).count();
    (controls > 1 && controls * 50 > text.len()) || text.windows(8).any(|run| run == [0; 8])
}

/// A person's file as text with plain line ends, and how to save other text in the same way.
pub struct SavedText {
    pub text: String,
    /// Whether some of it could not be read.
    pub is_damaged: bool,
    mark: &'static [u8],
    line_end: &'static str,
}

const UTF_8: &[u8] = b"\xef\xbb\xbf";
const UTF_16LE: &[u8] = b"\xff\xfe";
const UTF_16BE: &[u8] = b"\xfe\xff";

impl SavedText {
    pub fn read(bytes: &[u8]) -> Result<SavedText, Error> {
        let mut utf8 = Vec::new();
        decoded(bytes)?.read_to_end(&mut utf8)?;
        let text = String::from_utf8_lossy(&utf8);
        let line_end = match ["\r\n", "\n", "\r"].map(|end| text.matches(end).count()) {
            [both, feeds, _] if both > 0 && both == feeds => "\r\n",
            [_, 0, returns] if returns > 0 => "\r",
            // Mixed ends are left in the text.
            _ => "\n",
        };
        let mark = [UTF_8, UTF_16LE, UTF_16BE].into_iter().find(|mark| bytes.starts_with(mark));
        Ok(SavedText {
            is_damaged: text.as_bytes() != utf8,
            text: text.replace(line_end, "\n"),
            mark: mark.unwrap_or_default(),
            line_end,
        })
    }

    pub fn encode(&self, text: &str) -> Vec<u8> {
        let text = text.replace('\n', self.line_end);
        let body = match self.mark {
            UTF_16LE => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            UTF_16BE => text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            _ => text.into_bytes(),
        };
        [self.mark, &body].concat()
    }

    /// Refuses `new` contents that carry this file's unreadable text, which would lose it.
    pub fn check_replacement(&self, new: &[u8]) -> io::Result<()> {
        match self.is_damaged && String::from_utf8_lossy(new).contains(UNREADABLE) {
            true => Err(io::Error::other(NOT_UTF_8)),
            false => Ok(()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn marked_text_is_read_and_saved_as_it_was() {
        // Long enough for a pair of surrogates to lie across two reads.
        let text = "name = \"水 🔧\"\n".repeat(3000);
        let file = format!("\u{feff}{}", text.replace('\n', "\r\n"));
        let forms: [Vec<u8>; 3] = [
            file.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            file.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            file.into_bytes(),
        ];
        for bytes in forms {
            let saved = SavedText::read(&bytes).unwrap();
            assert!(saved.text == text && saved.encode(&text) == bytes, "{:?}", &bytes[..8]);
        }
    }

    #[test]
    fn another_encoding_is_not_guessed_at_or_written_back() {
        let saved = SavedText::read(b"name = \"Gr\xf6\xdfe\"\n").unwrap();
        assert_eq!(saved.text, "name = \"Gr\u{fffd}\u{fffd}e\"\n");
        assert!(saved.check_replacement(&saved.encode(&saved.text)).is_err());
        assert!(saved.check_replacement("name = \"Größe\"\n".as_bytes()).is_ok());
    }
}
