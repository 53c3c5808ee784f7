//! A run as an asciicast: the replay screen, drawn frame by frame without a terminal.

use std::time::Duration;

use ratatui_core::buffer::Buffer;
use ratatui_core::layout::Rect;
use serde_json::json;

use super::abilities::Abilities;
use super::canvas::Canvas;
use super::painter::Painter;
use super::screens::Replay;
use super::theme::Theme;
use super::widgets::chrome;
use crate::game::{Par, Puzzle, Recording};
use crate::rules::Board;
use crate::store::settings::Settings;

const FRAME: Duration = Duration::from_millis(40);
/// How long the first and the last frame stand still.
const HOLD: Duration = Duration::from_secs(1);

/// The run of `laid`, in version 2 of asciinema's format.
pub fn asciicast(puzzle: &Puzzle, laid: &Board, settings: &Settings) -> String {
    let level = &puzzle.level;
    let heading = ["Replay".to_owned(), level.name.clone()];
    let (theme, window) = (Theme::new(settings, Abilities::FULL), window_for(laid));
    let recording = Recording::of_level(level, laid.clone());
    let mut replay =
        Replay::new(heading.clone(), recording, Par::of(puzzle, None), settings).playing();
    let header =
        json!({"version": 2, "width": window.width, "height": window.height, "title": level.name});
    let event =
        |time: Duration, output: &str| json!([time.as_millis() as f64 / 1000.0, "o", output]);
    let mut lines = vec![header, event(Duration::ZERO, "\x1b[?25l")];
    let (mut painter, mut time) = (Painter::new(), Duration::ZERO);
    loop {
        let mut frame = Buffer::empty(window);
        let mut canvas = Canvas::new(&mut frame, &theme);
        replay.draw_run(&mut canvas);
        chrome::draw_heading(&mut canvas, heading.clone());
        canvas.finish();
        lines.push(event(time, &painter.paint(frame)));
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
fn window_for(board: &Board) -> Rect {
    let (width, height) = (board.width().min(50) as u16, board.height().min(50) as u16);
    Rect::new(0, 0, if width > 24 { 2 * width + 46 } else { 80 }, (height + 4).max(24))
}
