//! A whole board in a few characters, with the part that is in the window lit.

use std::ops::Range;

use ratatui::buffer::Buffer;
use ratatui::layout::Constraint::Length;
use ratatui::layout::Rect;
use ratatui::style::{Color, Style};

use super::canvas::{Canvas, Paint};
use super::scale::Window;
use super::scene::Scene;
use super::water::Liquid;
use crate::rules::{Board, Cell, Pos};
use crate::tui::Theme;
use crate::tui::input::Pointer;
use crate::tui::page::to_u16;

/// Returns the part of `room` that it took. Without a `window`, it shows the cursor instead.
pub fn draw(
    buffer: &mut Buffer,
    theme: &Theme,
    room: Rect,
    scene: &Scene,
    window: Option<&Window>,
) -> Rect {
    let (board, height) = (scene.board, 2 * usize::from(room.height));
    let columns = usize::from(room.width).min((height * board.width()).div_ceil(board.height()));
    // A whole number of pixels to a cell, where there are enough.
    let columns = if columns > board.width() { columns - columns % board.width() } else { columns };
    let rows = (columns * board.height()).div_ceil(2 * board.width());
    let area = room.centered(Length(to_u16(columns)), Length(to_u16(rows)));
    // The first of these in a pixel hides the rest. The leak says where a replay is worth a look.
    let points = [
        (scene.cursor.filter(|_| window.is_none()), '@', theme.text),
        (Some(board.inlet()), 'I', theme.key),
        (Some(board.outlet()), 'O', theme.good),
        (scene.race.and_then(|race| Some(race.open_ends().next()?.at)), '✕', theme.bad),
    ];
    let mut canvas = Canvas::new(buffer, theme, area);
    let halves = if theme.rich { 2 } else { 1 };
    for pixel in Rect::new(0, 0, area.width, halves * area.height).positions() {
        let cols = share(pixel.x.into(), area.width.into(), board.width());
        let rows = share(pixel.y.into(), (halves * area.height).into(), board.height());
        let meet = |a: &Range<usize>, b: &Range<usize>| a.start < b.end && b.start < a.end;
        let in_window =
            window.map(Window::shown).map(|it| meet(&it[0], &rows) && meet(&it[1], &cols));
        let holds = |at: Pos| rows.contains(&at.row) && cols.contains(&at.col);
        let point = points.iter().find(|point| point.0.is_some_and(holds));
        let (glyph, ink) =
            point.map_or_else(|| terrain(scene, theme, &rows, &cols, in_window), |it| (it.1, it.2));
        let place = (area.x + pixel.x, halves * area.y + pixel.y);
        match theme.rich {
            true => canvas.paint(place.into(), Paint::Ground(ink)),
            false if in_window == Some(true) => {
                canvas.put(place, glyph, Style::from(ink).reversed())
            }
            false => canvas.put(place, glyph, ink),
        }
    }
    if theme.rich {
        canvas.show_pixels();
    }
    area
}

pub fn cell_at(pointer: &Pointer, board: &Board) -> Pos {
    let (x, y) = pointer.offset();
    let middle =
        |index, parts: u16, length| (2 * index + 1) * length / usize::from(2 * parts.max(1));
    Pos::new(
        middle(y, pointer.area.height, board.height()),
        middle(x, pointer.area.width, board.width()),
    )
}

/// The cells, at least one, that fall to one of `parts` pixels.
fn share(index: usize, parts: usize, length: usize) -> Range<usize> {
    let start = index * length / parts;
    start..((index + 1) * length / parts).max(start + 1)
}

fn terrain(
    scene: &Scene,
    theme: &Theme,
    rows: &Range<usize>,
    cols: &Range<usize>,
    in_window: Option<bool>,
) -> (char, Color) {
    let is_lit = in_window == Some(true);
    // On a large board a few cells stand for many, so that the cost does not grow with the board.
    let some = |range: &Range<usize>| range.clone().take(3);
    let samples = some(rows).flat_map(|row| some(cols).map(move |col| Pos::new(row, col)));
    let liquid = samples.filter_map(|at| scene.liquid(at, None)).max();
    match (liquid, scene.board.get(Pos::new(rows.start, cols.start))) {
        // Darker out of the window, or a full board would be one slab.
        (Some(Liquid::Arm(_)), _) if theme.rich && in_window == Some(false) => ('~', theme.next),
        // The arms' colours would be noise at this size.
        (Some(Liquid::Arm(_) | Liquid::Next), _) => ('~', theme.water),
        (Some(shine), _) => ('•', shine.color(theme)),
        (None, Cell::Rock) => (' ', if theme.rich { theme.paper } else { theme.dim }),
        (None, Cell::Empty) if !theme.rich => ('·', theme.dim),
        (None, Cell::Empty) => ('·', if is_lit { theme.cursor_tile } else { theme.tiles[0] }),
        (None, _) => (':', if is_lit || !theme.rich { theme.dim } else { theme.rule }),
    }
}
