//! Every wet cell is joined to the inlet: no piece closes itself off, and an only door is used.

use super::Found;
use super::counts::spare_dry;
use crate::reasoner::deduction::Deduction;
use crate::reasoner::facts::{Facts, Pieces};
use crate::reasoner::reason::{Flaw, Reason};
use crate::rules::Shapes;
use crate::rules::Side;

pub fn closed_pieces(facts: &Facts, found: &mut Found) -> Result<(), Flaw> {
    let (grid, pieces, walk) = (&facts.grid, Pieces::of(facts), Walk::from_inlet(facts));
    for cell in facts.cells().filter(|&cell| !walk.reaches(cell) && !facts.is_dry(cell)) {
        if facts.is_wet(cell) {
            return Err(Flaw::CutOff(cell));
        }
        found.push(
            Deduction::narrowing(Reason::CutOff(cell), [cell], Shapes::DRY).resting_on([cell]),
        );
    }
    let (mut exits, mut sizes) = (vec![0; facts.area()], vec![0; facts.area()]);
    for cell in facts.cells() {
        exits[pieces.name(cell)] += facts.undecided(cell).count_ones();
        sizes[pieces.name(cell)] += 1;
    }
    let used_up = |cell, side: Side| {
        let still_open =
            (facts.shapes(cell) & Shapes::joining(side)).possible_joins() & !side.bit();
        (facts.undecided(cell) & !still_open).count_ones()
    };
    let least_wet = facts.cells().filter(|&cell| facts.is_wet(cell)).count().max(grid.par + 2);
    for (cell, side, next) in facts.undecided_edges() {
        let mut names = vec![pieces.name(cell), pieces.name(next)];
        names.dedup();
        if names.iter().map(|&name| exits[name]).sum::<u32>()
            > used_up(cell, side) + used_up(next, side.opposite())
        {
            continue;
        }
        let has_inlet = names.contains(&pieces.name(grid.inlet));
        if !has_inlet || names.iter().map(|&name| sizes[name]).sum::<usize>() < least_wet {
            let wall = Deduction::deciding(
                Reason::WouldCloseOff { cells: [cell, next], has_inlet },
                [(cell, side, false)],
            );
            found.push(wall.resting_on(pieces.around(&[cell, next])));
        }
    }
    Ok(())
}

pub fn only_doors(facts: &Facts, found: &mut Found) -> Result<(), Flaw> {
    let (walk, spare) = (Walk::from_inlet(facts), spare_dry(facts)?);
    for &first in &walk.order[1..] {
        let door = walk.parent[first];
        let behind = walk.subtree(first);
        if walk.earliest_reached[first] < walk.place[door] || facts.undecided(door) == 0 {
            continue;
        }
        let holdable = behind.iter().filter(|&&cell| !facts.is_dry(cell)).count();
        if door == facts.grid.inlet
            || (holdable <= spare && !behind.iter().any(|&cell| facts.is_wet(cell)))
        {
            continue;
        }
        let is_behind = |next: usize| {
            (walk.place[first]..walk.place[first] + behind.len()).contains(&walk.place[next])
        };
        let sides = |wanted| {
            facts
                .ways(door)
                .filter(|&(_, next)| is_behind(next) == wanted)
                .map(|(side, _)| side.bit())
                .sum()
        };
        let through = Shapes::joining_any(sides(true)) & Shapes::joining_any(sides(false));
        let reason = Reason::OnlyDoor {
            door,
            cells_behind: behind.len(),
            has_outlet: behind.contains(&facts.grid.outlet),
        };
        found.extend(
            Deduction::narrowing(reason, [door], through)
                .if_news(facts)
                .map(|door| door.resting_on(behind.to_vec())),
        );
    }
    Ok(())
}

/// A depth-first walk from the inlet over every edge that could be a join.
struct Walk {
    order: Vec<usize>,
    /// For each cell: its place in `order`, the cell that it was reached from, how many cells were
    /// reached from it, and the earliest place that those have a way to.
    place: Vec<usize>,
    parent: Vec<usize>,
    size: Vec<usize>,
    earliest_reached: Vec<usize>,
}

impl Walk {
    fn from_inlet(facts: &Facts) -> Walk {
        let (area, inlet) = (facts.area(), facts.grid.inlet);
        let (mut order, mut place, mut parent) =
            (Vec::new(), vec![usize::MAX; area], vec![inlet; area]);
        let mut stack = vec![(inlet, inlet)];
        while let Some((cell, from)) = stack.pop() {
            if place[cell] == usize::MAX {
                (place[cell], parent[cell]) = (order.len(), from);
                order.push(cell);
                stack.extend(
                    facts
                        .ways(cell)
                        .filter(|&(_, next)| place[next] == usize::MAX)
                        .map(|(_, next)| (next, cell)),
                );
            }
        }
        let (mut size, mut earliest_reached) = (vec![1; area], place.clone());
        for &cell in order[1..].iter().rev() {
            let own = facts
                .ways(cell)
                .map(|(_, next)| place[next])
                .fold(earliest_reached[cell], usize::min);
            earliest_reached[cell] = own;
            earliest_reached[parent[cell]] = earliest_reached[parent[cell]].min(own);
            size[parent[cell]] += size[cell];
        }
        Walk { order, place, parent, size, earliest_reached }
    }

    fn reaches(&self, cell: usize) -> bool {
        self.place[cell] != usize::MAX
    }

    fn subtree(&self, cell: usize) -> &[usize] {
        &self.order[self.place[cell]..][..self.size[cell]]
    }
}
