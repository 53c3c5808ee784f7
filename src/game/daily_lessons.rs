//! The lessons of the campaign that a daily puzzle draws on.

use jiff::civil::Date;

use super::{CatalogPlace, Difficulty, Lesson, Progress, PuzzleKind, Technique, campaign};
use crate::generator::{Daily, Deduction};

/// The levels that teach a technique, in the order of the course.
pub struct DailyLessons(Vec<CatalogPlace>);

impl DailyLessons {
    pub fn of_campaign() -> DailyLessons {
        let teaches = |place: &CatalogPlace| place.lessons().any(|lesson| lesson.tool().is_none());
        DailyLessons(
            CatalogPlace::first_in(campaign::catalog()).onwards().filter(teaches).collect(),
        )
    }

    /// Those that a day's puzzle needs, and that the player has not delivered.
    pub fn due(&self, date: Date, kind: PuzzleKind, progress: &dyn Progress) -> Vec<&CatalogPlace> {
        let needed: Vec<_> = techniques(Daily::of(date, kind)).map(Lesson::Technique).collect();
        let is_due = |place: &&CatalogPlace| {
            place.lessons().any(|lesson| needed.contains(&lesson))
                && progress.best(&place.puzzle()).is_none()
        };
        self.0.iter().filter(is_due).collect()
    }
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
    use super::*;

    #[test]
    fn whatever_a_daily_can_need_has_a_lesson() {
        let DailyLessons(places) = DailyLessons::of_campaign();
        let taught: Vec<_> = places.iter().flat_map(CatalogPlace::lessons).collect();
        for needed in Deduction::ALL.map(technique).into_iter().chain([Technique::DeadEnd]) {
            assert!(taught.contains(&Lesson::Technique(needed)), "{needed:?}");
        }
    }
}
