//! The techniques that count over the whole board: dry cells, stock and loose ends.

use super::Found;
use crate::reasoner::facts::{Fact, Facts, Pieces};
use crate::reasoner::reason::{Budget, Flaw, Reason};
use crate::rules::{PipeKind, Shapes};

fn all_are(cells: impl Iterator<Item = usize>, shapes: Shapes) -> impl Iterator<Item = Fact> {
    cells.map(move |cell| Fact::Is(cell, shapes))
}

/// How many more cells may stay dry.
pub fn spare_dry(facts: &Facts) -> Result<usize, Flaw> {
    let (dry, most) = (facts.cells_that_must_be(Shapes::DRY).count(), facts.grid.most_dry);
    most.checked_sub(dry).ok_or(Flaw::TooManyDry(most))
}

pub fn dry_cells(facts: &Facts, found: &mut Found) -> Result<(), Flaw> {
    if spare_dry(facts)? == 0 {
        let others = facts.cells_that_may_be(!Shapes::DRY);
        found.add(Reason::RestIsWet(facts.grid.most_dry), all_are(others, !Shapes::DRY));
    }
    Ok(())
}

pub fn stock(facts: &Facts, found: &mut Found) -> Result<(), Flaw> {
    let (grid, is_free) = (&facts.grid, |&cell: &usize| facts.grid.is_free(cell));
    for kind in PipeKind::ALL {
        let shapes = Shapes::of_kind(kind);
        let possible = facts.cells_that_may_be(shapes).filter(is_free);
        if let Some(most) = grid.stock[kind] {
            let placed = facts.cells_that_must_be(shapes).filter(is_free).count();
            if most.checked_sub(placed).ok_or(Flaw::StockExceeded(kind))? == 0 {
                let others = possible.clone().filter(|&cell| !facts.shapes(cell).must_be(shapes));
                found.add(Reason::StockUsed(kind), all_are(others, !shapes));
            }
        }
        let mut others = PipeKind::ALL.into_iter().filter(|&other| other != kind);
        let sum = |sum: usize, other| Some(sum.saturating_add(grid.stock[other]?));
        let Some(others) = others.try_fold(0, sum) else { continue };
        let fixed = facts.cells_that_may_be(Shapes::ANY_PIPE).filter(|cell| !is_free(cell)).count();
        let needed = grid.par.saturating_sub(fixed.saturating_add(others));
        if possible.clone().count().checked_sub(needed).ok_or(Flaw::StockTooSmall(kind))? == 0 {
            found.add(Reason::StockNeeded(kind), all_are(possible, shapes));
        }
    }
    changes(facts, found)
}

/// Once as many cells must differ from the start as may, the others don't.
fn changes(facts: &Facts, found: &mut Found) -> Result<(), Flaw> {
    let grid = &facts.grid;
    let Some(most) = grid.limits.changes() else { return Ok(()) };
    let (others, changed): (Vec<_>, Vec<_>) = facts
        .cells()
        .filter(|&cell| grid.is_free(cell))
        .partition(|&cell| facts.shapes(cell).may_be(grid.unchanged(cell)));
    if most.checked_sub(changed.len()).ok_or(Flaw::TooManyChanges)? == 0 {
        let kept = others.into_iter().map(|cell| Fact::Is(cell, grid.unchanged(cell)));
        found.add(Reason::ChangesSpent, kept);
    }
    Ok(())
}

pub fn most_crosses(facts: &Facts) -> usize {
    let places = facts.cells_that_may_be(Shapes::CROSS);
    let free = places.clone().filter(|&cell| facts.grid.is_free(cell)).count();
    places.count() - free + facts.grid.stock[PipeKind::Cross].map_or(free, |most| most.min(free))
}

pub fn no_crosses(facts: &Facts, found: &mut Found) -> Result<(), Flaw> {
    if most_crosses(facts) == 0 {
        let is_in_stock = facts.grid.stock[PipeKind::Cross] != Some(0);
        found.add(Reason::NoCross { is_in_stock }, all_are(facts.cells(), !Shapes::LOOSE));
    }
    Ok(())
}

/// Loose ends = 2 × wet crosses − 2 × loops.
pub fn loose_ends(facts: &Facts, found: &mut Found) -> Result<(), Flaw> {
    let (crosses, pieces) = (most_crosses(facts), Pieces::of(facts));
    let fewest = |cell| facts.shapes(cell).fewest_loose_ends();
    let loose_ends = facts.cells_that_must_be(Shapes::LOOSE).map(fewest).sum();
    let budget = Budget { crosses, loose_ends, loops: pieces.loops };
    let spent = loose_ends + 2 * pieces.loops;
    let left = (2 * crosses).checked_sub(spent).ok_or(Flaw::TooFewCrosses(budget))?;
    if left >= 2 {
        return Ok(());
    }
    if crosses > 0 {
        let most = |cell| Fact::Is(cell, Shapes::with_loose_ends_up_to(fewest(cell) + left));
        found.add(Reason::BudgetSpent(budget), facts.cells().map(most));
    }
    let places = facts.cells_that_may_be(Shapes::CROSS);
    if places.clone().count() == crosses {
        found.add(Reason::CrossesNeeded(budget), all_are(places, Shapes::CROSS));
    }
    for (cell, side, next) in facts.undecided_edges() {
        if pieces.name(cell) == pieces.name(next) {
            found.add(Reason::NoLoop(cell, next, budget), [Fact::Edge(cell, side, false)]);
        }
    }
    Ok(())
}
