//! The editor's form: name, texts, size, stock and limits.

use crate::formats::check_length;
use crate::formats::text::{LONGEST_NAME, LONGEST_TEXT};
use crate::game::editor::Detail;
use crate::rules::{Level, Limits, MAX_SIDE, PipeKind};
use crate::tui::input::narrowed;
use crate::tui::screens::Dialog;
use crate::tui::widgets::{Chosen, Menu, Panel};
use crate::tui::{Action, Binding, Input, Target};

/// What the player wants of the form.
pub enum Wish {
    Set(Detail),
    Type(Dialog<Detail>),
}

#[derive(Clone, Copy)]
enum Row {
    Name,
    About,
    Hint,
    Width,
    Height,
    Stock(PipeKind),
    Changes,
    TurnOnly,
}

const ROWS: [(Row, &str); 10] = [
    (Row::Name, "Name…"),
    (Row::About, "Text…"),
    (Row::Hint, "Hint…"),
    (Row::Width, "Width"),
    (Row::Height, "Height"),
    (Row::Stock(PipeKind::Straight), "Straights"),
    (Row::Stock(PipeKind::Elbow), "Elbows"),
    (Row::Stock(PipeKind::Cross), "Crosses"),
    (Row::Changes, "Changes"),
    (Row::TurnOnly, "Turn only"),
];
const UNLIMITED: &str = "any";

impl Row {
    fn is_text(self) -> bool {
        matches!(self, Row::Name | Row::About | Row::Hint)
    }

    fn value(self, level: &Level) -> String {
        match self {
            Row::Name => level.name.clone(),
            Row::About => level.about.clone(),
            Row::Hint => level.hint.clone(),
            Row::Changes => {
                level.limits.changes().map_or(UNLIMITED.to_owned(), |most| most.to_string())
            }
            Row::TurnOnly => if level.limits.is_turn() { "yes" } else { "no" }.to_owned(),
            Row::Width => level.board.width().to_string(),
            Row::Height => level.board.height().to_string(),
            Row::Stock(kind) => {
                level.stock[kind].map_or(UNLIMITED.to_owned(), |most| most.to_string())
            }
        }
    }

    fn question(self) -> String {
        match self {
            Row::Name => "What is the level called?".to_owned(),
            Row::About => "A line or two to show beside the board.".to_owned(),
            Row::Hint => "What the first press of a hint says.".to_owned(),
            Row::Changes => format!(
                "For a repair puzzle, the most cells that may change: a number, or {UNLIMITED}."
            ),
            Row::TurnOnly => "For a turn puzzle, in which pipes only rotate: yes or no.".to_owned(),
            Row::Width | Row::Height => format!("A number of cells, from 1 to {MAX_SIDE}."),
            Row::Stock(_) => format!("The most that the player may lay: a number, or {UNLIMITED}."),
        }
    }

    /// Unlimited stock comes one step below none.
    fn stepped(self, level: &Level, by: isize) -> Option<Detail> {
        Some(match self {
            Row::Name | Row::About | Row::Hint => return None,
            Row::Changes => {
                let changes = level
                    .limits
                    .changes()
                    .unwrap_or(0)
                    .checked_add_signed(by)
                    .filter(|&most| most > 0);
                Detail::Limits(Limits::new(changes, level.limits.is_turn()))
            }
            Row::TurnOnly => {
                Detail::Limits(Limits::new(level.limits.changes(), !level.limits.is_turn()))
            }
            Row::Width => Detail::Width(level.board.width().saturating_add_signed(by)),
            Row::Height => Detail::Height(level.board.height().saturating_add_signed(by)),
            Row::Stock(kind) => {
                let from_unlimited = (by > 0).then_some(0);
                let most = level.stock[kind];
                Detail::Stock(kind, most.map_or(from_unlimited, |most| most.checked_add_signed(by)))
            }
        })
    }

    fn parse(self, text: &str, limits: Limits) -> Option<Detail> {
        Some(match (self, narrowed(text).parse::<u32>().map(|number| number as usize)) {
            (Row::Name, _) if !text.is_empty() => Detail::Name(text.to_owned()),
            (Row::About, _) => Detail::About(text.to_owned()),
            (Row::Hint, _) => Detail::Hint(text.to_owned()),
            (Row::Changes, most) if most.is_ok() || text.is_empty() || text == UNLIMITED => {
                Detail::Limits(Limits::new(most.ok(), limits.is_turn()))
            }
            (Row::TurnOnly, _) if ["yes", "no"].contains(&text) => {
                Detail::Limits(Limits::new(limits.changes(), text == "yes"))
            }
            (Row::Width, Ok(width @ 1..=MAX_SIDE)) => Detail::Width(width),
            (Row::Height, Ok(height @ 1..=MAX_SIDE)) => Detail::Height(height),
            (Row::Stock(kind), Ok(most)) => Detail::Stock(kind, Some(most)),
            (Row::Stock(kind), _) if text.is_empty() || text == UNLIMITED => {
                Detail::Stock(kind, None)
            }
            _ => return None,
        })
    }

    fn dialog(self, name: &'static str, level: &Level) -> Dialog<Detail> {
        let limits = level.limits;
        let most = if let Row::Name = self { LONGEST_NAME } else { LONGEST_TEXT };
        let parse = move |text: &str| {
            check_length("That", text, most).map_err(|error| format!("{error}."))?;
            self.parse(text, limits).ok_or_else(|| self.question())
        };
        Dialog::text(name.trim_end_matches('…'), self.question(), &self.value(level), parse)
    }
}

#[derive(Default)]
pub struct Details {
    menu: Menu,
}

impl Details {
    pub fn bindings() -> Vec<Binding> {
        let own = vec![
            Binding::quiet(Action::Details, "back to the board"),
            Binding::new(Action::Back, "board"),
        ];
        [Menu::form_bindings("type it"), own].concat()
    }

    /// Whether the input is for the form, and not for the board.
    pub fn takes(input: &Input) -> bool {
        match input {
            Input::Pointer(pointer) => {
                matches!(pointer.target, Target::Item(_) | Target::ItemButton(..))
            }
            input => !matches!(input, Input::Action(Action::Undo | Action::Redo)),
        }
    }

    pub fn handle(&mut self, input: &Input, level: &Level) -> Option<Wish> {
        let (chosen, (row, name)) = (self.menu.handle(input, ROWS.len())?, ROWS[self.menu.row]);
        match chosen {
            Chosen::Stepped(_, by) => row.stepped(level, by).map(Wish::Set),
            Chosen::Pointed(_) => None,
            Chosen::Entered(_) => Some(Wish::Type(row.dialog(name, level))),
        }
    }

    pub fn explanation(&self) -> String {
        ROWS[self.menu.row].0.question()
    }

    pub fn draw(&mut self, panel: &mut Panel, level: &Level) {
        let rows = ROWS.map(|(row, name)| {
            (name, if row.is_text() { String::new() } else { row.value(level) })
        });
        self.menu.draw_form(panel, &rows, 5);
    }
}
