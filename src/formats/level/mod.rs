//! Level files: TOML with the board drawn in glyphs.

mod bare;
mod grid;
pub(super) mod mend;
pub(super) mod table;
#[cfg(test)]
mod tests;
mod update;

use std::io::Read;

use self::table::{Entry, Table};
pub use self::update::update;
use super::{Error, check_length, encoding, text};
use crate::rules::{Board, Breach, Level, Limits, PipeKind, Stock};
use crate::words::counted;

/// The most bytes in a level file: more than the largest board takes with its start and solution.
pub const MAX_BYTES: usize = 16 << 20;

const KEYS: [&str; 10] =
    ["format", "name", "about", "hint", "board", "start", "par", "solution", "stock", "limits"];
pub(super) const PACK_FORMAT: usize = 3;
pub(super) const PACK_KEYS: [&str; 4] = ["format", "title", "about", "level"];
const FORMAT_2_KEYS: [&str; 3] = ["hint", "start", "limits"];
const LIMIT_KEYS: [&str; 2] = ["changes", "turn_only"];
const STOCK_KEYS: [&str; 3] = ["straight", "elbow", "cross"];

/// Texts may be of any length here, as they may in saves of format 1 to 3.
pub fn read(bytes: &[u8]) -> Result<Level, Error> {
    parse(&String::from_utf8_lossy(&read_all(encoding::decoded(bytes)?)?))
}

/// The inverse of [`Board`]'s `Display`.
pub fn read_board(text: &str) -> Result<Board, Error> {
    grid::read(&text.replace("\r\n", "\n"), "board", |index| index + 1)
}

/// The oldest format that can hold `level`, so that as many risers as possible can read it.
fn format_for(level: &Level) -> usize {
    if level.hint.is_empty() && level.start.is_none() && level.limits.is_free() { 1 } else { 2 }
}

pub fn write(level: &Level) -> String {
    format!("format = {}\n{}", format_for(level), write_keys(level, ""))
}

pub(super) fn write_text(key: &str, text: &str) -> String {
    format!("{key} = \"{}\"\n", text::clean(text).replace('\\', r"\\").replace('"', "\\\""))
}

/// All of a level but its format, with `prefix` before the names of its tables.
pub(super) fn write_keys(level: &Level, prefix: &str) -> String {
    let mut file = write_text("name", &level.name);
    for (key, text) in [("about", &level.about), ("hint", &level.hint)] {
        if !text.is_empty() {
            file += &write_text(key, text);
        }
    }
    file += &format!("board = \"\"\"\n{}\"\"\"\n", level.board);
    if let Some(start) = &level.start {
        file += &format!("start = \"\"\"\n{start}\"\"\"\n");
    }
    if let Some(par) = level.par {
        file += &format!("par = {par}\n");
    }
    if let Some(solution) = &level.solution {
        file += &format!("solution = \"\"\"\n{solution}\"\"\"\n");
    }
    if !level.stock.is_unlimited() {
        file += &format!("\n[{prefix}stock]\n");
        file.extend(PipeKind::ALL.map(|kind| {
            level.stock[kind].map(|most| format!("{kind} = {most}\n")).unwrap_or_default()
        }));
    }
    if !level.limits.is_free() {
        file += &format!("\n[{prefix}limits]\n");
        file.extend(level.limits.changes().map(|most| format!("changes = {most}\n")));
        file.extend(level.limits.is_turn().then_some("turn_only = true\n"));
    }
    file
}

/// Whether `line` marks its file as a level.
pub(super) fn identifies_file(line: &str) -> bool {
    match mend::key_of(line).as_deref() {
        Some("format") => line.contains(char::is_numeric),
        Some("board" | "start" | "solution") => line.contains(['"', '\'', '“']),
        _ => false,
    }
}

/// Whether `text`, which has no line that identifies it, is still more like a level than anything
/// else.
pub(super) fn resembles(text: &str) -> bool {
    text.lines().any(has_key) || bare::resembles(&text.replace('\r', "\n"))
}

/// Whether `line` sets one of a level's keys.
pub(super) fn has_key(line: &str) -> bool {
    mend::key_of(line).is_some_and(|key| KEYS.contains(&key.as_str()))
}

/// All of `input`, unless that is more than a level can be.
pub(super) fn read_all(input: impl Read) -> Result<Vec<u8>, Error> {
    let mut bytes = Vec::new();
    input.take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    if bytes.len() > MAX_BYTES { Err(too_large()) } else { Ok(bytes) }
}

pub(super) fn too_large() -> Error {
    Error::new(format_args!(
        "is larger than the limit of {} MiB for a level or a pack",
        MAX_BYTES >> 20
    ))
}

/// Refuses a level whose texts are past their limits. It was read from `source`.
pub(super) fn check_texts(level: &Level, source: &str) -> Result<(), Error> {
    let texts = [
        ("name", &level.name, text::LONGEST_NAME),
        ("about", &level.about, text::LONGEST_TEXT),
        ("hint", &level.hint, text::LONGEST_TEXT),
    ];
    texts.into_iter().try_for_each(|(key, text, most)| {
        check_length(&format!("`{key}`"), text, most).map_err(|error| {
            let is_key = |line: &str| mend::key_of(line).as_deref() == Some(key);
            error.on_line(1 + with_plain_lines(source).lines().position(is_key).unwrap_or(0))
        })
    })
}

/// `text` without a byte order mark, and with line feeds alone.
pub(super) fn with_plain_lines(text: &str) -> String {
    text.trim_start_matches('\u{feff}')
        .replace("\r\r\n", "\n")
        .replace("\r\n", "\n")
        .replace('\r', "\n")
}

pub(super) fn parse(text: &str) -> Result<Level, Error> {
    let text = with_plain_lines(text);
    if !text.lines().any(has_key) && bare::resembles(&text) {
        return bare::read(&text);
    }
    table::parse(&text, from_table)
}

pub(super) fn from_table(table: &Table) -> Result<Level, Error> {
    // First, since a later format may have keys that this one lacks.
    if let Some(entry) = table.get("format") {
        match entry.count()? {
            0 => return Err(entry.fault("there is no format 0: the first is 1")),
            1 => {
                if let Some((key, newer)) =
                    FORMAT_2_KEYS.iter().find_map(|key| Some((key, table.get(key)?)))
                {
                    return Err(
                        newer.fault(format!("`{key}` needs `format = 2`, and the file says 1"))
                    );
                }
            }
            2 => {}
            PACK_FORMAT => {
                return Err(entry.fault("format 3 is for a pack, and a level is of format 1 or 2"));
            }
            newer => return Err(entry.fault(format!("format {newer} needs a newer riser"))),
        }
    }
    table.allow_only(&KEYS)?;
    let text = |key| table.get(key).map_or(Ok(""), Entry::text).map(text::clean);
    let board =
        table.get("board").ok_or_else(|| Error::new("no board: the key `board` is missing"))?;
    let mut level = Level::new(text("name")?, board.board()?);
    (level.about, level.hint) = (text("about")?, text("hint")?);
    level.stock = table.get("stock").map_or(Ok(Stock::default()), read_stock)?;
    level.start = table.get("start").map(|entry| read_laid(entry, "start", &level)).transpose()?;
    level.limits =
        table.get("limits").map_or(Ok(Limits::Free), |entry| read_limits(entry, &level))?;
    level.solution =
        table.get("solution").map(|entry| read_laid(entry, "solution", &level)).transpose()?;
    level.par = table.get("par").map(|entry| read_par(entry, &level)).transpose()?;
    Ok(level)
}

fn read_stock(entry: &Entry) -> Result<Stock, Error> {
    let table = entry.table()?;
    table.allow_only(&STOCK_KEYS)?;
    let mut stock = Stock::default();
    for (kind, key) in PipeKind::ALL.into_iter().zip(STOCK_KEYS) {
        stock[kind] = table.get(key).map(Entry::count).transpose()?;
    }
    Ok(stock)
}

fn read_limits(entry: &Entry, level: &Level) -> Result<Limits, Error> {
    let table = entry.table()?;
    table.allow_only(&LIMIT_KEYS)?;
    let changes = table.get("changes").map(Entry::count).transpose()?;
    let turn_only = table.get("turn_only").map_or(Ok(false), Entry::flag)?;
    if turn_only && level.start.is_none() {
        return Err(entry.fault("`turn_only` needs a `start`, with the pipes to turn"));
    }
    Ok(Limits::new(changes, turn_only))
}

/// The level's board with pipes laid, which messages call the `what`.
fn read_laid(entry: &Entry, what: &str, level: &Level) -> Result<Board, Error> {
    let laid = entry.board()?;
    let size = |board: &Board| format!("{} wide and {} high", board.width(), board.height());
    let differs = |at, other: &str, board: &Board| {
        let [ours, theirs] = [&laid, board].map(|board| board.get(at).glyph());
        format!("{at} of the {what} is `{ours}` where the {other} has `{theirs}`")
    };
    let cause = match level.check(&laid) {
        Ok(_) => return Ok(laid),
        Err(Breach::Size) => {
            format!("the {what} is {}, and the board is {}", size(&laid), size(&level.board))
        }
        Err(Breach::Changed(at)) => format!(
            "{}: a {what} only adds pipes, on empty cells",
            differs(at, "board", &level.board)
        ),
        Err(Breach::NotTurned(at)) => {
            format!("{}, and pipes may only be turned", differs(at, "start", level.start()))
        }
        Err(Breach::OverStock(kind)) => {
            format!("the {what} lays more {} than the stock has", kind.plural())
        }
        Err(Breach::OverLimit(changes)) => format!(
            "the {what} makes {}, which is more than `changes` allows",
            counted(changes, "change")
        ),
    };
    Err(entry.fault(cause))
}

fn read_par(entry: &Entry, level: &Level) -> Result<usize, Error> {
    let par = entry.count()?;
    if par > level.board.open_cells() {
        let room = counted(level.board.open_cells(), "pipe");
        return Err(entry.fault(format!("par is {par}, but the board has room for only {room}")));
    }
    match level.verified_solution().map(|solution| solution.score()) {
        Some(score) if score > par => {
            Err(entry.fault(format!("par is {par}, but the solution delivers a score of {score}")))
        }
        _ => Ok(par),
    }
}
