//! The small fixed grid that a plot is worked out on, with each cell's joins as a mask.

use crate::rules::Side;

/// The cells of a plot are numbered in a grid this wide, with a margin of rock all round.
pub const STRIDE: usize = 12;
pub const CELLS: usize = STRIDE * STRIDE;

/// A mask of sides for each cell.
pub type Masks = [u8; CELLS];

pub const UNREACHED: u8 = u8::MAX;

pub fn step(cell: usize, side: Side) -> usize {
    cell.wrapping_add_signed([1, STRIDE as isize, -1, -(STRIDE as isize)][side as usize])
}

/// Joins `cell` to its neighbour through `side`, or parts them if they were joined.
pub fn join(masks: &mut Masks, cell: usize, side: Side) {
    masks[cell] ^= side.bit();
    masks[step(cell, side)] ^= side.opposite().bit();
}

/// The tick on which each cell would be wetted if nothing stopped the water.
///
/// This only steers the search, which needs to know how far off a miss is. The real flow checks
/// the result.
pub fn ticks(source: usize, joins: &Masks) -> [u8; CELLS] {
    let mut ticks = [UNREACHED; CELLS];
    let mut queue = [source as u8; CELLS];
    let (mut head, mut tail) = (0, 1);
    ticks[source] = 0;
    while head < tail {
        let cell = usize::from(queue[head]);
        head += 1;
        let tick = ticks[cell] + 1;
        let mut sides = joins[cell];
        while sides != 0 {
            let next = step(cell, Side::ALL[sides.trailing_zeros() as usize % 4]);
            sides &= sides - 1;
            // Without a branch, which would be mispredicted half the time.
            queue[tail] = next as u8;
            tail += usize::from(ticks[next] == UNREACHED);
            ticks[next] = ticks[next].min(tick);
        }
    }
    ticks
}
