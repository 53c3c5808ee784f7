//! Pencil marks on cells, and notes of the joins and walls between them.

use super::Work;
use crate::game::Refusal;
use crate::game::play::{Move, Piece};
use crate::reasoner::{Marks, Sketch};
use crate::rules::{Board, Cell, Edge, Pos, Side};

impl Work {
    /// Marks a pipe as certain or an empty cell as dry, or rubs the mark out.
    pub fn toggle_mark(&mut self, at: Pos) -> Result<(), Refusal> {
        Refusal::unless_free(self.level().board.get(at))?;
        let piece = self.piece(at);
        self.make(&Move::new([(self.board().index(at), Piece { marked: !piece.marked, ..piece })]))
    }

    /// Notes a wall, or a join in place of a wall, or nothing in place of a join. Says whether the
    /// edge is now noted as a join, if it is noted at all. It can take the place of the last move.
    pub fn cycle_note(&mut self, edge: Edge, replaces_last: bool) -> Result<Option<bool>, Refusal> {
        let (at, side) = self.keeper_of(edge).ok_or(Refusal::NothingToNote)?;
        if replaces_last {
            self.undo()?;
        }
        let mut piece = self.piece(at);
        let is_join = piece.notes.get(side).map_or(Some(false), |was| (!was).then_some(true));
        piece.notes.set(side, is_join);
        self.make(&Move::new([(self.board().index(at), piece)])).map(|()| is_join)
    }

    /// The edge as seen from the cell that keeps its note: the first of its two that is free.
    pub(in crate::game::play) fn keeper_of(&self, (at, side): Edge) -> Option<Edge> {
        let level = self.level();
        let ends = [(at, side), (level.board.neighbour(at, side)?, side.opposite())];
        let is_open = ends.iter().all(|&(at, _)| level.board.get(at) != Cell::Rock);
        ends.into_iter().filter(|&(at, _)| is_open && level.is_free(at)).min_by_key(|&(at, _)| at)
    }

    /// The joins and walls that are noted.
    pub(in crate::game::play) fn notes(&self) -> Marks {
        let mut marks = Marks::default();
        for (&index, known) in &self.laid.notes {
            let edges = |mask| {
                let edges = Side::in_mask(mask).map(|side| (self.board().pos(index), side));
                edges.filter(|&edge| self.keeper_of(edge) == Some(edge))
            };
            marks.joins.extend(edges(known.joins));
            marks.walls.extend(edges(known.walls));
        }
        marks
    }

    /// The notes that the pipes have not made needless.
    pub fn sketch(&self) -> Option<Sketch> {
        let sketch = || Sketch::of([&self.notes()], self.board()).beside(&self.sure_board());
        (!self.laid.notes.is_empty()).then(sketch)
    }

    /// The level's board, with the pipes that the player stands by. Under limits, those are the
    /// ones that are changed or marked.
    pub(in crate::game::play) fn sure_board(&self) -> Board {
        let mut sure = self.level().chosen_in(self.board());
        for at in self.marks().iter().map(|&index| self.board().pos(index)) {
            sure.set(at, self.board().get(at));
        }
        sure
    }
}
