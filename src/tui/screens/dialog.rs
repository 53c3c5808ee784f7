//! A question in a box, whose answer goes to the screen beneath.

use ratatui::layout::{Margin, Rect};
use ratatui::text::Line;

use crate::tui::action::Action;
use crate::tui::canvas::{Canvas, cells, centred, take_last_rows, wrap};
use crate::tui::context::Context;
use crate::tui::screen::{Answer, Binding, Input, Nav, Screen};
use crate::tui::widgets::{Field, Menu};

const WIDTH: u16 = 56;

enum Reply {
    Choice(Menu, Vec<&'static str>),
    Text(Field),
}

pub struct Dialog {
    title: &'static str,
    question: String,
    reply: Reply,
}

impl Dialog {
    pub fn choice(
        title: &'static str,
        question: impl Into<String>,
        choices: &[&'static str],
    ) -> Dialog {
        Dialog {
            title,
            question: question.into(),
            reply: Reply::Choice(Menu::default(), choices.to_vec()),
        }
    }

    pub fn text(title: &'static str, question: impl Into<String>, suggestion: &str) -> Dialog {
        Dialog {
            title,
            question: question.into(),
            reply: Reply::Text(Field::suggesting(suggestion)),
        }
    }
}

impl Screen for Dialog {
    fn heading(&self) -> [String; 2] {
        Default::default()
    }

    fn bindings(&self, _: &Context) -> Vec<Binding> {
        let own = if self.takes_text() {
            vec![Binding::new(Action::Confirm, "ok")]
        } else {
            Menu::bindings("ok")
        };
        [own, vec![Binding::new(Action::Back, "cancel")]].concat()
    }

    fn handle(&mut self, input: Input, _: &mut Context) -> Nav {
        let answer = match (&mut self.reply, &input) {
            (_, Input::Action(Action::Back)) => return Nav::Pop,
            (Reply::Choice(menu, choices), _) => {
                menu.handle(&input, choices.len()).map(|chosen| Answer::Choice(chosen.row()))
            }
            (Reply::Text(field), Input::Action(Action::Confirm)) => {
                Some(Answer::Text(field.text().trim().to_owned()))
            }
            (Reply::Text(field), _) => {
                field.handle(&input);
                None
            }
        };
        answer.map_or(Nav::Stay, |answer| Nav::Return(Input::Answer(answer)))
    }

    fn takes_text(&self) -> bool {
        matches!(self.reply, Reply::Text(_))
    }

    fn is_dialog(&self) -> bool {
        true
    }

    fn draw(&mut self, canvas: &mut Canvas, area: Rect, _: &Context) {
        let width = WIDTH.min(area.width);
        let rows = match &self.reply {
            Reply::Choice(_, choices) => cells(choices.len()),
            Reply::Text(_) => 1,
        };
        let height = cells(wrap(&self.question, width - 4).len()).saturating_add(rows + 3);
        let place = centred(area, width, height);
        canvas.clear(place.outer(Margin::new(2, 0)));
        let mut inside = canvas.frame(place, self.title, canvas.theme.water);
        let place = take_last_rows(&mut inside, rows);
        canvas.text(&mut inside, &self.question, canvas.theme.text);
        match &mut self.reply {
            Reply::Choice(menu, choices) => {
                drop(menu.draw(canvas, place, choices.len(), |row| {
                    [choices[row].into(), Line::default()]
                }))
            }
            Reply::Text(field) => field.draw(canvas, place),
        }
    }
}
