//! The game's name in large letters, and the board that goes with it.

use ratatui_core::layout::Rect;
use ratatui_core::style::Stylize;
use ratatui_core::text::Line;

use super::board::{Labels, draw_illustration};
use crate::tui::canvas::Canvas;

const LOGO: &str = include_str!("../../../assets/logo.txt");
const PICTURE: &str = "v . ┌ ┐ . S \n │ ┌ ┼ ┼ ┐ │ \n └ ┼ ┘ └ ┼ ┘ \n . └ ─ ─ ┘ #";

pub fn draw_logo(canvas: &mut Canvas, area: &mut Rect) {
    let theme = canvas.theme;
    let width = LOGO.lines().map(|line| line.chars().count()).max().unwrap_or(0);
    for (row, line) in LOGO.lines().enumerate() {
        let plain = ["", "", "R  I  S  E  R", ""].get(row).map(|text| format!("{text:^width$}"));
        let line = plain.filter(|_| theme.ascii).unwrap_or_else(|| format!("{line:width$}"));
        canvas.line(area, Line::from(line.fg(theme.water).bold()).centered());
    }
}

/// A small board, full of water.
pub fn draw_sample_board(canvas: &mut Canvas, area: Rect) {
    draw_illustration(canvas, area, PICTURE, Labels::None);
}
