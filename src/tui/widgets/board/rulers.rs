//! The numbers of the rows and the columns, which messages speak in.

use ratatui::layout::Rect;
use ratatui::style::Style;

use super::canvas::Canvas;
use super::scale::Window;
use super::scene::Scene;
use crate::rules::{Board, Pos};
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
        _ => Style::new().fg(theme.dim),
    };
    for (step, row) in (window.origin.row..).take(window.rows).enumerate() {
        let y = area.y + to_u16(step) * scale.height() + (scale.height() - 1) / 2;
        let number = format!("{:>1$}", row + 1, usize::from(left - 1));
        canvas.print((area.x - left, y), &number, style(row, |at| at.row));
    }

    let columns = window.origin.col..window.origin.col + window.columns;
    let length = |col: usize| to_u16((col + 1).to_string().len());
    let start = |col: usize| {
        let square = window.square(Pos { col, ..window.origin });
        square.map_or(
            0,
            |square| if length(col) > 1 { square.centred("10").x } else { square.hub().x },
        )
    };
    let cursor = scene.cursor.map(|at| at.col).filter(|&col| columns.contains(&col));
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
    for col in shown.chain(cursor).filter(|_| top > 0) {
        canvas.print(
            (start(col), area.y - 1 - window.rim),
            &(col + 1).to_string(),
            style(col, |at| at.col),
        );
    }
}

/// For the overview, in which a character stands for any number of cells: round numbers, as close
/// together as they fit.
pub fn draw_round_map(canvas: &mut Canvas, map: Rect, left: u16, board: &Board) {
    let places = |cells: usize, length: u16, gap: usize| {
        let length = usize::from(length);
        let mut steps = [1, 5, 10, 25, 50, 100, 250].into_iter();
        let step = steps.find(|step| step * length >= gap * cells).unwrap_or(cells);
        (step..=cells)
            .step_by(step)
            .map(move |number| (number, to_u16((2 * number - 1) * length / (2 * cells))))
    };
    let (ink, digits) = (canvas.theme.dim, usize::from(left - 1));
    for (row, y) in places(board.height(), map.height, 1) {
        canvas.print((map.x - left, map.y + y), &format!("{row:>digits$}"), ink);
    }
    for (col, x) in places(board.width(), map.width, board.width().to_string().len() + 2) {
        // It ends over its column, so that the last one stays over the map.
        let number = col.to_string();
        canvas.print((map.x + x + 1 - to_u16(number.len()), map.y - 1), &number, ink);
    }
}
