//! The grader's techniques that rest on every cell being joined to the inlet.

use super::{Findings, Known};
use crate::rules::{Shapes, Side};

/// No join may leave a piece with no way out, unless it is the whole board.
pub fn closed_pieces(known: &Known) -> Findings {
    let (pieces, area) = (known.pieces().0, known.shapes.len());
    let (mut exits, mut sizes) = (vec![0; area], vec![0; area]);
    for cell in known.cells() {
        exits[pieces[cell]] += known.undecided[cell].count_ones();
        sizes[pieces[cell]] += 1;
    }
    let used_up = |cell: usize, side: Side| {
        let still_open = (known.shapes[cell] & Shapes::joining(side)).possible_joins();
        (known.undecided[cell] & !(still_open & !side.bit())).count_ones()
    };
    let closes = |&(cell, side, next): &(usize, Side, usize)| {
        let mut both = vec![pieces[cell], pieces[next]];
        both.dedup();
        both.iter().map(|&piece| exits[piece]).sum::<u32>()
            <= used_up(cell, side) + used_up(next, side.opposite())
            && both.iter().map(|&piece| sizes[piece]).sum::<usize>() < known.cells.len()
    };
    let closing = known.undecided_sides().filter(closes);
    closing.map(|(cell, side, _)| (cell, !Shapes::joining(side))).collect()
}

/// The water goes through a cell that is the only way into a region.
pub fn only_doors(known: &Known) -> Findings {
    let area = known.shapes.len();
    let mut walk = Walk { known, places: vec![None; area], count: 0, found: Findings::new() };
    walk.visit(known.inlet());
    walk.found
}

/// A depth-first walk over every side that could be a join.
struct Walk<'a> {
    known: &'a Known,
    /// For each cell, how many were visited before it.
    places: Vec<Option<usize>>,
    count: usize,
    found: Findings,
}

impl Walk<'_> {
    /// Returns the earliest place that the cells reached from `door` have a way to.
    fn visit(&mut self, door: usize) -> usize {
        let (known, place) = (self.known, self.count);
        (self.places[door], self.count) = (Some(place), place + 1);
        let mut earliest = place;
        for (_, next) in known.ways(door) {
            if let Some(seen) = self.places[next] {
                earliest = earliest.min(seen);
                continue;
            }
            let (first, reached) = (self.count, self.visit(next));
            earliest = earliest.min(reached);
            if reached >= place && place > 0 && known.undecided[door] != 0 {
                let inward = known.ways(door).filter(|&(_, next)| self.places[next] >= Some(first));
                let inward: u8 = inward.map(|(side, _)| side.bit()).sum();
                let outward = (known.joins[door] | known.undecided[door]) ^ inward;
                self.found.push((door, Shapes::joining_any(inward) & Shapes::joining_any(outward)));
            }
        }
        earliest
    }
}
