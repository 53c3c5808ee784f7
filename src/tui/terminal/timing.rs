//! What only the gaps between keys can show: that they were pasted, or that one is held down.

use std::collections::VecDeque;
use std::time::Duration;

use terminput::{Event, KeyCode};

use super::stream::{FOREVER, Stream};
use crate::formats::{code, judge};
use crate::tui::input::Key;

/// How long a key that could start a share code waits for the next, and how long the rest may take.
const START_WAIT: Duration = Duration::from_millis(40);
const CODE_WAIT: Duration = Duration::from_millis(200);
/// The most keys before a code that are taken to have been pasted with it.
const LONGEST_PREAMBLE: usize = 4096;

/// No finger presses a key twice in this time.
const DOUBLE_PRESS: Duration = Duration::from_millis(50);
/// Keyboards start to repeat within the first of these, and go on at the second or faster.
const FIRST_REPEAT: Duration = Duration::from_millis(800);
const REPEAT: Duration = Duration::from_millis(95);

/// Where pastes are not marked, as on Windows, a share code or a judge file would act as so many
/// commands.
pub fn with_codes_as_pastes(mut events: Stream<Event>) -> Stream<Event> {
    let mut burst = VecDeque::new();
    Stream::new(move |patience| {
        if burst.is_empty() {
            let first = events.next(patience)?;
            if typed(&first).is_none() {
                return Some(first);
            }
            events.put_back(first);
            burst = next_burst(&mut events);
        }
        burst.pop_front()
    })
}

/// The characters that come faster than anyone types: as one paste if they hold a code or
/// rows of numbers.
fn next_burst(events: &mut Stream<Event>) -> VecDeque<Event> {
    let (mut keys, mut text, mut wait) = (VecDeque::new(), String::new(), Duration::ZERO);
    while (wait == CODE_WAIT || keys.len() < LONGEST_PREAMBLE)
        && let Some(key) = events.next_if(wait, |event| typed(event).is_some())
    {
        text.extend(typed(&key));
        keys.push_back(key);
        let ends_with = |length: usize| {
            let end = text.len().checked_sub(length).and_then(|start| text.get(start..));
            end.is_some_and(|end| end.eq_ignore_ascii_case(&code::PREFIX[..length]))
        };
        wait = match (1..=code::PREFIX.len()).rfind(|&length| ends_with(length)) {
            _ if text.ends_with('\n') && wait != CODE_WAIT && has_rows(&text) => CODE_WAIT,
            length if wait == CODE_WAIT || length == Some(code::PREFIX.len()) => CODE_WAIT,
            Some(_) => START_WAIT,
            None => Duration::ZERO,
        };
    }
    if code::is_in(&text) || has_rows(&text) { [Event::Paste(text)].into() } else { keys }
}

/// One row may be the answer to "go to".
fn has_rows(text: &str) -> bool {
    text.lines().filter(|line| judge::identifies_file(line)).nth(1).is_some()
}

fn typed(event: &Event) -> Option<char> {
    let Event::Key(key) = *event else { return None };
    let key = Key::from(key);
    key.typed().or((key == Key::plain(KeyCode::Enter)).then_some('\n'))
}

/// Hands on every event until the terminal closes, but for the repeats of a held Enter.
pub fn pass_on(mut events: Stream<Event>, mut send: impl FnMut(Event)) {
    let is_enter = |event: &Event| typed(event) == Some('\n');
    while let Some(event) = events.next(FOREVER) {
        send(event.clone());
        if !is_enter(&event) {
            continue;
        }
        let mut comes_within = |patience| events.next_if(patience, is_enter).is_some();
        let mut is_held = comes_within(DOUBLE_PRESS);
        loop {
            while is_held && comes_within(REPEAT) {}
            if !comes_within(FIRST_REPEAT) {
                break;
            }
            // Only what follows tells a second press from a first repeat.
            is_held = comes_within(REPEAT);
            if !is_held {
                send(event.clone());
            }
        }
    }
}
