//! A level that is nothing but rows of glyphs, perhaps with a title above and words below.

use std::collections::HashSet;

use super::grid;
use crate::formats::{Error, text};
use crate::rules::Level;

/// The first line of words names the level.
pub fn read(file: &str) -> Result<Level, Error> {
    if let Ok(board) = super::read_board(file) {
        return Ok(Level::new("", board));
    }
    let title = file.lines().take_while(|line| !is_row(line)).find(|line| is_prose(line));
    let name = text::clean(
        title.unwrap_or_default().trim_matches(|c: char| c.is_whitespace() || "#*:".contains(c)),
    );
    Ok(Level::new(name, super::read_board(&rows(file))?))
}

/// Whether `file` is more like a board than anything else, even if it is a faulty one.
pub fn resembles(file: &str) -> bool {
    let rows = rows(file);
    let cells: Vec<_> = text::fold(&rows).filter(|&c| c != ' ').map(grid::cell).collect();
    let kinds: HashSet<_> = cells.iter().flatten().collect();
    kinds.len() > 2 && 5 * cells.iter().flatten().count() >= 4 * cells.len()
        || super::read_board(file).is_ok()
}

/// `file` with the lines around its rows blank, so that each keeps its number.
fn rows(file: &str) -> String {
    let lines: Vec<&str> = file.lines().collect();
    let rows = lines.iter().position(|line| is_row(line)).unwrap_or(lines.len())
        ..=lines.iter().rposition(|line| is_row(line)).unwrap_or(0);
    lines
        .iter()
        .enumerate()
        .map(
            |(index, line)| {
                if rows.contains(&index) { format!("{line}\n") } else { "\n".to_owned() }
            },
        )
        .collect()
}

fn is_row(line: &str) -> bool {
    let line = line.trim();
    !line.is_empty() && !is_prose(line) && !line.starts_with("```")
}

/// Glyphs can spell words too, such as "Level", but a row is mostly other marks or capitals.
fn is_prose(line: &str) -> bool {
    let is_letter = |c: &char| {
        c.is_alphabetic() && !c.is_ascii_uppercase()
            || c.is_ascii_uppercase() && grid::cell(*c).is_none()
    };
    let (letters, marks) = (
        line.chars().filter(is_letter).count(),
        line.chars().filter(|&c| !c.is_whitespace() && !c.is_ascii_digit() && c != '#').count(),
    );
    letters >= 2
        && 3 * letters >= 2 * marks
        && line.split_whitespace().any(|word| word.chars().count() > 1)
}
