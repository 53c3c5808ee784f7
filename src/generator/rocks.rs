//! The patterns of rocks that give a level its look.

use std::ops::Range;

use crate::rules::{Cell, Dice};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pattern {
    /// Walls from side to side, with doors in them.
    Rooms,
    /// Short walls that stand apart.
    Corridors,
    /// Clumps, the same when the board is turned half round.
    Islands,
    /// Cut corners and lone rocks, the same in a mirror.
    Pond,
    /// Lone rocks and pairs, anywhere.
    Scree,
}

impl Pattern {
    pub const ALL: [Pattern; 5] =
        [Pattern::Rooms, Pattern::Islands, Pattern::Corridors, Pattern::Pond, Pattern::Scree];

    /// The cells of a square board, row by row.
    pub fn draw(self, side: usize, dice: &mut Dice) -> Vec<Cell> {
        let mut rocks = Rocks { side, cells: vec![Cell::Empty; side * side] };
        match self {
            Pattern::Rooms => rocks.divide([0..side, 0..side], dice),
            Pattern::Corridors => {
                rocks.scatter(18, dice, |dice| [1, 2 + dice.below(side / 3)], None)
            }
            Pattern::Islands => {
                let clump = |dice: &mut Dice| [1 + dice.below(1 + side / 7), 1 + dice.below(2)];
                rocks.scatter(16, dice, clump, Some(Symmetry::HalfTurn));
            }
            Pattern::Scree => rocks.scatter(12, dice, |dice| [1, 1 + dice.below(2)], None),
            Pattern::Pond => {
                rocks.cut_corners([1 + dice.below(side / 3), 1 + dice.below(side / 3)]);
                rocks.scatter(9, dice, |_| [1, 1], Some(Symmetry::Mirror));
            }
        }
        if dice.below(2) == 0 { rocks.cells } else { rocks.transposed() }
    }
}

#[derive(Clone, Copy)]
enum Symmetry {
    HalfTurn,
    Mirror,
}

/// Rows, then columns.
type Area = [Range<usize>; 2];

struct Rocks {
    side: usize,
    cells: Vec<Cell>,
}

impl Rocks {
    fn indices(&self, [rows, cols]: &Area) -> Vec<usize> {
        rows.clone().flat_map(|row| cols.clone().map(move |col| row * self.side + col)).collect()
    }

    fn divide(&mut self, area: Area, dice: &mut Dice) {
        let axis = if area[0].len() == area[1].len() {
            dice.below(2)
        } else {
            usize::from(area[1].len() > area[0].len())
        };
        let Range { start, end } = area[axis];
        if end - start < self.side.min(6) {
            return;
        }
        let line = start + 2 + dice.below(end - start - 4);
        let part = |range| {
            let mut part = area.clone();
            part[axis] = range;
            part
        };
        let mut wall = self.indices(&part(line..line + 1));
        dice.shuffle(&mut wall);
        let doors = 1 + wall.len() / 5 + dice.below(2);
        wall.iter().skip(doors).for_each(|&cell| self.cells[cell] = Cell::Rock);
        self.divide(part(start..line), dice);
        self.divide(part(line + 1..end), dice);
    }

    /// Adds blocks that touch no other rock, until they cover about `percent` of the board.
    fn scatter(
        &mut self,
        percent: usize,
        dice: &mut Dice,
        size: impl Fn(&mut Dice) -> [usize; 2],
        symmetry: Option<Symmetry>,
    ) {
        let (side, mut left) = (self.side, self.cells.len() * percent / 100);
        for _ in 0..self.cells.len() {
            let mut size = size(dice);
            dice.shuffle(&mut size);
            let block = size.map(|length| {
                let start = dice.below(side + 1 - length);
                start..start + length
            });
            let surround =
                block.clone().map(|range| range.start.saturating_sub(1)..side.min(range.end + 1));
            if left == 0
                || self.indices(&surround).iter().any(|&cell| self.cells[cell] == Cell::Rock)
            {
                continue;
            }
            for cell in self.indices(&block) {
                let image = symmetry.map(|symmetry| match symmetry {
                    Symmetry::HalfTurn => side * side - 1 - cell,
                    Symmetry::Mirror => cell - cell % side + side - 1 - cell % side,
                });
                for cell in image.into_iter().chain([cell]) {
                    (self.cells[cell], left) = (Cell::Rock, left.saturating_sub(1));
                }
            }
        }
    }

    /// By so much at the top, and at the bottom.
    fn cut_corners(&mut self, [top, bottom]: [usize; 2]) {
        let side = self.side;
        for (index, cell) in self.cells.iter_mut().enumerate() {
            let (row, from_edge) = (index / side, (index % side).min(side - 1 - index % side));
            if row + from_edge < top || side - 1 - row + from_edge < bottom {
                *cell = Cell::Rock;
            }
        }
    }

    fn transposed(&self) -> Vec<Cell> {
        (0..self.cells.len())
            .map(|index| self.cells[index % self.side * self.side + index / self.side])
            .collect()
    }
}
