//! What a screen is: the keys that it takes, what it does with them, and how it looks.

use std::time::Duration;

use ratatui_core::layout::{Position, Rect};

use super::action::Action;
use super::canvas::{Canvas, Target};
use super::context::Context;
use super::keymap::Key;
use super::reply::Reply;
use crate::rules::Side;

pub trait Screen {
    /// Where the player is, and then the name of what is open.
    fn heading(&self) -> [String; 2];

    /// The only actions that reach [`Screen::handle`], the most useful first. The footer and the
    /// help are made from these, so neither can drift.
    fn bindings(&self, context: &Context) -> Vec<Binding>;

    fn handle(&mut self, input: Input, context: &mut Context) -> Nav;

    fn draw(&mut self, canvas: &mut Canvas, area: Rect, context: &Context);

    /// Takes the reply of a screen that was on top of this one.
    fn receive(&mut self, _reply: Reply, _context: &Context) -> Nav {
        Nav::Stay
    }

    /// What to reply when this screen is closed with [`Nav::Pop`].
    fn parting_reply(&self) -> Option<Reply> {
        None
    }

    /// Called before each frame of the top screen, with the time that has passed.
    fn advance(&mut self, _elapsed: Duration, _context: &Context) {}

    /// Called after [`Screen::advance`], to take in the news of jobs.
    fn poll(&mut self, _context: &Context) -> Nav {
        Nav::Stay
    }

    /// Whether frames are wanted while no key is pressed.
    fn is_animating(&self) -> bool {
        false
    }

    /// The screen is covered, or the player can't see it.
    fn pause(&mut self) {}

    /// Whether it is to be paused when the player turns to another window.
    fn is_against_the_clock(&self) -> bool {
        false
    }

    /// The screen is on top again.
    fn uncover(&mut self, _context: &Context) {}

    /// Whether characters are text here, and not commands.
    fn takes_text(&self) -> bool {
        false
    }

    fn takes_digits(&self) -> bool {
        false
    }

    /// The page that the help opens on.
    fn help_topic(&self) -> Topic {
        Topic::Rules
    }

    /// Whether this is drawn over the screen beneath.
    fn is_dialog(&self) -> bool {
        false
    }

    /// Whether input is held back for whatever screen comes of this one's wait.
    fn is_busy(&self) -> bool {
        false
    }

    /// Whether the screen must be handed [`Action::Quit`], to ask before the game ends.
    fn has_unsaved_work(&self) -> bool {
        false
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Topic {
    Rules,
    RepairAndTurn,
    Arcade,
}

#[derive(Clone, Debug)]
pub enum Input {
    Action(Action),
    Pointer(Pointer),
    /// The wheel, on a screen with a board.
    Scroll(Side),
    /// For a screen that takes text or digits: a key that is none of its actions.
    Key(Key),
    Paste(String),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Gesture {
    Press,
    RightPress,
    Drag,
    Release,
}

/// A drag and a release belong to the target that was pressed, wherever they have got to.
#[derive(Clone, Copy, Debug)]
pub struct Pointer {
    pub gesture: Gesture,
    pub at: Position,
    pub target: Target,
    pub area: Rect,
}

impl Pointer {
    pub fn is_press(&self) -> bool {
        self.gesture == Gesture::Press
    }

    /// The character under the pointer, counted from the target's corner and kept inside it.
    pub fn offset(&self) -> (usize, usize) {
        let within = |at: u16, start: u16, length: u16| {
            at.saturating_sub(start).min(length.saturating_sub(1)).into()
        };
        (
            within(self.at.x, self.area.x, self.area.width),
            within(self.at.y, self.area.y, self.area.height),
        )
    }
}

#[must_use]
pub enum Nav {
    Stay,
    Push(Vec<Box<dyn Screen>>),
    Replace(Vec<Box<dyn Screen>>),
    Pop,
    /// Closes this screen and hands something to the one beneath.
    Return(Reply),
    Quit,
}

impl Nav {
    pub fn push(screen: impl Screen + 'static) -> Nav {
        Nav::Push(vec![Box::new(screen)])
    }

    pub fn replace(screen: impl Screen + 'static) -> Nav {
        Nav::Replace(vec![Box::new(screen)])
    }
}

/// An action, or a family of them such as the four moves, with what it does on this screen.
#[derive(Clone, Debug)]
pub struct Binding {
    pub actions: Vec<Action>,
    pub label: &'static str,
    /// Whether the footer shows it, room permitting. The help shows them all.
    pub in_footer: bool,
    /// Whether the footer leaves it out, sooner than take a second row.
    pub is_optional: bool,
    /// Whether the footer names its second keys, because not every terminal sends the first.
    pub shows_second_keys: bool,
}

impl Binding {
    pub fn new(action: Action, label: &'static str) -> Binding {
        Binding::family(&[action], label)
    }

    pub fn family(actions: &[Action], label: &'static str) -> Binding {
        Binding {
            actions: actions.to_vec(),
            label,
            in_footer: true,
            is_optional: false,
            shows_second_keys: false,
        }
    }

    pub fn quiet(action: Action, label: &'static str) -> Binding {
        Binding::new(action, label).in_footer(false)
    }

    pub fn in_footer(self, in_footer: bool) -> Binding {
        Binding { in_footer, ..self }
    }

    pub fn optional(self) -> Binding {
        Binding { is_optional: true, ..self }
    }

    pub fn by_second_keys(self) -> Binding {
        Binding { shows_second_keys: true, ..self }
    }

    /// What a click on it does. A family has no one meaning.
    pub fn click(&self) -> Option<Action> {
        self.actions.first().copied().filter(|_| self.actions.len() == 1)
    }
}
