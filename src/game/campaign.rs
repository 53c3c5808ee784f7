//! The levels that are built into the program: a pack for each folder of `levels/`.

use std::path::Path;
use std::sync::Arc;

use include_dir::{Dir, File, include_dir};

use super::{Catalog, Lesson, Pack, Puzzle, Tool};
use crate::formats::{Contents, judge, level};
use crate::reasoner::Technique;
use crate::rules::GivenPipes;

static LEVELS: Dir = include_dir!("$CARGO_MANIFEST_DIR/levels");

/// The file in a pack's folder that holds its title, and then a few words on it.
pub const DESCRIPTION: &str = "about.txt";

/// The file of each level that teaches something.
const LESSONS: &[(&str, Lesson)] = &[
    ("01-first-pipes/09-one-left-dry.toml", Lesson::Tool(Tool::Hint)),
    ("01-first-pipes/11-handrails.toml", Lesson::Tool(Tool::OnTrack)),
    ("06-lessons/01-forced-openings.toml", Lesson::Technique(Technique::ForcedOpening)),
    ("06-lessons/02-dry-cells.toml", Lesson::Technique(Technique::DryCount)),
    ("06-lessons/03-closed-off-piece.toml", Lesson::Technique(Technique::ClosedPiece)),
    ("06-lessons/04-stock.toml", Lesson::Technique(Technique::Stock)),
    ("06-lessons/05-dead-ends.toml", Lesson::Technique(Technique::DeadEnd)),
    ("06-lessons/06-loose-ends.toml", Lesson::Technique(Technique::LooseEnds)),
    ("06-lessons/07-only-doors.toml", Lesson::Technique(Technique::OnlyDoor)),
    ("06-lessons/08-checkerboard.toml", Lesson::Technique(Technique::Checkerboard)),
    ("06-lessons/09-too-early-to-leak.toml", Lesson::Technique(Technique::TooEarly)),
    ("06-lessons/10-counting-back.toml", Lesson::Technique(Technique::CountingBack)),
    ("06-lessons/11-equal-arms.toml", Lesson::Technique(Technique::EqualArms)),
    ("06-lessons/12-suppose.toml", Lesson::Technique(Technique::Suppose)),
];

/// Folders and files come in the order of their names. The contest's boards, last, are an extra.
pub fn catalog() -> Catalog {
    let mut folders: Vec<_> = LEVELS.dirs().collect();
    folders.sort_by_key(|folder| folder.path());
    let mut packs: Vec<_> = folders.into_iter().map(chapter).collect();
    packs.iter_mut().rev().skip(1).for_each(|pack| pack.is_chapter = true);
    Catalog { packs }
}

/// The level that teaches each technique.
pub fn lessons() -> Vec<(Technique, Arc<Puzzle>)> {
    let catalog = catalog();
    let taught = |pack: &Pack, (entry, lesson): (usize, Lesson)| match lesson {
        Lesson::Technique(technique) => Some((technique, Arc::clone(pack.entries[entry].puzzle()))),
        Lesson::Tool(_) => None,
    };
    let in_pack = |pack: &Pack| -> Vec<_> {
        pack.lessons.iter().filter_map(|&lesson| taught(pack, lesson)).collect()
    };
    catalog.chapters().flat_map(in_pack).collect()
}

fn chapter(folder: &Dir) -> Pack {
    let (descriptions, mut files): (Vec<_>, Vec<_>) =
        folder.files().partition(|file| file.path().ends_with(DESCRIPTION));
    files.sort_by_key(|file| file.path());
    let description = descriptions.first().and_then(|file| file.contents_utf8());
    let mut pack = Pack::described(description.unwrap_or_default());
    // A test reads every file, so none is passed over here.
    for (file, contents) in files.into_iter().filter_map(|file| Some((file, read(file)?))) {
        let taught = LESSONS.iter().filter(|(path, _)| file.path() == Path::new(path));
        pack.lessons.extend(taught.map(|&(_, lesson)| (pack.entries.len(), lesson)));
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
