//! A terminal's bytes as events. `terminput` says what a sequence means. This finds where each one
//! ends, known or not, so that no part of one is taken for a key.

use std::time::Duration;

use terminput::{Event, KeyCode, KeyEventKind, KeyModifiers, MouseEventKind};

use super::stream::Stream;

/// How long an Esc waits to see whether it starts a sequence.
pub const ESC_WAIT: Duration = Duration::from_millis(60);
#[cfg(unix)]
pub const REMOTE_ESC_WAIT: Duration = Duration::from_millis(200);
/// No hand presses a key this soon after Esc, so it is that key with Alt.
const ALT_WAIT: Duration = Duration::from_millis(25);
/// How long the rest of a sequence, a character or a paste may take.
const REST_WAIT: Duration = Duration::from_secs(1);

const ESC: u8 = 0x1b;
const CTRL_C: u8 = 3;
const PASTE_END: &[u8] = b"\x1b[201~";
/// As large as a level file may be.
const LONGEST_PASTE: usize = 16 << 20;

pub fn decode(bytes: Stream<u8>, esc_wait: Duration) -> Stream<Event> {
    let mut decoder = Decoder { bytes, esc_wait, is_after_esc: false };
    Stream::new(move |patience| {
        loop {
            let first = decoder.bytes.next(patience)?;
            if let Some(event) = decoder.event(first) {
                return Some(event);
            }
        }
    })
}

struct Decoder {
    bytes: Stream<u8>,
    esc_wait: Duration,
    /// The last byte was an Esc that was given up on.
    is_after_esc: bool,
}

impl Decoder {
    /// `None` for what means nothing to the game.
    fn event(&mut self, first: u8) -> Option<Event> {
        let is_late_tail = std::mem::take(&mut self.is_after_esc) && first == b'[';
        match first {
            ESC => self.after_esc(),
            _ if is_late_tail && self.has_more(Duration::ZERO) => self.sequence(first).and(None),
            _ => self.character(first),
        }
    }

    fn has_more(&mut self, patience: Duration) -> bool {
        self.bytes.next(patience).map(|byte| self.bytes.put_back(byte)).is_some()
    }

    fn after_esc(&mut self) -> Option<Event> {
        let starts_sequence = |byte: &u8| b"[O]P_^X".contains(byte);
        let second = self.bytes.next(ALT_WAIT);
        match second.or_else(|| self.bytes.next_if(self.esc_wait - ALT_WAIT, starts_sequence)) {
            Some(opener @ (b'[' | b'O')) => return self.sequence(opener),
            Some(b']' | b'P' | b'_' | b'^' | b'X') if self.has_more(self.esc_wait) => {
                return self.skip_string();
            }
            // A Mac sends Option and an arrow as Esc and that arrow. Any other sequence follows a
            // real Esc.
            Some(ESC) => match self.bytes.next_if(self.esc_wait, |byte| b"[O".contains(byte)) {
                Some(opener) => return self.sequence(opener).and_then(with_alt).or(parse(&[ESC])),
                None => self.bytes.put_back(ESC),
            },
            // No key takes both Alt and Ctrl, so that was Esc by itself.
            Some(control @ (1..=7 | 11 | 12 | 14..=26)) => self.bytes.put_back(control),
            Some(byte) => return self.character(byte).and_then(with_alt),
            None => self.is_after_esc = true,
        }
        parse(&[ESC])
    }

    fn character(&mut self, first: u8) -> Option<Event> {
        let is_tail = |byte: &u8| byte.leading_ones() == 1;
        let tail = (1..first.leading_ones()).map_while(|_| self.bytes.next_if(REST_WAIT, is_tail));
        parse(&[first].into_iter().chain(tail).collect::<Vec<_>>())
    }

    /// What follows `ESC [` or `ESC O`. A control character cuts it short.
    fn sequence(&mut self, opener: u8) -> Option<Event> {
        let mut parameters = String::new();
        let last = loop {
            match self.bytes.next_if(REST_WAIT, |byte| (b' '..=b'~').contains(byte))? {
                last @ b'@'.. => break last,
                // urxvt ends a key with this when Shift is held.
                b'$' if parameters.parse::<u8>().is_ok() => break b'$',
                byte => parameters.push(byte.into()),
            }
        };
        // The oldest mouse reports, and the Linux console's function keys, go on past their end.
        let more = match (opener, parameters.as_str(), last) {
            (b'[', "200", b'~') => return Some(self.paste()),
            (b'[', "", b'M') => 3,
            (b'[', "", b'[') => 1,
            _ => 0,
        };
        let mut whole = as_xterm_sends(opener, &parameters, last.into()).into_bytes();
        whole.extend((0..more).map_while(|_| self.bytes.next(REST_WAIT)));
        // xterm reports that a tilted wheel is let go, which is no second notch.
        parse(&whole).filter(|event| last != b'm' || !is_scroll(event))
    }

    /// A terminal's answer to some other program's question.
    fn skip_string(&mut self) -> Option<Event> {
        while !matches!(self.bytes.next_if(REST_WAIT, |&byte| byte != CTRL_C)?, 0x07 | ESC) {}
        self.bytes.next_if(self.esc_wait, |&byte| byte == b'\\').and(None)
    }

    /// If its end never comes, silence or Ctrl-C ends it.
    fn paste(&mut self) -> Event {
        let mut pasted = Vec::new();
        while let Some(byte) = self.bytes.next_if(REST_WAIT, |&byte| byte != CTRL_C) {
            if pasted.len() > LONGEST_PASTE {
                pasted.remove(pasted.len() - PASTE_END.len());
            }
            pasted.push(byte);
            if pasted.ends_with(PASTE_END) {
                pasted.truncate(pasted.len() - PASTE_END.len());
                break;
            }
        }
        Event::Paste(String::from_utf8_lossy(&pasted).into_owned())
    }
}

/// The keys of urxvt, of a keypad in application mode and of `modifyOtherKeys`, in forms that
/// `terminput` knows.
fn as_xterm_sends(opener: u8, parameters: &str, last: char) -> String {
    let numbers: Vec<_> = parameters.split(';').collect();
    match (opener, &numbers[..], last) {
        (b'[', [""], 'a'..='d') => format!("\x1b[1;2{}", last.to_ascii_uppercase()),
        (b'O', [""], 'a'..='d') => format!("\x1b[1;5{}", last.to_ascii_uppercase()),
        (b'[', [key], '$') => format!("\x1b[{key};2~"),
        (b'[', [key], '^') => format!("\x1b[{key};5~"),
        (b'[', ["27", held, key], '~') => format!("\x1b[{key};{held}u"),
        (b'O', _, 'X') => "=".to_owned(),
        (b'O', _, 'M' | 'j'..='y') => char::from(last as u8 - 0x40).to_string(),
        _ => format!("\x1b[{parameters}{last}"),
    }
}

fn parse(bytes: &[u8]) -> Option<Event> {
    match Event::parse_from(bytes).ok()?? {
        Event::Key(key) if key.kind == KeyEventKind::Release => None,
        Event::Key(key) if matches!(key.code, KeyCode::Modifier(..)) => None,
        Event::Key(key) if matches!(key.code, KeyCode::Char(typed) if typed.is_control()) => None,
        Event::Mouse(mouse) if mouse.kind == MouseEventKind::Moved => None,
        Event::Mouse(mut mouse) => {
            // Places count from 1, but some terminals report a drag to 0, which wraps round.
            [mouse.column, mouse.row] = [mouse.column, mouse.row].map(|at| at % u16::MAX);
            Some(Event::Mouse(mouse))
        }
        event => Some(event),
    }
}

fn is_scroll(event: &Event) -> bool {
    matches!(event, Event::Mouse(mouse) if matches!(mouse.kind, MouseEventKind::Scroll(_)))
}

fn with_alt(event: Event) -> Option<Event> {
    let Event::Key(key) = event else { return None };
    // Ctrl is dropped, because with Alt it would pass for Windows' AltGr.
    Some(Event::Key(key.modifiers(KeyModifiers::ALT)))
}
