//! A box that stands in for a screen while another thread does what is too slow for this one.

use std::time::Duration;

use ratatui_core::layout::Rect;

use super::dialog::draw_box;
use crate::tui::canvas::Canvas;
use crate::tui::context::Context;
use crate::tui::job::{Job, NO_LIMIT};
use crate::tui::screen::{Binding, Input, Nav, Screen};

/// Most waits are over before this, and a box for those would only flicker.
const UNNOTICED: Duration = Duration::from_millis(150);

type Then<T> = Box<dyn FnOnce(T, &Context) -> Nav>;

enum Update<T> {
    Progress(String),
    Done(T),
}

pub struct Waiting<T> {
    doing: &'static str,
    progress: String,
    job: Job<Update<T>>,
    then: Option<Then<T>>,
    waited: Duration,
}

impl<T: Send + 'static> Waiting<T> {
    /// `then` says what takes this screen's place once `work` is done.
    pub fn new(
        doing: &'static str,
        context: &Context,
        work: impl FnOnce() -> T + Send + 'static,
        then: impl FnOnce(T, &Context) -> Nav + 'static,
    ) -> Waiting<T> {
        Waiting::with_progress(doing, context, |_| work(), then)
    }

    /// `work` is given a way to say how far it has got.
    pub fn with_progress(
        doing: &'static str,
        context: &Context,
        work: impl FnOnce(&dyn Fn(String)) -> T + Send + 'static,
        then: impl FnOnce(T, &Context) -> Nav + 'static,
    ) -> Waiting<T> {
        let job = Job::start(context, NO_LIMIT, |_, report| {
            Update::Done(work(&|words| report(Update::Progress(words))))
        });
        Waiting {
            doing,
            progress: String::new(),
            job,
            then: Some(Box::new(then)),
            waited: Duration::ZERO,
        }
    }
}

impl<T: Send + 'static> Screen for Waiting<T> {
    fn heading(&self) -> [String; 2] {
        Default::default()
    }

    fn bindings(&self, _: &Context) -> Vec<Binding> {
        Vec::new()
    }

    fn handle(&mut self, _: Input, _: &mut Context) -> Nav {
        Nav::Stay
    }

    fn advance(&mut self, elapsed: Duration, _: &Context) {
        self.waited += elapsed;
    }

    fn poll(&mut self, context: &Context) -> Nav {
        match self.job.news().map(|news| news.value) {
            Some(Update::Done(value)) => {
                return self.then.take().map_or(Nav::Stay, |then| then(value, context));
            }
            Some(Update::Progress(words)) => self.progress = words,
            None => {}
        }
        Nav::Stay
    }

    fn is_animating(&self) -> bool {
        self.waited < UNNOTICED
    }

    fn is_dialog(&self) -> bool {
        true
    }

    fn is_busy(&self) -> bool {
        true
    }

    fn draw(&mut self, canvas: &mut Canvas, area: Rect, _: &Context) {
        if self.waited >= UNNOTICED {
            let text = format!("{} {}", self.doing, self.progress);
            let mut inside = draw_box(canvas, area, "", &text, 0);
            canvas.text(&mut inside, &text, canvas.theme.text);
        }
    }
}
