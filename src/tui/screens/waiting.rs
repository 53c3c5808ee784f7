//! A box that waits for what is too slow for this thread, and answers with it.

use std::time::Duration;

use ratatui::Frame;

use super::dialog::open_box;
use crate::tui::job::NO_LIMIT;
use crate::tui::widgets::Heading;
use crate::tui::{Binding, Context, Input, Job, Nav, Page, Screen, Status};

/// Most waits are over before this, and a box for those would only flicker.
const UNNOTICED: Duration = Duration::from_millis(150);

enum Update<T> {
    Progress(String),
    Done(T),
}

pub struct Waiting<T> {
    doing: &'static str,
    progress: String,
    job: Job<Update<T>>,
    waited: Duration,
}

impl<T: Send + 'static> Waiting<T> {
    pub fn new(
        doing: &'static str,
        context: &Context,
        work: impl FnOnce() -> T + Send + 'static,
    ) -> Waiting<T> {
        Waiting::with_progress(doing, context, |_| work())
    }

    /// `work` is given a way to say how far it has got.
    pub fn with_progress(
        doing: &'static str,
        context: &Context,
        work: impl FnOnce(&dyn Fn(String)) -> T + Send + 'static,
    ) -> Waiting<T> {
        let job = Job::start(context, NO_LIMIT, |_, report| {
            Update::Done(work(&|words| report(Update::Progress(words))))
        });
        Waiting { doing, progress: String::new(), job, waited: Duration::ZERO }
    }
}

impl<T: Send + 'static> Screen for Waiting<T> {
    type Answer = T;

    fn heading(&self) -> Heading {
        Heading::default()
    }

    fn bindings(&self, _: &Context) -> Vec<Binding> {
        Vec::new()
    }

    fn handle(&mut self, _: Input, _: &mut Context) -> Nav<Self> {
        Nav::STAY
    }

    fn update(&mut self, elapsed: Duration, _: &Context) -> Nav<Self> {
        self.waited += elapsed;
        match self.job.news().map(|news| news.value) {
            Some(Update::Done(value)) => return Nav::answer(value),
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
            ..Status::default()
        }
    }

    fn draw(&mut self, frame: &mut Frame, page: &mut Page, context: &Context) {
        if self.waited >= UNNOTICED {
            let text = format!("{} {}", self.doing, self.progress);
            let mut inside = open_box(frame, page, &context.theme, "", &text, 0);
            inside.text(&text, context.theme.text);
            page.show(frame, inside);
        }
    }
}
