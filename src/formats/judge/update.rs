//! Changing one board of a judge file, and leaving every other character as it is.

use std::ops::Range;

use super::{code_of, read_each};
use crate::formats::{SavedText, text};
use crate::rules::Board;

/// The most numbers between two rows, as in `Row 2:` after a line number.
const MOST_BETWEEN_ROWS: usize = 4;
/// How many places that look like the board are tried, each of which costs a reading of the file.
const MOST_TRIES: usize = 8;

/// `file`, with `new` in the place of the one at `index`. The numbers are
/// found by their values and the result is read back, so this needs to know nothing of layouts.
/// `None` if they can't be found, or the two boards differ in size.
pub fn update(file: &[u8], index: usize, new: &Board) -> Option<Vec<u8>> {
    let (saved, boards) = (SavedText::read(file).ok()?, read_each(file).ok()?);
    let old = boards.get(index)?.as_ref().filter(|old| old.width() == new.width())?;
    let codes: Vec<u8> = new.codes().iter().map(|&code| code_of(code)).collect();
    let mut expected = boards.clone();
    expected[index] = Some(Board::from_codes(old.width(), codes.clone()).ok()?);
    let (spans, values): (Vec<_>, Vec<_>) = numbers(&saved.text).unzip();
    let twins = boards[..index].iter().flatten().filter(|&earlier| earlier == old).count();
    let places = (0..values.len()).filter_map(|start| locate(old, &values, start));
    places.skip(twins).take(MOST_TRIES).find_map(|place| {
        let (mut text, mut done) = (String::new(), 0);
        let cells = place.iter().zip(old.codes()).zip(&codes);
        for ((&number, _), code) in cells.filter(|((_, old), new)| old != new) {
            text += &saved.text[done..spans[number].start];
            text += &code.to_string();
            done = spans[number].end;
        }
        let updated = saved.encode(&(text + &saved.text[done..]));
        (read_each(&updated).ok()? == expected).then_some(updated)
    })
}

/// Where each number is, and its value if that could be a cell's.
fn numbers(file: &str) -> impl Iterator<Item = (Range<usize>, Option<u8>)> {
    let words = file.split(|c: char| !c.is_numeric() && c != '.');
    words.map(|word| word.trim_matches('.')).filter(|word| !word.is_empty()).map(|word| {
        let start = word.as_ptr().addr() - file.as_ptr().addr();
        let plain: String = text::fold(word).collect();
        (start..start + word.len(), plain.split('.').next().and_then(|whole| whole.parse().ok()))
    })
}

/// Which of the `values` each cell is, if the board's first row begins at `start`.
fn locate(board: &Board, values: &[Option<u8>], start: usize) -> Option<Vec<usize>> {
    let (mut places, mut starts) = (Vec::new(), start..=start);
    for row in board.codes().chunks(board.width()) {
        let is_row = |&start: &usize| {
            row.iter().zip(start..).all(|(&code, place)| values.get(place) == Some(&Some(code)))
        };
        let start = starts.find(is_row)?;
        places.extend(start..start + row.len());
        starts = start + row.len()..=start + row.len() + MOST_BETWEEN_ROWS;
    }
    Some(places)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::testing::board;

    fn updated(file: &[u8], index: usize) -> Option<Vec<u8>> {
        update(file, index, &board("> ┐ / # N"))
    }

    #[test]
    fn only_the_numbers_of_that_board_change() {
        for file in [
            "2\n2\n17 0\n0 40\n2\n17 {}\n0 40\n",
            "# 17 boards\r\n2\r\n2\r\n17, 0\r\n0, 40\r\n\r\n2 # again\r\n17, {}\r\n0, \
             40\r\nOutput\r\n0\r\n0",
            "2 2 17 0 0 40 2 17 {} 0 40",
            "Case 1:\n2\n17.0 0\n0 40\nCase 2:\n2\n17.0 {}\n0 40\n",
        ] {
            let [before, after] = ["0", "6"].map(|code| file.replace("{}", code).into_bytes());
            assert_eq!(updated(&before, 1), Some(after), "{file}");
        }
    }

    #[test]
    fn the_encoding_stays() {
        let file = |code| format!("\u{feff}样例\r\n1\r\n2\r\n17 {code}\r\n0 40\r\n");
        let wide = |code| file(code).encode_utf16().flat_map(u16::to_be_bytes).collect::<Vec<_>>();
        assert_eq!(updated(&wide(0), 0), Some(wide(6)));
    }

    #[test]
    fn a_board_of_another_size_does_not_fit() {
        assert_eq!(updated(b"1\n3\n17 5 36\n0 0 0\n0 0 0\n", 0), None);
    }
}
