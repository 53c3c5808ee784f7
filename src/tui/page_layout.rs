//! How a window is shared between the heading, the screen and the footer.

use ratatui_core::layout::{Margin, Rect};

use super::areas::{take_last_rows, take_rows};

/// The height from which the footer has a second row.
pub const TWO_ROW_FOOTER: u16 = 16;
/// The rows of a footer that is only as wide as a panel.
const NARROW_FOOTER: u16 = 4;

#[derive(Clone, Copy, Debug)]
pub struct PageLayout {
    pub window: Rect,
    pub heading: Rect,
    pub body: Rect,
    pub footer: Rect,
}

impl PageLayout {
    pub fn usual(window: Rect) -> PageLayout {
        PageLayout::with_footer_rows(window, if window.height >= TWO_ROW_FOOTER { 2 } else { 1 })
    }

    pub fn with_footer_rows(window: Rect, rows: u16) -> PageLayout {
        let mut body = window;
        let (heading, footer) = (take_rows(&mut body, 1), take_last_rows(&mut body, rows));
        let footer = footer.inner(Margin::new(u16::from(window.width > 60), 0));
        PageLayout { window, heading, body, footer }
    }

    /// Everything in the `column` beside a board that needs every row of the window.
    pub fn beside_board(window: Rect, column: Rect) -> PageLayout {
        let mut body = column;
        let (heading, footer) = (take_rows(&mut body, 1), take_last_rows(&mut body, NARROW_FOOTER));
        PageLayout { window, heading, body, footer }
    }
}
