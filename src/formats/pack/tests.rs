use std::io::Cursor;

use super::*;
use crate::formats::{Contents, Loaded, Source, code};
use crate::rules::testing::board;
use crate::rules::{Board, Cell, Limits, MAX_SIDE, PipeKind, Side};

const SAMPLE: &str = include_str!("../../../tests/fixtures/levels/format-3.toml");

fn load(text: &str) -> Result<Loaded, String> {
    let source = Source::new("pack", "pack", Cursor::new(text.to_owned()), None);
    source.and_then(Source::load).map_err(|error| format!("{error:#}"))
}

fn read(text: &str) -> (PackFile, Vec<String>) {
    let Loaded { contents: Contents::Pack(pack), warnings, .. } = load(text).unwrap() else {
        panic!("no pack in {text}")
    };
    (pack, warnings)
}

fn levels(pack: &PackFile) -> Vec<Level> {
    pack.levels.iter().map(|level| level.unpack().0).collect()
}

#[test]
fn format_3_opens_whole_and_is_written_as_it_was() {
    let (pack, warnings) = read(SAMPLE);
    let [first, second, third] = &levels(&pack)[..] else { panic!("not three levels") };
    assert_eq!((first.stock[PipeKind::Straight], first.par), (Some(4), Some(6)));
    assert_eq!(
        (second.hint.as_str(), third.limits),
        ("Dip, and come back up.", Limits::Turn(Some(1)))
    );
    let mut writer = Writer::default();
    [first, second, third].into_iter().for_each(|level| writer.add(level).unwrap());
    assert_eq!(
        (writer.finish(&pack.title, &pack.about).unwrap().as_str(), warnings.len()),
        (SAMPLE, 0)
    );
}

#[test]
fn a_pack_is_the_same_however_it_was_typed_or_sent() {
    let quoted: String = SAMPLE.lines().map(|line| format!("> {line}\n")).collect();
    for typed in [
        SAMPLE.replace('\n', "\r\n"),
        SAMPLE.replace('\n', "\r"),
        SAMPLE.replace("[level.", "["),
        SAMPLE.replace("[[level]]", "  [[ Level ]] # next"),
        SAMPLE.replace("[[level]]", "[[level]]\nformat = 2"),
        SAMPLE.replace("format = 3\n", ""),
        SAMPLE.replace("\"Three for Friday\"", "“Three for Friday”"),
        format!("Here you are:\n```toml\n{SAMPLE}```\nHave fun!\n"),
        quoted,
    ] {
        assert_eq!(read(&typed), read(SAMPLE), "{typed}");
    }
    let inline =
        "format = 3\nlevel = [{ board = '> . W', stock = { cross = 0 } }, { board = '>' }]";
    let (pack, warnings) = read(inline);
    assert_eq!((levels(&pack)[0].name.as_str(), warnings.len()), ("Level 1", 1));
}

#[test]
fn a_bad_level_is_named_by_its_number_and_line_and_costs_no_other() {
    let long_hint = format!("hint = \"{}", "a".repeat(text::LONGEST_TEXT));
    for (good, bad, message) in [
        ("# . . #", "# . T #", "line 29: row 2, column 3 of the board"),
        ("au lait\"", "au lait", "line 25: "),
        ("par = 4", "par = 9", "line 31: par is 9"),
        ("hint =", "hnit =", "line 26: unknown key `hnit`: did you mean `hint`?"),
        ("board = \"\"\"\n> . . W\n# . . #\n\"\"\"", "", "line 24: no board"),
        ("hint = \"", &long_hint, "line 26: `hint` has 10022 characters, and the limit is 10000"),
    ] {
        let (pack, warnings) = read(&SAMPLE.replacen(good, bad, 1));
        assert_eq!(
            crate::formats::numbers(&pack.left_out).take(pack.levels.len()).collect::<Vec<_>>(),
            [1, 3]
        );
        let due = format!("pack: level 2 is left out: {message}");
        assert!(warnings.len() == 1 && warnings[0].starts_with(&due), "{warnings:?}");
    }
}

#[test]
fn a_pack_with_a_bad_head_or_no_good_level_is_refused() {
    for (text, message) in [
        (SAMPLE.replace("format = 3", "format = 4"), "line 1: format 4 needs a newer riser"),
        (SAMPLE.replace("format = 3", "format = 2"), "line 1: a pack needs `format = 3`"),
        (SAMPLE.replace("title", "titel"), "line 2: unknown key `titel`: did you mean `title`?"),
        ("format = 3\nboard = '> . W'".to_owned(), "belongs under a line `[[level]]`"),
        ("format = 3\ntitle = 'Soon'".to_owned(), "has no `[[level]]`"),
        ("[[level]]\nname = 'Soon'".to_owned(), "level 1: line 1: no board"),
        ("[[level]]\n".repeat(MOST_LEVELS + 1), "more than the limit of 10000 levels"),
    ] {
        let error = load(&text).unwrap_err();
        assert!(error.contains(message), "{error}");
    }
}

#[test]
fn every_text_is_taken_up_to_its_limit_and_refused_past_it() {
    let (name, other) = (text::LONGEST_NAME, text::LONGEST_TEXT);
    for (template, most) in [
        ("name = '?'\nboard = '> . W'", name),
        ("?\n> . W\n. # .", name),
        ("about = '?'\nboard = '> . W'", other),
        ("hint = '?'\nboard = '> . W'", other),
        ("title = '?'\n[[level]]\nboard = '> . W'", name),
        ("about = '?'\n[[level]]\nboard = '> . W'", other),
        ("[[level]]\nname = '?'\nboard = '> . W'", name),
        ("format = 3\nlevel = [{ name = '?', board = '> . W' }]", name),
    ] {
        assert!(load(&template.replace('?', &"水".repeat(most))).is_ok(), "{template}");
        let error = load(&template.replace('?', &"水".repeat(most + 1))).unwrap_err();
        assert!(error.ends_with(&format!("the limit is {most}")), "{error}");
    }
}

#[test]
fn codes_stay_packed_and_a_mistyped_one_is_still_noticed() {
    let mut cells = vec![Cell::Empty; MAX_SIDE * MAX_SIDE];
    (cells[0], cells[2]) = (Cell::Inlet(Side::East), Cell::Outlet(Side::West));
    let huge = code::write(&Level::new("Huge", Board::new(MAX_SIDE, cells).unwrap()), None);
    let small = Level::new("Small", board("> . W"));
    let many = format!("{huge}\n").repeat(5000);
    let text =
        format!("{many}{}\n{} and so on", &huge[..huge.len() - 1], code::write(&small, None));
    let (pack, warnings) = read(&text);
    assert!(warnings.len() == 1 && warnings[0].contains("code 5001 is left out"), "{warnings:?}");
    assert_eq!((pack.levels.len(), pack.levels[4999].cells()), (5001, MAX_SIDE * MAX_SIDE));
    assert_eq!(pack.levels[5000].unpack(), (small, None));
}
