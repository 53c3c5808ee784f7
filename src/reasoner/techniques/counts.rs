//! The techniques that count over the whole board: dry cells, stock, loose ends and colours.

use super::Found;
use crate::reasoner::deduction::Deduction;
use crate::reasoner::facts::{Facts, Pieces};
use crate::reasoner::reason::{Flaw, Reason};
use crate::rules::PipeKind;
use crate::rules::Shapes;

/// How many more cells may stay dry.
pub fn spare_dry(facts: &Facts) -> Result<usize, Flaw> {
    facts
        .grid
        .most_dry
        .checked_sub(facts.cells_that_must_be(Shapes::DRY).count())
        .ok_or(Flaw::TooManyDry)
}

pub fn dry_cells(facts: &Facts, found: &mut Found) -> Result<(), Flaw> {
    if spare_dry(facts)? == 0 {
        let others = facts.cells_that_may_be(!Shapes::DRY);
        let wet =
            Deduction::narrowing(Reason::RestIsWet(facts.grid.most_dry), others, !Shapes::DRY);
        found.extend(wet.resting_on(facts.cells_that_must_be(Shapes::DRY)).if_news(facts));
    }
    Ok(())
}

pub fn stock(facts: &Facts, found: &mut Found) -> Result<(), Flaw> {
    let (grid, is_free) = (&facts.grid, |&cell: &usize| facts.grid.is_free(cell));
    for kind in PipeKind::ALL {
        let shapes = Shapes::of_kind(kind);
        let placed = facts.cells_that_must_be(shapes).filter(is_free);
        let possible = facts.cells_that_may_be(shapes).filter(is_free);
        let left = grid.stock[kind]
            .map(|most| most.checked_sub(placed.clone().count()).ok_or(Flaw::Stock(kind)));
        if left.transpose()? == Some(0) {
            let others = possible.clone().filter(|&cell| !facts.shapes(cell).must_be(shapes));
            let none = Deduction::narrowing(Reason::StockUsed(kind), others, !shapes);
            found.extend(none.resting_on(placed).if_news(facts));
        }
        let mut others =
            PipeKind::ALL.into_iter().filter(|&other| other != kind).map(|other| grid.stock[other]);
        let Some(others) = others.try_fold(0, |sum: usize, most| Some(sum.saturating_add(most?)))
        else {
            continue;
        };
        let fixed = facts.cells_that_may_be(Shapes::ANY_PIPE).filter(|cell| !is_free(cell)).count();
        let needed = grid.par.saturating_sub(fixed.saturating_add(others));
        if possible.clone().count().checked_sub(needed).ok_or(Flaw::Stock(kind))? == 0 {
            let all = Deduction::narrowing(Reason::StockNeeded(kind), possible.clone(), shapes);
            found.extend(all.resting_on(possible).if_news(facts));
        }
    }
    Ok(())
}

/// Once as many cells must differ from the start as may, the others don't.
pub fn changes(facts: &Facts, found: &mut Found) -> Result<(), Flaw> {
    let grid = &facts.grid;
    let Some(most) = grid.limits.changes() else { return Ok(()) };
    let unchanged = |cell| Shapes::holding(grid.start.get(grid.pos(cell)).pipe());
    let (others, changed): (Vec<_>, Vec<_>) = facts
        .cells()
        .filter(|&cell| grid.is_free(cell))
        .partition(|&cell| facts.shapes(cell).may_be(unchanged(cell)));
    if most.checked_sub(changed.len()).ok_or(Flaw::TooManyChanges)? == 0 {
        let narrowed = others.into_iter().map(|cell| (cell, unchanged(cell))).collect();
        let spent = Deduction {
            reason: Reason::ChangesSpent,
            rests_on: changed,
            narrowed,
            decided: Vec::new(),
        };
        found.extend(spent.if_news(facts));
    }
    Ok(())
}

fn most_crosses(facts: &Facts) -> usize {
    let free =
        facts.cells_that_may_be(Shapes::CROSS).filter(|&cell| facts.grid.is_free(cell)).count();
    let fixed = facts.cells_that_may_be(Shapes::CROSS).count() - free;
    fixed + facts.grid.stock[PipeKind::Cross].map_or(free, |most| most.min(free))
}

pub fn no_crosses(facts: &Facts, found: &mut Found) -> Result<(), Flaw> {
    if most_crosses(facts) == 0 {
        found.extend(
            Deduction::narrowing(Reason::NoCross, facts.cells(), !Shapes::LOOSE).if_news(facts),
        );
    }
    Ok(())
}

/// Loose ends = 2 × wet crosses − 2 × loops.
pub fn loose_ends(facts: &Facts, found: &mut Found) -> Result<(), Flaw> {
    let (crosses, pieces) = (most_crosses(facts), Pieces::of(facts));
    let leaking = facts.cells_that_must_be(Shapes::LOOSE);
    let loose_ends = leaking.clone().map(|cell| facts.shapes(cell).fewest_loose_ends()).sum();
    let left =
        (2 * crosses).checked_sub(loose_ends + 2 * pieces.loops).ok_or(Flaw::TooFewCrosses)?;
    if left >= 2 {
        return Ok(());
    }
    let most = |cell| Shapes::with_loose_ends_up_to(facts.shapes(cell).fewest_loose_ends() + left);
    let spent = Deduction {
        reason: Reason::BudgetSpent { crosses, loose_ends, loops: pieces.loops },
        rests_on: leaking.clone().collect(),
        narrowed: facts.cells().map(|cell| (cell, most(cell))).collect(),
        decided: Vec::new(),
    };
    found.extend(spent.if_news(facts));
    let places = facts.cells_that_may_be(Shapes::CROSS);
    if places.clone().count() == crosses {
        let needed =
            Deduction::narrowing(Reason::CrossesNeeded(crosses), places.clone(), Shapes::CROSS);
        found.extend(needed.resting_on(leaking.chain(places)).if_news(facts));
    }
    for (cell, side, next) in facts.undecided_edges() {
        if pieces.name(cell) == pieces.name(next) {
            let wall = Deduction::deciding(Reason::NoLoop(cell, next), [(cell, side, false)]);
            found.push(wall.resting_on(pieces.around(&[cell])));
        }
    }
    Ok(())
}

/// Dry cells, dead ends and crosses: the ways that a cell can differ from a plain pipe's two joins.
#[derive(Clone, Copy, Default)]
struct Oddities {
    dry: isize,
    tips: isize,
    crosses: isize,
}

impl Oddities {
    fn possible_in(shapes: Shapes) -> Oddities {
        let may_have = |joins| isize::from(shapes.may_be(Shapes::with_joins(joins)));
        Oddities { dry: may_have(0), tips: may_have(1), crosses: may_have(3).max(may_have(4)) }
    }

    fn plus(self, other: Oddities, times: isize) -> Oddities {
        Oddities {
            dry: self.dry + times * other.dry,
            tips: self.tips + times * other.tips,
            crosses: self.crosses + times * other.crosses,
        }
    }

    /// The most joins that this allowance can put the colour `own` ahead by.
    fn lead(self, own: Oddities, other: Oddities) -> isize {
        2 * self.crosses.min(own.crosses) + 2 * self.dry.min(other.dry) + self.tips.min(other.tips)
    }
}

/// Each join has one end on each colour, so the two colours have the same number of ends.
pub fn checkerboard(facts: &Facts, found: &mut Found) -> Result<(), Flaw> {
    let join_counts =
        |cell| (0..=4).filter(move |&joins| facts.shapes(cell).may_be(Shapes::with_joins(joins)));
    let sign = |cell| 1 - 2 * facts.grid.parity(cell) as isize;
    let crosses = most_crosses(facts) as isize;
    let tips = 2 * (crosses - Pieces::of(facts).loops as isize);
    let mut allowed = Oddities { dry: facts.grid.most_dry as isize, tips, crosses };
    // How far colour 0 is ahead if every undecided cell is a plain pipe.
    let (mut ahead, mut undecided, mut room) = (0, Vec::new(), [Oddities::default(); 2]);
    for cell in facts.cells() {
        let possible = Oddities::possible_in(facts.shapes(cell));
        if let (Some(joins), None) = (join_counts(cell).next(), join_counts(cell).nth(1)) {
            ahead += sign(cell) * joins as isize;
            if facts.shapes(cell).may_be(Shapes::ANY_PIPE | Shapes::DRY) {
                allowed = allowed.plus(possible, -1);
            }
        } else {
            ahead += sign(cell) * 2;
            room[facts.grid.parity(cell)] = room[facts.grid.parity(cell)].plus(possible, 1);
            undecided.push(cell);
        }
    }
    let can_balance = |ahead: isize, allowed: Oddities, [zero, one]: [Oddities; 2]| {
        (-allowed.lead(zero, one)..=allowed.lead(one, zero)).contains(&ahead)
    };
    if !can_balance(ahead, allowed, room) {
        return Err(Flaw::Colours);
    }
    for (parity, joins) in (0..2).flat_map(|parity| (0..=4).map(move |joins| (parity, joins))) {
        let shapes = Shapes::with_joins(joins);
        let is_candidate =
            |&cell: &usize| facts.grid.parity(cell) == parity && facts.shapes(cell).may_be(shapes);
        let is_ruled_out = |&cell: &usize| {
            let mut room = room;
            room[parity] = room[parity].plus(Oddities::possible_in(facts.shapes(cell)), -1);
            !can_balance(
                ahead + sign(cell) * (joins as isize - 2),
                allowed.plus(Oddities::possible_in(shapes), -1),
                room,
            )
        };
        let candidates: Vec<usize> = undecided.iter().copied().filter(is_candidate).collect();
        let ruled_out: Vec<usize> = candidates.iter().copied().filter(is_ruled_out).collect();
        let size = if ruled_out.len() == candidates.len() { ruled_out.len().max(1) } else { 1 };
        for cells in ruled_out.chunks(size) {
            let reason =
                Reason::Colours { parity, joins, only: (size == 1).then_some(cells[0]), ahead };
            found.push(
                Deduction::narrowing(reason, cells.to_vec(), !shapes).resting_on(cells.to_vec()),
            );
        }
    }
    Ok(())
}
