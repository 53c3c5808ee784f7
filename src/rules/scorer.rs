//! A short cut to [`Flow::score`](super::Flow::score), for files of many boards.
//!
//! It keeps nothing of a run but the count, and its inner loop has no branch to mispredict. With
//! the flow in its place, `riser score` takes 39% longer on boards of 50×50, and 13% on small ones.

use super::{Board, Cell, Side};

/// Added to a cell's code.
const WET: u8 = 128;

/// Water about to enter a cell: the cell's place, and below it the bit of the side that it comes
/// from.
type Stream = u32;
const SIDE_BITS: u32 = 4;

/// Room that is used again for each board.
#[derive(Default)]
pub struct Scorer {
    /// The board with empty cells round it, so that the edge needs no test.
    cells: Vec<u8>,
    streams: [Vec<Stream>; 2],
}

impl Scorer {
    pub fn score(&mut self, board: &Board) -> usize {
        let stride = board.width() + 1;
        self.cells.clear();
        self.cells.resize(stride * (board.height() + 2), 0);
        for (padded, row) in
            self.cells[stride..].chunks_mut(stride).zip(board.codes().chunks(board.width()))
        {
            padded[..row.len()].copy_from_slice(row);
        }
        let [inlet, outlet] =
            [board.inlet(), board.outlet()].map(|at| (at.row + 1) * stride + at.col);
        let (cells, onward) = (&mut self.cells[..], onward(stride));
        let [mut now, mut next] = self.streams.each_mut();
        now.resize(now.len().max(1), 0);
        now[0] = onward[usize::from(cells[inlet] & Cell::OPENINGS)].0[0]
            .wrapping_add((inlet as Stream) << SIDE_BITS);
        cells[inlet] |= WET;
        let (mut count, mut wet, mut spills) = (1, 0, false);
        while !spills && cells[outlet] & WET == 0 {
            if next.len() < 3 * count + 1 {
                next.resize(3 * count + 1, 0);
            }
            let (room, mut made) = (&mut next[..], 0);
            for &stream in &now[..count] {
                let (place, entry) =
                    ((stream >> SIDE_BITS) as usize, stream as u8 & Cell::OPENINGS);
                let code = cells[place];
                let (faces, is_new) = (code & entry != 0, code & (entry | WET) == entry);
                cells[place] = code | (WET * u8::from(faces));
                spills |= !faces;
                wet += usize::from(is_new);
                // All four are written, and those that are too many are written over.
                let (steps, exits) =
                    onward[usize::from(((code & !entry) * u8::from(is_new)) & Cell::OPENINGS)];
                if let Some(slots) = room[made..].first_chunk_mut::<4>() {
                    for (slot, step) in slots.iter_mut().zip(steps) {
                        *slot = step.wrapping_add(stream - Stream::from(entry));
                    }
                }
                made += exits;
            }
            (now, next, count) = (next, now, made);
        }
        wet - usize::from(cells[outlet] & WET != 0)
    }
}

/// For each mask of exits: what turns a cell's place into each stream out of it, and their number.
fn onward(stride: usize) -> [([Stream; 4], usize); 16] {
    let steps = [1, stride as u32, u32::MAX, (stride as u32).wrapping_neg()];
    let mut table = [([0; 4], 0); 16];
    for (mask, (streams, count)) in (0..).zip(&mut table) {
        for side in Side::in_mask(mask) {
            streams[*count] =
                steps[side as usize] << SIDE_BITS | Stream::from(side.opposite().bit());
            *count += 1;
        }
    }
    table
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::testing::random_level;
    use crate::rules::{Dice, Flow, Pipe};

    #[test]
    fn it_scores_as_the_flow_does() {
        let (dice, mut scorer, mut scores) = (&mut Dice::new(1), Scorer::default(), Vec::new());
        for _ in 0..20_000 {
            let (width, height) = (2 + dice.below(8), 2 + dice.below(8));
            let mut board = random_level(dice, width, height).board;
            // Mostly crosses, or few runs would last.
            for at in
                board.positions().filter(|&at| board.get(at) == Cell::Empty).collect::<Vec<_>>()
            {
                board.set(at, Cell::Pipe(*Pipe::ALL.get(dice.below(40)).unwrap_or(&Pipe::Cross)));
            }
            let flow = Flow::run(&board);
            assert_eq!(scorer.score(&board), flow.score(), "\n{board}");
            scores.push((flow.delivered(), flow.score() > 10));
        }
        assert!(scores.contains(&(true, true)) && scores.contains(&(false, true)));
    }
}
