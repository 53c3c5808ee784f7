//! The race as lanes: from a cross, how far each stream goes and how it ends.

use ratatui::style::Stylize;
use ratatui::text::Line;

use super::Panel;
use super::board::end_mark;
use crate::rules::{EndTiming, Ending, Pos, Race, StreamEnd};
use crate::tui::Target;
use crate::words::counted;

/// The columns beside a lane's bar: its letter, its mark, its length and its verdict.
const WORDS: u16 = 16;

/// A heading and as many lanes as fit in `rows`: the outlet's, and then those that decide the run.
pub fn add(panel: &mut Panel, race: &Race, cursor: Option<Pos>, rows: u16) {
    let (theme, room) =
        (panel.theme, usize::from(rows.saturating_sub(u16::from(!panel.is_compact))));
    let mut ends: Vec<_> = race.ends().collect();
    let (all, urgency) = (ends.len(), |end: &StreamEnd| match (end.ending, end.timing) {
        (Ending::Outlet, _) => (0, 0),
        (_, Some(EndTiming::Early(_))) => (1, end.tick),
        (_, Some(EndTiming::Late(_))) => (2, usize::MAX - end.tick),
        _ if Some(end.at) == cursor => (3, 0),
        _ => (4, end.tick),
    });
    if all > room {
        ends.retain(StreamEnd::matters);
    }
    if ends.len() > room {
        ends.select_nth_unstable_by_key(room, urgency);
        ends.truncate(room);
    }
    // By name, so that a lane stays in its row while it grows.
    ends.sort_by_cached_key(|end| (end.ending != Ending::Outlet, end.name));
    let Some(start) = common_cross(race, &ends) else { return };
    if !panel.is_compact {
        let heading = match ends.len() {
            shown if shown < all => format!("{shown} of {all} arms, tick {start}"),
            _ => format!("From the cross, tick {start}"),
        };
        panel.line(heading.fg(theme.dim));
    }
    let longest = ends.iter().map(|end| end.tick - start).max().unwrap_or(0);
    let width = usize::from(panel.rest.width.saturating_sub(WORDS)).min(2 * longest);
    for end in ends {
        let (mark, ink) = match (end.ending, end.timing) {
            (Ending::Outlet, _) => ('▶', theme.good),
            (Ending::Loop, None | Some(EndTiming::InTime)) => ('○', theme.dim),
            (_, timing) => end_mark(timing, theme),
        };
        let letter = end.letter().unwrap_or(' ');
        let mut line = Line::from(format!("{letter} ").fg(theme.arm(end.name)).bold());
        let (length, way) = (end.tick - start, Vec::from_iter(race.way_to(end.at)));
        let columns = (length * width).div_ceil(longest.max(1));
        for column in 1..=columns {
            let tick = Some(start + (column * length).div_ceil(columns));
            let arm = way.iter().find(|arm| race.tick(arm.first) <= tick);
            line.push_span("━".fg(theme.arm(arm.map_or(0, |arm| arm.name))));
        }
        line.push_span(mark.to_string().fg(ink));
        line.push_span(format!(" {length}").bold());
        let row = panel.pair(line, verdict(&end).fg(ink));
        panel.target(row, Target::Cell(end.at));
    }
}

/// The tick of the last cross that all these streams pass.
fn common_cross(race: &Race, ends: &[StreamEnd]) -> Option<usize> {
    let crosses = |end: &StreamEnd| race.way_to(end.at).map(|arm| arm.last).collect::<Vec<_>>();
    let ways: Vec<_> = ends.iter().map(crosses).collect();
    let shared = |&depth: &usize| {
        ways.iter().all(|way| way.iter().rev().nth(depth) == ways[0].iter().rev().nth(depth))
    };
    let depth = (0..ways.first()?.len() - usize::from(ways.len() == 1)).take_while(shared).last();
    race.tick(*ways[0].iter().rev().nth(depth.unwrap_or(0))?)
}

fn verdict(end: &StreamEnd) -> String {
    match (end.ending, end.timing) {
        (Ending::Outlet, _) => "to OUT".to_owned(),
        (_, Some(early @ EndTiming::Early(_))) => format!("add {}", early.pipes_off()),
        (_, Some(late @ EndTiming::Late(_))) => format!("cut {}", late.pipes_off()),
        (Ending::Loop, _) => "rejoins".to_owned(),
        (_, Some(EndTiming::InTime)) => "in time".to_owned(),
        (_, None) => "open".to_owned(),
    }
}

/// By how much a race was lost, or by how little it was won. With a stream late, it was neither.
pub fn margin(race: &Race) -> Option<String> {
    let (first, finish) = (race.open_ends().next()?, race.outlet_tick()?);
    let stream = first.letter().map_or("The leak".to_owned(), |letter| format!("Stream {letter}"));
    Some(match first.timing? {
        EndTiming::Early(ticks) => {
            format!("{stream} spills {} before OUT.", counted(ticks, "tick"))
        }
        _ if race.ends().any(|end| matches!(end.timing, Some(EndTiming::Late(_)))) => return None,
        _ if first.tick + 1 == finish => {
            format!("A dead heat! {stream} ends a tick before OUT, and may be no sooner.")
        }
        _ => format!("Won by {}.", counted(first.tick + 1 - finish, "tick")),
    })
}
