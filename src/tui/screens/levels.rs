//! The list of a catalog: the campaign's chapters, a folder of levels, or a judge file's boards.

use std::rc::Rc;

use ratatui::layout::Rect;
use ratatui::style::Stylize;
use ratatui::text::Line;

use super::open::Open;
use super::{Editor, Play, Replay};
use crate::formats::text::counted;
use crate::game::{Entry, Listing, Origin, Pack, Par, Progress, Recording, Snapshot};
use crate::store::{Store, folder};
use crate::tui::action::Action;
use crate::tui::canvas::{Canvas, Target, centred, take_columns, take_last_rows, take_rows, wrap};
use crate::tui::context::Context;
use crate::tui::reply::Reply;
use crate::tui::screen::{Binding, Gesture, Input, Nav, Pointer, Screen};
use crate::tui::theme::Theme;
use crate::tui::widgets::board::{Scale, Scene, draw_picture};
use crate::tui::widgets::{Menu, gauges};

/// A longer pack gets no total, which would mean looking up every entry's save.
const MOST_TOTALLED: usize = 200;
const PAGE: usize = 15;

/// What choosing an entry does.
#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    Play,
    Replay,
}

/// Every pack has a row, and the open one has its entries beneath it.
enum Row {
    Pack(usize),
    Entry(usize),
}

pub struct Levels {
    chosen: Listing,
    purpose: Purpose,
    menu: Menu,
    /// The chosen entry's best run, for its thumbnail.
    best_run: Option<Recording>,
}

impl Levels {
    /// Opens on the bookmarked level, or else on the first that has not been delivered.
    pub fn of_campaign(context: &Context) -> Levels {
        let (catalog, warnings) = folder::campaign_and_own_levels(&context.store);
        warnings.into_iter().for_each(|warning| context.notify(warning));
        let first = Listing::first_in(catalog);
        let bookmarked = context.store.bookmark().and_then(|bookmark| first.find(bookmark.puzzle));
        let is_dry = |listing: &Listing| context.store.stars(listing.setup()) == 0;
        let chosen = bookmarked.or_else(|| first.onwards().find(is_dry));
        Levels::new(chosen.unwrap_or(first), Purpose::Play)
    }

    pub fn new(chosen: Listing, purpose: Purpose) -> Levels {
        Levels { chosen, purpose, menu: Menu::default(), best_run: None }
    }

    /// The screen for the chosen entry.
    pub fn open(&self, context: &Context) -> Option<Box<dyn Screen>> {
        Some(match self.purpose {
            Purpose::Play => Box::new(Play::listed(self.chosen.clone(), context)),
            Purpose::Replay => Box::new(Replay::as_given(self.chosen.clone(), context)?),
        })
    }

    /// The chosen entry as its thumbnail has it.
    fn snapshot(&self, store: &Store) -> Snapshot {
        let (setup, source) = (self.chosen.setup(), self.chosen.entry().source());
        let best = store.best(setup.fingerprint);
        let board = best.as_ref().map_or(&setup.start, |best| &best.board);
        Snapshot::new(&setup.level, Par::of(setup, best.as_deref()), board, source)
    }

    fn entries(&self) -> &[Entry] {
        &self.chosen.pack().entries
    }

    fn is_campaign(&self) -> bool {
        self.chosen.catalog.packs[0].is_chapter
    }

    /// Whether this is a judge file's picker.
    fn has_boards(&self) -> bool {
        !self.is_campaign() && self.entries()[0].judge_board().is_some()
    }

    fn go_to(&mut self, listing: Option<Listing>) {
        let is_here = |listing: &Listing| Rc::ptr_eq(&listing.catalog, &self.chosen.catalog);
        if let Some(listing) = listing.filter(is_here) {
            self.chosen = listing;
        }
    }

    fn row(&self, index: usize) -> Row {
        match index.checked_sub(self.chosen.pack + 1) {
            None => Row::Pack(index),
            Some(entry) if entry < self.entries().len() => Row::Entry(entry),
            Some(_) => Row::Pack(index - self.entries().len()),
        }
    }

    fn draw_chosen(&mut self, canvas: &mut Canvas, mut area: Rect, store: &Store) {
        let (theme, setup) = (canvas.theme, self.chosen.entry().setup().clone());
        let (level, best) = (&setup.level, store.best(setup.fingerprint));
        if self.best_run.as_ref().map(Recording::board) != best.as_ref().map(|best| &best.board) {
            self.best_run =
                best.as_ref().map(|best| Recording::new(level.board.clone(), best.board.clone()));
        }
        let mut words = take_last_rows(&mut area, 5);
        let scene = match &self.best_run {
            Some(run) => Scene::of_run(run),
            None => Scene::new(&setup.start, &level.board),
        };
        draw_picture(canvas, area, &scene, Scale::Usual);
        let mut facts = vec![format!("{}×{}", level.board.width(), level.board.height())];
        facts.extend(Par::of(&setup, best.as_deref()).proven().map(|par| format!("par {par}")));
        facts.extend(best.map(|best| {
            format!("your best {}{}", best.score, if best.helped { ", with help" } else { "" })
        }));
        take_rows(&mut words, 1);
        canvas.line(&mut words, Line::from(facts.join(" · ")).centered());
        for line in
            wrap(&self.chosen.catalog.packs[self.chosen.pack].about, words.width.saturating_sub(2))
        {
            canvas.line(&mut words, Line::from(line.fg(theme.dim)).centered());
        }
    }
}

impl Screen for Levels {
    fn heading(&self) -> [String; 2] {
        [String::new(), if self.has_boards() { "Boards" } else { "Levels" }.to_owned()]
    }

    fn bindings(&self, context: &Context) -> Vec<Binding> {
        let mut bindings =
            Menu::bindings(if self.purpose == Purpose::Play { "play" } else { "replay" });
        if self.chosen.catalog.packs.len() > 1 {
            bindings.push(Binding::family(&[Action::LEFT, Action::RIGHT], "chapter"));
        }
        if context.store.best(self.chosen.entry().setup().fingerprint).is_some() {
            bindings.push(Binding::new(Action::Replay, "replay your best"));
        } else if self.chosen.entry().judge_board().is_some() {
            bindings.push(Binding::new(Action::Replay, "replay as given"));
        }
        bindings.extend([
            Binding::new(Action::Open, "open a file"),
            Binding::quiet(Action::Edit, "open in the editor"),
            Binding::family(&[Action::Next, Action::Previous], "next, previous").in_footer(false),
        ]);
        bindings
    }

    fn handle(&mut self, input: Input, context: &mut Context) -> Nav {
        let (last, packs) = (self.entries().len() - 1, self.chosen.catalog.packs.len());
        let open =
            |list: &Levels, context: &Context| Nav::Push(list.open(context).into_iter().collect());
        match input {
            Input::Action(Action::Confirm) => return open(self, context),
            Input::Action(Action::UP | Action::Previous) => self.go_to(self.chosen.previous()),
            Input::Action(Action::DOWN | Action::Next) => self.go_to(self.chosen.next()),
            Input::Action(Action::LEFT) => {
                (self.chosen.pack, self.chosen.entry) = ((self.chosen.pack + packs - 1) % packs, 0)
            }
            Input::Action(Action::RIGHT) => {
                (self.chosen.pack, self.chosen.entry) = ((self.chosen.pack + 1) % packs, 0)
            }
            Input::Action(Action::PageUp) => {
                self.chosen.entry = self.chosen.entry.saturating_sub(PAGE)
            }
            Input::Action(Action::PageDown) => {
                self.chosen.entry = last.min(self.chosen.entry + PAGE)
            }
            Input::Action(Action::First) => self.chosen.entry = 0,
            Input::Action(Action::Last) => self.chosen.entry = last,
            Input::Action(Action::Open) => return Nav::push(Open::new()),
            Input::Action(Action::Edit) => {
                return Nav::Push(vec![Editor::of_snapshot(
                    self.snapshot(&context.store),
                    context,
                )]);
            }
            Input::Action(Action::Replay) => {
                let replay = Replay::of_best(self.chosen.clone(), context)
                    .or_else(|| Replay::as_given(self.chosen.clone(), context));
                return replay.map_or(Nav::Stay, Nav::push);
            }
            Input::Pointer(Pointer {
                gesture: Gesture::Press,
                target: Target::Item(index),
                ..
            }) => match self.row(index) {
                Row::Entry(entry) if entry == self.chosen.entry => return open(self, context),
                Row::Entry(entry) => self.chosen.entry = entry,
                Row::Pack(pack) => (self.chosen.pack, self.chosen.entry) = (pack.min(packs - 1), 0),
            },
            _ => {}
        }
        Nav::Stay
    }

    fn receive(&mut self, reply: Reply, _: &Context) -> Nav {
        if let Reply::Visited(Origin::Listed(listing)) = reply {
            self.go_to(Some(listing));
        }
        Nav::Stay
    }

    fn uncover(&mut self, context: &Context) {
        if self.is_campaign() {
            // The editor may have added a level, or changed one.
            self.chosen.catalog = Rc::new(folder::campaign_and_own_levels(&context.store).0);
            self.chosen.pack = self.chosen.pack.min(self.chosen.catalog.packs.len() - 1);
            self.chosen.entry = self.chosen.entry.min(self.entries().len() - 1);
        }
    }

    fn draw(&mut self, canvas: &mut Canvas, area: Rect, context: &Context) {
        let mut page = centred(area, area.width.min(112) - 2, 32);
        let list_width = if self.has_boards() || page.width > 90 { 40 } else { 33 };
        let is_wide = page.width >= 70;
        let columns = if is_wide { list_width } else { page.width };
        let mut list = take_columns(&mut page, columns);
        take_rows(&mut list, u16::from(area.height > 14));
        let mut menu = std::mem::take(&mut self.menu);
        menu.row = self.chosen.pack + 1 + self.chosen.entry;
        menu.draw(canvas, list, self.chosen.catalog.packs.len() + self.entries().len(), |index| {
            match self.row(index) {
                Row::Pack(pack) => {
                    pack_row(&self.chosen.catalog.packs[pack], pack == self.chosen.pack, context)
                }
                Row::Entry(entry) => {
                    entry_row(&self.entries()[entry], &context.store, &context.theme)
                }
            }
        });
        self.menu = menu;
        if is_wide {
            take_columns(&mut page, 1);
            self.draw_chosen(canvas, page, &context.store);
        }
    }
}

fn pack_row(pack: &Pack, is_open: bool, context: &Context) -> [Line<'static>; 2] {
    let (theme, count) = (&context.theme, pack.entries.len());
    let total = match count {
        ..=MOST_TOTALLED => gauges::star_total(&context.store.stars_in(pack), theme),
        _ => counted(count, "board").fg(theme.dim).into(),
    };
    [pack.title.clone().fg(if is_open { theme.water } else { theme.dim }).bold().into(), total]
}

fn entry_row(entry: &Entry, store: &Store, theme: &Theme) -> [Line<'static>; 2] {
    let setup = entry.setup();
    let best = store.best(setup.fingerprint);
    let stars = gauges::stars(store.stars(setup), theme);
    let score = match (entry.judge_board().zip(setup.given_score), best) {
        (Some((_, given)), _) => {
            let board = &setup.start;
            let outcome = if given.delivered { "delivered" } else { "spilled" };
            format!("{}×{} {:>3} {outcome:9} ", board.width(), board.height(), given.score)
        }
        (None, Some(best)) => {
            format!("{}{} ", if best.helped { "helped " } else { "" }, best.score)
        }
        (None, None) => String::new(),
    };
    [format!(" {}", setup.level.name).into(), score.fg(theme.dim) + stars]
}
