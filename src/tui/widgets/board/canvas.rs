//! Drawing a board character by character, clipped to the window.

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};
use ratatui::style::{Color, Style};
use ratatui::text::Line;
use ratatui::widgets::Widget;

use crate::tui::Theme;

pub struct Canvas<'a> {
    pub buffer: &'a mut Buffer,
    pub theme: &'a Theme,
}

impl Canvas<'_> {
    pub fn style(&mut self, area: Rect, style: Style) {
        self.buffer.set_style(area, style);
    }

    pub fn put(&mut self, x: u16, y: u16, glyph: char, style: impl Into<Style>) {
        if let Some(cell) = self.buffer.cell_mut((x, y)) {
            cell.set_char(glyph).set_style(style);
        }
    }

    pub fn is_blank(&self, at: Position) -> bool {
        self.buffer.cell(at).is_some_and(|cell| cell.symbol() == " ")
    }

    /// Two square pixels in one character. What is `None` keeps its background.
    pub fn pixels(&mut self, x: u16, y: u16, [top, bottom]: [Option<Color>; 2]) {
        match (top, bottom) {
            (None, None) => {}
            (Some(top), None) => self.put(x, y, '▀', top),
            (None, Some(bottom)) => self.put(x, y, '▄', bottom),
            // The background as well, since not every font's block fills its cell.
            (Some(top), Some(bottom)) => {
                self.put(x, y, if top == bottom { '█' } else { '▀' }, (top, bottom))
            }
        }
    }

    pub fn write<'t>(&mut self, row: Rect, line: impl Into<Line<'t>>) {
        line.into().render(row, self.buffer);
    }
}
