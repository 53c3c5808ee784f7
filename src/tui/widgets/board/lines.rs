//! The smaller cells: a pipe is one box-drawing glyph, with arms that reach its neighbours.
//!
//! A cell of two rows has its glyph in the upper one. The lower has the way south.

use ratatui::layout::Rect;
use ratatui::style::{Style, Styled};

use super::canvas::Canvas;
use super::tile::{Label, Liquid, Tile, end_mark};
use crate::formats::picture::WET;
use crate::rules::{Cell, Pipe, Side};
use crate::tui::Theme;

/// In the order of [`Pipe::ALL`].
type Weight = [char; 7];
const DRY: Weight = ['─', '│', '╭', '╮', '╯', '╰', '┼'];
const FIXED: Weight = ['═', '║', '╔', '╗', '╝', '╚', '╬'];

/// For each mask of known joins.
const STUBS: [char; 16] =
    [' ', '╶', '╷', '┌', '╴', '─', '┐', '┬', '╵', '└', '│', '├', '┘', '┴', '┤', '┼'];

pub fn draw(canvas: &mut Canvas, place: Rect, tile: &Tile) {
    let theme = canvas.theme;
    canvas.style(place, Style::new().bg(tile.ground(theme)));
    match tile.cell {
        Cell::Empty => draw_empty(canvas, place, tile),
        Cell::Rock if theme.rich => canvas.style(place, Style::new().bg(theme.rock_flat)),
        Cell::Rock => place
            .positions()
            .for_each(|at| canvas.put(at.x, at.y, if theme.ascii { '%' } else { '░' }, theme.rock)),
        Cell::Pipe(pipe) => draw_pipe(canvas, place, tile, pipe),
        Cell::Inlet(side) | Cell::Outlet(side) => draw_end(canvas, place, tile, side),
    }
    if let Some(label) = tile.label {
        draw_label(canvas, place, tile, label);
    }
    if tile.is_changed && place.height > 1 && !tile.marked {
        canvas.put(place.x, place.y + 1, '*', Style::new().fg(theme.hint).bold());
    } else if tile.is_changed {
        canvas.style(place, Style::new().fg(theme.hint).underlined());
    }
    if tile.is_lit && !theme.rich {
        canvas.put(place.right() - 1, place.bottom() - 1, '•', theme.hint);
    }
    if let Some(ink) = tile.cursor_ink(theme) {
        // Only colours change, so the cursor hides nothing. An end is in reverse video already.
        let style = Style::new().fg(ink).bg(theme.paper);
        let is_told_apart = theme.monochrome && tile.cell.is_end();
        canvas.style(place, if is_told_apart { style.not_reversed() } else { style.reversed() });
    }
    draw_leaks(canvas, place, tile);
}

/// The column of the glyph.
fn middle(place: Rect) -> u16 {
    place.x + u16::from(place.width > 3)
}

fn draw_empty(canvas: &mut Canvas, place: Rect, tile: &Tile) {
    let theme = canvas.theme;
    if tile.is_odd && !theme.has_checks() {
        for at in place
            .positions()
            .filter(|at| place.height > 1 && (at.x - place.x) % 2 == 1 || at.x == middle(place))
        {
            canvas.put(at.x, at.y, '·', theme.rule);
        }
    }
    if tile.known.joins != 0 {
        let stubs = if theme.ascii { '+' } else { STUBS[usize::from(tile.known.joins)] };
        return canvas.put(middle(place), place.y, stubs, theme.hint);
    }
    let (note, ink) = match tile {
        Tile { marked: true, .. } => (if place.width > 2 { "dry" } else { "×" }, theme.key),
        Tile { is_dead_end: true, .. } => (if place.width > 3 { " ()" } else { "()" }, theme.dim),
        _ => return,
    };
    canvas.write(place, note.set_style(ink));
}

fn glyph(pipe: Pipe, tile: &Tile, theme: &Theme) -> char {
    let weight = match tile.liquid() {
        _ if theme.ascii => return pipe.glyph(),
        _ if tile.fixed => FIXED,
        Some(_) => WET,
        None => DRY,
    };
    pipe.pick(weight)
}

fn draw_pipe(canvas: &mut Canvas, place: Rect, tile: &Tile, pipe: Pipe) {
    let (theme, liquid) = (canvas.theme, tile.liquid());
    // A thin line in the preview's own colour would be too faint.
    let wet = liquid.map(|liquid| Style::new().fg(liquid.max(Liquid::Water).color(theme)).bold());
    let mut style = wet.filter(|_| !tile.is_changed).unwrap_or(Style::new().fg(tile.ink(theme)));
    if tile.marked && place.height == 1 {
        style = style.underlined();
    }
    // ASCII has one weight of line, so the arms tell a pipe's state.
    let ascii_arm = match liquid {
        _ if !theme.ascii => None,
        _ if tile.fixed => Some(['=', 'H']),
        Some(_) => Some(['~', '|']),
        None => None,
    };
    let [across, down] =
        ascii_arm.unwrap_or([Pipe::Horizontal, Pipe::Vertical].map(|arm| glyph(arm, tile, theme)));
    for x in place.left()..place.right() {
        if x == middle(place) {
            canvas.put(x, place.y, glyph(pipe, tile, theme), style);
        } else if tile.cell.opens(if x < middle(place) { Side::West } else { Side::East }) {
            canvas.put(x, place.y, across, style);
        }
    }
    if place.height > 1 && tile.cell.opens(Side::South) {
        canvas.put(middle(place), place.y + 1, down, style);
    }
    if place.height > 1 && tile.marked {
        canvas.put(place.x, place.y + 1, '!', Style::new().fg(theme.key).bold());
    }
}

/// A solid block with as much of its name as fits, and an arrow on the side that it opens.
fn draw_end(canvas: &mut Canvas, place: Rect, tile: &Tile, side: Side) {
    let (theme, arrow) = (canvas.theme, tile.arrow().unwrap_or(' '));
    let ink = if tile.liquid() == Some(Liquid::Front) { theme.front } else { tile.ink(theme) };
    canvas.style(place, Style::new().fg(ink).bg(theme.paper).bold().reversed());
    let room = usize::from(place.width - 1);
    let name = if tile.end_name().len() <= room { tile.end_name() } else { &tile.end_name()[..1] };
    let rows = match side {
        Side::North if place.height > 1 => [format!(" {arrow}"), format!("{name:>3}")],
        Side::South if place.height > 1 => [format!("{name:>3}"), format!(" {arrow}")],
        Side::West => [format!("{arrow}{name}"), String::new()],
        _ => [format!("{name:>room$}{arrow}"), String::new()],
    };
    for (words, row) in rows.into_iter().zip(place.rows()) {
        canvas.write(row, words);
    }
}

/// With room for arms on every side, the label takes the glyph's place and the arms show the shape.
/// Otherwise, and under the cursor, it stands beside the glyph.
fn draw_label(canvas: &mut Canvas, place: Rect, tile: &Tile, label: Label) {
    let theme = canvas.theme;
    let ink = match label {
        _ if tile.cell.is_end() => tile.ink(theme),
        _ if tile.leaks != 0 => end_mark(tile.end_timing, theme).1,
        Label::BeforeOutlet(_) => theme.good,
        _ if tile.fixed => theme.fixed,
        // Beside the glyph, it must not outshine the pipe.
        _ if place.height == 1 => theme.dim,
        _ => theme.text,
    };
    let (middle, is_high) = (middle(place), place.height > 1);
    let (x, y, room) = match label {
        _ if is_high && tile.cell.is_end() && tile.cell.opens(Side::North) => {
            (middle + 1, place.y, 2)
        }
        _ if is_high && (tile.cursor || tile.cell.is_end()) => (middle + 1, place.y + 1, 2),
        Label::Tick(_) | Label::Code(_) if is_high => (middle, place.y, 3),
        // A code says all that the glyph would.
        Label::Code(_) => (middle, place.y, 2),
        // Nothing marks where a dry pipe opens, so its glyph must stay.
        _ if is_high && !tile.cell.opens(Side::South) => (middle, place.y + 1, 3),
        _ => (middle + 1, place.bottom() - 1, place.right() - middle - 1),
    };
    let style = Style::new().fg(ink).not_bold();
    let style = if tile.fixed && theme.monochrome { style.underlined() } else { style };
    canvas.write(Rect::new(x, y, room, 1), label.text(room.into()).set_style(style));
}

/// The mark goes on the side that leaks. A cell that has no character there shows an arrow beside
/// its glyph instead.
fn draw_leaks(canvas: &mut Canvas, place: Rect, tile: &Tile) {
    let (mark, ink) = end_mark(tile.end_timing, canvas.theme);
    let style = Style::new().fg(ink).bold().not_reversed();
    let style = if tile.cursor { style.bg(canvas.theme.paper) } else { style };
    let style = if tile.has_spilled() { style.reversed() } else { style };
    let (middle, last) = (middle(place), place.right() - 1);
    for side in Side::in_mask(tile.leaks) {
        let (x, y, glyph) = match side {
            Side::East => (last, place.y, mark),
            Side::West if middle > place.x => (place.x, place.y, mark),
            Side::South if place.height > 1 => (middle, place.y + 1, mark),
            Side::North if place.width > 3 && place.y > 0 => (middle, place.y - 1, mark),
            _ => (
                if middle > place.x { place.x } else { last },
                place.y,
                ['→', '↓', '←', '↑'][side as usize],
            ),
        };
        canvas.put(x, y, glyph, style);
    }
}
