//! Trouble that belongs to no screen, such as a disk that is full, in a box in the corner.

use std::time::{Duration, Instant};

use ratatui::layout::Rect;
use ratatui::widgets::Clear;

use super::{chrome, rows_for, wrapped};
use crate::tui::{Page, Theme};

/// A player in full flow would otherwise dismiss a notice unread.
const LEAST_SHOWING: Duration = Duration::from_millis(1500);
const WIDTH: u16 = 44;

#[derive(Default)]
pub struct Notices {
    all: Vec<String>,
    /// How many of them have been dismissed.
    read: usize,
    shown_since: Option<Instant>,
}

impl Notices {
    pub fn add(&mut self, notice: String) {
        if !self.all[self.read..].contains(&notice) {
            self.all.push(notice);
            self.shown_since = Some(Instant::now());
        }
    }

    pub fn dismiss(&mut self) {
        if self.shown_since.is_some_and(|since| since.elapsed() >= LEAST_SHOWING) {
            self.read = self.all.len();
        }
    }

    pub fn into_all(self) -> Vec<String> {
        self.all
    }

    pub fn draw(&self, page: &mut Page, area: Rect, theme: &Theme) {
        let text = self.all[self.read..].join("\n");
        if text.is_empty() {
            return;
        }
        let width = WIDTH.min(area.width);
        let height = rows_for(&text, width.saturating_sub(4)).saturating_add(2).min(area.height);
        let place = Rect::new(area.right() - width, area.bottom() - height, width, height);
        page.draw(place, Clear);
        page.draw(place, wrapped(&text).block(chrome::border("Note", theme.key)));
    }
}
