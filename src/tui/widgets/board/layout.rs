//! Sharing a screen between a board, its rulers, its minimap and the panel.

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect, Size};

use super::scale::Scale;
use crate::rules::Board;
use crate::tui::page::{Parts, to_u16};

const PANEL_HEIGHT: u16 = 21;
/// The rows of a footer that is only as wide as the panel.
const NARROW_FOOTER: u16 = 4;
const COMPACT_PANEL_HEIGHT: u16 = 3;
const COMPACT_MAP_WIDTH: u16 = 9;

/// Where the rows for a board come from, the least disruptive first.
#[derive(Clone, Copy, PartialEq)]
enum Rows {
    Usual,
    /// The footer gives up its second row.
    OneLineFooter,
    /// The heading and the footer move beside the board.
    All,
    /// And the column ruler goes too, for a board that is just as high as the window.
    AllWithoutRuler,
}

impl Rows {
    /// Giving up more is worth it only to escape the smaller scales.
    fn worth_trying(scale: Scale) -> &'static [Rows] {
        match scale {
            Scale::Large | Scale::Huge => &[Rows::Usual],
            Scale::Usual => &[Rows::Usual, Rows::OneLineFooter],
            Scale::Small => &[Rows::Usual, Rows::OneLineFooter, Rows::All],
            _ => &[Rows::Usual, Rows::OneLineFooter, Rows::All, Rows::AllWithoutRuler],
        }
    }
}

pub struct BoardLayout {
    pub parts: Parts,
    /// The room for the cells.
    pub board: Rect,
    /// How many columns and rows the rulers have, to the left of the cells and above them.
    pub rulers: (u16, u16),
    pub map: Rect,
    pub panel: Rect,
    /// The window is small, and the panel is a few lines under the board.
    pub compact: bool,
}

/// A board in a window, at whatever scale.
pub struct Fitting<'a> {
    pub board: &'a Board,
    pub window: Rect,
    pub parts: Parts,
    /// The rows that some words need, if the panel is under the board.
    pub text_rows: u16,
}

impl Fitting<'_> {
    /// The largest that shows all of the board, or else the smallest that shows each cell.
    pub fn best_scale(&self) -> Scale {
        Scale::down_from(Scale::Huge)
            .find(|&scale| self.rows_for(scale).is_some())
            .unwrap_or_default()
    }

    pub fn layout(&self, scale: Scale) -> BoardLayout {
        let rows = self.rows_for(scale).filter(|_| scale != Scale::Overview);
        let needs_map = rows.is_none() && scale != Scale::Overview;
        if self.is_compact() {
            self.compact(scale, rows.unwrap_or(Rows::Usual), needs_map)
        } else {
            self.wide(scale, rows.unwrap_or(Rows::Usual), needs_map)
        }
    }

    fn is_compact(&self) -> bool {
        self.parts.body.width < 68 || self.parts.body.height < 16
    }

    fn compact_panel_height(&self) -> u16 {
        self.text_rows.min(self.parts.body.height * 3 / 5).max(COMPACT_PANEL_HEIGHT)
    }

    fn rows_for(&self, scale: Scale) -> Option<Rows> {
        Rows::worth_trying(scale)
            .iter()
            .copied()
            .find(|&rows| scale.fits(self.board, self.room(rows)))
    }

    /// The widths of the panel, and of the gap before it.
    fn panel_columns(&self) -> (u16, u16) {
        if self.parts.body.width >= 120 { (35, 4) } else { (27, 1) }
    }

    fn rulers(&self, rows: Rows) -> (u16, u16) {
        (
            to_u16(self.board.height().ilog10() as usize + 2),
            u16::from(rows != Rows::AllWithoutRuler),
        )
    }

    fn body(&self, rows: Rows) -> Rect {
        match rows {
            Rows::Usual => self.parts.body,
            Rows::OneLineFooter => Parts::of_window(self.window, 1).body,
            Rows::All | Rows::AllWithoutRuler => self.window,
        }
    }

    /// As large as the cells may be.
    fn room(&self, rows: Rows) -> Size {
        let (body, (panel, gap), (left, top)) =
            (self.body(rows), self.panel_columns(), self.rulers(rows));
        match self.is_compact() {
            true => Size::new(
                self.parts.body.width - left,
                self.parts.body.height - self.compact_panel_height() - top,
            ),
            false => Size::new(body.width - (left + gap + panel + 1), body.height - top),
        }
    }

    /// The width and the height of the cells that are in view.
    fn extent(&self, scale: Scale, room: Size) -> (u16, u16) {
        let width = to_u16(self.board.width()).saturating_mul(scale.width());
        let height =
            to_u16(self.board.height()).saturating_mul(scale.height()).saturating_add(scale.rim());
        (width.min(room.width / scale.width() * scale.width()), height.min(room.height))
    }

    fn wide(&self, scale: Scale, rows: Rows, needs_map: bool) -> BoardLayout {
        let (body, (panel_width, gap), (left, top)) =
            (self.body(rows), self.panel_columns(), self.rulers(rows));
        let (width, height) = self.extent(scale, self.room(rows));
        let gap = gap + u16::from(width + 2 < self.room(rows).width) * 2;
        let map_rows = if needs_map { (body.height / 3).clamp(6, 14) - 1 } else { 0 };
        let is_beside = matches!(rows, Rows::All | Rows::AllWithoutRuler);
        let both_height = if is_beside {
            body.height
        } else {
            (top + height).max(PANEL_HEIGHT + map_rows).max(body.height * 3 / 4)
        };
        // The last keeps the panel off the edge of the window.
        let widths = [left, width, gap, panel_width, 1];
        let both = body.centered(Length(widths.iter().sum()), Length(both_height));
        let [_, board, _, column, _] = both.layout(&Layout::horizontal(widths));
        let [_, board] = board.layout(&Layout::vertical([Length(top), Fill(1)]));
        let parts = match rows {
            Rows::Usual => self.parts,
            Rows::OneLineFooter => Parts::of_window(self.window, 1),
            Rows::All | Rows::AllWithoutRuler => Parts::of_column(column, NARROW_FOOTER),
        };
        let clear_of_heading = Length(u16::from(both.height + 1 >= body.height));
        let [_, panel, map] = column.intersection(parts.body).layout(&Layout::vertical([
            clear_of_heading,
            Fill(1),
            Length(map_rows),
        ]));
        BoardLayout { parts, board, rulers: (left, top), map, panel, compact: false }
    }

    fn compact(&self, scale: Scale, rows: Rows, needs_map: bool) -> BoardLayout {
        let (room, (left, top)) = (self.room(rows), self.rulers(rows));
        let spare = room.height - self.extent(scale, room).1;
        let [_, above, panel] = self.parts.body.layout(&Layout::vertical([
            Length(top),
            Fill(1),
            Length(self.compact_panel_height() + spare.min(3)),
        ]));
        let map_width = if needs_map { COMPACT_MAP_WIDTH } else { 0 };
        let [_, above] = above.layout(&Layout::horizontal([Length(left), Fill(1)]));
        let [board, map] = above
            .layout(&Layout::horizontal([Fill(1), Length(map_width)]).spacing(map_width.min(1)));
        BoardLayout { parts: self.parts, board, rulers: (left, top), map, panel, compact: true }
    }
}
