use proptest::prelude::*;

use super::*;
use crate::rules::testing::{board, levels, seeded};
use crate::rules::{Cell, MAX_SIDE, Pipe, Side};

const CLEAN: &str = include_str!("../../../tests/fixtures/levels/format-1.toml");

fn fault(text: &str) -> String {
    read(text.as_bytes()).unwrap_err().to_string()
}

#[test]
fn a_level_is_written_as_it_was_read() {
    let level = read(CLEAN.as_bytes()).unwrap();
    assert_eq!(level.board, board("> . . . / . # . . / . . . W"));
    assert_eq!(PipeKind::ALL.map(|kind| level.stock[kind]), [Some(4), None, Some(0)]);
    assert_eq!(write(&level), CLEAN);
}

#[test]
fn ways_of_typing_a_level_read_the_same() {
    let glyphs = |others: &str| -> String {
        let other =
            |c| "─┐┌┘└".chars().position(|usual| usual == c).and_then(|at| others.chars().nth(at));
        CLEAN.chars().map(|c| other(c).unwrap_or(c)).collect()
    };
    for text in [
        format!("\u{feff}{CLEAN}"),
        format!("{CLEAN}\x1a"),
        format!("{CLEAN}\0\0\0\0"),
        format!("Here is my level:\n\n```toml\n{CLEAN}```\nHave fun!"),
        format!("关卡\n{CLEAN}\nIt's a good one!\n"),
        CLEAN.replace('\n', "\r\n"),
        CLEAN.replace('\n', "\r"),
        CLEAN.lines().map(|line| format!("> {line}\n")).collect(),
        CLEAN.replace('\n', "\r\r\n"),
        CLEAN.replace('\n', "  \n\n\t  "),
        CLEAN.replace('\n', "\n\u{a0}\u{3000}\u{200b}"),
        CLEAN.replace(" = ", "\u{a0}＝ "),
        CLEAN.replace("= \"", "= “").replace('"', "”"),
        CLEAN.replace('"', "'"),
        CLEAN.replace("board", "Board").replace("stock", "STOCK").replace("cross", "Cross"),
        CLEAN.replace("par = 6", "par = 6.0").replace("= 4", "= \"4\"").replace("= 0", "= ０"),
        CLEAN.replace(". .", "..").replace('W', "w").replace('>', "＞"),
        CLEAN.replace("format = 1\n", ""),
        glyphs("-7FJL"),
        glyphs("─╮╭╯╰"),
        glyphs("━┓┏┛┗"),
        glyphs("═╗╔╝╚"),
    ] {
        assert_eq!(
            read(text.as_bytes()).map(|level| write(&level)),
            Ok(CLEAN.to_owned()),
            "{text}"
        );
    }
}

#[test]
fn ways_of_saving_a_level_read_the_same() {
    let text = CLEAN.replace("Round the rock", "绕过石头");
    let marked = format!("\u{feff}{text}");
    for bytes in [
        marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        marked.clone().into_bytes(),
    ] {
        let bytes: Vec<u8> = bytes;
        assert_eq!(read(&bytes).map(|level| write(&level)), Ok(text.clone()));
    }
    let western = read(b"name = \"R\xe9servoir\"\nboard = \"> W\"").unwrap();
    assert_eq!(western.name, "R\u{fffd}servoir");
}

#[test]
fn a_fault_is_named_with_its_line() {
    for (from, to, message) in [
        ("board", "baord", "line 4: unknown key `baord`: did you mean `board`?"),
        ("cross", "crosses", "line 18: unknown key `crosses`: did you mean `cross`?"),
        ("cross", "par", "line 18: unknown key `par`: it belongs above [stock]"),
        ("par", "elbow", "line 9: unknown key `elbow`: it belongs under [stock]"),
        ("about", "NAME", "line 3: `name` is given twice"),
        ("format = 1", "format = 4\nnew = 1", "line 1: format 4 needs a newer riser"),
        ("format = 1", "format: 1", "line 1: "),
        ("par = 6", "par = -6", "line 9: `par` must be a whole number, 0 or more, in `par = -6`"),
        ("par = 6", "par = 5", "line 9: par is 5, but the solution delivers a score of 6"),
        ("par = 6", "par = 10", "line 9: par is 10, but the board has room for only 9 pipes"),
        ("straight = 4", "straight = 1", "line 10: the solution lays more straights than"),
        (". # . .", ". # .", "line 6: row 2 of the board has 3 cells where 4 are due, in `. # .`"),
        (". # . .", ". # ├ .", "line 6: row 2, column 3 of the board: `├` has three openings"),
        (". # . .", ". # v .", "line 5: the board has two inlets, at row 1, column 1 and at row 2"),
        (". # ┌ ┘", ". . ┌ ┘", "line 10: row 2, column 2 of the solution is `.` where the board"),
        (". # ┌ ┘\n", "", "line 10: the solution is 4 wide and 2 high, and the board is 4 wide"),
    ] {
        let fault = fault(&CLEAN.replace(from, to));
        assert!(fault.starts_with(message), "{fault}");
    }
}

#[test]
fn control_codes_reach_neither_a_name_nor_a_message() {
    let level = read(
        br#"name = "a\u001b[2J\nb\u202e"
        board = "> W""#,
    );
    assert_eq!(level.unwrap().name, "a[2J b");
    assert!(fault("board = \"> \\u001b W\"").contains(r"`\x1b` is none of the cells"));
    assert!(fault("\"\\u001b[2J\" = 1").contains(r"unknown key `\x1b[2J`"));
}

#[test]
fn the_largest_level_round_trips_and_a_larger_one_is_refused() {
    let ends = [Cell::Inlet(Side::East), Cell::Outlet(Side::West)];
    let cells = ends.into_iter().chain(std::iter::repeat(Cell::Pipe(Pipe::Cross)));
    let board = Board::new(MAX_SIDE, cells.take(MAX_SIDE * MAX_SIDE)).unwrap();
    let level = Level { solution: Some(board.clone()), ..Level::new("Largest", board) };
    assert!(read(write(&level).as_bytes()) == Ok(level));
    assert!(fault(&format!("board = \">W{}\"", ".".repeat(999))).contains("limit of 1000"));
    assert!(fault(&"a = 1\n".repeat(200_000)).contains("more keys and values"));
    assert!(fault(&"#".repeat(MAX_BYTES + 1)).contains("limit of 16 MiB"));
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn levels_round_trip(level in levels(12)) {
        prop_assert_eq!(read_board(&level.board.to_string()), Ok(level.board.clone()));
        prop_assert_eq!(read(write(&level).as_bytes()), Ok(level));
    }
}

const FORMAT_2: &str = include_str!("../../../tests/fixtures/levels/format-2.toml");

#[test]
fn format_2_opens_whole_and_so_does_its_share_code() {
    let level = read(FORMAT_2.as_bytes()).unwrap();
    assert_eq!((write(&level).as_str(), level.limits), (FORMAT_2, Limits::Repair(2)));
    let code = include_str!("../../../tests/fixtures/levels/code-2.txt").trim();
    assert_eq!(crate::formats::code::write(&level, level.solution.as_ref()), code);
    assert_eq!(crate::formats::code::read(code).unwrap().0.start, level.start);
}

#[test]
fn a_start_and_a_solution_keep_to_their_limits() {
    for (from, to, cause) in [
        ("format = 2", "format = 1", "line 4: `hint` needs `format = 2`"),
        ("changes = 2", "changes = 1", "the solution makes 2 changes"),
        (
            "changes = 2",
            "turn_only = true",
            "row 1, column 2 of the solution is `┐` where the start has `─`",
        ),
        ("changes = 2", "turn_only = 1", "must be true or false"),
        ("changes = 2", "cross = 2", "it belongs under [stock]"),
        ("cross = 0", "changes = 0", "it belongs under [limits]"),
        ("cross = 0", "elbow = 2", "the start lays more elbows"),
        (". └ ┘ .", ". ─ ┘ .", "row 2, column 2 of the start is `─`"),
    ] {
        let error = read(FORMAT_2.replace(from, to).as_bytes()).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn an_update_raises_the_format_when_it_must_and_keeps_comments() {
    let level = read(FORMAT_2.as_bytes()).unwrap();
    let plain = level.clone().starting_from(None, Limits::Free);
    let raised = update(format!("# Mine.\n{}", write(&plain)).as_bytes(), &level).unwrap();
    assert!(raised.starts_with(b"# Mine.\nformat = 2\n"));
    assert_eq!(read(&update(&raised, &plain).unwrap()), Ok(plain));
}
