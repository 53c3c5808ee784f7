//! The words beside the board while the water runs, and when it has.

use itertools::Itertools;
use ratatui::style::Stylize;
use ratatui::text::Span;

use super::panel::add_scores_to_beat;
use super::{Play, Run};
use crate::formats::text::clock;
use crate::game::play::{AgainstPar, Attempt, Delivery, Shown};
use crate::tui::widgets::board::SETTLING;
use crate::tui::widgets::{Panel, gauges, lanes, rows_for, slide};
use crate::words::counted;

pub fn fill(panel: &mut Panel, play: &Play, run: &Run) {
    let (theme, attempt, viewer) = (panel.theme, &play.attempt, &run.viewer);
    let (score, par) = (viewer.score(), attempt.par());
    let earned = par.stars(score);
    // The stars come out one by one.
    let shown = earned.min((viewer.since_end().div_duration_f64(SETTLING) * 6.0 + 1.0) as u8);
    let ending = viewer.outcome().map(|_| match &run.delivery {
        Some(delivery) => {
            let story = delivery_story(attempt, delivery);
            ("Delivered", gauges::stars(shown, theme), theme.good, story)
        }
        None if viewer.flow().delivered() => {
            let story = "The water runs as it was given. Change its way to earn a star.";
            ("Delivered", gauges::stars(0, theme), theme.dim, story.to_owned())
        }
        None => {
            let story = lanes::margin(&viewer.recording.race).unwrap_or_else(|| viewer.narration());
            ("Spilled", "".into(), theme.bad, story)
        }
    });
    let has_spilled = ending.is_some() && run.delivery.is_none();
    let score_line = match has_spilled {
        true => "Wet ".fg(theme.dim) + score.to_string().bold() + ", for no stars".fg(theme.dim),
        false => gauges::score_line("Score", Some(score), par, theme),
    };
    match (&ending, panel.is_compact) {
        (None, true) => viewer.add_state(panel, &format!(" · score {score}")),
        (Some((word, stars, color, _)), true) => {
            panel.pair(format!("{word} ").fg(*color).bold() + Span::clone(stars), score_line);
        }
        (_, false) => {
            panel.line(score_line);
            let earning = if has_spilled { 0 } else { score };
            gauges::bar(panel, theme.water, earning, par.score().unwrap_or(0));
            let best = run.delivery.as_ref().map_or(attempt.best(), |run| run.earlier_best.clone());
            add_scores_to_beat(panel, attempt, best.as_deref());
            panel.gap();
            match &ending {
                Some((word, stars, color, _))
                    if attempt.shown().is_some() && panel.rest.height < 24 =>
                {
                    panel.line(format!("{word} ").fg(*color).bold() + stars.clone());
                }
                Some((word, stars, color, _)) => {
                    gauges::banner(panel, word.to_string(), stars.clone(), *color)
                }
                None => viewer.add_state(panel, ""),
            }
            panel.gap();
        }
    }
    if let Some(remark) = &play.remark {
        return remark.add_to(panel);
    }
    match ending {
        Some((.., story)) => {
            let finding = attempt.shown().map(Shown::slide);
            // The finding says as much as the story, and where rows are short it says it alone.
            let rows = finding.map_or(0, |it| slide::rows(it, panel.rest.width))
                + rows_for(&story, panel.rest.width);
            if finding.is_none() || rows < panel.rest.height {
                panel.text(&story, theme.text);
                panel.take(u16::from(finding.is_some() && !panel.is_compact));
            }
            if let Some(finding) = finding {
                slide::add_words(panel, finding, "");
            }
            if let Some(technique) = run.key_idea {
                panel.text(&format!("The key: {}.", technique.idea()), theme.hint);
            }
            if viewer.recording.race.splits() && panel.rest.height > 3 {
                panel.gap();
                lanes::add(panel, &viewer.recording.race, None, panel.rest.height);
            }
        }
        None if viewer.playback.is_playing() => {
            panel.text(&counted(viewer.flow().layer(viewer.tick()).len(), "stream"), theme.dim);
        }
        None => panel.text(&viewer.narration(), theme.text),
    }
    panel.text(&viewer.inspection(&play.view).unwrap_or_default(), theme.dim);
}

fn delivery_story(attempt: &Attempt, delivery: &Delivery) -> String {
    let score = delivery.score;
    let against_par = match attempt.against_par(delivery) {
        AgainstPar::Beat(earlier) => format!("You beat the best known score of {earlier}!"),
        AgainstPar::Par => "That is par. Well done!".to_owned(),
        AgainstPar::ShortOfPar(by) => format!("{} would make par.", counted(by, "more pipe")),
        AgainstPar::ShortOfClaim(by) => {
            format!("{} short of the par that its file claims.", counted(by, "pipe"))
        }
        AgainstPar::BestKnown => "No better run is known.".to_owned(),
        AgainstPar::ShortOfBestKnown(by) => {
            format!("{} short of the best known.", counted(by, "pipe"))
        }
    };
    let given = attempt.work().puzzle().given_score.filter(|given| score > given.score);
    let is_new_best = delivery.earlier_best.as_ref().is_some_and(|best| score > best.score);
    let lines = [
        Some(against_par),
        lanes::margin(attempt.work().race()),
        given.map(|given| format!("You beat the board as given by {}.", score - given.score)),
        is_new_best.then(|| "A new best for you.".to_owned()),
        attempt.work().is_helped().then(|| "Reached with help.".to_owned()),
        attempt.streak().map(|days| format!("Your streak: {}.", counted(days, "day"))),
        attempt
            .origin()
            .generated()
            .map(|_| format!("Your time: {}.", clock(attempt.work().effort().time))),
    ];
    lines.into_iter().flatten().join("\n")
}
