//! What is drawn over a cell at every scale: the cursor, badges and leaks.

use ratatui::layout::{Position, Rect};
use ratatui::style::{Modifier, Style};

use super::canvas::Canvas;
use super::scale::Scale;
use super::square::Square;
use super::tile::{Tile, end_mark};
use crate::rules::Side;

/// Clockwise from the top left.
const BRACKETS: [char; 4] = ['▛', '▜', '▟', '▙'];

/// Clockwise from the top left.
fn corners(area: Rect) -> [Position; 4] {
    let (right, bottom) = (area.right() - 1, area.bottom() - 1);
    [(area.x, area.y), (right, area.y), (right, bottom), (area.x, bottom)].map(Position::from)
}

/// The corners of a cell, or the whole of one that has none to spare.
pub fn draw_frame(canvas: &mut Canvas, square: Square, tile: &Tile) {
    let (theme, corners) = (canvas.theme, corners(square.frame()));
    let ink = tile.cursor_ink(theme).or(tile.is_at_fault.then_some(theme.bad));
    match ink {
        // Only the style changes, so the cursor hides nothing.
        Some(ink) if square.scale < Scale::Small => {
            let is_solid = canvas.buffer[square.hub()].modifier.contains(Modifier::REVERSED);
            let style = Style::new().fg(ink).bg(theme.paper).bold();
            let is_told_apart = theme.monochrome && is_solid;
            let style =
                if is_told_apart { style.not_reversed().underlined() } else { style.reversed() };
            canvas.style(square.area, style);
        }
        Some(ink) => {
            for (at, bracket) in corners.into_iter().zip(BRACKETS) {
                match tile.is_tool_down {
                    true => canvas.put(at, '█', ink),
                    false if theme.ascii => {
                        canvas.put(at, bracket, Style::from(ink).bold().reversed())
                    }
                    false => canvas.put(at, bracket, ink),
                }
            }
        }
        None => {}
    }
}

/// For a theme that can't light a cell's floor.
pub fn draw_light(canvas: &mut Canvas, square: Square, tile: &Tile) {
    let (theme, corners) = (canvas.theme, corners(square.area));
    // The smaller cells have only their lower right corner to spare.
    let spare = if square.scale > Scale::Small { &corners[..] } else { &corners[2..3] };
    for &at in spare.iter().filter(|_| tile.is_lit && !theme.rich) {
        canvas.put(at, '•', theme.hint);
    }
}

pub fn draw_badges(canvas: &mut Canvas, square: Square, tile: &Tile) {
    let (theme, [top_left, top_right, right, left]) = (canvas.theme, corners(square.area));
    let badge = |ink| Style::new().fg(ink).bg(theme.paper).bold().reversed();
    let (left, right) = match square.scale {
        scale if scale > Scale::Small => {
            (Position { x: top_left.x + 1, ..top_left }, Position { x: right.x - 1, ..top_right })
        }
        _ => (left, right),
    };
    if tile.marked && tile.cell.pipe().is_some() {
        match square.scale < Scale::Small {
            true => canvas.style(square.area, Style::new().underlined()),
            false => canvas.put(left, '!', badge(theme.key)),
        }
    }
    if tile.is_changed {
        canvas.put(right, '*', badge(theme.hint));
    }
}

/// The mark goes on the side that leaks, or is an arrow where that side has no character. A spill
/// is in reverse video, and what is only foreseen is not.
pub fn draw_leaks(canvas: &mut Canvas, square: Square, tile: &Tile) {
    let (mark, ink) = end_mark(tile.end_timing, canvas.theme);
    let style = Style::new().fg(ink).bg(canvas.theme.paper).bold();
    let style = if tile.is_at_fault { style.reversed() } else { style };
    for side in Side::in_mask(tile.leaks) {
        match square.mouth(side) {
            Rect::ZERO => {
                canvas.fill(square.mouth(Side::East), ['→', '↓', '←', '↑'][side as usize], style)
            }
            mouth => canvas.fill(mouth, mark, style),
        }
    }
}
