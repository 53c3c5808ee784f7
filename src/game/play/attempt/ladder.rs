//! The one ladder of help: a review of the run, the idea that gets further, its evidence, the move.

use super::{Attempt, NoSolution};
use crate::game::Refusal;
use crate::game::library::{Lesson, Tool};
use crate::game::play::hint::{self, Position};
use crate::game::play::{Hint, HintMove, Move, Slide};
use crate::game::review::{Fault, Finding, review};
use crate::reasoner::{self, Technique};
use crate::rules::Pos;

/// So much fits the smallest window.
const LONGEST_PAGE: usize = 200;

#[derive(Clone, Debug)]
pub enum Rung {
    /// It knows no solution, so it is not counted as help.
    Review,
    /// What the level's author wrote.
    Own,
    Idea(Box<Hint>),
    Evidence(Box<Hint>),
}

/// The help that is on show.
#[derive(Clone, Debug)]
pub struct Shown {
    pub rung: Rung,
    /// There is at least one.
    pub slides: Vec<Slide>,
    pub page: usize,
}

impl Shown {
    pub fn slide(&self) -> &Slide {
        &self.slides[self.page]
    }

    /// What the next rung does to the board, if anything.
    pub fn next_move(&self) -> Option<HintMove> {
        if let Rung::Evidence(hint) = &self.rung { Some(hint.does) } else { None }
    }
}

/// What comes of asking for the next rung.
pub enum Climb {
    Shown,
    /// [`Attempt::hint_work`] must be done first.
    NeedsHint,
    /// The cells at which pipes were laid or lifted.
    Moved(HintMove, Result<Vec<Pos>, Refusal>),
}

impl Attempt {
    pub fn shown(&self) -> Option<&Shown> {
        self.shown.as_ref()
    }

    pub fn close_help(&mut self) {
        self.shown = None;
    }

    pub fn turn_page(&mut self) {
        if let Some(shown) = &mut self.shown {
            shown.page = (shown.page + 1) % shown.slides.len();
        }
    }

    fn show(&mut self, rung: Rung, slides: Vec<Slide>) {
        self.shown = (!slides.is_empty()).then_some(Shown { rung, slides, page: 0 });
    }

    fn findings(&self) -> Vec<Finding> {
        review(self.level(), self.work.board(), self.work.race(), self.par().score())
    }

    /// Shows the review, unless the board is as good as any known.
    pub fn show_review(&mut self) {
        self.show_findings(&self.findings());
    }

    fn show_findings(&mut self, findings: &[Finding]) {
        let slide = |finding| Slide::of_finding(finding, self.work.board(), self.work.race());
        self.show(Rung::Review, findings.iter().map(slide).collect());
    }

    pub fn climb(&mut self) -> Climb {
        match self.shown.as_ref().map(|shown| shown.rung.clone()) {
            Some(Rung::Idea(hint)) => self.show(Rung::Evidence(hint.clone()), hint.evidence),
            Some(Rung::Evidence(hint)) => {
                let made = self.make(&hint.change);
                self.is_just_hinted = true;
                return Climb::Moved(hint.does, made);
            }
            // A board that a hint has made needs no review.
            None if self.is_just_hinted => return Climb::NeedsHint,
            rung => return self.first_help(rung.is_none()),
        }
        Climb::Shown
    }

    /// The review, or the author's hint, if either is due.
    fn first_help(&mut self, may_review: bool) -> Climb {
        let findings = self.findings();
        let has_own_hint = !self.has_told_own_hint && !self.level().hint.is_empty();
        match findings.first().map(|finding| finding.fault == Fault::Unjoined) {
            Some(false) if may_review => self.show_findings(&findings),
            // The author's hint is about the level, and not about a board that has gone wrong.
            Some(is_unjoined) if has_own_hint && (is_unjoined || self.work.is_as_given()) => {
                self.show_own_hint()
            }
            _ => return Climb::NeedsHint,
        }
        Climb::Shown
    }

    fn show_own_hint(&mut self) {
        let mut pages =
            vec![Slide { title: "Hint", at: self.work.board().inlet(), ..Slide::default() }];
        for word in self.level().hint.split_inclusive(' ') {
            let last = pages.len() - 1;
            match pages[last].text.len() + word.len() > LONGEST_PAGE {
                true => pages.push(Slide { text: word.to_owned(), ..pages[last].clone() }),
                false => pages[last].text += word,
            }
        }
        self.has_told_own_hint = true;
        self.show(Rung::Own, pages);
        self.count_hint();
    }

    /// The work of finding a hint, for another thread. It is given a test of whether to stop, and
    /// gives nothing if the board needs no hint.
    pub fn hint_work(
        &self,
        cursor: Pos,
    ) -> Result<impl FnOnce(&dyn Fn() -> bool) -> Option<Hint> + Send + use<>, NoSolution> {
        let (goal, work) = (self.goal()?.clone(), self.work.clone());
        Ok(move |stop: &dyn Fn() -> bool| Position { work: &work, goal: &goal, cursor }.hint(stop))
    }

    /// `hint` must be about the board as it is.
    pub fn show_hint(&mut self, hint: Hint) {
        self.plan = Some(hint.plan.clone());
        self.progress.update_records(|records| records.techniques.extend(&hint.techniques));
        self.show(Rung::Idea(Box::new(hint.clone())), vec![hint.idea]);
        self.count_hint();
    }

    fn count_hint(&mut self) {
        if self.lessons().all(|lesson| lesson != Lesson::Tool(Tool::Hint)) {
            self.add_help(self.work.effort().help.and_a_hint());
        }
    }

    /// The work of finding all that is plainly forced, for another thread.
    pub fn fill_work(
        &self,
    ) -> Result<impl FnOnce() -> Result<Move, Refusal> + Send + use<>, NoSolution> {
        let (par, work) = (self.goal()?.score(), self.work.clone());
        let knows_ticks = self.progress.has_had(Lesson::Technique(Technique::TooEarly));
        Ok(move || hint::fill(&work, par, knows_ticks))
    }

    /// The idea that does most to crack the level, if it is small enough to tell at once.
    pub fn key_idea(&self) -> Option<Technique> {
        let (level, taught) = (self.level(), self.lessons().filter_map(Lesson::technique).max());
        let is_quick = level.board.open_cells() <= 400 && level.limits.changes().is_none();
        let found = || reasoner::ideas(level, self.par().score().filter(|_| is_quick)?).pop();
        // That every cell is wet is where most arguments start, and is no key to them.
        taught.or_else(|| {
            found().map(|it| if it == Technique::DryCount { Technique::ForcedOpening } else { it })
        })
    }
}
