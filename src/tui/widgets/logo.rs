//! The game's name in large letters, and the board that goes with it.

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::Layout;
use ratatui::style::Stylize;
use ratatui::text::{Line, Text};

use super::Panel;
use super::board::Illustration;
use crate::tui::Theme;

const LOGO: &str = include_str!("../../../assets/logo.txt");
const PICTURE: &str = "v . ┌ ┐ . S \n │ ┌ ┼ ┼ ┐ │ \n └ ┼ ┘ └ ┼ ┘ \n . └ ─ ─ ┘ #";

/// The logo over `motto` and a board. The rest of the panel is then the room beside that board.
pub fn masthead(panel: &mut Panel, motto: &str) {
    let theme = panel.theme;
    let logo = Text::from(if theme.ascii { "\n\nR  I  S  E  R" } else { LOGO });
    let place = panel.take(4).centered_horizontally(Length(logo.width() as u16));
    panel.place(place, logo.fg(theme.water).bold());
    panel.line(Line::from(motto.fg(theme.dim)).centered());
    panel.take(2);
    let [board, beside] = panel.rest.layout(&Layout::horizontal([Length(36), Fill(1)]).spacing(4));
    panel.place(board, sample_board(theme));
    panel.rest = beside;
}

/// A small board, full of water.
pub fn sample_board(theme: &Theme) -> Illustration<'_> {
    Illustration { glyphs: PICTURE, labels: None, theme }
}
