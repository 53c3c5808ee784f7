//! A level being played: input becomes a move, and a move makes the next board.

mod checkpoints;
mod merging;
mod notes;
mod pieces;
#[cfg(test)]
pub(super) mod tests;

use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::sync::{Arc, OnceLock};

pub use self::merging::OwnBoards;
pub use self::pieces::Pieces;
use super::{Effort, Help, Move, Piece};
use crate::game::{History, Puzzle, Recording, Refusal};
use crate::rules::{ArmNames, Board, Breach, Cell, Flow, Level, Pipe, PipeKind, Pos, Race, Side};

/// What the water would do, worked out when it is first asked for.
#[derive(Debug, Default)]
struct Forecast {
    flow: OnceLock<Flow>,
    race: OnceLock<Race>,
}

#[derive(Clone, Debug)]
pub struct Work {
    puzzle: Arc<Puzzle>,
    laid: Pieces,
    history: History<Move>,
    checkpoints: Vec<Move>,
    effort: Effort,
    /// Whether there has been help since the player last started afresh.
    is_helped: bool,
    forecast: Forecast,
    arm_names: ArmNames,
    revision: u64,
}

/// A copy has none, as it is large and a save has no use for it.
impl Clone for Forecast {
    fn clone(&self) -> Forecast {
        Forecast::default()
    }
}

impl Work {
    pub fn new(puzzle: Arc<Puzzle>) -> Work {
        Work {
            laid: Work::start_of(&puzzle),
            puzzle,
            history: History::default(),
            checkpoints: Vec::new(),
            effort: Effort::default(),
            is_helped: false,
            forecast: Forecast::default(),
            arm_names: ArmNames::default(),
            revision: 0,
        }
    }

    fn start_of(puzzle: &Puzzle) -> Pieces {
        Pieces::new(&puzzle.level, puzzle.start.clone())
            .unwrap_or_else(|| Pieces::bare(&puzzle.level))
    }

    /// A puzzle as it was left, unless play could not have led there.
    pub fn resume(
        puzzle: Arc<Puzzle>,
        laid: Pieces,
        history: History<Move>,
        checkpoints: Vec<Move>,
        effort: Effort,
        is_helped: bool,
    ) -> Option<Work> {
        let level = &puzzle.level;
        let (mut back, mut forward) = (laid.clone(), laid.clone());
        let mut annotated = laid.marks.iter().chain(laid.notes.keys());
        let is_sound = annotated
            .all(|&at| level.board.codes().get(at) == Some(&Cell::Empty.code()))
            && history.undo.iter().rev().all(|next| back.try_apply(level, next))
            && history.redo.iter().rev().all(|next| forward.try_apply(level, next))
            && checkpoints.iter().all(|board| Pieces::bare(level).try_apply(level, board));
        let resumed = Work { laid, history, checkpoints, effort, is_helped, ..Work::new(puzzle) };
        is_sound.then_some(resumed)
    }

    pub fn pieces(&self) -> &Pieces {
        &self.laid
    }

    pub fn history(&self) -> &History<Move> {
        &self.history
    }

    /// The same work under a puzzle with the same fingerprint, whose name or par may differ.
    pub fn on(self, puzzle: Arc<Puzzle>) -> Work {
        Work { puzzle, ..self }
    }

    pub fn puzzle(&self) -> &Arc<Puzzle> {
        &self.puzzle
    }

    pub fn level(&self) -> &Level {
        &self.puzzle.level
    }

    pub fn board(&self) -> &Board {
        &self.laid.board
    }

    /// The indices of the cells that have a pencil mark.
    pub fn marks(&self) -> &BTreeSet<usize> {
        &self.laid.marks
    }

    pub fn is_marked(&self, at: Pos) -> bool {
        self.marks().contains(&self.board().index(at))
    }

    /// What would happen if the valve were opened now.
    pub fn flow(&self) -> &Flow {
        self.forecast.flow.get_or_init(|| Flow::run(self.board()))
    }

    pub fn race(&self) -> &Race {
        self.forecast.race.get_or_init(|| Race::of(self.board()).named_as_before(&self.arm_names))
    }

    /// Its run, with the arms named as they are here.
    pub fn recording(&self) -> Recording {
        let mut recording = Recording::of_level(self.level(), self.board().clone());
        recording.race = recording.race.named_as_before(&self.arm_names);
        recording
    }

    /// A number that changes whenever anything that is saved does.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    pub fn is_helped(&self) -> bool {
        self.is_helped
    }

    pub fn effort(&self) -> Effort {
        self.effort
    }

    pub(super) fn spend(&mut self, time: std::time::Duration) {
        self.effort.time = self.effort.time.saturating_add(time);
    }

    /// Notes that the player's help has now come to so much in all.
    pub(super) fn add_help(&mut self, help: Help) {
        (self.is_helped, self.effort.help) = (true, self.effort.help.max(help));
    }

    /// Takes in the effort that has gone into the same puzzle on another screen, or in another
    /// window.
    pub(super) fn catch_up_with(&mut self, other: &Work) {
        self.effort.time = self.effort.time.max(other.effort.time);
        if other.effort.help > self.effort.help {
            self.add_help(other.effort.help);
        }
    }

    /// Whether it is a repair or a turn puzzle whose water meets no change, which earns no star.
    pub fn is_as_given(&self) -> bool {
        let is_given = |at| self.board().get(at) == self.level().start().get(at);
        !self.level().limits.is_free() && self.flow().pipes().all(is_given)
    }

    /// How many more of a kind may be laid, where there is a limit.
    pub fn left(&self, kind: PipeKind) -> Option<usize> {
        self.level().stock[kind].map(|most| most.saturating_sub(self.laid.tally[kind]))
    }

    /// How many changes have been made, and how many may be, where there is a limit.
    pub fn changes(&self) -> Option<(usize, usize)> {
        self.level().limits.changes().map(|most| (self.level().changes_in(self.board()), most))
    }

    /// Empties a cell. Under limits, one that has been changed is put back as it started.
    pub fn erase(&mut self, at: Pos) -> Result<(), Refusal> {
        let (level, first) = (self.level(), self.level().start().get(at));
        let puts_back =
            level.limits.is_turn() || !level.limits.is_free() && self.board().get(at) != first;
        self.lay(at, first.pipe().filter(|_| puts_back))
    }

    /// The cell to change first: the one that leaks, or if that is not the player's to change, the
    /// one that it pours into.
    pub fn cell_to_mend(&self, at: Pos, side: Side) -> Pos {
        let met = self.board().neighbour(at, side);
        met.filter(|&met| self.level().is_free(met) && !self.level().is_free(at)).unwrap_or(at)
    }

    pub fn lay(&mut self, at: Pos, pipe: Option<Pipe>) -> Result<(), Refusal> {
        self.play(&[(at, pipe)])
    }

    /// Lays the next pipe in the order of the keys, passing over those that the level does not
    /// allow, so that in a turn puzzle it turns. Where there are no limits, the pipes that join
    /// most come first, and an empty cell comes between the last and the first.
    pub fn cycle(&mut self, at: Pos) -> Result<(), Refusal> {
        let mut ring: Vec<_> = Pipe::ALL.map(Some).into_iter().chain([None]).collect();
        let (board, is_limited) = (self.board(), !self.level().limits.is_free());
        let joins = |pipe: Pipe| {
            Side::in_mask(pipe.openings())
                .filter_map(|side| board.neighbour_facing(at, side))
                .count()
        };
        if !is_limited {
            ring.sort_by_cached_key(|pipe| Reverse(pipe.map(joins)));
        }

        let current = board.get(at).pipe();
        let others = ring.iter().cycle().skip_while(|&&pipe| pipe != current).skip(1);
        let mut result = Ok(());
        for &pipe in others.take(ring.len() - 1).filter(|pipe| pipe.is_some() || !is_limited) {
            result = self.lay(at, pipe);
            if !matches!(result, Err(Refusal::OutOfStock(_) | Refusal::OnlyTurns)) {
                break;
            }
        }
        result
    }

    /// Goes back to the board as it was given, as a new attempt that has had no help. From there it
    /// lifts the given pipes, unless they are the puzzle.
    pub fn restart(&mut self) {
        let mut start = Work::start_of(&self.puzzle);
        if self.level().limits.is_free() && self.laid.move_to(&start).is_empty() {
            start = Pieces::bare(self.level());
        }
        let mut opposite = self.laid.apply(&self.laid.move_to(&start));
        // The move carries the mark, so that an undo can't bring helped work back without it.
        opposite.was_helped = std::mem::take(&mut self.is_helped);
        self.record(opposite);
    }

    /// Makes the board the same as `other` in one move, if the level allows that board. Marks stay
    /// on the cells that do not change, and so do all notes.
    pub fn adopt(&mut self, other: &Board) {
        if let Some(mut target) = Pieces::new(self.level(), other.clone()) {
            let is_kept = |&&index: &&usize| self.board().codes()[index] == other.codes()[index];
            target.marks = self.marks().iter().filter(is_kept).copied().collect();
            target.notes = self.laid.notes.clone();
            self.change_to(&target);
        }
    }

    fn change_to(&mut self, target: &Pieces) {
        let opposite = self.laid.apply(&self.laid.move_to(target));
        self.record(opposite);
    }

    /// Returns a cell that changed, if any did.
    pub fn undo(&mut self) -> Result<Option<Pos>, Refusal> {
        self.is_helped |= self.history.undo.back().is_some_and(|next| next.was_helped);
        self.history.undo(|next| self.laid.apply(&next))?;
        self.note_change();
        Ok(self.first_cell(self.history.redo.last()))
    }

    /// Returns a cell that changed, if any did.
    pub fn redo(&mut self) -> Result<Option<Pos>, Refusal> {
        self.history.redo(|next| self.laid.apply(&next))?;
        self.note_change();
        Ok(self.first_cell(self.history.undo.back()))
    }

    fn first_cell(&self, of: Option<&Move>) -> Option<Pos> {
        of?.cells().next().map(|(index, _)| self.board().pos(index))
    }

    /// Makes the last two moves into one, so that one undo takes both back.
    pub(super) fn merge_last_moves(&mut self) {
        let undo = &mut self.history.undo;
        if let Some(first) = undo.len().checked_sub(2) {
            let both: Vec<Move> = undo.drain(first..).rev().collect();
            undo.push_back(Move::new(both.iter().flat_map(Move::cells)));
        }
    }

    /// Refuses unless the pen and the pull may change a cell, which they don't if it is marked.
    pub(super) fn check_drawable(&self, at: Pos) -> Result<(), Refusal> {
        Refusal::unless_free(self.level().board.get(at))?;
        match self.piece(at) {
            Piece { marked: false, .. } => Ok(()),
            Piece { pipe: None, .. } => Err(Refusal::MarkedDry),
            Piece { pipe: Some(_), .. } => Err(Refusal::MarkedCertain),
        }
    }

    /// Makes a move whole or not at all. A cell that changes loses its mark, and keeps its notes.
    pub(super) fn play(&mut self, cells: &[(Pos, Option<Pipe>)]) -> Result<(), Refusal> {
        for &(at, pipe) in cells {
            Refusal::unless_free(self.level().board.get(at))?;
            self.level().allows(at, pipe).then_some(()).ok_or(Refusal::OnlyTurns)?;
        }
        let board = self.board();
        let changed = cells.iter().filter(|&&(at, pipe)| board.get(at).pipe() != pipe);
        let relaid = |at, pipe| Piece { pipe, marked: false, ..self.piece(at) };
        self.make(&Move::new(changed.map(|&(at, pipe)| (board.index(at), relaid(at, pipe)))))
    }

    pub(super) fn piece(&self, at: Pos) -> Piece {
        self.laid.piece(self.board().index(at))
    }

    /// Makes a move of pieces that the level allows, unless it takes too much stock or too many
    /// changes.
    pub(super) fn make(&mut self, next: &Move) -> Result<(), Refusal> {
        let opposite = self.laid.apply(next);
        if let Err(breach) = self.level().check_counts(self.board(), &self.laid.tally) {
            self.laid.apply(&opposite);
            return Err(match breach {
                Breach::OverStock(kind) => Refusal::OutOfStock(kind),
                _ => Refusal::NoChangesLeft,
            });
        }
        self.record(opposite);
        Ok(())
    }

    fn record(&mut self, opposite: Move) {
        if !opposite.is_empty() || opposite.was_helped {
            self.history.record(opposite);
            self.note_change();
        }
    }

    fn note_change(&mut self) {
        if let Some(race) = std::mem::take(&mut self.forecast).race.get() {
            race.remember(&mut self.arm_names);
        }
        self.revision += 1;
    }
}
