mod windows;

use std::fs;
use std::rc::Rc;
use std::sync::mpsc;

use jiff::civil::{Date, date};
use tempfile::TempDir;

use super::drafts::SavedDraft;
use super::user_file::UserFile;
use super::*;
use crate::game::library::{CatalogPlace, Generated, Origin};
use crate::game::play::{Attempt, Effort, Finish, Help, HighScore, Progress};
use crate::game::{Difficulty, PuzzleKind, Recipe, Technique};
use crate::rules::testing::board;
use crate::rules::{Board, Level, Limits, Pipe, PipeKind, Pos};

/// A game's progress, and the store that it is kept in.
struct Kept {
    progress: Rc<Progress>,
    store: Rc<Store>,
}

impl std::ops::Deref for Kept {
    type Target = Progress;

    fn deref(&self) -> &Progress {
        &self.progress
    }
}

impl Kept {
    fn flush(&self) -> bool {
        self.store.flush()
    }

    fn keep_work(&self, work: &Work) {
        self.store.save(Change::Work(Box::new(work.clone())));
    }
}

fn open(folder: &Path) -> (Kept, mpsc::Receiver<String>) {
    let (report, reports) = mpsc::channel();
    let store = Rc::new(Store::open(Some(folder.to_owned()), move |it| drop(report.send(it))));
    (Kept { progress: Rc::new(Progress::kept_in(store.clone())), store }, reports)
}

fn endless_bookmark() -> Bookmark {
    let generated = ENDLESS.generated();
    Bookmark::Puzzle { name: "Sample".to_owned(), puzzle: puzzle().fingerprint, generated }
}

fn puzzle() -> Arc<Puzzle> {
    let mut level = Level::new("Sample", board("> . . W / . . . #"));
    level.stock[PipeKind::Cross] = Some(1);
    Arc::new(Puzzle::new(level, Some(board("> │ . W / . . . #"))))
}

fn worked_on() -> Work {
    let progress = Progress::default();
    Attempt::note_help(&puzzle(), Help::Hints(0), &progress);
    let mut work = progress.work(&puzzle()).unwrap();
    work.lay(Pos::new(0, 1), Some(Pipe::Horizontal)).unwrap();
    work.restart();
    work.lay(Pos::new(1, 1), Some(Pipe::Cross)).unwrap();
    work.adopt(&puzzle().level.board);
    work.undo().unwrap();
    work
}

fn short_run(helped: bool) -> Best {
    Best { score: 2, par: 4, par_is_proven: false, helped, board: board("> ─ ─ W / . . . #") }
}

fn long_run() -> Best {
    Best {
        score: 4, par: 4, par_is_proven: false, helped: true, board: board("> ┐ ┌ W / . └ ┘ #")
    }
}

const ENDLESS: Origin = Origin::Generated(Generated::Endless(Recipe {
    kind: PuzzleKind::Classic,
    side: 7,
    difficulty: Difficulty::Hard,
    seed: 9,
}));
const HIGH_SCORE: HighScore =
    HighScore { points: 450, round: 3, seed: 5, date: date(2026, 12, 25), game: 1 };

fn add_daily(records: &mut Records, date: Date, stars: u8) {
    records.finishes.add(
        Generated::Daily(date, PuzzleKind::Classic),
        Finish { stars, effort: None, keeps_streak: true },
    );
}

fn fill(store: &Kept) {
    store.keep_work(&worked_on());
    store.offer_best(&puzzle(), &long_run());
    store.store.save(Change::Bookmark(endless_bookmark(), None));
    let draft = SavedDraft {
        level: puzzle().level.clone(),
        run: None,
        file: Some(UserFile::new(Path::new("sample.toml"))),
        subject: Some(Fingerprint(7)),
        changed: 0,
    };
    store.store.file_draft(Fingerprint(8), Some(draft), Vec::new());
    store.update_records(|records| {
        add_daily(records, date(2026, 12, 25), 2);
        records.add_high_score(HIGH_SCORE);
        records.levels.insert("sample.toml".to_owned());
    });
}

fn assert_holds_everything(folder: &Path) {
    let (store, reports) = open(folder);
    let (resumed, expected) = (store.work(&puzzle()).unwrap(), worked_on());
    assert_eq!((resumed.board(), resumed.history()), (expected.board(), expected.history()));
    assert_eq!(*store.best(&puzzle()).unwrap(), long_run());
    assert_eq!(store.bookmark().unwrap(), endless_bookmark());
    let [(_, draft)] = &store.store.drafts(Some(Fingerprint(7)))[..] else {
        panic!("not one draft")
    };
    assert!(
        draft.level == puzzle().level && draft.file.as_ref().unwrap().path.ends_with("sample.toml")
    );
    let records = store.records();
    assert_eq!(records.finishes.stars_on(date(2026, 12, 25)), [0, 0, 2]);
    assert_eq!((&records.arcade[..], records.levels.len()), (&[HIGH_SCORE][..], 1));
    assert_eq!(reports.try_iter().collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn everything_saved_comes_back() {
    let folder = TempDir::new().unwrap();
    fill(&open(folder.path()).0);
    assert_holds_everything(folder.path());
}

#[test]
fn format_1_opens_whole() {
    // A copy, because a store sets aside what it can't read.
    let folder = TempDir::new().unwrap();
    include_dir::include_dir!("$CARGO_MANIFEST_DIR/tests/fixtures/saves/format-1")
        .extract(&folder)
        .unwrap();
    assert_holds_everything(folder.path());
}

#[test]
fn format_2_holds_marks_and_checkpoints() {
    let mut work = worked_on();
    work.toggle_mark(Pos::new(1, 1)).unwrap();
    work.checkpoint();
    work.lay(Pos::new(0, 2), Some(Pipe::Horizontal)).unwrap();
    work.checkpoint();
    work.checkpoint();
    let folder = TempDir::new().unwrap();
    include_dir::include_dir!("$CARGO_MANIFEST_DIR/tests/fixtures/saves/format-2")
        .extract(&folder)
        .unwrap();
    let resumed = open(folder.path()).0.work(&puzzle()).unwrap();
    assert_eq!((resumed.marks(), resumed.checkpoints()), (work.marks(), work.checkpoints()));
}

/// Its puzzle is of format 3, and its other files of format 2.
#[test]
fn format_3_holds_limits_effort_and_each_kind_of_daily() {
    let level = Level { hint: "Go round.".to_owned(), ..puzzle().level.clone() };
    let level = Level { start: Some(puzzle().start.clone()), limits: Limits::Repair(2), ..level };
    let puzzle = Arc::new(Puzzle::new(level.clone(), None));
    let effort = Effort { time: std::time::Duration::from_millis(1500), help: Help::Hints(2) };
    let (pieces, (history, set)) = (Work::new(puzzle.clone()).pieces().clone(), Default::default());
    let mut work = Work::resume(puzzle.clone(), pieces, history, set, effort, false).unwrap();
    work.lay(Pos::new(0, 1), Some(Pipe::Horizontal)).unwrap();
    let daily = Generated::Daily(date(2026, 12, 26), PuzzleKind::Repair);
    let finish = Finish { stars: 3, effort: Some(effort), keeps_streak: true };

    let (fresh, sample) = (TempDir::new().unwrap(), TempDir::new().unwrap());
    let store = open(fresh.path()).0;
    store.keep_work(&work);
    store.update_records(|records| {
        records.finishes.add(daily, finish);
        records.techniques.insert(Technique::OnlyDoor);
    });
    let bookmark = Bookmark::Puzzle {
        name: "Sample".into(),
        puzzle: puzzle.fingerprint,
        generated: Some(daily),
    };
    store.store.save(Change::Bookmark(bookmark.clone(), None));
    let draft =
        SavedDraft { level: level.clone(), run: None, file: None, subject: None, changed: 0 };
    store.store.file_draft(Fingerprint(8), Some(draft), Vec::new());
    store.flush();
    include_dir::include_dir!("$CARGO_MANIFEST_DIR/tests/fixtures/saves/format-3")
        .extract(&sample)
        .unwrap();
    for folder in [fresh, sample] {
        let store = open(folder.path()).0;
        let resumed = store.work(&puzzle).unwrap();
        assert_eq!((resumed.changes(), resumed.effort()), (Some((1, 2)), effort));
        assert_eq!(store.records().finishes.get(daily), Some(finish));
        assert_eq!(store.records().techniques, [Technique::OnlyDoor].into());
        assert_eq!(store.bookmark().as_ref(), Some(&bookmark));
        assert_eq!(store.store.drafts(None)[0].1.level, level);
    }
}

#[test]
fn notes_and_the_moves_that_made_them_are_read_from_format_4() {
    let folder = TempDir::new().unwrap();
    include_dir::include_dir!("$CARGO_MANIFEST_DIR/tests/fixtures/saves/format-4")
        .extract(&folder)
        .unwrap();
    let mut level = Level {
        start: Some(board("> │ . W / . . . #")),
        limits: Limits::Repair(2),
        ..Level::new("", board("> . . W / . . . #"))
    };
    level.stock[crate::rules::PipeKind::Cross] = Some(1);
    let mut work = open(folder.path()).0.work(&Arc::new(Puzzle::new(level, None))).unwrap();
    let east =
        |work: &Work| work.sketch().unwrap().sides(Pos::new(1, 1)).get(crate::rules::Side::East);
    assert_eq!(east(&work), Some(true));
    work.undo().unwrap();
    assert_eq!(east(&work), Some(false));
}

/// The release's own binary wrote these, so they also hold its names for today's puzzles.
#[test]
fn a_game_that_was_played_in_a_release_goes_on_where_it_was_left() {
    let folder = TempDir::new().unwrap();
    include_dir::include_dir!("$CARGO_MANIFEST_DIR/tests/fixtures/saves/played-in-d401154")
        .extract(&folder)
        .unwrap();
    let (store, reports) = open(folder.path());
    let campaign = CatalogPlace::first_in(listed::catalog(&store.store, &store).0);
    let level = |id| campaign.find(Fingerprint(id)).unwrap().puzzle();
    assert_eq!(store.stars(&level(0xe229_a9a7_cc05_6a5b)), 3);
    let mut begun = store.work(&level(0x3671_49e9_5b62_9bde)).unwrap();
    assert_eq!(begun.board(), &board("> ─ ─ # # / # # . # # / # # . . W"));
    assert_eq!((begun.marks().len(), begun.checkpoints().len(), begun.is_helped()), (1, 1, true));
    assert!(begun.undo().is_ok());
    let Some(Bookmark::Puzzle { puzzle, .. }) = store.bookmark() else { panic!("no bookmark") };
    let daily = store.store.bookmarked(puzzle, true).unwrap();
    assert_eq!(store.work(&daily).unwrap().effort().time.as_millis(), 3494);
    assert_eq!(store.store.drafts(None)[0].1.level.board.open_cells(), 33);
    assert_eq!(store.records().techniques, [Technique::Stock].into());
    assert_eq!(reports.try_iter().collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn a_folder_that_a_release_listed_stays_until_any_window_takes_it_off() {
    let (data, levels) = (TempDir::new().unwrap(), TempDir::new().unwrap());
    fs::write(levels.path().join("a.toml"), "board = '> . W'").unwrap();
    let records =
        serde_json::json!({ "format": 2, "arcade": [], "levels": [], "folders": [levels.path()] });
    fs::write(data.path().join(RECORDS), records.to_string()).unwrap();
    let (first, second) = (open(data.path()).0, open(data.path()).0);
    assert_eq!(listed::packs(&second).len(), 1);
    listed::remove(&first, &listed::packs(&first)[0]);
    first.flush();
    second.update_records(|records| records.techniques.extend([Technique::OnlyDoor]));
    second.flush();
    assert!(listed::packs(&open(data.path()).0).is_empty());
}

#[test]
fn a_save_opens_with_a_name_that_no_file_may_have() {
    let folder = TempDir::new().unwrap();
    let puzzle = Arc::new(Puzzle::new(Level::new("a".repeat(5000), board("> . W")), None));
    open(folder.path()).0.keep_work(&Work::new(puzzle.clone()));
    assert!(open(folder.path()).0.work(&puzzle).is_some());
}

#[test]
fn a_puzzle_from_a_file_is_continued_without_the_file() {
    let folder = TempDir::new().unwrap();
    let origin = Origin::Listed(CatalogPlace::alone(puzzle()));
    Attempt::open(origin, puzzle(), open(folder.path()).0.progress);
    let continued = open(folder.path()).0.store.bookmarked(puzzle().fingerprint, false).unwrap();
    assert_eq!(
        (continued.fingerprint, continued.given_score),
        (puzzle().fingerprint, puzzle().given_score)
    );
}

#[test]
fn two_games_keep_each_others_results() {
    let (folder, work) = (TempDir::new().unwrap(), &puzzle());
    let (first, second) = (open(folder.path()).0, open(folder.path()).0);
    assert_eq!((second.best(work), second.records().finishes.streak(date(2027, 1, 2))), (None, 0));
    first.offer_best(work, &long_run());
    first.update_records(|records| add_daily(records, date(2027, 1, 1), 1));
    first.flush();
    second.offer_best(work, &short_run(false));
    second.update_records(|records| add_daily(records, date(2027, 1, 2), 1));
    second.flush();
    let third = open(folder.path()).0;
    assert_eq!(
        (third.best(work).unwrap().score, third.records().finishes.streak(date(2027, 1, 2))),
        (4, 2)
    );
}

/// Each game reads the file, adds its day and writes it back.
#[test]
fn games_that_save_at_the_same_moment_lose_nothing() {
    const GAMES: i8 = 8;
    const DAYS: i8 = 12;
    let (folder, start) = (TempDir::new().unwrap(), std::sync::Barrier::new(GAMES as usize));
    std::thread::scope(|scope| {
        for month in 1..=GAMES {
            let (disk, start) = (Disk::new(Some(folder.path().to_owned()), Box::new(drop)), &start);
            scope.spawn(move || {
                start.wait();
                for day in 1..=DAYS {
                    let mut records = Records::default();
                    add_daily(&mut records, date(2027, month, day), 1);
                    disk.update(Path::new(RECORDS), |it| {
                        records.merged_with(it.unwrap_or_default())
                    })
                    .unwrap();
                }
            });
        }
    });
    let records = open(folder.path()).0.records();
    for month in 1..=GAMES {
        assert_eq!(records.finishes.streak(date(2027, month, DAYS)), DAYS as usize, "game {month}");
    }
}

#[test]
fn the_same_score_without_help_is_better() {
    assert!(!short_run(true).merged_with(&short_run(false)).helped);
    assert!(!short_run(false).merged_with(&short_run(true)).helped);
}

#[test]
fn a_damaged_save_is_set_aside_and_reported() {
    let wrong_score = r#"{"format":1,"score":9,"par":2,"helped":false,"board":"> - W"}"#;
    for damaged in ["", "{\"format\":1,\"sco", "[1]", wrong_score] {
        let folder = TempDir::new().unwrap();
        let path = folder.path().join(filed("results", puzzle().fingerprint));
        fs::create_dir(path.parent().unwrap()).unwrap();
        fs::write(&path, damaged).unwrap();
        let (store, reports) = open(folder.path());
        assert_eq!(store.best(&puzzle()), None);
        assert!(reports.try_recv().unwrap().contains("set aside"));
        assert_eq!(fs::read_to_string(path.with_added_extension("damaged-1")).unwrap(), damaged);
    }
}

#[test]
fn a_newer_save_is_left_untouched() {
    let (folder, newer) = (TempDir::new().unwrap(), r#"{"format":99,"daily":"in another shape"}"#);
    fs::write(folder.path().join(RECORDS), newer).unwrap();
    let (store, reports) = open(folder.path());
    fill(&store);
    store.flush();
    assert_eq!(fs::read_to_string(folder.path().join(RECORDS)).unwrap(), newer);
    assert_eq!(reports.try_iter().filter(|report| report.contains("newer riser")).count(), 1);
}

#[test]
fn a_disk_that_takes_nothing_is_reported_once_and_play_goes_on() {
    let not_a_folder = tempfile::NamedTempFile::new().unwrap();
    let (store, reports) = open(not_a_folder.path());
    fill(&store);
    store.flush();
    let reports: Vec<_> = reports.try_iter().collect();
    assert!(reports.len() == 1 && reports[0].contains("can't save"), "{reports:?}");
    assert_eq!(*store.best(&puzzle()).unwrap(), long_run());
}

#[test]
fn a_save_that_failed_is_made_once_the_disk_is_back() {
    let home = TempDir::new().unwrap();
    let folder = home.path().join("data");
    fs::write(&folder, "a file, in the folder's way").unwrap();
    let store = open(&folder).0;
    fill(&store);
    assert!(!store.flush());
    fs::remove_file(&folder).unwrap();
    drop(store);
    assert_holds_everything(&folder);
}

#[test]
fn a_folder_is_a_pack_in_counting_order_without_its_bad_files() {
    let folder = TempDir::new().unwrap();
    for (name, board) in [("10", "> . W"), ("2", "> . . W"), ("3", "> .")] {
        let level = format!("format = 1\nname = \"{name}\"\nboard = \"{board}\"");
        fs::write(folder.path().join(format!("{name}.toml")), level).unwrap();
    }
    let about: Vec<u8> =
        "\u{feff}Étangs\r\nTwo ponds.".encode_utf16().flat_map(u16::to_le_bytes).collect();
    fs::write(folder.path().join("about.txt"), about).unwrap();
    let opened = folder::open(folder.path(), Default::default()).unwrap();
    let names: Vec<_> =
        opened.entries.iter().map(|entry| entry.puzzle().level.name.clone()).collect();
    assert_eq!((names, opened.title.as_str()), (vec!["2".to_owned(), "10".to_owned()], "Étangs"));
    assert!(opened.warnings[0].contains("3.toml"));
}

#[test]
fn a_result_filed_under_another_puzzle_is_passed_over() {
    let folder = TempDir::new().unwrap();
    let store = open(folder.path()).0;
    store.offer_best(
        &puzzle(),
        &Best { board: board("> ─ ─ W / . . . . / . . . ."), ..short_run(false) },
    );
    drop(store);
    assert_eq!(open(folder.path()).0.best(&puzzle()), None);
}
