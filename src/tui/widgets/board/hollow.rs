//! Large cells: hollow pipes that join from cell to cell, with water inside them.

use ratatui::layout::{Margin, Rect};
use ratatui::style::{Style, Stylize};
use ratatui::text::Line;

use super::effects::mouth;
use super::rock;
use super::scene::{Liquid, Tile};
use crate::rules::{Cell, Side};
use crate::tui::canvas::Canvas;

/// Across, down, and the corners clockwise from the top left.
type Walls = [char; 6];
const LAID: Walls = ['─', '│', '╭', '╮', '╯', '╰'];
const FIXED: Walls = ['═', '║', '╔', '╗', '╝', '╚'];
const TANK: Walls = ['━', '┃', '┏', '┓', '┛', '┗'];

pub fn draw(canvas: &mut Canvas, place: Rect, tile: &Tile) {
    let theme = canvas.theme;
    canvas.style(place, Style::new().bg(tile.ground(theme)));
    // The box that the walls of a pipe's middle lie on.
    let rim = (place.height - 1) / 4;
    let hub = place.inner(Margin::new(2 * rim + 1, rim));
    match tile.cell {
        Cell::Empty if theme.has_checks() => {}
        Cell::Empty => canvas.put(
            place.x + place.width / 2 - 1,
            place.y + (place.height - 1) / 2,
            '·',
            theme.dim,
        ),
        Cell::Rock => rock::draw(canvas, place),
        Cell::Pipe(_) => {
            draw_walls(canvas, place, hub, tile, if tile.fixed { FIXED } else { LAID });
            draw_liquid(canvas, place, 2 * rim + 2, tile);
        }
        Cell::Inlet(side) | Cell::Outlet(side) => draw_end(canvas, place, hub, tile, side),
    }
    if tile.cursor {
        let (right, bottom) = (place.right() - 1, place.bottom() - 1);
        for (x, y, bracket) in [
            (place.x, place.y, '▛'),
            (right, place.y, '▜'),
            (place.x, bottom, '▙'),
            (right, bottom, '▟'),
        ] {
            canvas.put(x, y, bracket, if tile.ghost { theme.hint } else { theme.cursor });
        }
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
    let bore = if tile.fixed { theme.fixed_tile } else { theme.bore };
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
            None => {}
            Some(liquid) => {
                let glyph = match liquid {
                    Liquid::Preview => '░',
                    Liquid::Water if theme.ascii => '~',
                    Liquid::Water => '█',
                    Liquid::Front if theme.ascii => '*',
                    Liquid::Front => '▓',
                };
                canvas.put(at.x, at.y, glyph, liquid.color(theme));
            }
        }
    }
}

/// An end is a tank with its name on it and an arrow in its mouth, so it is plain without colour.
fn draw_end(canvas: &mut Canvas, place: Rect, hub: Rect, tile: &Tile, side: Side) {
    let ink = tile.ink(canvas.theme);
    // Wider than a pipe where the name needs it.
    let tank = if hub.width < 6 { Rect { x: place.x, width: place.width, ..hub } } else { hub };
    draw_walls(canvas, place, tank, tile, TANK);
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
    let name = if matches!(tile.cell, Cell::Inlet(_)) { "IN" } else { "OUT" };
    let row = Rect { y: inside.y + (inside.height - 1) / 2, height: 1, ..inside };
    canvas.write(row, Line::from(name.bold()).centered());
    for at in mouth.positions() {
        canvas.put(at.x, at.y, tile.arrow().unwrap_or(' '), style);
    }
}
