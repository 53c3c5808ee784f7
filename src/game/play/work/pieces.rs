//! A board with what the player has put on it.

use std::collections::{BTreeMap, BTreeSet};

use crate::game::play::{Move, Piece};
use crate::reasoner::KnownSides;
use crate::rules::{Board, Cell, Level, Tally};

#[derive(Clone, Debug)]
pub struct Pieces {
    pub board: Board,
    /// The indices of the cells that have a pencil mark.
    pub marks: BTreeSet<usize>,
    /// The joins and walls that are noted, each with one of its two cells.
    pub notes: BTreeMap<usize, KnownSides>,
    pub tally: Tally,
}

impl Pieces {
    /// Unless the level does not allow that board.
    pub fn new(level: &Level, board: Board) -> Option<Pieces> {
        Some(Pieces { tally: level.check(&board).ok()?, board, ..Pieces::bare(level) })
    }

    pub fn bare(level: &Level) -> Pieces {
        Pieces {
            board: level.board.clone(),
            marks: BTreeSet::new(),
            notes: BTreeMap::new(),
            tally: Tally::default(),
        }
    }

    pub fn piece(&self, index: usize) -> Piece {
        let pipe = Cell::from_code(self.board.codes()[index]).and_then(Cell::pipe);
        let notes = self.notes.get(&index).copied().unwrap_or_default();
        Piece { pipe, marked: self.marks.contains(&index), notes }
    }

    /// The move that leads from this to `other`, which has the same level.
    pub fn move_to(&self, other: &Pieces) -> Move {
        let codes = self.board.codes().iter().zip(other.board.codes()).enumerate();
        let relaid = codes.filter_map(|(index, (ours, theirs))| (ours != theirs).then_some(index));
        let changed = relaid.chain(self.marks.symmetric_difference(&other.marks).copied());
        let noted = self.notes.keys().chain(other.notes.keys()).copied();
        let changed = changed.chain(noted.filter(|it| self.notes.get(it) != other.notes.get(it)));
        Move::new(changed.map(|index| (index, other.piece(index))))
    }

    /// Makes a move whose cells are free, and returns its opposite.
    pub fn apply(&mut self, next: &Move) -> Move {
        Move::new(next.cells().map(|(index, piece)| (index, self.put(index, piece))))
    }

    /// Makes a move that came from a file, and says whether a player could have.
    pub fn try_apply(&mut self, level: &Level, next: &Move) -> bool {
        let is_free = |(index, _)| level.board.codes().get(index) == Some(&Cell::Empty.code());
        if !next.cells().all(is_free) {
            return false;
        }
        self.apply(next);
        let is_allowed =
            |(index, piece): (usize, Piece)| level.allows(self.board.pos(index), piece.pipe);
        next.cells().all(is_allowed) && level.check_counts(&self.board, &self.tally).is_ok()
    }

    fn put(&mut self, index: usize, new: Piece) -> Piece {
        let old = self.piece(index);
        if let Some(pipe) = old.pipe {
            self.tally[pipe.kind()] -= 1;
        }
        if let Some(pipe) = new.pipe {
            self.tally[pipe.kind()] += 1;
        }
        self.board.set(self.board.pos(index), new.pipe.into());
        if new.marked {
            self.marks.insert(index);
        } else {
            self.marks.remove(&index);
        }
        if new.notes == KnownSides::default() {
            self.notes.remove(&index);
        } else {
            self.notes.insert(index, new.notes);
        }
        old
    }
}
