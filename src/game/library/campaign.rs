//! The levels that are built into the program: a pack for each folder of `levels/`.

use std::path::Path;

use include_dir::{Dir, File, include_dir};

use super::{Catalog, Pack, PackKind};
use crate::formats::{Contents, judge, level};
use crate::game::Puzzle;
use crate::reasoner::Technique;
use crate::rules::GivenPipes;

static LEVELS: Dir = include_dir!("$CARGO_MANIFEST_DIR/levels");

/// The file in a pack's folder that holds its title, and then a few words on it.
pub const DESCRIPTION: &str = "about.txt";

/// The folder inside a chapter's that holds its optional levels.
const CHALLENGES: &str = "challenges";

/// The file of each level that teaches something.
const LESSONS: &[(&str, Lesson)] = &[
    ("01-first-pipes/01-first-drop.toml", Lesson::Tool(Tool::Cycle)),
    ("01-first-pipes/02-round-the-bend.toml", Lesson::Tool(Tool::Pen)),
    ("01-first-pipes/03-elbow-room.toml", Lesson::Tool(Tool::Pull)),
    ("01-first-pipes/03-elbow-room.toml", Lesson::Technique(Technique::ForcedOpening)),
    ("01-first-pipes/03-elbow-room.toml", Lesson::Technique(Technique::DryCount)),
    ("01-first-pipes/04-two-islands.toml", Lesson::Tool(Tool::Erase)),
    ("01-first-pipes/04-two-islands.toml", Lesson::Technique(Technique::ClosedPiece)),
    ("01-first-pipes/05-bow-tie.toml", Lesson::Technique(Technique::OnlyDoor)),
    ("01-first-pipes/05-bow-tie.toml", Lesson::Technique(Technique::Pocket)),
    ("01-first-pipes/06-photo-finish.toml", Lesson::Tool(Tool::Cross)),
    ("01-first-pipes/06-photo-finish.toml", Lesson::Technique(Technique::DeadEnd)),
    ("01-first-pipes/07-dead-heat.toml", Lesson::Tool(Tool::Hint)),
    ("01-first-pipes/07-dead-heat.toml", Lesson::Technique(Technique::LooseEnds)),
    ("02-one-line/01-forced-openings.toml", Lesson::Tool(Tool::Lay)),
    ("02-one-line/03-stopcock.toml", Lesson::Tool(Tool::Turn)),
    ("02-one-line/05-spectacles.toml", Lesson::Tool(Tool::Fill)),
    ("02-one-line/06-stock.toml", Lesson::Technique(Technique::Stock)),
    ("03-dead-ends/01-dead-ends.toml", Lesson::Tool(Tool::Replay)),
    ("03-dead-ends/03-the-junction.toml", Lesson::Tool(Tool::Mark)),
    ("04-counting-back/01-counting-back.toml", Lesson::Technique(Technique::CountingBack)),
    ("04-counting-back/03-spare-tap.toml", Lesson::Tool(Tool::PutBack)),
    ("05-too-early/01-false-start.toml", Lesson::Technique(Technique::TooEarly)),
    ("05-too-early/04-slow-lane.toml", Lesson::Technique(Technique::MistimedEnd)),
    ("06-equal-arms/01-neighbours.toml", Lesson::Technique(Technique::EqualArms)),
    ("07-light-and-dark/01-odd-one-out.toml", Lesson::Technique(Technique::Checkerboard)),
    ("08-count-again/01-short-circuit.toml", Lesson::Technique(Technique::ShortCut)),
    ("08-count-again/04-back-door.toml", Lesson::Technique(Technique::LastInLine)),
    ("09-suppose/01-suppose.toml", Lesson::Technique(Technique::Suppose)),
    ("09-suppose/01-suppose.toml", Lesson::Tool(Tool::Checkpoint)),
];

/// Folders and files come in the order of their names. The contest's boards, last, are an extra.
pub fn catalog() -> Catalog {
    let mut folders: Vec<_> = LEVELS.dirs().collect();
    folders.sort_by_cached_key(|folder| folder.path());
    let mut packs: Vec<_> = folders.into_iter().map(chapter).collect();
    if let Some(extra) = packs.last_mut() {
        extra.kind = PackKind::File;
    }
    Catalog { packs }
}

/// In the order of the course.
pub fn lessons() -> impl Iterator<Item = Lesson> {
    LESSONS.iter().map(|&(_, lesson)| lesson)
}

/// The level that teaches `lesson`. It is read by itself, which is far quicker than the catalog.
pub fn puzzle_for(lesson: Lesson) -> Option<Puzzle> {
    let (path, _) = LESSONS.iter().find(|&&(_, taught)| taught == lesson)?;
    Some(Puzzle::new(level::read(LEVELS.get_file(path)?.contents()).ok()?, None))
}

fn chapter(folder: &Dir) -> Pack {
    let description = folder.get_file(folder.path().join(DESCRIPTION));
    let mut pack = Pack::described(description.and_then(File::contents_utf8).unwrap_or_default());
    let mut lessons = add_levels(&mut pack, folder);
    let course = pack.entries.len();
    if let Some(challenges) = folder.get_dir(folder.path().join(CHALLENGES)) {
        lessons.extend(add_levels(&mut pack, challenges));
    }
    Pack { kind: PackKind::Chapter { course, lessons }, ..pack }
}

/// Gives what they teach.
fn add_levels(pack: &mut Pack, folder: &Dir) -> Vec<(usize, Lesson)> {
    let mut lessons = Vec::new();
    let mut files: Vec<_> =
        folder.files().filter(|file| !file.path().ends_with(DESCRIPTION)).collect();
    files.sort_by_cached_key(|file| file.path());
    // A test reads every file, so none is passed over here.
    for (file, contents) in files.into_iter().filter_map(|file| Some((file, read(file)?))) {
        let taught = LESSONS.iter().filter(|(path, _)| file.path() == Path::new(path));
        lessons.extend(taught.map(|&(_, lesson)| (pack.entries.len(), lesson)));
        pack.add(contents.into(), GivenPipes::Keep);
    }
    lessons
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

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lesson {
    Tool(Tool),
    Technique(Technique),
}

impl Lesson {
    pub fn tool(self) -> Option<Tool> {
        if let Lesson::Tool(tool) = self { Some(tool) } else { None }
    }

    pub fn technique(self) -> Option<Technique> {
        if let Lesson::Technique(technique) = self { Some(technique) } else { None }
    }
}

/// Something to press. Its key always works, but is shown only once a level has taught it. In that
/// level, using it is no help.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tool {
    Cycle,
    Pen,
    Pull,
    Erase,
    Cross,
    Hint,
    Lay,
    Turn,
    PutBack,
    Mark,
    Checkpoint,
    Fill,
    Replay,
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::library::CatalogPlace;
    use crate::game::{Fingerprint, argue};
    use crate::reasoner::Step;
    use crate::rules::Limits;

    #[test]
    fn every_released_level_is_still_where_its_stars_are_filed() {
        let first = CatalogPlace::first_in(catalog());
        let released = include_str!("../../../tests/fixtures/saves/campaign-fingerprints.txt");
        assert_eq!(released.lines().count(), 100);
        for (fingerprint, name) in released.lines().filter_map(|line| line.split_once(' ')) {
            assert!(
                first.find(Fingerprint::try_from(fingerprint.to_owned()).unwrap()).is_some(),
                "{name}"
            );
        }
    }

    #[test]
    fn every_lesson_is_on_the_course_and_no_level_brings_two_tools() {
        let course: Vec<Vec<_>> = CatalogPlace::first_in(catalog())
            .onwards()
            .map(|place| place.lessons().collect())
            .collect();
        assert_eq!(course.concat(), Vec::from_iter(LESSONS.iter().map(|&(_, lesson)| lesson)));
        assert!(course.iter().all(|own| own.iter().filter_map(|own| own.tool()).count() <= 1));
    }

    #[test]
    fn next_and_previous_pass_over_the_challenges() {
        let first = CatalogPlace::first_in(catalog());
        let last = CatalogPlace { entry: first.pack().course().len() - 1, ..first };
        let (next, challenge) = (last.next().unwrap(), last.below().unwrap());
        assert_eq!((next.pack, next.entry, next.previous().unwrap().entry), (1, 0, last.entry));
        assert!(challenge.is_challenge() && challenge.next().unwrap().is_challenge());
    }

    #[test]
    fn the_course_is_long_asks_for_few_leaps_and_needs_nothing_before_its_lesson() {
        let first = CatalogPlace::first_in(catalog());
        assert!(first.onwards().count() >= 60);
        let mut taught = Vec::new();
        for place in std::iter::successors(Some(first), CatalogPlace::below) {
            let Puzzle { level, best_given, .. } = &*place.puzzle();
            let (name, own) = (&level.name, place.lessons().collect::<Vec<_>>());
            taught.extend(&own);
            let is_taught = |technique| taught.contains(&Lesson::Technique(technique));
            // The first chapter's challenges look ahead, and the last ones can need nothing new.
            let may_need_anything = place.is_challenge()
                && (place.pack == 0 || Technique::PROVING.iter().copied().all(is_taught));
            if !place.pack().is_chapter() || may_need_anything {
                continue;
            }

            let steps = argue(level, best_given.as_ref().unwrap(), 1.0, &|| false).steps;
            let is_leap =
                |step: &&Step| step.technique >= Technique::Suppose && step.free != Some(true);
            let leaps = steps.iter().filter(is_leap).count();
            let is_repair = matches!(level.limits, Limits::Repair(_));
            assert!(leaps <= 2 || is_repair || place.is_challenge(), "{name} takes {leaps} leaps");

            // A bare corridor is followed in one step, which takes no idea.
            let techniques = steps.iter().filter(|_| steps.len() > 1).flat_map(Step::techniques);
            let tools = [(level.limits.is_turn(), Tool::Turn), (is_repair, Tool::PutBack)];
            let needed: Vec<_> = techniques
                .filter(|&technique| technique != Technique::Choice)
                .map(Lesson::Technique)
                .chain(tools.into_iter().filter(|tool| tool.0).map(|tool| Lesson::Tool(tool.1)))
                .collect();
            for lesson in own.iter().filter(|lesson| lesson.tool().is_none()) {
                assert!(needed.contains(lesson), "{name} does not need its own {lesson:?}");
            }
            for lesson in &needed {
                assert!(taught.contains(lesson), "{name} needs {lesson:?} before its lesson");
            }
        }
    }

    #[test]
    fn each_technique_has_one_lesson() {
        let mut taught: Vec<_> = lessons().filter_map(Lesson::technique).collect();
        taught.sort();
        assert_eq!(taught, Technique::PROVING);
    }
}
