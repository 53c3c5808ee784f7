//! The smallest cells, and small ones with few colours: a pipe is one glyph and its arms.

use ratatui::layout::Rect;
use ratatui::style::Style;

use super::scene::{Liquid, Tile};
use crate::rules::{Cell, Pipe, Side};
use crate::tui::canvas::Canvas;

/// In the order of [`Pipe::ALL`].
const WET: [char; 7] = ['━', '┃', '┏', '┓', '┛', '┗', '╋'];
const FIXED: [char; 7] = ['═', '║', '╔', '╗', '╝', '╚', '╬'];

pub fn draw(canvas: &mut Canvas, place: Rect, tile: &Tile) {
    let (theme, liquid) = (canvas.theme, tile.liquid());
    let is_wet = liquid > Some(Liquid::Preview);
    let weighted = |pipe: Pipe| {
        let index = Pipe::ALL.iter().position(|&known| known == pipe).unwrap_or(0);
        match (is_wet, tile.fixed) {
            (true, _) if !theme.ascii => WET[index],
            (_, true) if !theme.ascii => FIXED[index],
            _ => pipe.glyph(),
        }
    };
    let mut style = Style::new().fg(tile.ink(theme));
    let glyph = match tile.cell {
        Cell::Empty => '·',
        Cell::Rock => {
            if theme.ascii {
                '%'
            } else {
                '▓'
            }
        }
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
    // No checks: the dots mark the cells, and scrolling would repaint every one of them.
    canvas.style(place, Style::new().bg(theme.tiles[0]));
    let middle = place.x + (place.width - 1) / 2;
    let is_pipe = tile.cell.pipe().is_some();
    for x in place.left()..place.right() {
        let arm = tile.cell.opens(if x < middle { Side::West } else { Side::East });
        let glyph = match tile.cell {
            _ if x == middle => glyph,
            Cell::Rock if x <= middle + 1 => glyph,
            // ASCII has one weight of line, so a mark beside the pipe tells its state.
            _ if theme.ascii && is_pipe && is_wet && (arm || x == middle + 1) => '~',
            _ if theme.ascii && tile.fixed && (arm || x == middle + 1) => {
                if arm {
                    '='
                } else {
                    '\''
                }
            }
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
