//! The survey of the level being edited, which starts once its par is proven.

use std::time::Duration;

use crate::game::{Editing, Survey};
use crate::tui::context::Context;
use crate::tui::job::{Job, within};

/// For each of its three parts.
const PART_TIME: Duration = Duration::from_secs(4);

#[derive(Default)]
pub struct Surveying {
    job: Option<Job<Survey>>,
    survey: Option<Survey>,
}

impl Surveying {
    pub fn poll(&mut self, editing: &Editing, context: &Context) {
        if let Some(job) = &self.job {
            self.survey = job.news().map(|news| news.value).or(self.survey.take());
        } else if let Some(own) = editing.par_solution() {
            let level = editing.level().clone();
            self.job = Some(Job::start(context, 3 * PART_TIME, move |stop, report| {
                let in_time = || within(PART_TIME, stop);
                let mut survey = Survey::count(&level, &own, &in_time());
                report(survey.clone());
                survey.try_without_crosses(&level, &in_time());
                report(survey.clone());
                survey.reason(&level, &in_time());
                survey
            }));
        }
    }

    pub fn survey(&self) -> Option<&Survey> {
        self.survey.as_ref()
    }
}
