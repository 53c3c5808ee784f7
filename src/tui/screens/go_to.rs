//! Asking where to go.

use std::ops::RangeInclusive;

use super::Dialog;
use crate::rules::{Board, Pos};
use crate::tui::input::narrowed;

pub fn cell(board: &Board) -> Dialog<Pos> {
    let (height, width) = (board.height(), board.width());
    let question = format!(
        "A row from 1 to {height}, and a column from 1 to {width}, as in {} {}.",
        height.min(3),
        width.min(4)
    );
    Dialog::text("Go to", question.clone(), "", move |typed| {
        parse(typed, height, width)
            .ok_or_else(|| format!("That is no cell of this board. {question}"))
    })
}

pub fn number(what: &str, range: RangeInclusive<usize>) -> Dialog<usize> {
    let question = format!("{what}, from {} to {}.", range.start(), range.end());
    Dialog::text("Go to", question.clone(), "", move |typed| {
        narrowed(typed)
            .parse()
            .ok()
            .filter(|number| range.contains(number))
            .ok_or_else(|| question.clone())
    })
}

/// Two numbers with anything between them, or two digits with nothing.
fn parse(typed: &str, height: usize, width: usize) -> Option<Pos> {
    let typed = narrowed(typed);
    let words: Vec<&str> =
        typed.split(|c: char| !c.is_ascii_digit()).filter(|word| !word.is_empty()).collect();
    let (row, col) = match words[..] {
        [row, col] => (row, col),
        [both] if both.len() == 2 => both.split_at(1),
        _ => return None,
    };
    let index = |number: &str, count| {
        number.parse::<usize>().ok()?.checked_sub(1).filter(|&index| index < count)
    };
    Some(Pos::new(index(row, height)?, index(col, width)?))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_cell_is_read_as_people_and_messages_write_it() {
        for typed in ["3 4", "3,4", "34", "row 3, column 4", "r3c4", "３，４"] {
            assert_eq!(parse(typed, 5, 5), Some(Pos::new(2, 3)), "{typed}");
        }
        for typed in ["", "3", "0 1", "6 1", "1 2 3", "123"] {
            assert_eq!(parse(typed, 5, 5), None, "{typed}");
        }
    }
}
