//! A terminal's bytes as events. Every escape sequence is read to its end, known or not, so that
//! no part of one is taken for a key.

use std::time::Duration;

use crossterm::event::{
    Event, KeyCode, KeyEvent, KeyModifiers, MouseButton, MouseEvent, MouseEventKind,
};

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
            _ if is_late_tail && self.has_more(Duration::ZERO) => self.sequence().and(None),
            _ => self.key(first).map(Event::Key),
        }
    }

    fn has_more(&mut self, patience: Duration) -> bool {
        self.bytes.next(patience).map(|byte| self.bytes.put_back(byte)).is_some()
    }

    fn after_esc(&mut self) -> Option<Event> {
        let esc = Some(Event::Key(KeyCode::Esc.into()));
        let starts_sequence = |byte: &u8| b"[O]P_^X".contains(byte);
        let second = self.bytes.next(ALT_WAIT);
        match second.or_else(|| self.bytes.next_if(self.esc_wait - ALT_WAIT, starts_sequence)) {
            None => {
                self.is_after_esc = true;
                esc
            }
            Some(b'O') => self.keypad(),
            Some(b'[') => self.sequence(),
            Some(b']' | b'P' | b'_' | b'^' | b'X') if self.has_more(self.esc_wait) => {
                self.skip_string()
            }
            // A Mac sends Option and an arrow as Esc and that arrow. Any other sequence follows a real Esc.
            Some(ESC) => match self.bytes.next_if(self.esc_wait, |byte| b"[O".contains(byte)) {
                Some(b'O') => self.keypad().and_then(with_alt),
                Some(_) => self.sequence().and_then(with_alt).or(esc),
                None => {
                    self.bytes.put_back(ESC);
                    esc
                }
            },
            Some(CTRL_C) => self.key(CTRL_C).map(Event::Key),
            Some(byte) => self.key(byte).map(Event::Key).and_then(with_alt),
        }
    }

    /// A control character or a character of UTF-8.
    fn key(&mut self, first: u8) -> Option<KeyEvent> {
        let code = match first {
            b'\r' => KeyCode::Enter,
            b'\t' => KeyCode::Tab,
            0x7f => KeyCode::Backspace,
            1..=26 => {
                return Some(KeyEvent::new(
                    KeyCode::Char((first + 0x60).into()),
                    KeyModifiers::CONTROL,
                ));
            }
            _ => {
                let is_tail = |byte: &u8| byte.leading_ones() == 1;
                let tail =
                    (1..first.leading_ones()).map_while(|_| self.bytes.next_if(REST_WAIT, is_tail));
                let typed = String::from_utf8([first].into_iter().chain(tail).collect()).ok()?;
                KeyCode::Char(typed.chars().next().filter(|typed| !typed.is_control())?)
            }
        };
        Some(code.into())
    }

    /// The parameters of a sequence, and its last byte. A control character cuts it short.
    fn parameters(&mut self) -> Option<(String, u8)> {
        let mut text = String::new();
        loop {
            match self.bytes.next_if(REST_WAIT, |byte| (b' '..=b'~').contains(byte))? {
                last @ b'@'.. => return Some((text, last)),
                // urxvt ends a key with this when Shift is held.
                b'$' if text.parse::<u8>().is_ok() => return Some((text, b'$')),
                byte => text.push(byte.into()),
            }
        }
    }

    /// What follows `ESC [`.
    fn sequence(&mut self) -> Option<Event> {
        let (text, last) = self.parameters()?;
        let numbers = |text: &str| {
            text.split(';').map(|number| number.parse::<u16>().ok()).collect::<Option<Vec<_>>>()
        };
        if let Some(report) = text.strip_prefix('<') {
            let [button, column, row] =
                numbers(report).filter(|_| b"Mm".contains(&last))?.try_into().ok()?;
            return mouse(if last == b'm' { button | 3 } else { button }, column, row);
        }
        let numbers = if text.is_empty() { Vec::new() } else { numbers(&text)? };
        let (code, held) = match (last, &numbers[..]) {
            (b'I', []) => return Some(Event::FocusGained),
            (b'O', []) => return Some(Event::FocusLost),
            (b'~', [200]) => return Some(self.paste()),
            (b'M', []) => {
                let [button, column, row] =
                    [(); 3].map(|()| self.bytes.next(REST_WAIT)?.checked_sub(32).map(u16::from));
                return mouse(button?, column?, row?);
            }
            // The Linux console's first five function keys.
            (b'[', []) => (KeyCode::F(self.bytes.next(REST_WAIT)?.checked_sub(b'@')?), 1),
            (b'Z', []) => (KeyCode::BackTab, 2),
            (b'a'..=b'd', []) => (lettered(last.to_ascii_uppercase())?, 2),
            (b'$', &[number]) => (numbered(number)?, 2),
            (b'^', &[number]) => (numbered(number)?, 5),
            (b'~', &[number]) => (numbered(number)?, 1),
            (b'~', &[number, held]) => (numbered(number)?, held),
            (_, []) => (lettered(last)?, 1),
            (_, &[1, held]) => (lettered(last)?, held),
            _ => return None,
        };
        Some(held_key(code, held))
    }

    /// What follows `ESC O`: the keys of a terminal in application mode.
    fn keypad(&mut self) -> Option<Event> {
        let (text, last) = self.parameters()?;
        let held = text.rsplit(';').next().and_then(|held| held.parse().ok()).unwrap_or(1);
        Some(match last {
            b'M' => held_key(KeyCode::Enter, 1),
            b'X' => held_key(KeyCode::Char('='), 1),
            b'j'..=b'y' => held_key(KeyCode::Char((last - 0x40).into()), 1),
            b'a'..=b'd' => held_key(lettered(last.to_ascii_uppercase())?, 5),
            _ => held_key(lettered(last)?, held),
        })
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

fn lettered(letter: u8) -> Option<KeyCode> {
    Some(match letter {
        b'A' => KeyCode::Up,
        b'B' => KeyCode::Down,
        b'C' => KeyCode::Right,
        b'D' => KeyCode::Left,
        b'H' => KeyCode::Home,
        b'F' => KeyCode::End,
        b'P'..=b'S' => KeyCode::F(letter - b'O'),
        _ => return None,
    })
}

fn numbered(number: u16) -> Option<KeyCode> {
    const FUNCTION_KEYS: [u16; 12] = [11, 12, 13, 14, 15, 17, 18, 19, 20, 21, 23, 24];
    Some(match number {
        1 | 7 => KeyCode::Home,
        3 => KeyCode::Delete,
        4 | 8 => KeyCode::End,
        5 => KeyCode::PageUp,
        6 => KeyCode::PageDown,
        _ => KeyCode::F((1..).zip(FUNCTION_KEYS).find(|&(_, known)| known == number)?.0),
    })
}

/// `held` is 1, plus 1 for Shift, 2 for Alt, 4 for Ctrl and 8 for Meta.
fn held_key(code: KeyCode, held: u16) -> Event {
    let flags = [(1, KeyModifiers::SHIFT), (2 | 8, KeyModifiers::ALT), (4, KeyModifiers::CONTROL)];
    let held = flags.into_iter().filter(|(bits, _)| held.saturating_sub(1) & bits != 0);
    Event::Key(KeyEvent::new(code, held.map(|(_, flag)| flag).collect()))
}

fn with_alt(event: Event) -> Option<Event> {
    let key = event.as_key_event()?;
    // Ctrl is dropped, because with Alt it would pass for Windows' AltGr.
    Some(Event::Key(KeyEvent::new(key.code, KeyModifiers::ALT)))
}

/// Button 3 is a release. Places count from 1, but some terminals report a drag to 0.
fn mouse(button: u16, column: u16, row: u16) -> Option<Event> {
    const KEYS_HELD: u16 = 4 | 8 | 16;
    let kind = match button & !KEYS_HELD {
        0 => MouseEventKind::Down(MouseButton::Left),
        2 => MouseEventKind::Down(MouseButton::Right),
        3 => MouseEventKind::Up(MouseButton::Left),
        32 => MouseEventKind::Drag(MouseButton::Left),
        64 => MouseEventKind::ScrollUp,
        65 => MouseEventKind::ScrollDown,
        66 => MouseEventKind::ScrollLeft,
        67 => MouseEventKind::ScrollRight,
        _ => return None,
    };
    let (column, row) = (column.saturating_sub(1), row.saturating_sub(1));
    Some(Event::Mouse(MouseEvent { kind, column, row, modifiers: KeyModifiers::NONE }))
}
