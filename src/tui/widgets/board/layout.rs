//! Sharing a screen between a board, its rulers, its minimap and the panel.

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect, Size};

use super::scale::Scale;
use crate::rules::Board;
use crate::tui::page::{Parts, to_u16};

const PANEL_HEIGHT: u16 = 21;
/// The rows of a footer that is only as wide as the panel.
const NARROW_FOOTER: u16 = 4;

pub struct BoardLayout {
    pub parts: Parts,
    /// The room for the cells.
    pub board: Rect,
    pub has_column_ruler: bool,
    pub map: Rect,
    pub panel: Rect,
}

/// A board in a window, at whatever scale.
pub struct Fitting<'a> {
    pub board: &'a Board,
    pub window: Rect,
    pub parts: Parts,
    /// The rows that the panel asks for, if it is under the board.
    pub text_rows: u16,
}

impl Fitting<'_> {
    /// The largest that shows all of the board, or else the smallest that shows each cell.
    pub fn best_scale(&self) -> Scale {
        Scale::down_from(Scale::Huge).find(|&scale| self.fit(scale).is_some()).unwrap_or_default()
    }

    /// Whether the window is so small that the panel is a few lines under the board.
    pub fn is_compact(&self) -> bool {
        self.parts.body.width < 68 || self.parts.body.height < 16
    }

    /// The first body that holds the board, and the rows of its column ruler. The smaller the
    /// scale, the more is given up to escape the next: the footer's second row, then the heading's
    /// and the footer's own rows, and then the ruler.
    fn fit(&self, scale: Scale) -> Option<(Rect, u16)> {
        let short_footer = Parts::of_window(self.window, 1).body;
        let ways = [(self.parts.body, 1), (short_footer, 1), (self.window, 1), (self.window, 0)];
        let worth_trying = if self.is_compact() { 1 } else { 5 - scale.height().min(4) };
        let mut ways = ways.into_iter().take(worth_trying.into());
        ways.find(|&(body, top)| scale.fits(self.board, self.room(body, top)))
    }

    /// The widths of the row ruler, of the gap before the panel, and of the panel.
    fn columns(&self) -> [u16; 3] {
        let ruler = to_u16(self.board.height().ilog10() as usize + 2);
        if self.parts.body.width >= 120 { [ruler, 4, 35] } else { [ruler, 1, 27] }
    }

    /// As large as the cells may be.
    fn room(&self, body: Rect, top: u16) -> Size {
        let [ruler, gap, panel] = self.columns();
        let text_rows = self.text_rows.min(body.height - 2).max(3);
        match self.is_compact() {
            true => Size::new(body.width - ruler, body.height - text_rows - top),
            false => Size::new(body.width - (ruler + gap + panel + 1), body.height - top),
        }
    }

    pub fn layout(&self, scale: Scale) -> BoardLayout {
        let fit = self.fit(scale).filter(|_| scale != Scale::Overview);
        let ((body, top), [ruler, gap, panel]) =
            (fit.unwrap_or((self.parts.body, 1)), self.columns());
        let room = self.room(body, top);
        let width = to_u16(self.board.width()).min(room.width / scale.width()) * scale.width();
        let height = (to_u16(self.board.height()) * scale.height() + scale.rim()).min(room.height);
        let (mut parts, has_column_ruler) = (self.parts, top > 0);
        if self.is_compact() {
            let height = height.max(room.height.saturating_sub(3));
            let [_, board, panel] =
                body.layout(&Layout::vertical([Length(top), Length(height), Fill(1)]));
            let board = Rect { x: board.x + ruler, width: room.width, ..board };
            return BoardLayout { parts, board, has_column_ruler, map: Rect::ZERO, panel };
        }
        let needs_map = fit.is_none() && scale != Scale::Overview;
        let map_rows = if needs_map { (body.height / 3).clamp(6, 14) - 1 } else { 0 };
        let least = if body == self.window { body.height } else { body.height * 3 / 4 };
        // The last keeps the panel off the edge of the window.
        let widths = [ruler, width, gap + 2 * u16::from(width + 2 < room.width), panel, 1];
        let rows = (top + height).max(PANEL_HEIGHT + map_rows).max(least);
        let both = body.centered(Length(widths.iter().sum()), Length(rows));
        let [_, board, _, column, _] = both.layout(&Layout::horizontal(widths));
        let [_, board] = board.layout(&Layout::vertical([Length(top), Fill(1)]));
        if body == self.window {
            parts = Parts::of_column(column, NARROW_FOOTER);
        } else if body != parts.body {
            parts = Parts::of_window(self.window, 1);
        }
        let clear_of_heading = Length(u16::from(both.height + 1 >= body.height));
        let rows = Layout::vertical([clear_of_heading, Fill(1), Length(map_rows)]);
        let [_, panel, map] = column.intersection(parts.body).layout(&rows);
        BoardLayout { parts, board, has_column_ruler, map, panel }
    }
}
