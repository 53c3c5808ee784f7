//! A run as an asciicast: the replay screen, drawn frame by frame without a terminal.

use std::io;
use std::time::Duration;

use ratatui::backend::{Backend, CrosstermBackend};
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use serde_json::json;

use super::canvas::Canvas;
use super::frame_writer::with_basic_colors;
use super::screens::Replay;
use super::theme::{Abilities, Theme};
use super::widgets::chrome;
use crate::game::{Par, Recording, Setup};
use crate::rules::Board;
use crate::store::settings::Settings;

const FRAME: Duration = Duration::from_millis(40);
/// How long the first and the last frame stand still.
const HOLD: Duration = Duration::from_secs(1);

/// The run of `laid`, in version 2 of asciinema's format.
pub fn asciicast(setup: &Setup, laid: &Board, settings: &Settings) -> io::Result<String> {
    let level = &setup.level;
    let heading = ["Replay".to_owned(), level.name.clone()];
    let (theme, window) = (Theme::new(settings, Abilities::FULL), window_for(laid));
    let recording = Recording::of_level(level, laid.clone());
    let mut replay =
        Replay::new(heading.clone(), recording, Par::of(setup, None), settings).playing();
    // The recording has its colours whatever this terminal would like.
    crossterm::style::force_color_output(true);

    let header =
        json!({"version": 2, "width": window.width, "height": window.height, "title": level.name});
    let event =
        |time: Duration, output: &str| json!([time.as_millis() as f64 / 1000.0, "o", output]);
    let mut lines = vec![header, event(Duration::ZERO, "\x1b[?25l\x1b[2J")];
    let (mut shown, mut time) = (Buffer::empty(window), Duration::ZERO);
    loop {
        let mut frame = Buffer::empty(window);
        let mut canvas = Canvas::new(&mut frame, &theme);
        replay.draw_run(&mut canvas);
        chrome::draw_heading(&mut canvas, heading.clone());
        canvas.finish();
        let mut output = Vec::new();
        CrosstermBackend::new(&mut output).draw(shown.diff(&frame).into_iter())?;
        lines.push(event(time, &with_basic_colors(&String::from_utf8_lossy(&output))));
        if !replay.viewer().is_animating() {
            break;
        }
        replay.viewer().advance(FRAME, settings);
        (shown, time) = (frame, time + if time.is_zero() { HOLD } else { FRAME });
    }
    lines.push(event(time + HOLD, &format!("\x1b[{};1H\x1b[?25h", window.height)));
    Ok(lines.iter().map(|line| format!("{line}\n")).collect())
}

/// 80×24, or as much larger as it takes to show a contest's board whole.
fn window_for(board: &Board) -> Rect {
    let (width, height) = (board.width().min(50) as u16, board.height().min(50) as u16);
    Rect::new(0, 0, if width > 24 { 2 * width + 46 } else { 80 }, (height + 4).max(24))
}
