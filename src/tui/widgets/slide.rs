//! The words of a slide, and a key to what it draws on the board.

use ratatui::style::Stylize;

use super::{Panel, rows_for};
use crate::game::Sketch;
use crate::game::play::Slide;

/// `place` says how far along it is. The title is the first to be left out.
pub fn add_words(panel: &mut Panel, slide: &Slide, place: &str) {
    let theme = panel.theme;
    if rows(slide, panel.rest.width) <= panel.rest.height {
        panel.pair(slide.title.fg(theme.hint).bold(), place.to_owned().fg(theme.dim));
    }
    panel.text(&slide.premise, theme.dim);
    panel.text(&slide.text, theme.text);
}

/// The rows that its words take.
pub fn rows(slide: &Slide, width: u16) -> u16 {
    1 + rows_for(&slide.premise, width) + rows_for(&slide.text, width)
}

pub fn add_key(panel: &mut Panel, slide: &Slide, notes: Option<&Sketch>) {
    let (theme, sketches) = (panel.theme, || notes.into_iter().chain(slide.sketches()));
    let lines = [
        (
            slide.routes.iter().any(|route| route.len() > 1),
            if theme.ascii { "~: the drawn way" } else { "─: the drawn way" },
        ),
        (slide.lit.len() > slide.letters.0.len() && !theme.rich, "•: a tinted cell"),
        (slide.shows_colours, "●○: dark and light cells"),
        (slide.supposed != Sketch::default(), "?: only supposed"),
        (sketches().any(Sketch::has_walls), "×: no join"),
        (sketches().any(Sketch::has_joins), "━: a join"),
    ];
    panel.gap();
    for (_, line) in lines.into_iter().filter(|&(is_used, _)| is_used) {
        panel.line(line.fg(theme.dim));
    }
}
