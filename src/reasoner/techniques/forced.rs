//! What one cell, or a pair, settles by itself: forced openings and dead ends.

use super::Found;
use crate::reasoner::deduction::{Deduction, implied_edges};
use crate::reasoner::facts::Facts;
use crate::reasoner::reason::{Flaw, Reason};
use crate::rules::Shapes;
use crate::rules::{Pipe, Side};

pub fn openings(facts: &Facts, found: &mut Found) -> Result<(), Flaw> {
    for cell in facts.cells() {
        if facts.shapes(cell).is_empty() {
            return Err(Flaw::NoPipeFits(cell));
        }
        let (joins, walls) = facts.implied_edges(cell);
        if joins | walls != 0 {
            let reason = why(facts, cell, joins, walls);
            found.push(Deduction::deciding(reason, implied_edges(facts, cell)).resting_on([cell]));
        }
    }
    let opens = |cell, side| facts.shapes(cell).must_be(Shapes::open_to(side) | Shapes::DRY);
    // A cell off the outlet's colour fills before the last tick, so it wets what it opens to.
    let pours = |cell| facts.is_wet(cell) && facts.grid.parity(cell) == 1;
    let is_placed = |cell| !facts.grid.is_free(cell) || facts.is_wet(cell);
    for (cell, side, next) in facts.undecided_edges() {
        let has_water = pours(cell) && is_placed(next) || pours(next) && is_placed(cell);
        if has_water && opens(cell, side) && opens(next, side.opposite()) {
            let join = Deduction::deciding(Reason::PipesFace(cell, next), [(cell, side, true)]);
            found.push(join.resting_on([cell, next]));
        }
    }
    Ok(())
}

/// The plainest way to say why the shapes of `cell` imply these masks of joins and walls.
fn why(facts: &Facts, cell: usize, joins: u8, walls: u8) -> Reason {
    let (shapes, known) = (facts.shapes(cell), facts.joins(cell));
    let ways = (known | facts.undecided(cell)).count_ones();
    let is_sealed = !shapes.may_be(Shapes::LOOSE);
    let is_one_pipe = Pipe::ALL.iter().any(|pipe| shapes.must_be(Shapes::opening(pipe.openings())));
    match Side::in_mask(joins).next() {
        _ if cell == facts.grid.inlet || cell == facts.grid.outlet => Reason::EndOpens(cell),
        _ if facts.is_dry(cell) => Reason::StaysDry(cell),
        Some(side) if ways == 1 => Reason::DeadEnd(cell, side),
        Some(_) if is_sealed && !facts.grid.is_free(cell) => Reason::PipeJoins(cell),
        Some(_) if is_sealed && is_one_pipe && ways == 4 && walls == 0 => Reason::MustBeCross(cell),
        Some(side) if is_sealed && ways == 2 && known != 0 => Reason::OneWayOn(cell, side),
        Some(_) if is_sealed && ways == 2 => Reason::TwoWays(cell),
        None if known.count_ones() == 2 && !shapes.may_be(Shapes::CROSS) => {
            Reason::HasItsJoins { cell, has_room_for_four: ways == 4 }
        }
        _ => Reason::AllThatFit(cell, joins, walls),
    }
}
