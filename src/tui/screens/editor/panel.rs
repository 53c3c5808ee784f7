//! The words beside the editor's board.

use ratatui_core::style::Stylize;
use ratatui_core::text::Line;

use super::Editor;
use crate::game::Par;
use crate::rules::PipeKind;
use crate::store::shown;
use crate::tui::action::Action;
use crate::tui::areas::take_rows;
use crate::tui::canvas::Canvas;
use crate::tui::context::Context;
use crate::tui::screen::Binding;
use crate::tui::widgets::board::Panel;
use crate::tui::widgets::chrome::keys_of;
use crate::tui::widgets::gauges;

/// The most lines that a survey has.
const FINDINGS: u16 = 3;

pub fn draw(
    canvas: &mut Canvas,
    Panel { mut area, compact }: Panel,
    editor: &mut Editor,
    context: &Context,
) {
    let (theme, level, area) = (canvas.theme, editor.editing.level(), &mut area);
    let (board, gap) = (&level.board, u16::from(!compact));
    let verdict = match (editor.editing.par(), editor.par_job.is_running()) {
        (Par::Proven(par), _) => format!("Par {par}, proven").fg(theme.good),
        (Par::BestKnown(best), true) => format!("Best known {best}…").fg(theme.key),
        (Par::BestKnown(best), false) => format!("Best known {best}").fg(theme.key),
        (Par::NoRoute, _) if board.mouth().is_none() => "No route: IN faces out".fg(theme.bad),
        (Par::NoRoute, _) => "No route".fg(theme.bad),
        (Par::Unknown, true) => "Seeking a route…".fg(theme.key),
        (Par::Unknown, false) => "No route found in time".fg(theme.key),
    };
    let size = format!("{}×{}, {} open cells", board.width(), board.height(), board.open_cells());
    canvas.line(area, verdict.bold());
    if !compact {
        canvas.line(area, size.fg(theme.dim));
        let survey = editor.surveying.survey().filter(|_| editor.details.is_none());
        // Their rows are kept for them, so that the pipes below don't move under the pointer.
        let rows = &mut take_rows(area, if editor.details.is_none() { FINDINGS } else { 0 });
        for (row, finding) in survey.iter().flat_map(|survey| survey.summary()).enumerate() {
            let has_room = finding.len() + " m show".len() <= rows.width.into();
            let button = context.keymap.label(Action::ShowMe).fg(theme.key).bold()
                + if has_room { " show" } else { "" }.fg(theme.dim);
            gauges::pair(
                canvas,
                rows,
                finding.fg(theme.text),
                if row == 0 { button } else { Line::default() },
            );
        }
    }
    take_rows(area, gap);
    if let Some(details) = &mut editor.details {
        details.draw(canvas, area, level);
    } else if !compact {
        let pipes = if level.start.is_some() {
            format!("Start of {}", level.limits)
        } else {
            "Fixed pipes".to_owned()
        };
        canvas.line(area, pipes.fg(theme.dim));
        gauges::palette(
            canvas,
            area,
            &context.keymap,
            level.start().get(editor.view.focus).pipe(),
            |_| true,
        );
        for (kind, most) in
            PipeKind::ALL.into_iter().filter_map(|kind| Some((kind, level.stock[kind]?)))
        {
            gauges::pair(canvas, area, kind.plural().fg(theme.dim), format!("{most} in stock"));
        }
    }
    take_rows(area, gap);
    if let Some(remark) = &editor.remark {
        return remark.draw(canvas, area);
    }
    if let Some(details) = &editor.details {
        return canvas.text(area, &details.explanation(), theme.dim);
    }
    canvas.text(area, &level.about, theme.text);
    take_rows(area, gap.min(u16::from(!level.about.is_empty())));
    let [inlet, outlet] =
        [Action::Inlet, Action::Outlet].map(|action| context.keymap.label(action));
    let paint = keys_of(&Binding::family(&Action::DRAWS, "paint"), &context.keymap, 0, false)
        .map_or("A drag".to_owned(), |keys| format!("A drag or {keys}"));
    let tip = format!(
        "Choose a cell, then a piece. {paint} paints more of it. {inlet} or {outlet} again turns that end."
    );
    if level.start.is_some() {
        let [fix, scramble] =
            [Action::Mark, Action::Restart].map(|action| context.keymap.label(action));
        let turning = if level.limits.is_turn() {
            format!(" {scramble} turns them all at random.")
        } else {
            String::new()
        };
        canvas.text(area, &format!("{fix} fixes a pipe.{turning}"), theme.text);
        take_rows(area, gap);
    }
    if level.solution.is_some() {
        let lift = context.keymap.label(Action::Clear);
        let note = format!("The laid pipes are saved as the solution. {lift} lifts them.");
        canvas.text(area, &note, theme.text);
        take_rows(area, gap);
    }
    canvas.text(area, &editor.file.as_ref().map_or(tip, |file| shown(&file.path)), theme.dim);
}
