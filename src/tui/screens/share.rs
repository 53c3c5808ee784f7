//! Showing a share code or a daily result, and copying it to the clipboard.

use std::time::Duration;

use jiff::civil::Date;
use ratatui::layout::Rect;
use ratatui::style::Stylize;
use ratatui::text::Line;

use crate::formats::code;
use crate::game::Snapshot;
use crate::game::play::Attempt;
use crate::tui::job::NO_LIMIT;
use crate::tui::page::to_u16;
use crate::tui::widgets::{Heading, Menu, Panel};
use crate::tui::{Action, Binding, Context, Input, Job, Nav, Page, Screen};
use crate::words::in_words;

struct Offer {
    name: &'static str,
    text: String,
    use_for: &'static str,
    /// What the level has that the text lacks.
    losses: Vec<&'static str>,
}

impl Offer {
    fn of_day(date: Date, context: &Context) -> Offer {
        let text = context.progress.records().finishes.shared_day(date, (context.today)());
        Offer {
            name: "Your result",
            text,
            use_for: "It gives nothing of the solutions away.",
            losses: Vec::new(),
        }
    }
}

pub struct Share {
    name: String,
    offers: Vec<Offer>,
    menu: Menu,
    copying: Job<bool>,
    /// Whether the text is known to be on the clipboard, once the job is done.
    is_copied: Option<bool>,
    /// Which part of a text that is too long for the window is shown.
    page: usize,
}

/// Only a clipboard program can say that it worked, but only the terminal works over ssh.
fn copy(text: &str, context: &Context) -> Job<bool> {
    context.copy(text);
    let (text, clipboard) = (text.to_owned(), context.clipboard);
    Job::start(context, NO_LIMIT, move |_, _| clipboard(&text))
}

impl Share {
    /// The first thing offered is copied at once: a daily result, or else the board as it is.
    pub fn new(snapshot: &Snapshot, day: Option<Date>, context: &Context) -> Share {
        let level = &snapshot.level;
        let result = day.map(|date| Offer::of_day(date, context));
        let with_pipes = snapshot.laid().map(|laid| Offer {
            name: "The level with your pipes",
            text: code::write(level, Some(laid)),
            use_for: "riser replay CODE steps through it, and riser play CODE opens it.",
            losses: code::losses(level, Some(laid)),
        });
        let bare = Offer {
            name: "The level alone",
            text: code::write(level, None),
            use_for: "A friend pastes it into riser, or runs riser play CODE.",
            losses: code::losses(level, None),
        };
        let offers: Vec<_> = result.into_iter().chain(with_pipes).chain([bare]).collect();
        Share::offering(level.name.clone(), offers, context)
    }

    pub fn of_day(date: Date, context: &Context) -> Share {
        Share::offering(date.to_string(), vec![Offer::of_day(date, context)], context)
    }

    fn offering(name: String, offers: Vec<Offer>, context: &Context) -> Share {
        let copying = copy(&offers[0].text, context);
        Share { name, offers, menu: Menu::default(), copying, is_copied: None, page: 0 }
    }

    pub fn of_attempt(attempt: &Attempt, context: &Context) -> Share {
        let day = attempt.best().and(attempt.origin().daily());
        Share::new(&attempt.snapshot(), day, context)
    }

    pub fn warning_of_no_route(mut self) -> Share {
        self.offers
            .iter_mut()
            .for_each(|offer| offer.use_for = "Take care: no route is known for this level.");
        self
    }
}

impl Screen for Share {
    type Answer = ();

    fn heading(&self) -> Heading {
        Heading::new("Share", &self.name)
    }

    fn bindings(&self, _: &Context) -> Vec<Binding> {
        let mut bindings = Menu::bindings("done");
        bindings[1] = bindings[1].clone().in_footer(self.offers.len() > 1);
        bindings.push(Binding::new(Action::Share, "copy again"));
        bindings
    }

    fn handle(&mut self, input: Input, context: &mut Context) -> Nav<Self> {
        match input {
            Input::Action(Action::Confirm) => return Nav::CLOSE,
            Input::Action(Action::PageUp) => self.page = self.page.saturating_sub(1),
            Input::Action(Action::PageDown) => self.page += 1,
            Input::Pointer(_) if input.pressed().is_none() => {}
            _ => {
                self.menu.handle(&input, self.offers.len());
                self.copying = copy(&self.offers[self.menu.row].text, context);
                (self.is_copied, self.page) = (None, 0);
            }
        }
        Nav::STAY
    }

    fn update(&mut self, _: Duration, _: &Context) -> Nav<Self> {
        self.is_copied = self.copying.news().map(|news| news.value).or(self.is_copied);
        Nav::STAY
    }

    fn draw(&mut self, page: &mut Page, context: &Context) {
        let (theme, offer, room) =
            (&context.theme, &self.offers[self.menu.row], page.parts.body.width);
        let longest = offer.text.lines().map(|line| line.chars().count()).max();
        let width = to_u16(longest.unwrap_or(0)).max(60).min(room);
        // No border and no breaks of its own, so that it can be selected by hand.
        let characters: Vec<char> = offer.text.chars().collect();
        let lines: Vec<&[char]> =
            characters.split(|&c| c == '\n').flat_map(|line| line.chunks(width.into())).collect();
        let (rows, offers) = (to_u16(lines.len()), to_u16(self.offers.len()));
        let area = page.centred(width, rows.saturating_add(offers + 8));
        let mut panel = Panel::new(page, area, theme);
        let list = Rect { width: 32, ..panel.take(offers) };
        self.menu.draw(&mut Panel::new(panel.page, list, theme), self.offers.len(), &|row| {
            [self.offers[row].name.into(), Line::default()]
        });
        panel.gap();
        let spare = panel.rest.height.saturating_sub(rows).clamp(2, 7);
        let parts: Vec<_> =
            lines.chunks(panel.rest.height.saturating_sub(spare).max(1).into()).collect();
        self.page = self.page.min(parts.len() - 1);
        for line in parts[self.page] {
            panel.line(String::from_iter(*line).bold());
        }
        if parts.len() > 1 {
            let turn = context.keymap.label(Action::PageDown);
            panel.line(
                format!("Part {} of {}: {turn} shows more.", self.page + 1, parts.len())
                    .fg(theme.key),
            );
        } else {
            panel.take(u16::from(spare > 2));
        }
        let (copied, ink) = match self.is_copied {
            Some(true) => ("Copied.", theme.good),
            _ => (
                "Your terminal was asked to copy it. If nothing pastes, select it with Shift \
                 held (Option in iTerm2).",
                theme.text,
            ),
        };
        panel.text(copied, ink);
        panel.text(offer.use_for, theme.dim);
        if !offer.losses.is_empty() {
            panel.text(&format!("It leaves out {}.", in_words(&offer.losses)), theme.dim);
        }
    }
}
