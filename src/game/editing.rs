//! A level in the editor: its draft, what is known of its par, and what saving it would write.

use std::rc::Rc;
use std::sync::Arc;

use super::{Attempt, Draft, InMemory, KnownPar, Par, ParSearch, Puzzle};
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
}

impl Editing {
    /// `laid` has the pipes that the player had on screen. Without it, a solution that is
    /// unfinished work is shown, and a finished one is kept out of sight.
    pub fn open(level: &Level, laid: Option<Board>) -> Editing {
        let is_finished =
            level.verified_solution().is_some_and(|run| Some(run.score()) >= level.par);
        let (run, unfinished) = match level.solution.clone() {
            finished if is_finished => (finished, None),
            unfinished => (None, unfinished),
        };
        let draft = Draft::new(level, laid.or(unfinished));
        Editing {
            saved: (draft.level().clone(), run.clone()),
            saved_par: level.par,
            par: KnownPar::claimed_by(level),
            trials: Rc::default(),
            draft,
            run,
        }
    }

    /// Brings back unsaved work, as a step that can be undone.
    pub fn restore(&mut self, unsaved: &Level, run: Option<Board>) {
        self.change(|draft| draft.change(|level| *level = Level { par: None, ..unsaved.clone() }));
        self.run = run.or(self.run.take());
    }

    pub fn draft(&self) -> &Draft {
        &self.draft
    }

    pub fn level(&self) -> &Level {
        self.draft.level()
    }

    pub fn run(&self) -> Option<&Board> {
        self.run.as_ref()
    }

    pub fn has_unsaved_work(&self) -> bool {
        (self.level(), &self.run) != (&self.saved.0, &self.saved.1)
    }

    /// After a change to the puzzle, any search that is running is of no more use.
    pub fn change<T>(&mut self, edit: impl FnOnce(&mut Draft) -> T) -> (T, Changed) {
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
    pub fn trial(&self) -> Attempt {
        let level = Level { solution: self.best_solution(), ..self.finished() };
        let puzzle = Puzzle::new(level, self.level().solution.clone());
        Attempt::open(None, Arc::new(puzzle), self.trials.clone())
    }

    /// Takes in how a trial was left, and says whether its `best` run is now the solution.
    pub fn end_trial(&mut self, board: Board, best: Option<Board>) -> bool {
        if self.level().solution.is_some() {
            self.draft.change(|level| level.solution = Some(board));
        }
        let known = self.par().score();
        let run = best.and_then(|best| self.level().verify(best));
        let Some(run) = run.filter(|run| Some(run.score()) >= known) else { return false };
        self.par.offer(run.clone());
        let run = Some(run.board().clone());
        std::mem::replace(&mut self.run, run) != self.run && self.level().solution.is_none()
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

    /// The score of the author's run, if saving the laid pipes would replace it by something less.
    pub fn better_run(&self) -> Option<usize> {
        let laid = self.level().solution.as_ref().map(|_| self.level().verified_solution())?;
        self.verified_run()
            .map(|run| run.score())
            .filter(|&run| Some(run) > laid.map(|laid| laid.score()))
    }

    fn verified_run(&self) -> Option<Solution> {
        self.level().verify(self.run.clone()?)
    }

    /// The level to save. Its solution is the laid pipes, or if there are none the best known.
    pub fn finished(&self) -> Level {
        let level = self.level();
        let solution = level.solution.clone().or_else(|| self.best_solution());
        let mut par = self.par.clone();
        solution
            .clone()
            .and_then(|laid| level.verify(laid))
            .into_iter()
            .for_each(|run| par.offer(run));
        Level { par: par.par().proven(), solution, ..level.clone() }
    }

    /// Notes that `written`, which [`Editing::finished`] gave, is now in its file.
    pub fn note_saved(&mut self, written: &Level) {
        self.run = written.solution.clone();
        (self.saved, self.saved_par) = ((self.level().clone(), self.run.clone()), written.par);
    }
}

fn is_same_puzzle(one: &Level, other: &Level) -> bool {
    (&one.board, &one.start, one.stock, one.limits)
        == (&other.board, &other.start, other.stock, other.limits)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Detail;
    use crate::rules::testing::board;
    use crate::rules::{Cell, PipeKind, Pos};

    const OVER: &str = "# ┌ ─ ┐ # / > ┘ # └ W / # . . . #";
    const UNDER: &str = "# . . . # / > ┐ # ┌ W / # └ ─ ┘ #";

    fn level(par: Option<usize>, solution: Option<&str>) -> Level {
        let mut level = Level::new("", board(OVER).without_pipes());
        level.stock[PipeKind::Cross] = Some(0);
        Level { par, solution: solution.map(board), ..level }
    }

    fn search(editing: &mut Editing) {
        editing.learn(editing.par_search().unwrap().run(&|| false, &drop));
    }

    #[test]
    fn par_and_solution_stay_without_a_search_until_the_puzzle_changes() {
        let file = level(Some(5), Some(UNDER));
        let mut editing = Editing::open(&file, None);
        editing.change(|draft| draft.set(Detail::Name("Renamed".into())));
        assert_eq!(editing.finished(), Level { name: "Renamed".into(), ..file.clone() });
        editing.change(|draft| draft.place(Pos::new(0, 1), Cell::Rock)).0.unwrap();
        assert_eq!(editing.finished().par, None);
        editing.change(|draft| while draft.undo() {});
        assert!(editing.finished() == file && !editing.has_unsaved_work());
    }

    #[test]
    fn the_authors_par_run_is_saved_whichever_the_solver_found() {
        for played in [OVER, UNDER].map(board) {
            let mut editing = Editing::open(&level(None, None), None);
            search(&mut editing);
            assert!(editing.end_trial(played.clone(), Some(played.clone())));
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
        let editing = Editing::open(&level(Some(5), Some(OVER)), Some(begun.clone()));
        assert_eq!((editing.better_run(), editing.finished().par), (Some(5), Some(5)));
        let reopened = Editing::open(&editing.finished(), None);
        assert_eq!((reopened.draft().shown(), reopened.better_run()), (&begun, None));
    }
}
