//! The words of a step of an argument, and a key to what it draws on the board.

use ratatui::style::Stylize;

use super::{Panel, rows_for};
use crate::game::play::Slide;
use crate::game::{Bound, Sketch};
use crate::tui::Theme;

/// `place` says how far along it is. What matters least is left out first.
pub fn add(panel: &mut Panel, slide: &Slide, notes: Option<&Sketch>, place: &str) {
    let (theme, width) = (panel.theme, panel.rest.width);
    let mut spare = panel.rest.height.saturating_sub(rows_for(&slide.text, width));
    let mut fits = |rows| spare.checked_sub(rows).inspect(|&left| spare = left).is_some();
    let has_premise = !slide.premise.is_empty() && fits(rows_for(&slide.premise, width));
    if (slide.technique.is_some() || !place.is_empty()) && fits(1) {
        let title = slide.technique.map_or("", |technique| technique.title());
        panel.pair(title.fg(theme.hint).bold(), place.to_owned().fg(theme.dim));
    }
    if has_premise {
        panel.text(&slide.premise, theme.dim);
    }
    panel.text(&slide.text, theme.text);
    let key = legend(slide, notes, theme);
    if !panel.is_compact && fits(2) {
        panel.gap();
        for line in key {
            if rows_for(&line, width) <= panel.rest.height {
                panel.text(&line, theme.dim);
            }
        }
    }
}

/// The rows that it takes without its legend.
pub fn rows(slide: &Slide, width: u16) -> u16 {
    1 + rows_for(&slide.premise, width) + rows_for(&slide.text, width)
}

fn legend(slide: &Slide, notes: Option<&Sketch>, theme: &Theme) -> Vec<String> {
    let sketches = || notes.into_iter().chain(slide.sketches());
    // In the slide's own numbers, since any others would be looked for on the board.
    let stated = |wanted| {
        let mut times = slide.times.iter();
        times.find_map(|&(_, bound, ticks)| (bound == wanted && ticks > 0).then_some(ticks))
    };
    let times = [
        stated(Bound::Least).map(|ticks| format!("{ticks}+: at least {ticks} before OUT")),
        stated(Bound::Most).map(|ticks| format!("0-{ticks}: at most {ticks} before OUT")),
    ];
    let routes =
        if theme.ascii { "~: where ticks are counted" } else { "Thin lines count the ticks" };
    let lines = [
        (!slide.routes.is_empty(), routes),
        (!slide.lit.is_empty() && !theme.rich, "• in its corners: a lit cell"),
        (slide.shows_colours, "Water fills dark and light cells by turns"),
        (slide.supposed != Sketch::default(), "?: only supposed"),
        (sketches().any(Sketch::has_walls), "×: no join"),
        (sketches().any(Sketch::has_joins), "━: a join"),
        (true, "Cells are (row,column)"),
    ];
    let marks = lines.into_iter().filter(|&(is_used, _)| is_used).map(|(_, line)| line.to_owned());
    times.into_iter().flatten().chain(marks).collect()
}
