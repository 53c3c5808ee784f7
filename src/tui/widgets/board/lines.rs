//! The smallest cells, and small ones with few colours: a pipe is one glyph and its arms.

use ratatui::layout::Rect;
use ratatui::style::Style;

use super::scene::{Liquid, Tile};
use crate::rules::{Cell, Pipe, Side};
use crate::tui::canvas::Canvas;

/// By their masks of openings.
const WET: [char; 16] = by_openings(['━', '┃', '┏', '┓', '┛', '┗', '╋']);
const FIXED: [char; 16] = by_openings(['═', '║', '╔', '╗', '╝', '╚', '╬']);

/// From glyphs in the order of [`Pipe::ALL`].
const fn by_openings(glyphs: [char; 7]) -> [char; 16] {
    let (mut table, mut index) = ([' '; 16], 0);
    while index < glyphs.len() {
        table[Pipe::ALL[index].openings() as usize] = glyphs[index];
        index += 1;
    }
    table
}

pub fn draw(canvas: &mut Canvas, place: Rect, tile: &Tile) {
    let (theme, liquid) = (canvas.theme, tile.liquid());
    let is_wet = liquid > Some(Liquid::Preview);
    let weighted = |pipe: Pipe| {
        let index = usize::from(pipe.openings());
        match (is_wet, tile.fixed) {
            (true, _) if !theme.ascii => WET[index],
            (_, true) if !theme.ascii => FIXED[index],
            _ => pipe.glyph(),
        }
    };
    let mut style = Style::new().fg(tile.ink(theme));
    let glyph = match tile.cell {
        Cell::Empty => '·',
        Cell::Rock if theme.ascii => '%',
        Cell::Rock => '▓',
        Cell::Inlet(_) => tile.arrow().unwrap_or(' '),
        Cell::Outlet(_) if theme.ascii => tile.cell.glyph(),
        Cell::Outlet(side) => ['⊂', '∩', '⊃', '∪'][side as usize],
        Cell::Pipe(pipe) => {
            // A thin line in the preview's own colour would be too faint.
            style = liquid.map_or(style, |liquid| style.fg(liquid.max(Liquid::Water).color(theme)));
            weighted(pipe)
        }
    };
    if is_wet || tile.cell.is_end() || (liquid.is_some() && theme.monochrome) {
        style = style.bold();
    }
    if tile.fixed && !theme.rich && (is_wet || theme.ascii) {
        style = style.underlined();
    }
    let middle = place.x + (place.width - 1) / 2;
    let is_pipe = tile.cell.pipe().is_some();
    for x in place.left()..place.right() {
        let arm = tile.cell.opens(if x < middle { Side::West } else { Side::East });
        let glyph = match tile.cell {
            _ if x == middle => glyph,
            Cell::Rock if x <= middle + 1 => glyph,
            // ASCII has one weight of line, so a mark beside the pipe tells its state.
            _ if theme.ascii && is_pipe && is_wet && (arm || x == middle + 1) => '~',
            _ if theme.ascii && tile.fixed && arm => '=',
            _ if theme.ascii && tile.fixed && x == middle + 1 => '\'',
            _ if arm => weighted(Pipe::Horizontal),
            _ => continue,
        };
        canvas.put(x, place.y, glyph, style);
    }
    if place.height > 1 && tile.cell.opens(Side::South) {
        canvas.put(middle, place.y + 1, weighted(Pipe::Vertical), style);
    }
    let face = Rect { width: place.width.min(3), height: 1, ..place };
    if tile.cursor && theme.monochrome {
        canvas.style(face, Style::new().reversed());
    } else if tile.cursor {
        canvas.style(
            face,
            Style::new().fg(theme.paper).bg(if tile.ghost { theme.hint } else { theme.key }),
        );
    } else if tile.cell.is_end() && !theme.monochrome {
        canvas.style(face, Style::new().fg(theme.paper).bg(tile.ink(theme)));
    }
}

/// A character next to the pipe's glyph, on the given side of it where there is room.
pub fn beside(place: Rect, side: Side) -> Rect {
    let middle = place.x + (place.width - 1) / 2;
    let (x, y) = match side {
        Side::West if place.height > 1 => (place.x, place.y),
        Side::South if place.height > 1 => (middle, place.y + 1),
        _ => (middle + 1, place.y),
    };
    Rect::new(x, y, 1, 1)
}
