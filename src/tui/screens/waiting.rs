//! A box that waits for what is too slow for this thread, and answers with it.

use std::time::Duration;

use ratatui::style::Stylize;

use super::dialog::open_box;
use crate::tui::job::NO_LIMIT;
use crate::tui::{Action, Binding, Context, Input, Job, Nav, Page, Screen, Status};

/// Most waits are over before this, and a box for those would only flicker.
const UNNOTICED: Duration = Duration::from_millis(150);

pub struct Waiting<T> {
    doing: &'static str,
    job: Job<Option<T>>,
    waited: Duration,
}

impl<T: Send + 'static> Waiting<T> {
    pub fn new(
        doing: &'static str,
        context: &Context,
        work: impl FnOnce() -> T + Send + 'static,
    ) -> Waiting<T> {
        Waiting::stoppable(doing, context, |_| Some(work()))
    }

    /// `work` is given a test of whether the player has given up on it.
    pub fn stoppable(
        doing: &'static str,
        context: &Context,
        work: impl FnOnce(&dyn Fn() -> bool) -> Option<T> + Send + 'static,
    ) -> Waiting<T> {
        let job = Job::start(context, NO_LIMIT, |stop, _| work(stop));
        Waiting { doing, job, waited: Duration::ZERO }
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
        self.job.news().map_or(Nav::STAY, |news| news.value.map_or(Nav::CLOSE, Nav::answer))
    }

    fn status(&self) -> Status {
        Status {
            is_animating: true,
            is_dialog: true,
            is_busy: true,
            is_cancellable: self.waited >= UNNOTICED,
            ..Status::default()
        }
    }

    fn draw(&mut self, page: &mut Page, context: &Context) {
        if self.waited >= UNNOTICED {
            let (theme, back) = (&context.theme, context.keymap.label(Action::Back));
            let text = format!("{} {:.1} s", self.doing, self.waited.as_secs_f32());
            let mut inside = open_box(page, theme, "", &text, 1);
            inside.text(&text, theme.text);
            inside.line(back.fg(theme.key) + " stop waiting".fg(theme.dim));
        }
    }
}
