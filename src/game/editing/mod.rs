//! A level in the editor. It owns the draft, what is known of its par, and when and where it is
//! saved.

mod draft;
mod drafts;
mod pen;
mod saving;
mod survey;

use std::rc::Rc;
use std::sync::Arc;

pub use self::draft::{Detail, Draft};
pub use self::drafts::{DraftId, Drafts, Original, SeenFile, Unsaved};
use self::saving::PendingSave;
pub use self::saving::{SaveStep, SaveTo, SavedWith};
pub use self::survey::{Clue, Survey};
use super::{
    Attempt, Fingerprint, InMemory, KnownPar, Origin, Par, ParSearch, Progress, Puzzle, ShownBoard,
    SourceFile,
};
use crate::rules::{Board, Level, Solution};
use crate::solver::SearchResult;

/// How much an edit changed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Changed {
    Nothing,
    /// The name, the text or the laid pipes, so par is as it was.
    NotThePuzzle,
    Puzzle,
}

pub struct Editing {
    draft: Draft,
    /// The run that the author has played, or that came with the file. It is saved in place of
    /// the solver's for as long as the solver has none better.
    run: Option<Board>,
    /// The draft and the run as they were opened or last saved.
    saved: (Level, Option<Board>),
    /// The file's par, which holds while the puzzle is as it was saved.
    saved_par: Option<usize>,
    par: KnownPar,
    trials: Rc<InMemory>,
    /// The puzzle that the author is trying out.
    trial: Option<Arc<Puzzle>>,
    source: Option<SourceFile>,
    /// As [`Original::puzzle`].
    played_as: Option<Arc<Puzzle>>,
    file: Option<SeenFile>,
    pending_save: Option<PendingSave>,
    drafts: Rc<dyn Drafts>,
    /// What its drafts are found by.
    subject: Fingerprint,
    draft_id: DraftId,
    has_own_draft: bool,
    resumed: Option<Resumed>,
}

/// A draft that an editor has brought back.
struct Resumed {
    id: DraftId,
    level: Level,
    /// Undoing the step that brought it back leaves it as a draft of its own.
    is_carried_on: bool,
}

impl Editing {
    /// Without laid pipes, a solution that is unfinished work is shown, and a finished one is kept
    /// out of sight.
    pub fn open(original: Original, drafts: Rc<dyn Drafts>) -> Editing {
        let (subject, Original { level, laid, file, source, puzzle }) =
            (original.subject(), original);
        let is_finished =
            level.verified_solution().is_some_and(|run| Some(run.score()) >= level.par);
        let (run, unfinished) = match level.solution.clone() {
            finished if is_finished => (finished, None),
            unfinished => (None, unfinished),
        };
        let draft = Draft::new(&level, laid.or(unfinished));
        Editing {
            saved: (draft.level().clone(), run.clone()),
            saved_par: level.par,
            par: KnownPar::claimed_by(&level),
            trials: Rc::default(),
            trial: None,
            pending_save: None,
            draft_id: DraftId::fresh(),
            has_own_draft: false,
            resumed: None,
            draft,
            run,
            source,
            played_as: puzzle,
            file,
            drafts,
            subject,
        }
    }

    /// Brings back unsaved work, as a step that can be undone.
    pub fn resuming(mut self, id: DraftId, unsaved: &Unsaved) -> Editing {
        self.apply(|draft| {
            draft.change(|level| *level = Level { par: None, ..unsaved.level.clone() })
        });
        Editing {
            run: unsaved.run.clone().or(self.run),
            // As it was when the work began, so that changes to it since then are noticed.
            file: unsaved.file.clone(),
            subject: unsaved.subject.unwrap_or(self.subject),
            resumed: Some(Resumed { id, level: self.draft.level().clone(), is_carried_on: true }),
            ..self
        }
    }

    pub fn is_resumed(&self) -> bool {
        self.resumed.is_some()
    }

    pub fn shown_board(&self) -> ShownBoard {
        ShownBoard::new(self.level(), self.par(), self.draft.shown(), self.source.clone())
    }

    pub fn draft(&self) -> &Draft {
        &self.draft
    }

    pub fn level(&self) -> &Level {
        self.draft.level()
    }

    /// After a change to the puzzle, any search that is running is of no more use.
    pub fn change<T>(&mut self, edit: impl FnOnce(&mut Draft) -> T) -> (T, Changed) {
        let (outcome, changed) = self.apply(edit);
        if changed != Changed::Nothing {
            self.follow_resumed();
            self.keep_draft();
        }
        (outcome, changed)
    }

    fn follow_resumed(&mut self) {
        let Some(resumed) = &mut self.resumed else { return };
        if resumed.level == *self.draft.level() {
            resumed.is_carried_on = true;
        } else if resumed.is_carried_on && self.draft.is_all_undone() {
            // Whichever file holds that work by now is left as it is.
            resumed.is_carried_on = false;
            if self.has_own_draft {
                resumed.id = std::mem::replace(&mut self.draft_id, DraftId::fresh());
            }
        }
        self.has_own_draft = resumed.is_carried_on;
    }

    fn carried_on(&self) -> Option<DraftId> {
        self.resumed.as_ref().filter(|resumed| resumed.is_carried_on).map(|resumed| resumed.id)
    }

    fn apply<T>(&mut self, edit: impl FnOnce(&mut Draft) -> T) -> (T, Changed) {
        let before = self.level().clone();
        let outcome = edit(&mut self.draft);
        if !is_same_puzzle(self.level(), &before) {
            let par = self.saved_par.filter(|_| is_same_puzzle(self.level(), &self.saved.0));
            self.par = KnownPar::claimed_by(&Level { par, ..self.level().clone() });
            return (outcome, Changed::Puzzle);
        }
        (outcome, if *self.level() == before { Changed::Nothing } else { Changed::NotThePuzzle })
    }

    pub fn par(&self) -> Par {
        self.par.par()
    }

    pub fn par_search(&self) -> Option<ParSearch> {
        self.par.search(self.level(), self.run.iter().cloned().collect())
    }

    pub fn learn(&mut self, result: SearchResult) {
        self.par.learn(result);
    }

    /// The level to play, from the pipes that are laid on it.
    pub fn start_trial(&mut self) -> Attempt {
        let level = Level { solution: self.best_solution(), ..self.finished() };
        let puzzle = self.trial.insert(Arc::new(Puzzle::new(level, self.level().solution.clone())));
        Attempt::open(Origin::Trial, Arc::clone(puzzle), self.trials.clone())
    }

    /// Takes in how a trial was left, if there was one, and says whether its best run is now the
    /// solution.
    pub fn end_trial(&mut self) -> Option<bool> {
        let puzzle = self.trial.take()?;
        let work = self.trials.resume(&puzzle);
        let help = work.as_ref().map(|work| work.effort).filter(|effort| effort.helped);
        if let Some((played_as, help)) = self.played_as.as_ref().zip(help) {
            self.drafts.add_help(played_as, help);
        }
        if let Some(work) = work.filter(|_| self.level().solution.is_some()) {
            self.draft.change(|level| level.solution = Some(work.board().clone()));
        }
        let (known, earlier) = (self.par().score(), self.run.clone());
        let run =
            self.trials.best(&puzzle).and_then(|best| self.level().verify(best.board.clone()));
        if let Some(run) = run.filter(|run| Some(run.score()) >= known) {
            self.run = Some(run.board().clone());
            self.par.offer(run);
        }
        self.keep_draft();
        Some(self.run != earlier && self.level().solution.is_none())
    }

    /// Notes that a solution is being shown, or written where it can be read.
    pub fn give_solution_away(&self) {
        if let Some(puzzle) = &self.played_as {
            self.drafts.note_solution_seen(puzzle);
        }
    }

    /// The best solution that is known: the author's, unless the solver has a better one.
    pub fn best_solution(&self) -> Option<Board> {
        let known = self.par.best().cloned().into_iter().chain(self.verified_run());
        known.max_by_key(Solution::score).map(|best| best.board().clone())
    }

    /// A solution that is proven to reach par: the author's, if theirs does.
    pub fn par_solution(&self) -> Option<Solution> {
        let found = self.par.best().filter(|_| self.par.is_settled())?;
        let own = self.level().verified_solution().into_iter().chain(self.verified_run());
        own.chain([found.clone()]).find(|own| own.score() >= found.score())
    }

    fn verified_run(&self) -> Option<Solution> {
        self.level().verify(self.run.clone()?)
    }

    /// The level to save. Its solution is the laid pipes, or if there are none the best known.
    fn finished(&self) -> Level {
        let level = self.level();
        let solution = level.solution.clone().or_else(|| self.best_solution());
        let mut par = self.par.clone();
        if let Some(run) = solution.clone().and_then(|laid| level.verify(laid)) {
            par.offer(run);
        }
        Level { par: par.par().stated(), solution, ..level.clone() }
    }
}

fn is_same_puzzle(one: &Level, other: &Level) -> bool {
    (&one.board, &one.start, one.stock, one.limits)
        == (&other.board, &other.start, other.stock, other.limits)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::testing::board;
    use crate::rules::{Cell, PipeKind, Pos};
    use std::path::{Path, PathBuf};

    const OVER: &str = "# ┌ ─ ┐ # / > ┘ # └ W / # . . . #";
    const UNDER: &str = "# . . . # / > ┐ # ┌ W / # └ ─ ┘ #";

    fn level(par: Option<usize>, solution: Option<&str>) -> Level {
        let mut level = Level::new("", board(OVER).without_pipes());
        level.stock[PipeKind::Cross] = Some(0);
        Level { par, solution: solution.map(board), ..level }
    }

    impl Drafts for InMemory {
        fn save_draft(&self, _: DraftId, _: Unsaved, _: Option<DraftId>) {}
        fn drop_draft(&self, _: DraftId) {}
        fn levels_folder(&self) -> Option<PathBuf> {
            None
        }
        fn add_own_level(&self, _: &Path) {}
    }

    fn open(level: &Level, laid: Option<Board>) -> Editing {
        let file = Some(SeenFile { path: "a.toml".into(), seen: None });
        Editing::open(
            Original { laid, file, ..Original::of(level.clone()) },
            Rc::new(InMemory::default()),
        )
    }

    #[test]
    fn a_save_waits_for_par_and_not_for_long() {
        let (mut editing, second) =
            (open(&level(None, None), None), std::time::Duration::from_secs(1));
        editing.start_saving(SaveTo::OwnFile);
        assert!(editing.continue_saving(second, true).is_none() && editing.is_saving());
        assert!(matches!(editing.continue_saving(second, true), Some(SaveStep::Write(..))));
        editing.start_saving(SaveTo::AnotherFile);
        assert!(matches!(editing.continue_saving(second, false), Some(SaveStep::AskWhere(..))));
    }

    fn search(editing: &mut Editing) {
        editing.learn(editing.par_search().unwrap().run(&|| false, &drop));
    }

    #[test]
    fn par_and_solution_stay_without_a_search_until_the_puzzle_changes() {
        let file = level(Some(5), Some(UNDER));
        let mut editing = open(&file, None);
        editing.change(|draft| draft.set(Detail::Name("Renamed".into())));
        assert_eq!(editing.finished(), Level { name: "Renamed".into(), ..file.clone() });
        editing.change(|draft| draft.place(Pos::new(0, 1), Cell::Rock)).0.unwrap();
        assert_eq!(editing.finished().par, None);
        editing.change(|draft| while draft.undo().is_ok() {});
        assert!(editing.finished() == file && !editing.has_unsaved_work());
    }

    #[test]
    fn the_authors_par_run_is_saved_whichever_the_solver_found() {
        for played in [OVER, UNDER].map(board) {
            let mut editing = open(&level(None, None), None);
            search(&mut editing);
            let mut trial = editing.start_trial();
            trial.change(|work| work.adopt(&played));
            trial.open_valve();
            assert_eq!(editing.end_trial(), Some(true));
            assert!(editing.has_unsaved_work());
            assert_eq!(
                (editing.finished().par, editing.finished().solution),
                (Some(5), Some(played))
            );
        }
    }

    #[test]
    fn laid_pipes_are_saved_as_they_are_and_come_back_in_view() {
        let begun = board("# . . . # / > ┐ # . W / # . . . #");
        let editing = open(&level(Some(5), Some(OVER)), Some(begun.clone()));
        assert_eq!((editing.solution_at_risk(), editing.finished().par), (Some(5), Some(5)));
        let reopened = open(&editing.finished(), None);
        assert_eq!((reopened.draft().shown(), reopened.solution_at_risk()), (&begun, None));
    }
}
