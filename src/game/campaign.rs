//! The levels that are built into the program: a pack for each folder of `levels/`.

use std::sync::Arc;

use include_dir::{Dir, File, include_dir};

use super::{Catalog, Pack, PackEntry, Puzzle};
use crate::formats::{Contents, judge, level};
use crate::reasoner::Technique;
use crate::rules::GivenPipes;

static LEVELS: Dir = include_dir!("$CARGO_MANIFEST_DIR/levels");

/// The file in a pack's folder that holds its title, and then a few words on it.
pub const DESCRIPTION: &str = "about.txt";

/// Folders and files come in the order of their names. The contest's boards, last, are an extra.
pub fn catalog() -> Catalog {
    let mut folders: Vec<_> = LEVELS.dirs().collect();
    folders.sort_by_key(|folder| folder.path());
    let mut packs: Vec<_> = folders.into_iter().map(chapter).collect();
    packs.iter_mut().rev().skip(1).for_each(|pack| pack.is_chapter = true);
    Catalog { packs }
}

/// The level that teaches each technique, which is named after it.
pub fn lessons() -> Vec<(Technique, Arc<Puzzle>)> {
    let catalog = catalog();
    let puzzles = catalog.chapters().flat_map(|pack| &pack.entries).map(PackEntry::puzzle);
    puzzles
        .filter_map(|puzzle| Some((Technique::titled(&puzzle.level.name)?, Arc::clone(puzzle))))
        .collect()
}

fn chapter(folder: &Dir) -> Pack {
    let (descriptions, mut files): (Vec<_>, Vec<_>) =
        folder.files().partition(|file| file.path().ends_with(DESCRIPTION));
    files.sort_by_key(|file| file.path());
    let description = descriptions.first().and_then(|file| file.contents_utf8());
    let mut pack = Pack::described(description.unwrap_or_default());
    // A test reads every file, so none is passed over here.
    for contents in files.into_iter().filter_map(read) {
        pack.add(contents, None, GivenPipes::Keep);
    }
    pack
}

fn read(file: &File) -> Option<Contents> {
    if file.path().extension()? == "toml" {
        return Some(Contents::Level {
            level: Box::new(level::read(file.contents()).ok()?),
            laid: None,
        });
    }
    judge::read_all(file.contents()).ok().map(Contents::Boards)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::{CatalogPlace, Fingerprint};
    use crate::reasoner::Argument;

    #[test]
    fn every_released_level_is_still_where_its_stars_are_filed() {
        let first = CatalogPlace::first_in(catalog());
        let released = include_str!("../../tests/fixtures/saves/campaign-fingerprints.txt");
        assert_eq!(released.lines().count(), 60);
        for (fingerprint, name) in released.lines().filter_map(|line| line.split_once(' ')) {
            assert!(first.find(Fingerprint::parse(fingerprint).unwrap()).is_some(), "{name}");
        }
    }

    #[test]
    fn each_technique_has_a_lesson_that_turns_on_it() {
        let mut lessons = lessons();
        lessons.sort_by_key(|&(technique, _)| technique);
        assert_eq!(lessons.iter().map(|lesson| lesson.0).collect::<Vec<_>>(), Technique::PROVING);
        for (technique, puzzle) in lessons {
            let argument =
                Argument::proven(&puzzle.level, puzzle.best_given.as_ref().unwrap(), &|| false)
                    .unwrap();
            let used: Vec<_> = argument.steps.iter().map(|step| step.technique).collect();
            // Every level counts its dry cells and its crosses, and a dead end takes a cross.
            let hardest = match technique {
                Technique::DeadEnd => Technique::LooseEnds,
                Technique::Stock => Technique::ClosedPiece,
                _ => technique.max(Technique::Stock),
            };
            assert!(
                used.contains(&technique) && used.iter().all(|&used| used <= hardest),
                "{technique:?}: {used:?}"
            );
        }
    }
}
