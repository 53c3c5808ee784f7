//! The words beside a replay: the timeline, the search's queue, a cell's code, and the legend.

use ratatui::style::Stylize;
use ratatui::text::{Line, Span};

use super::Replay;
use crate::game::Par;
use crate::rules::{Cell, Pipe, Pos, Side};
use crate::tui::Theme;
use crate::tui::widgets::board::Liquid;
use crate::tui::widgets::{Panel, gauges, lanes, rows_for};

/// A panel with fewer rows has a map beneath it, and gives up the timeline's title and height.
const ROOMY: u16 = 18;
/// The rows that the queue leaves for the words beneath it.
const NARRATION: u16 = 3;

pub fn fill(panel: &mut Panel, replay: &Replay) {
    let (theme, viewer) = (panel.theme, &replay.viewer);
    add_progress(panel, replay);
    if replay.shows_legend {
        return add_legend(panel);
    }
    if !viewer.lit.is_empty() {
        panel.text("Tinted cells differ from yours.", theme.hint);
    }
    if let Some(remark) = &replay.remark {
        return remark.add_to(panel);
    }
    if let Some(inspection) = viewer.inspection(&replay.view) {
        panel.text(&inspection, theme.key);
        panel.gap();
    }
    let narration = viewer.narration();
    // While the water runs, the queue would change too fast to be read.
    if viewer.outcome().is_none() && !viewer.playback.is_playing() && !panel.is_compact {
        add_queue(panel, replay);
        if rows_for(&narration, panel.rest.width) > panel.rest.height {
            return;
        }
    }
    panel.text(&narration, theme.text);
    if viewer.outcome().is_some() && viewer.recording.race.splits() {
        panel.gap();
        lanes::add(panel, &viewer.recording.race, None, panel.rest.height);
    }
}

fn add_progress(panel: &mut Panel, replay: &Replay) {
    let (theme, viewer) = (panel.theme, &replay.viewer);
    let (score, of_ticks) = (viewer.score(), format!(" of {}", viewer.flow().tick()));
    if replay.shows_legend {
        // The legend has the room. Three lines would not hold it even so.
        if !panel.is_compact {
            viewer.add_state(panel, &of_ticks);
        }
    } else if panel.is_compact {
        viewer.add_state(panel, &format!("{of_ticks} · score {score}"));
        viewer.add_timeline(panel, 0);
    } else {
        let is_roomy = panel.rest.height >= ROOMY;
        let par = replay.par.proven().filter(|_| viewer.flow().delivered());
        let against = par.map_or(Par::Unknown, Par::Proven);
        panel.line(gauges::score_line("Score", Some(score), against, theme));
        gauges::bar(panel, theme.water, score, par.unwrap_or(viewer.flow().score()));
        viewer.add_state(panel, &of_ticks);
        if is_roomy {
            panel.gap();
            panel.line("Pipes wetted by each tick".fg(theme.dim));
        }
        viewer.add_timeline(panel, if is_roomy { 2 } else { 1 });
    }
    panel.gap();
}

fn swatch(liquid: Liquid, theme: &Theme) -> Span<'static> {
    let glyph = if theme.monochrome { liquid.texture(theme) } else { '█' };
    let swatch = String::from_iter([glyph; 2]).fg(liquid.color(theme));
    if theme.ascii && theme.monochrome { swatch.reversed() } else { swatch }
}

/// The front and the layer after it, each in the order that a breadth-first search has them.
fn add_queue(panel: &mut Panel, replay: &Replay) {
    let (theme, viewer) = (panel.theme, &replay.viewer);
    let (flow, tick, board) = (viewer.flow(), viewer.tick(), viewer.recording.board());
    let room =
        (panel.rest.height.saturating_sub(3 + NARRATION) / 2).max(panel.rest.height.min(4) / 4);
    let next = (tick + 1).min(flow.tick());
    let outlet = Some(board.outlet()).filter(|&at| flow.wetted_on(at) == Some(next));
    let added = flow.layer(next).filter(|_| next > tick).chain(outlet);
    let layers = [
        (Liquid::Front, " In the queue".to_owned(), flow.layer(tick).collect::<Vec<_>>()),
        (Liquid::Next, format!(" Added for tick {}", tick + 1), added.collect()),
    ];
    for (liquid, title, cells) in layers {
        panel.pair(swatch(liquid, theme) + Span::raw(title), cells.len().to_string().bold());
        for line in cell_lines(&cells, panel.rest.width.into(), room.into()) {
            panel.line(line.fg(theme.dim));
        }
    }
    panel.gap();
}

/// As many of `cells` as fit, in columns. An ellipsis stands for the rest.
fn cell_lines(cells: &[Pos], width: usize, rows: usize) -> Vec<Line<'static>> {
    let mut names: Vec<_> = cells.iter().take(width * rows).map(|at| at.brief()).collect();
    let column = names.iter().map(String::len).max().unwrap_or(0) + 1;
    let in_row = (width / column).max(1);
    names.truncate(in_row * rows);
    let padded = |row: &[String]| {
        row.iter().map(|name| format!("{name:column$}")).collect::<Line<'static>>()
    };
    let mut lines: Vec<_> = names.chunks(in_row).map(padded).collect();
    if let Some(last) = lines.last_mut().filter(|_| names.len() < cells.len()) {
        last.push_span("…");
    }
    lines
}

fn add_legend(panel: &mut Panel) {
    let theme = panel.theme;
    let named =
        |name: String, code: u8| [name.fg(theme.text), format!(" {code:<2}  ").fg(theme.key)];
    let side = |side: Side| named(format!("{side:5}"), side.bit());
    let end = |name: &str, code| named(format!("{name:5}"), code);
    let pipes = |pipes: &[Pipe]| -> Line {
        pipes.iter().flat_map(|pipe| named(pipe.glyph().to_string(), pipe.openings())).collect()
    };
    if !panel.is_compact {
        panel.line("A cell's code is the sum of".fg(theme.dim));
    }
    for row in [
        [side(Side::East), side(Side::South)],
        [side(Side::West), side(Side::North)],
        [end("IN", Cell::INLET), end("OUT", Cell::OUTLET)],
    ] {
        panel.line(Line::from_iter(row.concat()));
    }
    panel.gap();
    panel.line(pipes(&Pipe::ALL[2..6]));
    panel.line(pipes(&[Pipe::Horizontal, Pipe::Vertical, Pipe::Cross]));
    panel.gap();
    panel.line(swatch(Liquid::Front, theme) + Span::raw(" in the queue: the front"));
    panel.line(swatch(Liquid::Next, theme) + Span::raw(" added for the next tick"));
    panel.line(swatch(Liquid::Arm(0), theme) + Span::raw(" wet earlier: visited"));
}
