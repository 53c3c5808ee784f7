//! The small displays of the panel beside a board.

use ratatui::layout::Rect;
use ratatui::style::{Color, Stylize};
use ratatui::text::{Line, Span, Text};
use ratatui::widgets::Paragraph;

use super::{Panel, chrome};
use crate::formats::picture::WET;
use crate::game::Par;
use crate::rules::{Pipe, Side};
use crate::tui::{Action, Keymap, Target, Theme};
use crate::words::star_glyphs;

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
        Par::Claimed(par) => {
            (format!("Par {par}, unconfirmed"), format!(", par {par} unconfirmed"))
        }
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

/// ratatui's line gauge keeps a column for a label, which would put this out of line.
pub fn bar(panel: &mut Panel, ink: Color, part: usize, whole: usize) {
    let (theme, width) = (panel.theme, usize::from(panel.rest.width));
    let full = (part * width).checked_div(whole).unwrap_or(0).min(width);
    let [done, rest] = if theme.ascii { ["=", "."] } else { ["━", "─"] };
    panel.line(done.repeat(full).fg(ink) + rest.repeat(width - full).fg(theme.rule));
}

/// The seven pipes, each of which can be clicked, with their keys.
pub fn palette(
    panel: &mut Panel,
    keymap: &Keymap,
    current: Option<Pipe>,
    in_stock: impl Fn(Pipe) -> bool,
) {
    let (theme, rows) = (panel.theme, panel.take(2));
    for (pipe, x) in Pipe::ALL.into_iter().zip((rows.x..).step_by(usize::from(rows.width + 1) / 7))
    {
        let arm = |side: Side| if pipe.openings() & side.bit() != 0 { '─' } else { ' ' };
        let picture =
            format!("{}{}{}", arm(Side::West), pipe.glyph(), arm(Side::East)).bg(theme.tiles[1]);
        let picture =
            if current == Some(pipe) { picture.patch_style(theme.selection()) } else { picture };
        let chip = match in_stock(pipe) {
            true => [picture, keymap.label(Action::Lay(pipe)).fg(theme.key)],
            false => [picture.fg(theme.dim), "×".fg(theme.dim)],
        };
        let place = panel.place(Rect { x, width: 3, ..rows }, Text::from_iter(chip).centered());
        panel.target(place, Target::Action(Action::Lay(pipe)));
    }
}

/// One pipe by itself, six characters by three.
pub fn large_pipe(pipe: Pipe, is_next: bool, theme: &Theme) -> Text<'static> {
    let line =
        |side: Side, glyphs, gap| if pipe.openings() & side.bit() != 0 { glyphs } else { gap };
    let hub = if theme.ascii { pipe.glyph() } else { pipe.pick(WET) };
    let middle = format!("{}{hub}{}", line(Side::West, "━━━", "   "), line(Side::East, "━━", "  "));
    let [above, below] =
        [Side::North, Side::South].map(|side| line(side, "   ┃  ", "      ").to_owned());
    Text::from_iter([above, middle, below])
        .fg(if is_next { theme.hint } else { theme.pipe })
        .bg(theme.tiles[1])
}

/// A word in a box, for how a run ended.
pub fn banner<'a>(panel: &mut Panel<'a>, word: String, beside: Span<'a>, ink: Color) {
    let gap = if beside.content.is_empty() { "" } else { "  " };
    let words = Paragraph::new(word.fg(ink).bold() + Span::raw(gap) + beside).centered();
    panel.add(3, words.block(chrome::border("", ink)));
}
