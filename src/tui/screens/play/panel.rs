//! The words beside the board while it is being built on.

use ratatui::style::Stylize;

use super::Play;
use super::tools::Tool;
use crate::game::{Attempt, Best, Par, Work};
use crate::rules::{EndTiming, OpenEnd, PipeKind, Pos, Side, Timing};
use crate::tui::widgets::board::{Labels, end_mark};
use crate::tui::widgets::{Panel, Remark, gauges, rows_for};
use crate::tui::{Action, Context, Target};

/// A level with no more open cells than this, and no race, is too small to need the tools.
const TOOLS_FROM: usize = 20;
const TOOL_ROWS: u16 = 2;

pub fn fill(panel: &mut Panel, play: &Play, context: &Context) {
    let (theme, work) = (panel.theme, play.attempt.work());
    let (par, about) = (play.attempt.par(), &work.level().about);
    let score = context.settings.preview.then(|| work.flow().score());
    let status = status(play, context);
    let remark = play.remark.as_ref().or(status.as_ref());
    let timing = Some(work.timing()).filter(|_| score > Some(0));
    if panel.is_compact {
        // The score gives way to words that would be cut short.
        if remark.is_none_or(|remark| remark.rows(panel.rest.width) < panel.rest.height) {
            panel.pair(
                gauges::score_line("Wets", score, par, theme),
                work.changes()
                    .map_or_else(|| stock(work), |(made, most)| format!("*{made}/{most}")),
            );
        }
        return match (remark, timing) {
            (Some(remark), _) => remark.add_to(panel),
            (None, Some(timing)) if play.attempt.has_race() => {
                add_timing(panel, timing, play.view.focus, panel.rest.height)
            }
            (None, _) => panel.text(about, theme.text),
        };
    }
    gauges::score(panel, "Wets", score, par);
    add_scores_to_beat(panel, &play.attempt, play.attempt.best().as_deref());
    panel.gap();
    add_supplies(panel, play, context);
    if play.view.is_crowded() {
        let tick = timing.and_then(|timing| timing.tick(play.view.focus));
        let tick = tick.map(|tick| format!("tick {tick}")).unwrap_or_default();
        panel.pair(play.view.focus.to_string().fg(theme.dim), tick.fg(theme.dim));
    } else {
        panel.gap();
    }

    let words = remark.map_or(0, |remark| remark.rows(panel.rest.width) + 1);
    if let Some(timing) = timing.filter(|_| panel.rest.height >= words + 3) {
        let rows = panel.rest.height.saturating_sub(words + TOOL_ROWS + 2);
        add_timing(panel, timing, play.view.focus, rows.clamp(3, 10));
        if remark.is_none() && counts_back(play, timing) {
            panel.line("-1".fg(theme.good).bold() + " is a tick before OUT".fg(theme.dim));
        }
        panel.gap();
    }
    let needs_tools = play.attempt.has_race() || work.level().board.open_cells() > TOOLS_FROM;
    let is_begun = remark.is_some() || timing.is_some();
    let least = if is_begun { words } else { rows_for(about, panel.rest.width).min(6) + 1 };
    if needs_tools && panel.rest.height >= least + TOOL_ROWS {
        add_tools(panel, play, context);
    }
    if let Some(remark) = remark {
        remark.add_to(panel);
        panel.gap();
    }
    if play.par_job.is_running() && par.proven().is_none() {
        panel.text("finding par…", theme.dim);
    }
    // Once building has begun, half of it would only distract.
    if !is_begun || rows_for(about, panel.rest.width) <= panel.rest.height {
        panel.text(about, theme.text);
    }
}

/// Whether the board shows pipes numbered back from the outlet.
fn counts_back(play: &Play, timing: &Timing) -> bool {
    let board = play.attempt.work().board();
    let mut beside = Side::ALL.into_iter().filter_map(|side| board.neighbour(board.outlet(), side));
    play.view.labels() == Labels::Ticks
        && timing.outlet_tick().is_none()
        && beside.any(|at| timing.ticks_before_outlet(at).is_some())
}

/// The pipes that can be laid, and how many.
fn add_supplies(panel: &mut Panel, play: &Play, context: &Context) {
    let (theme, work) = (panel.theme, play.attempt.work());
    let level = work.level();
    if let Some((made, most)) = work.changes() {
        panel.pair(
            "* ".fg(theme.hint).bold() + "Changes".fg(theme.text),
            format!("{made} of {most}").fg(theme.hint).bold(),
        );
    }
    if level.limits.is_turn() {
        panel.line("Pipes can only be turned".fg(theme.dim));
        return;
    }
    let current = work.board().get(play.view.focus).pipe();
    gauges::palette(panel, &context.keymap, current, |pipe| work.left(pipe.kind()) != Some(0));
    if !level.stock.is_unlimited() {
        panel.pair("Stock".fg(theme.dim), stock(work));
    }
}

/// What holds for as long as the board stays as it is.
fn status(play: &Play, context: &Context) -> Option<Remark> {
    let valve = context.keymap.label(Action::Confirm);
    match play.tools.tool() {
        Tool::Pull => {
            Some(Remark::plain("Pull which way? An arrow or a drag moves this stretch sideways."))
        }
        _ if play.attempt.par() == Par::NoRoute => Some(Remark::bad(play.no_route())),
        _ if context.settings.preview && play.attempt.work().flow().delivered() => {
            Some(Remark::good(format!("Reaches OUT: press {valve}.")))
        }
        _ => None,
    }
}

/// How many are left of each kind that has a limit.
fn stock(work: &Work) -> String {
    let left =
        |kind: PipeKind| Some(format!("{} {}", ['─', '┌', '┼'][kind as usize], work.left(kind)?));
    PipeKind::ALL.into_iter().filter_map(left).collect::<Vec<_>>().join("  ")
}

/// The outlet's tick, and then as many open ends as fit in `rows`: the cursor's, and then those
/// that are out of time.
fn add_timing(panel: &mut Panel, timing: &Timing, cursor: Pos, rows: u16) {
    let theme = panel.theme;
    panel.line(match timing.outlet_tick() {
        Some(tick) => format!("OUT on tick {tick}").fg(theme.good).bold(),
        None => "OUT is not joined yet".fg(theme.dim),
    });
    let (all, room) = (timing.open_ends(), usize::from(rows.saturating_sub(1)));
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

fn add_tools(panel: &mut Panel, play: &Play, context: &Context) {
    let can_flip = !play.attempt.work().checkpoints().set.is_empty();
    let tools = [
        (play.attempt.level().limits.is_free()).then_some((Action::Pull, "pull")),
        Some((Action::NextEnd, "end")),
        Some((Action::Labels, "ticks")),
        Some((Action::Mark, "mark")),
        Some((Action::Checkpoint, if can_flip { "keep" } else { "checkpoint" })),
        can_flip.then_some((Action::Flip, "flip")),
    ];
    let rows = panel.take_last(TOOL_ROWS);
    panel.take_last(1);
    gauges::buttons(panel, rows, &context.keymap, &tools.into_iter().flatten().collect::<Vec<_>>());
}

pub fn add_scores_to_beat(panel: &mut Panel, attempt: &Attempt, best: Option<&Best>) {
    let theme = panel.theme;
    if let Some(given) = attempt.work().puzzle().given_score {
        let place = attempt.origin().place();
        // What Continue opens has no file's title, and may have been either.
        let is_shared = place.is_some_and(|place| {
            place.entry().judge_board().is_none() && !place.pack().title.is_empty()
        });
        let name = match (is_shared, given.delivered) {
            (true, true) => "Their score",
            (true, false) => "Theirs (it spilled)",
            (false, true) => "To beat, as given",
            (false, false) => "To beat (it spilled)",
        };
        panel.pair(name.fg(theme.dim), given.score.to_string());
    }
    if let Some(best) = best {
        let name = if best.helped { "Your best, with help" } else { "Your best" };
        let row = panel.pair(
            name.fg(theme.dim),
            format!("{} ", best.score).fg(theme.text)
                + gauges::stars(attempt.par().stars(best.score), theme),
        );
        panel.target(row, Target::Action(Action::BestRun));
    }
}
