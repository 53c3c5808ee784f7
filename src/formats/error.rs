//! What is wrong with an input, and where.

use std::{fmt, io};

use super::text;

/// A fault in a file or a share code. It is shown as one line that is safe to print.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error(Box<Fault>);

#[derive(Clone, Debug, PartialEq, Eq)]
struct Fault {
    line: Option<usize>,
    cause: String,
    quote: Option<String>,
    /// Text that could not be read may be the cause.
    is_in_unreadable_text: bool,
}

impl Error {
    pub(super) fn new(cause: impl fmt::Display) -> Error {
        let cause = text::escape(&cause.to_string());
        Error(Box::new(Fault { line: None, cause, quote: None, is_in_unreadable_text: false }))
    }

    /// Places the fault on a line, counted from 1.
    pub(super) fn on_line(mut self, line: usize) -> Error {
        self.0.line = Some(line);
        self
    }

    /// Moves a fault from a part of a file to the whole, in which that part starts on `first_line`.
    pub(super) fn in_part_from(self, first_line: usize) -> Error {
        let line = first_line + self.0.line.map_or(0, |line| line - 1);
        self.on_line(line)
    }

    pub(super) fn on_no_line(mut self) -> Error {
        self.0.line = None;
        self
    }

    pub(super) fn in_unreadable_text(mut self, is_unreadable: bool) -> Error {
        self.0.is_in_unreadable_text |= is_unreadable;
        self
    }

    /// Shows the text that the fault is in.
    pub(super) fn quoting(mut self, text: &str) -> Error {
        self.0.quote = Some(text::excerpt(text)).filter(|quote| !quote.is_empty());
        self.in_unreadable_text(text.contains(text::UNREADABLE))
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(line) = self.0.line {
            write!(f, "line {line}: ")?;
        }
        f.write_str(&self.0.cause)?;
        self.0.quote.iter().try_for_each(|quote| write!(f, ", in `{quote}`"))?;
        if self.0.is_in_unreadable_text {
            write!(f, ": {}", text::NOT_UTF_8)?;
        }
        Ok(())
    }
}

impl std::error::Error for Error {}

impl From<io::Error> for Error {
    fn from(error: io::Error) -> Error {
        match error.kind() {
            io::ErrorKind::NotFound => Error::new("no such file"),
            io::ErrorKind::IsADirectory => Error::new("is a directory, not a file"),
            io::ErrorKind::PermissionDenied => Error::new("permission denied"),
            _ => Error::new(format_args!("cannot be read: {error}")),
        }
    }
}

/// Refuses `text`, which the message calls `what`, if it has more than `most` characters.
pub fn check_length(what: &str, text: &str, most: usize) -> Result<(), Error> {
    match text.chars().count() {
        length if length > most => {
            Err(Error::new(format_args!("{what} has {length} characters, and the limit is {most}")))
        }
        _ => Ok(()),
    }
}
