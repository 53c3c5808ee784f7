//! What a screen is: the keys that it takes, what it does with them, and how it looks.

use std::marker::PhantomData;
use std::time::Duration;

use super::stack::{Change, hand_over};
use super::widgets::Heading;
use super::{Action, Binding, Context, Input, Page};

pub trait Screen: Sized + 'static {
    /// What it tells the screen that asked, as it closes.
    type Answer: 'static;

    /// A dialog needs none, as it keeps that of the screen beneath.
    fn heading(&self) -> Heading {
        Heading::default()
    }

    /// The only actions that reach [`Screen::handle`], the most useful first. The footer and the
    /// help are made from these, so neither can drift.
    fn bindings(&self, context: &Context) -> Vec<Binding>;

    fn handle(&mut self, input: Input, context: &mut Context) -> Nav<Self>;

    fn draw(&mut self, page: &mut Page, context: &Context);

    /// Called on the top screen before each frame, to let time pass and to hear from jobs.
    fn update(&mut self, _elapsed: Duration, _context: &Context) -> Nav<Self> {
        Nav::STAY
    }

    fn status(&self) -> Status {
        Status::default()
    }

    fn attend(&mut self, _attention: Attention, _context: &Context) {}
}

/// How a screen is to be treated just now.
#[derive(Clone, Copy, Default)]
pub struct Status {
    /// Frames are wanted while no key is pressed.
    pub is_animating: bool,
    /// It shows what day it is, so a frame is wanted at midnight.
    pub shows_date: bool,
    /// Input is held back until its wait is over.
    pub is_busy: bool,
    /// Though it is busy, `Action::Back` closes it.
    pub is_cancellable: bool,
    /// It is drawn over the screen beneath.
    pub is_dialog: bool,
    /// It is handed `Action::Quit` before the game ends, since it may have something to lose.
    pub guards_quitting: bool,
    /// Characters are text, and not commands.
    pub takes_text: bool,
    /// The page that the help opens on.
    pub topic: Topic,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Topic {
    #[default]
    Rules,
    RepairAndTurn,
    Arcade,
}

/// A change in whether the player is looking at a screen.
#[derive(Clone, Copy, PartialEq)]
pub enum Attention {
    /// It is covered, or can't be seen.
    Hidden,
    /// The player has turned to another window.
    Elsewhere,
    /// What covered it has closed.
    Returned,
    /// Any key has been pressed, even one that means nothing to it.
    KeyPressed,
    /// It is being closed, by whatever means.
    Closed,
}

/// Where the screen `S` goes next. Its type holds each answer to the screen that asked for it.
#[must_use]
pub struct Nav<S>(pub(super) Change, PhantomData<S>);

impl<S: Screen> Nav<S> {
    pub const STAY: Nav<S> = Nav(Change::None, PhantomData);
    /// Closes it with no answer.
    pub const CLOSE: Nav<S> = Nav(Change::Close(None), PhantomData);
    pub const QUIT: Nav<S> = Nav(Change::Quit, PhantomData);

    pub fn answer(answer: S::Answer) -> Nav<S> {
        Nav(Change::Close(Some(Box::new(answer))), PhantomData)
    }

    /// Closes it, and presses a key on the screen beneath.
    pub fn press(action: Action) -> Nav<S> {
        Nav(Change::Press(action), PhantomData)
    }

    /// Opens a screen on top, whose answer is of no interest.
    pub fn open(screen: impl Screen) -> Nav<S> {
        Nav(Change::Open(Box::new(screen), None), PhantomData)
    }

    /// Opens a screen on top. If that answers, `then` is called with it.
    pub fn ask<T: Screen>(
        screen: T,
        then: impl FnOnce(&mut S, T::Answer, &Context) -> Nav<S> + 'static,
    ) -> Nav<S> {
        Nav(Change::Open(Box::new(screen), Some(hand_over(then))), PhantomData)
    }

    /// As [`Nav::ask`], for an answer that leads nowhere else.
    pub fn fetch<T: Screen>(screen: T, take: impl FnOnce(&mut S, T::Answer) + 'static) -> Nav<S> {
        Nav::ask(screen, |asker, answer, _| {
            take(asker, answer);
            Nav::STAY
        })
    }

    /// Gives its place to a screen that will answer in its stead.
    pub fn replace(screen: impl Screen<Answer = S::Answer>) -> Nav<S> {
        Nav(Change::Replace(Box::new(screen)), PhantomData)
    }

    /// The screen that this opens takes the place of `S`, which closes with no answer.
    pub fn in_its_place(self) -> Nav<S> {
        match self.0 {
            Change::Open(screen, _) => Nav(Change::Switch(screen), PhantomData),
            _ => self,
        }
    }
}
