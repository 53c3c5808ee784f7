//! What a cell can hold, with its code and its glyph.

use super::Side;

/// One of the seven pipes. Its value is its mask of openings.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Pipe {
    Horizontal = 5,
    Vertical = 10,
    SouthEast = 3,
    SouthWest = 6,
    NorthWest = 12,
    NorthEast = 9,
    Cross = 15,
}

impl Pipe {
    /// In the order of the keys 1 to 7.
    pub const ALL: [Pipe; 7] = [
        Pipe::Horizontal,
        Pipe::Vertical,
        Pipe::SouthEast,
        Pipe::SouthWest,
        Pipe::NorthWest,
        Pipe::NorthEast,
        Pipe::Cross,
    ];

    /// The pipe that has exactly these openings.
    pub fn with_openings(mask: u8) -> Option<Pipe> {
        Pipe::ALL.into_iter().find(|pipe| pipe.openings() == mask)
    }

    pub const fn openings(self) -> u8 {
        self as u8
    }

    /// Its own among seven things that are in the order of [`Pipe::ALL`].
    pub fn pick<T: Copy>(self, things: [T; 7]) -> T {
        things[Pipe::ALL.iter().position(|&pipe| pipe == self).unwrap_or(0)]
    }

    pub const fn kind(self) -> PipeKind {
        match self {
            Pipe::Horizontal | Pipe::Vertical => PipeKind::Straight,
            Pipe::Cross => PipeKind::Cross,
            _ => PipeKind::Elbow,
        }
    }

    /// This pipe after a quarter turn.
    pub const fn clockwise(self) -> Pipe {
        match self {
            Pipe::Horizontal => Pipe::Vertical,
            Pipe::Vertical => Pipe::Horizontal,
            Pipe::SouthEast => Pipe::SouthWest,
            Pipe::SouthWest => Pipe::NorthWest,
            Pipe::NorthWest => Pipe::NorthEast,
            Pipe::NorthEast => Pipe::SouthEast,
            Pipe::Cross => Pipe::Cross,
        }
    }

    pub const fn glyph(self) -> char {
        match self {
            Pipe::Horizontal => '─',
            Pipe::Vertical => '│',
            Pipe::SouthEast => '┌',
            Pipe::SouthWest => '┐',
            Pipe::NorthWest => '┘',
            Pipe::NorthEast => '└',
            Pipe::Cross => '┼',
        }
    }
}

/// The pipes that are one shape turned different ways. Stock is counted by kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum PipeKind {
    Straight,
    Elbow,
    Cross,
}

impl PipeKind {
    pub const ALL: [PipeKind; 3] = [PipeKind::Straight, PipeKind::Elbow, PipeKind::Cross];

    pub const fn plural(self) -> &'static str {
        ["straights", "elbows", "crosses"][self as usize]
    }
}

/// The contents of one cell. An inlet and an outlet each have one opening, on the side given.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Cell {
    Empty,
    Rock,
    Pipe(Pipe),
    Inlet(Side),
    Outlet(Side),
}

impl Cell {
    /// The bits of a code that are openings.
    pub const OPENINGS: u8 = 15;
    pub const INLET: u8 = 16;
    pub const OUTLET: u8 = 32;
    /// Judge files have no rocks, so this code is riser's own.
    pub const ROCK: u8 = 64;

    /// Every cell that there is.
    pub fn all() -> impl Iterator<Item = Cell> {
        [Cell::Empty, Cell::Rock]
            .into_iter()
            .chain(Pipe::ALL.map(Cell::Pipe))
            .chain(Side::ALL.map(Cell::Inlet))
            .chain(Side::ALL.map(Cell::Outlet))
    }

    /// The cell as one byte: its judge code, or [`Cell::ROCK`].
    pub const fn code(self) -> u8 {
        match self {
            Cell::Empty => 0,
            Cell::Rock => Cell::ROCK,
            Cell::Pipe(pipe) => pipe.openings(),
            Cell::Inlet(side) => Cell::INLET | side.bit(),
            Cell::Outlet(side) => Cell::OUTLET | side.bit(),
        }
    }

    pub const fn from_code(code: u8) -> Option<Cell> {
        Some(match code {
            0 => Cell::Empty,
            Cell::ROCK => Cell::Rock,
            5 => Cell::Pipe(Pipe::Horizontal),
            10 => Cell::Pipe(Pipe::Vertical),
            3 => Cell::Pipe(Pipe::SouthEast),
            6 => Cell::Pipe(Pipe::SouthWest),
            12 => Cell::Pipe(Pipe::NorthWest),
            9 => Cell::Pipe(Pipe::NorthEast),
            15 => Cell::Pipe(Pipe::Cross),
            17 | 18 | 20 | 24 => Cell::Inlet(Side::ALL[code.trailing_zeros() as usize]),
            33 | 34 | 36 | 40 => Cell::Outlet(Side::ALL[code.trailing_zeros() as usize]),
            _ => return None,
        })
    }

    /// The cell as a level file writes it.
    pub const fn glyph(self) -> char {
        match self {
            Cell::Empty => '.',
            Cell::Rock => '#',
            Cell::Pipe(pipe) => pipe.glyph(),
            Cell::Inlet(side) => ['>', 'v', '<', '^'][side as usize],
            Cell::Outlet(side) => ['E', 'S', 'W', 'N'][side as usize],
        }
    }

    pub fn from_glyph(glyph: char) -> Option<Cell> {
        Cell::all().find(|cell| cell.glyph() == glyph)
    }

    pub const fn openings(self) -> u8 {
        self.code() & Cell::OPENINGS
    }

    pub const fn opens(self, side: Side) -> bool {
        self.code() & side.bit() != 0
    }

    pub const fn pipe(self) -> Option<Pipe> {
        match self {
            Cell::Pipe(pipe) => Some(pipe),
            _ => None,
        }
    }

    /// Whether this is the inlet or the outlet.
    pub const fn is_end(self) -> bool {
        matches!(self, Cell::Inlet(_) | Cell::Outlet(_))
    }

    /// This cell after a quarter turn.
    pub const fn clockwise(self) -> Cell {
        match self {
            Cell::Empty | Cell::Rock => self,
            Cell::Pipe(pipe) => Cell::Pipe(pipe.clockwise()),
            Cell::Inlet(side) => Cell::Inlet(side.clockwise()),
            Cell::Outlet(side) => Cell::Outlet(side.clockwise()),
        }
    }
}

impl From<Option<Pipe>> for Cell {
    fn from(pipe: Option<Pipe>) -> Cell {
        pipe.map_or(Cell::Empty, Cell::Pipe)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn codes_and_glyphs_name_one_cell_each() {
        for cell in Cell::all() {
            assert_eq!(Cell::from_code(cell.code()), Some(cell));
            assert_eq!(Cell::from_glyph(cell.glyph()), Some(cell));
        }
        assert_eq!((0..=255).filter_map(Cell::from_code).count(), Cell::all().count());
    }

    #[test]
    fn a_turn_carries_each_opening_with_it() {
        for cell in Cell::all() {
            for side in Side::ALL {
                assert_eq!(cell.clockwise().opens(side.clockwise()), cell.opens(side));
            }
        }
    }
}
