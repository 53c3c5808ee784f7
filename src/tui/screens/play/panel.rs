//! The words beside the board while it is being built on.

use ratatui::style::Stylize;
use ratatui::text::{Line, Span};

use super::tools::Mode;
use super::{Play, teaching};
use crate::game::library::{PackKind, Tool};
use crate::game::play::{Attempt, NextStar, Outlook, Shown, Work};
use crate::game::{Best, Par};
use crate::rules::PipeKind;
use crate::tui::widgets::board::end_mark;
use crate::tui::widgets::{Panel, Remark, gauges, lanes, rows_for, slide};
use crate::tui::{Action, Context, Theme};
use crate::words::{counted, star_glyphs};

const MOST_LANE_ROWS: u16 = 8;
/// A remark of more rows than this takes those that the panel can best spare.
const LONG_REMARK: u16 = 7;

pub fn fill(panel: &mut Panel, play: &Play, context: &Context) {
    let attempt = &play.attempt;
    let status = status(play);
    let lesson =
        play.new_tool().map(|tool| Remark::plain(teaching::tool_line(tool, &context.keymap)));
    let words = Words { remark: play.remark.as_ref().or(status.as_ref()), lesson: lesson.as_ref() };
    let outlook = context.settings.preview.then(|| Outlook::of(attempt.work(), attempt.par()));
    if let Some(shown) = attempt.shown().filter(|_| play.remark.is_none()) {
        add_help(panel, play, shown, outlook);
    } else if panel.is_compact {
        fill_compact(panel, play, outlook, words);
    } else {
        let is_tight = words.remark.is_some_and(|it| it.rows(panel.rest.width) > LONG_REMARK);
        add_standing(panel, play, outlook, is_tight);
        add_supplies(panel, play, context);
        add_cursor_row(panel, play, outlook.is_some());
        add_story(panel, play, outlook, words);
    }
}

/// A slide of help, with as much as fits of what it may rest on: par, the stock and the race.
fn add_help(panel: &mut Panel, play: &Play, shown: &Shown, outlook: Option<Outlook>) {
    let (work, slide) = (play.attempt.work(), shown.slide());
    if panel.rest.height > slide::rows(slide, panel.rest.width) + 3 {
        let score = outlook.map(|_| work.flow().score());
        panel.line(gauges::score_line("Wets", score, play.attempt.par(), panel.theme));
        add_changes(panel, work);
        add_stock(panel, play);
        panel.gap();
    }
    let all = shown.slides.len();
    slide::add_words(
        panel,
        slide,
        &if all > 1 { format!("{}/{all}", shown.page + 1) } else { String::new() },
    );
    if outlook.is_some() && work.race().splits() && panel.rest.height > 4 {
        panel.gap();
        lanes::add(panel, work.race(), None, panel.rest.height.min(MOST_LANE_ROWS));
    }
    slide::add_key(panel, slide, work.sketch().as_ref());
}

#[derive(Clone, Copy)]
struct Words<'a> {
    remark: Option<&'a Remark>,
    /// The line on the tool that the level teaches.
    lesson: Option<&'a Remark>,
}

fn is_begun(work: &Work) -> bool {
    work.flow().score() > 0 || !work.level().limits.is_free()
}

fn fill_compact(panel: &mut Panel, play: &Play, outlook: Option<Outlook>, words: Words) {
    let (theme, work) = (panel.theme, play.attempt.work());
    let is_joined = outlook.is_some_and(|outlook| outlook != Outlook::Unjoined);
    let is_untouched = work.board() == work.level().start();
    let remark = words.remark.or(words.lesson.filter(|_| is_untouched || !is_joined));
    // The score gives way to words that would be cut short.
    if remark.is_none_or(|remark| remark.rows(panel.rest.width) < panel.rest.height) {
        let score = outlook.map(|_| work.flow().score());
        let left =
            |(kind, left): (PipeKind, _)| format!("{} {left}", ['─', '┌', '┼'][kind as usize]);
        let supplies = match (work.changes(), stock(play).map(left).collect::<Vec<_>>()) {
            (Some((made, most)), _) => format!("{made} of {}", counted(most, "change")),
            (None, kinds) if kinds.is_empty() => String::new(),
            (None, kinds) => format!("left: {}", kinds.join(" ")),
        };
        panel.pair(gauges::score_line("Wets", score, play.attempt.par(), theme), supplies);
    }
    match (remark, outlook.filter(|_| is_begun(work))) {
        (Some(remark), _) => remark.add_to(panel),
        (None, Some(outlook)) => {
            panel.line(outlook_line(outlook, theme));
            if work.race().splits() {
                lanes::add(panel, work.race(), Some(play.view.focus), panel.rest.height);
            }
        }
        (None, None) => panel.text(&work.level().about, theme.text),
    }
}

/// The score, and what opening the valve would make of it. Its rows stay put while the board
/// changes.
fn add_standing(panel: &mut Panel, play: &Play, outlook: Option<Outlook>, is_tight: bool) {
    let (theme, work, par) = (panel.theme, play.attempt.work(), play.attempt.par());
    let score = outlook.map(|_| work.flow().score());
    panel.line(gauges::score_line("Wets", score, par, theme));
    // Pipes that a spill wets earn nothing, so they don't get the colour of a score.
    let ink = if let Some(Outlook::Delivers(..)) = outlook { theme.water } else { theme.dim };
    gauges::bar(panel, ink, score.unwrap_or(0), par.score().unwrap_or(0));
    if let Some(outlook) = outlook {
        let mut rows = panel.take(if is_tight { 1 } else { 2 }).rows();
        let (first, second) = (rows.next().unwrap_or_default(), rows.next().unwrap_or_default());
        if is_begun(work) || outlook != Outlook::Unjoined {
            panel.place(first, outlook_line(outlook, theme));
        }
        if let Outlook::Delivers(_, Some(next)) = outlook {
            panel.place(second, next_star_line(next, theme));
        }
    }
    add_scores_to_beat(panel, &play.attempt, play.attempt.best().as_deref());
    panel.take(u16::from(!is_tight));
}

/// The pipes that can be laid, and how many.
fn add_supplies(panel: &mut Panel, play: &Play, context: &Context) {
    let (theme, work) = (panel.theme, play.attempt.work());
    add_changes(panel, work);
    if work.level().limits.is_turn() {
        let pen = context.keymap.label(Action::Pen);
        panel
            .text(&format!("Pipes only turn. The pen ({pen}) turns those on its path."), theme.dim);
        return;
    }
    if play.shows(Tool::Lay) {
        let current = work.board().get(play.view.focus).pipe();
        gauges::palette(panel, &context.keymap, current, |pipe| work.left(pipe.kind()) != Some(0));
    }
    add_stock(panel, play);
}

fn add_changes(panel: &mut Panel, work: &Work) {
    let theme = panel.theme;
    if let Some((made, most)) = work.changes() {
        panel.pair(
            "* ".fg(theme.hint).bold() + "Changes".fg(theme.text),
            format!("{made} of {most}").fg(theme.hint).bold(),
        );
    }
}

fn add_stock(panel: &mut Panel, play: &Play) {
    let in_words = |(kind, left): (PipeKind, usize)| match left {
        0 => format!("no {}", kind.plural()),
        _ => counted(left, &kind.to_string()),
    };
    let kinds: Vec<_> = stock(play).map(in_words).collect();
    if !kinds.is_empty() {
        panel.text(&format!("Left to lay: {}", kinds.join(", ")), panel.theme.text);
    }
}

/// How many are left of each kind that has a limit. Nobody misses a cross before meeting one.
fn stock(play: &Play) -> impl Iterator<Item = (PipeKind, usize)> {
    let kinds = PipeKind::ALL.into_iter().filter(|_| play.shows(Tool::Cross));
    kinds.filter_map(|kind| Some((kind, play.attempt.work().left(kind)?)))
}

/// Where the cursor is, if the rulers can't say.
fn add_cursor_row(panel: &mut Panel, play: &Play, has_preview: bool) {
    let (theme, at) = (panel.theme, play.view.focus);
    if play.view.is_crowded() {
        let tick = play.attempt.work().race().tick(at).filter(|_| has_preview);
        let tick = tick.map(|tick| format!("tick {tick}")).unwrap_or_default();
        panel.pair(at.to_string().fg(theme.dim), tick.fg(theme.dim));
    }
    panel.gap();
}

/// The race, and then the words. Where rows are short, a remark keeps its own.
fn add_story(panel: &mut Panel, play: &Play, outlook: Option<Outlook>, words: Words) {
    let (theme, work, width) = (panel.theme, play.attempt.work(), panel.rest.width);
    let (race, about) = (work.race(), &work.level().about);
    let said = words.remark.or(words.lesson);
    let kept = said.map_or(0, |said| said.rows(width) + 1);
    let before = panel.rest;
    if outlook.is_some() && race.splits() {
        let rows = panel.rest.height.saturating_sub(kept).clamp(3, MOST_LANE_ROWS);
        lanes::add(panel, race, Some(play.view.focus), rows);
    }
    if panel.rest != before {
        panel.gap();
    }
    if let Some(remark) = words.remark {
        remark.add_to(panel);
        panel.gap();
    }
    if play.par_job.is_running() && play.attempt.par().proven().is_none() {
        panel.text("finding par…", theme.dim);
    }
    let lesson = words.lesson.filter(|_| words.remark.is_none());
    let rows = rows_for(about, width) + lesson.map_or(0, |lesson| lesson.rows(width) + 1);
    // Half of it would only distract from anything else.
    if rows <= panel.rest.height || panel.rest == before && lesson.is_none() {
        panel.text(about, theme.text);
        panel.gap();
    }
    if let Some(lesson) = lesson {
        lesson.add_to(panel);
    }
}

/// What holds for as long as the board stays as it is.
fn status(play: &Play) -> Option<Remark> {
    match play.tools.mode() {
        Mode::Pull => Some(Remark::plain("Pull which way? Press an arrow, or drag.")),
        _ if play.attempt.par() == Par::NoRoute => Some(Remark::bad(play.no_route())),
        _ => None,
    }
}

pub fn add_scores_to_beat(panel: &mut Panel, attempt: &Attempt, best: Option<&Best>) {
    let theme = panel.theme;
    if let Some(given) = attempt.work().puzzle().given_score {
        let place = attempt.origin().place();
        // What came back from a save may have been either.
        let is_shared = place.is_some_and(|place| {
            place.entry().judge_board().is_none() && place.pack().kind != PackKind::FromSave
        });
        let name = match (is_shared, given.delivered) {
            (true, true) => "Their score",
            (true, false) => "Theirs spills, and wets",
            (false, true) => "To beat, as given",
            (false, false) => "As given: spills, wets",
        };
        panel.pair(name.fg(theme.dim), given.score.to_string());
    }
    if let Some(best) = best {
        let name = if best.helped { "Your best, with help" } else { "Your best" };
        panel.pair(
            name.fg(theme.dim),
            format!("{} ", best.score).fg(theme.text)
                + gauges::stars(attempt.par().stars(best.score), theme),
        );
    }
}

/// It is green only at par, and red only for a leak that beats a finished route.
fn outlook_line(outlook: Outlook, theme: &Theme) -> Line<'static> {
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

fn next_star_line(NextStar { more_pipes, stars }: NextStar, theme: &Theme) -> Line<'static> {
    format!("{} for {}", counted(more_pipes, "more pipe"), star_glyphs(stars)).fg(theme.dim).into()
}
