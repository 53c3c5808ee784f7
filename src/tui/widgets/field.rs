//! One line of text being typed.

use crossterm::event::KeyCode;
use ratatui_core::layout::Rect;
use ratatui_core::style::Stylize;
use ratatui_core::text::Span;
use textwrap::core::display_width;

use crate::formats::text;
use crate::tui::canvas::Canvas;
use crate::tui::screen::Input;

#[derive(Clone, Debug, Default)]
pub struct Field {
    before: String,
    after: String,
    /// The text is only a suggestion, which typing replaces.
    suggested: bool,
}

impl Field {
    pub fn suggesting(text: &str) -> Field {
        Field { suggested: true, ..Field::holding(text) }
    }

    pub fn holding(text: &str) -> Field {
        Field { before: text::clean(text), ..Field::default() }
    }

    pub fn text(&self) -> String {
        format!("{}{}", self.before, self.after)
    }

    /// Whether the input was for the field.
    pub fn handle(&mut self, input: &Input) -> bool {
        match input {
            Input::Paste(pasted) => self.insert(pasted.trim()),
            Input::Key(key) => match (key.typed(), key.code) {
                (Some(typed), _) => self.insert(&typed.to_string()),
                (_, KeyCode::Backspace) => drop(self.before.pop()),
                (_, KeyCode::Delete) => drop(self.take_next()),
                (_, KeyCode::Left) => {
                    self.after.insert_str(0, &String::from_iter(self.before.pop()))
                }
                (_, KeyCode::Right) => {
                    let next = self.take_next();
                    self.before.extend(next);
                }
                (_, KeyCode::Home) => (self.before, self.after) = (String::new(), self.text()),
                (_, KeyCode::End) => (self.before, self.after) = (self.text(), String::new()),
                (_, KeyCode::Char('u')) => self.before.clear(),
                _ => {}
            },
            _ => return false,
        }
        self.suggested = false;
        true
    }

    pub fn draw(&self, canvas: &mut Canvas, row: Rect) {
        let mut room = usize::from(row.width.saturating_sub(2));
        let visible = self.before.char_indices().rev().take_while(|(_, c)| {
            let left = room.checked_sub(display_width(&c.to_string()));
            left.map(|left| room = left).is_some()
        });
        let before =
            Span::raw(&self.before[visible.last().map_or(self.before.len(), |(start, _)| start)..]);
        let mut after = self.after.chars();
        let caret = after.next().unwrap_or(' ').to_string().reversed();
        let before = if self.suggested { before.style(canvas.theme.selection()) } else { before };
        canvas.write(row, before + caret + Span::raw(after.as_str()));
    }

    fn insert(&mut self, typed: &str) {
        if self.suggested {
            self.before.clear();
        }
        self.before += &text::clean(typed);
    }

    fn take_next(&mut self) -> Option<char> {
        (!self.after.is_empty()).then(|| self.after.remove(0))
    }
}
