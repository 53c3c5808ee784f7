//! Keys, their names, and which action each one asks for.

use std::collections::{BTreeMap, HashMap};
use std::fmt;

use terminput::{KeyCode, KeyEvent, KeyModifiers};

use super::action::{ACTIONS, Action};
use crate::formats::text;

const NAMED: [(&str, KeyCode); 14] = [
    ("left", KeyCode::Left),
    ("up", KeyCode::Up),
    ("down", KeyCode::Down),
    ("right", KeyCode::Right),
    ("enter", KeyCode::Enter),
    ("esc", KeyCode::Esc),
    ("space", KeyCode::Char(' ')),
    ("tab", KeyCode::Tab),
    ("backspace", KeyCode::Backspace),
    ("delete", KeyCode::Delete),
    ("home", KeyCode::Home),
    ("end", KeyCode::End),
    ("pgup", KeyCode::PageUp),
    ("pgdn", KeyCode::PageDown),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Key {
    pub code: KeyCode,
    pub ctrl: bool,
    /// No action has such a key: only text fields take them.
    pub alt: bool,
    /// Never set on a character, whose case says it already.
    pub shift: bool,
}

impl Key {
    pub const INTERRUPT: Key = Key::control('c');
    pub const SUSPEND: Key = Key::control('z');
    pub const REPAINT: Key = Key::control('l');

    pub const fn plain(code: KeyCode) -> Key {
        Key { code, ctrl: false, alt: false, shift: false }
    }

    const fn control(letter: char) -> Key {
        Key { ctrl: true, ..Key::plain(KeyCode::Char(letter)) }
    }

    pub fn parse(name: &str) -> Option<Key> {
        let (modifiers, last) =
            name.rsplit_once('+').filter(|(_, last)| !last.is_empty()).unwrap_or(("", name));
        let mut held = KeyModifiers::NONE;
        for modifier in modifiers.split_terminator('+') {
            held |= match modifier.to_lowercase().as_str() {
                "ctrl" => KeyModifiers::CTRL,
                "shift" => KeyModifiers::SHIFT,
                _ => return None,
            };
        }
        let word = last.to_lowercase();
        let code = match last.parse::<char>() {
            Ok(c) if c.is_control() => return None,
            Ok(c) if held.contains(KeyModifiers::SHIFT) => KeyCode::Char(c.to_ascii_uppercase()),
            Ok(c) => KeyCode::Char(c),
            Err(_) => match NAMED.iter().find(|(known, _)| *known == word) {
                Some(&(_, code)) => code,
                None => KeyCode::F(word.strip_prefix('f')?.parse().ok()?),
            },
        };
        Some(KeyEvent::new(code).modifiers(held).into())
    }

    /// The character that this key types.
    pub fn typed(self) -> Option<char> {
        match self.code {
            KeyCode::Char(typed) if !self.ctrl && !self.alt => Some(typed),
            _ => None,
        }
    }

    /// As the screen shows it: like its name, but with arrows drawn.
    pub fn label(self) -> String {
        let arrow = match self.code {
            KeyCode::Left => '←',
            KeyCode::Up => '↑',
            KeyCode::Down => '↓',
            KeyCode::Right => '→',
            _ => return self.to_string(),
        };
        Key { code: KeyCode::Char(arrow), ..self }.to_string()
    }
}

impl From<KeyEvent> for Key {
    fn from(event: KeyEvent) -> Key {
        let [ctrl, alt, shift] = [KeyModifiers::CTRL, KeyModifiers::ALT, KeyModifiers::SHIFT]
            .map(|held| event.modifiers.contains(held));
        match event.code {
            // Windows sends AltGr as Ctrl and Alt.
            KeyCode::Char(_) if ctrl && alt => Key::plain(event.code),
            // Some terminals send these bytes for Backspace and Enter.
            KeyCode::Char('h') if ctrl => Key::plain(KeyCode::Backspace),
            KeyCode::Char('j') if ctrl => Key::plain(KeyCode::Enter),
            // With Caps Lock on, Windows sends a capital.
            KeyCode::Char(letter) if ctrl => Key::control(letter.to_ascii_lowercase()),
            code => Key { code, ctrl, alt, shift: shift && !matches!(code, KeyCode::Char(_)) },
        }
    }
}

/// The name that [`Key::parse`] reads.
impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let held = [(self.ctrl, "ctrl+"), (self.alt, "alt+"), (self.shift, "shift+")];
        held.into_iter()
            .filter(|&(is_held, _)| is_held)
            .try_for_each(|(_, name)| f.write_str(name))?;
        match (NAMED.iter().find(|&&(_, code)| code == self.code), self.code) {
            (Some((name, _)), _) => f.write_str(name),
            (None, KeyCode::F(number)) => write!(f, "f{number}"),
            (None, KeyCode::Char(typed)) => write!(f, "{typed}"),
            (None, code) => write!(f, "{code:?}"),
        }
    }
}

#[derive(Clone, Debug)]
pub struct Keymap {
    keys: HashMap<Action, Vec<Key>>,
    /// The keys that the player has named.
    rebound: Vec<Key>,
}

impl Keymap {
    /// The usual keys with the player's changes, and what was wrong with those.
    pub fn new(rebound: &BTreeMap<String, Vec<String>>) -> (Keymap, Vec<String>) {
        let usual = ACTIONS.iter().map(|&(action, _, keys, _)| {
            (action, keys.split(' ').filter_map(Key::parse).collect())
        });
        let usual = Keymap { keys: usual.collect(), rebound: Vec::new() };
        let (mut keymap, mut faults) = (usual.clone(), Vec::new());
        for (name, keys) in rebound {
            if let Err(fault) = keymap.rebind(name, keys, &usual) {
                faults.push(text::escape(&fault));
            }
        }
        let keyless = ACTIONS.iter().filter(|(action, name, ..)| {
            keymap.keys(*action).is_empty() && !rebound.contains_key(*name)
        });
        faults.extend(keyless.map(|(_, name, ..)| format!("`{name}` is left with no key")));
        (keymap, faults)
    }

    /// A key that is new to the action is taken from any other that had it.
    fn rebind(&mut self, name: &str, names: &[String], usual: &Keymap) -> Result<(), String> {
        let known = ACTIONS.iter().find(|(_, known, ..)| *known == name);
        let &(action, ..) = known.ok_or_else(|| {
            format!("there is no action `{name}`; `riser keys` lists those that there are")
        })?;
        let parse = |key: &String| match Key::parse(key) {
            Some(Key::INTERRUPT | Key::SUSPEND) => Err(format!("`{key}` belongs to the terminal")),
            parsed => {
                parsed.ok_or_else(|| format!("`{key}`, for `{name}`, is not the name of a key"))
            }
        };
        let keys = names.iter().map(parse).collect::<Result<Vec<_>, _>>()?;
        for others in self.keys.values_mut() {
            others.retain(|key| !keys.contains(key) || usual.keys(action).contains(key));
        }
        self.rebound.extend(&keys);
        self.keys.insert(action, keys);
        Ok(())
    }

    pub fn keys(&self, action: Action) -> &[Key] {
        self.keys.get(&action).map_or(&[], Vec::as_slice)
    }

    pub fn is_rebound(&self, key: Key) -> bool {
        self.rebound.contains(&key)
    }

    /// The usual key that a key of another keyboard acts as, unless the player has given it a job.
    pub fn stand_in(&self, key: Key) -> Option<Key> {
        let usual = stand_in(key.typed().filter(|_| !self.is_rebound(key))?)?;
        Some(Key::plain(KeyCode::Char(usual)))
    }

    /// The first key of an action, for use in a sentence.
    pub fn label(&self, action: Action) -> String {
        self.keys(action).first().map_or_else(|| "(no key)".to_owned(), |key| key.label())
    }

    /// Every action with its keys, as a Markdown table that also reads well as it is.
    pub fn table(&self) -> String {
        let row =
            |name: &str, keys: &str, does: &str| format!("| {name:12} | {keys:28} | {does:40} |\n");
        let rows = ACTIONS.iter().map(|&(action, name, _, does)| {
            let keys: Vec<_> = self.keys(action).iter().map(|key| format!("`{key}`")).collect();
            row(name, &keys.join(" "), does)
        });
        let rule = row(&"-".repeat(12), &"-".repeat(28), &"-".repeat(40));
        [row("action", "keys", "does"), rule].into_iter().chain(rows).collect()
    }
}

/// Each character of the first text is on the key of the one below it.
const SAME_KEYS: [[&str; 2]; 4] = [
    // Russian.
    ["йцукенгшщзхъфывапролджэячсмитьбю", "qwertyuiop[]asdfghjkl;'zxcvbnm,."],
    ["ЙЦУКЕНГШЩЗХЪФЫВАПРОЛДЖЭЯЧСМИТЬБЮ№", "QWERTYUIOP{}ASDFGHJKL:\"ZXCVBNM<>#"],
    // The French number row, and where a Belgian or a Mac's differs.
    ["&é\"'(-è_çà§!", "123456789068"],
    // Chinese and Japanese punctuation.
    ["\u{3000}。、・ー》", " .,/->"],
];

/// The character on the same key of a US keyboard, if `typed` is from a known other one.
pub fn stand_in(typed: char) -> Option<char> {
    let mut pairs = SAME_KEYS.iter().flat_map(|[other, usual]| other.chars().zip(usual.chars()));
    narrow(typed).or_else(|| pairs.find(|&(other, _)| other == typed).map(|(_, usual)| usual))
}

/// A typed number, with an input method's full-width digits as plain ones.
pub fn narrowed(typed: &str) -> String {
    typed.chars().map(|wide| narrow(wide).unwrap_or(wide)).collect()
}

fn narrow(wide: char) -> Option<char> {
    let offset = ('！'..='～').position(|each| each == wide)?;
    ('!'..='~').nth(offset)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn keymap(rebound: &[(&str, &str)]) -> (Keymap, Vec<String>) {
        let names = |keys: &str| keys.split(' ').map(String::from).collect();
        Keymap::new(
            &rebound.iter().map(|&(action, keys)| (action.to_owned(), names(keys))).collect(),
        )
    }

    #[test]
    fn every_usual_key_has_one_meaning_but_for_three_that_no_screen_has_twice() {
        let mut seen = Vec::new();
        for name in ACTIONS.iter().flat_map(|(_, _, keys, _)| keys.split(' ')) {
            assert_eq!(Key::parse(name).unwrap().to_string(), name);
            assert!(["space", "s", "tab"].contains(&name) || !seen.contains(&name), "{name}");
            seen.push(name);
        }
    }

    #[test]
    fn a_rebound_key_leaves_its_old_action() {
        let (keymap, faults) = keymap(&[("undo", "x Ctrl+B"), ("cycle", "space z")]);
        assert_eq!(
            keymap.keys(Action::Undo),
            ["x", "ctrl+b"].map(|name| Key::parse(name).unwrap())
        );
        assert_eq!([keymap.label(Action::Erase), keymap.label(Action::Play)], ["0", "space"]);
        assert_eq!(faults, ["`zoom` is left with no key"]);
    }

    #[test]
    fn a_bad_binding_is_named_and_changes_nothing() {
        let (keymap, faults) = keymap(&[("undo", "alt+u"), ("redo", "ctrl+z"), ("jump", "j")]);
        assert_eq!((keymap.label(Action::Undo).as_str(), faults.len()), ("u", 3));
    }

    #[test]
    fn the_readmes_keys_do_what_it_says() {
        let table = include_str!("../../../README.md").split("| keys | do |").nth(1).unwrap();
        let keys = table.split("\n\n").next().unwrap().split('`').skip(1).step_by(2);
        let action = |key| {
            ACTIONS
                .iter()
                .find(|(_, _, keys, _)| keys.split(' ').any(|known| known == key))
                .unwrap()
                .1
        };
        let expected = "left up down right left down up right pen cycle lay_1 lay_7 pull erase \
                        undo \
            redo confirm labels hint show_me help back quit";
        assert_eq!(keys.map(action).collect::<Vec<_>>().join(" "), expected);
    }

    #[test]
    fn the_manual_has_the_table_of_keys() {
        assert!(include_str!("../../../docs/keys.md").contains(&keymap(&[]).0.table()));
    }

    #[test]
    fn other_keyboards_stand_for_the_usual_keys() {
        let usual = |text: &str| text.chars().filter_map(stand_in).collect::<String>();
        assert_eq!(usual("рролдДйЮ"), "hhjklLq>");
        assert_eq!(usual("&é\"'(-è_çà"), "1234567890");
        assert_eq!(usual("３ｕＵ？\u{3000}"), "3uU? ");
        assert_eq!(usual("aλ水"), "");
    }
}
