//! One line of text being typed.

use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::Span;
use ratatui::widgets::Paragraph;
use terminput::KeyCode;
use tui_input::InputRequest;

use crate::formats::text;
use crate::tui::input::Key;
use crate::tui::page::to_u16;
use crate::tui::{Input, Page, Theme};

#[derive(Clone, Debug, Default)]
pub struct Field {
    line: tui_input::Input,
    /// The text is only a suggestion, which typing replaces.
    suggested: bool,
}

impl Field {
    pub fn suggesting(text: &str) -> Field {
        Field { suggested: true, ..Field::holding(text) }
    }

    pub fn holding(text: &str) -> Field {
        Field { line: text::clean(text).into(), suggested: false }
    }

    pub fn text(&self) -> String {
        self.line.value().to_owned()
    }

    /// Whether the input was for the field.
    pub fn handle(&mut self, input: &Input) -> bool {
        match input {
            Input::Paste(pasted) => self.insert(pasted.trim()),
            Input::Key(key) => match key.typed() {
                Some(typed) => self.insert(&typed.to_string()),
                None => drop(request(*key).and_then(|request| self.line.handle(request))),
            },
            _ => return false,
        }
        self.suggested = false;
        true
    }

    pub fn takes(key: Key) -> bool {
        request(key).is_some()
    }

    pub fn draw(&self, page: &mut Page, row: Rect, theme: &Theme) {
        let scroll = self.line.visual_scroll(row.width.saturating_sub(2).into());
        let style = if self.suggested { theme.selection() } else { Style::new() };
        let text = Paragraph::new(Span::styled(self.line.value(), style));
        page.draw(row, text.scroll((0, to_u16(scroll).min(u16::MAX - row.width))));
        let column = to_u16(self.line.visual_cursor().saturating_sub(scroll));
        page.caret = Some((row.x + column, row.y).into());
    }

    /// All at once, since a paste may be long.
    fn insert(&mut self, typed: &str) {
        if self.suggested {
            self.line.reset();
        }
        let (mut rest, typed) = (self.line.value().chars(), text::clean(typed));
        let before: String = rest.by_ref().take(self.line.cursor()).chain(typed.chars()).collect();
        let cursor = before.chars().count();
        self.line = tui_input::Input::new(before + rest.as_str()).with_cursor(cursor);
    }
}

/// The keys of a shell's command line.
fn request(key: Key) -> Option<InputRequest> {
    let by_word = key.alt || key.ctrl;
    Some(match key.code {
        KeyCode::Left if by_word => InputRequest::GoToPrevWord,
        KeyCode::Right if by_word => InputRequest::GoToNextWord,
        KeyCode::Backspace if by_word => InputRequest::DeletePrevWord,
        KeyCode::Left => InputRequest::GoToPrevChar,
        KeyCode::Right => InputRequest::GoToNextChar,
        KeyCode::Backspace => InputRequest::DeletePrevChar,
        KeyCode::Delete => InputRequest::DeleteNextChar,
        KeyCode::Home => InputRequest::GoToStart,
        KeyCode::End => InputRequest::GoToEnd,
        KeyCode::Char('b') if key.alt => InputRequest::GoToPrevWord,
        KeyCode::Char('f') if key.alt => InputRequest::GoToNextWord,
        KeyCode::Char('d') if key.alt => InputRequest::DeleteNextWord,
        KeyCode::Char('a') if key.ctrl => InputRequest::GoToStart,
        KeyCode::Char('e') if key.ctrl => InputRequest::GoToEnd,
        KeyCode::Char('w') if key.ctrl => InputRequest::DeletePrevWord,
        KeyCode::Char('k') if key.ctrl => InputRequest::DeleteTillEnd,
        KeyCode::Char('u') if key.ctrl => InputRequest::DeleteLine,
        _ => return None,
    })
}
