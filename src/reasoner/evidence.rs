//! What to show on the board, so that a reason can be checked there.

use super::facts::{Bound, Count, Fact, Facts, Pieces, Walk};
use super::reason::{Choice, Flaw, Need, Reason};
use super::techniques::corridor;
use super::trail::Part;
use crate::rules::{Pos, Shapes};

/// If this cell is wet, it fills from `least` to `most` ticks before the outlet.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ticks {
    pub at: Pos,
    pub least: usize,
    pub most: Option<usize>,
}

pub struct Evidence {
    /// The cell that the sentence is about.
    pub subject: usize,
    pub cells: Vec<usize>,
    /// The times that the sentence may state.
    pub counts: Vec<Count>,
    /// A way that the water does not take, counted on from one of those times.
    onward: Vec<usize>,
}

impl Evidence {
    pub fn of_move(parts: &[Part], facts: &Facts) -> Evidence {
        let told: Vec<usize> = parts[0].facts.iter().map(|fact| fact.cell()).collect();
        let line = parts.iter().filter_map(|part| part.reason.forced_cell());
        let mut subject = line.clone().next().filter(|cell| told.contains(cell)).unwrap_or(told[0]);
        let (least, count) =
            (|cell| facts.windows().least(cell), |bound, cell| facts.windows().count(bound, cell));
        let mut onward = Vec::new();
        let counts = match parts[0].reason {
            Reason::TooEarly { .. } => {
                let latest =
                    told.iter().copied().min_by_key(|&cell| least(cell)).unwrap_or(subject);
                subject = if parts.len() == 1 { latest } else { subject };
                told.iter()
                    .map(|&cell| count(Bound::Least, cell).simplified(least(latest) - 2))
                    .collect()
            }
            Reason::MistimedEnd { door, side, is_early } => {
                let cells: Vec<usize> = corridor(facts, door, side).map(|(cell, _)| cell).collect();
                let length =
                    cells.iter().rposition(|cell| told.contains(cell)).map_or(0, |last| last + 1);
                let bound = if is_early { Bound::Least } else { Bound::Most };
                let count = count(bound, door).simplified(least(door) - length as i32 - 2);
                onward = [door].into_iter().chain(cells).take(length + 1).collect();
                vec![count]
            }
            Reason::NeverFilled(cell) => counts_round(cell, None, facts),
            Reason::OnlyFeeder { cell, feeder } => counts_round(cell, Some(feeder), facts),
            Reason::OutOfStep([early, late]) => {
                let late = count(Bound::Most, late);
                vec![count(Bound::Least, early).simplified(least(early) - late.ticks() - 2), late]
            }
            _ => Vec::new(),
        };
        // A line that follows from an idea is drawn, and is no part of the evidence for it.
        let line = line.filter(|_| matches!(parts[0].reason, Reason::Forced(..)));
        let cells: Vec<usize> =
            cells_of(parts[0].reason, &told, facts).into_iter().chain(line).collect();
        if matches!(parts, [Part { reason: Reason::StockUsed(_) | Reason::ChangesSpent, .. }]) {
            subject = cells.first().copied().unwrap_or(subject);
        }
        Evidence { subject, cells, counts, onward }
    }

    pub fn of_flaw(flaw: Flaw, facts: &Facts) -> Evidence {
        let known = |shapes| facts.cells_that_must_be(shapes).collect();
        let cells = match flaw {
            Flaw::CutOff(_) => {
                let walk = Walk::from_inlet(facts);
                facts.cells().filter(|&cell| !walk.reaches(cell) && !facts.is_dry(cell)).collect()
            }
            Flaw::TooManyDry(_) => known(Shapes::DRY),
            Flaw::TooManyChanges => changed(facts),
            Flaw::StockExceeded(kind) => own(known(Shapes::of_kind(kind)), facts),
            Flaw::StockTooSmall(kind) => {
                own(facts.cells_that_may_be(Shapes::of_kind(kind)).collect(), facts)
            }
            Flaw::TooFewCrosses(_) => known(Shapes::LOOSE),
            _ => Vec::from_iter(flaw.cell()),
        };
        let at_least = |cell, needed| {
            let count = facts.windows().count(Bound::Least, cell);
            let spare = count.ticks() - needed;
            vec![count.simplified(spare)]
        };
        let counts = match flaw {
            Flaw::LeaksEarly(cell) => at_least(cell, 2),
            Flaw::EndsTooSoon(_) => at_least(facts.grid.outlet, 1),
            Flaw::NeverFilled(cell) => counts_round(cell, None, facts),
            _ => Vec::new(),
        };
        let subject = flaw.cell().or(cells.first().copied()).unwrap_or(facts.grid.inlet);
        Evidence { subject, cells, counts, onward: Vec::new() }
    }

    pub fn count(&self, bound: Bound, cell: usize) -> Option<&Count> {
        self.counts.iter().find(|count| count.bound == bound && count.cell() == cell)
    }

    /// Whether one of its counts starts from what a cell's colour says of its tick.
    pub fn needs_colours(&self, facts: &Facts) -> bool {
        self.counts.iter().any(|count| {
            let (cell, ticks) = count.origin();
            cell != facts.grid.outlet && ticks == i32::from(count.bound == Bound::Least)
        })
    }

    pub fn ticks(&self, facts: &Facts) -> Vec<Ticks> {
        let mut cells: Vec<usize> = self.counts.iter().map(Count::cell).collect();
        cells.sort();
        cells.dedup();
        let ticks = |cell| {
            let end = |bound| {
                self.count(bound, cell).map(|count| usize::try_from(count.ticks())).transpose().ok()
            };
            let (least, most) = (end(Bound::Least)?.unwrap_or(0), end(Bound::Most)?);
            most.is_none_or(|most| least <= most).then(|| Ticks {
                at: facts.grid.pos(cell),
                least,
                most,
            })
        };
        cells.into_iter().filter_map(ticks).collect()
    }

    /// The ways along which it counts.
    pub fn routes(&self, facts: &Facts) -> Vec<Vec<Pos>> {
        let ways = self.counts.iter().map(|count| Vec::from_iter(count.way.iter().map(|it| it.0)));
        let long = ways.chain([self.onward.clone()]).filter(|way| way.len() > 1);
        long.map(|way| way.into_iter().map(|cell| facts.grid.pos(cell)).collect()).collect()
    }
}

/// The times of `cell`, and of the cells that are out of time to feed it.
fn counts_round(cell: usize, feeder: Option<usize>, facts: &Facts) -> Vec<Count> {
    let windows = facts.windows();
    let mismatched = |to: usize, spared: Option<usize>| {
        let rivals = facts.ways(to).map(|(_, next)| next).filter(move |&next| Some(next) != spared);
        rivals.filter_map(move |rival| Some((rival, windows.mismatch(rival, to)?)))
    };
    let mut counts = Vec::new();
    if feeder.is_none() && !windows.is_unfed(cell) {
        counts.extend((windows.most(cell) >= 0).then(|| windows.count(Bound::Least, cell)));
        counts.push(windows.count(Bound::Most, cell));
    } else {
        for (rival, [own, theirs]) in mismatched(cell, feeder) {
            counts.extend([windows.count(own, cell), windows.count(theirs, rival)]);
        }
        let fed = facts
            .ways(cell)
            .map(|(_, next)| next)
            .filter(|&next| next != facts.grid.outlet && windows.is_downstream(next, cell));
        let others = fed.flat_map(|next| mismatched(next, Some(cell)));
        counts.extend(others.map(|(other, [_, theirs])| windows.count(theirs, other)));
    }
    counts.extend(barred_ways(cell, feeder, facts).into_iter().flatten());
    counts
}

/// The cells that `reason` rests on, when it tells something of the cells `told`.
fn cells_of(reason: Reason, told: &[usize], facts: &Facts) -> Vec<usize> {
    let known = |shapes| facts.cells_that_must_be(shapes).collect();
    let behind = |door, region| [&[door], Walk::from_inlet(facts).region(region)].concat();
    match reason {
        Reason::PipesFace(one, other) | Reason::OutOfStep([one, other]) => vec![one, other],
        Reason::OnlyFeeder { cell, feeder } => vec![cell, feeder],
        Reason::RestIsWet(_) => known(Shapes::DRY),
        Reason::NoCross { .. } => Vec::new(),
        Reason::StockUsed(kind) => own(known(Shapes::of_kind(kind)), facts),
        Reason::ChangesSpent => changed(facts),
        Reason::BudgetSpent(_) => known(Shapes::LOOSE),
        Reason::CrossesNeeded(_) => facts
            .cells_that_must_be(Shapes::LOOSE)
            .chain(facts.cells_that_may_be(Shapes::CROSS))
            .collect(),
        Reason::NoLoop(cell, ..) => Pieces::of(facts).around(&[cell]),
        Reason::WouldCloseOff { cells, .. } => Pieces::of(facts).around(&cells),
        Reason::OnlyDoor { door, need: Need::Outlet, .. } => vec![door],
        Reason::OnlyDoor { door, region, .. } | Reason::Pocket { door, region } => {
            behind(door, region)
        }
        Reason::Suppose(Fact::Edge(cell, side, _))
        | Reason::Choice(Choice::Edge(Fact::Edge(cell, side, _)), _) => {
            vec![cell, facts.grid.step(cell, side)]
        }
        _ => told.to_vec(),
    }
}

/// Those of `cells` that take a pipe from the stock.
fn own(mut cells: Vec<usize>, facts: &Facts) -> Vec<usize> {
    cells.retain(|&cell| facts.grid.is_free(cell));
    cells
}

fn changed(facts: &Facts) -> Vec<usize> {
    let differs = |&cell: &usize| !facts.shapes(cell).may_be(facts.grid.unchanged(cell));
    own(facts.cells().filter(differs).collect(), facts)
}

/// Where water seems to have a way to `cell` in time, other than by `feeder`, but one cell fills
/// too early to join the next. It gives the times of those two.
pub fn barred_ways(cell: usize, feeder: Option<usize>, facts: &Facts) -> Vec<[Count; 2]> {
    const MOST_TOLD: usize = 2;
    let windows = facts.windows();
    let (mut late, mut barred, mut done) = (vec![cell], Vec::new(), 0);
    while let Some(&inner) = late.get(done) {
        // The neighbours of a cell that is out of feeders are told of one by one.
        let is_told = done == 0 && (feeder.is_some() || windows.is_unfed(cell));
        let most = Count::along_joins(inner, facts).filter(|_| !is_told);
        done += 1;
        for (_, next) in facts.ways(inner).filter(|&(_, next)| !windows.is_downstream(next, inner))
        {
            if let Some(most) = most.clone().filter(|most| windows.least(next) > most.ticks() + 1) {
                barred.push([windows.count(Bound::Least, next), most]);
            } else if windows.is_shut(next) && !late.contains(&next) {
                late.push(next);
            }
        }
    }
    barred.truncate(MOST_TOLD);
    barred
}
