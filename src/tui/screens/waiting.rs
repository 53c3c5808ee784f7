//! A box that waits for what is too slow for this thread, and answers with it.

use std::time::Duration;

use ratatui::Frame;
use ratatui::style::Stylize;

use super::dialog::open_box;
use crate::tui::job::NO_LIMIT;
use crate::tui::{Action, Binding, Context, Input, Job, Nav, Page, Screen, Status};

/// Most waits are over before this, and a box for those would only flicker.
const UNNOTICED: Duration = Duration::from_millis(150);

enum Update<T> {
    Progress(String),
    Done(Option<T>),
}

pub struct Waiting<T> {
    doing: &'static str,
    progress: String,
    job: Job<Update<T>>,
    waited: Duration,
    is_cancellable: bool,
}

impl<T: Send + 'static> Waiting<T> {
    pub fn new(
        doing: &'static str,
        context: &Context,
        work: impl FnOnce() -> T + Send + 'static,
    ) -> Waiting<T> {
        Waiting {
            is_cancellable: false,
            ..Waiting::cancellable(doing, context, |_, _| Some(work()))
        }
    }

    /// `work` is given a test of whether to give up, and a way to say how far it has got.
    pub fn cancellable(
        doing: &'static str,
        context: &Context,
        work: impl FnOnce(&dyn Fn() -> bool, &dyn Fn(String)) -> Option<T> + Send + 'static,
    ) -> Waiting<T> {
        let job = Job::start(context, NO_LIMIT, |stop, report| {
            Update::Done(work(stop, &|words| report(Update::Progress(words))))
        });
        Waiting {
            doing,
            progress: String::new(),
            job,
            waited: Duration::ZERO,
            is_cancellable: true,
        }
    }
}

impl<T: Send + 'static> Screen for Waiting<T> {
    type Answer = T;

    fn bindings(&self, _: &Context) -> Vec<Binding> {
        Vec::new()
    }

    fn handle(&mut self, _: Input, _: &mut Context) -> Nav<Self> {
        Nav::STAY
    }

    fn update(&mut self, elapsed: Duration, _: &Context) -> Nav<Self> {
        self.waited += elapsed;
        match self.job.news().map(|news| news.value) {
            Some(Update::Done(value)) => return value.map_or(Nav::CLOSE, Nav::answer),
            Some(Update::Progress(words)) => self.progress = words,
            None => {}
        }
        Nav::STAY
    }

    fn status(&self) -> Status {
        Status {
            is_animating: self.waited < UNNOTICED,
            is_dialog: true,
            is_busy: true,
            is_cancellable: self.is_cancellable && self.waited >= UNNOTICED,
            ..Status::default()
        }
    }

    fn draw(&mut self, frame: &mut Frame, page: &mut Page, context: &Context) {
        if self.waited >= UNNOTICED {
            let text = format!("{} {}", self.doing, self.progress);
            let mut inside =
                open_box(frame, page, &context.theme, "", &text, self.is_cancellable.into());
            inside.text(&text, context.theme.text);
            if self.is_cancellable {
                let back = context.keymap.label(Action::Back);
                inside.line(back.fg(context.theme.key) + " cancel".fg(context.theme.dim));
            }
            page.show(frame, inside);
        }
    }
}
