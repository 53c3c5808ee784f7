//! The words beside the board while the water runs, and when it has.

use ratatui_core::style::Stylize;
use ratatui_core::text::Span;

use super::panel::draw_scores_to_beat;
use super::{Play, Run};
use crate::formats::text::clock;
use crate::game::{AgainstPar, Attempt, Delivery, Origin};
use crate::rules::Flow;
use crate::tui::action::Action;
use crate::tui::areas::take_rows;
use crate::tui::canvas::Canvas;
use crate::tui::context::Context;
use crate::tui::widgets::board::{Panel, SETTLING};
use crate::tui::widgets::gauges;
use crate::words::counted;

pub fn draw(
    canvas: &mut Canvas,
    Panel { mut area, compact }: Panel,
    play: &Play,
    run: &Run,
    context: &Context,
) {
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
        Some((.., story)) => {
            canvas.text(area, &story, theme.text);
            if let Some(distance) = run.distance {
                let key = context.keymap.label(Action::OnTrack);
                canvas.text(
                    area,
                    &format!("{} {key} shows where.", play.how_far_off(distance)),
                    theme.hint,
                );
            }
        }
        None if viewer.playback.is_playing() => {
            canvas.text(
                area,
                &counted(viewer.flow().layer(viewer.tick()).len(), "front"),
                theme.dim,
            );
        }
        None => canvas.text(area, &viewer.narration(), theme.text),
    }
    canvas.text(area, &viewer.inspection(&play.view).unwrap_or_default(), theme.dim);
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
    let given = attempt.work().puzzle().given_score.filter(|given| score > given.score);
    let is_new_best = delivery.earlier_best.as_ref().is_some_and(|best| score > best.score);
    let leaks = flow.spills().len();
    let lines = [
        Some(against_par),
        given.map(|given| format!("You beat the board as given by {}.", score - given.score)),
        is_new_best.then(|| "A new best for you.".to_owned()),
        delivery.helped.then(|| "Reached with help.".to_owned()),
        attempt.streak().map(|days| format!("Your streak: {}.", counted(days, "day"))),
        attempt
            .origin()
            .and_then(Origin::generated)
            .map(|_| format!("Your time: {}.", clock(delivery.effort.time))),
        (leaks > 0).then(|| format!("The water outran {}.", counted(leaks, "leak"))),
    ];
    lines.into_iter().flatten().collect::<Vec<_>>().join("\n")
}
