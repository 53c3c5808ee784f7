//! A list with one row chosen, worked by keys or mouse. It draws only the rows in view.

use ratatui_core::layout::{Position, Rect};
use ratatui_core::style::Stylize;
use ratatui_core::text::Line;

use crate::tui::action::Action;
use crate::tui::areas::{take_columns, take_rows, to_u16};
use crate::tui::canvas::{Canvas, Target};
use crate::tui::screen::{Binding, Gesture, Input, Pointer};

/// A row that the player has asked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Chosen {
    Entered(usize),
    /// A click on a row that was not the current one.
    Pointed(usize),
}

impl Chosen {
    pub fn row(self) -> usize {
        let (Chosen::Entered(row) | Chosen::Pointed(row)) = self;
        row
    }
}

#[derive(Clone, Debug, Default)]
pub struct Menu {
    pub row: usize,
    first_shown: usize,
    page: usize,
}

impl Menu {
    /// `confirm` says what choosing a row does.
    pub fn bindings(confirm: &'static str) -> Vec<Binding> {
        vec![
            Binding::new(Action::Confirm, confirm),
            Binding::family(&[Action::UP, Action::DOWN], "choose"),
            Binding::family(&[Action::PageUp, Action::PageDown], "page").in_footer(false),
            Binding::family(&[Action::First, Action::Last], "first, last").in_footer(false),
        ]
    }

    pub fn handle(&mut self, input: &Input, rows: usize) -> Option<Chosen> {
        let (before, last) = (self.row, rows.checked_sub(1)?);
        let row = match *input {
            Input::Action(Action::UP) => before.checked_sub(1).unwrap_or(last),
            Input::Action(Action::DOWN) => (before + 1) % rows,
            Input::Action(Action::PageUp) => before.saturating_sub(self.page),
            Input::Action(Action::PageDown) => before + self.page,
            Input::Action(Action::First) => 0,
            Input::Action(Action::Last) => last,
            Input::Pointer(Pointer {
                gesture: Gesture::Press, target: Target::Item(row), ..
            }) => row,
            _ => before,
        };
        self.row = row.min(last);
        match input {
            Input::Action(Action::Confirm) => Some(Chosen::Entered(self.row)),
            Input::Pointer(Pointer {
                gesture: Gesture::Press, target: Target::Item(_), ..
            }) => Some(if self.row == before {
                Chosen::Entered(self.row)
            } else {
                Chosen::Pointed(self.row)
            }),
            _ => None,
        }
    }

    /// `content` gives what stands at the left of a row, and at its right. Returns each row that
    /// was drawn with the place of its right-hand part.
    pub fn draw<'t>(
        &mut self,
        canvas: &mut Canvas,
        mut area: Rect,
        rows: usize,
        content: impl Fn(usize) -> [Line<'t>; 2],
    ) -> Vec<(usize, Rect)> {
        let theme = canvas.theme;
        self.page = area.height.max(1).into();
        self.row = self.row.min(rows.saturating_sub(1));
        let latest = self.row.min(rows.saturating_sub(self.page));
        self.first_shown = self.first_shown.clamp((self.row + 1).saturating_sub(self.page), latest);
        let shown = self.first_shown..rows.min(self.first_shown + self.page);
        let mut drawn = Vec::new();
        for index in shown.clone() {
            let mut row = take_rows(&mut area, 1);
            canvas.target(row, Target::Item(index));
            let marker = match index {
                _ if index == self.row => "›".fg(theme.key).bold(),
                _ if index == shown.start && index > 0 => "↑".fg(theme.dim),
                _ if index + 1 == shown.end && shown.end < rows => "↓".fg(theme.dim),
                _ => " ".into(),
            };
            if index == self.row {
                canvas.style(row, theme.selection());
                canvas.point_at(Position::new(row.x + 2, row.y));
            }
            canvas.write(take_columns(&mut row, 2), marker);
            let [left, right] = content(index);
            let width = to_u16(right.width() + 1);
            let columns = row.width.saturating_sub(width);
            let place = take_columns(&mut row, columns);
            canvas.write(Rect { width: place.width.saturating_sub(1), ..place }, left);
            canvas.write(row, right);
            drawn.push((index, row));
        }
        drawn
    }

    /// As [`Menu::draw`], for rows of a name and a value. Each value has arrows to click.
    pub fn draw_form(
        &mut self,
        canvas: &mut Canvas,
        area: Rect,
        rows: &[(&str, String)],
        value_width: usize,
    ) {
        let (theme, current) = (canvas.theme, self.row);
        let drawn = self.draw(canvas, area, rows.len(), |index| {
            let (name, value) = &rows[index];
            let ink = if index == current { theme.key } else { theme.dim };
            let value =
                "‹ ".fg(ink) + format!("{value:^value_width$}").fg(theme.text) + " ›".fg(ink);
            [Line::from(*name), if rows[index].1.is_empty() { Line::default() } else { value }]
        });
        for (index, place) in drawn.into_iter().filter(|&(index, _)| !rows[index].1.is_empty()) {
            let button = |action| {
                if index == current {
                    Target::Action(action)
                } else {
                    Target::ItemButton(index, action)
                }
            };
            let mut place = place;
            canvas.target(take_columns(&mut place, 3), button(Action::LEFT));
            // On another row, a click on the value itself only chooses the row.
            if index != current {
                take_columns(&mut place, to_u16(value_width));
            }
            canvas.target(place, button(Action::RIGHT));
        }
    }
}
