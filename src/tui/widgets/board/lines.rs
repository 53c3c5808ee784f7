//! The glyphs of lines, by the mask of the sides that they lead to.

use crate::rules::{Pipe, Side};
use crate::tui::Theme;

pub type Lines = [char; 16];

pub const THIN: Lines =
    [' ', '╶', '╷', '┌', '╴', '─', '┐', '┬', '╵', '└', '│', '├', '┘', '┴', '┤', '┼'];
pub const HEAVY: Lines =
    [' ', '╺', '╻', '┏', '╸', '━', '┓', '┳', '╹', '┗', '┃', '┣', '┛', '┻', '┫', '╋'];
pub const DOUBLE: Lines =
    [' ', '═', '║', '╔', '═', '═', '╗', '╦', '║', '╚', '║', '╠', '╝', '╩', '╣', '╬'];
pub const DASHED: Lines =
    [' ', '?', '?', '?', '?', '╌', '?', '?', '?', '?', '╎', '?', '?', '?', '?', '?'];

pub fn glyph(lines: Lines, sides: u8, theme: &Theme) -> char {
    // ASCII has a letter for each of the thin elbows, and nothing for the others.
    let is_elbow = matches!(sides, 3 | 6 | 9 | 12) && lines != DASHED;
    (if theme.ascii && is_elbow { THIN } else { lines })[usize::from(sides)]
}

/// For a cell in which a line has no room to stop short: an opening that is not joined is thin.
pub fn by_joins(pipe: Pipe, joins: u8, theme: &Theme) -> char {
    let is_joined = Side::in_mask(pipe.openings()).map(|side| joins & side.bit() != 0);
    let weights = is_joined.zip([1, 2]).map(|(is_joined, place)| place * usize::from(is_joined));
    let glyphs = pipe.pick(["─╼╾━", "│╽╿┃", "┌┍┎┏", "┐┒┑┓", "┘┙┚┛", "└┕┖┗", "┼┼┼┼"]);
    match glyphs.chars().nth(weights.sum()) {
        Some(mixed) if theme.has_half_blocks && joins != pipe.openings() => mixed,
        _ => glyph(HEAVY, pipe.openings(), theme),
    }
}
