//! The changes that the annealer tries, chosen by chance.
//!
//! Switching every join round one face of the board leaves each cell with an even number, so the
//! pipes stay sealed, and crosses come and go by themselves. Switching a single join makes or moves
//! a leak.

use crate::rules::{Dice, Side};
use crate::solver::graph::LevelGraph;

/// A longer way round is too large a change to be accepted.
const LONGEST_FACE: usize = 20;

/// A cell, and the mask of its joins that are to be made, or broken if they are there.
pub type Switch = (usize, u8);

pub struct Moves {
    cells: Vec<usize>,
    /// For each cell, both ends of each join that it could have, its own first.
    joins_at: Vec<Vec<[Switch; 2]>>,
    faces: Vec<Vec<Switch>>,
    /// For each cell, the faces that it lies on.
    faces_at: Vec<Vec<usize>>,
}

impl Moves {
    pub fn new(graph: &LevelGraph) -> Moves {
        let joins_at = (0..graph.area()).map(|cell| {
            let join =
                |(side, next): (Side, _)| [(cell, side.bit()), (next, side.opposite().bit())];
            graph.ways(cell).map(join).collect()
        });
        let (faces, mut faces_at) = (faces(graph), vec![Vec::new(); graph.area()]);
        for (index, face) in faces.iter().enumerate() {
            face.iter().for_each(|&(cell, _)| faces_at[cell].push(index));
        }
        Moves { cells: graph.cells.clone(), joins_at: joins_at.collect(), faces, faces_at }
    }

    /// Sets `chosen` to one join, one face, or two faces that touch. Most good moves are near the
    /// cells that are `dry` and those that are `leaks`.
    pub fn choose(
        &self,
        dry: &[usize],
        leaks: &[usize],
        dice: &mut Dice,
        chosen: &mut Vec<Switch>,
    ) {
        chosen.clear();
        let mut cell = dice.pick(&self.cells);
        if !dry.is_empty() && dice.below(2) == 0 {
            cell = dice.pick(dry);
            for _ in 0..dice.below(4) {
                [_, (cell, _)] = dice.pick(&self.joins_at[cell]);
            }
        }
        if dice.below(5) == 0 || self.faces_at[cell].is_empty() {
            if !leaks.is_empty() && dice.below(3) > 0 {
                cell = dice.pick(leaks);
            }
            return chosen.extend_from_slice(&dice.pick(&self.joins_at[cell]));
        }
        let first = dice.pick(&self.faces_at[cell]);
        chosen.extend_from_slice(&self.faces[first]);
        if dice.below(3) == 0 {
            let (shared, _) = dice.pick(chosen);
            let second = dice.pick(&self.faces_at[shared]);
            if second != first {
                chosen.extend_from_slice(&self.faces[second]);
            }
        }
    }
}

/// The small faces of the graph of ways: squares, and the ways round rocks and fixed pipes.
fn faces(graph: &LevelGraph) -> Vec<Vec<Switch>> {
    let (mut traced, mut faces) = (vec![0_u8; graph.area()], Vec::new());
    for (first, way) in
        graph.cells.iter().flat_map(|&cell| graph.ways(cell).map(move |(side, _)| (cell, side)))
    {
        let (mut face, mut cell, mut side) = (Vec::new(), first, way);
        while traced[cell] & side.bit() == 0 {
            traced[cell] |= side.bit();
            cell = graph.step(cell, side);
            let back = side.opposite();
            let turns = [side.clockwise(), side, side.clockwise().opposite()];
            side = turns.into_iter().find(|&turn| graph.has_way(cell, turn)).unwrap_or(back);
            face.push((cell, back.bit() ^ side.bit()));
        }
        faces.extend(Some(face).filter(|face| (4..=LONGEST_FACE).contains(&face.len())));
    }
    faces
}
