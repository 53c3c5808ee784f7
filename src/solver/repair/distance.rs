//! How many changes water needs at least, to get from anywhere to the outlet.

use std::collections::VecDeque;

use crate::rules::{Board, Pos, Side};

/// For each cell, by the side that water comes in through. It counts one stream, and lets the
/// others leak, so it is never too high.
pub struct Distances(Vec<[u16; 4]>);

impl Distances {
    /// The outlet is out of reach, or further than any search goes.
    pub const FAR: usize = u16::MAX as usize;

    pub fn new(board: &Board, can_change: &[bool], stop: &dyn Fn() -> bool) -> Option<Distances> {
        let mut distances = vec![[u16::MAX; 4]; board.codes().len()];
        let ways_in = Side::in_mask(board.get(board.outlet()).openings());
        let mut waiting: VecDeque<(Pos, Side, u16)> =
            ways_in.map(|side| (board.outlet(), side, 0)).collect();
        while let Some((at, entry, changes)) = waiting.pop_front() {
            if stop() {
                return None;
            }
            let known = &mut distances[board.index(at)][entry as usize];
            if changes >= *known {
                continue;
            }
            *known = changes;
            let Some(from) = board.neighbour(at, entry) else { continue };
            let (cell, exit) = (board.get(from), entry.opposite());
            for entry in Side::ALL.into_iter().filter(|&side| side != exit) {
                if cell.opens(entry) && cell.opens(exit) {
                    waiting.push_front((from, entry, changes));
                } else if can_change[board.index(from)] {
                    waiting.push_back((from, entry, changes.saturating_add(1)));
                }
            }
        }
        Some(Distances(distances))
    }

    pub fn entering(&self, cell: usize, through: Side) -> usize {
        self.0[cell][through as usize].into()
    }
}
