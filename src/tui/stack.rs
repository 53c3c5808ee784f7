//! The screens that are open, each with whoever waits for its answer. Their types are forgotten
//! here, once [`Nav`] has checked them.

use std::any::Any;
use std::time::Duration;

use super::widgets::Heading;
use super::{Action, Attention, Binding, Context, Input, Nav, Page, Screen, Status};

/// A [`Screen`] of any type.
pub trait AnyScreen: Any {
    fn heading(&self) -> Heading;
    fn bindings(&self, context: &Context) -> Vec<Binding>;
    fn handle(&mut self, input: Input, context: &mut Context) -> Change;
    fn draw(&mut self, page: &mut Page, context: &Context);
    fn update(&mut self, elapsed: Duration, context: &Context) -> Change;
    fn status(&self) -> Status;
    fn attend(&mut self, attention: Attention, context: &Context);
    #[cfg(test)]
    fn type_name(&self) -> &'static str {
        std::any::type_name::<Self>()
    }
}

impl<S: Screen> AnyScreen for S {
    fn heading(&self) -> Heading {
        Screen::heading(self)
    }

    fn bindings(&self, context: &Context) -> Vec<Binding> {
        Screen::bindings(self, context)
    }

    fn handle(&mut self, input: Input, context: &mut Context) -> Change {
        Screen::handle(self, input, context).0
    }

    fn draw(&mut self, page: &mut Page, context: &Context) {
        Screen::draw(self, page, context);
    }

    fn update(&mut self, elapsed: Duration, context: &Context) -> Change {
        Screen::update(self, elapsed, context).0
    }

    fn status(&self) -> Status {
        Screen::status(self)
    }

    fn attend(&mut self, attention: Attention, context: &Context) {
        Screen::attend(self, attention, context);
    }
}

/// Gives an answer to the screen that asked for it.
pub type HandOver = Box<dyn FnOnce(&mut dyn Any, Box<dyn Any>, &mut Context) -> Change>;

pub fn hand_over<S: Screen, A: 'static>(
    then: impl FnOnce(&mut S, A, &Context) -> Nav<S> + 'static,
) -> HandOver {
    Box::new(|asker, answer, context| match (asker.downcast_mut(), answer.downcast()) {
        (Some(asker), Ok(answer)) => then(asker, *answer, context).0,
        _ => unreachable!("a `Nav` pairs each question with its asker's type and its answer's"),
    })
}

pub enum Change {
    None,
    Open(Box<dyn AnyScreen>, Option<HandOver>),
    Replace(Box<dyn AnyScreen>),
    Switch(Box<dyn AnyScreen>),
    Close(Option<Box<dyn Any>>),
    /// Closes the top screen, and has the app press a key on the one beneath.
    Press(Action),
    Quit,
}

/// Empty once the player has quit.
pub struct Stack(Vec<(Box<dyn AnyScreen>, Option<HandOver>)>);

impl Stack {
    pub fn new(first: impl Screen) -> Stack {
        Stack(vec![(Box::new(first), None)])
    }

    /// From the bottom up.
    pub fn screens(&self) -> impl DoubleEndedIterator<Item = &dyn AnyScreen> + ExactSizeIterator {
        self.0.iter().map(|(screen, _)| &**screen)
    }

    pub fn top(&mut self) -> Option<&mut dyn AnyScreen> {
        Some(&mut *self.0.last_mut()?.0)
    }

    /// The top screen that is no dialog, and the dialogs over it.
    pub fn in_view(&mut self) -> impl Iterator<Item = &mut dyn AnyScreen> {
        let base = self.screens().rposition(|screen| !screen.status().is_dialog).unwrap_or(0);
        self.0[base..].iter_mut().map(|(screen, _)| &mut **screen)
    }

    /// Closes the screens from the top, as far as one that guards against that.
    pub fn close_unguarded(&mut self, context: &Context) {
        while self.top().is_some_and(|top| !top.status().guards_quitting) {
            self.close(context);
        }
    }

    /// Uncovers the screen beneath the top one, and gives whoever waited for an answer.
    fn close(&mut self, context: &Context) -> Option<HandOver> {
        let hand_over = self.pop(context);
        self.attend(Attention::Returned, context);
        hand_over
    }

    fn pop(&mut self, context: &Context) -> Option<HandOver> {
        self.attend(Attention::Closed, context);
        self.0.pop()?.1
    }

    pub fn attend(&mut self, attention: Attention, context: &Context) {
        if let Some(top) = self.top() {
            top.attend(attention, context);
        }
    }

    pub fn apply(&mut self, change: Change, context: &mut Context) {
        match change {
            Change::None => {}
            Change::Open(screen, hand_over) => {
                self.attend(Attention::Hidden, context);
                self.0.push((screen, hand_over));
            }
            Change::Replace(screen) => {
                let hand_over = self.pop(context);
                self.0.push((screen, hand_over));
            }
            Change::Switch(screen) => {
                self.pop(context);
                self.0.push((screen, None));
            }
            // The first screen stays, so that going back never quits.
            Change::Close(_) if self.0.len() == 1 => {}
            Change::Close(answer) => {
                let hand_over = self.close(context);
                if let (Some(hand_over), Some(answer), Some(asker)) =
                    (hand_over, answer, self.top())
                {
                    let next = hand_over(asker, answer, context);
                    self.apply(next, context);
                }
            }
            Change::Press(_) => drop(self.close(context)),
            Change::Quit => {
                while !self.0.is_empty() {
                    self.close(context);
                }
            }
        }
    }
}
