//! What frames every screen: the heading, a way back, and the words for a window that is too small.

use ratatui::layout::{Constraint, Rect};
use ratatui::style::{Color, Stylize};
use ratatui::text::Line;
use ratatui::widgets::{Block, BorderType, Padding};

use super::{Panel, rows_for, wrapped};
use crate::tui::page::TWO_ROW_FOOTER;
use crate::tui::{Action, Keymap, Page, Target, Theme};

const LEAST_WIDTH: u16 = 40;
const LEAST_HEIGHT: u16 = 12;

/// Where the player is, and then the name of what is open.
#[derive(Clone, Default)]
pub struct Heading {
    place: String,
    name: String,
}

impl Heading {
    pub fn new(place: impl Into<String>, name: impl Into<String>) -> Heading {
        Heading { place: place.into(), name: name.into() }
    }

    /// As much of it as fits, the name last of all to go.
    pub fn line(&self, width: u16, theme: &Theme) -> Line<'static> {
        let Heading { place, name } = self.clone();
        let dot = if place.is_empty() || name.is_empty() { "" } else { " · " };
        let brand = if place.is_empty() && name.is_empty() { "" } else { "RISER  " };
        let mut line =
            brand.fg(theme.water).bold() + format!("{place}{dot}").fg(theme.dim) + name.bold();
        while line.spans.len() > 1 && line.width() + 4 > width.into() {
            line.spans.remove(0);
        }
        if line.width() <= width.into() { line.centered() } else { line }
    }
}

/// The border of a dialog, a notice or a banner.
pub fn border(title: &str, ink: Color) -> Block<'static> {
    let block = Block::bordered().border_type(BorderType::Rounded).border_style(ink);
    let title = if title.is_empty() { String::new() } else { format!(" {title} ") };
    block.title(title.bold()).padding(Padding::horizontal(1))
}

pub fn fits(window: Rect) -> bool {
    window.width >= LEAST_WIDTH && window.height >= LEAST_HEIGHT
}

pub fn draw_too_small(page: &mut Page, keymap: &Keymap) {
    let (window, quit) = (page.buffer.area, keymap.label(Action::Quit));
    let text = format!(
        "Window too small.\nPaused until it is {LEAST_WIDTH}×{LEAST_HEIGHT}.\n{quit} quits."
    );
    let area = window.centered_vertically(Constraint::Length(rows_for(&text, window.width)));
    page.draw(area, wrapped(&text).centered());
}

/// A way back for the mouse, in a window whose footer has no room for one.
pub fn draw_back_button(page: &mut Page, theme: &Theme) {
    if page.buffer.area.height < TWO_ROW_FOOTER {
        let place = Rect::new(0, 0, 2, 1);
        page.draw(place, "‹ ".fg(theme.key).bold());
        page.targets.push((place, Target::Action(Action::Back)));
    }
}

pub fn draw_key_note(page: &mut Page, footer: Rect, note: &str, theme: &Theme) {
    let area = Panel::new(page, footer, theme).take_last(rows_for(note, footer.width));
    page.draw(area, wrapped(note).fg(theme.key).centered());
}
