//! Bytes and pauses in, keys out, on a clock that only the test moves.

use std::collections::VecDeque;
use std::time::Duration;

use proptest::prelude::*;
use terminput::Event;

use super::stream::Stream;
use super::{decoder, timing};
use crate::rules::testing::seeded;
use crate::tui::input::Key;

/// The names of the events that come of `reads`, each of which follows a pause in milliseconds.
fn events<T: AsRef<[u8]>>(reads: &[(u64, T)]) -> String {
    let timed = reads.iter().flat_map(|(pause, read)| {
        let pauses =
            [Duration::from_millis(*pause)].into_iter().chain(std::iter::repeat(Duration::ZERO));
        pauses.zip(read.as_ref().iter().copied())
    });
    let mut due: VecDeque<_> = timed.collect();
    let arriving = Stream::new(move |patience| {
        let (pause, _) = due.front_mut()?;
        let is_in_time = *pause <= patience;
        *pause = pause.saturating_sub(patience);
        due.pop_front_if(|_| is_in_time).map(|(_, byte)| byte)
    });
    let mut names = Vec::new();
    timing::pass_on(
        timing::with_codes_as_pastes(decoder::decode(arriving, decoder::ESC_WAIT)),
        |event| {
            names.push(match event {
                Event::Key(key) => Key::from(key).to_string(),
                Event::Mouse(mouse) => format!("{:?}@{},{}", mouse.kind, mouse.column, mouse.row),
                other => format!("{other:?}"),
            });
        },
    );
    names.join(" ")
}

/// Sequences from xterm, urxvt, the Linux console and a Mac, and some that are no keys at all.
const SEQUENCES: [(&str, &str); 31] = [
    ("\x1b[A", "up"),
    ("\x1bOD", "left"),
    ("\x1b[1;2C", "shift+right"),
    ("\x1b[b", "shift+down"),
    ("\x1bOc", "ctrl+right"),
    ("\x1b[1;3D", "alt+left"),
    ("\x1b\x1b[A", "alt+up"),
    ("\x1bb", "alt+b"),
    ("\x1b[7~", "home"),
    ("\x1b[3$", "shift+delete"),
    ("\x1b[[A", "f1"),
    ("\x1b[24~", "f12"),
    ("\x1bOs", "3"),
    ("\x1bOM", "enter"),
    ("Д", "Д"),
    ("\x1b[O", "FocusLost"),
    ("\x1b[<0;23;5M", "Down(Left)@22,4"),
    ("\x1b[<32;0;0M", "Drag(Left)@0,0"),
    ("\x1b[M`12", "Scroll(Up)@16,17"),
    ("\x1b[<66;2;2m", ""),
    ("\x1b[32;23;5M", "Down(Left)@22,4"),
    ("\x1b[99;5u", "ctrl+c"),
    ("\x1b[27;5;99~", "ctrl+c"),
    ("\x1b\x1b[<35;23;5M", "esc"),
    ("\x1b[200~q\x1b[A1\x1b[201~", "Paste(\"q\\u{1b}[A1\")"),
    ("\x1b[?62;4c", ""),
    ("\x1b[?2026;2$y", ""),
    ("\x1b[57441;2u", ""),
    ("\x1b[99999999~", ""),
    ("\x1b]11;rgb:1212/1515/1c1c\x07", ""),
    ("\x1bP1+r544e=787465726d\x1b\\", ""),
];

#[test]
fn a_sequence_means_the_same_wherever_it_is_split() {
    for (sequence, name) in SEQUENCES {
        for split in 0..sequence.len() {
            let (head, tail) = sequence.as_bytes().split_at(split);
            assert_eq!(events(&[(0, head), (20, tail), (0, b"x")]), format!("{name} x").trim());
        }
    }
}

#[test]
fn a_sequence_means_the_same_whatever_it_is_joined_to() {
    for (first, first_name) in SEQUENCES {
        for (second, name) in SEQUENCES.into_iter().filter(|&(_, name)| name != "enter") {
            assert_eq!(events(&[(0, first), (0, second)]), format!("{first_name} {name}").trim());
        }
    }
}

#[test]
fn esc_is_a_key_if_nothing_follows_at_once() {
    assert_eq!(
        events(&[(0, "\x1b"), (40, "u"), (0, "\x1b\x1b"), (200, "["), (100, "1")]),
        "esc u esc esc [ 1"
    );
    assert_eq!(events(&[(0, "\x1b"), (500, "[<0;23;5M"), (0, "x")]), "esc x");
    assert_eq!(events(&[(0, "\x1b[<0;2"), (500, "3;5M")]), "Down(Left)@22,4");
}

#[test]
fn esc_leaves_the_next_key_its_ctrl_and_a_release_is_no_press() {
    assert_eq!(events(&[(0, "\x1b\x12\x1b[1;1:3A\x1b[A")]), "esc ctrl+r up");
}

#[test]
fn what_never_ends_does_not_take_the_keyboard_with_it() {
    assert_eq!(events(&[(0, "\x1b[200~abc"), (2000, "q")]), "Paste(\"abc\") q");
    assert_eq!(events(&[(0, "\x1b[200~abc"), (10, "\x03")]), "Paste(\"abc\") ctrl+c");
    assert_eq!(events(&[(0, "\x1b[1;"), (2000, "q"), (0, "\x1b]0;"), (10, "\x03")]), "q ctrl+c");
    assert_eq!(events(&[(0, b"\xe4q")]), "q");
}

#[test]
fn a_held_enter_is_one_press_and_quick_presses_are_not() {
    for gap in [0, 30, 90] {
        let repeats = [(gap, "\r"); 20];
        let held = [&[(0, "\r"), (500, "\r")][..], &repeats, &[(300, "\r")]].concat();
        assert_eq!(events(&held), "enter enter");
    }
    assert_eq!(events(&[(0, "\r"), (30, "\r")]), "enter");
    assert_eq!(events(&[(120, "\r"); 4]), "enter enter enter enter");
    assert_eq!(events(&[(0, "\rl\r"), (200, "\r"), (10, "h")]), "enter l enter enter h");
}

#[test]
fn a_share_code_that_comes_as_keys_is_a_paste() {
    let pasted = "Paste(\"Try riser1-wm02dq\\n\")";
    assert_eq!(
        events(&[(0, "Try ri"), (20, "ser1-wm0"), (100, "2dq\r"), (900, "x")]),
        format!("{pasted} x")
    );
    assert_eq!(events(&[(0, "r"), (100, "iq")]), "r i q");
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn after_any_bytes_and_a_pause_a_key_is_a_key(
        noise in prop::collection::vec(
            prop_oneof![any::<u8>(), prop::sample::select(&b"\x1b\x1b[[O<;0123M~]"[..])],
            0..24,
        )
    ) {
        let names = events(&[(0, &noise[..]), (9000, b"q")]);
        prop_assert_eq!(names.rsplit(' ').next(), Some("q"));
    }
}
