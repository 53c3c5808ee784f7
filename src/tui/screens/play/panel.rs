//! The words beside the board, while building and while the water runs.

use ratatui::layout::Rect;
use ratatui::style::Stylize;
use ratatui::text::Span;

use super::{Play, Run};
use crate::formats::text::counted;
use crate::game::{AgainstPar, Attempt, Best, Delivery, Par};
use crate::rules::{Flow, Kind};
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
    let (theme, puzzle, area) = (canvas.theme, play.attempt.puzzle(), &mut area);
    let (flow, par) = (puzzle.flow(), play.attempt.par());
    let score = context.settings.preview.then(|| flow.score());
    let limits = Kind::ALL.into_iter().filter_map(|kind| Some((kind, puzzle.left(kind)?)));
    if compact {
        let stock: Vec<_> = limits
            .map(|(kind, left)| format!("{}{left}", ['─', '┌', '┼'][kind as usize]))
            .collect();
        gauges::pair(canvas, area, gauges::score_line("Wets", score, par, theme), stock.join(" "));
    } else {
        gauges::score(canvas, area, "Wets", score, par);
        draw_scores_to_beat(canvas, area, &play.attempt, play.attempt.best().as_deref());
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
        let searching =
            if play.par_job.is_running() && par.proven().is_none() { "finding par…" } else { "" };
        let place = if play.view.scrolls() { play.view.focus.to_string() } else { String::new() };
        canvas.text(area, [place.as_str(), searching].join("\n").trim(), theme.dim);
    }
}

fn draw_scores_to_beat(
    canvas: &mut Canvas,
    area: &mut Rect,
    attempt: &Attempt,
    best: Option<&Best>,
) {
    let theme = canvas.theme;
    if let Some(given) = attempt.puzzle().setup().given_score {
        let name = if given.delivered { "To beat, as given" } else { "To beat (it spilled)" };
        gauges::pair(canvas, area, name.fg(theme.dim), given.score.to_string());
    }
    if let Some(best) = best {
        let name = if best.helped { "Your best, with help" } else { "Your best" };
        gauges::pair(
            canvas,
            area,
            name.fg(theme.dim),
            format!("{} ", best.score).fg(theme.text)
                + gauges::stars(attempt.par().stars(best.score), theme),
        );
    }
}

pub fn draw_run(canvas: &mut Canvas, Panel { mut area, compact }: Panel, play: &Play, run: &Run) {
    let attempt = &play.attempt;
    let (theme, viewer, area) = (canvas.theme, &run.viewer, &mut area);
    let (score, par) = (viewer.score(), attempt.par());
    let earned = par.stars(score);
    // The stars come out one by one.
    let shown = earned.min((viewer.since_end().div_duration_f64(SETTLING) * 6.0) as u8 + 1);
    let ending = viewer.outcome().map(|_| match &run.delivery {
        Some(delivery) => {
            let story = delivery_story(attempt, delivery, viewer.flow());
            ("Delivered", gauges::stars(shown, theme), theme.good, story)
        }
        None => ("Spilled", "".into(), theme.bad, viewer.narration()),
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
            let best = run.delivery.as_ref().map_or(attempt.best(), |run| run.earlier_best.clone());
            draw_scores_to_beat(canvas, area, attempt, best.as_deref());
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
    if let Some(remark) = &play.remark {
        return remark.draw(canvas, area);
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

fn delivery_story(attempt: &Attempt, delivery: &Delivery, flow: &Flow) -> String {
    let score = delivery.score;
    let against_par = match attempt.against_par(delivery) {
        AgainstPar::Beat(earlier) => format!("You beat the best known score of {earlier}!"),
        AgainstPar::Par => "That is par. Well done!".to_owned(),
        AgainstPar::ShortOfPar(by) => format!("{} would make par.", counted(by, "more pipe")),
        AgainstPar::BestKnown => "No better run is known.".to_owned(),
        AgainstPar::ShortOfBestKnown(by) => {
            format!("{} short of the best known.", counted(by, "pipe"))
        }
    };
    let given = attempt.puzzle().setup().given_score.filter(|given| score > given.score);
    let is_new_best = delivery.earlier_best.as_ref().is_some_and(|best| score > best.score);
    let leaks = flow.spills().len();
    let lines = [
        Some(against_par),
        given.map(|given| format!("You beat the board as given by {}.", score - given.score)),
        is_new_best.then(|| "A new best for you.".to_owned()),
        delivery.helped.then(|| "Reached with help.".to_owned()),
        attempt.streak().map(|days| format!("Your streak: {}.", counted(days, "day"))),
        (leaks > 0).then(|| format!("The water outran {}.", counted(leaks, "leak"))),
    ];
    lines.into_iter().flatten().collect::<Vec<_>>().join("\n")
}
