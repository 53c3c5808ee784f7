//! Large cells: hollow pipes that join from cell to cell, with water inside them.

use ratatui::layout::{Margin, Rect};
use ratatui::style::{Color, Style, Styled, Stylize};
use ratatui::text::Line;

use super::canvas::Canvas;
use super::rock;
use super::tile::{Label, Liquid, Tile, end_mark};
use crate::rules::{Cell, Side};
use crate::tui::Theme;

/// Across, down, and the corners clockwise from the top left.
type Walls = [char; 6];
const LAID: Walls = ['─', '│', '╭', '╮', '╯', '╰'];
const FIXED: Walls = ['═', '║', '╔', '╗', '╝', '╚'];
const HEAVY: Walls = ['━', '┃', '┏', '┓', '┛', '┗'];

pub fn draw(canvas: &mut Canvas, place: Rect, tile: &Tile) {
    let theme = canvas.theme;
    canvas.style(
        place,
        Style::new().bg(if tile.cursor && !tile.is_lit {
            theme.cursor_tile
        } else {
            tile.ground(theme)
        }),
    );
    // The box that the walls of a pipe's middle lie on.
    let rim = (place.height - 1) / 4;
    let hub = place.inner(Margin::new(2 * rim + 1, rim));
    match tile.cell {
        Cell::Empty => draw_empty(canvas, place, tile),
        Cell::Rock => rock::draw(canvas, place),
        Cell::Pipe(_) => {
            let walls = if tile.fixed {
                FIXED
            } else if tile.marked {
                HEAVY
            } else {
                LAID
            };
            draw_walls(canvas, place, hub, tile, walls);
            draw_liquid(canvas, place, 2 * rim + 2, tile);
            if tile.marked {
                canvas.put(hub.x, hub.y, '!', Style::new().fg(theme.key).bold());
            }
        }
        Cell::Inlet(side) | Cell::Outlet(side) => draw_end(canvas, place, hub, tile, side),
    }
    if tile.is_changed {
        canvas.put(hub.right() - 1, hub.y, '*', Style::new().fg(theme.hint).bold());
    }
    draw_leaks(canvas, place, tile);
    if let Some(label) = tile.label {
        draw_label(canvas, place, tile, label);
    }
    let (right, bottom) = (place.right() - 1, place.bottom() - 1);
    for (x, y, bracket) in [
        (place.x, place.y, '▛'),
        (right, place.y, '▜'),
        (place.x, bottom, '▙'),
        (right, bottom, '▟'),
    ] {
        match tile.cursor_ink(theme) {
            Some(ink) if theme.ascii && !tile.is_tool_down => {
                canvas.put(x, y, bracket, Style::new().fg(ink).bold().reversed())
            }
            Some(ink) => canvas.put(x, y, if tile.is_tool_down { '█' } else { bracket }, ink),
            None if tile.is_lit && !theme.rich => canvas.put(x, y, '•', theme.hint),
            None => {}
        }
    }
}

fn middle_row(place: Rect) -> Rect {
    Rect { y: place.y + (place.height - 1) / 2, height: 1, ..place }
}

fn draw_empty(canvas: &mut Canvas, place: Rect, tile: &Tile) {
    let theme = canvas.theme;
    if tile.is_odd && !theme.has_checks() {
        for at in place.positions().filter(|at| (at.x - place.x) % 2 == 1) {
            canvas.put(at.x, at.y, '·', theme.rule);
        }
    }
    for side in Side::in_mask(tile.known.joins | tile.known.walls) {
        let mouth = mouth(place, side);
        if tile.known.joins & side.bit() == 0 {
            canvas.put(mouth.x + mouth.width / 2, mouth.y + mouth.height / 2, '×', theme.dim);
        } else {
            mouth.positions().for_each(|at| canvas.put(at.x, at.y, '▒', theme.hint));
        }
    }
    let note = match tile {
        Tile { marked: true, .. } => " dry ".fg(theme.key),
        Tile { is_dead_end: true, .. } => " () ".fg(theme.dim),
        _ => return,
    };
    canvas.write(middle_row(place), Line::from(note).centered());
}

/// A spill is in reverse video, and what is only foreseen is not.
fn draw_leaks(canvas: &mut Canvas, place: Rect, tile: &Tile) {
    let (glyph, ink) = end_mark(tile.end_timing, canvas.theme);
    let mark = Style::new().fg(ink).bg(canvas.theme.paper).bold();
    for at in Side::in_mask(tile.leaks).flat_map(|side| mouth(place, side).positions()) {
        canvas.put(at.x, at.y, glyph, if tile.has_spilled() { mark.reversed() } else { mark });
    }
}

fn draw_label(canvas: &mut Canvas, place: Rect, tile: &Tile, label: Label) {
    let (theme, text) = (canvas.theme, label.text(usize::from(place.width) - 2));
    let style = match tile.liquid() {
        _ if !theme.rich || tile.cell.is_end() => Style::new().fg(theme.text).bg(theme.paper),
        None if matches!(label, Label::BeforeOutlet(_)) => {
            Style::new().fg(theme.good).bg(bore(tile, theme))
        }
        None => Style::new().fg(theme.text).bg(bore(tile, theme)),
        Some(Liquid::Preview) => Style::new().fg(theme.text).bg(theme.preview),
        Some(liquid) => Style::new().fg(theme.paper).bg(liquid.color(theme)),
    };
    // An end's name has the middle.
    let is_above = tile.cell.opens(Side::South) || place.height > 3;
    let row = match tile.cell.is_end() {
        true => Rect { y: if is_above { place.y } else { place.bottom() - 1 }, height: 1, ..place },
        false => middle_row(place),
    };
    canvas.write(row, Line::from(format!("{text:>2}").set_style(style.bold())).centered());
}

fn bore(tile: &Tile, theme: &Theme) -> Color {
    if tile.fixed { theme.fixed_tile } else { theme.bore }
}

/// The characters of a cell at which an opening meets the next cell.
pub fn mouth(place: Rect, side: Side) -> Rect {
    let inset = (place.height - 1) / 4 + 1;
    let bore = place.inner(Margin::new(2 * inset, inset));
    match side {
        Side::East => Rect { x: place.right() - 1, width: 1, ..bore },
        Side::South => Rect { y: place.bottom() - 1, height: 1, ..bore },
        Side::West => Rect { x: place.x, width: 1, ..bore },
        Side::North => Rect { y: place.y, height: 1, ..bore },
    }
}

/// Each corner of the hub is chosen by the two openings beside it.
fn draw_walls(canvas: &mut Canvas, place: Rect, hub: Rect, tile: &Tile, walls: Walls) {
    let [across, down, corners @ ..] = walls;
    let ink = tile.ink(canvas.theme);
    let (right, bottom) = (hub.right() - 1, hub.bottom() - 1);
    for at in place.positions() {
        let sideways = if at.x < hub.x + hub.width / 2 { Side::West } else { Side::East };
        let upright = if at.y <= hub.y { Side::North } else { Side::South };
        let (on_column, on_row) = (at.x == hub.x || at.x == right, at.y == hub.y || at.y == bottom);
        let (in_columns, in_rows) =
            ((hub.x..=right).contains(&at.x), (hub.y..=bottom).contains(&at.y));
        let (opens_sideways, opens_upright) = (tile.cell.opens(sideways), tile.cell.opens(upright));
        let corner = match (sideways, upright) {
            (Side::West, Side::North) => 0,
            (_, Side::North) => 1,
            (Side::East, _) => 2,
            _ => 3,
        };
        let glyph = match (on_column, on_row) {
            (true, true) => match (opens_sideways, opens_upright) {
                (false, false) => corners[corner],
                (true, true) => corners[(corner + 2) % 4],
                (true, false) => across,
                (false, true) => down,
            },
            // A closed side of the hub, or else the wall of an arm.
            (false, true) if in_columns && !opens_upright => across,
            (true, false) if in_rows && !opens_sideways => down,
            (false, true) if !in_columns && opens_sideways => across,
            (true, false) if !in_rows && opens_upright => down,
            _ => continue,
        };
        canvas.put(at.x, at.y, glyph, ink);
    }
}

fn draw_liquid(canvas: &mut Canvas, place: Rect, inset: u16, tile: &Tile) {
    let theme = canvas.theme;
    let bore = bore(tile, theme);
    for at in place.positions() {
        let (x, y) = (at.x - place.x, 2 * (at.y - place.y));
        let halves = [y, y + 1].map(|y| tile.pixel(x, y, place.width, inset));
        let liquids = halves.map(Option::flatten);
        match liquids[0].max(liquids[1]) {
            None if tile.ghost && halves[0].is_some() => canvas.put(at.x, at.y, '▒', theme.hint),
            _ if theme.rich => {
                let color =
                    |inside: Option<Liquid>| inside.map_or(bore, |liquid| liquid.color(theme));
                canvas.pixels(at.x, at.y, halves.map(|half| half.map(color)));
            }
            // A dry pipe would otherwise look like the gap between two.
            None if halves[0].is_some() => canvas.put(at.x, at.y, '·', theme.dim),
            None => {}
            Some(liquid) => canvas.put(at.x, at.y, liquid.texture(theme), liquid.color(theme)),
        }
    }
}

/// An end is a tank with its name on it and an arrow in its mouth, so it is plain without colour.
fn draw_end(canvas: &mut Canvas, place: Rect, hub: Rect, tile: &Tile, side: Side) {
    let ink = tile.ink(canvas.theme);
    // Wider than a pipe where the name needs it.
    let tank = if hub.width < 6 { Rect { x: place.x, width: place.width, ..hub } } else { hub };
    draw_walls(canvas, place, tank, tile, HEAVY);
    let inside = tank.inner(Margin::new(1, 1));
    let is_upright = matches!(side, Side::North | Side::South);
    let mouth = mouth(place, side);
    if tank != hub && is_upright {
        let [left, right] = if side == Side::South {
            [['┗', '┓'], ['┏', '┛']]
        } else {
            [['┏', '┛'], ['┗', '┓']]
        };
        for (x, glyph) in [place.x, place.x + 1, place.right() - 2, place.right() - 1]
            .into_iter()
            .zip([left, right].concat())
        {
            canvas.put(x, mouth.y, glyph, ink);
        }
    }
    let is_full = tile.liquid() > Some(Liquid::Preview) || matches!(tile.cell, Cell::Inlet(_));
    let style = if is_full {
        Style::new().fg(ink).bg(canvas.theme.paper).bold().reversed()
    } else {
        Style::new().fg(ink).bold()
    };
    let channel =
        if is_upright { Rect { x: mouth.x, width: mouth.width, ..inside } } else { inside }
            .union(mouth);
    canvas.style(inside, style);
    canvas.style(channel, style);
    let row = Rect { y: inside.y + (inside.height - 1) / 2, height: 1, ..inside };
    canvas.write(row, Line::from(tile.end_name().bold()).centered());
    for at in mouth.positions() {
        canvas.put(at.x, at.y, tile.arrow().unwrap_or(' '), style);
    }
}
