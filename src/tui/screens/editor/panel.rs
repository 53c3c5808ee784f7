//! The words beside the editor's board.

use ratatui::style::Stylize;
use ratatui::text::Line;

use super::Editor;
use crate::game::Par;
use crate::rules::PipeKind;
use crate::store::shown;
use crate::tui::widgets::{Panel, gauges};
use crate::tui::{Action, Binding, Context};

/// The most lines that a survey has.
const FINDINGS: usize = 4;

impl Editor {
    pub(super) fn add_verdict(&self, panel: &mut Panel, context: &Context) {
        let (theme, board) = (panel.theme, &self.editing.level().board);
        let verdict = match (self.editing.par(), self.par_job.is_running()) {
            (Par::Proven(par), _) => format!("Par {par}, proven").fg(theme.good),
            (Par::Claimed(par), _) => format!("Par {par}, unconfirmed").fg(theme.key),
            (Par::BestKnown(best), true) => format!("Best known {best}…").fg(theme.key),
            (Par::BestKnown(best), false) => format!("Best known {best}").fg(theme.key),
            (Par::NoRoute, _) if board.mouth().is_none() => "No route: IN faces out".fg(theme.bad),
            (Par::NoRoute, _) => "No route".fg(theme.bad),
            (Par::Unknown, true) => "Seeking a route…".fg(theme.key),
            (Par::Unknown, false) => "No route found in time".fg(theme.key),
        };
        panel.line(verdict.bold());
        if panel.is_compact {
            return;
        }
        panel.line(
            format!("{}×{}, {} open cells", board.width(), board.height(), board.open_cells())
                .fg(theme.dim),
        );
        let mut findings = self.survey.as_ref().map(|survey| survey.summary()).unwrap_or_default();
        // Their rows are kept for them, so that the pipes below don't move under the pointer.
        findings.resize(if self.details.is_none() { FINDINGS } else { 0 }, String::new());
        for (row, finding) in findings.into_iter().enumerate() {
            let has_room = finding.len() + " m show".len() <= panel.rest.width.into();
            let button = context.keymap.label(Action::ShowMe).fg(theme.key).bold()
                + if has_room { " show" } else { "" }.fg(theme.dim);
            panel.pair(
                finding,
                if row == 0 && self.survey.is_some() { button } else { Line::default() },
            );
        }
        panel.gap();
    }

    pub(super) fn add_palette(&self, panel: &mut Panel, context: &Context) {
        let (theme, level) = (panel.theme, self.editing.level());
        let pipes = level
            .start
            .as_ref()
            .map_or("Fixed pipes".to_owned(), |_| format!("Start of {}", level.limits));
        panel.line(pipes.fg(theme.dim));
        gauges::palette(panel, &context.keymap, level.start().get(self.view.focus).pipe(), |_| {
            true
        });
        for (kind, most) in
            PipeKind::ALL.into_iter().filter_map(|kind| Some((kind, level.stock[kind]?)))
        {
            panel.pair(kind.plural().fg(theme.dim), format!("{most} in stock"));
        }
    }

    pub(super) fn add_advice(&self, panel: &mut Panel, context: &Context) {
        let (theme, level, key) =
            (panel.theme, self.editing.level(), |action| context.keymap.label(action));
        match (&self.remark, &self.details) {
            (Some(remark), _) => return remark.add_to(panel),
            (None, Some(details)) => return panel.text(&details.explanation(), theme.dim),
            (None, None) => {}
        }
        let turning = level
            .limits
            .is_turn()
            .then(|| format!(" {} turns them all at random.", key(Action::Restart)));
        let notes = [
            Some(level.about.clone()).filter(|about| !about.is_empty()),
            level.start.as_ref().map(|_| {
                format!("{} fixes a pipe.{}", key(Action::Mark), turning.unwrap_or_default())
            }),
            level.solution.as_ref().map(|_| {
                format!(
                    "The laid pipes are saved as the solution. {} lifts them.",
                    key(Action::Restart)
                )
            }),
        ];
        for note in notes.into_iter().flatten() {
            panel.text(&note, theme.text);
            panel.gap();
        }
        let paint = Binding::family(&Action::DRAWS, "paint").keys(&context.keymap, 0, false);
        let tip = format!(
            "Choose a cell, then a piece. A drag{} paints more rocks, or draws pipe. {} or {} \
             again turns that end.",
            paint.map(|keys| format!(" or {keys}")).unwrap_or_default(),
            key(Action::Inlet),
            key(Action::Outlet)
        );
        panel.text(&self.keeper.file.as_ref().map_or(tip, |file| shown(&file.path)), theme.dim);
    }
}
