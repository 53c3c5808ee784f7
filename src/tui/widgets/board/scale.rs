//! How large a cell is drawn, and which cells are in the window.

use std::ops::Range;

use ratatui::layout::Constraint::Length;
use ratatui::layout::{Rect, Size};

use self::Scale::{Huge, Large, Narrow, Overview, Small, Tiny, Usual};
use super::square::Square;
use crate::rules::{Board, Pos};
use crate::tui::page::to_u16;

/// From the smallest to the largest.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Scale {
    /// The whole board as a map, however large it is.
    Overview,
    #[default]
    Tiny,
    Narrow,
    Small,
    Usual,
    Large,
    Huge,
}

impl Scale {
    const ALL: [Scale; 7] = [Overview, Tiny, Narrow, Small, Usual, Large, Huge];

    /// A cell's height in characters, each of which is twice as high as it is wide.
    pub fn height(self) -> u16 {
        [1, 1, 1, 2, 3, 4, 6][self as usize]
    }

    pub fn width(self) -> u16 {
        if self == Narrow { 3 } else { 2 * self.height() }
    }

    pub fn is_one_row(self) -> bool {
        self.height() == 1
    }

    /// The rows above a board that its floor reaches into.
    pub fn rim(self) -> u16 {
        1 - self.height() % 2
    }

    /// Whether a pipe shows its tick. Neighbours' ticks differ by an odd number, so even ones
    /// never run together.
    pub fn has_room_for(self, tick: usize) -> bool {
        let (digits, width) = (tick.max(1).ilog10() as u16 + 1, self.width());
        match self.is_one_row() {
            true => digits <= width && tick.is_multiple_of(10),
            false => digits + 2 <= width || digits <= width && tick.is_multiple_of(2),
        }
    }

    /// The next smaller, or after the overview the largest.
    pub fn next(self) -> Scale {
        Scale::ALL.into_iter().rfind(|&scale| scale < self).unwrap_or(Huge)
    }

    /// Those that draw each cell, from `largest` down.
    pub fn down_from(largest: Scale) -> impl Iterator<Item = Scale> {
        Scale::ALL.into_iter().rev().filter(move |scale| (Tiny..=largest).contains(scale))
    }

    pub fn fits(self, board: &Board, room: Size) -> bool {
        let (columns, rows) = self.capacity(room);
        board.width() <= columns && board.height() <= rows
    }

    fn capacity(self, room: Size) -> (usize, usize) {
        // The lower row of a small cell only leads to the next, so the last can do without it.
        let height =
            if self == Small { room.height + 1 } else { room.height.saturating_sub(self.rim()) };
        ((room.width / self.width()).into(), (height / self.height()).into())
    }
}

/// The part of a board that is on the screen.
#[derive(Clone, Copy, Debug, Default)]
pub struct Window {
    pub area: Rect,
    pub scale: Scale,
    pub origin: Pos,
    pub rows: usize,
    pub columns: usize,
    /// Whether some of the board is out of view.
    pub scrolls: bool,
    /// How many rows above `area` the floor has been given.
    pub rim: u16,
}

impl Window {
    /// This window centred in `room`, and moved as little as will keep `margin` cells round
    /// `focus`.
    pub fn scrolled(
        &self,
        room: Rect,
        scale: Scale,
        board: &Board,
        focus: Pos,
        margin: usize,
    ) -> Window {
        let (columns, rows) = scale.capacity(room.as_size());
        let (columns, rows) = (columns.min(board.width()), rows.min(board.height()));
        let start = |start: usize, shown: usize, length: usize, focus: usize| {
            let margin = margin.min(shown.saturating_sub(1) / 2);
            // After a jump, the focus is better in the middle than at an edge.
            let is_near = (start.saturating_sub(1)..=start + shown).contains(&focus)
                && self.scale == scale
                && self.rows > 0;
            let start = if is_near { start } else { focus.saturating_sub(shown / 2) };
            let (least, most) =
                ((focus + margin + 1).saturating_sub(shown), focus.saturating_sub(margin));
            let start = start.min(most).max(least);
            // By two cells at a time the checks stay put, which saves repainting every cell.
            let start = if start % 2 == 1 && start < most { start + 1 } else { start };
            start.min(length - shown)
        };
        let height = to_u16(rows) * scale.height();
        let rim = scale.rim() * u16::from(height < room.height);
        let area = room.centered(Length(to_u16(columns) * scale.width()), Length(height + rim));
        Window {
            area: Rect { y: area.y + rim, height: area.height - rim, ..area },
            rim,
            scale,
            origin: Pos::new(
                start(self.origin.row, rows, board.height(), focus.row),
                start(self.origin.col, columns, board.width(), focus.col),
            ),
            rows,
            columns,
            scrolls: (columns, rows) != (board.width(), board.height()),
        }
    }

    /// Where a cell is on the screen, if it is in view.
    pub fn square(&self, at: Pos) -> Option<Square> {
        let row = at.row.checked_sub(self.origin.row).filter(|&row| row < self.rows)?;
        let col = at.col.checked_sub(self.origin.col).filter(|&col| col < self.columns)?;
        let (x, y) = (to_u16(col) * self.scale.width(), to_u16(row) * self.scale.height());
        Some(Square::new(self.area.x + x, self.area.y + y, self.scale))
    }

    /// The rows and the columns that are in view.
    pub fn shown(&self) -> [Range<usize>; 2] {
        let Pos { row, col } = self.origin;
        [row..row + self.rows, col..col + self.columns]
    }

    pub fn cells(&self) -> impl Iterator<Item = (Pos, Square)> {
        let [rows, cols] = self.shown();
        let all = rows.flat_map(move |row| cols.clone().map(move |col| Pos::new(row, col)));
        all.filter_map(|at| Some((at, self.square(at)?)))
    }
}
