//! Everyone's puzzles for a day. They get harder from Monday to Sunday.

use jiff::civil::{Date, date};

use super::Difficulty::{Easy, Hard, Medium};
use super::PuzzleKind;
use crate::rules::Level;

/// A logic puzzle, a repair or a turn puzzle by turns, and a classic one.
pub fn daily_kinds(day: Date) -> [PuzzleKind; 3] {
    let is_even = (day - date(2000, 1, 1)).get_days() % 2 == 0;
    [
        PuzzleKind::Logic,
        if is_even { PuzzleKind::Turn } else { PuzzleKind::Repair },
        PuzzleKind::Classic,
    ]
}

pub fn daily(kind: PuzzleKind, day: Date, progress: &dyn Fn(usize)) -> Level {
    let week = [(6, Easy), (7, Easy), (6, Medium), (7, Medium), (7, Medium), (6, Hard), (7, Hard)];
    let (side, difficulty) = week[day.weekday().to_monday_zero_offset() as usize];
    // A turn puzzle goes faster than the others.
    let side = side + usize::from(kind == PuzzleKind::Turn);
    let digits =
        i64::from(day.year()) * 10_000 + i64::from(day.month()) * 100 + i64::from(day.day());
    // Far from the seeds that people type, so that nobody meets a day's puzzle early by chance.
    kind.generate(side, difficulty, !digits as u64, progress)
}
