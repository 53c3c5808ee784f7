use std::io::{self, Read};

use proptest::prelude::*;
use serde_json::json;

use super::*;
use crate::formats::encoding;
use crate::rules::testing::{board, judge_boards, seeded};
use crate::rules::{Dice, Flow, PipeKind};

const FIRST: &str = "3 5 5 6 0\n10 3 5 15 6\n10 10 0 10 40\n10 9 5 12 18\n9 5 5 5 12\n";
const SECOND: &str = "3 5 5 6 0\n10 0 0 15 6\n10 10 0 0 40\n10 9 5 12 18\n9 5 5 5 12\n";

fn sample() -> String {
    format!("2\n5\n{FIRST}5\n{SECOND}")
}

/// The boards up to any fault, and then the fault or the warnings.
fn read(input: impl Read) -> (Vec<Board>, Result<Vec<String>, String>) {
    let mut boards = Vec::new();
    let ending = encoding::decoded(input).and_then(|input| {
        let mut reader = Reader::new(input);
        while let Some(board) = reader.next_board()? {
            boards.push(board);
        }
        Ok(reader.warnings())
    });
    (boards, ending.map_err(|error| error.to_string()))
}

fn scores(bytes: impl AsRef<[u8]>) -> (Vec<usize>, Result<Vec<String>, String>) {
    let (boards, ending) = read(bytes.as_ref());
    (boards.iter().map(|board| Flow::run(board).score()).collect(), ending)
}

fn assert_all_read_as_the_sample<T: AsRef<[u8]>>(files: impl IntoIterator<Item = T>) {
    for file in files {
        let shown = String::from_utf8_lossy(file.as_ref()).into_owned();
        assert_eq!(scores(file), (vec![18, 14], Ok(vec![])), "\n{shown}");
    }
}

fn each_line(change: impl Fn(&str) -> String) -> String {
    sample().lines().map(|line| change(line) + "\n").collect()
}

fn each_number(change: impl Fn(&str) -> String) -> String {
    each_line(|line| line.split(' ').map(&change).collect::<Vec<_>>().join(" "))
}

fn wrapped(text: &str, numbers: usize) -> String {
    let words: Vec<_> = text.split_whitespace().collect();
    words.chunks(numbers).map(|line| line.join(" ") + "\n").collect()
}

#[test]
fn any_encoding_is_read() {
    let text = format!("样例输入\r\n{}样例输出\r\n18\r\n14", sample().replace(' ', "\u{3000}"));
    let marked = format!("\u{feff}{text}");
    let appended = format!("5\n{SECOND}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_all_read_as_the_sample::<Vec<u8>>([
        marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        sample().encode_utf16().flat_map(u16::to_le_bytes).collect(),
        sample().encode_utf16().flat_map(u16::to_be_bytes).collect(),
        sample().trim().encode_utf16().flat_map(u16::to_le_bytes).chain(*b"\n").collect(),
        format!("\u{feff}{}", sample()).chars().flat_map(|c| u32::from(c).to_le_bytes()).collect(),
        sample().chars().flat_map(|c| u32::from(c).to_be_bytes()).collect(),
        encoding_rs::GBK.encode(text.split("样例输出").next().unwrap()).0.into_owned(),
        encoding_rs::SHIFT_JIS.encode(&format!("入力例\n{}", sample())).0.into_owned(),
        encoding_rs::BIG5.encode(&format!("範例輸入\n{}", sample())).0.into_owned(),
        encoding_rs::WINDOWS_1252.encode(&sample().replace(' ', "\u{a0}")).0.into_owned(),
        [format!("2\n5\n{FIRST}").into_bytes(), appended].concat(),
    ]);
}

#[test]
fn any_line_ends_separators_and_padding_are_read() {
    let line_ends = ["\r", "\r\r\n", "\n\r", "\u{2028}", "\u{85}", " \n\n\t", "<br>", r"\n", ";\n"];
    assert_all_read_as_the_sample(line_ends.map(|end| sample().replace('\n', end)));
    let gaps = [";", ", ", "，", "、", "；", " | ", "\u{2009}", "\u{200b} ", "&nbsp;", "\t\t"];
    assert_all_read_as_the_sample(gaps.map(|gap| sample().replace(' ', gap)));
    assert_all_read_as_the_sample(
        ["\x1a", "\0\0\0\0\0\0", "\x0c", ",,,,\n"].map(|end| sample() + end),
    );
    assert_all_read_as_the_sample([
        each_line(|line| format!("> {line}")),
        each_line(|line| format!("│ {} │", line.replace(' ', " │ "))),
        each_line(|line| format!("{line}^M")),
        each_line(|line| format!("{line}\t#note 3")),
        each_line(|line| format!("{line} /* 7 */")),
        sample().replace('\n', " / "),
        sample().replace("6 0\n", "6 0 <- the first row\n"),
        sample().lines().zip(1..).map(|(line, number)| format!("{number:6}\t{line}\n")).collect(),
        each_line(|line| format!("\"{line}\"")),
        each_line(|line| format!("[{}],", line.replace(' ', ", "))),
        each_line(|line| format!("<tr><td>{}</td></tr>", line.replace(' ', "</td><td>"))),
        each_line(|line| format!("{line} // 7 more")),
        each_line(|line| format!("\u{feff}{line} # a note")),
    ]);
}

#[test]
fn any_spelling_of_a_whole_number_is_read() {
    let widen = |c: char| char::from_u32(c as u32 - '0' as u32 + '０' as u32).unwrap();
    assert_all_read_as_the_sample([
        each_number(|number| format!("{number}.0")),
        each_number(|number| format!("{number}.")),
        each_number(|number| format!("{number:0>3}")),
        each_number(|number| format!("+{number}")),
        each_number(|number| format!("“{number}”")),
        each_number(|number| format!("{:.18e}", number.parse::<f64>().unwrap())),
        each_number(|number| number.chars().map(widen).collect()),
    ]);
}

#[test]
fn text_around_the_data_is_passed_over() {
    let (sample, one_line) = (sample(), wrapped(&sample(), 99));
    let labelled: String =
        FIRST.lines().zip(1..).map(|(row, number)| format!("Row {number}: {row}\n")).collect();
    assert_all_read_as_the_sample([
        format!("```text\n{sample}```\n## Output\n```text\n18\n14\n```\n"),
        format!("sep=,\nExported,2024-01-02 10:30\nA,B,C,D,E\n{sample}"),
        format!("PS C:\\Users\\li> type 1892.in\n{sample}PS C:\\Users\\li>"),
        format!("2\nCase 1:\n5\n{FIRST}Case #2:\n5\n{SECOND}"),
        format!("T = 2\nCase 1: 5\n{FIRST}-----\n第2组：5\n{SECOND}"),
        format!("2\nn = 5\n{labelled}n = 5\n{SECOND}"),
        format!("{sample}Output:\nCase 1: 18\nCase 2: 14\n"),
        format!("{sample}Expected\n18 14\n"),
        format!("2024年3月5日10时32分11秒\n输入{}输出18 14", one_line.trim()),
        format!("Sample Input{}Sample Output18\n14", sample.trim()),
        format!("2 boards\n5x5\n{FIRST}5 x 5\n{SECOND}"),
        format!("Sample Input {} Sample Output 18 14", one_line.trim()),
        format!("Input 1\n1\n5\n{FIRST}Output 1\n18\nInput 2\n1\n5\n{SECOND}Output 2\n14\n"),
        format!("Input 1\n5\n{FIRST}Output 1\n18\nInput 2\n5\n{SECOND}Output 2\n14\n"),
        format!(
            "1892\n接水管游戏\nAccept: 108 Submit: 411\nTime Limit: 1000 mSec Memory Limit : 32768 KB\n\
             管道有 3、5、6、9、10、12、15\nThe ends are 17, 18, 20, 24 and 33, 34, 36 or 40.\n\
             n (5 <= n <= 50)\nSample Input\n{sample}Sample Output\n18\n14\nSource\n2010\n"
        ),
    ]);
}

#[test]
fn the_count_the_sides_and_the_line_breaks_may_be_missing() {
    let [first, second] = [FIRST, SECOND].map(|rows| wrapped(rows, 25));
    assert_all_read_as_the_sample([
        format!("5\n{FIRST}5\n{SECOND}"),
        format!("{FIRST}\n{SECOND}"),
        format!("2\n{FIRST}{SECOND}"),
        format!("2 5\n{FIRST}5\n{SECOND}"),
        format!("1\n5\n{FIRST}1\n5\n{SECOND}"),
        format!("2\n5\n{first}5\n{second}"),
        format!("2\n5 {first}5 {second}"),
        format!("2\n5 {FIRST}5 {SECOND}"),
        format!("{first}{second}"),
        format!("[[{}]]", format!("{FIRST}{SECOND}").trim().replace(' ', ",").replace('\n', "],[")),
        format!("2\n5\n{}5\n{}", wrapped(FIRST, 7), wrapped(SECOND, 10)),
        wrapped(&format!("5\n{FIRST}5\n{SECOND}"), 99),
        wrapped(&format!("5\n{FIRST}5\n{SECOND}"), 1),
    ]);
    assert_all_read_as_the_sample((1..30).map(|numbers| wrapped(&sample(), numbers)));
}

#[test]
fn what_is_odd_but_clear_gives_every_board_and_a_warning() {
    for (file, warning) in [
        (sample().replacen('2', "3", 1), "the count says 3 boards, but the file has 2"),
        (sample().replacen('2', "0", 1), "the count says 0 boards, but the file has 2"),
        (sample().replacen('2', "1", 1), "the count says 1 board, but the file has 2"),
        (sample() + "18\n14\n", "line 14: ignored numbers that make no board"),
        (sample() + "18 14\n", "line 14: ignored numbers that make no board"),
        (format!("1892\n{}", sample()), "line 1: ignored numbers that make no board"),
        (format!("0,1,2,3,4\n{}", sample()), "line 1: ignored numbers that make no board"),
        (sample()[2..].to_owned() + "0\n", "line 13: ignored numbers that make no board"),
    ] {
        assert_eq!(scores(file), (vec![18, 14], Ok(vec![warning.to_owned()])));
    }
}

/// All of these were read by the first release.
#[test]
fn numbers_that_were_pasted_with_the_boards_are_passed_over() {
    let sample = sample();
    let column = |lines: RangeInclusive<u32>| lines.map(|line| format!("{line}\n")).collect();
    let [lines, from_zero, long]: [String; 3] = [1..=13, 0..=12, 1..=3000].map(column);
    for file in [
        format!("{sample}{lines}"),
        format!("{sample}{from_zero}"),
        format!("{sample}{long}"),
        format!("{sample}{}", lines.replace('\n', ".\n\n")),
        format!("{sample}Copy\n{lines}"),
        format!("{sample}18\n14\n{lines}"),
        format!("{sample}{lines}Sample Output\n18\n14\n1\n2\n"),
        format!("{sample}Sample Output\n18\n14\n{lines}"),
        format!("{}{lines}", wrapped(&sample, 1)),
        format!("{lines}{sample}"),
        format!("{lines}{}", &sample[2..]),
        format!("{lines}Input\n{sample}"),
        format!("1\n5\n{FIRST}{lines}1\n5\n{SECOND}{lines}"),
        format!("{sample}18\n14\n18\n14\n7\n8\n"),
        format!("{sample}Likes\n17\nSaved\n36\n"),
        format!("{sample}Share\n3 5 12\n"),
        format!("{sample}Total,41,27,15,38,76\n"),
        format!("{sample}0 0\n"),
        format!("{}0 0\n", &sample[2..]),
        format!("2024 03 05\n{sample}"),
        format!("1000 32768\n{sample}"),
        format!("18\n14\n{sample}"),
        format!("Output\n18\n14\nInput\n{sample}"),
    ] {
        let (scores, ending) = scores(&file);
        assert_eq!((scores, ending.err()), (vec![18, 14], None), "\n{file}");
    }
    assert_all_read_as_the_sample(["[#] ", "[#,] ", "#、"].map(|label| {
        let numbered =
            |(line, number): (&str, u32)| label.replace('#', &number.to_string()) + line + "\n";
        sample.lines().zip(1..).map(numbered).collect::<String>()
    }));
}

#[test]
fn a_fault_is_named_and_the_boards_before_it_are_kept() {
    let spoil = |from, to| sample().replacen(from, to, 1);
    for (file, kept, message) in [
        (spoil("5 5 5 12", "5 5 12"), 0, "line 7: row 5 of board 1 has 4 numbers where 5 are due"),
        (spoil("6 0", "6 0 0"), 0, "line 3: row 1 of board 1 has 6 numbers where 5 are due"),
        (spoil("2\n5", "2\n6"), 0, "line 3: row 1 of board 1 has 5 numbers where 6 are due"),
        (spoil("2\n5", "2\n4"), 0, "line 3: row 1 of board 1 has 5 numbers where 4 are due"),
        (spoil("10 3 5 15 6\n", ""), 0, "line 6: board 1 ends after 4 of 5 rows"),
        (spoil("10 3 5 15 6", "#N/A"), 0, "line 4: this is not a row of numbers, so board 1 ends"),
        (spoil("10 0 0", "NaN 0 0"), 1, "line 10: `NaN` is not a number, in `NaN 0 0 15 6`"),
        (spoil("10 0 0", "10 0.5 0"), 1, "line 10: `0.5` is not a whole number from 0 up"),
        (spoil("10 0 0", "10 64 0"), 1, "line 10: 64 is no cell's code"),
        (spoil("10 0 0", "10 266 0"), 1, "line 10: 266 is no cell's code"),
        (spoil("10 0 0", "10 4294967296 0"), 1, "line 10: 4294967296 is no cell's code"),
        (spoil("12\n5", "12\n-5"), 1, "line 8: `-5` cannot be the side of board 2"),
        (
            spoil("12\n5", "12\n9 5 5 5 12\n5"),
            0,
            "line 8: this row is one more than the 5 of board 1",
        ),
        (spoil("2\n", "3\n0\n"), 0, "line 2: board 1 has a side of 0"),
        (spoil("2", "-2"), 0, "line 1: `-2` cannot be the count of boards"),
        (spoil("2", "3") + "5\n", 2, "line 14: board 3 ends after 0 of 25 cells"),
        (spoil("2", "1").replace("10 0 0", "10 7 0"), 1, "line 10: 7 is none of the seven pipes"),
        (wrapped(&sample()[..100], 99), 0, "line 1: board 2 ends after 15 of 25 cells"),
        (FIRST.replacen("3 ", "", 1), 0, "line 1: row 1 of board 1 has 4 numbers where 5 are due"),
        (FIRST.replace("9 5 5 5 12\n", ""), 0, "line 4: board 1 ends after 4 of 5 rows"),
        ("2\n2\n17 6\n0\n2\n17 36\n0 0\n".to_owned(), 0, "line 4: row 2 of board 1 has 1 number"),
        (format!("5\n{FIRST}Case 2:\n5\n3 5 5 6 0\n"), 1, "line 9: board 2 ends after 1 of 5 rows"),
        ("1\n1\n17\n".to_owned(), 0, "line 2: board 1 has a side of 1, and the least is 2"),
        ("Dear Li,\n".to_owned(), 0, "line 1: no board"),
    ] {
        let (scores, ending) = scores(&file);
        assert_eq!(scores, [18, 14][..kept], "\n{file}");
        assert!(
            ending.as_ref().is_err_and(|fault| fault.starts_with(message)),
            "{ending:?}\n{file}"
        );
    }
}

#[test]
fn endless_input_is_refused() {
    struct Endless(std::iter::Cycle<std::str::Bytes<'static>>);
    impl Read for Endless {
        fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
            Ok(out.iter_mut().zip(&mut self.0).map(|(out, byte)| *out = byte).count())
        }
    }
    for (pattern, message) in [
        ("\0", "binary"),
        ("1", "limit of 64 KiB"),
        (" ", "1 MiB"),
        ("\n", "1 MiB"),
        ("y\n", "1 MiB"),
        ("0 ", "has a side of"),
        ("1000\n", "1000 is no cell's code"),
        ("y\n1\n", "a side of 1"),
    ] {
        let fault = read(Endless(pattern.bytes().cycle())).1.unwrap_err();
        assert!(fault.contains(message), "{pattern:?}: {fault}");
    }
}

#[test]
fn a_line_longer_than_the_buffer_is_read_whole() {
    let many = format!("4000 {}", wrapped(&sample()[2..], 99).replace('\n', " ").repeat(2000));
    assert_eq!(scores(many), ([18, 14].repeat(2000), Ok(vec![])));
}

#[test]
fn writing_refuses_oblongs_and_says_what_is_lost() {
    let mut level = Level::new("", board("> . / # N"));
    assert_eq!(write(&[level.board.clone()]).unwrap(), "1\n2\n17 0\n0 40\n");
    assert!(write(&[board("> . W")]).is_err());
    level.stock[PipeKind::Cross] = Some(1);
    assert_eq!(losses(&level), ["rocks", "stock"]);
}

#[test]
fn json_is_read_by_its_structure() {
    let rows = |board: &str| -> Vec<Vec<u8>> {
        board
            .lines()
            .map(|row| row.split(' ').map(|code| code.parse::<u8>().unwrap()).collect())
            .collect()
    };
    let [first, second] = [FIRST, SECOND].map(rows);
    let files = [
        json!([first, second]),
        json!([
            {"n": 5, "grid": first, "expected": 18},
            {"expected": 36, "cells": second.concat()}
        ]),
        json!({"tests": [{"input": sample(), "output": "18\n14\n"}]}),
    ];
    assert_all_read_as_the_sample(
        files.iter().flat_map(|file| [format!("{file}"), format!("{file:#}")]),
    );
    let fault = scores("[[17, 36], [0, null]]").1.unwrap_err();
    assert!(!fault.contains("line"), "{fault}");
}

#[test]
fn text_that_holds_both_ends_is_a_lost_board() {
    let (_, ending) = scores(format!("# 17 5\n# 0 40\n{}", sample()));
    assert!(ending.unwrap_err().starts_with("line 2: this text holds an inlet and an outlet"));
    assert_all_read_as_the_sample([format!(
        "I get 17 and you get 36.\n{}Output: 18 36\n",
        sample()
    )]);
}

type Grid = Vec<Vec<String>>;

fn grid_of(board: &Board) -> Grid {
    board.codes().chunks(board.width()).map(|row| row.iter().map(u8::to_string).collect()).collect()
}

/// Patterns, in which `@` stands for what they surround.
struct Layout {
    gap: &'static str,
    row: &'static str,
    board: String,
    file: &'static str,
}

impl Layout {
    fn random(dice: &mut Dice) -> Layout {
        let (gap, row, board) = dice.pick(&[
            (" ", "@\n", "@"),
            (",", "@\r\n", "SIDE\n@"),
            ("\t", "@\n\n", "n = SIDE\n@"),
            (" ", "Row NUMBER: @\n", "SIDE\n@"),
            (" ", "- @\n", "@"),
            (", ", "[@],", "grid = [@]\n"),
            (" | ", "| @ |\n", "SIDE SIDE\n@"),
            (" ", "@ // NUMBER\n", "SIDExSIDE\n@"),
            (" ", "@ ", "SIDE @\n"),
            (" ", "@ ", "SIDE\n@\n"),
            ("\n", "@\n", "SIDE\n@"),
            ("</td><td>", "<tr><td>@</td></tr>", "<table>@</table>\n"),
        ]);
        let around = [
            "@",
            "@\n",
            "Case NUMBER:\n@",
            "# expected SCORE\n@",
            "@Output:\nSCORE\n",
            "Input\n@Output: SCORE\n",
            "```\n@```\n",
        ];
        let file = dice.pick(&[
            "@",
            "COUNT\n@",
            "Sample Input\nCOUNT\n@",
            "FZU 1892\n2024-01-17 10:36\n@Source\n2010\n",
        ]);
        Layout { gap, row, board: dice.pick(&around).replace('@', board), file }
    }

    fn write(&self, boards: &[Board], grids: &[Grid]) -> String {
        let fill = |pattern: &str, number: usize, inside: &str| {
            pattern.replace("NUMBER", &number.to_string()).replace('@', inside)
        };
        let boards_text = boards.iter().zip(grids).zip(1..).map(|((board, grid), number)| {
            let rows: String = grid
                .iter()
                .zip(1..)
                .map(|(row, number)| fill(self.row, number, &row.join(self.gap)))
                .collect();
            let pattern = self
                .board
                .replace("SIDE", &board.width().to_string())
                .replace("SCORE", &Flow::run(board).score().to_string());
            fill(&pattern, number, &rows)
        });
        fill(
            &self.file.replace("COUNT", &boards.len().to_string()),
            0,
            &boards_text.collect::<String>(),
        )
    }
}

/// Gives a few bytes at a time, as a slow pipe does.
struct Trickle<'a>(&'a [u8], usize);

impl Read for Trickle<'_> {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        (&mut self.0).take(self.1 as u64).read(out)
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn files_round_trip_in_every_layout(
        boards in prop::collection::vec(judge_boards(12), 1..6),
        step in 1..200_usize,
    ) {
        let file = write(&boards).unwrap();
        let uncounted = file.split_once('\n').unwrap().1.to_owned();
        let bare = file.split_inclusive('\n').filter(|line| line.contains(' ')).collect();
let layouts = [
file.replace('\n', "\r\n"),
file.replace('\n', " \r\n"),
            file.replace(' ', ";"),
            file.replace('\n', " "),
            file.replace(' ', "\n"),
            textwrap::fill(&file.replace('\n', " "), 72),
            uncounted.replace('\n', " "),
            uncounted,
            bare,
            file,
        ];
        for layout in layouts {
            let read = read(Trickle(layout.as_bytes(), step));
            prop_assert_eq!(read, (boards.clone(), Ok(vec![])), "\n{}", layout);
        }
    }

    #[test]
    fn boards_in_a_random_layout_are_read_and_a_slip_in_them_is_refused(
        boards in prop::collection::vec(judge_boards(7), 1..5),
        seed: u64,
    ) {
        let dice = &mut Dice::new(seed);
        let layout = Layout::random(dice);
        let mut grids: Vec<Grid> = boards.iter().map(grid_of).collect();
        let file = layout.write(&boards, &grids);
        let (read_boards, ending) = read(file.as_bytes());
        prop_assert_eq!((&read_boards, ending.err()), (&boards, None), "\n{}", file);

        let grid = &mut grids[dice.below(boards.len())];
        let (row, col) = (dice.below(grid.len()), dice.below(grid.len()));
        grid[row][col] = dice.pick(&["O", "1O", "7", "-5"]).to_owned();
        let file = layout.write(&boards, &grids);
        let (kept, ending) = read(file.as_bytes());
        prop_assert!(ending.is_err() && boards.starts_with(&kept), "{:?}\n{}", ending, file);
    }

    #[test]
    fn a_lost_or_doubled_cell_never_gives_a_wrong_board(
        boards in prop::collection::vec(judge_boards(8), 1..4),
        place: prop::sample::Index,
        doubled: bool,
    ) {
        let file = write(&boards).unwrap();
        let gaps: Vec<_> = file.match_indices(' ').map(|(at, _)| at).collect();
        let start = *place.get(&gaps);
        let end = start + 1 + file[start + 1..].find([' ', '\n']).unwrap();
        let middle = file[start..end].repeat(2 * usize::from(doubled));
        let spoilt = [&file[..start], &middle, &file[end..]].concat();
        let (kept, ending) = read(spoilt.as_bytes());
        prop_assert!(ending.is_err() && boards.starts_with(&kept), "{:?}\n{}", ending, spoilt);
    }
}
