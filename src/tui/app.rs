//! Turns the terminal's events into the top screen's input, and frames that screen's picture.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use ratatui::Frame;
use ratatui::layout::{Position, Rect};
use terminput::{Event, KeyCode, MouseButton, MouseEvent, MouseEventKind, ScrollDirection};

use super::input::{Gesture, Key, Pointer};
use super::screens::{Help, Open, SettingsScreen, Title};
use super::stack::{AnyScreen, Change, Stack};
use super::widgets::{Field, Notices, chrome, footer};
use super::{Action, Attention, Binding, Context, Input, Page, Start, Status, Target};
use crate::rules::Side;

const DOUBLE_CLICK: Duration = Duration::from_millis(500);

pub struct App {
    pub context: Context,
    pub(super) stack: Stack,
    notices: Notices,
    /// Why the last key did nothing. It stands in place of the footer until the next.
    key_note: Option<&'static str>,
    pub(super) targets: Vec<(Rect, Target)>,
    pressed: Option<(Rect, Target)>,
    /// Where and when the last press was, unless it was on a board.
    last_off_board: Option<(Position, Instant)>,
    too_small: bool,
    /// Keys that came while the top screen was busy.
    typed_ahead: VecDeque<Event>,
}

impl App {
    pub fn new(context: Context, start: Start) -> App {
        App {
            stack: Stack::new(Title::new(start)),
            context,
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
        self.stack.screens().len() == 0
    }

    pub fn status(&self) -> Status {
        self.stack.screens().next_back().map(AnyScreen::status).unwrap_or_default()
    }

    pub fn is_animating(&self) -> bool {
        !self.too_small && self.status().is_animating
    }

    /// Updates the top screen, and then each that comes to the top in its place.
    pub fn advance(&mut self, mut elapsed: Duration) {
        while let Some(top) = self.stack.top() {
            match top.update(std::mem::take(&mut elapsed), &self.context) {
                Change::None if self.status().is_busy => match self.cancelling_key() {
                    // The keys before it were meant for what will now never come.
                    Some(place) => {
                        self.typed_ahead.drain(..=place);
                        self.apply(Change::Close(None));
                    }
                    None => return,
                },
                Change::None => match self.typed_ahead.pop_front() {
                    Some(event) => self.handle(event),
                    None => return,
                },
                change => self.apply(change),
            }
        }
    }

    /// Where the keys that were held back have one that calls off the wait.
    fn cancelling_key(&self) -> Option<usize> {
        let back = self.context.keymap.keys(Action::Back);
        let is_back =
            |event: &Event| matches!(*event, Event::Key(key) if back.contains(&key.into()));
        self.typed_ahead.iter().position(is_back).filter(|_| self.status().is_cancellable)
    }

    pub fn notify(&mut self, notice: String) {
        self.notices.add(notice);
    }

    pub fn explain_key(&mut self, note: &'static str) {
        self.key_note = Some(note);
    }

    pub fn pause(&mut self) {
        self.stack.attend(Attention::Hidden, &self.context);
    }

    /// Closes the screens and the store, and gives every notice that there has been.
    pub fn finish(mut self) -> Vec<String> {
        self.apply(Change::Quit);
        if !self.context.store.flush() {
            self.notify("Some changes could not be written, even at the last try.".to_owned());
        }
        self.notices.into_all()
    }

    pub fn handle(&mut self, event: Event) {
        let Status { is_busy, takes_text, .. } = self.status();
        match event {
            _ if self.has_quit() => {}
            Event::Key(_) | Event::Paste(_) if is_busy => self.typed_ahead.push_back(event),
            Event::Key(key) => self.press(key.into()),
            Event::Mouse(_) | Event::Paste(_) if is_busy || self.too_small => {}
            Event::Mouse(mouse) => self.handle_mouse(mouse),
            Event::Paste(text) if takes_text => self.send(Input::Paste(text)),
            Event::Paste(text) => match Open::of_pasted(text) {
                Some(open) => self.apply(Change::Open(Box::new(open), None)),
                None => self.notify(
                    "What you pasted is no share code, board or path of a file.".to_owned(),
                ),
            },
            Event::FocusLost => self.stack.attend(Attention::Elsewhere, &self.context),
            Event::Resize { .. } | Event::FocusGained => {}
        }
    }

    fn press(&mut self, key: Key) {
        self.stack.attend(Attention::KeyPressed, &self.context);
        self.notices.dismiss();
        self.key_note = None;
        let (keymap, takes_text) = (&self.context.keymap, self.status().takes_text);
        if key.alt && self.context.abilities.delays_esc && !(takes_text && Field::takes(key)) {
            self.press(Key::plain(KeyCode::Esc));
            self.advance(Duration::ZERO);
            self.press(Key { alt: false, ..key });
        } else if self.too_small {
            // There is no room to ask about unsaved work, and a draft of it is kept.
            if keymap.keys(Action::Quit).contains(&keymap.stand_in(key).unwrap_or(key)) {
                self.apply(Change::Quit);
            }
        } else {
            match self.meaning(key).or_else(|| self.meaning(keymap.stand_in(key)?)) {
                Some(input) => self.send(input),
                None => self.key_note = self.why_nothing_came_of(key),
            }
        }
    }

    /// What the top screen would make of `key`.
    fn meaning(&self, key: Key) -> Option<Input> {
        let mut actions = self.bindings().into_iter().flat_map(|binding| binding.actions);
        let action = actions.find(|&action| self.context.keymap.keys(action).contains(&key));
        let is_text = self.status().takes_text && (action.is_none() || key.typed().is_some());
        if is_text { Some(Input::Key(key)) } else { action.map(Input::Action) }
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
        let under = self.targets.iter().rfind(|(area, _)| area.contains(at)).copied();
        let gesture = match mouse.kind {
            MouseEventKind::Down(MouseButton::Left) => Gesture::Press,
            MouseEventKind::Down(MouseButton::Right) => Gesture::RightPress,
            MouseEventKind::Drag(MouseButton::Left) => Gesture::Drag,
            MouseEventKind::Up(MouseButton::Left) => Gesture::Release,
            MouseEventKind::Scroll(way) => {
                return self.scroll(way, under.map(|(_, target)| target));
            }
            _ => return,
        };
        if matches!(gesture, Gesture::Press | Gesture::RightPress) {
            self.notices.dismiss();
            self.key_note = None;
            let (now, is_on_board) =
                ((self.context.now)(), matches!(under, Some((_, Target::Board))));
            // The rest of a double click on a list must not edit the board that it opened.
            let is_second = self
                .last_off_board
                .is_some_and(|(place, then)| place == at && now - then < DOUBLE_CLICK);
            self.pressed = under.filter(|_| !(is_on_board && is_second));
            self.last_off_board = (!is_on_board).then_some((at, now));
        }
        match (self.pressed, gesture) {
            (Some((_, Target::Action(action))), Gesture::Press) => self.send(Input::Action(action)),
            (Some((_, Target::Action(_))) | None, _) => {}
            (Some((area, target)), _) => {
                self.send(Input::Pointer(Pointer { gesture, at, target, area }))
            }
        }
    }

    fn scroll(&mut self, way: ScrollDirection, under: Option<Target>) {
        let side = match way {
            ScrollDirection::Up => Side::North,
            ScrollDirection::Down => Side::South,
            ScrollDirection::Left => Side::West,
            ScrollDirection::Right => Side::East,
        };
        let has_board = self
            .targets
            .iter()
            .any(|(_, target)| matches!(target, Target::Board | Target::Minimap));
        let is_on_list = matches!(under, Some(Target::Item(_) | Target::ItemButton(..)));
        self.send(if has_board && !is_on_list {
            Input::Scroll(side)
        } else {
            Input::Action(Action::Move(side))
        });
    }

    /// The top screen's bindings, and then those that hold everywhere.
    fn bindings(&self) -> Vec<Binding> {
        let is_wait = |status: Status| status.is_busy && status.is_dialog;
        let top = self.stack.screens().rfind(|screen| !is_wait(screen.status()));
        let mut bindings = top.map(|screen| screen.bindings(&self.context)).unwrap_or_default();
        let is_first = self.stack.screens().len() == 1;
        for binding in [
            Binding::new(Action::Back, "back").in_footer(!is_first),
            Binding::new(Action::Help, "help"),
            Binding::quiet(Action::Settings, "settings"),
            Binding::new(Action::Quit, "quit").in_footer(is_first),
        ] {
            if bindings.iter().all(|own| own.actions != binding.actions) {
                bindings.push(binding);
            }
        }
        bindings
    }

    fn send(&mut self, input: Input) {
        let (bindings, status) = (self.bindings(), self.status());
        let Some(top) = self.stack.top() else { return };
        let own = top.bindings(&self.context);
        let is_own = |action: &Action| own.iter().any(|binding| binding.actions.contains(action));
        let change = match input.action().filter(|action| !is_own(action)) {
            None => top.handle(input, &mut self.context),
            Some(Action::Help) => Change::Open(Box::new(Help::new(bindings, status)), None),
            Some(Action::Settings) => Change::Open(Box::new(SettingsScreen::default()), None),
            Some(Action::Back) => Change::Close(None),
            Some(Action::Quit) => {
                self.stack.close_unguarded(&self.context);
                self.stack
                    .top()
                    .map_or(Change::Quit, |guard| guard.handle(input, &mut self.context))
            }
            Some(_) => Change::None,
        };
        self.apply(change);
    }

    fn apply(&mut self, change: Change) {
        let pressed = match change {
            Change::None => return,
            Change::Press(action) => Some(Input::Action(action)),
            _ => None,
        };
        self.stack.apply(change, &mut self.context);
        self.targets.clear();
        self.pressed = None;
        if let Some(input) = pressed {
            self.send(input);
        }
    }

    /// Says where the terminal's own cursor is to rest, if it is hidden.
    pub fn draw(&mut self, frame: &mut Frame) -> Option<Position> {
        let (mut page, context) = (Page::new(frame.area()), &self.context);
        self.too_small = !chrome::fits(frame.area());
        if self.too_small {
            self.stack.attend(Attention::Hidden, context);
            chrome::draw_too_small(&mut page, &context.keymap);
        } else {
            let (body, mut heading) = (page.parts.body, None);
            for screen in self.stack.in_view() {
                page = Page { buffer: page.buffer, parts: page.parts, ..Page::default() };
                screen.draw(&mut page, context);
                heading.get_or_insert_with(|| screen.heading());
            }
            // After the screens, whose keys and need for room may depend on what fitted.
            let (parts, takes_text) = (page.parts, self.status().takes_text);
            let heading = heading.unwrap_or_default().line(parts.heading.width, &context.theme);
            page.draw(parts.heading, heading);
            match self.key_note {
                Some(note) => chrome::draw_key_note(&mut page, parts.footer, note, &context.theme),
                None => footer::draw(&mut page, &self.bindings(), takes_text, context),
            }
            if self.stack.screens().len() > 1 {
                chrome::draw_back_button(&mut page, &context.theme);
            }
            self.notices.draw(&mut page, body, &context.theme);
        }
        context.theme.finish(&mut page.buffer);
        (*frame.buffer_mut(), self.targets) = (page.buffer, page.targets);
        if let Some(at) = page.chosen.filter(|_| context.settings.describe).or(page.caret) {
            frame.set_cursor_position(at);
        }
        page.chosen
    }
}
