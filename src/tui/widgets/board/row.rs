//! Cells of one row: a pipe is one glyph with an arm to the east, and water colours the whole cell.

use ratatui::style::Style;

use super::canvas::Canvas;
use super::liquid::Liquid;
use super::square::Square;
use super::tile::{Label, Tile};
use crate::rules::{Pipe, Side};

pub fn draw_pipe(canvas: &mut Canvas, square: Square, tile: &Tile, pipe: Pipe) {
    let (theme, liquid) = (canvas.theme, tile.liquid());
    let style = match liquid {
        None => Style::new().fg(tile.ink(theme)),
        Some(Liquid::Preview) if !theme.rich => Style::new().fg(theme.water).bold(),
        Some(liquid) => liquid.lettering(theme),
    };
    let is_heavy = tile.ghost || (liquid.is_some() && !theme.rich);
    let arm = match liquid {
        Some(liquid @ (Liquid::Stripe | Liquid::Layer(1..))) if !theme.rich => liquid.body(theme).0,
        Some(Liquid::Front) if theme.monochrome => Liquid::Front.body(theme).0,
        _ if !tile.cell.opens(Side::East) => ' ',
        // ASCII has no heavy line.
        Some(_) if theme.ascii && !tile.fixed => '~',
        _ => tile.line(Pipe::Horizontal, is_heavy, theme),
    };
    canvas.put(square.hub(), tile.line(pipe, is_heavy, theme), style);
    let beside = square.arm(Side::East);
    canvas.fill(beside, arm, style);
    match tile.label {
        // A code says all that the glyph would.
        Some(code @ Label::Code(_)) => {
            canvas.print(square.hub(), &code.text(2), tile.lettering(theme))
        }
        Some(label) => {
            // A leak or a badge takes the last character.
            let room = beside.width - u16::from(tile.leaks != 0 || tile.is_changed);
            canvas.print(beside, &label.text(room.into()), tile.lettering(theme))
        }
        None => {}
    }
}

/// A solid block with as much of its name or its code as fits, and an arrow.
pub fn draw_end(canvas: &mut Canvas, square: Square, tile: &Tile, side: Side) {
    let (width, name, arrow) = (usize::from(square.area.width), tile.end_name(), tile.arrow());
    let (name, room) = (if name.len() < width { name } else { &name[..1] }, width - 1);
    let words = match tile.label {
        Some(code) => format!("{:width$}", code.text(2)),
        None if side == Side::West => format!("{arrow}{name:room$}"),
        None => format!("{name:>room$}{arrow}"),
    };
    canvas.print(square.area, &words, tile.end_style(canvas.theme));
}
