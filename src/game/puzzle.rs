//! A level being played: input becomes a move, and a move makes the next board.

use std::sync::Arc;

use super::{History, Setup};
use crate::rules::{Board, Cell, Flow, Kind, Level, Pipe, Pos, Spill, Tally};

/// Pipes put down or taken away together, and undone together.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Move {
    pub cells: Vec<(Pos, Option<Pipe>)>,
    /// Set on the move that undoes a fresh start, when the work it brings back had help.
    pub helped: bool,
}

impl FromIterator<(Pos, Option<Pipe>)> for Move {
    fn from_iter<I: IntoIterator<Item = (Pos, Option<Pipe>)>>(cells: I) -> Move {
        Move { cells: cells.into_iter().collect(), helped: false }
    }
}

/// Why a move was not made.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    #[error("A rock takes no pipe.")]
    Rock,
    #[error("That pipe is fixed.")]
    Fixed,
    #[error("The inlet stays as it is.")]
    Inlet,
    #[error("The outlet stays as it is.")]
    Outlet,
    #[error("No {} left in stock.", .0.plural())]
    OutOfStock(Kind),
    #[error("That is the edge of the board.")]
    Edge,
    #[error("There is no opening on that side.")]
    Closed,
    #[error("A wet pipe is final.")]
    Wet,
    #[error("Still replacing the last pipe.")]
    Busy,
    #[error("There is nothing to undo.")]
    NothingToUndo,
    #[error("There is nothing to redo.")]
    NothingToRedo,
}

impl Refusal {
    /// Refuses unless `given`, a cell of a level's own board, is free.
    pub(super) fn unless_free(given: Cell) -> Result<(), Refusal> {
        match given {
            Cell::Empty => Ok(()),
            Cell::Rock => Err(Refusal::Rock),
            Cell::Pipe(_) => Err(Refusal::Fixed),
            Cell::Inlet(_) => Err(Refusal::Inlet),
            Cell::Outlet(_) => Err(Refusal::Outlet),
        }
    }
}

/// A board with the count of what the player has laid on it.
#[derive(Clone, Debug)]
struct LaidBoard {
    board: Board,
    tally: Tally,
    helped: bool,
}

impl LaidBoard {
    /// Makes a move whose cells are free, and returns its opposite.
    fn apply(&mut self, next: &Move) -> Move {
        self.helped |= next.helped;
        let mut opposite: Move =
            next.cells.iter().map(|&(at, pipe)| (at, self.put(at, pipe))).collect();
        opposite.cells.reverse();
        opposite
    }

    fn put(&mut self, at: Pos, pipe: Option<Pipe>) -> Option<Pipe> {
        let old = self.board.get(at).pipe();
        if let Some(old) = old {
            self.tally[old.kind()] -= 1;
        }
        if let Some(new) = pipe {
            self.tally[new.kind()] += 1;
        }
        self.board.set(at, pipe.into());
        old
    }
}

#[derive(Clone, Debug)]
pub struct Puzzle {
    setup: Arc<Setup>,
    work: LaidBoard,
    history: History<Move>,
    /// Shared, because every move's save clones the puzzle.
    flow: Arc<Flow>,
    revision: u64,
}

impl Puzzle {
    pub fn new(setup: Arc<Setup>) -> Puzzle {
        let board = setup.start.clone();
        let tally = setup.level.check(&board).unwrap_or_default();
        let flow = Flow::run(&board).into();
        Puzzle {
            setup,
            work: LaidBoard { board, tally, helped: false },
            history: History::default(),
            flow,
            revision: 0,
        }
    }

    /// A puzzle as it was left, unless play could not have led there.
    pub fn resume(
        setup: Arc<Setup>,
        board: Board,
        history: History<Move>,
        helped: bool,
    ) -> Option<Puzzle> {
        let level = &setup.level;
        let work = LaidBoard { tally: level.check(&board).ok()?, board, helped };
        for moves in [&history.undo, &history.redo] {
            let mut trial = work.clone();
            for next in moves.iter().rev() {
                let is_free = |&(at, _): &(Pos, _)| level.board.contains(at) && level.is_free(at);
                next.cells.iter().all(is_free).then(|| trial.apply(next))?;
                level.stock.exceeded_by(&trial.tally).is_none().then_some(())?;
            }
        }
        Some(Puzzle { flow: Flow::run(&work.board).into(), setup, work, history, revision: 0 })
    }

    /// The same work under a setup with the same fingerprint, whose name or par may differ.
    pub fn on(self, setup: Arc<Setup>) -> Puzzle {
        Puzzle { setup, ..self }
    }

    pub fn setup(&self) -> &Arc<Setup> {
        &self.setup
    }

    pub fn level(&self) -> &Level {
        &self.setup.level
    }

    pub fn board(&self) -> &Board {
        &self.work.board
    }

    /// What would happen if the valve were opened now.
    pub fn flow(&self) -> &Flow {
        &self.flow
    }

    /// A number that changes whenever the board or its history does.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// The cell to change first: the one that leaked, or if that is not the player's to
    /// change, the one that it was pouring into.
    pub fn cell_to_mend(&self, leak: &Spill) -> Pos {
        let met = self.board().neighbour(leak.at, leak.side);
        met.filter(|&met| self.level().is_free(met) && !self.level().is_free(leak.at))
            .unwrap_or(leak.at)
    }

    pub fn history(&self) -> &History<Move> {
        &self.history
    }

    pub fn helped(&self) -> bool {
        self.work.helped
    }

    pub(super) fn mark_helped(&mut self) {
        self.work.helped = true;
    }

    /// How many more of a kind may be laid, where there is a limit.
    pub fn left(&self, kind: Kind) -> Option<usize> {
        self.level().stock[kind].map(|most| most.saturating_sub(self.work.tally[kind]))
    }

    pub fn lay(&mut self, at: Pos, pipe: Option<Pipe>) -> Result<(), Refusal> {
        self.play(&Move::from_iter([(at, pipe)]))
    }

    /// Lays the next pipe in the order of the keys, or the one before, passing over those that
    /// are out of stock. An empty cell comes between the last pipe and the first.
    pub fn cycle(&mut self, at: Pos, forwards: bool) -> Result<(), Refusal> {
        let mut ring: Vec<_> = Pipe::ALL.map(Some).into_iter().chain([None]).collect();
        if !forwards {
            ring.reverse();
        }
        let current = self.board().get(at).pipe();
        let others = ring.iter().cycle().skip_while(|&&pipe| pipe != current).skip(1);
        let mut result = Ok(());
        for &pipe in others.take(ring.len() - 1) {
            result = self.lay(at, pipe);
            if !matches!(result, Err(Refusal::OutOfStock(_))) {
                break;
            }
        }
        result
    }

    /// Takes away every pipe that is not fixed.
    pub fn clear(&mut self) {
        let setup = Arc::clone(&self.setup);
        self.adopt(&setup.level.board);
    }

    /// Goes back to the board as it was first given, as a new attempt that has had no help.
    pub fn restart(&mut self) {
        let (setup, moves) = (Arc::clone(&self.setup), self.history.undo.len());
        self.adopt(&setup.start);
        // With no move to carry the mark, an undo could bring helped work back without it.
        if let Some(opposite) = self.history.undo.get_mut(moves) {
            opposite.helped = std::mem::take(&mut self.work.helped);
        }
    }

    /// Makes the board the same as `other` in one move, if the level allows that board.
    pub fn adopt(&mut self, other: &Board) {
        if self.level().check(other).is_ok() {
            let changed = other.cells().filter(|&(at, cell)| self.board().get(at) != cell);
            let next: Move = changed.map(|(at, cell)| (at, cell.pipe())).collect();
            let opposite = self.work.apply(&next);
            self.record(opposite);
        }
    }

    /// Returns a cell that changed, if there was anything to undo.
    pub fn undo(&mut self) -> Option<Pos> {
        self.history.undo(|next| self.work.apply(&next)).then(|| self.reflow())?;
        Some(self.history.redo.last()?.cells.first()?.0)
    }

    /// Returns a cell that changed, if there was anything to redo.
    pub fn redo(&mut self) -> Option<Pos> {
        self.history.redo(|next| self.work.apply(&next)).then(|| self.reflow())?;
        Some(self.history.undo.last()?.cells.first()?.0)
    }

    /// Makes all the moves after the first `kept` into one, so that one undo takes them back.
    pub fn merge_moves_after(&mut self, kept: usize) {
        let undo = &mut self.history.undo;
        if undo.len() > kept + 1 {
            let merged = undo.drain(kept..).rev().flat_map(|step| step.cells).collect();
            undo.push(merged);
            self.revision += 1;
        }
    }

    /// Makes a move whole or not at all.
    pub(super) fn play(&mut self, next: &Move) -> Result<(), Refusal> {
        for &(at, _) in &next.cells {
            Refusal::unless_free(self.level().board.get(at))?;
        }
        if next.cells.iter().all(|&(at, pipe)| self.board().get(at).pipe() == pipe) {
            return Ok(());
        }
        let opposite = self.work.apply(next);
        if let Some(kind) = self.level().stock.exceeded_by(&self.work.tally) {
            self.work.apply(&opposite);
            return Err(Refusal::OutOfStock(kind));
        }
        self.record(opposite);
        Ok(())
    }

    fn record(&mut self, opposite: Move) {
        if !opposite.cells.is_empty() {
            self.history.record(opposite);
            self.reflow();
        }
    }

    fn reflow(&mut self) {
        self.flow = Flow::run(&self.work.board).into();
        self.revision += 1;
    }
}

#[cfg(test)]
pub(super) mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::rules::testing::{board, seeded};

    pub fn puzzle(text: &str, stock: &[(Kind, usize)]) -> Puzzle {
        let mut level = Level::new("", board(text));
        for &(kind, most) in stock {
            level.stock[kind] = Some(most);
        }
        Puzzle::new(Arc::new(Setup::new(level, None)))
    }

    const FIRST: Pos = Pos::new(0, 1);

    #[test]
    fn cycling_goes_through_the_keys_order_and_empty_both_ways() {
        let mut puzzle = puzzle("> . W", &[]);
        let mut seen = |forwards| -> String {
            let mut next =
                || puzzle.cycle(FIRST, forwards).map(|()| puzzle.board().get(FIRST).glyph());
            (0..8).map(|_| next().unwrap()).collect()
        };
        assert_eq!(seen(true), "─│┌┐┘└┼.");
        assert_eq!(seen(false), "┼└┘┐┌│─.");
    }

    #[test]
    fn stock_is_enforced_and_cycling_passes_over_what_is_out() {
        let mut puzzle = puzzle("> . . W", &[(Kind::Straight, 1)]);
        puzzle.lay(FIRST, Some(Pipe::Horizontal)).unwrap();
        let second = Pos::new(0, 2);
        assert_eq!(
            puzzle.lay(second, Some(Pipe::Vertical)),
            Err(Refusal::OutOfStock(Kind::Straight))
        );
        puzzle.lay(FIRST, Some(Pipe::Vertical)).unwrap();
        puzzle.cycle(second, true).unwrap();
        assert_eq!(puzzle.board(), &board("> │ ┌ W"));
    }

    #[test]
    fn only_free_cells_take_a_pipe() {
        let mut puzzle = puzzle("> # ─ W", &[]);
        let refusals = [0, 1, 2, 3].map(|col| puzzle.lay(Pos::new(0, col), None).unwrap_err());
        assert_eq!(refusals, [Refusal::Inlet, Refusal::Rock, Refusal::Fixed, Refusal::Outlet]);
    }

    #[test]
    fn a_fresh_start_drops_the_mark_of_help_until_it_is_undone() {
        let mut puzzle = puzzle("> . W", &[]);
        puzzle.lay(FIRST, Some(Pipe::Horizontal)).unwrap();
        puzzle.mark_helped();
        puzzle.restart();
        assert!(!puzzle.helped());
        puzzle.undo();
        assert!(puzzle.helped() && puzzle.flow().delivered());
    }

    #[test]
    fn a_history_that_leaves_the_board_is_not_resumed() {
        let puzzle = puzzle("> . W", &[]);
        let undo = vec![Move::from_iter([(Pos::new(9, 9), None)])];
        let history = History { undo, redo: Vec::new() };
        assert!(
            Puzzle::resume(puzzle.setup.clone(), puzzle.board().clone(), history, false).is_none()
        );
    }

    proptest! {
        #![proptest_config(seeded(200))]
        #[test]
        fn undo_and_redo_retrace_any_play(moves in prop::collection::vec((0..9usize, 0..9usize), 0..40)) {
            let mut puzzle = puzzle("> . . / . # . / ─ . W", &[(Kind::Elbow, 2)]);
            let mut boards = vec![puzzle.board().clone()];
            for (cell, what) in moves {
                match what {
                    8 => puzzle.clear(),
                    _ => drop(puzzle.lay(puzzle.board().pos(cell), Pipe::ALL.get(what).copied())),
                }
                prop_assert!(puzzle.level().check(puzzle.board()).is_ok());
                boards.push(puzzle.board().clone());
            }
            boards.dedup();
            for earlier in boards.iter().rev().skip(1) {
                puzzle.undo();
                prop_assert_eq!(puzzle.board(), earlier);
            }
            prop_assert_eq!(puzzle.undo(), None);
            while puzzle.redo().is_some() {}
            prop_assert_eq!(Some(puzzle.board()), boards.last());
        }
    }
}
