//! Filling a plot with pipes that are all wet by the time that the water leaves it.
//!
//! A pipe has an even number of openings. So the search starts from any joins that are odd only
//! at the ends and the leaks, and its one move keeps them so: it flips every join around a face,
//! which is a square of four cells or the ring around some rocks.

use super::mesh::{CELLS, Masks, UNREACHED, join, step, ticks};
use super::plot::Plot;
use crate::rules::{Dice, Side};

/// What each fault costs. The search takes a step that costs one more with odds of 1 in
/// `UPHILL_ODDS`.
const EMPTY: usize = 3;
const DRY: usize = 2;
const LATE: usize = 1;
const EARLY: usize = 1;
const CUT_OFF: usize = 3;
const CROSS: usize = 1;
const FORBIDDEN_CROSS: usize = 4;
const UPHILL_ODDS: usize = 3;

/// How often each face is tried without progress before another plot seems the better bet.
const SWEEPS: usize = 30;
/// And how often after a success, in search of one with fewer crosses.
const TIDYING_SWEEPS: usize = 30;

/// The joins around a face, each as a cell and one of its sides.
type Face = Vec<(usize, Side)>;

/// For each cell, the sides on which it joins a neighbour, if a way is found.
pub fn fill(plot: &Plot, dice: &mut Dice) -> Option<Masks> {
    let mut joins = first_joints(plot)?;
    let faces = faces(plot);
    let (mut shape, mut timing) = (shape_cost(plot, &joins), timing_cost(plot, &joins));
    // A thicket of crosses wets everything at once, which is no puzzle.
    let (mut best, mut least) = (None, CROSS * (plot.open.len() / 9 + 3));
    let mut lowest = usize::MAX;
    let mut steps_left = SWEEPS * faces.len();
    while steps_left > 0 && least > 0 {
        steps_left -= 1;
        let face = &faces[dice.below(faces.len())];
        let mut allowed = shape + timing;
        while dice.below(UPHILL_ODDS) == 0 {
            allowed += 1;
        }
        let mut tried = joins;
        let mut tried_shape = shape;
        for &(cell, side) in face {
            let cost = |joins: &Masks| {
                cell_cost(plot, joins[cell]) + cell_cost(plot, joins[step(cell, side)])
            };
            let before = cost(&tried);
            join(&mut tried, cell, side);
            tried_shape = tried_shape + cost(&tried) - before;
        }
        // The timing is the slow part, and is often not needed to say no.
        let Some(left) = allowed.checked_sub(tried_shape) else { continue };
        let tried_timing = timing_cost(plot, &tried);
        if tried_timing <= left {
            (joins, shape, timing) = (tried, tried_shape, tried_timing);
            if best.is_none() && shape + timing < lowest {
                (lowest, steps_left) = (shape + timing, SWEEPS * faces.len());
            }
            let is_sound = |&cell: &usize| cell_cost(plot, joins[cell]) <= CROSS;
            if timing == 0 && shape < least && plot.open.iter().all(is_sound) {
                (best, least, steps_left) = (Some(joins), shape, TIDYING_SWEEPS * faces.len());
            }
        }
    }
    best
}

/// A pipe from the source to the sink and to each leak, cancelling where they overlap. There is
/// none if rocks cut the plot in two.
fn first_joints(plot: &Plot) -> Option<Masks> {
    let ticks = ticks(plot.source, &plot.ways);
    let mut joins = [0; CELLS];
    plot.open.iter().all(|&cell| ticks[cell] != UNREACHED).then_some(())?;
    for mut cell in plot.leaks.iter().copied().chain([plot.sink]) {
        while cell != plot.source {
            let side = Side::in_mask(plot.ways[cell])
                .find(|&side| ticks[step(cell, side)] < ticks[cell])?;
            join(&mut joins, cell, side);
            cell = step(cell, side);
        }
    }
    Some(joins)
}

fn faces(plot: &Plot) -> Vec<Face> {
    let mut unwalked = plot.ways;
    let mut faces = Vec::new();
    for &start in &plot.open {
        for first in Side::ALL {
            // Always taking the first way to the right goes once round a face.
            let (mut cell, mut side, mut face) = (start, first, Face::new());
            while unwalked[cell] & side.bit() != 0 {
                unwalked[cell] ^= side.bit();
                face.push((cell, side));
                cell = step(cell, side);
                side = side.clockwise();
                while plot.ways[cell] & side.bit() == 0 {
                    side = side.opposite().clockwise();
                }
            }
            faces.extend((!face.is_empty()).then_some(face));
        }
    }
    faces
}

fn shape_cost(plot: &Plot, joins: &Masks) -> usize {
    plot.open.iter().map(|&cell| cell_cost(plot, joins[cell])).sum()
}

fn cell_cost(plot: &Plot, joins: u8) -> usize {
    match joins {
        0 => EMPTY,
        7 | 11 | 13..=15 if plot.allows_crosses() => CROSS,
        7 | 11 | 13..=15 => FORBIDDEN_CROSS,
        _ => 0,
    }
}

/// The cost of pipes that are wetted too late or never, and of leaks that are wetted too early.
fn timing_cost(plot: &Plot, joins: &Masks) -> usize {
    let ticks = ticks(plot.source, joins);
    let end = ticks[plot.sink];
    let mut cost = 0;
    for &cell in &plot.open {
        let is_dry = ticks[cell] == UNREACHED;
        cost += DRY * usize::from(is_dry & (joins[cell] != 0))
            + LATE * usize::from(!is_dry & (ticks[cell] > end));
    }
    for &leak in &plot.leaks {
        // A leak that is wetted on the last tick but one spills as the water arrives, which is in
        // time.
        let early = usize::from(end.saturating_sub(ticks[leak]).saturating_sub(1));
        cost += if end == UNREACHED { CUT_OFF } else { EARLY * early };
    }
    cost
}
