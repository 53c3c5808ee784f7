//! The words beside the arcade's board.

use ratatui::layout::Constraint::Length;
use ratatui::layout::Layout;
use ratatui::style::Stylize;
use ratatui::text::Text;

use super::{ArcadeScreen, Clock};
use crate::game::arcade::RoundResult;
use crate::tui::Context;
use crate::tui::widgets::{Panel, gauges, spill_story};
use crate::words::counted;

impl ArcadeScreen {
    pub(super) fn fill_panel(&self, panel: &mut Panel, context: &Context) {
        let (theme, round, (word, story)) = (panel.theme, &self.arcade.round, self.state());
        let (wet, goal, points) = (round.flow().score(), round.goal(), self.arcade.points());
        let ink = match round.result() {
            Some(RoundResult::Won) => theme.good,
            Some(_) => theme.bad,
            None => theme.water,
        };
        if panel.is_compact {
            let mut queue = round.queue().map(|pipe| format!("{} ", pipe.glyph()));
            let now = format!(" {}", queue.next().unwrap_or_default())
                .bold()
                .patch_style(theme.selection());
            panel.pair(
                format!("{word:12}").fg(ink).bold()
                    + now
                    + format!(" {}", queue.collect::<String>()).fg(theme.text),
                format!("{wet}/{goal} wet {points}pt"),
            );
        } else {
            let progress =
                "Wet ".fg(theme.dim) + wet.to_string().bold() + format!(" of {goal}").fg(theme.dim);
            panel.pair(progress, points.to_string().fg(theme.key).bold() + " points".fg(theme.dim));
            gauges::bar(panel, theme.water, wet, goal);
            gauges::banner(panel, word, "".into(), ink);
            if round.result().is_none() {
                self.add_queue(panel);
                panel.gap();
            }
        }
        match &self.refusal {
            Some(refusal) => refusal.add_to(panel),
            None => panel.text(&story, theme.text),
        }
        if self.clock != Clock::Running {
            self.add_high_scores(panel, context);
        }
    }

    fn add_queue(&self, panel: &mut Panel) {
        let (theme, slots) = (panel.theme, Layout::horizontal([Length(6); 4]).spacing(1));
        let [label, now, ..] = panel.take(3).layout::<4>(&slots);
        panel.place(label, Text::from("\nNow").fg(theme.dim));
        panel.line("Then".fg(theme.dim));
        let places = [now].into_iter().chain(panel.take(3).layout::<4>(&slots));
        for (place, pipe) in places.zip(self.arcade.round.queue()) {
            panel.place(place, gauges::large_pipe(pipe, place == now, theme));
        }
    }

    fn add_high_scores(&self, panel: &mut Panel, context: &Context) {
        let (theme, records) = (panel.theme, context.progress.records());
        if !records.arcade.is_empty() && panel.rest.height > 2 {
            panel.take(1);
            panel.line("High scores".fg(theme.dim));
        }
        for score in &records.arcade {
            let ink = if score.game == self.arcade.id { theme.key } else { theme.text };
            let marker = if score.game == self.arcade.id { '›' } else { ' ' };
            panel.pair(
                format!("{marker}{:>6} round {}", score.points, score.round).fg(ink),
                score.date.to_string().fg(theme.dim),
            );
        }
    }

    /// A word for the state of play, and a sentence on it.
    fn state(&self) -> (String, String) {
        let round = &self.arcade.round;
        let (wet, goal) = (round.flow().score(), round.goal());
        match (round.result(), self.clock) {
            (Some(RoundResult::Won), _) => {
                let bonus = Some(round.rush_bonus()).filter(|&bonus| bonus > 0);
                let part = bonus.map_or(String::new(), |it| format!(", {it} of them for rushing"));
                ("Delivered".into(), format!("{} points for the round{part}.", round.points()))
            }
            (Some(RoundResult::TooShort), _) => {
                ("Too short".into(), format!("Game over: {wet} wet, where {goal} were due."))
            }
            (Some(RoundResult::Spilled), _) => {
                ("Spilled".into(), format!("Game over. {}", spill_story(round.flow())))
            }
            (None, Clock::Ready) => {
                let task = format!(
                    "Reach OUT through {} or more. They come in order: put spares aside.",
                    counted(goal, "pipe")
                );
                ("Ready".into(), task)
            }
            (None, Clock::Paused) => ("Paused".into(), String::new()),
            (None, _) if round.is_rushing() => {
                ("Rushing".into(), "Pipes wetted now count twice.".into())
            }
            (None, _) => {
                let seconds = round.countdown().as_secs_f64().ceil();
                let word =
                    if seconds > 0.0 { format!("Water in {seconds}") } else { "Flowing".into() };
                (word, if round.is_busy() { "Replacing…" } else { "" }.into())
            }
        }
    }
}
