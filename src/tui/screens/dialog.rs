//! A question in a box, which answers with a value.

use ratatui::layout::Rect;
use ratatui::text::Line;
use ratatui::widgets::Clear;

use crate::tui::page::to_u16;
use crate::tui::widgets::{Field, Menu, Panel, chrome, rows_for};
use crate::tui::{Action, Binding, Context, Input, Nav, Page, Screen, Status, Theme};

const WIDTH: u16 = 56;

/// What some typed text means, or else what is wrong with it.
type Parse<T> = dyn Fn(&str) -> Result<T, String>;

enum Form<T> {
    Choice(Menu, Vec<(String, T)>),
    Text(Field, Box<Parse<T>>),
}

pub struct Dialog<T> {
    title: &'static str,
    question: String,
    /// What was wrong with the last answer.
    fault: Option<String>,
    form: Form<T>,
}

impl<T> Dialog<T> {
    pub fn choice(
        title: &'static str,
        question: impl Into<String>,
        answers: impl IntoIterator<Item = (impl Into<String>, T)>,
    ) -> Dialog<T> {
        let answers = answers.into_iter().map(|(label, value)| (label.into(), value)).collect();
        Dialog {
            title,
            question: question.into(),
            fault: None,
            form: Form::Choice(Menu::default(), answers),
        }
    }

    pub fn text(
        title: &'static str,
        question: impl Into<String>,
        suggestion: &str,
        parse: impl Fn(&str) -> Result<T, String> + 'static,
    ) -> Dialog<T> {
        let form = Form::Text(Field::suggesting(suggestion), Box::new(parse));
        Dialog { title, question: question.into(), fault: None, form }
    }
}

impl<T: 'static> Screen for Dialog<T> {
    type Answer = T;

    fn bindings(&self, _: &Context) -> Vec<Binding> {
        let mut bindings = match self.form {
            Form::Choice(..) => Menu::bindings("ok"),
            Form::Text(..) => vec![Binding::new(Action::Confirm, "ok")],
        };
        bindings.push(Binding::new(Action::Back, "cancel"));
        bindings
    }

    fn handle(&mut self, input: Input, _: &mut Context) -> Nav<Self> {
        match (&mut self.form, input.action()) {
            (_, Some(Action::Back)) => return Nav::CLOSE,
            (Form::Choice(menu, answers), _) => {
                if let Some(row) = menu.pick(&input, answers.len()) {
                    return Nav::answer(answers.remove(row).1);
                }
            }
            (Form::Text(field, parse), Some(Action::Confirm)) => match parse(field.text().trim()) {
                Ok(value) => return Nav::answer(value),
                Err(fault) => {
                    (self.fault, *field) = (Some(fault), Field::suggesting(&field.text()))
                }
            },
            (Form::Text(field, _), _) => drop(field.handle(&input)),
        }
        Nav::STAY
    }

    fn status(&self) -> Status {
        Status {
            is_dialog: true,
            takes_text: matches!(self.form, Form::Text(..)),
            ..Status::default()
        }
    }

    fn draw(&mut self, page: &mut Page, context: &Context) {
        let theme = &context.theme;
        let rows =
            if let Form::Choice(_, answers) = &self.form { to_u16(answers.len()) } else { 1 };
        let (text, ink) =
            self.fault.as_ref().map_or((&self.question, theme.text), |fault| (fault, theme.bad));
        let mut inside = open_box(page, theme, self.title, text, rows + 1);
        let place = inside.take_last(rows);
        inside.text(text, ink);
        match &mut self.form {
            Form::Choice(menu, answers) => {
                inside.rest = place;
                menu.draw(&mut inside, answers.len(), &|row| {
                    [answers[row].0.as_str().into(), Line::default()]
                });
            }
            Form::Text(field, _) => field.draw(page, place, theme),
        }
    }
}

/// Draws a box with room for `text` and so many more rows, and gives that room.
pub fn open_box<'a>(
    page: &'a mut Page,
    theme: &'a Theme,
    title: &str,
    text: &str,
    more_rows: u16,
) -> Panel<'a> {
    let (body, border) = (page.parts.body, chrome::border(title, theme.water));
    let width = WIDTH.min(body.width);
    let place = page.centred(width, rows_for(text, width - 4).saturating_add(more_rows + 2));
    // From edge to edge, so that no scraps of words are left beside it.
    page.draw(Rect { x: body.x, width: body.width, ..place }, Clear);
    page.draw(place, &border);
    Panel::new(page, border.inner(place), theme)
}
