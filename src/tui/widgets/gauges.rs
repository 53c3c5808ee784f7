//! The small displays of the panel beside a board.

use ratatui_core::layout::Rect;
use ratatui_core::style::{Color, Stylize};
use ratatui_core::text::{Line, Span};

use crate::game::{Par, star_glyphs};
use crate::rules::{Pipe, Side, two_star_score};
use crate::tui::action::Action;
use crate::tui::areas::{take_columns, take_rows, to_u16};
use crate::tui::canvas::{Canvas, Target};
use crate::tui::keymap::Keymap;
use crate::tui::theme::Theme;

pub fn stars(earned: u8, theme: &Theme) -> Span<'static> {
    star_glyphs(earned).fg(if earned == 0 { theme.dim } else { theme.key })
}

/// A mark for each of some levels: at par, delivered short of it, or not delivered.
pub fn level_marks(levels: &[u8], theme: &Theme) -> Line<'static> {
    let mark = |&stars: &u8| match stars {
        0 => "·".fg(theme.dim),
        3 => "★".fg(theme.key),
        _ => "○".fg(theme.water),
    };
    levels.iter().map(mark).collect()
}

/// What [`level_marks`] mean.
pub fn marks_legend(theme: &Theme) -> Line<'static> {
    let meanings = [(3, " par  "), (1, " short of par  "), (0, " to do")];
    meanings
        .into_iter()
        .flat_map(|(stars, meaning)| (level_marks(&[stars], theme) + meaning.fg(theme.dim)).spans)
        .collect()
}

/// "12/30 ★", for the stars earned on some levels.
pub fn star_total(levels: &[u8], theme: &Theme) -> Line<'static> {
    let earned: usize = levels.iter().copied().map(usize::from).sum();
    format!("{earned}/{} ", 3 * levels.len()).fg(theme.dim) + "★".fg(theme.key)
}

/// "Score 42 of par 44". Without a score, as when the preview is off, it gives par alone.
pub fn score_line(label: &str, score: Option<usize>, par: Par, theme: &Theme) -> Line<'static> {
    let (alone, following) = match par {
        Par::Proven(par) => (format!("Par {par}"), format!(" of par {par}")),
        Par::BestKnown(best) => (format!("Best known {best}"), format!(", best known {best}")),
        Par::NoRoute => ("No route".to_owned(), ", no route".to_owned()),
        Par::Unknown => ("Par unknown".to_owned(), String::new()),
    };
    match score {
        Some(score) => {
            format!("{label} ").fg(theme.dim) + score.to_string().bold() + following.fg(theme.dim)
        }
        None => alone.into(),
    }
}

/// A name at the left of a row and a value at its right.
pub fn pair<'t>(
    canvas: &mut Canvas,
    area: &mut Rect,
    name: impl Into<Line<'t>>,
    value: impl Into<Line<'t>>,
) {
    let row = canvas.line(area, name);
    canvas.write(row, value.into().right_aligned());
}

pub fn bar(canvas: &mut Canvas, area: &mut Rect, part: usize, whole: usize) {
    let width = usize::from(area.width);
    let full = (part * width).checked_div(whole).unwrap_or(0).min(width);
    let rest = if canvas.theme.ascii { "." } else { "─" }.repeat(width - full);
    let full = if canvas.theme.ascii { "=" } else { "━" }.repeat(full);
    canvas.line(area, full.fg(canvas.theme.water) + rest.fg(canvas.theme.rule));
}

/// A score against par, with what each star asks for.
pub fn score(canvas: &mut Canvas, area: &mut Rect, label: &str, score: Option<usize>, par: Par) {
    let theme = canvas.theme;
    canvas.line(area, score_line(label, score, par, theme));
    let par = par.score();
    bar(canvas, area, score.unwrap_or(0), par.unwrap_or(0));
    let step = |stars: &str, asks: String| format!("{stars} ").fg(theme.key) + asks.fg(theme.dim);
    let mut row = take_rows(area, 1);
    if let Some(par) = par {
        let (two, three) =
            (step("★★", two_star_score(par).to_string()), step("  ★★★", par.to_string()));
        let upper = Line::from([two.spans, three.spans].concat());
        let first = step("★", "deliver".to_owned());
        let fits = first.width() + upper.width() < row.width.into();
        pair(canvas, &mut row, if fits { first } else { Line::default() }, upper);
    }
}

/// The seven pipes with their keys, each of which can be clicked.
pub fn palette(
    canvas: &mut Canvas,
    area: &mut Rect,
    keymap: &Keymap,
    current: Option<Pipe>,
    in_stock: impl Fn(Pipe) -> bool,
) {
    let theme = canvas.theme;
    let mut rows = take_rows(area, 2);
    let width = (rows.width + 1) / 7;
    for pipe in Pipe::ALL {
        let mut chip = Rect { width: 3, ..take_columns(&mut rows, width) };
        canvas.target(chip, Target::Action(Action::Lay(pipe)));
        let arm = |side: Side| if pipe.openings() & side.bit() != 0 { '─' } else { ' ' };
        let picture = format!("{}{}{}", arm(Side::West), pipe.glyph(), arm(Side::East));
        let (ink, key) = if in_stock(pipe) {
            (theme.text, keymap.label(Action::Lay(pipe)))
        } else {
            (theme.dim, "×".to_owned())
        };
        let picture = picture.fg(ink).bg(theme.tiles[1]);
        canvas.line(
            &mut chip,
            if current == Some(pipe) { picture.patch_style(theme.selection()) } else { picture },
        );
        canvas.line(
            &mut chip,
            Line::from(key.fg(if in_stock(pipe) { theme.key } else { theme.dim })).centered(),
        );
    }
}

/// Keys that can be clicked, as many as fit in `area`.
pub fn buttons(canvas: &mut Canvas, mut area: Rect, keymap: &Keymap, buttons: &[(Action, &str)]) {
    let (theme, mut row) = (canvas.theme, take_rows(&mut area, 1));
    for &(action, name) in buttons {
        let button = keymap.label(action).fg(theme.key) + format!(" {name}").fg(theme.dim);
        let width = to_u16(button.width());
        if width > row.width {
            row = take_rows(&mut area, 1);
        }
        let place = take_columns(&mut row, width);
        canvas.write(place, button);
        canvas.target(place, Target::Action(action));
        take_columns(&mut row, 2);
    }
}

/// A word in a box, for how a run ended.
pub fn banner(canvas: &mut Canvas, area: &mut Rect, word: &str, beside: Span, color: Color) {
    let inside = canvas.frame(take_rows(area, 3), "", color);
    let gap = if beside.content.is_empty() { "" } else { "  " };
    canvas.write(inside, (word.fg(color).bold() + Span::raw(gap) + beside).centered());
}
