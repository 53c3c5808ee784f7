//! The numbers of the rows and the columns, which messages speak in.

use ratatui::layout::Rect;
use ratatui::style::{Style, Styled};

use super::canvas::Canvas;
use super::scale::Window;
use super::scene::Scene;
use crate::rules::Pos;
use crate::tui::page::to_u16;

/// The cursor's numbers are lit, and so are those of the two ends where they are small.
pub fn draw(canvas: &mut Canvas, window: &Window, (left, top): (u16, u16), scene: &Scene) {
    let (theme, scale, area) = (canvas.theme, window.scale, window.area);
    let ends = [(scene.board.inlet(), theme.water), (scene.board.outlet(), theme.good)];
    let style = |number: usize, of: fn(Pos) -> usize| match ends
        .iter()
        .find(|&&(end, _)| of(end) == number)
    {
        _ if scene.cursor.map(of) == Some(number) => Style::new().fg(theme.text).bold(),
        Some(&(_, ink)) if scale.height() == 1 => Style::new().fg(ink),
        _ if theme.rich => Style::new().fg(theme.dim).dim(),
        _ => Style::new().fg(theme.dim),
    };
    for (step, row) in (window.origin.row..).take(window.rows).enumerate().filter(|_| left > 0) {
        let y = area.y + to_u16(step) * scale.height() + (scale.height() - 1) / 2;
        let number = format!("{:>1$}", row + 1, usize::from(left - 1));
        canvas
            .write(Rect::new(area.x - left, y, left, 1), number.set_style(style(row, |at| at.row)));
    }

    let columns = (window.origin.col..window.origin.col + window.columns).filter(|_| top > 0);
    let length = |col: usize| to_u16((col + 1).to_string().len());
    let start = |col: usize| {
        let indent =
            if scale.height() == 1 { 0 } else { scale.width().saturating_sub(length(col)) / 2 };
        area.x + to_u16(col - window.origin.col) * scale.width() + indent
    };
    let cursor =
        scene.cursor.map(|at| at.col).filter(|&col| columns.clone().any(|shown| shown == col));
    let is_clear_of_cursor = |col: usize| {
        cursor.is_none_or(|cursor| {
            start(col) > start(cursor) + length(cursor) || start(col) + length(col) < start(cursor)
        })
    };
    // Numbers that would run together are thinned out.
    let is_crowded = length(window.origin.col + window.columns.saturating_sub(1)) >= scale.width();
    let shown = columns
        .clone()
        .filter(|&col| (!is_crowded || col == 0 || col % 5 == 4) && is_clear_of_cursor(col));
    for col in shown.chain(cursor) {
        let place = Rect::new(start(col), area.y - top, length(col), 1);
        canvas.write(place, (col + 1).to_string().set_style(style(col, |at| at.col)));
    }
}
