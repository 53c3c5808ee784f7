//! A level in the editor. It owns the draft, what is known of its par, and what is saved of it.

mod draft;
mod survey;

use std::rc::Rc;
use std::sync::Arc;

pub use self::draft::{Detail, Draft};
pub use self::survey::{Clue, Survey};
use crate::game::library::Origin;
use crate::game::play::{Attempt, Help, Progress};
use crate::game::{KnownPar, Par, Puzzle, Snapshot, SourceFile};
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
    trials: Rc<Progress>,
    /// The puzzle that the author is trying out.
    trial: Option<Arc<Puzzle>>,
    source: Option<SourceFile>,
    /// What it is played as. A solution that the editor gives away is help with that.
    played_as: Option<Arc<Puzzle>>,
    progress: Rc<Progress>,
    /// The unsaved work that was brought back, and whether that step still stands.
    resumed: Option<(Level, bool)>,
}

impl Editing {
    /// Without laid pipes, a solution that is unfinished work is shown, and a finished one is kept
    /// out of sight.
    pub fn open(original: Snapshot, progress: Rc<Progress>) -> Editing {
        let (laid, Snapshot { level, source, puzzle, .. }) = (original.laid().cloned(), original);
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
            resumed: None,
            draft,
            run,
            source,
            played_as: puzzle,
            progress,
        }
    }

    /// Brings back unsaved work, as a step that can be undone.
    pub fn resume(&mut self, unsaved: &Level, run: Option<Board>) {
        self.change(|draft| draft.change(|level| *level = Level { par: None, ..unsaved.clone() }));
        (self.run, self.resumed) = (run.or(self.run.take()), Some((self.level().clone(), true)));
    }

    pub fn is_resumed(&self) -> bool {
        matches!(self.resumed, Some((_, true)))
    }

    pub fn snapshot(&self) -> Snapshot {
        let level = Level { par: self.par().stated(), ..self.level().clone() };
        Snapshot {
            level,
            board: self.draft.shown().clone(),
            source: self.source.clone(),
            puzzle: None,
        }
    }

    pub fn draft(&self) -> &Draft {
        &self.draft
    }

    pub fn level(&self) -> &Level {
        self.draft.level()
    }

    /// After a change to the puzzle, any search that is running is of no more use.
    pub fn change<T>(&mut self, edit: impl FnOnce(&mut Draft) -> T) -> (T, Changed) {
        let before = self.level().clone();
        let outcome = edit(&mut self.draft);
        if let Some((resumed, stands)) = &mut self.resumed {
            *stands = resumed == self.draft.level() || *stands && !self.draft.is_all_undone();
        }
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

    pub fn par_search(&self) -> Option<Level> {
        self.par.to_search(self.level(), self.run.as_ref())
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
        let work = self.trials.work(&puzzle);
        let help = work.as_ref().map(|work| work.effort().help).filter(|&help| help != Help::None);
        if let Some((played_as, help)) = self.played_as.as_ref().zip(help) {
            Attempt::note_help(played_as, help, &self.progress);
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
        Some(self.run != earlier && self.level().solution.is_none())
    }

    /// Notes that a solution is being shown, or written where it can be read.
    pub fn give_solution_away(&self) {
        if let Some(puzzle) = &self.played_as {
            Attempt::note_help(puzzle, Help::Solution, &self.progress);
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

    pub fn run(&self) -> Option<&Board> {
        self.run.as_ref()
    }

    pub fn has_unsaved_work(&self) -> bool {
        (self.level(), &self.run) != (&self.saved.0, &self.saved.1)
    }

    /// The score of the level's solution, if saving the laid pipes would replace it by less.
    pub fn solution_at_risk(&self) -> Option<usize> {
        let laid = self.level().solution.as_ref().map(|_| self.level().verified_solution())?;
        Some(self.verified_run()?.score()).filter(|&run| Some(run) > laid.map(|laid| laid.score()))
    }

    /// Notes that what [`Editing::finished`] gave is now in a file.
    pub fn note_saved(&mut self, written: &Level) {
        self.run = written.solution.clone();
        (self.saved, self.saved_par) = ((self.level().clone(), self.run.clone()), written.par);
    }

    fn verified_run(&self) -> Option<Solution> {
        self.level().verify(self.run.clone()?)
    }

    /// The level to save. Its solution is the laid pipes, or if there are none the best known.
    pub fn finished(&self) -> Level {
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

    const OVER: &str = "# ┌ ─ ┐ # / > ┘ # └ W / # . . . #";
    const UNDER: &str = "# . . . # / > ┐ # ┌ W / # └ ─ ┘ #";

    fn level(par: Option<usize>, solution: Option<&str>) -> Level {
        let mut level = Level::new("", board(OVER).without_pipes());
        level.stock[PipeKind::Cross] = Some(0);
        Level { par, solution: solution.map(board), ..level }
    }

    fn open(level: &Level, laid: Option<Board>) -> Editing {
        let original = Snapshot::of_level(level.clone());
        let board = laid.unwrap_or(original.board.clone());
        Editing::open(Snapshot { board, ..original }, Rc::default())
    }

    fn search(editing: &mut Editing) {
        editing.learn(crate::solver::solve(&editing.par_search().unwrap(), &|| false, &mut |_| {}));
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
