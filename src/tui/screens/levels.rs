//! The list of a catalog: the campaign with the packs that have been played, or one pack.

use std::rc::Rc;
use std::time::Duration;

use ratatui::style::Stylize;
use ratatui::text::Line;

use super::list_entry::{self, BoardStars, Thumbnail};
use super::{Dialog, Purpose};
use crate::formats::text::shortened;
use crate::game::library::{CatalogPlace, Pack, PackEntry};
use crate::game::play::Bookmark;
use crate::rules::Limits;
use crate::store::listed;
use crate::tui::widgets::{Heading, Menu, Panel};
use crate::tui::{Action, Attention, Binding, Context, Input, Nav, Page, Screen, Target};

/// Every pack has a row, and the open one has its entries beneath it.
enum Row {
    Pack(usize),
    Entry(usize),
    /// The heading between the course and the challenges.
    Challenges,
}

pub struct Levels {
    chosen: CatalogPlace,
    /// What to open the chosen entry for at once, if anything.
    opens_for: Option<Purpose>,
    /// The editor may have added a level, or changed one.
    is_stale: bool,
    menu: Menu,
    thumbnail: Thumbnail,
    stars: BoardStars,
}

impl Levels {
    /// Opens on the first unfinished level from the bookmark on, or else on the first that has not
    /// been delivered.
    pub fn of_campaign(opens_for: Option<Purpose>, context: &Context) -> Levels {
        let (catalog, notices) = listed::catalog(&context.store, &context.progress);
        notices.into_iter().for_each(|notice| context.notify(notice));
        let first = CatalogPlace::first_in(catalog);
        let bookmarked = match context.progress.bookmark() {
            Some(Bookmark::Puzzle { puzzle, .. }) => first.find(puzzle),
            _ => None,
        };
        let is_dry = |place: &CatalogPlace| context.progress.stars(&place.puzzle()) == 0;
        let unfinished = bookmarked.and_then(|place| context.progress.first_unfinished(&place));
        let chosen = unfinished.or_else(|| first.onwards().find(is_dry));
        Levels::new(chosen.unwrap_or(first), opens_for)
    }

    pub fn new(chosen: CatalogPlace, opens_for: Option<Purpose>) -> Levels {
        Levels {
            chosen,
            opens_for,
            is_stale: false,
            menu: Menu::default(),
            thumbnail: Thumbnail::default(),
            stars: BoardStars::default(),
        }
    }

    fn open(&self, purpose: Purpose, context: &Context) -> Nav<Self> {
        list_entry::open(self.chosen.clone(), purpose, context, Levels::follow)
    }

    fn entries(&self) -> &[PackEntry] {
        &self.chosen.pack().entries
    }

    fn is_campaign(&self) -> bool {
        self.chosen.catalog.packs[0].is_chapter()
    }

    fn follow(&mut self, last: CatalogPlace) {
        self.chosen = CatalogPlace { limits: Limits::Free, ..last };
    }

    fn ask_to_unlist(&self) -> Nav<Self> {
        let question = format!(
            "Take {} off the list? Its levels and your stars are kept, and opening it puts it \
             back.",
            shortened(&self.chosen.pack().title, 40)
        );
        let dialog =
            Dialog::choice("Levels", question, [("Take it off", true), ("Leave it", false)]);
        Nav::ask(dialog, |levels: &mut Levels, takes_off, context| {
            if !takes_off {
                return Nav::STAY;
            }
            listed::remove(&context.progress, levels.chosen.pack());
            levels.chosen.entry = 0;
            if levels.is_campaign() { Nav::STAY } else { Nav::CLOSE }
        })
    }

    fn row(&self, index: usize) -> Row {
        let course = self.chosen.pack().course().len();
        match index.checked_sub(self.chosen.pack + 1) {
            None => Row::Pack(index),
            Some(row) if row >= self.open_rows() => Row::Pack(index - self.open_rows()),
            Some(row) if row == course => Row::Challenges,
            Some(row) => Row::Entry(row - usize::from(row > course)),
        }
    }

    /// How many rows the open pack has beneath its own.
    fn open_rows(&self) -> usize {
        self.entries().len() + usize::from(self.chosen.pack().challenges() > 0)
    }
}

impl Screen for Levels {
    type Answer = ();

    fn heading(&self) -> Heading {
        Heading::new("", "Levels")
    }

    fn bindings(&self, context: &Context) -> Vec<Binding> {
        let mut bindings = Menu::bindings("play");
        if self.chosen.catalog.packs.len() > 1 {
            bindings.push(Binding::family(&[Action::LEFT, Action::RIGHT], "chapter"));
        }
        if self.chosen.pack().path().is_some() {
            bindings.push(Binding::new(Action::Erase, "take off the list"));
        }
        bindings.extend(list_entry::bindings(&self.chosen, context));
        bindings
    }

    fn handle(&mut self, input: Input, context: &mut Context) -> Nav<Self> {
        let (last, packs) = (self.entries().len() - 1, self.chosen.catalog.packs.len());
        let CatalogPlace { pack, entry, .. } = self.chosen;
        let bottom = (packs - 1, self.chosen.catalog.packs[packs - 1].entries.len() - 1);
        let indices = |place: CatalogPlace| (place.pack, place.entry);
        let clicked = if let Some(Target::Item(index)) = input.pressed() {
            Some(self.row(index))
        } else {
            None
        };
        (self.chosen.pack, self.chosen.entry) = match (input.action(), clicked) {
            (Some(Action::Confirm), _) => return self.open(Purpose::Play, context),
            (Some(Action::Erase), _) => return self.ask_to_unlist(),
            (Some(Action::UP | Action::Previous), _) => self.chosen.above().map_or(bottom, indices),
            (Some(Action::DOWN | Action::Next), _) => self.chosen.below().map_or((0, 0), indices),
            (Some(Action::LEFT), _) => ((pack + packs - 1) % packs, 0),
            (Some(Action::RIGHT), _) => ((pack + 1) % packs, 0),
            (Some(Action::PageUp), _) => (pack, entry.saturating_sub(self.menu.page)),
            (Some(Action::PageDown), _) => (pack, last.min(entry + self.menu.page)),
            (Some(Action::First), _) => (0, 0),
            (Some(Action::Last), _) => bottom,
            (Some(action), _) => {
                return list_entry::handle(action, &self.chosen, context, Levels::follow);
            }
            (None, Some(Row::Pack(pack))) => (pack, 0),
            (None, Some(Row::Challenges)) => (pack, self.chosen.pack().course().len()),
            (None, Some(Row::Entry(entry))) => {
                self.opens_for = Some(Purpose::Play);
                (pack, entry)
            }
            (None, None) => (pack, entry),
        };
        Nav::STAY
    }

    fn update(&mut self, _: Duration, context: &Context) -> Nav<Self> {
        if let Some(purpose) = self.opens_for.take() {
            return self.open(purpose, context);
        }
        if std::mem::take(&mut self.is_stale) {
            self.chosen.catalog = Rc::new(listed::catalog(&context.store, &context.progress).0);
            self.chosen.pack = self.chosen.pack.min(self.chosen.catalog.packs.len() - 1);
            self.chosen.entry = self.chosen.entry.min(self.entries().len() - 1);
        }
        Nav::STAY
    }

    fn attend(&mut self, attention: Attention, _: &Context) {
        if attention == Attention::Returned {
            self.stars = BoardStars::default();
            self.is_stale |= self.is_campaign();
        }
    }

    fn draw(&mut self, page: &mut Page, context: &Context) {
        let (list, picture) =
            page.list_and_picture(if page.parts.body.width > 92 { 42 } else { 36 });
        let (packs, mut menu) = (&self.chosen.catalog.packs, std::mem::take(&mut self.menu));
        menu.row =
            self.chosen.pack + 1 + self.chosen.entry + usize::from(self.chosen.is_challenge());
        let mut panel = Panel::new(page, list, &context.theme);
        menu.draw(&mut panel, packs.len() + self.open_rows(), &|index| match self.row(index) {
            Row::Pack(pack) => pack_row(&packs[pack], pack == self.chosen.pack, context),
            Row::Challenges => {
                [" Challenges".bold().into(), "optional".fg(context.theme.dim).into()]
            }
            Row::Entry(entry) => list_entry::row(
                &CatalogPlace { entry, ..self.chosen.clone() },
                &self.stars,
                context,
            ),
        });
        self.menu = menu;
        if let Some(picture) = picture {
            self.thumbnail.draw(page, picture, &self.chosen, context);
        }
    }
}

fn pack_row(pack: &Pack, is_open: bool, context: &Context) -> [Line<'static>; 2] {
    let (theme, total) = (&context.theme, list_entry::total(pack, context));
    [pack.title.clone().fg(if is_open { theme.water } else { theme.dim }).bold().into(), total]
}
