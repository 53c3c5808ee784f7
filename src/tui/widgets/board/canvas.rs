//! Drawing a board character by character, clipped to the window.

use ratatui::buffer::{Buffer, Cell};
use ratatui::layout::{Position, Rect};
use ratatui::style::{Color, Style};
use ratatui::text::Line;
use ratatui::widgets::Widget;

use crate::tui::Theme;

pub struct Canvas<'a> {
    pub buffer: &'a mut Buffer,
    pub theme: &'a Theme,
    /// Nothing is drawn outside it.
    pub clip: Rect,
}

impl<'a> Canvas<'a> {
    pub fn new(buffer: &'a mut Buffer, theme: &'a Theme) -> Canvas<'a> {
        Canvas { clip: buffer.area, buffer, theme }
    }

    pub fn style(&mut self, area: Rect, style: Style) {
        self.buffer.set_style(area.intersection(self.clip), style);
    }

    /// A character keeps the background that it is drawn on, and nothing else.
    pub fn put(&mut self, at: impl Into<Position>, glyph: char, style: impl Into<Style>) {
        let at = at.into();
        if let Some(cell) = self.buffer.cell_mut(at).filter(|_| self.clip.contains(at)) {
            cell.modifier = Default::default();
            cell.set_char(glyph).set_style(style);
        }
    }

    pub fn fill(&mut self, area: Rect, glyph: char, style: impl Into<Style>) {
        let style = style.into();
        area.positions().for_each(|at| self.put(at, glyph, style));
    }

    /// Text whose characters are one column wide.
    pub fn print(&mut self, start: impl Into<Position>, text: &str, style: impl Into<Style>) {
        let (Position { x, y }, style) = (start.into(), style.into());
        (x..).zip(text.chars()).for_each(|(x, glyph)| self.put((x, y), glyph, style));
    }

    /// Whether a character is all one colour, so that a glyph put on it would hide nothing.
    pub fn is_plain(&self, at: Position) -> bool {
        let is_filled = |cell: &Cell| cell.symbol() == "█" && cell.fg == cell.bg;
        self.buffer.cell(at).is_some_and(|cell| cell.symbol() == " " || is_filled(cell))
    }

    /// Two square pixels in one character.
    pub fn pixels(&mut self, at: impl Into<Position>, [top, bottom]: [Color; 2]) {
        // The background as well, since not every font's block fills its cell.
        self.put(at, if top == bottom { '█' } else { '▀' }, (top, bottom));
    }

    pub fn write<'t>(&mut self, row: Rect, line: impl Into<Line<'t>>) {
        line.into().render(row.intersection(self.clip), self.buffer);
    }
}
