//! Packs: levels in one file, under a title. Each is read by itself, so that a fault in one, even
//! in its TOML, costs no other.

#[cfg(test)]
mod tests;

use super::code::{Code, Shared};
use super::level::table::{self, Entry, Table};
use super::level::{self, PACK_FORMAT as FORMAT, PACK_KEYS as KEYS, mend};
use super::{Error, check_length, text};
use crate::rules::Level;

pub const MOST_LEVELS: usize = 10_000;

/// A pack file, or a file of several share codes.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct PackFile {
    /// Empty if it has none.
    pub title: String,
    pub about: String,
    /// At least one.
    pub levels: Vec<PackedLevel>,
    /// The levels of a pack file that can't be read, by their numbers from 1.
    pub left_out: Vec<(usize, Error)>,
}

impl PackFile {
    pub fn is_of_codes(&self) -> bool {
        matches!(self.levels[..], [PackedLevel::Code(_), ..])
    }
}

/// A level in about as much memory as it took in its file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum PackedLevel {
    Level(Box<Level>),
    Code(Code),
}

impl PackedLevel {
    pub fn unpack(&self) -> Shared {
        match self {
            PackedLevel::Level(level) => (Level::clone(level), None),
            PackedLevel::Code(code) => code.unpack(),
        }
    }

    pub fn cells(&self) -> usize {
        match self {
            PackedLevel::Level(level) => level.board.codes().len(),
            PackedLevel::Code(code) => code.cells(),
        }
    }
}

/// A pack file that is being written, and that refuses to grow past what can be read.
#[derive(Default)]
pub struct Writer {
    levels: String,
    count: usize,
}

impl Writer {
    pub fn add(&mut self, level: &Level) -> Result<(), Error> {
        self.levels += "\n[[level]]\n";
        self.levels += &level::write_keys(level, "level.");
        self.count += 1;
        check_count(self.count)?;
        check_size(&self.levels)
    }

    pub fn count(&self) -> usize {
        self.count
    }

    pub fn finish(self, title: &str, about: &str) -> Result<String, Error> {
        let texts =
            [("title", title), ("about", about)].into_iter().filter(|(_, text)| !text.is_empty());
        let mut file = format!("format = {FORMAT}\n");
        file.extend(texts.map(|(key, text)| level::write_text(key, text)));
        file += &self.levels;
        check_size(&file).map(|()| file)
    }
}

fn check_size(file: &str) -> Result<(), Error> {
    if file.len() > level::MAX_BYTES { Err(level::too_large()) } else { Ok(()) }
}

fn check_count(levels: usize) -> Result<(), Error> {
    if levels > MOST_LEVELS {
        return Err(Error::new(format_args!("has more than the limit of {MOST_LEVELS} levels")));
    }
    Ok(())
}

/// Whether `line` marks its file as a pack.
pub(super) fn identifies_file(line: &str) -> bool {
    starts_level(line)
        || mend::key_of(line).as_deref() == Some("format") && bare(line).ends_with("=3")
}

/// Whether `line` sets a key that only a pack has.
pub(super) fn has_key(line: &str) -> bool {
    mend::key_of(line).as_deref() == Some("title")
}

/// A line without its comment, its spaces, its quotation marks and any marks of a quoted mail.
fn bare(line: &str) -> String {
    let code = text::fold(line).take_while(|&c| c != '#').filter(|&c| !" \"'>".contains(c));
    code.take(40).collect::<String>().to_ascii_lowercase()
}

fn starts_level(line: &str) -> bool {
    ["[[level]]", "[[levels]]", "[level]"].contains(&bare(line).as_str())
}

pub(super) fn parse(text: &str) -> Result<PackFile, Error> {
    let text = level::with_plain_lines(text);
    // What stands above the levels, and then each as a level file would have it.
    let (mut head, mut parts) = (String::new(), Vec::new());
    for (line, number) in text.lines().zip(1..) {
        let is_start = starts_level(line);
        if is_start {
            parts.push((number, String::new()));
            check_count(parts.len())?;
        }
        let part = parts.last_mut().map_or(&mut head, |(_, part)| part);
        match bare(line).strip_prefix('[').and_then(|rest| rest.split_once('.')) {
            Some(("level" | "levels", table)) => {
                part.extend([if line.starts_with('>') { ">[" } else { "[" }, table])
            }
            _ if is_start => {}
            _ => *part += line,
        }
        part.push('\n');
    }
    let (mut pack, mut levels) =
        table::parse(&head, |head| Ok((read_head(head)?, read_inline(head)?)))?;
    levels.extend(parts.iter().map(|(first_line, part)| {
        let level =
            level::parse(part).and_then(|level| level::check_texts(&level, part).map(|()| level));
        level.map_err(|error| error.in_part_from(*first_line))
    }));
    for (level, number) in levels.into_iter().zip(1..) {
        match level {
            Ok(mut level) => {
                level.name_if_unnamed(&format!("Level {number}"));
                pack.levels.push(PackedLevel::Level(Box::new(level)));
            }
            Err(error) => pack.left_out.push((number, error)),
        }
    }
    match (&pack.levels[..], pack.left_out.first()) {
        ([], None) => Err(Error::new("format 3 is a pack, and this one has no `[[level]]`")),
        ([], Some((_, error))) => {
            Err(Error::new(format_args!("none of its levels can be read: level 1: {error}")))
        }
        _ => Ok(pack),
    }
}

fn read_head(head: &Table) -> Result<PackFile, Error> {
    if let Some(entry) = head.get("format") {
        match entry.count()? {
            FORMAT => {}
            older @ ..FORMAT => {
                return Err(
                    entry.fault(format!("a pack needs `format = 3`, and the file says {older}"))
                );
            }
            newer => return Err(entry.fault(format!("format {newer} needs a newer riser"))),
        }
    }
    head.allow_only(&KEYS)?;
    let text = |key, most| {
        let Some(entry) = head.get(key) else { return Ok(String::new()) };
        let text = text::clean(entry.text()?);
        check_length(&format!("`{key}`"), &text, most).map_err(|error| entry.fault(error))?;
        Ok::<_, Error>(text.trim().to_owned())
    };
    let (title, about) = (text("title", text::LONGEST_NAME)?, text("about", text::LONGEST_TEXT)?);
    Ok(PackFile { title, about, ..PackFile::default() })
}

/// The levels of `level = [{…}, {…}]`, which is how some TOML libraries write short ones.
fn read_inline(head: &Table) -> Result<Vec<Result<Level, Error>>, Error> {
    let items = head.get("level").map_or(Ok(Vec::new()), Entry::items)?;
    check_count(items.len())?;
    let read = |item: &Entry| {
        let level = level::from_table(&item.table()?)?;
        level::check_texts(&level, "").map_err(|error| item.fault(error.on_no_line()))?;
        Ok(level)
    };
    Ok(items.iter().map(read).collect())
}
