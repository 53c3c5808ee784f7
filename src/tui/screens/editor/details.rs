//! The editor's form: name, text, size and stock.

use ratatui::layout::Rect;

use crate::game::{Detail, Draft};
use crate::rules::{Kind, Level, MAX_SIDE};
use crate::tui::action::Action;
use crate::tui::canvas::{Canvas, Target, cells, take_rows};
use crate::tui::reply::Reply;
use crate::tui::screen::{Binding, Input, Nav};
use crate::tui::screens::dialog::Dialog;
use crate::tui::widgets::{Chosen, Menu};

#[derive(Clone, Copy)]
enum Row {
    Name,
    About,
    Width,
    Height,
    Stock(Kind),
}

const ROWS: [(Row, &str); 7] = [
    (Row::Name, "Name…"),
    (Row::About, "Text…"),
    (Row::Width, "Width"),
    (Row::Height, "Height"),
    (Row::Stock(Kind::Straight), "Straights"),
    (Row::Stock(Kind::Elbow), "Elbows"),
    (Row::Stock(Kind::Cross), "Crosses"),
];
const UNLIMITED: &str = "any";

impl Row {
    fn value(self, level: &Level) -> String {
        match self {
            Row::Name => level.name.clone(),
            Row::About => level.about.clone(),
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
            Row::Width | Row::Height => format!("A number of cells, from 1 to {MAX_SIDE}."),
            Row::Stock(_) => format!("The most that the player may lay: a number, or {UNLIMITED}."),
        }
    }

    /// Unlimited stock comes one step below none.
    fn stepped(self, level: &Level, by: isize) -> Option<Detail> {
        Some(match self {
            Row::Name | Row::About => return None,
            Row::Width => Detail::Width(level.board.width().saturating_add_signed(by)),
            Row::Height => Detail::Height(level.board.height().saturating_add_signed(by)),
            Row::Stock(kind) => {
                let from_unlimited = (by > 0).then_some(0);
                let most = level.stock[kind];
                Detail::Stock(kind, most.map_or(from_unlimited, |most| most.checked_add_signed(by)))
            }
        })
    }

    fn parse(self, text: &str) -> Option<Detail> {
        Some(match (self, text.parse::<u32>().map(|number| number as usize)) {
            (Row::Name, _) if !text.is_empty() => Detail::Name(text.to_owned()),
            (Row::About, _) => Detail::About(text.to_owned()),
            (Row::Width, Ok(width @ 1..=MAX_SIDE)) => Detail::Width(width),
            (Row::Height, Ok(height @ 1..=MAX_SIDE)) => Detail::Height(height),
            (Row::Stock(kind), Ok(most)) => Detail::Stock(kind, Some(most)),
            (Row::Stock(kind), _) if text.is_empty() || text == UNLIMITED => {
                Detail::Stock(kind, None)
            }
            _ => return None,
        })
    }

    fn dialog(self, name: &'static str, level: &Level) -> Dialog {
        Dialog::text(
            name.trim_end_matches('…'),
            self.question(),
            &self.value(level),
            move |text, _| {
                Ok(Nav::Return(Reply::Detail(self.parse(text).ok_or_else(|| self.question())?)))
            },
        )
    }
}

#[derive(Default)]
pub struct Details {
    menu: Menu,
}

impl Details {
    pub fn bindings() -> Vec<Binding> {
        let own = vec![
            Binding::family(&[Action::LEFT, Action::RIGHT], "change"),
            Binding::quiet(Action::Details, "back to the board"),
            Binding::new(Action::Back, "board"),
        ];
        [Menu::bindings("type it"), own].concat()
    }

    /// Whether the input is for the form, and not for the board.
    pub fn takes(input: &Input) -> bool {
        match input {
            Input::Pointer(pointer) => matches!(pointer.target, Target::Item(_)),
            input => !matches!(input, Input::Action(Action::Undo | Action::Redo)),
        }
    }

    pub fn handle(&mut self, input: &Input, draft: &mut Draft) -> Nav {
        let chosen = self.menu.handle(input, ROWS.len());
        let (row, name) = ROWS[self.menu.row];
        let stepped = match (chosen, input, row) {
            (Some(Chosen::Entered(_)), ..) | (Some(_), _, Row::Name | Row::About) => {
                return Nav::push(row.dialog(name, draft.level()));
            }
            (_, Input::Action(Action::LEFT), _) => row.stepped(draft.level(), -1),
            (_, Input::Action(Action::RIGHT), _) => row.stepped(draft.level(), 1),
            _ => None,
        };
        stepped.into_iter().for_each(|detail| draft.set(detail));
        Nav::Stay
    }

    pub fn explanation(&self) -> String {
        ROWS[self.menu.row].0.question()
    }

    pub fn draw(&mut self, canvas: &mut Canvas, area: &mut Rect, level: &Level) {
        let rows = ROWS.map(|(row, name)| {
            (
                name,
                if matches!(row, Row::Name | Row::About) {
                    String::new()
                } else {
                    row.value(level)
                },
            )
        });
        self.menu.draw_form(canvas, take_rows(area, cells(ROWS.len())), &rows, 5);
    }
}
