//! The words beside the board, while building and while the water runs.

use ratatui::layout::Rect;
use ratatui::style::Stylize;
use ratatui::text::Span;

use super::{Play, Run};
use crate::formats::text::counted;
use crate::game::{Origin, Par, Puzzle};
use crate::rules::{Kind, Outcome, stars};
use crate::store::Best;
use crate::tui::action::Action;
use crate::tui::canvas::{Canvas, take_rows};
use crate::tui::context::Context;
use crate::tui::widgets::board::{Panel, SETTLING};
use crate::tui::widgets::{Remark, gauges};

pub fn draw_building(
    canvas: &mut Canvas,
    Panel { mut area, compact }: Panel,
    play: &Play,
    context: &Context,
) {
    let (theme, puzzle, area) = (canvas.theme, &play.puzzle, &mut area);
    let (flow, par) = (puzzle.flow(), play.coach.par());
    let score = context.settings.preview.then(|| flow.score());
    let limits = Kind::ALL.into_iter().filter_map(|kind| Some((kind, puzzle.left(kind)?)));
    if compact {
        let stock: Vec<_> = limits
            .map(|(kind, left)| format!("{}{left}", ['─', '┌', '┼'][kind as usize]))
            .collect();
        gauges::pair(canvas, area, gauges::score_line("Wets", score, par, theme), stock.join(" "));
    } else {
        gauges::score(canvas, area, "Wets", score, par);
        draw_marks(canvas, area, puzzle, play.best(context).as_deref());
        take_rows(area, 1);
        let current = puzzle.board().get(play.view.focus).pipe();
        gauges::palette(canvas, area, &context.keymap, current, |pipe| {
            puzzle.left(pipe.kind()) != Some(0)
        });
        for (kind, left) in limits {
            let most = puzzle.level().stock[kind].unwrap_or(0);
            let count =
                if most == 0 { "none".to_owned() } else { format!("{left} of {most} left") };
            gauges::pair(
                canvas,
                area,
                kind.plural().fg(theme.dim),
                count.fg(if left == 0 { theme.bad } else { theme.text }),
            );
        }
        take_rows(area, 1);
    }
    let valve = context.keymap.label(Action::Confirm);
    let status = match par {
        Par::NoRoute => {
            Some(Remark::bad("No pipes can take the water to the outlet on this board."))
        }
        _ if score.is_some() && flow.delivered() => {
            Some(Remark::good(format!("Reaches OUT: press {valve}.")))
        }
        _ => {
            let leak = flow.spills().first().filter(|_| score > Some(0) && !compact);
            leak.map(|leak| Remark::aside(format!("Leaks at {}.", leak.at)))
        }
    };
    if let Some(remark) = play.remark.as_ref().or(status.as_ref()) {
        remark.draw(canvas, area);
        if compact {
            return;
        }
        take_rows(area, 1);
    }
    canvas.text(area, &puzzle.level().about, theme.text);
    if !compact {
        take_rows(area, u16::from(!puzzle.level().about.is_empty()));
        let searching = if play.coach.is_searching() { "finding par…" } else { "" };
        let place = if play.view.scrolls() { play.view.focus.to_string() } else { String::new() };
        canvas.text(area, [place.as_str(), searching].join("\n").trim(), theme.dim);
    }
}

/// The scores that there are to beat.
fn draw_marks(canvas: &mut Canvas, area: &mut Rect, puzzle: &Puzzle, best: Option<&Best>) {
    let theme = canvas.theme;
    if let Some(mark) = puzzle.setup().given_score {
        let name = if mark.delivered { "To beat, as given" } else { "To beat (it spilled)" };
        gauges::pair(canvas, area, name.fg(theme.dim), mark.score.to_string());
    }
    if let Some(best) = best {
        let name = if best.helped { "Your best, with help" } else { "Your best" };
        gauges::pair(
            canvas,
            area,
            name.fg(theme.dim),
            format!("{} ", best.score).fg(theme.text)
                + gauges::stars(best.stars(puzzle.level()), theme),
        );
    }
}

pub fn draw_run(
    canvas: &mut Canvas,
    Panel { mut area, compact }: Panel,
    play: &Play,
    run: &Run,
    context: &Context,
) {
    let (theme, viewer, area) = (canvas.theme, &run.viewer, &mut area);
    let (score, par) = (viewer.score(), play.coach.par());
    let earned = stars(score, par.score().unwrap_or(score));
    // The stars come out one by one.
    let shown = earned.min((viewer.since_end().div_duration_f64(SETTLING) * 6.0) as u8 + 1);
    let ending = viewer.outcome().map(|outcome| match outcome {
        Outcome::Delivered => {
            ("Delivered", gauges::stars(shown, theme), theme.good, verdict(play, run, context))
        }
        Outcome::Spilled => ("Spilled", "".into(), theme.bad, viewer.narration()),
    });
    match (&ending, compact) {
        (None, true) => viewer.draw_state(canvas, area, &format!(" · score {score}")),
        (Some((word, stars, color, _)), true) => {
            gauges::pair(
                canvas,
                area,
                format!("{word} ").fg(*color).bold() + Span::clone(stars),
                gauges::score_line("Score", Some(score), par, theme),
            );
        }
        (_, false) => {
            gauges::score(canvas, area, "Score", Some(score), par);
            draw_marks(canvas, area, &play.puzzle, run.earlier_best.as_deref());
            take_rows(area, 1);
            match &ending {
                Some((word, stars, color, _)) => {
                    gauges::banner(canvas, area, word, stars.clone(), *color)
                }
                None => viewer.draw_state(canvas, area, ""),
            }
            take_rows(area, 1);
        }
    }
    match ending {
        Some((.., story)) => canvas.text(area, &story, theme.text),
        None if viewer.playback.is_playing() => {
            canvas.text(
                area,
                &counted(viewer.flow().layer(viewer.tick()).len(), "front"),
                theme.dim,
            );
        }
        None => canvas.text(area, &viewer.narration(), theme.text),
    }
}

/// What a delivery amounts to.
fn verdict(play: &Play, run: &Run, context: &Context) -> String {
    let (flow, setup) = (run.viewer.flow(), play.puzzle.setup());
    let score = flow.score();
    let mut lines = vec![match (run.earlier_par.score(), play.coach.par()) {
        (Some(earlier), now) if score > earlier && now.score() == Some(score) => {
            format!("You beat the best known score of {earlier}!")
        }
        (_, Par::Proven(par)) if score >= par => "That is par. Well done!".to_owned(),
        (_, Par::Proven(par)) => format!("{} would make par.", counted(par - score, "more pipe")),
        (_, Par::BestKnown(best)) if score < best => {
            format!("{} short of the best known.", counted(best - score, "pipe"))
        }
        _ => "No better run is known.".to_owned(),
    }];
    lines.extend(
        setup
            .given_score
            .filter(|mark| score > mark.score)
            .map(|mark| format!("You beat the board as given by {}.", score - mark.score)),
    );
    lines.extend(
        run.earlier_best
            .as_ref()
            .filter(|best| score > best.score)
            .map(|_| "A new best for you.".to_owned()),
    );
    lines.extend(play.puzzle.helped().then(|| "Reached with help.".to_owned()));
    if let Some(Origin::Daily(date)) = play.origin {
        lines.push(format!(
            "Your streak: {}.",
            counted(context.store.records().streak(date), "day")
        ));
    }
    lines.extend(
        (!flow.spills().is_empty())
            .then(|| format!("The water outran {}.", counted(flow.spills().len(), "leak"))),
    );
    lines.join("\n")
}
