//! The words beside the arcade's board.

use ratatui_core::layout::Rect;
use ratatui_core::style::Stylize;

use super::{ArcadeScreen, Clock};
use crate::game::arcade::RoundResult;
use crate::tui::areas::{take_columns, take_rows};
use crate::tui::canvas::Canvas;
use crate::tui::context::Context;
use crate::tui::widgets::board::{Panel, draw_pipe};
use crate::tui::widgets::{gauges, spill_story};
use crate::words::counted;

impl ArcadeScreen {
    pub(super) fn draw_panel(&self, canvas: &mut Canvas, panel: Panel, context: &Context) {
        let (theme, round, Panel { mut area, compact }) = (canvas.theme, &self.arcade.round, panel);
        let (area, (word, story)) = (&mut area, self.state());
        let (wet, goal, points) = (round.flow().score(), round.goal(), self.arcade.points());
        let ink = match round.result() {
            Some(RoundResult::Won) => theme.good,
            Some(_) => theme.bad,
            None => theme.water,
        };
        if compact {
            let mut queue = round.queue().map(|pipe| format!("{} ", pipe.glyph()));
            let now = format!(" {}", queue.next().unwrap_or_default())
                .bold()
                .patch_style(theme.selection());
            gauges::pair(
                canvas,
                area,
                format!("{word:12}").fg(ink).bold()
                    + now
                    + format!(" {}", queue.collect::<String>()).fg(theme.text),
                format!("{wet}/{goal} wet {points}pt"),
            );
        } else {
            let progress =
                "Wet ".fg(theme.dim) + wet.to_string().bold() + format!(" of {goal}").fg(theme.dim);
            gauges::pair(
                canvas,
                area,
                progress,
                points.to_string().fg(theme.key).bold() + " points".fg(theme.dim),
            );
            gauges::bar(canvas, area, wet, goal);
            gauges::banner(canvas, area, &word, "".into(), ink);
            if round.result().is_none() {
                self.draw_queue(canvas, area);
                take_rows(area, 1);
            }
        }
        match &self.refusal {
            Some(refusal) => refusal.draw(canvas, area),
            None => canvas.text(area, &story, theme.text),
        }
        if self.clock != Clock::Running {
            self.draw_high_scores(canvas, area, context);
        }
    }

    fn draw_queue(&self, canvas: &mut Canvas, area: &mut Rect) {
        let (dim, mut queue) = (canvas.theme.dim, self.arcade.round.queue());
        let mut now = take_rows(area, 3);
        let mut label = take_columns(&mut now, 7);
        take_rows(&mut label, 1);
        canvas.line(&mut label, "Now".fg(dim));
        if let Some(pipe) = queue.next() {
            draw_pipe(canvas, now, pipe, true);
        }
        canvas.line(area, "Then".fg(dim));
        let mut then = take_rows(area, 3);
        for pipe in queue {
            draw_pipe(canvas, take_columns(&mut then, 7), pipe, false);
        }
    }

    fn draw_high_scores(&self, canvas: &mut Canvas, area: &mut Rect, context: &Context) {
        let (theme, records) = (canvas.theme, context.store.records());
        if !records.high_scores().is_empty() && area.height > 2 {
            take_rows(area, 1);
            canvas.line(area, "High scores".fg(theme.dim));
        }
        for score in records.high_scores() {
            let ink = if score.game == self.arcade.id { theme.key } else { theme.text };
            let marker = if score.game == self.arcade.id { '›' } else { ' ' };
            gauges::pair(
                canvas,
                area,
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
            (Some(RoundResult::Won), _) if round.rush_bonus() == 0 => {
                ("Delivered".into(), format!("{} points for the round.", round.points()))
            }
            (Some(RoundResult::Won), _) => (
                "Delivered".into(),
                format!(
                    "{} points for the round, {} of them for rushing.",
                    round.points(),
                    round.rush_bonus()
                ),
            ),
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
