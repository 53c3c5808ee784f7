//! The seeds that were chosen for each day. **A line is frozen once it has been released.**
//!
//! A line has a date and an [`Entry`] for each of its puzzles, as in `2027-01-02 17lb 40 112`.

use std::fmt;
use std::ops::RangeInclusive;

use jiff::civil::Date;

use super::{Deduction, PuzzleKind, daily_kinds};

pub const TABLE: &str = include_str!("table.txt");

/// The years that could have a part of the table. Those before had been released without one.
pub const TABLE_YEARS: RangeInclusive<i16> = 2027..=9999;

/// The number of a level among its year's, and then a letter for each deduction that it needs.
#[derive(Debug, PartialEq, Eq)]
pub struct Entry {
    pub number: u32,
    pub needs: Vec<Deduction>,
}

pub fn entry(day: Date, kind: PuzzleKind) -> Option<Entry> {
    let (date, place) = (day.to_string(), daily_kinds(day).iter().position(|&own| own == kind)?);
    let entries = TABLE.lines().find_map(|line| line.strip_prefix(&date))?;
    let word = entries.split_whitespace().nth(place)?;
    Some(Entry {
        number: word.trim_end_matches(char::is_alphabetic).parse().ok()?,
        needs: Deduction::ALL.into_iter().filter(|&need| word.contains(letter(need))).collect(),
    })
}

pub fn line(day: Date, [first, second, third]: [&Entry; 3]) -> String {
    format!("{day} {first} {second} {third}\n")
}

impl fmt::Display for Entry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.number, String::from_iter(self.needs.iter().copied().map(letter)))
    }
}

fn letter(deduction: Deduction) -> char {
    match deduction {
        Deduction::ClosedPiece => 'p',
        Deduction::LooseEnds => 'l',
        Deduction::OnlyDoor => 'd',
        Deduction::Checkerboard => 'c',
        Deduction::TooEarly => 't',
        Deduction::CountingBack => 'b',
        Deduction::EqualArms => 'a',
    }
}
