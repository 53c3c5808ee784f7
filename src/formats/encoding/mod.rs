//! From bytes to text, whichever way an editor or a shell saved them.
//!
//! Wide encodings show in a file's first bytes and are turned into UTF-8 as they stream. The
//! others agree on ASCII, so they pass untouched and are told apart only where it matters.

mod glyphs;
mod saved_text;
#[cfg(test)]
mod tests;
mod wide;

use std::borrow::Cow;
use std::io::{self, Cursor, Read};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, GB18030, GBK, UTF_8};

pub use self::saved_text::SavedText;
use self::wide::Width;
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
        Some(width) => width.as_utf8(whole),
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
    decode_as(bytes, || guess(bytes))
}

/// `bytes` as UTF-8, or failing that in the `older` encoding.
pub fn decode_as(bytes: &[u8], older: impl FnOnce() -> &'static Encoding) -> Cow<'_, str> {
    match str::from_utf8(bytes) {
        // This is what becomes of a byte that a shell has appended to UTF-16.
        Ok(text) => text.trim_end_matches(char::REPLACEMENT_CHARACTER).into(),
        Err(_) => older().decode_without_bom_handling(bytes).0,
    }
}

/// UTF-8 if `bytes` can be, or else the likeliest of the older encodings.
pub fn guess(bytes: &[u8]) -> &'static Encoding {
    // The detector is slow, and this much tells it all that it needs.
    const SAMPLE: usize = 4096;
    let Err(fault) = str::from_utf8(bytes) else { return UTF_8 };
    let sample = &bytes[..bytes.len().min(fault.valid_up_to() + SAMPLE)];
    if let Some(encoding) = glyphs::encoding_of(sample) {
        return encoding;
    }
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(sample, false);
    match detector.guess(None, Utf8Detection::Deny) {
        // They read alike, but only this one can write back all that it reads.
        encoding if encoding == GBK => GB18030,
        encoding => encoding,
    }
}

fn is_binary(head: &[u8]) -> bool {
    // Some tools pad the end of a text file with zeros.
    let Some(last) = head.iter().rposition(|&byte| byte != 0) else { return !head.is_empty() };
    let text = &head[..=last];
    let controls = text.iter().filter(|byte| matches!(byte, 1..=6 | 14..=25 | 28..=31)).count();
    (controls > 1 && controls * 50 > text.len()) || text.windows(4).any(|run| run == [0; 4])
}
