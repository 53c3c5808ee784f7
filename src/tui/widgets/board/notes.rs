//! What a hint or the player has noted on the board: joins, walls and routes.
//!
//! What a step shows is in the hint's colour, and older notes are plain. What is only supposed is
//! dashed, and has a question mark.

use ratatui::style::{Color, Style};

use super::canvas::Canvas;
use super::lines::{self, DASHED, HEAVY, Lines, THIN};
use super::scale::Window;
use super::scene::Scene;
use super::square::Square;
use crate::game::Sketch;
use crate::rules::{Board, Cell, Pos, Side};

/// A sketch, and how it is drawn.
struct Layer<'a> {
    sketch: &'a Sketch,
    ink: Color,
    is_supposed: bool,
}

pub fn draw(canvas: &mut Canvas, window: &Window, scene: &Scene) {
    let (theme, slide) = (canvas.theme, scene.slide);
    let layers = [
        (scene.notes, theme.text, false),
        (slide.map(|slide| &slide.shown), theme.hint, false),
        (slide.map(|slide| &slide.supposed), theme.key, true),
    ];
    let layer = |(sketch, ink, is_supposed): (Option<_>, _, _)| {
        Some(Layer { sketch: sketch?, ink, is_supposed })
    };
    let layers: Vec<Layer> = layers.into_iter().filter_map(layer).collect();
    if layers.is_empty() {
        return;
    }
    let routes = slide.map_or(&[][..], |slide| &slide.routes);
    routes.iter().for_each(|route| draw_route(canvas, window, scene, route));
    for (at, square) in window
        .cells()
        .filter(|&(at, _)| scene.fixed.get(at) != Cell::Rock && !scene.board.get(at).is_end())
    {
        draw_joins(canvas, square, &layers, at);
    }
    window.cells().for_each(|(at, square)| draw_walls(canvas, square, &layers, scene.board, at));
}

fn draw_route(canvas: &mut Canvas, window: &Window, scene: &Scene, route: &[Pos]) {
    let ink = canvas.theme.good;
    // ASCII has one weight of line, which the joins need.
    let lines = if canvas.theme.ascii { ['~'; 16] } else { THIN };
    for (index, &at) in route.iter().enumerate() {
        let beside = route[index.saturating_sub(1)..route.len().min(index + 2)].iter();
        let sides =
            beside.filter_map(|&next| at.toward(next)).fold(0, |all, side| all | side.bit());
        if let Some(square) = window.square(at).filter(|_| !scene.board.get(at).is_end()) {
            draw_lines(canvas, square, sides, lines, ink);
        }
    }
}

fn draw_lines(canvas: &mut Canvas, square: Square, sides: u8, lines: Lines, ink: Color) {
    for side in Side::in_mask(sides) {
        let straight = lines[usize::from(side.bit() | side.opposite().bit())];
        let hub = (square.hub(), lines::glyph(lines, sides, canvas.theme));
        for (place, glyph) in square.line_to(side).positions().map(|at| (at, straight)).chain([hub])
        {
            if canvas.is_ground(place) {
                canvas.put(place, glyph, ink);
            }
        }
    }
}

fn draw_joins(canvas: &mut Canvas, square: Square, layers: &[Layer], at: Pos) {
    let (mut drawn, mut is_dry) = (0, false);
    for &Layer { sketch, ink, is_supposed } in layers {
        let new = sketch.sides(at).joins & !drawn;
        drawn |= new;
        draw_lines(canvas, square, new, if is_supposed { DASHED } else { HEAVY }, ink);
        match (new, is_supposed) {
            (0, _) if sketch.is_dry(at) && !std::mem::replace(&mut is_dry, true) => {
                let note = if is_supposed { "dry?" } else { "dry" };
                let note = &note[..note.len().min(square.area.width.into())];
                canvas.print(square.centred(note), note, ink);
            }
            (0, _) => {}
            _ if !canvas.is_ground(square.hub()) => {}
            (_, true) => canvas.put(square.hub(), '?', Style::new().fg(ink).bold()),
            (_, false) => canvas.put(square.hub(), lines::glyph(HEAVY, drawn, canvas.theme), ink),
        }
    }
}

/// Those to the east and the south. One against a dry cell would say nothing.
fn draw_walls(canvas: &mut Canvas, square: Square, layers: &[Layer], board: &Board, at: Pos) {
    let is_dry = |at| layers.iter().any(|layer| layer.sketch.is_dry(at));
    for side in [Side::East, Side::South] {
        let is_said = board.neighbour(at, side).is_some_and(|next| !is_dry(at) && !is_dry(next));
        let has_wall = |layer: &&Layer| is_said && layer.sketch.sides(at).get(side) == Some(false);
        let Some(layer) = layers.iter().find(has_wall) else { continue };
        let mark = if layer.is_supposed { "×?" } else { "×" };
        let (area, hub) = (square.area, square.hub());
        let style = Style::new().fg(layer.ink).bold();
        match (side, square.scale.is_one_row()) {
            (Side::East, false) => canvas.print((area.right() - 1, hub.y), mark, style),
            (_, false) => canvas.print((hub.x, area.bottom() - 1), mark, style),
            (Side::East, true) => canvas.put((area.right() - 1, hub.y), '×', style),
            (_, true) => canvas.style(area, Style::new().fg(layer.ink).underlined()),
        }
    }
}
