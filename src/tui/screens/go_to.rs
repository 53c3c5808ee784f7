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

#[derive(Debug, PartialEq)]
pub enum InRun {
    Tick(usize),
    Cell(Pos),
}

pub fn tick_or_cell(last_tick: usize, board: &Board) -> Dialog<InRun> {
    let (height, width) = (board.height(), board.width());
    let question = format!(
        "A tick from 0 to {last_tick}. Or a cell: a row from 1 to {height}, a space, and a \
         column from 1 to {width}."
    );
    Dialog::text("Go to", question.clone(), "", move |typed| {
        parse_in_run(typed, last_tick, height, width)
            .ok_or_else(|| format!("That is not in this run. {question}"))
    })
}

/// One number is always a tick.
fn parse_in_run(typed: &str, last_tick: usize, height: usize, width: usize) -> Option<InRun> {
    match numbers(&narrowed(typed))[..] {
        [tick] => tick.parse().ok().filter(|&tick| tick <= last_tick).map(InRun::Tick),
        _ => parse(typed, height, width).map(InRun::Cell),
    }
}

fn numbers(typed: &str) -> Vec<&str> {
    typed.split(|c: char| !c.is_ascii_digit()).filter(|word| !word.is_empty()).collect()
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
    let (row, col) = match numbers(&typed)[..] {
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
    fn in_a_run_one_number_is_a_tick_and_two_are_a_cell() {
        let read = |typed| parse_in_run(typed, 34, 5, 5);
        assert_eq!([read("34"), read("tick 0")], [Some(InRun::Tick(34)), Some(InRun::Tick(0))]);
        assert_eq!(read("3 4"), Some(InRun::Cell(Pos::new(2, 3))));
        assert_eq!([read("35"), read("6 1"), read("")], [None, None, None]);
    }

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
