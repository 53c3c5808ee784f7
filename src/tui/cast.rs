//! A run as an asciicast: the replay screen, drawn frame by frame without a terminal.

use std::time::Duration;

use ratatui::backend::{Backend, CrosstermBackend};
use ratatui::buffer::Buffer;
use ratatui::layout::Size;
use serde_json::{Map, json};

use super::screens::Replay;
use super::widgets::Heading;
use super::{Abilities, Page, Theme};
use crate::game::{Par, Puzzle, Recording};
use crate::rules::Board;
use crate::store::settings::Settings;

const FRAME: Duration = Duration::from_millis(40);
/// How long the first and the last frame stand still.
const HOLD: Duration = Duration::from_secs(1);

/// The run of `laid`, in version 2 of asciinema's format.
pub fn asciicast(puzzle: &Puzzle, laid: &Board, settings: &Settings) -> String {
    let level = &puzzle.level;
    let heading = Heading::new("Replay", &level.name);
    let (theme, window) = (Theme::new(settings, Abilities::FULL), window_for(laid));
    let recording = Recording::of_level(level, laid.clone());
    let mut replay =
        Replay::new(heading.clone(), recording, Par::of(puzzle, None), settings).playing();
    let header =
        json!({"version": 2, "width": window.width, "height": window.height, "title": level.name});
    let event =
        |time: Duration, output: &str| json!([time.as_millis() as f64 / 1000.0, "o", output]);

    let (mut lines, mut time) = (vec![header], Duration::ZERO);
    let (mut shown, mut codes) = (Buffer::empty(window.into()), b"\x1b[2J\x1b[?25l".to_vec());
    crossterm::style::force_color_output(true);
    loop {
        let mut page = Page::new(window.into());
        replay.draw_run(&mut page, &theme);
        page.draw(page.parts.heading, heading.line(page.parts.heading.width, &theme));
        theme.finish(&mut page.buffer);
        // Writing to memory can't fail.
        let _ = CrosstermBackend::new(&mut codes).draw(shown.diff(&page.buffer).into_iter());
        shown = page.buffer;
        lines.push(event(time, &String::from_utf8_lossy(&std::mem::take(&mut codes))));
        if !replay.viewer().is_animating() {
            break;
        }
        replay.viewer().advance(FRAME, settings);
        time += if time.is_zero() { HOLD } else { FRAME };
    }
    lines.push(event(time + HOLD, &format!("\x1b[0m\x1b[{};1H\x1b[?25h", window.height)));
    lines.iter().map(|line| format!("{line}\n")).collect()
}

/// 80×24, or as much larger as it takes to show a contest's board whole.
fn window_for(board: &Board) -> Size {
    let (width, height) = (board.width().min(50) as u16, board.height().min(50) as u16);
    Size::new(if width > 24 { 2 * width + 46 } else { 80 }, (height + 4).max(24))
}

/// Whether `file` is a recording that riser made. asciinema's own have more in their headers.
pub fn is_asciicast(file: &str) -> bool {
    let header = file.lines().next().and_then(|line| serde_json::from_str::<Map<_, _>>(line).ok());
    header.is_some_and(|header| header.keys().eq(["height", "title", "version", "width"]))
}
