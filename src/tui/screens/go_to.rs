//! Asking for a row and a column.

use super::dialog::Dialog;
use crate::rules::{Board, Pos};
use crate::tui::input::narrowed;
use crate::tui::reply::Reply;
use crate::tui::screen::Nav;

/// It replies with [`Reply::GoToCell`].
pub fn ask_for_cell(board: &Board) -> Nav {
    let (height, width) = (board.height(), board.width());
    let question = format!(
        "A row from 1 to {height}, and a column from 1 to {width}, as in {} {}.",
        height.min(3),
        width.min(4)
    );
    Nav::push(Dialog::text("Go to", question.clone(), "", move |typed, _| {
        let at = parse(typed, height, width)
            .ok_or_else(|| format!("That is no cell of this board. {question}"))?;
        Ok(Nav::Return(Reply::GoToCell(at)))
    }))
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
