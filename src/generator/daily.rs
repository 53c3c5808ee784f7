//! Which puzzles a day has. They get harder from Monday to Sunday.

use jiff::civil::{Date, date};

use super::Difficulty::{Easy, Hard, Medium};
use super::{PuzzleKind, Recipe};

/// A logic puzzle, a repair or a turn puzzle by turns, and a classic one.
pub fn daily_kinds(day: Date) -> [PuzzleKind; 3] {
    let is_even = (day - date(2000, 1, 1)).get_days() % 2 == 0;
    [
        PuzzleKind::Logic,
        if is_even { PuzzleKind::Turn } else { PuzzleKind::Repair },
        PuzzleKind::Classic,
    ]
}

/// For a day whose puzzles have not been chosen.
pub fn daily_recipe(day: Date, kind: PuzzleKind) -> Recipe {
    let week =
        [(6, Easy), (6, Medium), (6, Medium), (7, Medium), (7, Medium), (7, Hard), (8, Hard)];
    let (side, difficulty) = week[day.weekday().to_monday_zero_offset() as usize];
    // Far from the seeds that people type, so that nobody meets a day's puzzle early by chance.
    let seed = !(day - Date::MIN).get_days() as u64;
    Recipe { kind, side, difficulty, seed }
}
