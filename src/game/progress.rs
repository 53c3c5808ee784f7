//! What an attempt needs kept between runs of the game, apart from where it is kept.

use std::cell::RefCell;
use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use jiff::civil::Date;

use super::{
    Effort, Fingerprint, Finish, Finishes, Generated, Origin, Pack, PackEntry, Par, Puzzle, Work,
};
use crate::reasoner::Technique;
use crate::rules::Board;

const SOLUTION_SEEN: Effort =
    Effort { time: Duration::ZERO, checks: 0, hints: 0, saw_solution: true, helped: true };

/// The best delivered run of a puzzle.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Best {
    pub score: usize,
    /// Par as far as it was known, so that a list of levels needs no search.
    pub par: usize,
    /// By the solver, and not on the word of the level's file.
    pub par_is_proven: bool,
    pub helped: bool,
    pub board: Board,
}

impl Best {
    /// The better of two runs, with the better knowledge of par. At the same score, a run without
    /// help is better.
    pub fn merged_with(&self, earlier: &Best) -> Best {
        let rank = |best: &Best| (best.score, !best.helped);
        let better = if rank(self) > rank(earlier) { self } else { earlier };
        let (par_is_proven, par) =
            (self.par_is_proven, self.par).max((earlier.par_is_proven, earlier.par));
        Best { par, par_is_proven, ..better.clone() }
    }
}

pub trait Progress {
    /// The puzzle as it was left, if it has been worked on, under the name and par that it has
    /// today.
    fn resume(&self, puzzle: &Arc<Puzzle>) -> Option<Work>;

    fn save_work(&self, work: &Work);

    /// What has gone into the puzzle by now in other windows, as far as they have saved it.
    fn effort_elsewhere(&self, _: &Puzzle) -> Effort {
        Effort::default()
    }

    fn best(&self, puzzle: &Puzzle) -> Option<Arc<Best>>;

    /// Keeps a delivered run if it is the best so far.
    fn offer_best(&self, puzzle: &Puzzle, run: Best);

    /// Notes that a daily puzzle is being opened on its own day.
    fn begin_on_time(&self, daily: Generated);

    fn is_on_time(&self, daily: Generated) -> bool;

    fn add_finish(&self, puzzle: Generated, finish: Finish);

    /// Notes that a hint or a lesson has shown the player a technique.
    fn meet(&self, technique: Technique);

    fn streak(&self, today: Date) -> usize;

    /// Notes what Continue opens: a puzzle, or else the campaign.
    fn set_bookmark(&self, puzzle: Option<(&Origin, &Arc<Puzzle>)>);

    /// Counts against a puzzle the help that was had with it outside play, as in the editor.
    fn add_help(&self, puzzle: &Arc<Puzzle>, help: Effort) {
        let mut work = self.resume(puzzle).unwrap_or_else(|| Work::new(Arc::clone(puzzle)));
        work.add_effort(help);
        work.mark_helped();
        self.save_work(&work);
        self.pass_help_on(puzzle, help);
    }

    /// Help with a share code that has pipes is help with its level too.
    fn pass_help_on(&self, puzzle: &Puzzle, help: Effort) {
        if let Some(bare) = puzzle.without_given_pipes() {
            self.add_help(&Arc::new(bare), Effort { time: Duration::ZERO, ..help });
        }
    }

    /// Notes that the pipes that came with a puzzle are on screen.
    fn note_given_pipes_seen(&self, puzzle: &Puzzle) {
        if puzzle.comes_solved() {
            self.pass_help_on(puzzle, SOLUTION_SEEN);
        }
    }

    /// Notes that [`PackEntry::showing`] is on screen.
    fn note_replayed(&self, entry: &PackEntry) {
        let puzzle = entry.puzzle();
        if entry.has_given_pipes() {
            self.note_given_pipes_seen(&puzzle);
        } else if puzzle.level.solution.is_some() {
            self.note_solution_seen(&puzzle);
        }
    }

    fn note_solution_seen(&self, puzzle: &Arc<Puzzle>) {
        self.add_help(puzzle, SOLUTION_SEEN);
    }

    /// Has Continue open a puzzle that has not been made yet.
    fn set_bookmark_ahead(&self, _puzzle: Generated) {}

    fn stars(&self, puzzle: &Puzzle) -> u8 {
        self.best(puzzle).map_or(0, |best| Par::of(puzzle, Some(&best)).stars(best.score))
    }

    /// The stars earned on each entry of a pack.
    fn stars_in(&self, pack: &Pack) -> Vec<u8> {
        pack.entries.iter().map(|entry| self.stars(&entry.puzzle())).collect()
    }

    /// As [`Progress::stars_in`], without the challenges.
    fn stars_in_course(&self, pack: &Pack) -> Vec<u8> {
        pack.course().iter().map(|entry| self.stars(&entry.puzzle())).collect()
    }
}

/// Progress that is never written anywhere, as for the trial of a level in the editor.
#[derive(Default)]
pub struct InMemory {
    puzzles: RefCell<HashMap<Fingerprint, Work>>,
    bests: RefCell<HashMap<Fingerprint, Arc<Best>>>,
    finishes: RefCell<Finishes>,
}

impl Progress for InMemory {
    fn resume(&self, puzzle: &Arc<Puzzle>) -> Option<Work> {
        Some(self.puzzles.borrow().get(&puzzle.fingerprint)?.clone().on(Arc::clone(puzzle)))
    }

    fn save_work(&self, work: &Work) {
        self.puzzles.borrow_mut().insert(work.puzzle().fingerprint, work.clone());
    }

    fn best(&self, puzzle: &Puzzle) -> Option<Arc<Best>> {
        self.bests.borrow().get(&puzzle.fingerprint).cloned()
    }

    fn offer_best(&self, puzzle: &Puzzle, run: Best) {
        let best = run.merged_with(self.best(puzzle).as_deref().unwrap_or(&run));
        self.bests.borrow_mut().insert(puzzle.fingerprint, Arc::new(best));
    }

    fn begin_on_time(&self, daily: Generated) {
        self.finishes.borrow_mut().begin_on_time(daily);
    }

    fn is_on_time(&self, daily: Generated) -> bool {
        self.finishes.borrow().is_on_time(daily)
    }

    fn add_finish(&self, puzzle: Generated, finish: Finish) {
        self.finishes.borrow_mut().add(puzzle, finish);
    }

    fn meet(&self, _: Technique) {}

    fn streak(&self, today: Date) -> usize {
        self.finishes.borrow().streak(today)
    }

    fn set_bookmark(&self, _: Option<(&Origin, &Arc<Puzzle>)>) {}
}
