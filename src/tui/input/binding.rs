//! An action, or a family of them such as the four moves, with what it does on one screen.

use super::{Action, Key, Keymap};

/// The help shows every binding, and the footer those that matter most.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Prominence {
    Footer,
    /// In the footer, unless that takes a second row.
    IfRoom,
    HelpOnly,
}

#[derive(Clone, Debug)]
pub struct Binding {
    pub actions: Vec<Action>,
    pub label: &'static str,
    pub prominence: Prominence,
}

impl Binding {
    pub fn new(action: Action, label: &'static str) -> Binding {
        Binding::family(&[action], label)
    }

    pub fn family(actions: &[Action], label: &'static str) -> Binding {
        Binding { actions: actions.to_vec(), label, prominence: Prominence::Footer }
    }

    pub fn quiet(action: Action, label: &'static str) -> Binding {
        Binding::new(action, label).in_footer(false)
    }

    pub fn optional(action: Action, label: &'static str) -> Binding {
        Binding::new(action, label).if_room()
    }

    pub fn if_room(self) -> Binding {
        Binding { prominence: Prominence::IfRoom, ..self }
    }

    pub fn in_footer(self, matters_now: bool) -> Binding {
        if matters_now { self } else { Binding { prominence: Prominence::HelpOnly, ..self } }
    }

    /// What a click on it does. A family has no one meaning.
    pub fn click(&self) -> Option<Action> {
        self.actions.first().copied().filter(|_| self.actions.len() == 1)
    }

    /// Its keys as one word: `u`, `1-7`, `shift+←↑↓→`. `which` picks among each action's keys.
    /// Where characters are text, they are no keys.
    pub fn keys(&self, keymap: &Keymap, which: usize, takes_text: bool) -> Option<String> {
        let key = |&action: &Action| {
            let usable =
                keymap.keys(action).iter().filter(|key| !takes_text || key.typed().is_none());
            usable.copied().nth(which)
        };
        let keys: Vec<Key> = self.actions.iter().map(key).collect::<Option<_>>()?;
        if keys.iter().map(|key| key.typed()).eq(('1'..='7').map(Some)) {
            return Some("1-7".to_owned());
        }
        let share_shift = keys.iter().all(|key| key.shift && !key.ctrl);
        let label = |&key: &Key| Key { shift: key.shift && !share_shift, ..key }.label();
        let labels: Vec<_> = keys.iter().map(label).collect();
        let between = if labels.iter().all(|label| label.chars().count() == 1) { "" } else { "/" };
        Some(format!("{}{}", if share_shift { "shift+" } else { "" }, labels.join(between)))
    }
}
