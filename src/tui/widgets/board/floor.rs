//! The floor of a cell, and what lies on one that has no pipe.

use ratatui::layout::{Margin, Rect};
use ratatui::style::Style;

use super::canvas::Canvas;
use super::scale::Scale;
use super::square::Square;
use super::tile::Tile;
use crate::rules::Cell;
use crate::tui::Theme;

pub fn draw(canvas: &mut Canvas, square: Square, tile: &Tile) {
    let (theme, area) = (canvas.theme, square.area);
    canvas.style(area, Style::new().bg(tile.ground(theme)));
    if tile.shows_colour && tile.cell == Cell::Empty && !theme.rich {
        // With no shades to count, the word says which cells are meant.
        if !tile.is_odd {
            let word = if square.scale < Scale::Small { "d" } else { "dark" };
            canvas.print((square.centred(word).x, area.y), word, theme.dim);
        }
    } else if tile.is_odd && tile.cell == Cell::Empty && !theme.has_checks() {
        let is_dotted = |x| if area.height == 1 { x == area.x } else { (x - area.x) % 2 == 1 };
        area.positions()
            .filter(|at| is_dotted(at.x))
            .for_each(|at| canvas.put(at, '·', theme.rule));
    }
    let (note, ink) = match tile {
        Tile { cell: Cell::Empty, marked: true, .. } => (dry_note(square), theme.key),
        Tile { is_dead_end: true, .. } if square.scale == Scale::Tiny => ("()", theme.dim),
        Tile { is_dead_end: true, .. } => ("end", theme.dim),
        _ => return,
    };
    canvas.print(square.centred(note), note, ink);
}

pub fn dry_note(square: Square) -> &'static str {
    if square.scale == Scale::Tiny { "dr" } else { "dry" }
}

/// A boulder, lit from above.
pub fn draw_rock(canvas: &mut Canvas, square: Square) {
    let (theme, area) = (canvas.theme, square.area);
    let rows: &[&str] = match square.scale {
        Scale::Overview | Scale::Tiny => &["▟▙"],
        Scale::Narrow => &["▟█▙"],
        Scale::Small if is_solid(theme) => &["▗█▙▖", "▝██▛"],
        Scale::Small => return canvas.fill(area.inner(Margin::new(1, 0)), '%', theme.rock),
        _ => return draw_round_rock(canvas, area),
    };
    // The floor between small rocks would make battlements of a row of them.
    if theme.rich && square.scale < Scale::Small {
        canvas.style(area, Style::new().bg(theme.rock_shade));
    }
    for (at, glyph) in area.positions().zip(rows.concat().chars()) {
        let is_lower = at.y > area.y;
        let ink = |is_shaded| if is_shaded { theme.rock_shade } else { theme.rock };
        let upper = ink(is_lower && at.x + 1 == area.right());
        match glyph {
            _ if !is_solid(theme) => canvas.put(at, '%', upper),
            '█' => canvas.pixels(at, [upper, ink(is_lower)]),
            _ => canvas.put(at, glyph, upper),
        }
    }
}

/// Without colour, a solid rock would be taken for water.
fn is_solid(theme: &Theme) -> bool {
    theme.has_half_blocks && !theme.monochrome
}

fn draw_round_rock(canvas: &mut Canvas, area: Rect) {
    /// For each mask of a character's quarters, in reading order.
    const QUARTERS: [char; 16] =
        [' ', '▘', '▝', '▀', '▖', '▌', '▞', '▛', '▗', '▚', '▐', '▜', '▄', '▙', '▟', '█'];
    let theme = canvas.theme;
    let from_middle = |half: u16, length: u16| (f64::from(half) + 0.5) / f64::from(length) - 1.0;
    for at in area.positions() {
        let quarters = [0, 1, 2, 3].map(|quarter| {
            let x = from_middle(2 * (at.x - area.x) + quarter % 2, area.width);
            (x, from_middle(2 * (at.y - area.y) + quarter / 2, area.height))
        });
        let is_inside = |&(x, y): &(f64, f64)| x.hypot(y) < 0.95;
        let mask = quarters.iter().rfold(0, |mask, at| 2 * mask + usize::from(is_inside(at)));
        let ink = |(x, y): (f64, f64)| match is_inside(&(x + 0.25, y + 0.4)) {
            true => theme.rock,
            false => theme.rock_shade,
        };
        match QUARTERS[mask] {
            '█' if is_solid(theme) => canvas.pixels(at, [ink(quarters[0]), ink(quarters[2])]),
            edge if is_solid(theme) => canvas.put(at, edge, ink(quarters[0])),
            _ if mask.count_ones() > 2 => canvas.put(at, '%', theme.rock),
            _ => {}
        }
    }
}
