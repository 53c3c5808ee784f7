//! Opening what a user names.

use std::fs::File;
use std::io::{self, Cursor, Read};
use std::path::{Path, PathBuf};

use anyhow::Context;

use super::detect::{self, Format, sniff};
use super::pack::{self, PackFile, PackedLevel};
use super::{Error, code, encoding, judge, level, text};
use crate::rules::{Board, Level};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Contents {
    Level {
        level: Box<Level>,
        /// The pipes that came with a share code.
        laid: Option<Board>,
    },
    Pack(PackFile),
    /// The boards of a judge file: at least one.
    Boards(Vec<Board>),
}

/// The levels or boards of a file that can't be read, by their numbers from 1.
pub type LeftOut = Vec<(usize, Error)>;

/// The numbers of those that are not `left_out`.
pub fn numbers(left_out: &[(usize, Error)]) -> impl Iterator<Item = usize> {
    (1..).filter(|number| left_out.binary_search_by_key(number, |&(out, _)| out).is_err())
}

#[derive(Clone, Debug)]
pub struct Loaded {
    /// What to call it, safe to show: a file's name, "standard input" or "share code".
    pub name: String,
    /// The file that it was read from, if it was one.
    pub path: Option<PathBuf>,
    pub contents: Contents,
    pub left_out: LeftOut,
    /// What was odd but did not stop the reading. Each names the file, and is safe to show.
    pub warnings: Vec<String>,
}

impl From<Contents> for Loaded {
    fn from(contents: Contents) -> Loaded {
        let (name, left_out, warnings) = Default::default();
        Loaded { name, path: None, contents, left_out, warnings }
    }
}

/// Reads a level file, a pack, a judge file or a share code. `-` is standard input, and `source`
/// may be a share code itself.
pub fn load(source: &Path) -> anyhow::Result<Loaded> {
    let path =
        std::fs::canonicalize(source).ok().filter(|_| source != Path::new("-") && source.is_file());
    Ok(Loaded { path, ..Source::open(source)?.load()? })
}

/// As [`load`], for what a file would hold.
pub fn load_pasted(text: &str) -> anyhow::Result<Loaded> {
    match code::is_in(text) {
        true => Source::of_codes(text)?.load(),
        false => Source::new("pasted text", "what you pasted", Cursor::new(text.to_owned()), None)?
            .load(),
    }
}

/// Whether pasted `text` is meant as something to play, even if it has a fault.
pub fn is_playable(text: &str) -> bool {
    code::is_in(text) || detect::format_by_lines(text).is_some()
}

/// An input whose boards are read one at a time, so that its length does not matter.
pub struct Source {
    name: String,
    /// How messages name it: by its whole path.
    label: String,
    pub stream: Stream,
    warnings: Vec<String>,
}

pub enum Stream {
    Level { level: Box<Level>, laid: Option<Board> },
    Pack(PackFile),
    Boards(Box<judge::Reader<'static>>),
}

impl Source {
    pub fn open(path: &Path) -> anyhow::Result<Source> {
        let argument = path.to_string_lossy();
        if path == Path::new("-") {
            return Source::new("standard input", "standard input", io::stdin(), None);
        }
        let error = match File::open(path) {
            Ok(file) => {
                let name = path.file_name().map_or(argument.clone(), |name| name.to_string_lossy());
                let size = file.metadata().ok().map(|metadata| metadata.len());
                return Source::new(&name, &argument, file, size);
            }
            Err(error) => Error::from(error),
        };
        if code::is_in(&argument)
            && !argument.contains('/')
            && path.extension().is_none_or(|end| end.is_empty())
        {
            return Source::of_codes(&argument);
        }
        Err(error).context(text::escape(&argument))
    }

    fn of_codes(text: &str) -> anyhow::Result<Source> {
        let (name, mut warnings) = ("share code".to_owned(), Vec::new());
        let stream = codes(text, &mut warnings).context("share code")?;
        Ok(Source { label: name.clone(), name, stream, warnings })
    }

    pub(super) fn new(
        name: &str,
        label: &str,
        input: impl Read + 'static,
        size: Option<u64>,
    ) -> anyhow::Result<Source> {
        let (name, label) = (text::clean(name), text::escape(label));
        let mut warnings = Vec::new();
        let mut stream =
            identify(Box::new(input), size, &mut warnings).with_context(|| label.clone())?;
        if let Stream::Level { level, .. } = &mut stream {
            level.name_if_unnamed(name.trim_end_matches(".toml"));
        }
        Ok(Source { name, label, stream, warnings })
    }

    /// How messages name the input.
    pub fn label(&self) -> &str {
        &self.label
    }

    /// What was odd about it, once its last board has been read.
    pub fn warnings(&self) -> Vec<String> {
        let mut warnings = self.warnings.clone();
        if let Stream::Boards(reader) = &self.stream {
            warnings.extend(reader.warnings());
        }
        warnings.iter().map(|warning| format!("{}: {warning}", self.label)).collect()
    }

    pub(super) fn load(mut self) -> anyhow::Result<Loaded> {
        let (mut boards, mut bad_boards) = (Vec::new(), LeftOut::new());
        if let Stream::Boards(reader) = &mut self.stream {
            for (read, number) in
                reader.read_each().context(self.label.clone())?.into_iter().zip(1..)
            {
                match read {
                    Ok(board) => boards.push(board),
                    Err(fault) => bad_boards.push((number, fault)),
                }
            }
        }
        self.warnings.extend(left_out("board", &bad_boards));
        let warnings = self.warnings();
        let (contents, left_out) = match self.stream {
            Stream::Level { level, laid } => (Contents::Level { level, laid }, LeftOut::new()),
            Stream::Pack(pack) => {
                let left_out = pack.left_out.clone();
                (Contents::Pack(pack), left_out)
            }
            Stream::Boards(_) => (Contents::Boards(boards), bad_boards),
        };
        Ok(Loaded { name: self.name, path: None, contents, left_out, warnings })
    }
}

fn identify(
    input: Box<dyn Read>,
    size: Option<u64>,
    warnings: &mut Vec<String>,
) -> Result<Stream, Error> {
    let mut input = encoding::decoded(input)?;
    let mut head = Vec::new();
    let format = sniff(&mut input, &mut head)?;
    let whole = Cursor::new(head).chain(input);
    if format == Format::Judge {
        return Ok(Stream::Boards(Box::new(judge::Reader::new(whole))));
    }
    if size.is_some_and(|size| size > level::MAX_BYTES as u64) {
        return Err(level::too_large());
    }
    let bytes = level::read_all(whole)?;
    let text = String::from_utf8_lossy(&bytes);
    if format == Format::Code {
        return codes(&text, warnings);
    }
    let is_damaged = |texts: &[&String]| texts.iter().any(|text| text.contains(text::UNREADABLE));
    let has_damage = |level: &Level| is_damaged(&[&level.name, &level.about, &level.hint]);
    let (has_damage, stream) = if text.split(['\n', '\r']).any(pack::identifies_file) {
        let pack = pack::parse(&text)?;
        warnings.extend(left_out("level", &pack.left_out));
        let in_levels = pack.levels.iter().any(|level| has_damage(&level.unpack().0));
        (in_levels || is_damaged(&[&pack.title, &pack.about]), Stream::Pack(pack))
    } else {
        let level = level::parse(&text)?;
        level::check_texts(&level, &text)?;
        (has_damage(&level), Stream::Level { level: Box::new(level), laid: None })
    };
    warnings.extend(has_damage.then(|| text::NOT_UTF_8.to_owned()));
    Ok(stream)
}

/// A later code that can't be read is only a warning, so that the others can still be played.
fn codes(text: &str, warnings: &mut Vec<String>) -> Result<Stream, Error> {
    let (level, laid) = code::read(text)?;
    let (mut levels, mut faults) = (Vec::new(), Vec::new());
    for (code, number) in code::read_each(text).into_iter().zip(1..) {
        match code {
            Ok(code) => levels.push(PackedLevel::Code(code)),
            Err(error) => faults.push((number, error)),
        }
    }
    warnings.extend(left_out("code", &faults));
    Ok(match levels.len() {
        0 | 1 => Stream::Level { level: Box::new(level), laid },
        _ => Stream::Pack(PackFile { levels, ..PackFile::default() }),
    })
}

/// Warnings of the first few `faults`, each of which has the number of its `noun`.
fn left_out(noun: &str, faults: &[(usize, Error)]) -> Vec<String> {
    const MOST_NAMED: usize = 10;
    let (named, rest) = faults.split_at(faults.len().min(MOST_NAMED));
    let named = named.iter().map(|(number, error)| format!("{noun} {number} is left out: {error}"));
    named.chain((!rest.is_empty()).then(|| format!("and so are {} more", rest.len()))).collect()
}
