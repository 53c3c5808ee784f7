//! Standard output that takes a whole frame in one write, in codes that every terminal knows.

use std::io::{self, Write};

#[derive(Default)]
pub struct FrameWriter {
    pending: Vec<u8>,
}

impl Write for FrameWriter {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.pending.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        let indexed = str::from_utf8(&self.pending).ok().filter(|frame| frame.contains("8;5;"));
        let rewritten = indexed.map(with_basic_colors);
        let mut terminal = io::stdout().lock();
        let written =
            terminal.write_all(rewritten.as_ref().map_or(&self.pending, |frame| frame.as_bytes()));
        self.pending.clear();
        written.and_then(|()| terminal.flush())
    }
}

/// crossterm writes even the first 16 colours as `38;5;N`, which a 16-colour terminal may not know.
pub fn with_basic_colors(frame: &str) -> String {
    let mut pieces = frame.split("\x1b[");
    let mut plain = pieces.next().unwrap_or_default().to_owned();
    for mut piece in pieces {
        plain += "\x1b[";
        while let Some((code, rest)) = basic_color(piece) {
            plain += &code.to_string();
            piece = rest;
            if let Some(next) = piece.strip_prefix(';') {
                plain.push(';');
                piece = next;
            }
        }
        plain += piece;
    }
    plain
}

/// The short code for a basic colour at the start of `parameters`, and what follows it.
fn basic_color(parameters: &str) -> Option<(u8, &str)> {
    let foreground = parameters.strip_prefix("38;5;").map(|rest| (30, rest));
    let (base, rest) = foreground.or_else(|| Some((40, parameters.strip_prefix("48;5;")?)))?;
    let (number, rest) = rest.split_at(rest.find([';', 'm'])?);
    match number.parse::<u8>().ok()? {
        dark @ 0..8 => Some((base + dark, rest)),
        bright @ 8..16 => Some((base + 60 + bright - 8, rest)),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_first_16_colours_are_shortened_and_never_text() {
        let kept = "\x1b[38;5;16;48;5;233m 38;5;1m\x1b[38;2;38;5;1m\x1b[38;5H";
        assert_eq!(with_basic_colors(kept), kept);
        assert_eq!(with_basic_colors("a\x1b[38;5;12;48;5;0mb"), "a\x1b[94;40mb");
    }
}
