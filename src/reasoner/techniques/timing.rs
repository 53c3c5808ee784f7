//! What follows from when each cell can fill.

use super::Found;
use crate::reasoner::facts::{Fact, Facts, Windows};
use crate::reasoner::reason::{Flaw, Reason};
use crate::rules::{Shapes, Side};

fn windows(facts: &Facts) -> Result<&Windows, Flaw> {
    let windows = facts.windows();
    match windows.shut {
        None => Ok(windows),
        Some(cell) if facts.shapes(cell).must_be(Shapes::LOOSE) && windows.least(cell) > 1 => {
            Err(Flaw::LeaksEarly(cell))
        }
        Some(cell) if cell == facts.grid.outlet && windows.least(cell) > 0 => {
            Err(Flaw::EndsTooSoon(windows.origin(cell)))
        }
        Some(cell) => Err(Flaw::NeverFilled(cell)),
    }
}

/// Only a pipe that fills on the last tick or the one before may leak.
pub fn leaks(facts: &Facts, found: &mut Found) -> Result<(), Flaw> {
    let windows = windows(facts)?;
    for cell in facts.cells_that_may_be(Shapes::LOOSE) {
        if windows.least(cell) > 1 && !windows.is_shut(cell) {
            found.add(
                Reason::TooEarly { from: windows.origin(cell) },
                [Fact::Is(cell, !Shapes::LOOSE)],
            );
        }
    }
    Ok(())
}

/// The cells with two ways that follow one another from `side` of `door`, each with its way on.
pub fn corridor(facts: &Facts, door: usize, side: Side) -> impl Iterator<Item = (usize, Side)> {
    let next = move |&(cell, side): &(usize, Side)| {
        let next = facts.grid.step(cell, side);
        let onward = facts.open_sides(next) & !side.opposite().bit();
        let is_passage = next != door && onward.count_ones() == 1 && facts.is_wet(next);
        Side::in_mask(onward).next().filter(|_| is_passage).map(|side| (next, side))
    };
    std::iter::successors(next(&(door, side)), next)
}

/// A wet cell of a corridor that did not join onward would be a dead end, fed from the door.
pub fn corridors(facts: &Facts, found: &mut Found) -> Result<(), Flaw> {
    let windows = windows(facts)?;
    for door in facts.cells().filter(|&door| !windows.is_shut(door)) {
        let (least, most) = (windows.least(door), windows.most(door));
        for (side, _) in facts.ways(door).filter(|_| least > 2 || windows.has_most(door)) {
            for ((cell, onward), ticks) in corridor(facts, door, side).zip(1..) {
                let is_early = least - ticks > 1;
                if (is_early || most < ticks) && facts.undecided(cell) & onward.bit() != 0 {
                    found.add(
                        Reason::MistimedEnd { door, side, is_early },
                        [Fact::Edge(cell, onward, true)],
                    );
                }
            }
        }
    }
    Ok(())
}

/// Every wet cell is fed by a neighbour that filled a tick sooner.
pub fn feeders(facts: &Facts, found: &mut Found) -> Result<(), Flaw> {
    let windows = windows(facts)?;
    for cell in facts.cells() {
        if windows.is_shut(cell) {
            found.add(Reason::NeverFilled(cell), [Fact::Is(cell, Shapes::DRY)]);
        } else if let Some((side, feeder)) = windows.only_feeder(facts, cell) {
            found.add(Reason::OnlyFeeder { cell, feeder }, [Fact::Edge(cell, side, true)]);
        }
    }
    Ok(())
}

/// Joined cells are one tick apart.
pub fn arms(facts: &Facts, found: &mut Found) -> Result<(), Flaw> {
    let windows = windows(facts)?;
    for (cell, side, next) in facts.undecided_edges() {
        for [early, late] in [[cell, next], [next, cell]] {
            let can_fill = !windows.is_shut(early) && !windows.is_shut(late);
            if can_fill && windows.least(early) > windows.most(late) + 1 {
                found.add(Reason::OutOfStep([early, late]), [Fact::Edge(cell, side, false)]);
            }
        }
    }
    Ok(())
}
