//! A level being played: input becomes a move, and a move makes the next board.

use std::sync::Arc;

use super::{History, Move, Piece, Refusal, Setup};
use crate::rules::{Board, Flow, Kind, Level, Pipe, Pos, Spill, Tally};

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
        Move::new(
            next.cells()
                .map(|(index, piece)| (index, self.put(self.board.pos(index), piece.pipe).into())),
        )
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
        let can_follow = |mut moves: &mut dyn Iterator<Item = &Move>| {
            let mut trial = work.clone();
            let is_free = |(index, _)| level.board.codes().get(index) == Some(&0);
            Iterator::all(&mut moves, |next| {
                next.cells().all(is_free) && {
                    trial.apply(next);
                    level.stock.exceeded_by(&trial.tally).is_none()
                }
            })
        };
        if !can_follow(&mut history.undo.iter().rev())
            || !can_follow(&mut history.redo.iter().rev())
        {
            return None;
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
        self.play(&[(at, pipe)])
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
        let setup = Arc::clone(&self.setup);
        let mut opposite = self.work.apply(&self.move_to(&setup.start));
        // The move carries the mark, so that an undo can't bring helped work back without it.
        opposite.helped = std::mem::take(&mut self.work.helped);
        self.record(opposite);
    }

    /// Makes the board the same as `other` in one move, if the level allows that board.
    pub fn adopt(&mut self, other: &Board) {
        if self.level().check(other).is_ok() {
            let opposite = self.work.apply(&self.move_to(other));
            self.record(opposite);
        }
    }

    fn move_to(&self, other: &Board) -> Move {
        let changed = other.cells().filter(|&(at, cell)| self.board().get(at) != cell);
        Move::new(changed.map(|(at, cell)| (other.index(at), cell.pipe().into())))
    }

    /// Returns a cell that changed, if any did.
    pub fn undo(&mut self) -> Result<Option<Pos>, Refusal> {
        self.history
            .undo(|next| self.work.apply(&next))
            .then_some(())
            .ok_or(Refusal::NothingToUndo)?;
        self.reflow();
        Ok(self.first_cell(self.history.redo.last()))
    }

    /// Returns a cell that changed, if any did.
    pub fn redo(&mut self) -> Result<Option<Pos>, Refusal> {
        self.history
            .redo(|next| self.work.apply(&next))
            .then_some(())
            .ok_or(Refusal::NothingToRedo)?;
        self.reflow();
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

    /// Makes a move whole or not at all.
    pub(super) fn play(&mut self, cells: &[(Pos, Option<Pipe>)]) -> Result<(), Refusal> {
        for &(at, _) in cells {
            Refusal::unless_free(self.level().board.get(at))?;
        }
        let board = self.board();
        let changed = cells.iter().filter(|&&(at, pipe)| board.get(at).pipe() != pipe);
        let next = Move::new(changed.map(|&(at, pipe)| (board.index(at), Piece::from(pipe))));
        let opposite = self.work.apply(&next);
        if let Some(kind) = self.level().stock.exceeded_by(&self.work.tally) {
            self.work.apply(&opposite);
            return Err(Refusal::OutOfStock(kind));
        }
        self.record(opposite);
        Ok(())
    }

    fn record(&mut self, opposite: Move) {
        if !opposite.is_empty() || opposite.helped {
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
        puzzle.undo().unwrap();
        assert!(puzzle.helped() && puzzle.flow().delivered());
    }

    #[test]
    fn a_fresh_start_on_an_untouched_board_drops_it_too() {
        let mut puzzle = puzzle("> . W", &[]);
        puzzle.mark_helped();
        puzzle.restart();
        assert!(!puzzle.helped());
    }

    #[test]
    fn clearing_and_restarting_take_a_byte_a_cell() {
        let given = board(&format!("> {} W", "─".repeat(998)));
        let mut puzzle =
            Puzzle::new(Arc::new(Setup::new(Level::new("", given.without_pipes()), Some(given))));
        puzzle.clear();
        puzzle.restart();
        assert_eq!(
            puzzle.history.undo.iter().map(|step| step.packed().len()).collect::<Vec<_>>(),
            [999; 2]
        );
    }

    #[test]
    fn a_history_that_leaves_the_board_is_not_resumed() {
        let puzzle = puzzle("> . W", &[]);
        let undo = [Move::new([(99, Piece::default())])].into();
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
                puzzle.undo().unwrap();
                prop_assert_eq!(puzzle.board(), earlier);
            }
            prop_assert_eq!(puzzle.undo(), Err(Refusal::NothingToUndo));
            while puzzle.redo().is_ok() {}
            prop_assert_eq!(Some(puzzle.board()), boards.last());
        }
    }
}
