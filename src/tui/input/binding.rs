//! An action, or a family of them such as the four moves, with what it does on one screen.

use super::{Action, Keymap};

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

    /// Its keys as one word: `u`, `1-7`, `shift+←↑↓→`. `which` picks among each action's keys. Where
    /// characters are text, they are no keys.
    pub fn keys(&self, keymap: &Keymap, which: usize, takes_text: bool) -> Option<String> {
        let label = |&action: &Action| {
            let mut keys =
                keymap.keys(action).iter().filter(|key| !takes_text || key.typed().is_none());
            keys.nth(which).map(|key| key.label())
        };
        let labels: Vec<_> = self.actions.iter().map(label).collect::<Option<_>>()?;
        let prefix =
            if labels.iter().all(|label| label.starts_with("shift+")) { "shift+" } else { "" };
        let bare: Vec<_> = labels.iter().map(|label| &label[prefix.len()..]).collect();
        let joined =
            bare.join(if bare.iter().all(|label| label.chars().count() == 1) { "" } else { "/" });
        Some(if joined == "1234567" { "1-7".to_owned() } else { format!("{prefix}{joined}") })
    }
}
