//! Cells of 4×2: water is a body two characters wide, and a dry pipe is a thin line.
//!
//! The pipe runs through the upper row. The lower one is the gap to the cell below, and each of
//! the two has half of it.

use ratatui::layout::Rect;

use super::canvas::Canvas;
use super::liquid::Liquid;
use super::square::Square;
use super::tile::Tile;
use crate::rules::{Pipe, Side};

pub fn draw_pipe(canvas: &mut Canvas, square: Square, tile: &Tile, pipe: Pipe) {
    let theme = canvas.theme;
    match tile.liquid() {
        Some(liquid) => draw_body(canvas, square.bore(), tile, pipe, liquid),
        None => canvas.put(square.hub(), tile.line(pipe, tile.ghost, theme), tile.ink(theme)),
    }
    for side in Side::in_mask(pipe.openings()) {
        draw_arm(canvas, square, tile, side);
    }
    if let Some(label) = tile.label {
        // A third digit takes the place of an arm, and the west one is shown by no neighbour.
        let text = label.text(3);
        let start = match text.len() {
            3 if !tile.cell.opens(Side::West) => square.area.as_position(),
            _ => square.centred(&text),
        };
        canvas.print(start, &text, tile.lettering(theme));
    }
}

fn draw_arm(canvas: &mut Canvas, square: Square, tile: &Tile, side: Side) {
    let (theme, mouth) = (canvas.theme, square.mouth(side));
    let is_upright = matches!(side, Side::North | Side::South);
    let straight = if is_upright { Pipe::Vertical } else { Pipe::Horizontal };
    let is_half = is_upright && !tile.is_joined(side);
    let half = |north, south| if side == Side::North { north } else { south };
    match tile.wetness.in_arm(side) {
        Some(liquid) if is_half && theme.has_half_blocks => {
            canvas.fill(mouth, half('▄', '▀'), liquid.color(theme))
        }
        // The cell above has drawn it.
        _ if side == Side::North && !is_half => {}
        Some(liquid) => draw_body(canvas, mouth, tile, straight, liquid),
        None if is_half => {
            canvas.put((square.hub().x, mouth.y), half('╷', '╵'), tile.ink(theme));
        }
        None => {
            let line = if is_upright || tile.liquid().is_none() { square.arm(side) } else { mouth };
            canvas.fill(line, tile.line(straight, tile.ghost, theme), tile.ink(theme));
        }
    }
}

/// A fixed pipe's double line shows through the water.
fn draw_body(canvas: &mut Canvas, area: Rect, tile: &Tile, pipe: Pipe, liquid: Liquid) {
    let theme = canvas.theme;
    let (glyph, style) = liquid.body(theme);
    canvas.fill(area, glyph, style);
    if tile.fixed {
        let line = if area.width > 1 { Rect { x: area.x + 1, width: 1, ..area } } else { area };
        canvas.fill(line, tile.line(pipe, false, theme), liquid.lettering(theme));
    }
}

/// A solid block with its name or its code, and an arrow on the side that it opens.
pub fn draw_end(canvas: &mut Canvas, square: Square, tile: &Tile, side: Side) {
    let (style, arrow) = (tile.end_style(canvas.theme), tile.arrow());
    let name = tile.label.map_or(tile.end_name().to_owned(), |label| label.text(2));
    let words = match side {
        Side::West => format!("{arrow}{name:3}"),
        Side::East => format!("{name:>3}{arrow}"),
        Side::North | Side::South => {
            canvas.fill(square.mouth(side), arrow, style);
            format!("{name:>3} ")
        }
    };
    canvas.print(square.area, &words, style);
}
