//! The words beside the board while it is being built on.

use ratatui_core::layout::Rect;
use ratatui_core::style::Stylize;
use ratatui_core::text::Line;

use super::Play;
use super::tools::Tool;
use crate::game::{Attempt, Best, Origin, Par, Work};
use crate::rules::{EndTiming, OpenEnd, PipeKind, Pos, Side, Timing};
use crate::tui::action::Action;
use crate::tui::areas::{take_last_rows, take_rows, to_u16, wrap};
use crate::tui::canvas::{Canvas, Target};
use crate::tui::context::Context;
use crate::tui::widgets::board::{Labels, Panel, end_mark};
use crate::tui::widgets::{Remark, gauges};

/// A level with no more open cells than this, and no race, is too small to need the tools.
const TOOLS_FROM: usize = 20;
const TOOL_ROWS: u16 = 2;

pub fn draw(
    canvas: &mut Canvas,
    Panel { mut area, compact }: Panel,
    play: &Play,
    context: &Context,
) {
    let (theme, work, area) = (canvas.theme, play.attempt.work(), &mut area);
    let (par, about) = (play.attempt.par(), &work.level().about);
    let score = context.settings.preview.then(|| work.flow().score());
    let status = status(play, context);
    let remark = play.remark.as_ref().or(status.as_ref());
    let timing = Some(work.timing()).filter(|_| score > Some(0));
    if compact {
        // The score gives way to words that would be cut short.
        if remark.is_none_or(|remark| remark.rows(area.width) < area.height) {
            gauges::pair(
                canvas,
                area,
                gauges::score_line("Wets", score, par, theme),
                work.changes()
                    .map_or_else(|| stock(work), |(made, most)| format!("*{made}/{most}")),
            );
        }
        return match (remark, timing) {
            (Some(remark), _) => remark.draw(canvas, area),
            (None, Some(timing)) if play.attempt.has_race() => {
                draw_timing(canvas, area, timing, play.view.focus, area.height)
            }
            (None, _) => canvas.text(area, about, theme.text),
        };
    }
    gauges::score(canvas, area, "Wets", score, par);
    draw_scores_to_beat(canvas, area, &play.attempt, play.attempt.best().as_deref());
    take_rows(area, 1);
    draw_supplies(canvas, area, play, context);
    if play.view.is_crowded() {
        let tick = timing.and_then(|timing| timing.tick(play.view.focus));
        let tick = tick.map(|tick| format!("tick {tick}")).unwrap_or_default();
        gauges::pair(canvas, area, play.view.focus.to_string().fg(theme.dim), tick.fg(theme.dim));
    } else {
        take_rows(area, 1);
    }

    let words = remark.map_or(0, |remark| remark.rows(area.width) + 1);
    if let Some(timing) = timing.filter(|_| area.height >= words + 3) {
        let rows = area.height.saturating_sub(words + TOOL_ROWS + 2);
        draw_timing(canvas, area, timing, play.view.focus, rows.clamp(3, 10));
        if remark.is_none() && counts_back(play, timing) {
            canvas.line(area, "-1".fg(theme.good).bold() + " is a tick before OUT".fg(theme.dim));
        }
        take_rows(area, 1);
    }
    let needs_tools = play.attempt.has_race() || work.level().board.open_cells() > TOOLS_FROM;
    let is_begun = remark.is_some() || timing.is_some();
    let least = if is_begun { words } else { to_u16(wrap(about, area.width).len().min(6)) + 1 };
    if needs_tools && area.height >= least + TOOL_ROWS {
        draw_tools(canvas, take_last_rows(area, TOOL_ROWS), play, context);
        take_last_rows(area, 1);
    }
    if let Some(remark) = remark {
        remark.draw(canvas, area);
        take_rows(area, 1);
    }
    if play.par_job.is_running() && par.proven().is_none() {
        canvas.text(area, "finding par…", theme.dim);
    }
    // Once building has begun, half of it would only distract.
    if !is_begun || to_u16(wrap(about, area.width).len()) <= area.height {
        canvas.text(area, about, theme.text);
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
fn draw_supplies(canvas: &mut Canvas, area: &mut Rect, play: &Play, context: &Context) {
    let (theme, work) = (canvas.theme, play.attempt.work());
    let level = work.level();
    if let Some((made, most)) = work.changes() {
        gauges::pair(
            canvas,
            area,
            "* ".fg(theme.hint).bold() + "Changes".fg(theme.text),
            format!("{made} of {most}").fg(theme.hint).bold(),
        );
    }
    if level.limits.is_turn() {
        canvas.line(area, "Pipes can only be turned".fg(theme.dim));
        return;
    }
    let current = work.board().get(play.view.focus).pipe();
    gauges::palette(canvas, area, &context.keymap, current, |pipe| {
        work.left(pipe.kind()) != Some(0)
    });
    if !level.stock.is_unlimited() {
        gauges::pair(canvas, area, "Stock".fg(theme.dim), stock(work));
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
fn draw_timing(canvas: &mut Canvas, area: &mut Rect, timing: &Timing, cursor: Pos, rows: u16) {
    let theme = canvas.theme;
    canvas.line(
        area,
        match timing.outlet_tick() {
            Some(tick) => format!("OUT on tick {tick}").fg(theme.good).bold(),
            None => "OUT is not joined yet".fg(theme.dim),
        },
    );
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
        canvas.target(Rect { height: area.height.min(1), ..*area }, Target::Cell(end.at));
        gauges::pair(canvas, area, mark.to_string().fg(ink) + place, standing.fg(ink));
    }
    if all.len() > shown.len() {
        canvas.line(
            area,
            Line::from(format!("  and {} more", all.len() - shown.len())).fg(theme.dim),
        );
    }
}

fn draw_tools(canvas: &mut Canvas, area: Rect, play: &Play, context: &Context) {
    let can_flip = !play.attempt.work().checkpoints().set.is_empty();
    let tools = [
        (play.attempt.level().limits.is_free()).then_some((Action::Pull, "pull")),
        Some((Action::NextEnd, "end")),
        Some((Action::Labels, "ticks")),
        Some((Action::Mark, "mark")),
        Some((Action::Checkpoint, if can_flip { "keep" } else { "checkpoint" })),
        can_flip.then_some((Action::Flip, "flip")),
    ];
    gauges::buttons(
        canvas,
        area,
        &context.keymap,
        &tools.into_iter().flatten().collect::<Vec<_>>(),
    );
}

pub fn draw_scores_to_beat(
    canvas: &mut Canvas,
    area: &mut Rect,
    attempt: &Attempt,
    best: Option<&Best>,
) {
    let theme = canvas.theme;
    if let Some(given) = attempt.work().puzzle().given_score {
        let place = attempt.origin().and_then(Origin::place);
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
        gauges::pair(canvas, area, name.fg(theme.dim), given.score.to_string());
    }
    if let Some(best) = best {
        let name = if best.helped { "Your best, with help" } else { "Your best" };
        canvas
            .target(Rect { height: area.height.min(1), ..*area }, Target::Action(Action::BestRun));
        gauges::pair(
            canvas,
            area,
            name.fg(theme.dim),
            format!("{} ", best.score).fg(theme.text)
                + gauges::stars(attempt.par().stars(best.score), theme),
        );
    }
}
