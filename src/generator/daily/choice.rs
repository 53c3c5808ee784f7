//! Choosing a year of the table: the best of many levels, dealt out so that neighbours are unlike.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use jiff::ToSpan;
use jiff::civil::{Date, Weekday, date};

use super::shape::Shape;
use super::table::{self, Entry};
use super::{daily_kinds, numbered};
use crate::generator::appraisal::Appraisal;
use crate::generator::{Deduction, Difficulty, PuzzleKind, Recipe};

/// The least race of a weekend's logic and turn puzzles, in percent.
const WEEKEND_RACE: usize = 45;

/// How many earlier puzzles of its kind a day's is to be unlike.
const NEIGHBOURS: usize = 7;

/// How many years pass before the board of a logic puzzle may come again.
const YEARS_REMEMBERED: i16 = 5;

/// The table's lines for a year, which follow from its earlier lines. It takes minutes.
pub fn daily_table(year: i16) -> String {
    // Chance fixes, spoils or turns the pipes of the other kinds, so those don't come out the same.
    let earlier = (year - YEARS_REMEMBERED..year).flat_map(days_of);
    let recipes = earlier.filter_map(|day| {
        Some(numbered(day, PuzzleKind::Logic, table::entry(day, PuzzleKind::Logic)?.number))
    });
    let used: Vec<_> =
        recipes.map(|recipe| Shape::of(&recipe.generate(), &Appraisal::default())).collect();
    lines_for(&Vec::from_iter(days_of(year)), &used)
}

pub fn days_of(year: i16) -> impl Iterator<Item = Date> {
    date(year, 1, 1).series(1.day()).take_while(move |day| day.year() == year)
}

/// `days` are in order, and of one year. No logic puzzle gets a board that has been `used`.
pub fn lines_for(days: &[Date], used: &[Shape]) -> String {
    let mut entries = BTreeMap::new();
    for kind in PuzzleKind::ALL {
        let own: Vec<_> =
            days.iter().copied().filter(|&day| daily_kinds(day).contains(&kind)).collect();
        let used = if kind == PuzzleKind::Logic { used } else { &[] };
        for (&day, chosen) in own.iter().zip(deal(&own, best_by_weekday(&own, kind, used))) {
            let Candidate { number, appraisal, .. } = chosen;
            entries.insert((day, kind), Entry { number, needs: appraisal.trace.needs });
        }
    }
    let line = |&day| table::line(day, daily_kinds(day).map(|kind| &entries[&(day, kind)]));
    days.iter().map(line).collect()
}

/// Whether a level may be a day's, whatever its score.
pub fn suits(weekday: Weekday, kind: PuzzleKind, appraisal: &Appraisal) -> bool {
    let Appraisal { race, crosses, trace, is_mechanical, .. } = appraisal;
    let is_gentle = |most_stops| {
        *crosses <= 1
            && trace.stops() <= most_stops
            && trace.needs.iter().all(|&need| need < Deduction::Checkerboard)
    };
    !is_mechanical
        && match (weekday, kind) {
            (Weekday::Monday, PuzzleKind::Turn) => is_gentle(7),
            (Weekday::Monday, _) => is_gentle(3),
            (Weekday::Saturday | Weekday::Sunday, PuzzleKind::Logic | PuzzleKind::Turn) => {
                *race >= WEEKEND_RACE
            }
            _ => true,
        }
}

/// How many levels that suit them are scored for a hundred days: more where they are quick to find.
fn scored_per_hundred(Recipe { kind, difficulty, .. }: Recipe) -> usize {
    match (kind, difficulty) {
        (PuzzleKind::Logic | PuzzleKind::Classic, Difficulty::Easy) => 1000,
        (PuzzleKind::Classic, _) => 300,
        (PuzzleKind::Turn, Difficulty::Hard) => 125,
        _ => 200,
    }
}

#[derive(Clone)]
struct Candidate {
    number: u32,
    appraisal: Appraisal,
    shape: Shape,
    is_taken: bool,
}

/// The levels of one kind, size and difficulty that have been made so far, each on its own board.
struct Pool<'a> {
    used: &'a [Shape],
    candidates: Vec<Candidate>,
    next_number: u32,
}

impl Pool<'_> {
    /// The best that are left for so many days like `day`, in the order that they were made.
    fn take(&mut self, count: usize, day: Date, kind: PuzzleKind) -> Vec<Candidate> {
        let taken = self.candidates.iter().filter(|candidate| candidate.is_taken).count();
        let wanted = ((taken + count) * scored_per_hundred(numbered(day, kind, 0))).div_ceil(100);
        let is_open = |one: &Candidate| !one.is_taken && suits(day.weekday(), kind, &one.appraisal);
        while taken + self.candidates.iter().filter(|one| is_open(one)).count() < wanted {
            self.make_one(day, kind);
        }
        let mut best: Vec<_> = self.candidates.iter_mut().filter(|one| is_open(one)).collect();
        best.sort_by_key(|one| Reverse(one.appraisal.score));
        best.truncate(count);
        best.sort_by_key(|one| one.number);
        best.iter_mut().for_each(|one| one.is_taken = true);
        best.into_iter().map(|one| one.clone()).collect()
    }

    fn make_one(&mut self, day: Date, kind: PuzzleKind) {
        let (number, recipe) = (self.next_number, numbered(day, kind, self.next_number));
        self.next_number += 1;
        let level = recipe.generate();
        let appraisal = Appraisal::of(&level, recipe);
        let shape = Shape::of(&level, &appraisal);
        let mut earlier = self.candidates.iter().map(|other| &other.shape).chain(self.used);
        if !earlier.any(|other| other.has_board_of(&shape)) {
            self.candidates.push(Candidate { number, appraisal, shape, is_taken: false });
        }
    }
}

/// For each weekday from Monday, as many levels as it has `days`.
fn best_by_weekday(days: &[Date], kind: PuzzleKind, used: &[Shape]) -> Vec<Vec<Candidate>> {
    let mut pools: BTreeMap<Recipe, Pool> = BTreeMap::new();
    let best = |weekday| {
        let alike: Vec<_> = days.iter().filter(|day| day.weekday() == weekday).collect();
        let Some(&&day) = alike.first() else { return Vec::new() };
        let empty = Pool { used, candidates: Vec::new(), next_number: 0 };
        pools.entry(numbered(day, kind, 0)).or_insert(empty).take(alike.len(), day, kind)
    };
    Weekday::Monday.cycle_forward().take(7).map(best).collect()
}

/// Gives each day the level of its weekday that is least like those before, the latest above all.
fn deal(days: &[Date], mut by_weekday: Vec<Vec<Candidate>>) -> Vec<Candidate> {
    let mut dealt: Vec<Candidate> = Vec::new();
    for day in days {
        let left = &mut by_weekday[day.weekday().to_monday_zero_offset() as usize];
        let likeness = |&place: &usize| -> usize {
            let weighed = dealt.iter().rev().zip((1..=NEIGHBOURS).rev());
            weighed.map(|(near, weight)| weight * near.shape.likeness(&left[place].shape)).sum()
        };
        let least_like = (0..left.len()).min_by_key(likeness);
        dealt.extend(least_like.map(|place| left.remove(place)));
    }
    dealt
}
