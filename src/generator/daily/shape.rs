//! What makes one day's puzzle look and play like another's.

use crate::generator::appraisal::Appraisal;
use crate::rules::{Board, Cell, Level};

#[derive(Clone)]
pub struct Shape {
    /// Each of these two is the same however the board is turned or mirrored.
    rocks: Vec<bool>,
    bare_board: Vec<u8>,
    traits: [usize; 7],
}

impl Shape {
    pub fn of(level: &Level, appraisal: &Appraisal) -> Shape {
        let board = level.board.without_pipes();
        let rocks = |board: Board| board.cells().map(|(_, cell)| cell == Cell::Rock).collect();
        let images: Vec<Vec<bool>> = board.symmetries().map(rocks).collect();
        let is_rock = |&at: &_| board.get(at) == Cell::Rock;
        let places: Vec<_> = board.positions().filter(is_rock).collect();
        let is_alone = |at: &&_| places.iter().all(|other| other.distance(**at) != 1);
        let traits = [
            images.iter().filter(|&image| *image == images[0]).count(),
            12 * places.len() / board.codes().len(),
            3 * places.iter().filter(is_alone).count() / (places.len() + 1),
            2 * board.inlet().distance(board.outlet()) / board.width(),
            board.positions().filter(|&at| level.board.is_dead_end(at)).count(),
            appraisal.crosses,
            appraisal.trace.needs.last().map_or(0, |&hardest| hardest as usize),
        ];
        let codes = board.symmetries().map(|image| image.codes().to_vec());
        Shape {
            rocks: images.into_iter().min().unwrap_or_default(),
            bare_board: codes.min().unwrap_or_default(),
            traits,
        }
    }

    pub fn has_board_of(&self, other: &Shape) -> bool {
        self.bare_board == other.bare_board
    }

    /// How many traits they share. To have the very same rocks counts for as much as all of them.
    pub fn likeness(&self, other: &Shape) -> usize {
        let shared = self.traits.iter().zip(other.traits).filter(|&(&own, theirs)| own == theirs);
        shared.count() + if self.rocks == other.rocks { self.traits.len() } else { 0 }
    }
}
