//! The stack of screens: it turns the terminal's events into their input, and frames their picture.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use crossterm::event::{Event, KeyCode, MouseButton, MouseEvent, MouseEventKind};
use ratatui_core::buffer::Buffer;
use ratatui_core::layout::{Position, Rect};

use super::action::Action;
use super::canvas::{Canvas, Caret, Target};
use super::context::Context;
use super::keymap::Key;
use super::reply::Reply;
use super::screen::{Binding, Gesture, Input, Nav, Pointer, Screen};
use super::screens::{Help, SettingsScreen, open_pasted};
use super::widgets::{Notices, chrome};
use crate::rules::Side;

const DOUBLE_CLICK: Duration = Duration::from_millis(500);

pub struct App {
    pub context: Context,
    /// Empty once the player has quit.
    screens: Vec<Box<dyn Screen>>,
    notices: Notices,
    /// Why the last key did nothing. It stands in place of the footer until the next.
    key_note: Option<&'static str>,
    targets: Vec<(Rect, Target)>,
    pressed: Option<(Rect, Target)>,
    /// Where and when the last press was, unless it was on a board.
    last_off_board: Option<(Position, Instant)>,
    too_small: bool,
    /// Keys that came while the top screen was busy.
    typed_ahead: VecDeque<Event>,
}

impl App {
    pub fn new(context: Context, screens: Vec<Box<dyn Screen>>) -> App {
        App {
            context,
            screens,
            notices: Notices::default(),
            key_note: None,
            targets: Vec::new(),
            pressed: None,
            last_off_board: None,
            too_small: false,
            typed_ahead: VecDeque::new(),
        }
    }

    pub fn has_quit(&self) -> bool {
        self.screens.is_empty()
    }

    pub fn is_animating(&self) -> bool {
        !self.too_small && self.screens.last().is_some_and(|screen| screen.is_animating())
    }

    pub fn advance(&mut self, elapsed: Duration) {
        if let Some(screen) = self.screens.last_mut() {
            screen.advance(elapsed, &self.context);
            let nav = screen.poll(&self.context);
            self.navigate(nav);
        }
        while !self.is_busy()
            && let Some(event) = self.typed_ahead.pop_front()
        {
            self.handle(event);
        }
    }

    pub fn is_busy(&self) -> bool {
        self.screens.last().is_some_and(|screen| screen.is_busy())
    }

    pub fn notify(&mut self, notice: String) {
        self.notices.add(notice);
    }

    pub fn pause(&mut self) {
        if let Some(screen) = self.screens.last_mut() {
            screen.pause();
        }
    }

    /// Closes the screens and the store, and gives every notice that there has been.
    pub fn finish(mut self) -> Vec<String> {
        self.screens.clear();
        if !self.context.store.flush() {
            self.notify("Some changes could not be written, even at the last try.".to_owned());
        }
        self.notices.into_all()
    }

    #[cfg(test)]
    pub fn board_area(&self) -> Rect {
        self.targets.iter().find(|(_, target)| *target == Target::Board).unwrap().0
    }

    pub fn handle(&mut self, event: Event) {
        match event {
            _ if self.has_quit() => {}
            Event::Key(_) | Event::Paste(_) if self.is_busy() => self.typed_ahead.push_back(event),
            Event::Mouse(_) if self.is_busy() => {}
            Event::Key(key) => self.press(key.into()),
            Event::Mouse(_) | Event::Paste(_) if self.too_small => {}
            Event::Mouse(mouse) => self.handle_mouse(mouse),
            Event::Paste(text) if self.takes_text() => self.send(Input::Paste(text)),
            Event::Paste(text) => {
                self.navigate(open_pasted(&text, &self.context));
            }
            Event::FocusLost
                if self.screens.last().is_some_and(|screen| screen.is_against_the_clock()) =>
            {
                self.pause()
            }
            Event::Resize(..) | Event::FocusGained | Event::FocusLost => {}
        }
    }

    fn press(&mut self, key: Key) {
        self.notices.dismiss();
        self.key_note = None;
        if self.too_small {
            // There is no room to ask about unsaved work, and a draft of it is kept.
            let key = self.context.keymap.stand_in(key).unwrap_or(key);
            if self.context.keymap.keys(Action::Quit).contains(&key) {
                self.screens.clear();
            }
            return;
        }
        match self.meaning(key).or_else(|| self.meaning(self.context.keymap.stand_in(key)?)) {
            Some(input) => self.send(input),
            None => self.key_note = self.why_nothing_came_of(key),
        }
    }

    /// What the top screen would make of `key`.
    fn meaning(&self, key: Key) -> Option<Input> {
        let is_text = self.takes_text() && key.typed().is_some();
        let takes_digits = self.screens.last().is_some_and(|screen| screen.takes_digits());
        let is_digit = takes_digits && key.typed().is_some_and(|typed| typed.is_ascii_digit());
        let mut actions = self.bindings().into_iter().flat_map(|binding| binding.actions);
        match actions.find(|&action| self.context.keymap.keys(action).contains(&key)) {
            Some(action) if !is_text => Some(Input::Action(action)),
            _ => (self.takes_text() || is_digit).then_some(Input::Key(key)),
        }
    }

    /// A note for a key that the player may well have expected to work.
    fn why_nothing_came_of(&self, key: Key) -> Option<&'static str> {
        let typed = self.context.keymap.stand_in(key).unwrap_or(key).typed()?;
        let small = Key::plain(KeyCode::Char(typed.to_ascii_lowercase()));
        if typed.is_alphabetic() && !typed.is_ascii() {
            Some("Keys need a Latin keyboard layout.")
        } else {
            (typed.is_ascii_uppercase() && self.meaning(small).is_some())
                .then_some("That was a capital. Is Caps Lock on?")
        }
    }

    fn handle_mouse(&mut self, mouse: MouseEvent) {
        let at = Position::new(mouse.column, mouse.row);
        let gesture = match mouse.kind {
            MouseEventKind::Down(MouseButton::Left) => Gesture::Press,
            MouseEventKind::Down(MouseButton::Right) => Gesture::RightPress,
            MouseEventKind::Drag(MouseButton::Left) => Gesture::Drag,
            MouseEventKind::Up(MouseButton::Left) => Gesture::Release,
            MouseEventKind::ScrollUp => return self.scroll(Side::North, at),
            MouseEventKind::ScrollDown => return self.scroll(Side::South, at),
            MouseEventKind::ScrollLeft => return self.scroll(Side::West, at),
            MouseEventKind::ScrollRight => return self.scroll(Side::East, at),
            _ => return,
        };
        if matches!(gesture, Gesture::Press | Gesture::RightPress) {
            self.notices.dismiss();
            self.key_note = None;
            self.pressed = self.targets.iter().rfind(|(area, _)| area.contains(at)).copied();
            let now = (self.context.now)();
            let is_on_board = matches!(self.pressed, Some((_, Target::Board)));
            // The rest of a double click on a list must not edit the board that it opened.
            if self.last_off_board.is_some_and(|(place, then)| {
                is_on_board && place == at && now - then < DOUBLE_CLICK
            }) {
                self.pressed = None;
            }
            self.last_off_board = (!is_on_board).then_some((at, now));
        }
        match self.pressed {
            Some((_, Target::Action(action))) if gesture == Gesture::Press => {
                self.send(Input::Action(action))
            }
            Some((area, Target::ItemButton(row, action))) if gesture == Gesture::Press => {
                self.send(Input::Pointer(Pointer { gesture, at, target: Target::Item(row), area }));
                self.send(Input::Action(action));
            }
            Some((_, Target::Action(_) | Target::ItemButton(..))) | None => {}
            Some((area, target)) => {
                self.send(Input::Pointer(Pointer { gesture, at, target, area }))
            }
        }
    }

    fn scroll(&mut self, side: Side, at: Position) {
        let has_board = self
            .targets
            .iter()
            .any(|(_, target)| matches!(target, Target::Board | Target::Minimap));
        let is_on_list = self
            .targets
            .iter()
            .any(|(area, target)| area.contains(at) && matches!(target, Target::Item(_)));
        if has_board && !is_on_list {
            self.send(Input::Scroll(side));
        } else {
            self.send(Input::Action(Action::Move(side)));
        }
    }

    fn takes_text(&self) -> bool {
        self.screens.last().is_some_and(|screen| screen.takes_text())
    }

    /// The top screen's bindings, and then those that hold everywhere.
    fn bindings(&self) -> Vec<Binding> {
        let top = self.screens.iter().rfind(|screen| !(screen.is_busy() && screen.is_dialog()));
        let mut bindings = top.map(|screen| screen.bindings(&self.context)).unwrap_or_default();
        let everywhere = [
            Binding::new(Action::Back, "back").in_footer(self.screens.len() > 1),
            Binding::new(Action::Help, "help"),
            Binding::quiet(Action::Settings, "settings"),
            Binding::new(Action::Quit, "quit").in_footer(self.screens.len() == 1),
        ];
        for binding in everywhere {
            if bindings.iter().all(|own| own.actions != binding.actions) {
                bindings.push(binding);
            }
        }
        bindings
    }

    fn send(&mut self, input: Input) {
        let bindings = self.bindings();
        let Some(screen) = self.screens.last_mut() else { return };
        let own = screen.bindings(&self.context);
        let nav = match input {
            Input::Action(action)
                if own.iter().any(|binding| binding.actions.contains(&action)) =>
            {
                screen.handle(input, &mut self.context)
            }
            Input::Action(Action::Help) => {
                Nav::push(Help::new(bindings, screen.takes_text(), screen.help_topic()))
            }
            Input::Action(Action::Settings) => Nav::push(SettingsScreen::default()),
            Input::Action(Action::Back) => Nav::Pop,
            Input::Action(Action::Quit) => self.ask_to_quit(),
            Input::Action(_) => Nav::Stay,
            _ => screen.handle(input, &mut self.context),
        };
        self.navigate(nav);
    }

    /// Closes the screens from the top, as far as one that has unsaved work to ask about.
    fn ask_to_quit(&mut self) -> Nav {
        let mut reply = None;
        while let Some(top) = self.screens.last_mut() {
            // Wherever the reply would lead, the game is ending.
            drop(reply.take().map(|reply| top.receive(reply, &self.context)));
            if top.has_unsaved_work() {
                return top.handle(Input::Action(Action::Quit), &mut self.context);
            }
            reply = self.screens.pop().and_then(|top| top.parting_reply());
        }
        Nav::Quit
    }

    fn navigate(&mut self, nav: Nav) {
        match nav {
            Nav::Stay => return,
            Nav::Push(screens) => {
                self.pause();
                self.screens.extend(screens);
            }
            Nav::Replace(screens) => {
                self.screens.pop();
                self.screens.extend(screens);
            }
            Nav::Pop => self.close(self.screens.last().and_then(|screen| screen.parting_reply())),
            Nav::Return(reply) => self.close(Some(reply)),
            Nav::Quit => self.screens.clear(),
        }
        self.targets.clear();
        self.pressed = None;
    }

    /// The first screen stays, so that going back never quits.
    fn close(&mut self, reply: Option<Reply>) {
        if self.screens.len() > 1 {
            self.screens.pop();
        }
        let Some(beneath) = self.screens.last_mut() else { return };
        let nav = match reply {
            Some(Reply::Press(action)) => return self.send(Input::Action(action)),
            Some(reply) => beneath.receive(reply, &self.context),
            None => Nav::Stay,
        };
        beneath.uncover(&self.context);
        self.navigate(nav);
    }

    /// Says where the terminal's own cursor belongs.
    pub fn draw(&mut self, buffer: &mut Buffer) -> Option<Caret> {
        let window = buffer.area;
        self.too_small = !chrome::fits(window);
        if self.too_small {
            self.pause();
        }
        let (context, mut canvas) = (&self.context, Canvas::new(buffer, &self.context.theme));
        let base = self.screens.iter().rposition(|screen| !screen.is_dialog());
        match base.filter(|_| !self.too_small) {
            None => chrome::draw_too_small(&mut canvas, window, &context.keymap),
            Some(base) => {
                let body = canvas.layout.body;
                for screen in &mut self.screens[base..] {
                    canvas.targets.clear();
                    canvas.caret = None;
                    screen.draw(&mut canvas, body, context);
                }
                // After the screen, whose keys and need for room may depend on what fitted.
                chrome::draw_heading(&mut canvas, self.screens[base].heading());
                match self.key_note {
                    Some(note) => chrome::draw_key_note(&mut canvas, note),
                    None => chrome::draw_footer(
                        &mut canvas,
                        &self.bindings(),
                        &context.keymap,
                        self.takes_text(),
                    ),
                }
                if self.screens.len() > 1 {
                    chrome::draw_back_button(&mut canvas, window);
                }
                self.notices.draw(&mut canvas, body);
            }
        }
        let caret = canvas.caret;
        self.targets = canvas.finish();
        caret
    }
}
