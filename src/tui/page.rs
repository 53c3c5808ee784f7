//! A frame as it is drawn: its characters, its parts, where a click means something, and where
//! the terminal's own cursor rests.

use ratatui::buffer::Buffer;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Flex, Layout, Margin, Position, Rect};
use ratatui::widgets::Widget;

use super::Target;

/// The height from which the footer has a second row.
pub const TWO_ROW_FOOTER: u16 = 16;

#[derive(Clone, Copy, Default)]
pub struct Parts {
    pub heading: Rect,
    pub body: Rect,
    pub footer: Rect,
}

impl Parts {
    pub fn of_window(window: Rect, footer_rows: u16) -> Parts {
        let parts = Parts::of_column(window, footer_rows);
        Parts { footer: parts.footer.inner(Margin::new(u16::from(window.width > 60), 0)), ..parts }
    }

    pub fn of_column(column: Rect, footer_rows: u16) -> Parts {
        let [heading, body, footer] =
            column.layout(&Layout::vertical([Length(1), Fill(1), Length(footer_rows)]));
        Parts { heading, body, footer }
    }
}

#[derive(Default)]
pub struct Page {
    pub buffer: Buffer,
    /// A screen may change them, to make room for its board.
    pub parts: Parts,
    /// Later ones lie on top.
    pub targets: Vec<(Rect, Target)>,
    /// The chosen thing, where screen readers look. It has a look of its own, so the cursor is
    /// hidden.
    pub chosen: Option<Position>,
    /// Where typing goes.
    pub caret: Option<Position>,
}

impl Page {
    pub fn new(window: Rect) -> Page {
        let footer_rows = if window.height >= TWO_ROW_FOOTER { 2 } else { 1 };
        let parts = Parts::of_window(window, footer_rows);
        Page { buffer: Buffer::empty(window), parts, ..Page::default() }
    }

    pub fn draw(&mut self, area: Rect, widget: impl Widget) {
        if !area.is_empty() {
            widget.render(area, &mut self.buffer);
        }
    }

    pub fn centred(&self, width: u16, height: u16) -> Rect {
        self.parts.body.centered(Length(width), Length(height))
    }

    /// A row between paragraphs, if the window can spare it.
    pub fn gap(&self) -> u16 {
        u16::from(self.parts.body.height > 14)
    }

    /// A list so many `columns` wide, and beside it a picture if there is room for one.
    pub fn list_and_picture(&self, columns: u16) -> (Rect, Option<Rect>) {
        let both = self.centred(self.parts.body.width.min(112) - 2, 32);
        let is_wide = both.width >= 70;
        let widths = [Length(if is_wide { columns } else { both.width }), Fill(1)];
        let [list, picture] = both.layout(&Layout::horizontal(widths).spacing(u16::from(is_wide)));
        let [list] =
            list.layout(&Layout::vertical([Length(list.height - self.gap())]).flex(Flex::End));
        (list, is_wide.then_some(picture))
    }
}

/// A count of characters, in the type that the screen is measured in.
pub fn to_u16(count: usize) -> u16 {
    u16::try_from(count).unwrap_or(u16::MAX)
}
