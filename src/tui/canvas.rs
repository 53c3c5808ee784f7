//! Drawing that is clipped to the window, and that notes where a click means something.

use jiff::civil::Date;
use ratatui_core::buffer::Buffer;
use ratatui_core::layout::{Margin, Position, Rect};
use ratatui_core::style::{Color, Style, Stylize};
use ratatui_core::text::Line;
use ratatui_core::widgets::Widget;

use super::action::Action;
use super::areas::{take_rows, wrap};
use super::page_layout::PageLayout;
use super::theme::Theme;
use crate::rules::Pos;

/// What lies under the pointer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Target {
    Action(Action),
    /// A row of a list.
    Item(usize),
    /// A button on a row of a list, which is chosen first.
    ItemButton(usize, Action),
    Board,
    /// Words that name a cell.
    Cell(Pos),
    /// A day of the calendar.
    Day(Date),
    Minimap,
    Timeline,
}

/// Where the terminal's own cursor rests: on what is chosen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Caret {
    pub at: Position,
    pub is_shown: bool,
}

pub struct Canvas<'a> {
    pub theme: &'a Theme,
    /// A screen may change it, to make room for its board.
    pub layout: PageLayout,
    buffer: &'a mut Buffer,
    /// Later ones lie on top.
    pub targets: Vec<(Rect, Target)>,
    pub caret: Option<Caret>,
}

impl<'a> Canvas<'a> {
    pub fn new(buffer: &'a mut Buffer, theme: &'a Theme) -> Canvas<'a> {
        for cell in &mut buffer.content {
            (cell.fg, cell.bg) = (theme.text, theme.paper);
        }
        Canvas {
            theme,
            layout: PageLayout::usual(buffer.area),
            buffer,
            targets: Vec::new(),
            caret: None,
        }
    }

    /// Ends the frame, and gives the places that can be clicked.
    pub fn finish(self) -> Vec<(Rect, Target)> {
        if let Some(plainer) = self.theme.plainer_glyph() {
            for cell in self.buffer.content.iter_mut().filter(|cell| !cell.symbol().is_ascii()) {
                if let Ok(glyph) = cell.symbol().parse() {
                    cell.set_char(plainer(glyph));
                }
            }
        }
        self.targets
    }

    /// Says where the chosen thing is. It has a look of its own, so the cursor is usually hidden.
    pub fn point_at(&mut self, at: Position) {
        self.caret = Some(Caret { at, is_shown: self.theme.describes });
    }

    pub fn target(&mut self, area: Rect, target: Target) {
        self.targets.push((area, target));
    }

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

    /// Draws a line at the top of `area`, which then begins below it. Returns the row.
    pub fn line<'t>(&mut self, area: &mut Rect, line: impl Into<Line<'t>>) -> Rect {
        let row = take_rows(area, 1);
        self.write(row, line);
        row
    }

    pub fn write<'t>(&mut self, row: Rect, line: impl Into<Line<'t>>) {
        line.into().render(row.intersection(self.buffer.area), self.buffer);
    }

    /// As [`Canvas::line`], for text that is wrapped to fit. An ellipsis shows where it ran out.
    pub fn text(&mut self, area: &mut Rect, text: &str, color: Color) {
        // A level's text may be of any length, and a frame must cost only what it shows.
        let more_than_fits = 4 * (area.area() as usize + usize::from(area.width));
        let lines = wrap(&text[..text.floor_char_boundary(more_than_fits)], area.width);
        let shown = lines.len().min(area.height.into());
        for (index, line) in lines.iter().enumerate().take(shown) {
            let more = if index + 1 == shown && shown < lines.len() { "…" } else { "" };
            self.line(area, format!("{line}{more}").fg(color));
        }
    }

    pub fn clear(&mut self, area: Rect) {
        area.intersection(self.buffer.area).positions().for_each(|at| self.buffer[at].reset());
        self.style(area, Style::new().fg(self.theme.text).bg(self.theme.paper));
    }

    /// Clears `area` and draws a border round it. Returns the room inside.
    pub fn frame(&mut self, area: Rect, title: &str, color: Color) -> Rect {
        let area = area.intersection(self.buffer.area);
        self.clear(area);
        let third = |at, start, end| if at == start { 0 } else { 1 + usize::from(at + 1 == end) };
        for Position { x, y } in area.positions() {
            let (row, col) = (third(y, area.y, area.bottom()), third(x, area.x, area.right()));
            if (row, col) != (1, 1) {
                self.put(
                    x,
                    y,
                    [['╭', '─', '╮'], ['│', ' ', '│'], ['╰', '─', '╯']][row][col],
                    color,
                );
            }
        }
        if !title.is_empty() {
            self.line(&mut area.inner(Margin::new(1, 0)), format!(" {title} ").bold().fg(color));
        }
        area.inner(Margin::new(2, 1))
    }
}
