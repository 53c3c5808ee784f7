//! A sentence or two for the player, in the colour of its mood.

use super::{Panel, rows_for};

#[derive(Clone, Copy, PartialEq)]
enum Mood {
    Plain,
    Good,
    Bad,
    Refusal,
}

pub struct Remark {
    text: String,
    mood: Mood,
}

impl Remark {
    pub fn plain(text: impl Into<String>) -> Remark {
        Remark { text: text.into(), mood: Mood::Plain }
    }

    pub fn good(text: impl Into<String>) -> Remark {
        Remark { text: text.into(), mood: Mood::Good }
    }

    pub fn bad(text: impl Into<String>) -> Remark {
        Remark { text: text.into(), mood: Mood::Bad }
    }

    /// Why the last key did nothing. It is stale as soon as another is pressed.
    pub fn refusal(text: impl ToString) -> Remark {
        Remark { text: text.to_string(), mood: Mood::Refusal }
    }

    pub fn is_refusal(&self) -> bool {
        self.mood == Mood::Refusal
    }

    pub fn rows(&self, width: u16) -> u16 {
        rows_for(&self.text, width)
    }

    pub fn add_to(&self, panel: &mut Panel) {
        let theme = panel.theme;
        let color = match self.mood {
            Mood::Plain => theme.key,
            Mood::Good => theme.good,
            Mood::Bad | Mood::Refusal => theme.bad,
        };
        panel.text(&self.text, color);
    }
}
