use jiff::ToSpan;

use super::choice::{days_of, lines_for, suits};
use super::shape::Shape;
use super::table::TABLE;
use super::*;
use crate::generator::appraisal::Appraisal;
use crate::generator::v1::tests::fingerprint;

const FIRST: Date = date(2027, 1, 1);

fn days(first: Date, count: usize) -> impl Iterator<Item = Date> {
    first.series(1.day()).take(count)
}

fn of_all(days: impl IntoIterator<Item = Date>) -> u32 {
    let puzzles =
        days.into_iter().flat_map(|day| daily_kinds(day).map(|kind| Daily::of(day, kind)));
    puzzles.map(|daily| fingerprint(&daily.recipe.generate())).fold(0, u32::wrapping_add)
}

/// If this fails, mend the code and not the number: people have played these days.
#[test]
fn the_days_before_the_table_are_as_they_were_released() {
    assert_eq!(of_all(days(date(2026, 12, 21), 7)), 977866773);
    let last = Daily::of(FIRST.yesterday().unwrap(), PuzzleKind::Logic).recipe;
    assert_eq!((last.side, last.difficulty, last.seed), (7, Medium, !20261231));
}

/// A new year adds a number here. No number ever changes.
#[test]
fn the_released_years_are_frozen() {
    let of_year = |year: i16| {
        let mut hasher = crc32fast::Hasher::new();
        for daily in days_of(year).flat_map(|day| daily_kinds(day).map(|kind| Daily::of(day, kind)))
        {
            let Recipe { kind, side, difficulty, seed } = daily.recipe;
            hasher.update(format!("{kind} {side} {difficulty} {seed}\n").as_bytes());
        }
        hasher.finalize()
    };
    assert_eq!(
        [2027, 2028, 2029, 2030, 2031].map(of_year),
        [1891793037, 3051787065, 2447920799, 2526248926, 2456178862]
    );
}

#[test]
fn the_table_has_every_day_for_five_years_and_then_the_date_is_the_seed() {
    let count = TABLE.lines().count();
    let entries = |day| daily_kinds(day).map(|kind| table::entry(day, kind).unwrap());
    let written: String =
        days(FIRST, count).map(|day| table::line(day, entries(day).each_ref())).collect();
    assert!(written == TABLE);
    let after = days(FIRST, count + 1).last().unwrap();
    assert!(after >= date(2032, 1, 1));
    assert_eq!(Daily::of(after, PuzzleKind::Logic), Daily::by_date(after, PuzzleKind::Logic));
}

fn check(days: impl IntoIterator<Item = Date>) {
    for day in days {
        for Daily { recipe, needs } in daily_kinds(day).map(|kind| Daily::of(day, kind)) {
            let appraisal = Appraisal::of(&recipe.generate(), recipe);
            assert!(suits(day.weekday(), recipe.kind, &appraisal), "{day} {appraisal:?}");
            assert_eq!(needs, appraisal.trace.needs, "{day}");
            let is_reasoned = matches!(recipe.kind, PuzzleKind::Logic | PuzzleKind::Turn);
            let is_weekend = day.weekday().to_monday_zero_offset() >= 5;
            assert!(!(is_reasoned && is_weekend) || appraisal.race >= 45, "{day}");
        }
    }
}

#[test]
fn a_sample_of_days_suit_their_weekdays() {
    // Saturday to Monday with each of repair and turn, and the table's two ends.
    let long_weekends = [date(2027, 1, 2), date(2030, 6, 8)].map(|saturday| days(saturday, 3));
    check(long_weekends.into_iter().flatten().chain([FIRST, date(2031, 12, 31)]));
}

#[test]
#[ignore = "it makes every puzzle of the table, which takes minutes even with --release"]
fn every_day_suits_its_weekday() {
    check(days(FIRST, TABLE.lines().count()));
}

#[test]
fn no_monday_needs_colours_or_timing() {
    for day in days(FIRST, TABLE.lines().count()).filter(|day| day.weekday() == Weekday::Monday) {
        let needs = daily_kinds(day).map(|kind| Daily::of(day, kind).needs).concat();
        assert!(needs.iter().all(|&need| need < Deduction::Checkerboard), "{day}");
    }
}

#[test]
fn days_are_chosen_the_same_way_each_time_and_none_twice() {
    let mondays = [date(2040, 1, 2), date(2040, 1, 16)];
    assert_eq!(daily_kinds(mondays[0])[1], PuzzleKind::Repair);
    let lines = lines_for(&mondays, &[]);
    assert_eq!(lines, lines_for(&mondays, &[]));
    let words: Vec<Vec<_>> = lines.lines().map(|line| line.split(' ').collect()).collect();
    assert_eq!((words.len(), words[0].len(), words[0][0]), (2, 4, "2040-01-02"));
    assert!(words[0].iter().zip(&words[1]).all(|(one, other)| one != other), "{lines}");
}

#[test]
fn a_logic_board_that_has_been_used_is_not_chosen_again() {
    let monday = date(2040, 1, 2);
    let logic = |used| {
        let line = lines_for(&[monday], used);
        let number = line.split(' ').nth(1).unwrap().trim_end_matches(char::is_alphabetic);
        numbered(monday, PuzzleKind::Logic, number.parse().unwrap())
    };
    let first = logic(&[]);
    let used = [Shape::of(&first.generate(), &Appraisal::default())];
    assert_ne!(logic(&used), first);
}
