//! A level being made, with undo for every change.

use std::sync::Arc;

use crate::game::history::Edit;
use crate::game::play::{Stroke, Work};
use crate::game::{Fingerprint, History, Puzzle, Refusal};
use crate::rules::{
    Board, Cell, Dice, Level, Limits, MAX_SIDE, PipeKind, Pos, Side, Tally, scrambled,
};

/// An edit is undone by putting the whole level back.
impl Edit for Level {
    fn heap_bytes(&self) -> usize {
        let boards = 1 + self.solution.iter().chain(&self.start).count();
        boards * self.board.codes().len() + self.about.len()
    }
}

/// A new value for one of the things about a level that are typed.
#[derive(Clone, Debug)]
pub enum Detail {
    Name(String),
    About(String),
    Hint(String),
    Limits(Limits),
    Width(usize),
    Height(usize),
    Stock(PipeKind, Option<usize>),
}

#[derive(Clone, Debug)]
pub struct Draft {
    /// Without a par, which any edit could make wrong. Its solution is the pipes laid on it.
    level: Level,
    history: History<Level>,
    /// The stroke that is being drawn. Any other edit ends it.
    pen: Option<Pen>,
}

impl Draft {
    pub fn new(level: &Level, laid: Option<Board>) -> Draft {
        let mut level = Level { par: None, solution: laid, ..level.clone() };
        fit_pipes(&mut level);
        Draft { level, history: History::default(), pen: None }
    }

    /// An open board to start from.
    pub fn blank() -> Level {
        const SIDE: usize = 6;
        let mut cells = [Cell::Empty; SIDE * SIDE];
        cells[0] = Cell::Inlet(Side::East);
        cells[SIDE * SIDE - 1] = Cell::Outlet(Side::West);
        Level::new("Untitled", Board::new(SIDE, cells).expect("the cells have one of each end"))
    }

    pub fn level(&self) -> &Level {
        &self.level
    }

    /// The board with the pipes that are laid on it.
    pub fn shown(&self) -> &Board {
        self.level.solution.as_ref().unwrap_or(self.level.start())
    }

    /// Puts `cell` down. An end moves here, or turns if it is here already. A pipe is fixed,
    /// unless the level has a start for it to be part of.
    pub fn place(&mut self, at: Pos, cell: Cell) -> Result<(), Refusal> {
        let board = &self.level.board;
        let (inlet, outlet) = (board.inlet(), board.outlet());
        let end = match cell {
            Cell::Inlet(_) => Some(inlet),
            Cell::Outlet(_) => Some(outlet),
            _ => None,
        };
        match end {
            Some(from) if from == at => {
                self.change(|level| level.board.set(at, level.board.get(at).clockwise()))
            }
            _ if at == inlet || at == outlet => Refusal::unless_free(board.get(at))?,
            Some(from) => {
                let end = facing_inwards(board, at, board.get(from));
                self.change(|level| level.board.set(at, end));
            }
            None if self.level.start.is_some() => self.change(|level| {
                level.board.set(at, if cell == Cell::Rock { cell } else { Cell::Empty });
                if let Some(start) = &mut level.start {
                    start.set(at, cell);
                }
                level.solution = None;
            }),
            None => self.change(|level| {
                level.board.set(at, cell);
                if let Some(laid) = &mut level.solution {
                    laid.set(at, Cell::Empty);
                }
            }),
        }
        Ok(())
    }

    /// Draws from `from` into the next cell through `exit`, as in play, and returns that cell. A
    /// whole stroke is one step to undo.
    pub fn draw(&mut self, from: Pos, exit: Side) -> Result<Pos, Refusal> {
        let mut pen = self.pen.take().unwrap_or_else(|| Pen::on(&self.level));
        let reached = pen.draw(from, exit);
        if pen.board() != self.level.start() {
            self.change(|level| match &mut level.start {
                Some(start) => (*start, level.solution) = (pen.board().clone(), None),
                None => level.board = pen.board().clone(),
            });
            if std::mem::replace(&mut pen.has_drawn, true) {
                self.history.undo.pop_back();
            }
        }
        self.pen = Some(pen);
        reached
    }

    pub fn is_in_stroke(&self) -> bool {
        self.pen.is_some()
    }

    pub fn end_stroke(&mut self) {
        self.pen = None;
    }

    /// Fixes a pipe of the start, or lets a fixed one be changed.
    pub fn toggle_fixed(&mut self, at: Pos) {
        let Some(pipe) = self.level.start().get(at).pipe() else { return };
        self.change(|level| level.board.set(at, level.is_free(at).then_some(pipe).into()));
    }

    /// Turns each pipe of the start at random.
    pub fn scramble(&mut self) {
        let dice = &mut Dice::new(Fingerprint::of_board(self.level.start()).0);
        self.change(|level| {
            (level.start, level.solution) =
                (Some(scrambled(&level.board, level.start(), dice)), None)
        });
    }

    /// The first limit makes a start of the laid pipes, or if there are none, of the fixed ones.
    /// With the last one gone, the start is laid pipes again.
    fn set_limits(&mut self, limits: Limits) {
        self.change(|level| {
            if !limits.is_free() && level.start.is_none() {
                let board = &mut level.board;
                level.start = Some(
                    level
                        .solution
                        .take()
                        .unwrap_or_else(|| std::mem::replace(board, board.without_pipes())),
                );
            } else if !level.limits.is_free() && limits.is_free() {
                level.solution = level.start.take();
            }
            level.limits = limits;
        });
    }

    pub fn set(&mut self, detail: Detail) {
        match detail {
            Detail::Name(name) => self.change(|level| level.name = name),
            Detail::About(about) => self.change(|level| level.about = about),
            Detail::Hint(hint) => self.change(|level| level.hint = hint),
            Detail::Limits(limits) => self.set_limits(limits),
            Detail::Width(width) => self.resize(width, self.level.board.height()),
            Detail::Height(height) => self.resize(self.level.board.width(), height),
            Detail::Stock(kind, most) => self.change(|level| level.stock[kind] = most),
        }
    }

    /// Grows or crops the board at its south and east edges. An end that would be cut off moves
    /// to the nearest cell that stays. A size with no room for both ends is ignored.
    fn resize(&mut self, width: usize, height: usize) {
        if let Some(board) = resized(&self.level.board, width.min(MAX_SIDE), height.min(MAX_SIDE)) {
            self.change(|level| level.board = board);
        }
    }

    /// Takes away the laid pipes, or if there are none, every rock and other pipe.
    pub fn clear(&mut self) {
        self.change(|level| {
            if level.solution.take().is_none() {
                level.start = level.start.as_ref().map(Board::without_pipes);
                level.board.positions().for_each(|at| level.board.set(at, Cell::Empty));
            }
        });
    }

    /// Changes the level in any way, as one step to undo.
    pub fn change(&mut self, change: impl FnOnce(&mut Level)) {
        let mut next = self.level.clone();
        change(&mut next);
        fit_pipes(&mut next);
        if next != self.level {
            self.end_stroke();
            self.history.record(std::mem::replace(&mut self.level, next));
        }
    }

    pub fn is_all_undone(&self) -> bool {
        self.history.undo.is_empty()
    }

    pub fn undo(&mut self) -> Result<(), Refusal> {
        self.end_stroke();
        self.history.undo(|other| std::mem::replace(&mut self.level, other))
    }

    pub fn redo(&mut self) -> Result<(), Refusal> {
        self.end_stroke();
        self.history.redo(|other| std::mem::replace(&mut self.level, other))
    }
}

/// Keeps as much of the start and of the laid pipes as the level still allows.
fn fit_pipes(level: &mut Level) {
    level.start = level.start.as_ref().map(|start| fitted(level, start));
    let laid = level.solution.as_ref().map(|laid| fitted(level, laid));
    level.solution = laid.filter(|laid| laid != level.start() && level.check(laid).is_ok());
}

/// The level's board with those pipes of `old` that it and the stock have room for.
fn fitted(level: &Level, old: &Board) -> Board {
    let (mut laid, mut tally) = (level.board.clone(), Tally::default());
    let on_free_cells =
        old.cells().filter(|&(at, _)| level.board.contains(at) && level.is_free(at));
    for (at, pipe) in on_free_cells.filter_map(|(at, cell)| Some((at, cell.pipe()?))) {
        tally[pipe.kind()] += 1;
        if level.stock[pipe.kind()].is_none_or(|most| tally[pipe.kind()] <= most) {
            laid.set(at, Cell::Pipe(pipe));
        }
    }
    laid
}

/// `end`, turned as little as it takes for its opening not to meet the edge.
fn facing_inwards(board: &Board, at: Pos, end: Cell) -> Cell {
    let opens_inwards =
        |end: &Cell| Side::in_mask(end.openings()).any(|side| board.neighbour(at, side).is_some());
    std::iter::successors(Some(end), |end| Some(end.clockwise()))
        .take(4)
        .find(opens_inwards)
        .unwrap_or(end)
}

fn resized(old: &Board, width: usize, height: usize) -> Option<Board> {
    let places = || (0..height).flat_map(|row| (0..width).map(move |col| Pos::new(row, col)));
    let nearest =
        |end: Pos, taken: Pos| places().filter(|&at| at != taken).min_by_key(|at| at.distance(end));
    let inlet = nearest(old.inlet(), old.outlet())?;
    let outlet = nearest(old.outlet(), inlet)?;
    let cells = places().map(|at| match at {
        _ if at == inlet => old.get(old.inlet()),
        _ if at == outlet => old.get(old.outlet()),
        _ if old.contains(at) => old.get(at),
        _ => Cell::Empty,
    });
    let mut board = Board::new(width, cells).ok()?;
    for end in [inlet, outlet] {
        board.set(end, facing_inwards(&board, end, board.get(end)));
    }
    Some(board)
}

/// One stroke. It is drawn on a puzzle in which the author's pipes are a player's.
#[derive(Clone, Debug)]
pub struct Pen {
    work: Work,
    stroke: Stroke,
    /// Whether it has changed the draft yet.
    pub has_drawn: bool,
}

impl Pen {
    /// For the level's start if it has one, and otherwise for its fixed pipes, which take no stock.
    pub fn on(level: &Level) -> Pen {
        let bare = match level.start {
            Some(_) => Level { start: None, solution: None, limits: Limits::Free, ..level.clone() },
            None => Level::new("", level.board.without_pipes()),
        };
        let work = Work::new(Arc::new(Puzzle::new(bare, Some(level.start().clone()))));
        Pen { work, stroke: Stroke::as_one_move(), has_drawn: false }
    }

    pub fn draw(&mut self, from: Pos, exit: Side) -> Result<Pos, Refusal> {
        self.stroke.draw(&mut self.work, from, exit)
    }

    pub fn board(&self) -> &Board {
        self.work.board()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::testing::board;

    fn draft(text: &str) -> Draft {
        Draft::new(&Level::new("", board(text)), None)
    }

    #[test]
    fn an_end_moves_to_face_the_board_and_then_turns() {
        let mut draft = draft("> . . / . . W");
        let (corner, inlet) = (Pos::new(0, 2), Cell::Inlet(Side::East));
        draft.place(corner, inlet).unwrap();
        assert_eq!(draft.level().board, board(". . v / . . W"));
        draft.place(corner, inlet).unwrap();
        assert_eq!(draft.level().board, board(". . < / . . W"));
        assert_eq!(draft.place(Pos::new(1, 2), inlet), Err(Refusal::Outlet));
        assert_eq!(draft.place(corner, Cell::Rock), Err(Refusal::Inlet));
    }

    #[test]
    fn laid_pipes_stay_wherever_there_is_still_room_for_them() {
        let level = Level::new("", board("> . ─ . . W"));
        let mut draft = Draft::new(&level, Some(board("> ─ ─ ─ ─ W")));
        draft.place(Pos::new(0, 2), Cell::Empty).unwrap();
        draft.place(Pos::new(0, 1), Cell::Rock).unwrap();
        draft.set(Detail::Stock(PipeKind::Straight, Some(1)));
        assert_eq!(draft.shown(), &board("> # . ─ . W"));
        draft.clear();
        assert_eq!((draft.shown(), &draft.level().solution), (&board("> # . . . W"), &None));
    }

    #[test]
    fn a_stroke_picks_its_pipes_and_is_undone_whole() {
        let draw = |draft: &mut Draft, sides: &[Side]| {
            sides.iter().try_fold(Pos::new(0, 0), |at, &side| draft.draw(at, side))
        };
        let (mut draft, [east, south, _, north]) = (draft("> . . . / # . . W"), Side::ALL);
        assert_eq!(draw(&mut draft, &[east, east, south, north, east]), Ok(Pos::new(0, 3)));
        assert_eq!(draft.level().board, board("> ─ ─ ─ / # . . W"));
        assert_eq!([draft.undo(), draft.undo()], [Ok(()), Err(Refusal::NothingToUndo)]);
        draft.set(Detail::Limits(Limits::Turn(None)));
        draw(&mut draft, &[east, south, east, east]).unwrap();
        assert_eq!(draft.level().start, Some(board("> ┐ . . / # └ ─ W")));
        assert_eq!(draft.level().board, board("> . . . / # . . W"));
    }

    #[test]
    fn cropping_keeps_both_ends() {
        let mut draft = draft("> . # / . . W");
        draft.resize(2, 2);
        assert_eq!(draft.level().board, board("> . / . W"));
        draft.resize(1, 1);
        draft.resize(0, 2);
        assert_eq!(draft.level().board, board("> . / . W"));
        draft.resize(1, 2);
        assert_eq!(draft.level().board, board("v / N"));
    }

    #[test]
    fn undo_and_redo_cover_every_kind_of_change() {
        let mut draft = draft("> . # / . . W");
        let first = draft.level().clone();
        draft.place(Pos::new(1, 0), Cell::Rock).unwrap();
        draft.resize(2, 3);
        draft.change(|level| level.name = "Named".to_owned());
        let last = draft.level().clone();
        assert_eq!((0..9).filter(|_| draft.undo().is_ok()).count(), 3);
        assert_eq!(draft.level(), &first);
        while draft.redo().is_ok() {}
        assert_eq!(draft.level(), &last);
    }
}
