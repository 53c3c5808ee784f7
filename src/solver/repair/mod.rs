//! What the solver answers about a level that allows only so many changes.

mod distance;
mod search;
#[cfg(test)]
mod tests;

use std::collections::HashSet;

use self::search::RepairSearch;
use super::stop::StopSignal;
use super::{Census, Kept, Record, Track};
use crate::rules::{Flow, Level, Limits, Solution};

/// With no more changes than this, nothing settles a level sooner than trying them all.
const FEW_CHANGES: usize = 4;
/// With more, they are tried for about a tenth of a second before the model has its turn.
const EFFORT: u64 = 10_000_000;
const NO_LIMIT: u64 = u64::MAX;
/// The search takes stack for each change.
const MOST_CHANGES: usize = 1000;

/// Tries ever more changes, up to `most`, so that the best board has no more than it needs.
pub(super) fn search(level: &Level, most: usize, stop: &dyn Fn() -> bool, record: &mut Record) {
    let stop = StopSignal::new(stop);
    let Some(mut search) = RepairSearch::new(level, level.start(), &[], &stop) else { return };
    let most = most.min(level.board.open_cells());
    let effort = if most <= FEW_CHANGES { NO_LIMIT } else { EFFORT };
    for changes in search.least_changes()..=most.min(MOST_CHANGES) {
        let is_complete = search.run(changes, record.wanted(), effort, &mut |found| {
            record.offer(found);
            Some(record.wanted())
        });
        if !is_complete || record.result.proven {
            return;
        }
    }
    if most <= MOST_CHANGES {
        record.rule_out(record.wanted());
    }
}

/// How many changes it takes for a level's start to deliver at all.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FewestChanges {
    Exactly(usize),
    AtLeast(usize),
    NoRoute,
}

/// The level's own limit on changes is left aside.
pub fn fewest_changes(level: &Level, stop: &dyn Fn() -> bool) -> FewestChanges {
    let level = Level { limits: Limits::new(None, level.limits.is_turn()), ..level.clone() };
    let stop = StopSignal::new(stop);
    let Some(mut search) = RepairSearch::new(&level, level.start(), &[], &stop) else {
        return FewestChanges::AtLeast(0);
    };
    let (least, open) = (search.least_changes(), level.board.open_cells());
    for changes in least..=open.min(MOST_CHANGES) {
        match first_run(&mut search, changes, 0) {
            Ok(Some(_)) => return FewestChanges::Exactly(changes),
            Ok(None) => {}
            Err(Stopped) => return FewestChanges::AtLeast(changes),
        }
    }
    if open <= MOST_CHANGES || least == distance::Distances::FAR {
        FewestChanges::NoRoute
    } else {
        FewestChanges::AtLeast(least.max(MOST_CHANGES + 1))
    }
}

struct Stopped;

fn first_run(
    search: &mut RepairSearch,
    changes: usize,
    least: usize,
) -> Result<Option<Solution>, Stopped> {
    let mut first = None;
    let is_complete = search.run(changes.min(MOST_CHANGES), least, NO_LIMIT, &mut |found| {
        first = Some(found);
        None
    });
    if first.is_some() || is_complete && changes <= MOST_CHANGES { Ok(first) } else { Err(Stopped) }
}

/// As [`super::census()`], unless the level allows so many changes that the model counts sooner.
pub(super) fn census(
    level: &Level,
    first: &Solution,
    most: usize,
    stop: &dyn Fn() -> bool,
) -> Option<Census> {
    let changes = level.limits.changes().filter(|&changes| changes <= MOST_CHANGES)?;
    let ticks = |run: &Solution| {
        let flow = Flow::run(run.board());
        run.board().positions().map(|at| flow.wetted_on(at)).collect::<Vec<_>>()
    };
    let (stop, mut solutions, mut seen) =
        (StopSignal::new(stop), vec![first.clone()], HashSet::from([ticks(first)]));
    let effort = if changes <= FEW_CHANGES { NO_LIMIT } else { EFFORT };
    let is_complete = RepairSearch::new(level, level.start(), &[], &stop)?.run(
        changes,
        first.score(),
        effort,
        &mut |found| {
            if seen.insert(ticks(&found)) {
                solutions.push(found);
            }
            (solutions.len() <= most).then_some(first.score())
        },
    );
    let is_answered = is_complete || solutions.len() > most || stop.is_set();
    solutions.truncate(most);
    is_answered.then_some(Census { solutions, is_complete })
}

/// As [`super::assess`]. Each of the player's changes is spent, even on a cell that stays dry.
pub(super) fn assess(
    level: &Level,
    most: usize,
    kept: &Kept,
    goal: &Solution,
    stop: &dyn Fn() -> bool,
) -> Track {
    let Kept { laid, cells, .. } = kept;
    if cells.iter().all(|&at| goal.board().get(at) == laid.get(at)) {
        return Track::OnTrack(goal.clone());
    }
    let (stop, left) = (StopSignal::new(stop), most - level.changes_in(laid));
    let search = RepairSearch::new(level, laid, cells, &stop).ok_or(Stopped);
    match search.and_then(|mut search| first_run(&mut search, left, goal.score())) {
        Ok(found) => found.map_or(Track::Lost, Track::OnTrack),
        Err(Stopped) => Track::Unknown,
    }
}
