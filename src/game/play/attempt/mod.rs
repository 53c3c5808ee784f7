//! One player at one puzzle. It owns the board, what is known of par, whether there has been help
//! and what a run earns, and it saves each change as it is made.

mod bookmark;
mod delivery;
mod help;
mod ladder;
#[cfg(test)]
mod tests;

use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

use jiff::civil::Date;

pub use self::delivery::{AgainstPar, Delivery, Milestone};
pub use self::help::{NoSolution, Whose};
pub use self::ladder::{Climb, Rung, Shown};
use super::{Progress, Work};
use crate::game::library::{Generated, Lesson, Origin};
use crate::game::{Best, KnownPar, Par, Puzzle, Snapshot};
use crate::reasoner::Technique;
use crate::rules::{Level, PipeKind, Race, Solution};
use crate::solver::SearchResult;

pub struct Attempt {
    origin: Origin,
    work: Work,
    par: KnownPar,
    progress: Rc<Progress>,
    /// The solution that hints have been leading to, so that they keep to one.
    plan: Option<Solution>,
    shown: Option<Shown>,
    has_told_own_hint: bool,
    is_just_hinted: bool,
    /// The day on which it was opened, if it is a daily puzzle.
    today: Option<Date>,
    is_just_resumed: bool,
    has_race: bool,
}

impl Attempt {
    /// Carries on from wherever the puzzle was left.
    pub fn open(origin: Origin, puzzle: Arc<Puzzle>, progress: Rc<Progress>) -> Attempt {
        let mut par = KnownPar::new(&puzzle, progress.best(&puzzle).as_deref());
        if origin.campaign().is_some() {
            par.trust_claim();
        }
        Attempt::note_given_pipes_seen(&puzzle, &progress);
        let work = progress.work(&puzzle).unwrap_or_else(|| Work::new(Arc::clone(&puzzle)));
        let is_just_resumed = *work.board() != puzzle.start;
        let has_race = is_race(&puzzle) || work.race().splits();
        let attempt = Attempt {
            origin,
            work,
            par,
            progress,
            plan: None,
            shown: None,
            has_told_own_hint: false,
            is_just_hinted: false,
            today: None,
            is_just_resumed,
            has_race,
        };
        attempt.place_bookmark();
        attempt
    }

    /// A daily puzzle keeps the streak if it is opened on its day, even if it is finished after.
    pub fn opened_on(self, today: impl FnOnce() -> Date) -> Attempt {
        let Some(daily @ Generated::Daily(date, _)) = self.origin.generated() else { return self };
        let today = today();
        if date == today {
            self.progress.update_records(|records| records.finishes.begin_on_time(daily));
        }
        Attempt { today: Some(today), ..self }
    }

    /// Takes in what has become of the puzzle on other screens, while this one was covered.
    pub fn catch_up(&mut self) {
        let Some(saved) = self.progress.work(self.work.puzzle()) else { return };
        self.work.catch_up_with(&saved);
        if saved.is_helped() {
            self.work.add_help(saved.effort().help);
        }
        if saved.board() != self.work.board() {
            self.change(|work| work.adopt(saved.board()));
        }
    }

    /// Saves the time since the last move, where time is kept. A board at par earns its stars.
    pub fn leave(&mut self) {
        if self.par().score().is_some_and(|par| self.work.flow().score() >= par) {
            self.count_delivery();
        }
        if self.origin.generated().is_some() {
            self.progress.keep_work(&self.work);
        }
    }

    /// Counts the time between two inputs. A longer gap than any thought takes was a break.
    pub fn spend(&mut self, gap: Duration) {
        const LONGEST_THOUGHT: Duration = Duration::from_secs(5 * 60);
        self.work.spend(gap.min(LONGEST_THOUGHT));
    }

    pub fn origin(&self) -> &Origin {
        &self.origin
    }

    pub fn lessons(&self) -> impl Iterator<Item = Lesson> {
        self.origin.place().into_iter().flat_map(|place| place.lessons())
    }

    pub fn work(&self) -> &Work {
        &self.work
    }

    pub fn level(&self) -> &Level {
        self.work.level()
    }

    /// Whether the board is earlier work, to which no move has been added yet.
    pub fn is_just_resumed(&self) -> bool {
        self.is_just_resumed
    }

    /// Whether the ticks matter: because of the level, or since the player first split the water.
    pub fn has_race(&self) -> bool {
        self.has_race
    }

    /// Whether it is in the chapter on light and dark cells, or the lesson that first counts by
    /// them.
    pub fn is_about_colours(&self) -> bool {
        let lesson = Lesson::Technique(Technique::Checkerboard);
        self.origin.place().is_some_and(|place| place.pack().teaches(lesson))
            || self.lessons().any(|it| it == Lesson::Technique(Technique::CountingBack))
    }

    /// Makes any moves, and saves what comes of them.
    pub fn change<T>(&mut self, moves: impl FnOnce(&mut Work) -> T) -> T {
        let (before, was_finished) = (self.work.revision(), self.is_finished());
        let outcome = moves(&mut self.work);
        if self.work.revision() != before {
            (self.shown, self.is_just_resumed, self.is_just_hinted) = (None, false, false);
            self.has_race = self.has_race || self.work.race().splits();
            self.progress.keep_work(&self.work);
            if self.is_finished() != was_finished {
                self.place_bookmark();
            }
        }
        outcome
    }

    pub fn best(&self) -> Option<Arc<Best>> {
        self.progress.best(self.work.puzzle())
    }

    pub fn par(&self) -> Par {
        self.par.par()
    }

    pub fn snapshot(&self) -> Snapshot {
        let source = self.origin.place().and_then(|place| place.entry().source());
        Snapshot::of_puzzle(self.work.puzzle(), self.par(), self.work.board(), source)
    }

    pub fn is_par_settled(&self) -> bool {
        self.par.is_settled()
    }

    pub fn par_search(&self) -> Option<Level> {
        self.par.to_search(self.level(), self.best().as_ref().map(|best| &best.board))
    }

    /// Takes in what the search for par has found, which may change what an earlier run is worth.
    pub fn learn(&mut self, result: SearchResult) {
        self.par.learn(result);
        let known = (self.par().score(), self.is_par_settled());
        if let Some(best) = self.best().filter(|best| (Some(best.par), best.par_is_proven) != known)
        {
            self.offer_best(Best::clone(&best));
        }
    }

    /// Saves a run with what is now known of par.
    fn offer_best(&self, run: Best) {
        let par = self.par().score().unwrap_or(run.score);
        let run = Best { par, par_is_proven: self.is_par_settled(), ..run };
        self.progress.offer_best(self.work.puzzle(), &run);
    }
}

/// Whether the level's solution outruns a leak, or without one, whether a dead end invites that.
fn is_race(puzzle: &Puzzle) -> bool {
    let (level, board) = (&puzzle.level, &puzzle.level.board);
    match &puzzle.best_given {
        Some(solution) => Race::of(solution.board()).splits(),
        None => {
            level.stock[PipeKind::Cross] != Some(0)
                && board.positions().any(|at| board.is_dead_end(at))
        }
    }
}
