//! Telling a program's mistake from the outside: by its answers, and by trying it on other boards.

use super::cases::with_margins;
use super::misreading::{self, Misreading};
use super::{LARGE_SIDE, Mistake, SIDES, cases};
use crate::rules::{Board, Cause, Flow, Side};

/// Fewer wrong answers than this could fit a pattern by chance.
const LEAST_EVIDENCE: usize = 5;
const PROBE_COUNT: usize = 60;

/// What a program's answers to some boards give away, if any of them is wrong.
pub fn mistake_in_answers(answers: &[(&Board, i128)]) -> Option<Mistake> {
    let scores = answers.iter().map(|&(board, answer)| Some((board, answer.try_into().ok()?)));
    let answers: Vec<(&Board, usize)> = scores.collect::<Option<_>>()?;
    let right = |board| Flow::run(board).score();
    let wrong: Vec<_> = answers.iter().filter(|&&(board, answer)| answer != right(board)).collect();
    let all_lie_towards = |furthest: Misreading| {
        wrong.len() >= LEAST_EVIDENCE
            && wrong.iter().all(|&&(board, answer)| {
                [right(board), answer, furthest.score(board, Side::ALL)].is_sorted()
                    || [furthest.score(board, Side::ALL), answer, right(board)].is_sorted()
            })
    };
    if wrong.is_empty() {
        None
    } else if let Some(misreading) = misreading::giving(&answers) {
        Some(Mistake::Misreads(misreading))
    } else if all_lie_towards(Misreading::DropsLastTick) {
        Some(Mistake::PartOfLastTick)
    } else {
        all_lie_towards(Misreading::OneTickMore).then_some(Mistake::PartOfNextTick)
    }
}

/// Whether it is the size of `board` or its edges that a program fails on. `passes` runs it, and
/// gives `None` if it can't.
pub fn mistake_on_board(
    board: &Board,
    passes: &mut dyn FnMut(&[Board]) -> Option<bool>,
) -> Option<Mistake> {
    if board.width() >= LARGE_SIDE { of_size(board, passes) } else { of_edges(board, passes) }
}

fn of_size(board: &Board, passes: &mut dyn FnMut(&[Board]) -> Option<bool>) -> Option<Mistake> {
    let mut small = cases(PROBE_COUNT, 1);
    small.retain(|board| board.width() < LARGE_SIDE);
    if !passes(&small)? || !SIDES.contains(&board.width()) {
        return None;
    }
    let in_far_corner = |small: &Board| with_margins(small, SIDES.end() - small.width(), 0);
    let short_runs: Vec<_> = small.iter().filter_map(in_far_corner).collect();
    let is_long = Flow::run(board).score() > 2 * board.width();
    Some(if is_long && passes(&short_runs)? { Mistake::LongRun } else { Mistake::ArraysTooSmall })
}

/// An empty margin changes no score, so one that cures the fault shows which edge it is at.
fn of_edges(board: &Board, passes: &mut dyn FnMut(&[Board]) -> Option<bool>) -> Option<Mistake> {
    let mut is_cured_by = |before, after| passes(&[with_margins(board, before, after)?]);
    is_cured_by(1, 1)?.then_some(())?;
    let flow = Flow::run(board);
    let spills_over = |sides: [Side; 2]| {
        flow.spills().iter().any(|spill| spill.cause == Cause::Edge && sides.contains(&spill.side))
    };
    match (is_cured_by(1, 0)?, is_cured_by(0, 1)?) {
        (true, false) => Some(Mistake::IndexMinusOne),
        (false, true) => Some(Mistake::IndexPastEnd),
        (false, false) => Some(Mistake::IndexOverEdge),
        // An index that wraps round finds nothing there, whichever side the margin is on.
        _ if spills_over([Side::North, Side::West]) => Some(Mistake::IndexMinusOne),
        _ => spills_over([Side::South, Side::East]).then_some(Mistake::IndexPastEnd),
    }
}
