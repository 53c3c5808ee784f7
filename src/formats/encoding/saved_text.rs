//! Changing a person's file, and saving it the way that it was saved.

use std::io::Read;

use encoding_rs::Encoding;

use super::{Width, ascii_compatible, decode, guess};
use crate::formats::Error;

const MARK: &str = "\u{feff}";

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
        // The decoder of UTF-16 has dropped its mark.
        let is_marked = text.starts_with(MARK)
            || width.is_some_and(|width| bytes.starts_with(&width.encode(MARK)));
        let mark = if is_marked { MARK } else { "" };
        let line_end = match ["\r\n", "\n", "\r"].map(|end| text.matches(end).count()) {
            [both, feeds, _] if both > 0 && both == feeds => "\r\n",
            [_, 0, returns] if returns > 0 => "\r",
            // Mixed ends are left in the text.
            _ => "\n",
        };
        let text = text.strip_prefix(MARK).unwrap_or(&text).replace(line_end, "\n");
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
