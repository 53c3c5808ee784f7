//! What a crash says of its cause, in its exit status and on standard error.

use std::collections::BTreeSet;
use std::process::ExitStatus;

use crate::contest::Mistake;
use crate::formats::text;

const QUOTED_COLUMNS: usize = 200;
/// No more lines than this are quoted whole.
const FEW_LINES: usize = 10;

/// In lower case.
const ERROR_WORDS: [&str; 8] =
    ["error", "exception", "panic", "fatal", "assert", "terminate called", "overflow", "abort"];

/// What the runtimes of C, C++, Java, JavaScript, Python and Rust print. The first that fits holds.
const SIGNS: [(Mistake, &[&str]); 7] = [
    (
        Mistake::StackOverflow,
        &["StackOverflow", "RecursionError", "stack overflow", "stack-overflow", "call stack size"],
    ),
    (Mistake::OutOfMemory, &["MemoryError", "bad_alloc", "memory allocation of", "out of memory"]),
    (
        Mistake::DoesNotStart,
        &[
            "SyntaxError",
            "IndentationError",
            "TabError",
            "compilation failed",
            "could not compile",
            "can't open file",
            "load main class",
            "ModuleNotFoundError",
            "Cannot find module",
        ],
    ),
    (Mistake::OpensFile, &["FileNotFound", "NoSuchFileException", "kind: NotFound"]),
    (
        Mistake::MisreadsInput,
        &[
            "EOFError",
            "invalid literal for int",
            "Scanner.throwFor",
            "NumberFormatException",
            "ParseIntError",
        ],
    ),
    (Mistake::IndexMinusOne, &["Index -1 out", "index -1 out", "is 18446744073709551615"]),
    (
        Mistake::IndexOutOfRange,
        &[
            "IndexError",
            "IndexOutOfBounds",
            "out of bounds",
            "out_of_range",
            "buffer-overflow",
            "stack smashing",
            "subtract with overflow",
        ],
    ),
];

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Crash(pub ExitStatus);

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Fault {
    BadAddress,
    /// Only Windows tells it from a bad address.
    StackOverflow,
    Division,
    BadInstruction,
    Aborted,
    Killed,
}

impl Crash {
    /// `None` if the program chose its exit code.
    #[cfg(unix)]
    pub fn fault(self) -> Option<Fault> {
        use std::os::unix::process::ExitStatusExt;

        use signal_hook::consts::{SIGABRT, SIGBUS, SIGFPE, SIGILL, SIGKILL, SIGSEGV, SIGTRAP};

        // A shell passes on the signal of its child as 128 more.
        match self.0.signal().or(self.0.code().map(|code| code - 128))? {
            SIGSEGV | SIGBUS => Some(Fault::BadAddress),
            SIGFPE => Some(Fault::Division),
            SIGILL | SIGTRAP => Some(Fault::BadInstruction),
            SIGABRT => Some(Fault::Aborted),
            SIGKILL => Some(Fault::Killed),
            _ => None,
        }
    }

    #[cfg(not(unix))]
    pub fn fault(self) -> Option<Fault> {
        match self.0.code()?.cast_unsigned() {
            0xC000_0005 => Some(Fault::BadAddress),
            0xC000_00FD => Some(Fault::StackOverflow),
            0xC000_0094 => Some(Fault::Division),
            0xC000_001D => Some(Fault::BadInstruction),
            0xC000_0409 => Some(Fault::Aborted),
            0xC000_0017 => Some(Fault::Killed),
            _ => None,
        }
    }
}

pub fn mistake_named_in(excerpt: &[String]) -> Option<Mistake> {
    let is_said = |sign: &&str| excerpt.iter().any(|line| line.contains(sign));
    SIGNS.into_iter().find(|(_, signs)| signs.iter().any(is_said)).map(|(mistake, _)| mistake)
}

/// The lines that name an error and those round them. Java names it before its trace, and Python
/// after, and either may follow a long log.
pub fn excerpt(errors: &str) -> Vec<String> {
    let lines: Vec<&str> = errors.lines().filter(|line| !line.trim().is_empty()).collect();
    let is_heading = |&index: &usize| !lines[index].starts_with([' ', '\t']);
    let names_error = |&index: &usize| {
        let line = lines[index].to_ascii_lowercase();
        ERROR_WORDS.iter().any(|word| line.contains(word))
    };
    let headings = || (0..lines.len()).filter(is_heading);
    let named = [headings().find(names_error).or(Some(0)), headings().rfind(names_error)];
    let anchors = named.into_iter().chain([headings().next_back(), lines.len().checked_sub(1)]);
    let near = anchors.flatten().flat_map(|index| index.saturating_sub(2)..index + 5);
    let all = 0..if lines.len() <= FEW_LINES { lines.len() } else { 0 };
    let shown: BTreeSet<usize> = near.chain(all).filter(|&index| index < lines.len()).collect();
    let quoted = shown.iter().flat_map(|&index| {
        let follows_gap = index > 0 && !shown.contains(&(index - 1));
        follows_gap.then(|| "…".to_owned()).into_iter().chain([readable(lines[index])])
    });
    quoted.collect()
}

/// Without its colours and tabs, and with any other control code spelt out.
pub fn readable(line: &str) -> String {
    let mut parts = line.trim_end().split("\x1b[");
    let mut plain = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        match part.trim_start_matches(|c: char| c.is_ascii_digit() || c == ';').strip_prefix('m') {
            Some(after_colour) => plain += after_colour,
            None => plain.extend(["\x1b[", part]),
        }
    }
    let start: String = plain.replace('\t', "    ").chars().take(QUOTED_COLUMNS + 1).collect();
    text::shortened(&text::escape(&start), QUOTED_COLUMNS)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_line_that_names_the_error_is_quoted_wherever_it_stands() {
        let (log, trace) = ("row 1 read\n".repeat(50), "\tat Main.flow(Main.java:9)\n".repeat(40));
        for (errors, named) in [
            (format!("java.lang.StackOverflowError\n{trace}"), "java.lang.StackOverflowError"),
            (format!("{log}Burst: at 3\n{trace}"), "Burst: at 3"),
            (format!("{log}Traceback:\n{trace}KeyError: 7\n"), "KeyError: 7"),
            (format!("{log}\x1b[1;31mERROR\x1b[0m: burst\n{log}"), "ERROR: burst"),
            (format!("it burst\n{log}"), "it burst"),
        ] {
            let lines = excerpt(&errors);
            assert!(lines.iter().any(|line| line == named) && lines.len() < 20, "{lines:#?}");
            assert!(!lines.concat().contains(['\\', '\t', '\x1b']), "{lines:#?}");
        }
    }

    #[test]
    fn each_language_s_words_name_the_mistake() {
        for (line, mistake) in [
            ("RecursionError: maximum recursion depth exceeded", Mistake::StackOverflow),
            ("fatal runtime error: stack overflow, aborting", Mistake::StackOverflow),
            ("java.lang.OutOfMemoryError: Java heap space", Mistake::OutOfMemory),
            ("ArrayIndexOutOfBoundsException: Index -1 out of bounds", Mistake::IndexMinusOne),
            ("IndexError: list index out of range", Mistake::IndexOutOfRange),
            ("Error: Could not find or load main class Main.class", Mistake::DoesNotStart),
        ] {
            assert_eq!(mistake_named_in(&excerpt(line)), Some(mistake), "{line}");
        }
    }
}
