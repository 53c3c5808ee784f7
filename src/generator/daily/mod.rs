//! Everyone's puzzles for a day. They get harder from Monday to Sunday.
//!
//! A day in the [`table`] has the seeds that were chosen for it. Any other has its date for a seed.

mod choice;
mod shape;
mod table;
#[cfg(test)]
mod tests;

use jiff::civil::{Date, Weekday, date};

pub use self::choice::daily_table;
pub use self::table::TABLE_YEARS;
use super::Difficulty::{Easy, Hard, Medium};
use super::{Deduction, Difficulty, PuzzleKind, Recipe};

/// A logic puzzle, a repair or a turn puzzle by turns, and a classic one.
pub fn daily_kinds(day: Date) -> [PuzzleKind; 3] {
    let is_even = (day - date(2000, 1, 1)).get_days() % 2 == 0;
    [
        PuzzleKind::Logic,
        if is_even { PuzzleKind::Turn } else { PuzzleKind::Repair },
        PuzzleKind::Classic,
    ]
}

/// What is known of a day's puzzle without making it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Daily {
    pub recipe: Recipe,
    /// What solving it takes. For a day that is not in the table, what is usual at its difficulty.
    pub needs: Vec<Deduction>,
}

impl Daily {
    pub fn of(day: Date, kind: PuzzleKind) -> Daily {
        match table::entry(day, kind) {
            Some(table::Entry { number, needs }) => {
                Daily { recipe: numbered(day, kind, number), needs }
            }
            None => Daily::by_date(day, kind),
        }
    }

    fn by_date(day: Date, kind: PuzzleKind) -> Daily {
        let (side, difficulty) = size_and_difficulty(day.weekday(), kind);
        let digits =
            i64::from(day.year()) * 10_000 + i64::from(day.month()) * 100 + i64::from(day.day());
        let needs = match (kind, difficulty) {
            (PuzzleKind::Classic | PuzzleKind::Repair, _) | (PuzzleKind::Turn, Easy) => vec![],
            (_, Easy) => vec![Deduction::ClosedPiece],
            (_, Medium) => vec![Deduction::LooseEnds],
            (_, Hard) => vec![Deduction::LooseEnds, Deduction::TooEarly],
        };
        Daily { recipe: Recipe { kind, side, difficulty, seed: out_of_the_way(digits) }, needs }
    }
}

/// One of the levels that a day of the table is chosen from. Each year has its own.
fn numbered(day: Date, kind: PuzzleKind, number: u32) -> Recipe {
    let (side, difficulty) = match (kind, size_and_difficulty(day.weekday(), kind)) {
        // An easy turn puzzle takes no decision, and a larger medium one only takes more keys.
        (PuzzleKind::Turn, (_, Easy | Medium)) => (7, Medium),
        (_, usual) => usual,
    };
    let seed = out_of_the_way(i64::from(day.year()) * 1_000_000 + i64::from(number));
    Recipe { kind, side, difficulty, seed }
}

fn size_and_difficulty(weekday: Weekday, kind: PuzzleKind) -> (usize, Difficulty) {
    let week = [(6, Easy), (7, Easy), (6, Medium), (7, Medium), (7, Medium), (6, Hard), (7, Hard)];
    let (side, difficulty) = week[weekday.to_monday_zero_offset() as usize];
    // A turn puzzle goes faster than the others.
    (side + usize::from(kind == PuzzleKind::Turn), difficulty)
}

/// Far from the seeds that people type, so that nobody meets a day's puzzle early by chance.
fn out_of_the_way(seed: i64) -> u64 {
    !seed as u64
}
