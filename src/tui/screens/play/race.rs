//! The panel's account of time: what the valve will do, the open ends and the board's numbers.

use ratatui::style::Stylize;
use ratatui::text::{Line, Span};

use super::Play;
use crate::game::play::{NextStar, Outlook};
use crate::rules::{Cell, EndTiming, OpenEnd, Pos, Side, Timing};
use crate::tui::widgets::board::{Labels, end_mark};
use crate::tui::widgets::{Panel, gauges};
use crate::tui::{Target, Theme};
use crate::words::{counted, star_glyphs};

/// It is green only at par, and red only for a leak that beats a finished route.
pub fn outlook_line(outlook: Outlook, theme: &Theme) -> Line<'static> {
    let (leak, leak_ink) = end_mark(None, theme);
    let leak = format!("{leak} ").fg(leak_ink);
    match outlook {
        Outlook::Unjoined => leak + "Will spill short of OUT".fg(theme.dim),
        Outlook::Spills(tick) => leak + format!("Will spill on tick {tick}").fg(theme.bad).bold(),
        Outlook::AsGiven => "As given, it earns no star".fg(theme.dim).into(),
        Outlook::Delivers(stars, _) => {
            let ink = if stars == Some(3) { theme.good } else { theme.text };
            "Will deliver ".fg(ink).bold()
                + stars.map_or_else(Span::default, |stars| gauges::stars(stars, theme))
        }
    }
}

pub fn next_star_line(NextStar { more_pipes, stars }: NextStar, theme: &Theme) -> Line<'static> {
    format!("{} for {}", counted(more_pipes, "more pipe"), star_glyphs(stars)).fg(theme.dim).into()
}

/// As many open ends as fit in `rows`: the cursor's, and then those that are out of time.
pub fn add_open_ends(panel: &mut Panel, timing: &Timing, cursor: Pos, rows: u16) {
    let (theme, all, room) = (panel.theme, timing.open_ends(), usize::from(rows));
    let count = if all.len() > room { room.saturating_sub(1).max(1) } else { room };
    let is_in_time = |end: &&OpenEnd| end.timing == Some(EndTiming::InTime);
    let others = all.iter().filter(|end| !is_in_time(end)).chain(all.iter().filter(is_in_time));
    let others = others.copied().filter(|end| end.at != cursor);
    let mut shown: Vec<OpenEnd> =
        timing.open_end(cursor).into_iter().chain(others).take(count).collect();
    shown.sort_by_key(|end| (end.tick, end.at));
    for end in &shown {
        let (mark, ink) = end_mark(end.timing, theme);
        let standing = match end.timing {
            None => format!("tick {}", end.tick),
            Some(EndTiming::Early(ticks)) => format!("{ticks} early"),
            Some(EndTiming::InTime) => "in time".to_owned(),
            Some(EndTiming::Late(ticks)) => format!("{ticks} late"),
        };
        let place = format!(" row {}, col {}", end.at.row + 1, end.at.col + 1);
        let place = if end.at == cursor { place.bold() } else { place.fg(theme.dim) };
        let row = panel.pair(mark.to_string().fg(ink) + place, standing.fg(ink));
        panel.target(row, Target::Cell(end.at));
    }
    if all.len() > shown.len() {
        panel.line(format!("  and {} more", all.len() - shown.len()).fg(theme.dim));
    }
}

/// What the number or sign under the cursor means. A count back from the outlet is explained
/// wherever the cursor is, since fixed pipes can bring one before any pipe is laid.
pub fn legend(play: &Play) -> Option<String> {
    let (work, at) = (play.attempt.work(), play.view.focus);
    let (board, timing, level) = (work.board(), work.timing(), work.level());
    let is_pipe = |&at: &Pos| board.get(at).pipe().is_some();
    let count_back = |at| {
        let ticks = timing.ticks_before_outlet(Some(at).filter(is_pipe)?)?;
        Some(format!("-{ticks}: {} before OUT", counted(ticks, "tick")))
    };
    let beside_outlet =
        Side::ALL.into_iter().filter_map(|side| board.neighbour(board.outlet(), side));
    let is_dead_end =
        level.limits.is_free() && board.get(at) == Cell::Empty && level.board.is_dead_end(at);
    match play.view.labels() {
        _ if is_dead_end => Some("This cell is a dead end".to_owned()),
        Labels::Codes if is_pipe(&at) => Some(format!("{}: its judge code", board.get(at).code())),
        Labels::Ticks => [at].into_iter().chain(beside_outlet).find_map(count_back).or_else(|| {
            let tick = timing.tick(Some(at).filter(is_pipe)?)?;
            Some(match work.flow().wetted_on(at) {
                Some(_) => format!("This pipe fills on tick {tick}"),
                None => "This pipe fills too late".to_owned(),
            })
        }),
        _ => None,
    }
}
