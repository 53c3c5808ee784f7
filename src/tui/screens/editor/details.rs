//! The editor's form: name, text, size and stock.

use ratatui::layout::Rect;

use crate::game::Draft;
use crate::rules::{Kind, Level, MAX_SIDE};
use crate::tui::action::Action;
use crate::tui::canvas::{Canvas, Target, cells, take_rows};
use crate::tui::screen::{Answer, Binding, Input, Nav};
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
    fn step(self, draft: &mut Draft, by: isize) {
        let (width, height) = (draft.level().board.width(), draft.level().board.height());
        match self {
            Row::Name | Row::About => {}
            Row::Width => draft.resize(width.saturating_add_signed(by), height),
            Row::Height => draft.resize(width, height.saturating_add_signed(by)),
            Row::Stock(kind) => draft.change(|level| {
                level.stock[kind] = level.stock[kind]
                    .map_or((by > 0).then_some(0), |most| most.checked_add_signed(by));
            }),
        }
    }

    /// Whether `text` was a value for this row.
    fn set(self, draft: &mut Draft, text: &str) -> bool {
        let (width, height) = (draft.level().board.width(), draft.level().board.height());
        match (self, text.parse::<u32>().map(|number| number as usize)) {
            (Row::Name, _) if !text.is_empty() => {
                draft.change(|level| level.name = text.to_owned())
            }
            (Row::About, _) => draft.change(|level| level.about = text.to_owned()),
            (Row::Width, Ok(width @ 1..=MAX_SIDE)) => draft.resize(width, height),
            (Row::Height, Ok(height @ 1..=MAX_SIDE)) => draft.resize(width, height),
            (Row::Stock(kind), Ok(most)) => draft.change(|level| level.stock[kind] = Some(most)),
            (Row::Stock(kind), _) if text.is_empty() || text == UNLIMITED => {
                draft.change(|level| level.stock[kind] = None)
            }
            _ => return false,
        }
        true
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
        let ask = |suggestion: &str| {
            Nav::push(Dialog::text(name.trim_end_matches('…'), row.question(), suggestion))
        };
        match (chosen, input, row) {
            (Some(Chosen::Entered(_)), ..) | (Some(_), _, Row::Name | Row::About) => {
                return ask(&row.value(draft.level()));
            }
            (_, Input::Answer(Answer::Text(text)), _) if !row.set(draft, text) => return ask(text),
            (_, Input::Action(Action::LEFT), _) => row.step(draft, -1),
            (_, Input::Action(Action::RIGHT), _) => row.step(draft, 1),
            _ => {}
        }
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
