//! Where a puzzle comes from, which decides what it is called and what follows it.

use std::rc::Rc;
use std::sync::Arc;

use jiff::civil::Date;

use super::{Catalog, Lesson, Pack, PackEntry, PackKind, daily};
use crate::game::{Fingerprint, Puzzle};
use crate::generator::{self, PuzzleKind, Recipe};
use crate::rules::{GivenPipes, Limits};

#[derive(Clone, Debug)]
pub enum Origin {
    Listed(CatalogPlace),
    Generated(Generated),
    /// The editor, whose author is trying a level out.
    Trial,
}

impl Origin {
    /// What stands before the level's name in a heading.
    pub fn title(&self) -> String {
        match self {
            Origin::Listed(place) => place.title(),
            Origin::Trial => "Trial".to_owned(),
            Origin::Generated(Generated::Endless(Recipe { kind, difficulty, seed, .. })) => {
                let mode = if *kind == PuzzleKind::Classic { "Endless" } else { kind.title() };
                format!("{mode}, {difficulty}, seed {seed}")
            }
            Origin::Generated(Generated::Daily(date, kind)) => format!("Daily {date}, {kind}"),
        }
    }

    pub fn next(&self) -> Option<Origin> {
        self.step(CatalogPlace::next, 1)
    }

    pub fn previous(&self) -> Option<Origin> {
        self.step(CatalogPlace::previous, -1)
    }

    fn step(
        &self,
        in_list: fn(&CatalogPlace) -> Option<CatalogPlace>,
        by: isize,
    ) -> Option<Origin> {
        match *self {
            Origin::Listed(ref place) => in_list(place).map(Origin::Listed),
            Origin::Generated(Generated::Endless(endless)) => {
                let seed = endless.seed.checked_add_signed(by as i64)?;
                Some(Origin::Generated(Generated::Endless(Recipe { seed, ..endless })))
            }
            Origin::Generated(own @ Generated::Daily(date, _)) => {
                let day = Generated::of_day(date);
                let place = day.iter().position(|&it| it == own)?.checked_add_signed(by)?;
                day.get(place).copied().map(Origin::Generated)
            }
            Origin::Trial => None,
        }
    }

    pub fn place(&self) -> Option<&CatalogPlace> {
        if let Origin::Listed(place) = self { Some(place) } else { None }
    }

    /// The place, if this is a level of the campaign.
    pub fn campaign(&self) -> Option<&CatalogPlace> {
        self.place().filter(|place| place.pack().is_chapter())
    }

    pub fn generated(&self) -> Option<Generated> {
        if let Origin::Generated(generated) = *self { Some(generated) } else { None }
    }

    pub fn is_trial(&self) -> bool {
        matches!(self, Origin::Trial)
    }

    pub fn daily(&self) -> Option<Date> {
        self.generated()?.date()
    }
}

/// A puzzle that is named by its seed or its day.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Generated {
    Endless(Recipe),
    Daily(Date, PuzzleKind),
}

impl Generated {
    pub fn of_day(date: Date) -> [Generated; 3] {
        generator::daily_kinds(date).map(|kind| Generated::Daily(date, kind))
    }

    pub fn date(self) -> Option<Date> {
        if let Generated::Daily(date, _) = self { Some(date) } else { None }
    }

    pub fn side(self) -> usize {
        match self {
            Generated::Endless(recipe) => recipe.side,
            Generated::Daily(date, kind) => daily::chosen(date, kind)
                .map_or(generator::daily_recipe(date, kind).side, |level| level.board.width()),
        }
    }

    /// It may have to be made, unless it is stopped first.
    pub fn puzzle(self, stop: &dyn Fn() -> bool) -> Option<Arc<Puzzle>> {
        let level = match self {
            Generated::Endless(recipe) => recipe.generate(stop),
            Generated::Daily(date, kind) => daily::chosen(date, kind)
                .or_else(|| generator::daily_recipe(date, kind).generate(stop)),
        };
        Some(Arc::new(Puzzle::new(level?, None)))
    }
}

/// One entry of a catalog.
#[derive(Clone, Debug)]
pub struct CatalogPlace {
    pub catalog: Rc<Catalog>,
    pub pack: usize,
    pub entry: usize,
    /// The kind of puzzle that the player has chosen to make of judge boards.
    pub limits: Limits,
}

impl CatalogPlace {
    pub fn first_in(catalog: impl Into<Catalog>) -> CatalogPlace {
        CatalogPlace { catalog: Rc::new(catalog.into()), pack: 0, entry: 0, limits: Limits::Free }
    }

    pub fn alone(puzzle: Arc<Puzzle>) -> CatalogPlace {
        let entries = vec![PackEntry::Level(puzzle, None)];
        CatalogPlace::first_in(Pack { entries, kind: PackKind::FromSave, ..Pack::default() })
    }

    /// This one and all that [`CatalogPlace::next`] leads to.
    pub fn onwards(&self) -> impl Iterator<Item = CatalogPlace> + use<> {
        std::iter::successors(Some(self.clone()), CatalogPlace::next)
    }

    /// Large packs are not searched.
    pub fn find(&self, fingerprint: Fingerprint) -> Option<CatalogPlace> {
        let is_large: Vec<_> = self.catalog.packs.iter().map(Pack::is_large).collect();
        std::iter::successors(Some(self.clone()), CatalogPlace::below)
            .find(|place| !is_large[place.pack] && place.puzzle().fingerprint == fingerprint)
    }

    pub fn is_challenge(&self) -> bool {
        self.entry >= self.pack().course().len()
    }

    pub fn pack(&self) -> &Pack {
        &self.catalog.packs[self.pack]
    }

    pub fn entry(&self) -> &PackEntry {
        &self.pack().entries[self.entry]
    }

    pub fn lessons(&self) -> impl Iterator<Item = Lesson> {
        let all = if let PackKind::Chapter { lessons, .. } = &self.pack().kind {
            &lessons[..]
        } else {
            &[]
        };
        let own = all.iter().filter(|&&(entry, _)| entry == self.entry);
        own.map(|&(_, lesson)| lesson)
    }

    pub fn puzzle(&self) -> Arc<Puzzle> {
        let own = self.entry().puzzle();
        if self.limits.is_free() || !self.entry().offers_kinds() {
            return own;
        }
        Arc::new(Puzzle::of_judge_board(
            own.level.name.clone(),
            &own.start,
            GivenPipes::Limit(self.limits),
        ))
    }

    pub fn title(&self) -> String {
        let pack = self.pack();
        let (title, course, challenges) = (&pack.title, pack.course().len(), pack.challenges());
        match self.entry.checked_sub(course) {
            Some(index) => format!("{title}, challenge {} of {challenges}", index + 1),
            None if course == 1 => title.clone(),
            None => format!("{title} {} of {course}", self.entry + 1),
        }
    }

    /// The course passes over the challenges, and they lead on to each other.
    pub fn next(&self) -> Option<CatalogPlace> {
        let ends_course = self.entry + 1 == self.pack().course().len();
        let entry = if ends_course { self.pack().entries.len() - 1 } else { self.entry };
        CatalogPlace { entry, ..self.clone() }.below()
    }

    pub fn previous(&self) -> Option<CatalogPlace> {
        let above = self.above()?;
        let entry = if self.entry == 0 { above.pack().course().len() - 1 } else { above.entry };
        Some(CatalogPlace { entry, ..above })
    }

    /// The next in a list of every entry.
    pub fn below(&self) -> Option<CatalogPlace> {
        let is_last = self.entry + 1 == self.pack().entries.len();
        let (pack, entry) = if is_last { (self.pack + 1, 0) } else { (self.pack, self.entry + 1) };
        (pack < self.catalog.packs.len()).then(|| CatalogPlace { pack, entry, ..self.clone() })
    }

    pub fn above(&self) -> Option<CatalogPlace> {
        let (pack, entry) = match self.entry.checked_sub(1) {
            Some(entry) => (self.pack, entry),
            None => {
                (self.pack.checked_sub(1)?, self.catalog.packs[self.pack - 1].entries.len() - 1)
            }
        };
        Some(CatalogPlace { pack, entry, ..self.clone() })
    }
}
