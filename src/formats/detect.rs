//! Telling by its content which format an input is in.

use std::io::{self, Read};

use super::{code, encoding, judge, level, pack};

#[derive(Clone, Copy, PartialEq)]
pub enum Format {
    /// A level or a pack.
    Level,
    Code,
    Judge,
}

const LONGEST_HEAD: usize = 1 << 18;

/// Reads into `head` until its lines show the format.
pub fn sniff(input: &mut impl Read, head: &mut Vec<u8>) -> io::Result<Format> {
    let mut looked_at = 0;
    loop {
        let has_ended = encoding::read_more(input, head)? == 0;
        let is_all = has_ended || head.len() > LONGEST_HEAD;
        let whole_lines = head.iter().rposition(|byte| matches!(byte, b'\n' | b'\r')).unwrap_or(0);
        let end = if has_ended || is_all && whole_lines == 0 { head.len() } else { whole_lines };
        if (is_all || std::mem::replace(&mut looked_at, end) < end)
            && let Some(format) = format_of(&String::from_utf8_lossy(&head[..end]), is_all)
        {
            return Ok(format);
        }
    }
}

/// Sure signs come before likenesses: a code that adds up, then a line that only one format has.
/// With neither, it is a judge file, whose reader can say what is wrong with anything.
fn format_of(head: &str, is_all: bool) -> Option<Format> {
    let has_code =
        head.split(['\n', '\r']).take_while(|line| format_of_line(line).is_none()).any(|line| {
            let is_keyed = level::has_key(line) || pack::has_key(line);
            !line.trim_start().starts_with('#') && !is_keyed && code::is_in(line)
        });
    match format_by_lines(head) {
        _ if has_code && code::read(head).is_ok() => Some(Format::Code),
        None if is_all
            && (level::resembles(head)
                || head.len() > LONGEST_HEAD && head.lines().any(pack::has_key)) =>
        {
            Some(Format::Level)
        }
        None if is_all => Some(if has_code { Format::Code } else { Format::Judge }),
        by_line => by_line,
    }
}

pub fn format_by_lines(text: &str) -> Option<Format> {
    text.split(['\n', '\r']).find_map(format_of_line)
}

fn format_of_line(line: &str) -> Option<Format> {
    let is_level = level::identifies_file(line) || pack::identifies_file(line);
    is_level
        .then_some(Format::Level)
        .or_else(|| judge::identifies_file(line).then_some(Format::Judge))
}
