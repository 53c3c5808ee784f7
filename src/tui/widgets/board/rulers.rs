//! The numbers of the rows and the columns, which messages speak in.

use std::ops::Range;

use ratatui::layout::Rect;
use ratatui::style::Style;

use super::canvas::Canvas;
use crate::rules::Pos;
use crate::tui::page::to_u16;

/// Round an `area` that shows these rows and columns. Those of the columns go on the row `top`.
pub fn draw(
    canvas: &mut Canvas,
    area: Rect,
    top: Option<u16>,
    [rows, cols]: [Range<usize>; 2],
    cursor: Option<Pos>,
) {
    let (lit, dim) = (Style::from(canvas.theme.text).bold(), Style::from(canvas.theme.dim));
    for (text, y, is_lit) in numbers(&rows, area.height, 1, cursor.map(|at| at.row)) {
        let x = area.x.saturating_sub(to_u16(text.len()) + 1);
        canvas.print((x, area.y + y), &text, if is_lit { lit } else { dim });
    }
    let (Some(top), gap) = (top, cols.end.to_string().len() + 1) else { return };
    let is_wide = u16::from(usize::from(area.width) >= 4 * cols.len());
    for (text, x, is_lit) in numbers(&cols, area.width, gap, cursor.map(|at| at.col)) {
        let x = area.x + x + is_wide - to_u16(text.len() / 2).min(x + is_wide);
        canvas.print((x, top), &text, if is_lit { lit } else { dim });
    }
}

/// The cursor's number, and round ones that are `gap` characters from it and from each other. Each
/// has its place along `length` characters, and whether it is the cursor's.
fn numbers(
    shown: &Range<usize>,
    length: u16,
    gap: usize,
    cursor: Option<usize>,
) -> Vec<(String, u16, bool)> {
    let length = usize::from(length);
    let mut steps = [1, 5, 10, 25, 50, 100, 250].into_iter();
    let step = steps.find(|step| step * length >= gap * shown.len()).unwrap_or(1000);
    let place = |index: usize| {
        ((2 * (index - shown.start) + 1) * length).saturating_sub(1) / (2 * shown.len())
    };
    let cursor = cursor.filter(|index| shown.contains(index));
    let is_clear = |index| cursor.is_none_or(|it| place(it).abs_diff(place(index)) >= gap);
    let round = shown.clone().filter(|&index| (index + 1) % step == 0 && is_clear(index));
    let number =
        |index: usize| ((index + 1).to_string(), to_u16(place(index)), Some(index) == cursor);
    round.chain(cursor).map(number).collect()
}
