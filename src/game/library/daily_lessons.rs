//! The lessons of the campaign that a daily puzzle draws on.

use jiff::civil::Date;

use super::{Lesson, campaign};
use crate::game::{Difficulty, PuzzleKind, Technique};
use crate::generator::{Daily, Deduction};

/// Those that a day's puzzle needs, in the order of the course.
pub fn daily_lessons(date: Date, kind: PuzzleKind) -> Vec<Lesson> {
    let needed: Vec<_> = techniques(Daily::of(date, kind)).collect();
    campaign::lessons().filter(|it| it.technique().is_some_and(|it| needed.contains(&it))).collect()
}

fn techniques(Daily { recipe, needs }: Daily) -> impl Iterator<Item = Technique> {
    let has_dead_ends = recipe.kind == PuzzleKind::Classic && recipe.difficulty > Difficulty::Easy;
    needs.into_iter().map(technique).chain(has_dead_ends.then_some(Technique::DeadEnd))
}

fn technique(deduction: Deduction) -> Technique {
    match deduction {
        Deduction::ClosedPiece => Technique::ClosedPiece,
        Deduction::LooseEnds => Technique::LooseEnds,
        Deduction::OnlyDoor => Technique::OnlyDoor,
        Deduction::Checkerboard => Technique::Checkerboard,
        Deduction::TooEarly => Technique::TooEarly,
        Deduction::CountingBack => Technique::CountingBack,
        Deduction::EqualArms => Technique::EqualArms,
    }
}

#[cfg(test)]
mod tests {
    use jiff::ToSpan;
    use jiff::civil::date;

    use super::*;
    use crate::generator::daily_kinds;

    #[test]
    fn the_first_chapter_teaches_all_that_any_monday_needs() {
        let taught: Vec<_> =
            campaign::lessons().filter(|&it| campaign::place_of(it).unwrap().pack == 0).collect();
        let is_taught = |needed| taught.contains(&Lesson::Technique(needed));

        for monday in date(2027, 1, 4).series(1.week()).take(6 * 52) {
            let dailies = daily_kinds(monday).map(|kind| Daily::of(monday, kind));
            assert!(dailies.into_iter().flat_map(techniques).all(is_taught), "{monday}");
        }
    }

    #[test]
    fn whatever_a_daily_can_need_has_a_lesson() {
        for needed in Deduction::ALL.map(technique).into_iter().chain([Technique::DeadEnd]) {
            assert!(campaign::place_of(Lesson::Technique(needed)).is_some(), "{needed:?}");
        }
    }
}
