//! Share codes: a level, with or without pipes laid, as one word.
//!
//! Cells are packed in two layers, the level's own and then the player's. A layer is runs of empty
//! and of filled cells, and a pipe costs least where it joins the neighbours already read.

mod bits;
#[cfg(test)]
mod tests;

use self::bits::{Reader, Writer};
use super::{Error, check_length, text};
use crate::rules::{Board, Cell, Level, Limits, MAX_SIDE, Pipe, PipeKind, Pos, Side};

/// A code starts with this, its version and a hyphen.
pub const PREFIX: &str = "riser";

/// A code for all of a level but its texts and its solution, and for the pipes of `laid`. It is of
/// version 2 only if the level has a start or limits.
pub fn write(level: &Level, laid: Option<&Board>) -> String {
    let board = &level.board;
    let mut out = Writer::default();
    out.number(board.width() - 1);
    out.number(board.height() - 1);
    for at in [board.inlet(), board.outlet()] {
        out.bits(board.index(at) as u64, index_bits(board.codes().len()));
        out.bits(board.get(at).openings().trailing_zeros().into(), 2);
    }
    let inner: Vec<Pos> = board.positions().filter(|&at| !board.get(at).is_end()).collect();
    write_layer(&mut out, board, &inner, Layer::Fixed);
    PipeKind::ALL.into_iter().for_each(|kind| out.optional(level.stock[kind]));
    out.optional(level.par);
    let version = if level.start.is_some() || !level.limits.is_free() { 2 } else { 1 };
    if version == 2 {
        write_pipes(&mut out, level, level.start.as_ref());
        out.optional(level.limits.changes());
        out.flag(level.limits.is_turn());
    }

    write_pipes(&mut out, level, laid.filter(|laid| level.check(laid).is_ok()));
    let name: String = text::clean(&level.name).chars().take(text::LONGEST_NAME).collect();
    let is_ascii = name.is_ascii();
    out.number(name.len());
    out.flag(is_ascii);
    name.bytes().for_each(|byte| out.bits(byte.into(), if is_ascii { 7 } else { 8 }));
    format!("{PREFIX}{version}-{}", out.finish())
}

/// What a level has that its code lacks, where the code has the pipes of `laid`.
pub fn losses(level: &Level, laid: Option<&Board>) -> Vec<&'static str> {
    let parts = [
        ("the level's text", !level.about.is_empty()),
        ("the hint", !level.hint.is_empty()),
        ("the solution", level.solution.as_ref().is_some_and(|solution| Some(solution) != laid)),
    ];
    parts.into_iter().filter_map(|(part, is_lost)| is_lost.then_some(part)).collect()
}

/// A level, and any pipes that came with it.
pub type Shared = (Level, Option<Board>);

/// A code that adds up. Thirty characters may hold a million cells, so it is kept as it is.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Code {
    text: String,
    cells: usize,
}

impl Code {
    /// It is unpacked on trial if `cells_to_try` has room for it, and otherwise only added up.
    fn check(text: &str, cells_to_try: &mut usize) -> Result<Code, Error> {
        let (_, body) = version_and_body(text)?;
        let symbols = symbols_of(body);
        let (width, height) = read_size(&mut Reader::new(&symbols)).ok_or_else(garbled)?;
        match cells_to_try.checked_sub(width * height) {
            Some(left) => {
                *cells_to_try = left;
                read(text)?;
            }
            None if bits::has_checksum(&symbols) => {}
            None => return Err(garbled()),
        }
        Ok(Code { text: text.to_owned(), cells: width * height })
    }

    pub fn cells(&self) -> usize {
        self.cells
    }

    /// A code that adds up and still holds no level was not written by riser. It gives a level
    /// with no route, which says what is wrong.
    pub fn unpack(&self) -> Shared {
        read(&self.text).unwrap_or_else(|error| {
            let cells = [Cell::Inlet(Side::East), Cell::Rock, Cell::Outlet(Side::West)];
            let board = Board::new(cells.len(), cells).expect("the cells have one of each end");
            (Level { about: error.to_string(), ..Level::new("Unreadable code", board) }, None)
        })
    }
}

/// Everything in `text` that starts like a code.
pub(super) fn read_each(text: &str) -> Vec<Result<Code, Error>> {
    // Far longer than any version, and it keeps the search for each start short.
    const HEAD: usize = 32;
    let text = plain(text);
    let starts = text.match_indices(PREFIX).map(|(start, _)| start).filter(|&start| {
        let head = text[start + PREFIX.len()..].chars().take(HEAD).take_while(|&c| c != 'r');
        find(&PREFIX.chars().chain(head).collect::<String>()).is_some()
    });
    let bounds: Vec<usize> = starts.chain([text.len()]).collect();
    let mut cells_to_try = 2 * MAX_SIDE * MAX_SIDE;
    bounds.windows(2).map(|ends| Code::check(&text[ends[0]..ends[1]], &mut cells_to_try)).collect()
}

/// The first code in `text`, which may be wrapped over lines and have other words around it.
pub fn read(text: &str) -> Result<Shared, Error> {
    let text = plain(text);
    let (version, body) = version_and_body(&text)?;
    let symbols = symbols_of(body);
    let mut input = Reader::new(&symbols);
    let unpacked = unpack(&mut input, version == "2");
    match (unpacked, input.finish()) {
        (Some(unpacked), Some(length)) if ends_a_word(body, length) => {
            check_length("the level's name", &unpacked.0.name, text::LONGEST_NAME)?;
            Ok(unpacked)
        }
        _ => Err(garbled()),
    }
}

fn version_and_body(text: &str) -> Result<(&str, &str), Error> {
    let (version, body) = find(text).ok_or_else(|| {
        Error::new(format_args!("is no share code: those start with `{PREFIX}1-` or `{PREFIX}2-`"))
    })?;
    if !["1", "2"].contains(&version) {
        let version = text::excerpt(version);
        return Err(Error::new(format_args!("a code of version {version} needs a newer riser")));
    }
    Ok((version, body))
}

fn symbols_of(body: &str) -> Vec<u8> {
    // Mail and chats put `>` before the lines that they quote, and shells `\` after theirs.
    body.split([' ', '>', '\\', '-']).flat_map(str::chars).map_while(bits::symbol).collect()
}

fn garbled() -> Error {
    Error::new("the code is mistyped or cut short: its checksum does not match")
}

/// Whether `text` has something in it that starts like a code.
pub fn is_in(text: &str) -> bool {
    find(&plain(text)).is_some()
}

fn plain(text: &str) -> String {
    text::fold(text).map(|c| c.to_ascii_lowercase()).collect()
}

/// The version of the first code in `text`, and all that follows its hyphen.
fn find(text: &str) -> Option<(&str, &str)> {
    text.match_indices(PREFIX).find_map(|(start, _)| {
        let rest = &text[start + PREFIX.len()..];
        let (version, rest) = rest.split_at(rest.find(|c: char| !c.is_ascii_digit())?);
        Some((version, rest.strip_prefix('-')?)).filter(|_| !version.is_empty())
    })
}

fn ends_a_word(body: &str, symbols: usize) -> bool {
    let mut letters = body.match_indices(|c: char| c.is_ascii_alphanumeric()).skip(symbols - 1);
    letters.next().map(|(last, _)| last + 1) != letters.next().map(|(next, _)| next)
}

fn read_size(input: &mut Reader) -> Option<(usize, usize)> {
    let mut side = || input.number().filter(|&side| side < MAX_SIDE).map(|side| side + 1);
    Some((side()?, side()?))
}

fn unpack(input: &mut Reader, has_limits: bool) -> Option<Shared> {
    let (width, height) = read_size(input)?;
    let mut codes = vec![Cell::Empty.code(); width * height];
    for end in [Cell::Inlet, Cell::Outlet] {
        let index = input.bits(index_bits(codes.len()))? as usize;
        *codes.get_mut(index)? = end(Side::ALL[input.bits(2)? as usize]).code();
    }
    let mut level = Level::new("", Board::from_codes(width, codes).ok()?);
    level.board = read_layer(input, &level, Layer::Fixed)?;
    for kind in PipeKind::ALL {
        level.stock[kind] = input.optional(Reader::number).ok()?;
    }
    let par = input.optional(Reader::number).ok()?;

    if has_limits {
        level.start = input.optional(|input| read_pipes(input, &level)).ok()?;
        level.limits = Limits::new(input.optional(Reader::number).ok()?, input.flag()?);
        (level.start.is_some() || level.limits.changes().is_some() && !level.limits.is_turn())
            .then_some(())?;
    }
    let laid = input.optional(|input| read_pipes(input, &level)).ok()?;
    // A par that the code itself disproves is no par.
    let best = laid.clone().and_then(|laid| level.verify(laid)).map_or(0, |best| best.score());
    level.par = par.filter(|par| (best..=level.board.open_cells()).contains(par));

    let length = input.number()?;
    let bits = if input.flag()? { 7 } else { 8 };
    let name = (0..length).map(|_| Some(input.bits(bits)? as u8)).collect::<Option<Vec<u8>>>()?;
    level.name = text::clean(str::from_utf8(&name).ok()?);
    Some((level, laid))
}

fn write_pipes(out: &mut Writer, level: &Level, laid: Option<&Board>) {
    out.flag(laid.is_some());
    if let Some(laid) = laid {
        write_layer(out, laid, &free_cells(level), Layer::Laid);
    }
}

/// `None` for pipes that are garbled, or that the level does not allow.
fn read_pipes(input: &mut Reader, level: &Level) -> Option<Board> {
    read_layer(input, level, Layer::Laid).filter(|laid| level.check(laid).is_ok())
}

#[derive(Clone, Copy, PartialEq)]
enum Layer {
    Fixed,
    Laid,
}

impl Layer {
    /// What could fill `at`, likeliest first, going by the cells to its west and north.
    fn choices(self, board: &Board, at: Pos) -> impl Iterator<Item = Cell> + use<> {
        let joins = [Side::West, Side::North]
            .map(|side| (side, board.neighbour_facing(at, side).is_some()));
        let mut pipes = Pipe::ALL.map(Cell::Pipe);
        pipes.sort_by_cached_key(|pipe| {
            joins.iter().filter(|&&(side, open)| pipe.opens(side) != open).count()
        });
        (self == Layer::Fixed).then_some(Cell::Rock).into_iter().chain(pipes)
    }
}

fn write_layer(out: &mut Writer, board: &Board, mut places: &[Pos], layer: Layer) {
    let mut filled = false;
    while !places.is_empty() {
        let length = places.iter().take_while(|&&at| (board.get(at) != Cell::Empty) == filled);
        let (run, rest) = places.split_at(length.count());
        out.number(run.len() - usize::from(filled));
        for &at in run.iter().filter(|_| filled) {
            out.unary(layer.choices(board, at).take_while(|&cell| cell != board.get(at)).count());
        }
        (places, filled) = (rest, !filled);
    }
}

/// The level's board with a layer read onto its free cells.
fn read_layer(input: &mut Reader, level: &Level, layer: Layer) -> Option<Board> {
    let mut board = level.board.clone();
    let is_free = |&(_, &code): &(usize, &u8)| code == Cell::Empty.code();
    let mut places = level.board.codes().iter().enumerate().filter(is_free);
    let (mut left, mut filled) = (places.clone().count(), false);
    while left > 0 {
        let length = input.number()?.checked_add(usize::from(filled))?;
        left = left.checked_sub(length)?;
        if filled {
            for at in places.by_ref().take(length).map(|(index, _)| level.board.pos(index)) {
                board.set(at, layer.choices(&board, at).nth(input.unary()?)?);
            }
        } else if left > 0 && length > 0 {
            places.nth(length - 1);
        }
        filled = !filled;
    }
    Some(board)
}

fn free_cells(level: &Level) -> Vec<Pos> {
    level.board.positions().filter(|&at| level.is_free(at)).collect()
}

/// How many bits it takes to name one of `cells`.
fn index_bits(cells: usize) -> usize {
    cells.next_power_of_two().ilog2() as usize
}
