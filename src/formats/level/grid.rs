//! A board drawn in glyphs.

use crate::formats::{Error, text};
use crate::rules::{Board, Cell, MAX_SIDE, Pos};
use crate::words::counted;

/// Each glyph that a level file writes, with the others that are read as it.
const SPELLINGS: [(char, &str); 17] = [
    ('.', "·•∙"),
    ('#', "█■"),
    ('─', "-━═"),
    ('│', "|┃║¦"),
    ('┌', "Ff╭┏╔"),
    ('┐', "7╮┓╗"),
    ('┘', "Jj╯┛╝"),
    ('└', "Ll╰┗╚"),
    ('┼', "+╋╬"),
    ('>', "→▶►"),
    ('v', "V↓▼"),
    ('<', "←◀◄"),
    ('^', "↑▲"),
    ('E', "e"),
    ('S', "s"),
    ('W', "w"),
    ('N', "n"),
];

pub fn cell(glyph: char) -> Option<Cell> {
    Cell::from_glyph(glyph).or_else(|| {
        let (usual, _) = SPELLINGS.iter().find(|(_, others)| others.contains(glyph))?;
        Cell::from_glyph(*usual)
    })
}

/// Reads `text`, which messages call the `what`. `line_of` finds its lines in their file.
pub fn read(text: &str, what: &str, line_of: impl Fn(usize) -> usize) -> Result<Board, Error> {
    let mut codes = Vec::new();
    let mut width = 0;
    let mut row = 0;
    for (index, line) in text.split(text::is_line_end).enumerate() {
        let fault = |cause: String| Error::new(cause).on_line(line_of(index)).quoting(line);
        let start = codes.len();
        for (col, glyph) in text::fold(line).filter(|&c| c != ' ').enumerate() {
            let at = Pos::new(row, col);
            if row == MAX_SIDE || col == MAX_SIDE {
                return Err(fault(format!("{at} of the {what} is past the limit of {MAX_SIDE}")));
            }
            let cell = cell(glyph)
                .ok_or_else(|| fault(format!("{at} of the {what}: {}", why_unreadable(glyph))))?;
            codes.push(cell.code());
        }
        match codes.len() - start {
            0 => continue,
            cells if row == 0 => width = cells,
            cells if cells != width => {
                let cells = counted(cells, "cell");
                let due = if width == 1 { "1 is".to_owned() } else { format!("{width} are") };
                return Err(fault(format!(
                    "row {} of the {what} has {cells} where {due} due",
                    row + 1
                )));
            }
            _ => {}
        }
        row += 1;
    }
    let fault = |cause: String| Error::new(cause).on_line(line_of(0));
    if codes.is_empty() {
        return Err(fault(format!("the {what} is empty")));
    }
    Board::from_codes(width, codes).map_err(|error| fault(format!("the {what} has {error}")))
}

/// Why `glyph` cannot be read.
fn why_unreadable(glyph: char) -> String {
    match glyph {
        '├' | '┤' | '┬' | '┴' => format!("`{glyph}` has three openings, and no pipe does"),
        text::UNREADABLE => format!("`{glyph}` is no cell"),
        'â' | 'Ä' | 'Ú' | '³' | 'Γ' | '鈹' | '?' => {
            format!("`{glyph}` is what is left of a pipe that was not saved as UTF-8")
        }
        _ => format!("`{glyph}` is none of the cells . # ─ │ ┌ ┐ ┘ └ ┼ > v < ^ E S W N"),
    }
}
