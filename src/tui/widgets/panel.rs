//! A column of words and gauges, filled from the top. What it has no rows for is left out.

use ratatui::layout::Rect;
use ratatui::style::{Color, Stylize};
use ratatui::text::Line;
use ratatui::widgets::{Paragraph, Widget, Wrap};

use crate::tui::page::to_u16;
use crate::tui::{Page, Target, Theme};

/// A level's text may be of any length, and a frame must cost only what a window could show.
const MOST_TEXT: usize = 1 << 14;

pub fn wrapped(text: &str) -> Paragraph<'static> {
    Paragraph::new(text[..text.floor_char_boundary(MOST_TEXT)].to_owned()).wrap(Wrap { trim: true })
}

pub fn rows_for(text: &str, width: u16) -> u16 {
    if text.is_empty() { 0 } else { to_u16(wrapped(text).line_count(width)) }
}

pub struct Panel<'a> {
    pub page: &'a mut Page,
    pub theme: &'a Theme,
    /// The window is small, and this is a few lines under a board.
    pub is_compact: bool,
    /// The room that is left.
    pub rest: Rect,
}

impl<'a> Panel<'a> {
    pub fn new(page: &'a mut Page, area: Rect, theme: &'a Theme) -> Panel<'a> {
        Panel { page, theme, is_compact: false, rest: area }
    }

    /// Passes over so many rows, and gives them.
    pub fn take(&mut self, rows: u16) -> Rect {
        let taken = Rect { height: rows.min(self.rest.height), ..self.rest };
        self.rest = Rect { y: taken.bottom(), height: self.rest.height - taken.height, ..taken };
        taken
    }

    pub fn take_last(&mut self, rows: u16) -> Rect {
        let height = rows.min(self.rest.height);
        self.rest.height -= height;
        Rect { y: self.rest.bottom(), height, ..self.rest }
    }

    /// An empty row, unless rows are short.
    pub fn gap(&mut self) {
        self.take(u16::from(!self.is_compact));
    }

    /// Lines up what follows with the words of a list above it.
    pub fn indent(&mut self) {
        self.rest =
            Rect { x: self.rest.x + 2, width: self.rest.width.saturating_sub(2), ..self.rest };
    }

    pub fn place(&mut self, area: Rect, widget: impl Widget) -> Rect {
        self.page.draw(area, widget);
        area
    }

    pub fn add(&mut self, rows: u16, widget: impl Widget) -> Rect {
        let area = self.take(rows);
        self.place(area, widget)
    }

    pub fn line<'t>(&mut self, line: impl Into<Line<'t>>) -> Rect {
        self.add(1, line.into())
    }

    /// A name at the left of a row and a value at its right.
    pub fn pair<'t>(&mut self, name: impl Into<Line<'t>>, value: impl Into<Line<'t>>) -> Rect {
        let row = self.line(name);
        self.place(row, value.into().right_aligned())
    }

    /// An ellipsis shows where it ran out of room.
    pub fn text(&mut self, text: &str, ink: Color) {
        let rows = rows_for(text, self.rest.width);
        let area = self.add(rows, wrapped(text).fg(ink));
        if let Some(last) = area.rows().next_back().filter(|_| area.height < rows) {
            self.place(last, Line::from("…").right_aligned());
        }
    }

    pub fn centred_text(&mut self, text: &str, ink: Color) {
        self.add(rows_for(text, self.rest.width), wrapped(text).fg(ink).centered());
    }

    pub fn target(&mut self, area: Rect, target: Target) {
        self.page.targets.push((area, target));
    }
}
