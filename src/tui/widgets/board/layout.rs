//! Sharing a screen between a board, its rulers, its minimap and the panel.

use ratatui_core::layout::Rect;

use super::scale::Scale;
use crate::rules::Board;
use crate::tui::areas::{centred, take_columns, take_last_rows, take_rows, to_u16};
use crate::tui::page_layout::PageLayout;

const PANEL_HEIGHT: u16 = 21;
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
    /// And the column ruler goes too.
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
    pub page: PageLayout,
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
    pub page: PageLayout,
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
            self.compact(scale, needs_map)
        } else {
            self.wide(scale, rows.unwrap_or(Rows::Usual), needs_map)
        }
    }

    fn is_compact(&self) -> bool {
        self.page.body.width < 68 || self.page.body.height < 16
    }

    fn rows_for(&self, scale: Scale) -> Option<Rows> {
        Rows::worth_trying(scale)
            .iter()
            .copied()
            .find(|&rows| scale.fits(self.board, self.room(rows)))
    }

    /// The widths of the panel, and of the gap before it.
    fn panel_columns(&self) -> (u16, u16) {
        if self.page.body.width >= 120 { (35, 4) } else { (27, 1) }
    }

    fn rulers(&self, rows: Rows) -> (u16, u16) {
        (
            to_u16(self.board.height().ilog10() as usize + 2),
            u16::from(rows != Rows::AllWithoutRuler),
        )
    }

    fn body(&self, rows: Rows) -> Rect {
        match rows {
            Rows::Usual => self.page.body,
            Rows::OneLineFooter => PageLayout::with_footer_rows(self.page.window, 1).body,
            Rows::All | Rows::AllWithoutRuler => self.page.window,
        }
    }

    /// As large as the cells may be.
    fn room(&self, rows: Rows) -> Rect {
        let (mut room, (panel, gap), (left, top)) =
            (self.body(rows), self.panel_columns(), self.rulers(rows));
        if self.is_compact() {
            room = self.page.body;
            take_last_rows(&mut room, COMPACT_PANEL_HEIGHT);
        } else {
            take_columns(&mut room, left + gap + panel + 1);
            take_rows(&mut room, top);
        }
        room
    }

    /// The width and the height of the cells that are in view.
    fn extent(&self, scale: Scale, room: Rect) -> (u16, u16) {
        let width = to_u16(self.board.width()).saturating_mul(scale.width());
        let height = to_u16(self.board.height()).saturating_mul(scale.height());
        (width.min(room.width / scale.width() * scale.width()), height.min(room.height))
    }

    fn wide(&self, scale: Scale, rows: Rows, needs_map: bool) -> BoardLayout {
        let (body, (panel_width, gap), (left, top)) =
            (self.body(rows), self.panel_columns(), self.rulers(rows));
        let (width, height) = self.extent(scale, self.room(rows));
        let gap = gap + u16::from(width + 2 < self.room(rows).width) * 2;
        let map_rows = if needs_map { (body.height / 3).clamp(6, 14) - 1 } else { 0 };
        let both_height = (top + height).max(PANEL_HEIGHT + map_rows).min(body.height);
        let is_beside = matches!(rows, Rows::All | Rows::AllWithoutRuler);
        let both_height = if is_beside { body.height } else { both_height };
        let mut panel = centred(body, left + width + gap + panel_width, both_height);
        let mut board = take_columns(&mut panel, left + width);
        take_columns(&mut board, left);
        take_rows(&mut board, top);
        take_columns(&mut panel, gap);
        let page = match rows {
            Rows::Usual => self.page,
            Rows::OneLineFooter => PageLayout::with_footer_rows(self.page.window, 1),
            Rows::All | Rows::AllWithoutRuler => PageLayout::beside_board(self.page.window, panel),
        };
        let mut panel = panel.intersection(page.body);
        // Clear of the heading.
        take_rows(&mut panel, u16::from(both_height + 1 >= body.height));
        let map = take_last_rows(&mut panel, map_rows);
        BoardLayout { page, board, rulers: (left, top), map, panel, compact: false }
    }

    fn compact(&self, scale: Scale, needs_map: bool) -> BoardLayout {
        let (mut map, room) = (self.page.body, self.room(Rows::Usual));
        let spare = room.height - self.extent(scale, room).1;
        let panel = take_last_rows(&mut map, COMPACT_PANEL_HEIGHT + spare.min(3));
        let board = take_columns(
            &mut map,
            room.width.saturating_sub(if needs_map { COMPACT_MAP_WIDTH + 1 } else { 0 }),
        );
        take_columns(&mut map, 1);
        BoardLayout { page: self.page, board, rulers: (0, 0), map, panel, compact: true }
    }
}
