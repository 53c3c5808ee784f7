//! Small cells in full colour: solid pipes, four pixels to a cell's side.

use ratatui::layout::Rect;
use ratatui::style::{Style, Stylize};

use super::scene::{Liquid, Tile};
use crate::rules::{Cell, Side};
use crate::tui::canvas::Canvas;

pub fn draw(canvas: &mut Canvas, mut place: Rect, tile: &Tile) {
    let theme = canvas.theme;
    let ink = tile.ink(theme);
    // There is no room for brackets or double walls, so the ground tells of them.
    let ground = match tile {
        Tile { cursor: true, .. } => theme.beacon,
        Tile { fixed: true, .. } => theme.fixed_tile,
        _ => tile.ground(theme),
    };
    canvas.style(place, Style::new().bg(ground));
    let rows = match tile.cell {
        Cell::Empty => return,
        Cell::Rock => ["▟██▙".fg(ink), "▜██▛".fg(ink)],
        Cell::Pipe(_) => {
            for at in place.positions() {
                let (x, y) = (at.x - place.x, 2 * (at.y - place.y));
                let color = |y| {
                    tile.pixel(x, y, 4, 1)
                        .map(|inside| inside.map_or(ink, |liquid| liquid.color(theme)))
                };
                canvas.pixels(at.x, at.y, [color(y), color(y + 1)]);
            }
            return;
        }
        Cell::Inlet(side) | Cell::Outlet(side) => {
            let name = if matches!(tile.cell, Cell::Inlet(_)) { "IN" } else { "OUT" };
            let arrow = tile.arrow().unwrap_or(' ');
            let rows = match side {
                Side::East => [name, ""].map(|text| format!("{text:>3}{arrow}")),
                Side::West => [name, ""].map(|text| format!("{arrow}{text:3}")),
                Side::South => [format!("{name:^4}"), format!(" {arrow}{arrow} ")],
                Side::North => [format!(" {arrow}{arrow} "), format!("{name:^4}")],
            };
            let ground = match tile.liquid() {
                _ if tile.cursor => theme.key,
                Some(Liquid::Front) => theme.front,
                _ => ink,
            };
            rows.map(|row| row.fg(theme.paper).bg(ground).bold())
        }
    };
    for row in rows {
        canvas.line(&mut place, row);
    }
}
