//! What commands say on standard error.

use std::io::{self, Write};

use clap::error::ContextValue;

use crate::formats::text;

pub fn note(note: &str) {
    // A note that cannot be shown is no reason to stop.
    let _ = writeln!(io::stderr(), "riser: {note}");
}

pub fn note_losses(holder: &str, lost: &[&str]) {
    note(&format!("left out, as {holder} can't hold it: {}", lost.join(", ")));
}

pub fn warn(warnings: &[String]) {
    for warning in warnings {
        note(&format!("warning: {warning}"));
    }
}

pub fn exit_with_usage(message: &str) -> ! {
    super::command_line().error(clap::error::ErrorKind::ArgumentConflict, message).exit()
}

/// clap quotes arguments as they came, and a file's name can hold control codes.
pub fn exit_with(mut error: clap::Error) -> ! {
    let quoted = error.context().filter_map(|(kind, value)| match value {
        ContextValue::String(typed) => Some((kind, typed.clone())),
        _ => None,
    });
    for (kind, typed) in quoted.collect::<Vec<_>>() {
        if text::escape(&typed) != typed {
            error.insert(kind, ContextValue::String(text::escape(&typed)));
            // A tip would quote it again.
            error.remove(clap::error::ContextKind::Suggested);
        }
    }
    error.exit()
}
