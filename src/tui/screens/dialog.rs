//! A question in a box. Each answer says for itself where it leads: to a typed reply for the
//! screen beneath, or to a further question.

use ratatui_core::layout::Rect;
use ratatui_core::text::Line;

use crate::tui::action::Action;
use crate::tui::areas::{centred, take_last_rows, to_u16, wrap};
use crate::tui::canvas::Canvas;
use crate::tui::context::Context;
use crate::tui::reply::Reply;
use crate::tui::screen::{Binding, Input, Nav, Screen};
use crate::tui::widgets::{Field, Menu};

const WIDTH: u16 = 56;

pub struct Answer {
    label: String,
    then: Box<dyn FnOnce(&Context) -> Nav>,
}

impl Answer {
    pub fn new(label: impl Into<String>, then: impl FnOnce(&Context) -> Nav + 'static) -> Answer {
        Answer { label: label.into(), then: Box::new(then) }
    }

    pub fn replying(label: impl Into<String>, reply: Reply) -> Answer {
        Answer::new(label, |_| Nav::Return(reply))
    }
}

/// Where some typed text leads, or else what is wrong with it.
type ReadText = dyn Fn(&str, &Context) -> Result<Nav, String>;

enum Form {
    Choice(Menu, Vec<Answer>),
    Text(Field, Box<ReadText>),
}

pub struct Dialog {
    title: &'static str,
    question: String,
    /// What was wrong with the last answer.
    fault: Option<String>,
    form: Form,
}

impl Dialog {
    pub fn choice(
        title: &'static str,
        question: impl Into<String>,
        answers: impl IntoIterator<Item = Answer>,
    ) -> Dialog {
        let form = Form::Choice(Menu::default(), answers.into_iter().collect());
        Dialog { title, question: question.into(), fault: None, form }
    }

    pub fn text(
        title: &'static str,
        question: impl Into<String>,
        suggestion: &str,
        read: impl Fn(&str, &Context) -> Result<Nav, String> + 'static,
    ) -> Dialog {
        let form = Form::Text(Field::suggesting(suggestion), Box::new(read));
        Dialog { title, question: question.into(), fault: None, form }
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

    fn handle(&mut self, input: Input, context: &mut Context) -> Nav {
        match (&mut self.form, &input) {
            (_, Input::Action(Action::Back)) => return Nav::Pop,
            (Form::Choice(menu, answers), _) => {
                if let Some(chosen) = menu.handle(&input, answers.len()) {
                    return (answers.remove(chosen.row()).then)(context);
                }
            }
            (Form::Text(field, read), Input::Action(Action::Confirm)) => {
                match read(field.text().trim(), context) {
                    Ok(nav) => return nav,
                    Err(fault) => {
                        (self.fault, *field) = (Some(fault), Field::suggesting(&field.text()))
                    }
                }
            }
            (Form::Text(field, _), _) => drop(field.handle(&input)),
        }
        Nav::Stay
    }

    fn takes_text(&self) -> bool {
        matches!(self.form, Form::Text(..))
    }

    fn is_dialog(&self) -> bool {
        true
    }

    fn draw(&mut self, canvas: &mut Canvas, area: Rect, _: &Context) {
        let rows = match &self.form {
            Form::Choice(_, answers) => to_u16(answers.len()),
            Form::Text(..) => 1,
        };
        let (text, ink) = match &self.fault {
            Some(fault) => (fault, canvas.theme.bad),
            None => (&self.question, canvas.theme.text),
        };
        let mut inside = draw_box(canvas, area, self.title, text, rows + 1);
        let place = take_last_rows(&mut inside, rows);
        canvas.text(&mut inside, text, ink);
        match &mut self.form {
            Form::Choice(menu, answers) => {
                menu.draw(canvas, place, answers.len(), |row| {
                    [answers[row].label.as_str().into(), Line::default()]
                });
            }
            Form::Text(field, _) => field.draw(canvas, place),
        }
    }
}

/// Draws a box with room for `text` and so many more rows, and returns that room.
pub fn draw_box(canvas: &mut Canvas, area: Rect, title: &str, text: &str, more_rows: u16) -> Rect {
    let width = WIDTH.min(area.width);
    let height = to_u16(wrap(text, width - 4).len()).saturating_add(more_rows + 2);
    let place = centred(area, width, height);
    // From edge to edge, so that no scraps of words are left beside it.
    canvas.clear(Rect { x: area.x, width: area.width, ..place });
    canvas.frame(place, title, canvas.theme.water)
}
