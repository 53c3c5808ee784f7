//! Large cells: hollow pipes that join from cell to cell, with water inside them.

use ratatui::layout::{Margin, Rect};
use ratatui::style::{Color, Style, Stylize};
use ratatui::text::Line;

use super::canvas::Canvas;
use super::liquid::Liquid;
use super::square::Square;
use super::tile::{Label, Tile};
use crate::rules::{Cell, Side};
use crate::tui::Theme;

/// Across, down, and the corners clockwise from the top left.
type Walls = [char; 6];
const LAID: Walls = ['─', '│', '╭', '╮', '╯', '╰'];
const FIXED: Walls = ['═', '║', '╔', '╗', '╝', '╚'];
const HEAVY: Walls = ['━', '┃', '┏', '┓', '┛', '┗'];

pub fn draw_pipe(canvas: &mut Canvas, square: Square, tile: &Tile) {
    let theme = canvas.theme;
    let (walls, ink) = match tile {
        Tile { fixed: true, .. } => (FIXED, theme.fixed),
        Tile { marked: true, .. } => (HEAVY, tile.ink(theme)),
        // The bore shows the shape, and bright walls would make a maze of the gaps.
        Tile { ghost: false, is_changed: false, .. } if theme.rich => (LAID, theme.wall),
        _ => (LAID, tile.ink(theme)),
    };
    draw_walls(canvas, square.area, hub(square), tile, walls, ink);
    draw_liquid(canvas, square, tile);
    if let Some(label) = tile.label {
        let text = label.text(usize::from(square.area.width) - 2);
        let style = match tile.liquid() {
            None if !theme.rich => tile.lettering(theme),
            None if matches!(label, Label::BeforeOutlet(_)) => {
                tile.lettering(theme).bg(theme.paper)
            }
            None => tile.lettering(theme).fg(theme.on_bright).bg(dry_bore(tile, theme)),
            Some(_) => tile.lettering(theme).bold(),
        };
        let text = format!("{text:>2}");
        canvas.print(square.centred(&text), &text, style);
    }
}

/// The box that the walls of a pipe's middle lie on.
fn hub(square: Square) -> Rect {
    square.bore().outer(Margin::new(1, 1))
}

fn dry_bore(tile: &Tile, theme: &Theme) -> Color {
    if tile.fixed { theme.fixed_bore } else { theme.bore }
}

/// Each corner of the hub is chosen by the two openings beside it.
fn draw_walls(canvas: &mut Canvas, place: Rect, hub: Rect, tile: &Tile, walls: Walls, ink: Color) {
    let [across, down, corners @ ..] = walls;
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
        canvas.put(at, glyph, ink);
    }
}

fn draw_liquid(canvas: &mut Canvas, square: Square, tile: &Tile) {
    let (theme, area, bore) = (canvas.theme, square.area, square.bore());
    let from_middle = |pixel: u16| (f64::from(pixel) + 0.5) / f64::from(area.width) - 0.5;
    let arms = Side::in_mask(tile.cell.openings())
        .map(|side| (bore.union(square.mouth(side)), Some(side)));
    for (part, arm) in arms.chain([(bore, None)]) {
        for at in part.positions() {
            let (x, y) = (from_middle(at.x - area.x), 2 * (at.y - area.y));
            let halves = [y, y + 1].map(|y| tile.wetness.at(x, from_middle(y), arm));
            match halves[0].max(halves[1]) {
                None if tile.ghost => canvas.put(at, '▒', theme.hint),
                Some(liquid) if !theme.rich || halves[0] == halves[1] => {
                    let (glyph, style) = liquid.body(theme);
                    canvas.put(at, glyph, style);
                }
                // A dry pipe would otherwise look like the gap between two.
                _ if !theme.rich => canvas.put(at, '·', theme.dim),
                _ => {
                    let color = |half: Option<Liquid>| {
                        half.map_or(dry_bore(tile, theme), |liquid| liquid.color(theme))
                    };
                    canvas.pixels(at, halves.map(color));
                }
            }
        }
    }
}

/// An end is a tank with its name on it and an arrow in its mouth, so it is plain without colour.
pub fn draw_end(canvas: &mut Canvas, square: Square, tile: &Tile, side: Side) {
    let (theme, place, hub) = (canvas.theme, square.area, hub(square));
    let ink = tile.ink(theme);
    // Wider than a pipe where the name needs it.
    let tank = if hub.width < 6 { Rect { x: place.x, width: place.width, ..hub } } else { hub };
    draw_walls(canvas, place, tank, tile, HEAVY, ink);
    let inside = tank.inner(Margin::new(1, 1));
    let is_upright = matches!(side, Side::North | Side::South);
    let mouth = square.mouth(side);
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
            canvas.put((x, mouth.y), glyph, ink);
        }
    }
    let is_full = tile.liquid() > Some(Liquid::Preview) || matches!(tile.cell, Cell::Inlet(_));
    let style = if is_full { tile.end_style(theme) } else { Style::new().fg(ink).bold() };
    let channel =
        if is_upright { Rect { x: mouth.x, width: mouth.width, ..inside } } else { inside }
            .union(mouth);
    canvas.style(inside, style);
    canvas.style(channel, style);
    let row = Rect { y: inside.y + (inside.height - 1) / 2, height: 1, ..inside };
    canvas.write(row, Line::from(tile.end_name().bold()).centered());
    canvas.fill(mouth, tile.arrow(), style);
    if let Some(code) = tile.label {
        // The name has the middle.
        let y = if side == Side::North { tank.bottom() - 1 } else { tank.y };
        let style = Style::new().fg(theme.text).bg(theme.paper).bold();
        canvas.print((square.hub().x - 1, y), &code.text(2), style);
    }
}
