//! What one cell, or a pair, settles by itself: forced openings and dead ends.

use super::Found;
use crate::reasoner::facts::{Fact, Facts};
use crate::reasoner::reason::{Flaw, Force, Reason};
use crate::rules::{Shapes, Side};

pub fn openings(facts: &Facts, found: &mut Found) -> Result<(), Flaw> {
    if let Some((head, side)) = only_stream(facts) {
        found.add(Reason::Forced(head, Force::OnlyStream(side)), [Fact::Edge(head, side, true)]);
    }
    for cell in facts.cells() {
        let (joins, walls) = facts.implied_edges(cell);
        if joins | walls != 0 {
            let edge = |side: Side| Fact::Edge(cell, side, joins & side.bit() != 0);
            let reason = Reason::Forced(cell, force(facts, cell, joins, walls));
            found.add(reason, Side::in_mask(joins | walls).map(edge));
        }
    }
    let opens = |cell, side| facts.shapes(cell).must_be(Shapes::open_to(side) | Shapes::DRY);
    // A cell off the outlet's colour fills before the last tick, so it wets what it opens to.
    let pours = |cell| facts.is_wet(cell) && facts.grid.parity(cell) == 1;
    let is_placed = |cell| !facts.grid.is_free(cell) || facts.is_wet(cell);
    for (cell, side, next) in facts.undecided_edges() {
        if opens(cell, side)
            && opens(next, side.opposite())
            && (pours(cell) && is_placed(next) || pours(next) && is_placed(cell))
        {
            found.add(Reason::PipesFace(cell, next), [Fact::Edge(cell, side, true)]);
        }
    }
    Ok(())
}

/// Where the line from the inlet stops, if it has had no turning off it and has one way on.
fn only_stream(facts: &Facts) -> Option<(usize, Side)> {
    let (mut cell, mut back) = (facts.grid.inlet, 0);
    loop {
        let onward = facts.open_sides(cell) & !back;
        let side = Side::in_mask(onward).next().filter(|_| onward.count_ones() == 1)?;
        if facts.joins(cell) & onward == 0 {
            return (back != 0).then_some((cell, side));
        }
        (cell, back) = (facts.grid.step(cell, side), side.opposite().bit());
    }
}

/// The plainest way to say why the shapes of `cell` imply these masks of joins and walls.
fn force(facts: &Facts, cell: usize, joins: u8, walls: u8) -> Force {
    let (shapes, known) = (facts.shapes(cell), facts.joins(cell).count_ones());
    let (ways, is_sealed) = (facts.open_sides(cell).count_ones(), facts.is_sealed(cell));
    match Side::in_mask(joins).next() {
        _ if facts.is_end(cell) => Force::EndOpens,
        Some(side) if ways == 1 => Force::DeadEnd(side),
        Some(_) if is_sealed && !facts.grid.is_free(cell) => Force::PipeJoins,
        Some(_) if is_sealed && known == 3 => Force::ThreeJoins,
        Some(_) if is_sealed && shapes.must_be(Shapes::CROSS) => Force::MustBeCross,
        Some(side) if is_sealed && ways == 2 && known == 1 => Force::OneWayOn(side),
        Some(_) if is_sealed && ways == 2 => Force::TwoWays,
        None if known == 2 && !shapes.may_be(Shapes::CROSS) => {
            Force::HasItsJoins { has_room_for_four: ways == 4 || !is_sealed }
        }
        _ => Force::AllThatFit(joins, walls),
    }
}
