//! What a cell could be in a solution: dry, or a pipe with some of its openings joined.

use std::ops::{BitAnd, BitOr, Not};

use super::{Pipe, PipeKind, Side};

/// Masks of sides. An opening that is not a join is a loose end.
#[derive(Clone, Copy)]
struct Shape {
    openings: u8,
    joins: u8,
}

impl Shape {
    const fn loose_ends(self) -> usize {
        (self.openings ^ self.joins).count_ones() as usize
    }
}

const COUNT: usize = 38;

/// Dry, then each end and each pipe with every choice of joins but none.
const ALL: [Shape; COUNT] = {
    let (mut all, mut count, mut both) = ([Shape { openings: 0, joins: 0 }; COUNT], 1, 0);
    while both < 256 {
        let (openings, joins) = ((both / 16) as u8, (both % 16) as u8);
        if openings.count_ones() != 3 && joins != 0 && joins & !openings == 0 {
            all[count] = Shape { openings, joins };
            count += 1;
        }
        both += 1;
    }
    all
};

/// The set of the shapes for which a test holds, made at compile time.
macro_rules! shapes_where {
    (|$shape:ident| $test:expr) => {{
        let (mut set, mut index) = (0, 0);
        while index < COUNT {
            let $shape = ALL[index];
            set |= ($test as u64) << index;
            index += 1;
        }
        Shapes(set)
    }};
}

/// As `shapes_where`, with a set for each number from 0 to 15.
macro_rules! table {
    (|$shape:ident, $number:ident| $test:expr) => {{
        let (mut table, mut $number) = ([Shapes(0); 16], 0_u8);
        while ($number as usize) < table.len() {
            table[$number as usize] = shapes_where!(|$shape| $test);
            $number += 1;
        }
        table
    }};
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shapes(u64);

impl Shapes {
    pub const DRY: Shapes = Shapes(1);
    pub const LOOSE: Shapes = shapes_where!(|shape| shape.loose_ends() > 0);
    pub const CROSS: Shapes = Shapes::opening(Pipe::Cross.openings());
    pub const ANY_PIPE: Shapes = shapes_where!(|shape| shape.openings.count_ones() > 1);

    pub const fn opening(openings: u8) -> Shapes {
        shapes_where!(|shape| shape.openings == openings)
    }

    /// What a cell can be while it holds `pipe`: that, or dry.
    pub fn holding(pipe: Option<Pipe>) -> Shapes {
        pipe.map_or(Shapes::DRY, |pipe| Shapes::DRY | Shapes::opening(pipe.openings()))
    }

    pub fn of_kind(kind: PipeKind) -> Shapes {
        const STRAIGHT: Shapes = shapes_where!(|shape| matches!(shape.openings, 5 | 10));
        const ELBOW: Shapes = shapes_where!(|shape| matches!(shape.openings, 3 | 6 | 9 | 12));
        [STRAIGHT, ELBOW, Shapes::CROSS][kind as usize]
    }

    /// Those with a join on any side in the mask `sides`.
    pub fn joining_any(sides: u8) -> Shapes {
        const TABLE: [Shapes; 16] = table!(|shape, sides| shape.joins & sides != 0);
        TABLE[usize::from(sides)]
    }

    pub fn joining(side: Side) -> Shapes {
        Shapes::joining_any(side.bit())
    }

    pub fn open_to(side: Side) -> Shapes {
        const TABLE: [Shapes; 16] = table!(|shape, sides| shape.openings & sides != 0);
        TABLE[usize::from(side.bit())]
    }

    pub fn with_joins(count: usize) -> Shapes {
        const TABLE: [Shapes; 16] = table!(|shape, count| shape.joins.count_ones() == count as u32);
        TABLE[count]
    }

    pub fn with_loose_ends_up_to(most: usize) -> Shapes {
        const TABLE: [Shapes; 16] = table!(|shape, most| shape.loose_ends() <= most as usize);
        TABLE[most.min(3)]
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn count(self) -> u32 {
        self.0.count_ones()
    }

    pub fn may_be(self, other: Shapes) -> bool {
        self.0 & other.0 != 0
    }

    pub fn must_be(self, other: Shapes) -> bool {
        self.0 & !other.0 == 0
    }

    pub fn fewest_loose_ends(self) -> usize {
        (0..3).find(|&most| self.may_be(Shapes::with_loose_ends_up_to(most))).unwrap_or(3)
    }

    /// The mask of the sides that some of them join.
    pub fn possible_joins(self) -> u8 {
        Side::mask(|side| self.may_be(Shapes::joining(side)))
    }

    /// The mask of the sides that all of them join.
    pub fn certain_joins(self) -> u8 {
        Side::mask(|side| self.must_be(Shapes::joining(side)))
    }
}

impl BitAnd for Shapes {
    type Output = Shapes;

    fn bitand(self, other: Shapes) -> Shapes {
        Shapes(self.0 & other.0)
    }
}

impl BitOr for Shapes {
    type Output = Shapes;

    fn bitor(self, other: Shapes) -> Shapes {
        Shapes(self.0 | other.0)
    }
}

impl Not for Shapes {
    type Output = Shapes;

    fn not(self) -> Shapes {
        Shapes(!self.0)
    }
}
